//! Directed lines, and vanilla's four tests of which side of one a point is on.
//!
//! The tests round differently, so none can stand in for another.

use std::cmp::Ordering;

use super::{Bounds, Fixed, Vector};

/// A directed line. Its front is on its right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ray {
    /// Where it starts.
    pub start: Vector,
    /// From its start to its end.
    pub delta: Vector,
}

impl Ray {
    /// The ray from one point to another.
    pub fn between(start: Vector, end: Vector) -> Self {
        Self { start, delta: end - start }
    }

    /// Where it ends.
    pub fn end(&self) -> Vector {
        self.start + self.delta
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::spanning(self.start, self.end())
    }

    /// The point at a fraction of its length.
    pub(crate) fn at(&self, fraction: Fixed) -> Vector {
        self.start + self.delta * fraction
    }

    /// Whether it runs along an axis.
    pub(crate) fn is_straight(&self) -> bool {
        self.delta.x.0 == 0 || self.delta.y.0 == 0
    }

    /// The side test that all four share for a ray along an axis.
    fn is_behind_straight(&self, point: Vector) -> bool {
        let Vector { x: run, y: rise } = self.delta;
        if run.0 == 0 {
            if point.x <= self.start.x { rise.0 > 0 } else { rise.0 < 0 }
        } else if point.y <= self.start.y {
            run.0 < 0
        } else {
            run.0 > 0
        }
    }

    /// The answer where signs alone seem to give it.
    fn is_behind_by_signs(&self, offset: Vector) -> Option<bool> {
        let left = self.delta.y.0 ^ offset.x.0;
        (left ^ self.delta.x.0 ^ offset.y.0 < 0).then_some(left < 0)
    }

    fn is_behind_by_units(&self, offset: Vector) -> bool {
        offset.y * (self.delta.x >> 16) >= (self.delta.y >> 16) * offset.x
    }

    /// The test for a map line.
    pub fn is_behind_line(&self, point: Vector) -> bool {
        if self.is_straight() {
            return self.is_behind_straight(point);
        }
        self.is_behind_by_units(point - self.start)
    }

    /// The test for a partition of the BSP tree.
    pub fn is_behind_partition(&self, point: Vector) -> bool {
        if self.is_straight() {
            return self.is_behind_straight(point);
        }
        let offset = point - self.start;
        self.is_behind_by_signs(offset).unwrap_or_else(|| self.is_behind_by_units(offset))
    }

    /// The test for a shot, a slide or a use. It drops 8 bits of each factor.
    pub(crate) fn is_behind_trace(&self, point: Vector) -> bool {
        if self.is_straight() {
            return self.is_behind_straight(point);
        }
        let offset = point - self.start;
        self.is_behind_by_signs(offset).unwrap_or_else(|| {
            (offset.y >> 8) * (self.delta.x >> 8) >= (self.delta.y >> 8) * (offset.x >> 8)
        })
    }

    /// The test for sight: `Less` in front, `Greater` behind, `Equal` on the line. It drops 16
    /// bits of each factor.
    pub(crate) fn side_for_sight(&self, point: Vector) -> Ordering {
        if self.is_straight() {
            // An east-west line compares the point's x with its own y. Demos depend on it.
            let level = if self.delta.x.0 == 0 { self.start.x } else { self.start.y };
            return match (point.x == level, self.is_behind_straight(point)) {
                (true, _) => Ordering::Equal,
                (false, true) => Ordering::Greater,
                (false, false) => Ordering::Less,
            };
        }
        let offset = point - self.start;
        (offset.y.whole() * self.delta.x.whole()).cmp(&(self.delta.y.whole() * offset.x.whole()))
    }

    /// Whether this map line, made endless, cuts a box that overlaps its own.
    pub(crate) fn cuts(&self, bounds: &Bounds) -> bool {
        if self.is_straight() {
            return true;
        }
        let Bounds { low, high } = *bounds;
        let rises = self.delta.x.0 ^ self.delta.y.0 >= 0;
        let (top_x, bottom_x) = if rises { (low.x, high.x) } else { (high.x, low.x) };
        self.is_behind_by_units(Vector::new(top_x, high.y) - self.start)
            != self.is_behind_by_units(Vector::new(bottom_x, low.y) - self.start)
    }

    /// The fraction of this ray's length at which it meets `other`, or 0 if they are parallel.
    pub(crate) fn meets(&self, other: &Self) -> Fixed {
        let across = (other.delta.y >> 8) * self.delta.x - (other.delta.x >> 8) * self.delta.y;
        if across.0 == 0 {
            return Fixed::ZERO;
        }
        let apart = ((other.start.x - self.start.x) >> 8) * other.delta.y
            + ((self.start.y - other.start.y) >> 8) * other.delta.x;
        apart / across
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sight_takes_x_for_y_on_an_east_west_line() {
        let line = Ray::between(Vector::units(0, 64), Vector::units(128, 64));
        assert_eq!(line.side_for_sight(Vector::units(64, 500)), Ordering::Equal);
        assert_eq!(line.side_for_sight(Vector::units(10, 64)), Ordering::Less);
    }

    #[test]
    fn the_sign_shortcut_changes_the_answer_beside_a_lines_start() {
        let line = Ray::between(Vector::ZERO, Vector::units(-8, 8));
        let point = Vector::new(Fixed(1), Fixed::ZERO);
        assert!(line.is_behind_line(point));
        assert!(!line.is_behind_partition(point));
    }
}

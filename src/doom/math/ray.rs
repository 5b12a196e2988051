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

    /// Applies a side test to some points. All four agree for a ray along an axis; for any other,
    /// `is_behind` is given each point's offset from the start.
    #[inline(always)]
    fn are_behind<const N: usize>(
        &self,
        points: [Vector; N],
        is_behind: impl Fn(Vector) -> bool,
    ) -> [bool; N] {
        let Vector { x: run, y: rise } = self.delta;
        if run.0 == 0 {
            points.map(|point| ((point.x <= self.start.x) == (rise.0 > 0)) & (rise.0 != 0))
        } else if rise.0 == 0 {
            points.map(|point| (point.y <= self.start.y) == (run.0 < 0))
        } else {
            points.map(|point| is_behind(point - self.start))
        }
    }

    /// Where signs alone seem to give the answer they do, and else the products.
    #[inline(always)]
    fn is_behind_by_signs(&self, offset: Vector, by_products: bool) -> bool {
        let left = self.delta.y.0 ^ offset.x.0;
        std::hint::select_unpredictable(
            left ^ self.delta.x.0 ^ offset.y.0 < 0,
            left < 0,
            by_products,
        )
    }

    #[inline(always)]
    fn is_behind_by_units(&self, offset: Vector) -> bool {
        offset.y * (self.delta.x >> 16) >= (self.delta.y >> 16) * offset.x
    }

    /// The test for a map line.
    #[inline]
    pub fn is_behind_line(&self, point: Vector) -> bool {
        self.are_behind([point], |offset| self.is_behind_by_units(offset))[0]
    }

    /// Whether two points are on different sides, by that test.
    #[inline(always)]
    pub(crate) fn line_parts(&self, points: [Vector; 2]) -> bool {
        let [first, second] = self.are_behind(points, |offset| self.is_behind_by_units(offset));
        first != second
    }

    /// The test for a partition of the BSP tree.
    #[inline]
    pub fn is_behind_partition(&self, point: Vector) -> bool {
        self.are_behind([point], |offset| {
            self.is_behind_by_signs(offset, self.is_behind_by_units(offset))
        })[0]
    }

    /// Whether two points are on different sides, by the test for a shot, a slide or a use. It drops
    /// 8 bits of each factor.
    #[inline(always)]
    pub(crate) fn trace_parts(&self, points: [Vector; 2]) -> bool {
        let [first, second] = self.are_behind(points, |offset| {
            let by_products =
                (offset.y >> 8) * (self.delta.x >> 8) >= (self.delta.y >> 8) * (offset.x >> 8);
            self.is_behind_by_signs(offset, by_products)
        });
        first != second
    }

    /// The test for sight: `Less` in front, `Greater` behind, `Equal` on the line. It drops 16
    /// bits of each factor.
    #[inline(always)]
    pub(crate) fn sides_for_sight<const N: usize>(&self, points: [Vector; N]) -> [Ordering; N] {
        let Self { start, delta: Vector { x: run, y: rise } } = *self;
        let side = |is_on, is_behind| match (is_on, is_behind) {
            (true, _) => Ordering::Equal,
            (false, true) => Ordering::Greater,
            (false, false) => Ordering::Less,
        };
        if run.0 == 0 {
            points.map(|Vector { x, .. }| {
                side(x == start.x, ((x <= start.x) == (rise.0 > 0)) & (rise.0 != 0))
            })
        } else if rise.0 == 0 {
            // An east-west line compares the point's x with its own y. Demos depend on it.
            points.map(|Vector { x, y }| side(x == start.y, (y <= start.y) == (run.0 < 0)))
        } else {
            let offsets = points.map(|point| point - start);
            offsets
                .map(|Vector { x, y }| (y.whole() * run.whole()).cmp(&(rise.whole() * x.whole())))
        }
    }

    /// Whether this map line, made endless, cuts a box that overlaps its own.
    #[inline(always)]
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
        assert_eq!(line.sides_for_sight([Vector::units(64, 500)]), [Ordering::Equal]);
        assert_eq!(line.sides_for_sight([Vector::units(10, 64)]), [Ordering::Less]);
    }

    #[test]
    fn the_sign_shortcut_changes_the_answer_beside_a_lines_start() {
        let line = Ray::between(Vector::ZERO, Vector::units(-8, 8));
        let point = Vector::new(Fixed(1), Fixed::ZERO);
        assert!(line.is_behind_line(point));
        assert!(!line.is_behind_partition(point));
    }
}

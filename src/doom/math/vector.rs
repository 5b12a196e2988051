//! Points, displacements and boxes.

use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};

use super::Fixed;

/// A point or displacement in the map's plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vector {
    /// East.
    pub x: Fixed,
    /// North.
    pub y: Fixed,
}

impl Vector {
    /// The origin.
    pub const ZERO: Self = Self::new(Fixed::ZERO, Fixed::ZERO);

    /// A vector from its parts.
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// A vector in whole map units.
    pub const fn units(x: i16, y: i16) -> Self {
        Self::new(Fixed::units(x as i32), Fixed::units(y as i32))
    }

    /// Whether both parts are zero.
    pub fn is_zero(self) -> bool {
        self.x.0 | self.y.0 == 0
    }

    /// The game's measure of distance: the larger axis plus half of the smaller.
    pub fn rough_length(self) -> Fixed {
        let (x, y) = (self.x.abs(), self.y.abs());
        x + y - (x.min(y) >> 1)
    }

    /// The longer of the two axes.
    pub(crate) fn longer_axis(self) -> Fixed {
        self.x.abs().max(self.y.abs())
    }

    pub(crate) fn map(self, change: impl Fn(Fixed) -> Fixed) -> Self {
        Self::new(change(self.x), change(self.y))
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<Fixed> for Vector {
    type Output = Self;
    fn mul(self, factor: Fixed) -> Self {
        self.map(|part| part * factor)
    }
}

impl Mul<i32> for Vector {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        self.map(|part| part * times)
    }
}

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// The south-west corner.
    pub low: Vector,
    /// The north-east corner.
    pub high: Vector,
}

impl Bounds {
    /// The square that reaches `radius` from `centre` along each axis.
    pub fn around(centre: Vector, radius: Fixed) -> Self {
        Self { low: centre, high: centre }.widened(radius)
    }

    /// The smallest box that holds both points.
    pub fn spanning(a: Vector, b: Vector) -> Self {
        Self {
            low: Vector::new(a.x.min(b.x), a.y.min(b.y)),
            high: Vector::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    pub(crate) fn widened(self, margin: Fixed) -> Self {
        Self { low: self.low.map(|low| low - margin), high: self.high.map(|high| high + margin) }
    }

    /// The box that is overlapped just when both of these are. It may be inside out.
    #[inline]
    pub(crate) fn within(&self, other: &Self) -> Self {
        Self {
            low: Vector::new(self.low.x.max(other.low.x), self.low.y.max(other.low.y)),
            high: Vector::new(self.high.x.min(other.high.x), self.high.y.min(other.high.y)),
        }
    }

    /// Whether the boxes share more than an edge.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.high.x > other.low.x
            && self.low.x < other.high.x
            && self.high.y > other.low.y
            && self.low.y < other.high.y
    }
}

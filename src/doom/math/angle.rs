//! Binary angles.

use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::{Fixed, Vector, tables};

/// An angle anticlockwise from east, where 2³² is a full turn.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Angle(pub u32);

impl Angle {
    /// 45 degrees.
    pub const EIGHTH: Self = Self(1 << 29);
    /// 90 degrees.
    pub const QUARTER: Self = Self(1 << 30);
    /// 180 degrees.
    pub const HALF: Self = Self(1 << 31);

    /// A map thing's angle, cut to a multiple of 45 degrees.
    pub fn from_map(degrees: i16) -> Self {
        Self(((degrees / 45) as u32) << 29)
    }

    /// The angle from -180 to 180 degrees.
    pub fn signed(self) -> i32 {
        self.0 as i32
    }

    /// The angle from 0 to 360 degrees, for drawing and reports.
    pub fn to_degrees(self) -> f64 {
        f64::from(self.0) * 90.0 / f64::from(Self::QUARTER.0)
    }

    /// The cosine and sine.
    pub fn unit(self) -> Vector {
        let step = (self.0 >> 19) as usize;
        Vector::new(tables::cosine(step), tables::sine(step))
    }

    /// The vector of the given length in this direction.
    pub fn reach(self, length: Fixed) -> Vector {
        self.unit() * length
    }

    /// The direction of a vector. Three octants come out one unit low, and no vector is east.
    pub fn of(vector: Vector) -> Self {
        let Vector { x, y } = vector;
        if vector.is_zero() {
            return Self(0);
        }
        let (run, rise) = (x.abs(), y.abs());
        let shallow = run > rise;
        let (lesser, greater) = if shallow { (rise, run) } else { (run, rise) };
        let slope = match greater.0 as u32 {
            0..512 => 2048,
            greater => (((lesser.0 as u32) << 3) / (greater >> 8)).min(2048),
        };
        const QUARTER: u32 = Angle::QUARTER.0;
        // By west, south and shallow: the axis measured from, and whether clockwise.
        const OCTANTS: [(u32, bool); 8] = [
            (QUARTER - 1, true),
            (0, false),
            (3 * QUARTER, false),
            (0, true),
            (QUARTER, false),
            (2 * QUARTER - 1, true),
            (3 * QUARTER - 1, true),
            (2 * QUARTER, false),
        ];
        let octant = usize::from(x.0 < 0) * 4 + usize::from(y.0 < 0) * 2 + usize::from(shallow);
        let (axis, clockwise) = OCTANTS[octant];
        let offset = tables::arctangent(slope as usize);
        Self(axis) + if clockwise { -offset } else { offset }
    }
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn north_and_west_come_out_one_low() {
        let of = |x, y| Angle::of(Vector::units(x, y)).0;
        assert_eq!([of(5, 0), of(0, 5), of(-5, 0)], [0, (1 << 30) - 1, (1 << 31) - 1]);
        assert_eq!([of(0, -5), of(0, 0)], [3 << 30, 0]);
    }

    #[test]
    fn map_angles_are_cut_toward_zero() {
        assert_eq!([89, -44, -45].map(Angle::from_map), [Angle::EIGHTH, Angle(0), -Angle::EIGHTH]);
    }
}

//! 16.16 fixed point.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Shr, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A signed 16.16 number. Every operation wraps, as play depends on it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Fixed(pub i32);

impl Fixed {
    /// Nothing.
    pub const ZERO: Self = Self(0);
    /// One map unit.
    pub const ONE: Self = Self(1 << 16);
    /// The lowest value.
    pub const MIN: Self = Self(i32::MIN);
    /// The highest value.
    pub const MAX: Self = Self(i32::MAX);

    /// A whole number of map units.
    pub const fn units(units: i32) -> Self {
        Self(units << 16)
    }

    /// The whole map units, rounded down.
    pub const fn whole(self) -> i32 {
        self.0 >> 16
    }

    /// The magnitude. That of [`Fixed::MIN`] is itself.
    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    /// The value in map units, for drawing and reports. The simulation uses no floats.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 65536.0
    }
}

impl From<i16> for Fixed {
    fn from(units: i16) -> Self {
        Self::units(units.into())
    }
}

impl Add for Fixed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl AddAssign for Fixed {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Fixed {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// Rounds down.
impl Mul for Fixed {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(((i64::from(self.0) * i64::from(other.0)) >> 16) as i32)
    }
}

impl Mul<i32> for Fixed {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self(self.0.wrapping_mul(times))
    }
}

/// Rounds toward zero, and saturates well before the quotient would overflow.
impl Div for Fixed {
    type Output = Self;
    fn div(self, divisor: Self) -> Self {
        if self.abs().0 >> 14 >= divisor.abs().0 || divisor.0 == 0 {
            if self.0 ^ divisor.0 < 0 { Self::MIN } else { Self::MAX }
        } else {
            Self(((i64::from(self.0) << 16) / i64::from(divisor.0)) as i32)
        }
    }
}

/// Rounds toward zero, unlike a shift.
impl Div<i32> for Fixed {
    type Output = Self;
    fn div(self, parts: i32) -> Self {
        Self(self.0.wrapping_div(parts))
    }
}

impl Shr<u32> for Fixed {
    type Output = Self;
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_round_down_and_quotients_toward_zero() {
        assert_eq!(Fixed(-1) * Fixed(1), Fixed(-1));
        assert_eq!(Fixed(-1) / Fixed::units(2), Fixed(0));
        assert_eq!((Fixed(-3) / 2, Fixed(-3) >> 1), (Fixed(-1), Fixed(-2)));
    }

    #[test]
    fn large_quotients_saturate_by_sign() {
        assert_eq!(Fixed::units(16384) / Fixed::ONE, Fixed::MAX);
        assert_eq!(Fixed::units(16383) / Fixed::ONE, Fixed::units(16383));
        assert_eq!(-Fixed::ONE / Fixed::ZERO, Fixed::MIN);
        assert_eq!(Fixed::MIN / Fixed::ZERO, Fixed::MIN);
    }
}

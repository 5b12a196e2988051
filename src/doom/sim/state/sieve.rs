//! Tests sixteen boxes for overlap at once, roughly.
//!
//! Collision checks would otherwise spend most of their time mispredicting the ends of short lists.

use wide::u8x16;

use crate::doom::math::{Fixed, Vector};

/// Sixteen actors' boxes, in whole units modulo 256.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct Sieve {
    low: [[u8; 16]; 2],
    size: [u8; 16],
}

/// A box to compare with sieves. It catches every box that it overlaps, and sometimes others.
pub(super) struct Probe {
    high: [u8x16; 2],
    size: u8x16,
}

/// The most that a box's first and last whole units can differ by.
#[inline(always)]
fn size(radius: Fixed) -> u8 {
    (((radius.0.max(0) as u32 + 0x7fff) >> 15).min(255)) as u8
}

impl Probe {
    #[inline(always)]
    pub fn new(centre: Vector, radius: Fixed) -> Self {
        let high = |middle: Fixed| u8x16::splat((middle + radius - Fixed(1)).whole() as u8);
        Self { high: [high(centre.x), high(centre.y)], size: u8x16::splat(size(radius)) }
    }
}

impl Sieve {
    /// Makes a lane catch every probe.
    pub fn fill(&mut self, lane: usize) {
        self.size[lane] = u8::MAX;
    }

    #[inline]
    pub fn set(&mut self, lane: usize, centre: Vector, radius: Fixed) {
        self.size[lane] = size(radius);
        self.shift(lane, centre, radius);
    }

    /// Moves a box whose radius has not grown since it was set.
    #[inline(always)]
    pub fn shift(&mut self, lane: usize, centre: Vector, radius: Fixed) {
        self.low[0][lane] = (centre.x - radius).whole() as u8;
        self.low[1][lane] = (centre.y - radius).whole() as u8;
    }

    /// A bit for each lane that the probe catches.
    #[inline(always)]
    pub fn catches(&self, probe: &Probe) -> u32 {
        let reach = |axis: usize| probe.high[axis] - u8x16::new(self.low[axis]);
        let room = u8x16::new(self.size).saturating_add(probe.size);
        reach(0).max(reach(1)).max(room).simd_eq(room).to_bitmask()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn catches(stored: (Vector, Fixed), asked: (Vector, Fixed)) -> bool {
        let mut sieve = Sieve::default();
        sieve.set(3, stored.0, stored.1);
        sieve.catches(&Probe::new(asked.0, asked.1)) & 1 << 3 != 0
    }

    fn point() -> impl Strategy<Value = Vector> {
        let part =
            prop_oneof![(-4..4).prop_map(|units| units << 16), -600 << 16..600 << 16, any::<i32>()];
        prop::array::uniform2(part).prop_map(|[x, y]| Vector::new(Fixed(x), Fixed(y)))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn no_overlap_is_missed([a, b, radii] in prop::array::uniform3(point())) {
            let (first, second) = (radii.x >> 2, radii.y >> 2);
            let touch = (a - b).longer_axis() < first + second;
            prop_assert!(!touch || catches((a, first), (b, second)));
        }
    }

    #[test]
    fn actors_that_stand_apart_are_ruled_out() {
        let at = |x| (Vector::units(x, 0), Fixed::units(20));
        assert!(catches(at(0), at(39)) && !catches(at(0), at(-40)) && !catches(at(0), at(42)));
    }
}

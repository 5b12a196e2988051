//! Vanilla's trigonometry tables, as little-endian 32-bit words.
//!
//! They are stored because platforms' sines differ. The test below holds the recipe.

use super::{Angle, Fixed};

static SINE: &[[u8; 4]] = include_bytes!("sine.bin").as_chunks().0;
static TANGENT: &[[u8; 4]] = include_bytes!("tangent.bin").as_chunks().0;
static ARCTANGENT: &[[u8; 4]] = include_bytes!("arctangent.bin").as_chunks().0;

/// Steps in a full turn.
pub(crate) const TURN: usize = 8192;

/// The sine table runs on for a quarter turn, and that part is no exact copy of the first.
pub(crate) fn sine(step: usize) -> Fixed {
    Fixed(i32::from_le_bytes(SINE[step]))
}

pub(crate) fn cosine(step: usize) -> Fixed {
    sine(step + TURN / 4)
}

/// Half a turn, from straight down to straight up.
pub(crate) fn tangent(step: usize) -> Fixed {
    Fixed(i32::from_le_bytes(TANGENT[step]))
}

/// The angle of a slope from 0 to 1, in 2048ths.
pub(crate) fn arctangent(slope: usize) -> Angle {
    Angle(u32::from_le_bytes(ARCTANGENT[slope]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checksums_are_vanillas() {
        let sums = [SINE, TANGENT, ARCTANGENT].map(|table| crc32fast::hash(table.as_flattened()));
        assert_eq!(sums, [0x2fe0_55da, 0x35f9_664b, 0xee42_ab92]);
    }

    #[test]
    fn tables_follow_their_recipe() {
        // Vanilla's pi is a little too large.
        let turn = 2.0 * 3_141_592_657.0 / 1e9;
        let single = |value: f64| f64::from(value as f32);
        let radians = |step: f64| single((step + 0.5) * turn / 8192.0);
        for step in 0..SINE.len() {
            assert_eq!(sine(step).0, (radians(step as f64).sin() * 65536.0) as i32);
        }
        for step in 0..TANGENT.len() {
            let exact = radians(step as f64 - 2048.0).tan() * 65536.0;
            assert_eq!(tangent(step).0, single(exact) as i32);
        }
        for slope in 0..ARCTANGENT.len() {
            let turns = single((slope as f64 / 2048.0).atan() / turn);
            assert_eq!(arctangent(slope).0, (turns * 4_294_967_296.0) as u32);
        }
    }
}

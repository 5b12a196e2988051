//! The textures that change when their line is used.

use super::Side;
use crate::doom::wad::Name;

/// What follows `SW1` and `SW2` in their names. Where a side has several, the first here wins.
const SWITCHES: [&str; 40] = [
    "BRCOM", "BRN1", "BRN2", "BRNGN", "BROWN", "COMM", "COMP", "DIRT", "EXIT", "GRAY", "GRAY1",
    "METAL", "PIPE", "SLAD", "STARG", "STON1", "STON2", "STONE", "STRTN", "BLUE", "CMT", "GARG",
    "GSTON", "HOT", "LION", "SATYR", "SKIN", "VINE", "WOOD", "PANEL", "ROCK", "MET2", "WDMET",
    "BRIK", "MOD1", "ZIM", "STON6", "TEK", "MARB", "SKULL",
];

/// A side as it looks with its switch thrown, if it has one.
pub(crate) fn other_switch_position(mut side: Side) -> Option<Side> {
    let parts = [&mut side.upper, &mut side.middle, &mut side.lower].into_iter();
    let (_, texture) = parts
        .filter_map(|texture| {
            let [b'S', b'W', position @ (b'1' | b'2'), rest @ ..] = texture.as_bytes() else {
                return None;
            };
            let rank = SWITCHES.iter().position(|switch| switch.as_bytes() == rest)?;
            Some(((rank, *position), texture))
        })
        .min_by_key(|(order, _)| *order)?;
    let mut bytes = texture.to_bytes();
    bytes[2] ^= b'1' ^ b'2';
    *texture = Name::from_bytes(bytes);
    Some(side)
}

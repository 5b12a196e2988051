//! A thing's `Bits`: a number, or names joined by `+`, `|`, commas or spaces.

use super::value::{look_up, number};
use super::{Cause, Result};
use crate::doom::rules::Flags;

/// Each name's bit. The last few have no effect on play.
#[rustfmt::skip]
const BITS: [(&str, u32); 34] = [
    ("SPECIAL", 0), ("SOLID", 1), ("SHOOTABLE", 2), ("NOSECTOR", 3), ("NOBLOCKMAP", 4),
    ("AMBUSH", 5), ("JUSTHIT", 6), ("JUSTATTACKED", 7), ("SPAWNCEILING", 8), ("NOGRAVITY", 9),
    ("DROPOFF", 10), ("PICKUP", 11), ("NOCLIP", 12), ("SLIDE", 13), ("FLOAT", 14),
    ("TELEPORT", 15), ("MISSILE", 16), ("DROPPED", 17), ("SHADOW", 18), ("NOBLOOD", 19),
    ("CORPSE", 20), ("INFLOAT", 21), ("COUNTKILL", 22), ("COUNTITEM", 23), ("SKULLFLY", 24),
    ("NOTDMATCH", 25), ("TRANSLATION", 26), ("TRANSLATION1", 26), ("TRANSLATION2", 27),
    ("UNUSED1", 27), ("UNUSED2", 28), ("UNUSED3", 29), ("UNUSED4", 30), ("TRANSLUCENT", 31),
];

const MBF_NAMES: [&str; 3] = ["TOUCHY", "BOUNCES", "FRIEND"];

pub(super) fn parse(text: &str) -> Result<Flags> {
    if let Ok(bits) = number(text) {
        return Ok(Flags::from_bits_retain(bits as u32));
    }
    let mut bits = 0;
    let uncommented = text.split('#').next().unwrap_or_default();
    for name in uncommented.split(['+', '|', ',', ' ', '\t']) {
        if MBF_NAMES.iter().any(|later| later.eq_ignore_ascii_case(name)) {
            return Err(Cause::Needs { what: format!("the flag {name}"), port: "MBF" });
        }
        // Ports pass over names that they do not know, and numbers after the first name.
        bits |= look_up(&BITS, name).map_or(0, |bit| 1 << bit);
    }
    Ok(Flags::from_bits_retain(bits))
}

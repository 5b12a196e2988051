//! Which game a demo is for, when nothing says.

use std::sync::Arc;

use super::Start;
use crate::doom::demo::Version;
use crate::doom::wad::{Name, Wad, WadError};

/// The name that stands for the built-in game wherever an IWAD is named.
pub const BUILTIN: &str = "builtin";

/// In the order that other ports prefer them.
pub(super) const KNOWN_NAMES: [&str; 10] = [
    "doom2.wad",
    "plutonia.wad",
    "tnt.wad",
    "doom.wad",
    "doomu.wad",
    "doom1.wad",
    "doom2f.wad",
    "freedoom2.wad",
    "freedoom1.wad",
    "freedm.wad",
];

const BUILTIN_BYTES: &[u8] = include_bytes!("builtin.wad");

pub(super) fn builtin() -> Result<Wad, WadError> {
    Wad::from_bytes(BUILTIN, BUILTIN_BYTES)
}

/// Whether a game could start on this IWAD.
///
/// A header does not say how its maps are named, so the PWADs decide if they can: Doom II
/// is no good for a PWAD that has E1M1 and no MAP01.
pub(super) fn fits(iwad: &Wad, pwads: &[Arc<Wad>], start: Start) -> bool {
    let is_numbered = iwad.has(Name::new("MAP01"));
    let (own, other) = (start.name_in(is_numbered), start.name_in(!is_numbered));
    let added = |name| pwads.iter().any(|pwad| pwad.has(name));
    let named_alike = match start {
        Start::Numbered { .. } => is_numbered,
        Start::Episodic { .. } => !is_numbered,
        Start::Either { episode: 2.., .. } => !is_numbered || added(own),
        Start::Anywhere | Start::Either { .. } => true,
    };
    named_alike && (added(own) || (iwad.has(own) && !added(other)))
}

/// The executable that other ports assume, since one version byte covers three of them.
pub(super) fn usual_complevel(iwad: &Wad, version: Version) -> u8 {
    let name = iwad.name().to_lowercase();
    if version <= Version::V1_666 {
        1
    } else if iwad.has(Name::new("E4M1")) {
        3
    } else if name.ends_with("tnt.wad") || name.ends_with("plutonia.wad") {
        4
    } else {
        2
    }
}

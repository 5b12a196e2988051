//! Why a map cannot be loaded.

use crate::doom::rules::MapId;
use crate::doom::wad::WadError;

/// A map that is missing, damaged or in a form that vanilla Doom does not have.
#[derive(Debug, thiserror::Error)]
pub enum MapError {
    /// No loaded file has it.
    #[error("there is no {0} in the game data; name the WAD that has it with --iwad or --file")]
    Missing(MapId),
    /// Its lumps make no sense.
    #[error("{map} in {file} cannot be played: {cause}")]
    Damaged {
        /// The map.
        map: MapId,
        /// The WAD that holds it.
        file: String,
        /// What is wrong.
        cause: String,
    },
    /// Its WAD cannot be read.
    #[error(transparent)]
    Unreadable(#[from] WadError),
}

/// What is wrong with a map's lumps.
pub(super) type Flaw = String;

/// Checks a reference from one record to another.
pub(super) fn in_range(
    index: usize,
    count: usize,
    (holder, number): (&str, usize),
    what: &str,
) -> Result<u32, Flaw> {
    #[cold]
    fn flaw(holder: &str, number: usize, what: &str, index: usize, count: usize) -> Flaw {
        format!("{holder} {number} refers to {what} {index}, out of range as there are {count}")
    }
    if index < count { Ok(index as u32) } else { Err(flaw(holder, number, what, index, count)) }
}

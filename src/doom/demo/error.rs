//! Why a file is not a demo that we play.

use std::path::PathBuf;

use super::{Foreign, Header, MAX_TICS, TextError};
use crate::doom::wad::WadError;

/// Why some bytes are not a demo that we play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DemoError {
    /// There are no bytes.
    #[error("the file is empty; nothing was recorded, or a copy failed")]
    Empty,
    /// The file ends inside the header, after this many bytes.
    #[error("cut short: it has {0} of a header's {size} bytes; get a fresh copy", size = Header::SIZE)]
    CutShort(usize),
    /// The file is something else. The text says what, if that is known.
    #[error("not a demo: {0}")]
    NotADemo(&'static str),
    /// A demo of another game or engine.
    #[error("{0} demos are not supported; play it in {port}", port = .0.port())]
    Foreign(Foreign),
    /// The header names a skill past 5.
    #[error("damaged header: skill {0} does not exist, only 1 to 5; get a fresh copy")]
    NoSuchSkill(u16),
    /// The header names a deathmatch mode past 2.
    #[error("deathmatch mode {0} is not in vanilla Doom; play it in the port that recorded it")]
    NoSuchMode(u8),
    /// All four slots are empty.
    #[error("damaged header: it has no players; get a fresh copy")]
    NoPlayers,
    /// More than [`MAX_TICS`].
    #[error("too long: the limit is 24 hours of play ({MAX_TICS} tics)")]
    TooLong,
}

impl DemoError {
    pub(super) fn not_a_demo(file: &[u8]) -> Self {
        Self::NotADemo(match file {
            [b'I' | b'P', b'W', b'A', b'D', _, _, _, 0, ..] => {
                "it is a WAD; name it with --iwad or --file"
            }
            [b'P', b'K', 3, 4, ..] => "it is a zip; unpack it, or end its name in .zip",
            _ if file.starts_with(b"tictape") => "it is a demo's text; `tictape convert` it first",
            _ => "it does not start with a demo's header; check the file's name",
        })
    }
}

/// Why a demo file could not be read. Each case names the file.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Its bytes could not be had.
    #[error(transparent)]
    File(#[from] WadError),
    /// Its bytes are not a demo that we play.
    #[error("{0}: {1}")]
    Demo(PathBuf, DemoError),
    /// Its text has a mistake.
    #[error("{0}: {1}")]
    Text(PathBuf, TextError),
}

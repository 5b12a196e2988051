//! Why a demo could not be recorded, sealed or judged.

use super::Cause;
use crate::doom::game::GameError;
use crate::doom::wad::WadError;
use crate::replay::{Failure, WriteError};

/// Why a demo's seal is of no use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SealError {
    /// Its bytes are not the ones that were written. The text says how that shows.
    #[error("damaged seal: {0}; get a fresh copy, or replace the seal with `tictape seal --force`")]
    Damaged(&'static str),
    /// It has this version of the format, which is later than ours.
    #[error("its seal is from a newer release (format {0}); update tictape")]
    Newer(u32),
}

/// Why a demo could not be recorded, sealed or judged. The caller names the demo.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AuditError {
    /// The seal is damaged, or too new.
    #[error(transparent)]
    Seal(#[from] SealError),
    /// The game cannot start.
    #[error(transparent)]
    Start(#[from] GameError),
    /// The game cannot go on: a map is missing or damaged, or vanilla would crash.
    #[error(transparent)]
    Play(#[from] Failure),
    /// A sealed run cannot be played, and this has changed since it could.
    #[error("{0}; {1}")]
    Changed(Box<AuditError>, Cause),
    /// A data file cannot be read.
    #[error(transparent)]
    Data(#[from] WadError),
    /// A recording cannot be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// Nothing shows that the demo belongs to the IWAD of this name.
    #[error(
        "nothing names its IWAD, and on {0} it reaches no exit, so that may be the wrong one; \
         name the data with --iwad and --file"
    )]
    DoubtfulIwad(String),
    /// With a seal, the footer would have more lumps than can be read back.
    #[error("its footer has too many lumps to take a seal; remove some with a WAD editor")]
    FullFooter,
}

//! Why a demo or its data could not be had.

use std::path::{Path, PathBuf};

use super::Role;
use super::finder::MAX_FILES;
use crate::doom::demo::ReadError;
use crate::doom::game::ContentError;
use crate::doom::wad::WadError;

/// Why a demo or its game data could not be found or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A file could not be read.
    #[error(transparent)]
    File(#[from] WadError),
    /// A file is not a demo that we play.
    #[error(transparent)]
    Demo(#[from] ReadError),
    /// The files were read, and make no game.
    #[error(transparent)]
    Content(#[from] ContentError),
    /// The trouble is with the data for this demo.
    #[error("{0}: {1}")]
    ForDemo(PathBuf, Box<SetupError>),
    /// A path that was given leads nowhere.
    #[error("{0}: no such file or folder; check the name")]
    NoSuchPath(PathBuf),
    /// A folder or zip that was given holds no demo.
    #[error("{0}: no demo found in it; a demo's name ends in .lmp")]
    NoDemos(PathBuf),
    /// One demo is needed, and a folder or zip holds more.
    #[error("{0} holds several demos; name one, such as {1}")]
    SeveralDemos(PathBuf, PathBuf),
    /// A zip that was given as data holds no file of that kind.
    #[error("{0}: the zip holds no {1}; check the file's name")]
    NoneInZip(PathBuf, Role),
    /// A data file that was given is not there.
    #[error("cannot find the {0} {1}; check the name, or add its folder to DOOMWADPATH")]
    NotFound(Role, String),
    /// A data file that the demo's footer names is not there.
    #[error(
        "cannot find the {0} {1} that it was recorded with; put that beside the demo or in \
         DOOMWADPATH, or name it with {option}",
        option = .0.option()
    )]
    NeededNotFound(Role, String),
    /// The number of WADs and patches is past the limit.
    #[error(
        "{0} data files are over the limit of {MAX_FILES}; name those that are needed with --file and --deh"
    )]
    TooManyFiles(usize),
    /// The footer or the IWAD asks for rules that the engine does not have.
    #[error("{0} is not supported; play it in dsda-doom")]
    Unsupported(String),
}

impl SetupError {
    /// The path that gave no demo, for an error from [`find_demos`](super::find_demos).
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::NoSuchPath(path)
            | Self::NoDemos(path)
            | Self::File(WadError::Unreadable(path, _) | WadError::BadZip(path, _)) => Some(path),
            _ => None,
        }
    }
}

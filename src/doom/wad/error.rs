//! Why a file could not be used.

use std::io;
use std::path::PathBuf;

use super::Name;
use super::archive::{MAX_LUMP_BYTES, MAX_LUMPS};
use super::source::MAX_UNPACKED_BYTES;

/// Why a WAD, a zip or another input file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WadError {
    /// The system refused to open or read the file.
    #[error("{0}: cannot read it: {1}")]
    Unreadable(PathBuf, io::Error),
    /// The file is something else.
    #[error("{0}: not a WAD: it does not start with IWAD or PWAD; check the file's name")]
    NotAWad(PathBuf),
    /// The directory is not all there.
    #[error("{0}: damaged WAD: its directory lies past the end of the file; get a fresh copy")]
    DirectoryCutShort(PathBuf),
    /// A lump is not all there.
    #[error("{0}: damaged WAD: lump {1} lies past the end of the file; get a fresh copy")]
    LumpCutShort(PathBuf, Name),
    /// The number of lumps is past the limit.
    #[error("{0}: damaged WAD: it claims {1} lumps, and the limit is {MAX_LUMPS}")]
    TooManyLumps(PathBuf, u32),
    /// A lump's size is past the limit.
    #[error("{0}: lump {1} is over the limit of {limit} MiB", limit = MAX_LUMP_BYTES >> 20)]
    LumpTooLarge(PathBuf, Name),
    /// A file that is read whole is past its limit, which is given in bytes.
    #[error("{0}: it is over the limit of {limit} MiB for a file of its kind", limit = .1 >> 20)]
    TooLarge(PathBuf, u64),
    /// With this zip's files, what a game needs from zips is past the limit.
    #[error("{0}: it unpacks to over the limit of {limit} MiB; unpack it first", limit = MAX_UNPACKED_BYTES >> 20)]
    UnpacksTooLarge(PathBuf),
    /// A zip, or a member of one, cannot be unpacked.
    #[error("{0}: damaged or unsupported zip: {1}; unpack it, or get a fresh copy")]
    BadZip(PathBuf, String),
    /// A zip was given in place of a WAD, and holds none.
    #[error("{0}: the zip holds no WAD; check the file's name")]
    NoWadInZip(PathBuf),
}

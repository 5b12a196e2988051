//! Writing a file so that it is either whole or absent, and replaces nothing by surprise.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::search::folder_of;

/// How the name of an unfinished file starts. A process that is killed leaves one behind.
pub(super) const TEMPORARY_PREFIX: &str = ".tictape-";

/// What to do about a file that already has the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Leave it alone, and fail.
    Keep,
    /// Replace it, once the new one is whole.
    Replace,
}

/// Why a file was not written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The name is taken.
    #[error("{0} already exists; choose another name, or replace it with --force")]
    Exists(PathBuf),
    /// The system refused.
    #[error("{0}: cannot write it: {1}")]
    Failed(PathBuf, io::Error),
}

/// A file that is written under a temporary name, and takes its own in [`NewFile::finish`].
///
/// Dropped before that, it leaves nothing behind.
#[derive(Debug)]
pub struct NewFile {
    writer: BufWriter<File>,
    path: PathBuf,
    existing: Existing,
    /// `None` for a device or a pipe, which is written directly.
    temporary: Option<TempPath>,
}

impl NewFile {
    /// Writes a whole file.
    pub fn save(path: &Path, existing: Existing, bytes: &[u8]) -> Result<(), WriteError> {
        let mut file = Self::create(path, existing)?;
        file.writer.write_all(bytes).map_err(|cause| WriteError::Failed(path.to_owned(), cause))?;
        file.finish()
    }

    /// Starts a file. A name that is taken or a place that cannot be written fails here, early.
    pub fn create(path: &Path, existing: Existing) -> Result<Self, WriteError> {
        let old = fs::metadata(path).ok();
        if existing == Existing::Keep && old.as_ref().is_some_and(fs::Metadata::is_file) {
            return Err(WriteError::Exists(path.to_owned()));
        }
        Self::open(path, existing, old).map_err(|cause| WriteError::Failed(path.to_owned(), cause))
    }

    fn open(path: &Path, existing: Existing, old: Option<fs::Metadata>) -> io::Result<Self> {
        let (path, file, temporary) = match old {
            Some(old) if !old.is_file() => {
                (path.to_owned(), File::options().write(true).open(path)?, None)
            }
            _ => {
                // Replace the file that a link leads to, not the link.
                let path = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
                let (file, temporary) = temporary_beside(&path)?;
                old.map(|old| file.set_permissions(old.permissions())).transpose()?;
                (path, file, Some(temporary))
            }
        };
        Ok(Self { writer: BufWriter::new(file), path, existing, temporary })
    }

    /// Where the bytes go until the end, for another program to write. It has the same extension.
    pub fn temporary_path(&self) -> &Path {
        self.temporary.as_deref().unwrap_or(&self.path)
    }

    /// Puts the bytes on the disk, and gives the file its name.
    pub fn finish(mut self) -> Result<(), WriteError> {
        self.persist().map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => WriteError::Exists(self.path),
            _ => WriteError::Failed(self.path, cause),
        })
    }

    fn persist(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        let Some(temporary) = self.temporary.take() else { return Ok(()) };
        self.writer.get_ref().sync_all()?;
        Ok(match self.existing {
            Existing::Keep => temporary.persist_noclobber(&self.path),
            Existing::Replace => temporary.persist(&self.path),
        }?)
    }

    fn name_in(&self, cause: io::Error) -> io::Error {
        io::Error::new(cause.kind(), WriteError::Failed(self.path.clone(), cause))
    }
}

/// Errors name the file.
impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|cause| self.name_in(cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|cause| self.name_in(cause))
    }
}

fn temporary_beside(path: &Path) -> io::Result<(File, TempPath)> {
    let mut suffix = OsString::from(".");
    suffix.push(path.extension().unwrap_or("tmp".as_ref()));
    // Made by hand to get the usual permissions, where tempfile's own are for the owner alone.
    let create = |path: &Path| File::create_new(path);
    let made = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .suffix(&suffix)
        .make_in(folder_of(path), create)?;
    Ok(made.into_parts())
}

//! Input files, on disk or inside a zip.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zip::ZipArchive;
use zip::result::{ZipError, ZipResult};

use super::WadError;

/// What comes out of a zip is held in memory. A WAD on disk is not, and may be of any size.
pub(super) const MAX_UNPACKED_BYTES: u64 = 512 << 20;

/// A file that can be read: one on disk, or a member of a zip.
#[derive(Clone)]
pub struct Source {
    path: PathBuf,
    name: String,
    member: Option<(Arc<Zip>, usize)>,
}

/// An open zip, shared by its members so that its directory is read once.
struct Zip {
    path: PathBuf,
    archive: Mutex<Archive>,
}

type Archive = ZipArchive<BufReader<File>>;

impl Source {
    /// A file on disk. Nothing is opened yet.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path: PathBuf = path.into();
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Self { path, name, member: None }
    }

    /// The files in a zip, ordered by name.
    pub fn unzip(path: &Path) -> Result<Vec<Self>, WadError> {
        let file = BufReader::new(Self::file(path).open()?);
        let mut archive = ZipArchive::new(file).map_err(|cause| bad_zip(path, cause))?;
        let mut entries: Vec<(String, usize)> = (0..archive.len())
            .filter_map(|index| Some((entry_name(&mut archive, index)?, index)))
            .collect();
        entries.sort_by_cached_key(|(entry, index)| (entry.to_lowercase(), *index));
        let zip = Arc::new(Zip { path: path.to_owned(), archive: Mutex::new(archive) });
        Ok(entries.iter().filter_map(|(entry, index)| Self::member(&zip, entry, *index)).collect())
    }

    /// `None` for a folder or a shadow.
    fn member(zip: &Arc<Zip>, entry: &str, index: usize) -> Option<Self> {
        let name = entry.rsplit(['/', '\\']).next()?;
        let mut path = zip.path.clone();
        path.extend(entry.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")));
        let member = Self { path, name: name.to_owned(), member: Some((Arc::clone(zip), index)) };
        (!name.is_empty() && !member.is_shadow()).then_some(member)
    }

    /// The path to show. A member's is its zip's path followed by its own, and is not on disk.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's name without any folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The zip that holds this file, if one does.
    pub fn zip(&self) -> Option<&Path> {
        self.member.as_ref().map(|(zip, _)| zip.path.as_path())
    }

    /// Whether the name ends in a dot and `extension`, in any letter case.
    pub fn has_extension(&self, extension: &str) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
    }

    /// Whether this is the file of attributes that macOS leaves beside a real one.
    pub(crate) fn is_shadow(&self) -> bool {
        self.name.starts_with("._")
    }

    /// The whole file, unless it is longer than `limit_bytes`.
    pub fn read(&self, limit_bytes: u64) -> Result<Vec<u8>, WadError> {
        let bytes = if let Some((zip, index)) = &self.member {
            zip.read(*index, limit_bytes).map_err(|cause| bad_zip(&self.path, cause))?
        } else {
            let file = self.open()?;
            let size = file.metadata().map_err(|cause| self.unreadable(cause))?.len();
            read_limited(file, size, limit_bytes).map_err(|cause| self.unreadable(cause))?
        };
        bytes.ok_or_else(|| WadError::TooLarge(self.path.clone(), limit_bytes))
    }

    /// Refuses files that are too large, together, to be unpacked. It unpacks nothing.
    pub(crate) fn check_unpacked_size<'a>(
        files: impl IntoIterator<Item = &'a Self>,
    ) -> Result<(), WadError> {
        let mut total = 0_u64;
        for file in files {
            let Some((zip, index)) = &file.member else { continue };
            let size = zip.archive().by_index_raw(*index).map(|member| member.size());
            total = total.saturating_add(size.map_err(|cause| bad_zip(&file.path, cause))?);
            if total > MAX_UNPACKED_BYTES {
                return Err(WadError::UnpacksTooLarge(zip.path.clone()));
            }
        }
        Ok(())
    }

    pub(super) fn open(&self) -> Result<File, WadError> {
        File::open(&self.path).map_err(|cause| self.unreadable(cause))
    }

    pub(super) fn unreadable(&self, cause: io::Error) -> WadError {
        WadError::Unreadable(self.path.clone(), cause)
    }
}

impl Zip {
    fn archive(&self) -> MutexGuard<'_, Archive> {
        self.archive.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The crate checks a member's CRC at its end, but lets it run on past its stated size.
    fn read(&self, index: usize, limit: u64) -> ZipResult<Option<Vec<u8>>> {
        let mut archive = self.archive();
        let member = archive.by_index(index)?;
        match member.size() {
            size if size > limit => Ok(None),
            size => Ok(Some(read_limited(member, size, size)?.ok_or_else(|| {
                ZipError::InvalidArchive("it unpacks to more than its stated size".into())
            })?)),
        }
    }
}

/// macOS writes names in UTF-8 without saying so, which the crate then reads as code page 437.
fn entry_name(archive: &mut Archive, index: usize) -> Option<String> {
    let name = archive.name_for_index(index)?.to_owned();
    let raw = (!name.is_ascii()).then(|| archive.by_index_raw(index).ok()).flatten();
    Some(raw.and_then(|member| String::from_utf8(member.name_raw().to_vec()).ok()).unwrap_or(name))
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.path.display().fmt(formatter)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&self.path, formatter)
    }
}

/// `None` past the limit. The stated size is not trusted: zips can lie, and pipes have none.
fn read_limited(reader: impl Read, stated_size: u64, limit: u64) -> io::Result<Option<Vec<u8>>> {
    if stated_size > limit {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(stated_size as usize)?;
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

fn bad_zip(file: &Path, cause: impl fmt::Display) -> WadError {
    WadError::BadZip(file.to_owned(), cause.to_string())
}

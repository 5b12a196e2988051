//! One WAD file: its directory, and its lumps on demand.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::source::MAX_UNPACKED_BYTES;
use super::{Name, Source, WadError};

pub(crate) const HEADER_BYTES: usize = 12;
pub(crate) const ENTRY_BYTES: usize = 16;

pub(super) const MAX_LUMPS: u32 = 1 << 20;
pub(super) const MAX_LUMP_BYTES: u32 = 256 << 20;
const CHUNK_BYTES: u64 = 64 << 10;

/// The twelve bytes that start a WAD.
pub(crate) struct Preamble {
    pub magic: [u8; 4],
    pub lumps: u32,
    pub directory_offset: u32,
}

impl Preamble {
    /// `None` unless `bytes` starts like a WAD.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let &[magic, lumps, directory_offset, ..] = bytes.as_chunks().0 else { return None };
        matches!(&magic, b"IWAD" | b"PWAD").then(|| Self {
            magic,
            lumps: u32::from_le_bytes(lumps),
            directory_offset: u32::from_le_bytes(directory_offset),
        })
    }

    pub fn encode(&self) -> Vec<u8> {
        [self.magic, self.lumps.to_le_bytes(), self.directory_offset.to_le_bytes()].concat()
    }

    pub fn directory_end(&self) -> u64 {
        u64::from(self.directory_offset) + u64::from(self.lumps) * ENTRY_BYTES as u64
    }
}

/// One line of a WAD's directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub offset: u32,
    pub size: u32,
    pub name: Name,
}

impl Entry {
    pub fn decode_all(directory: &[u8]) -> Vec<Self> {
        let decode = |&[a, b, c, d, e, f, g, h, name @ ..]: &[u8; ENTRY_BYTES]| Self {
            offset: u32::from_le_bytes([a, b, c, d]),
            size: u32::from_le_bytes([e, f, g, h]),
            name: Name::from_bytes(name),
        };
        directory.as_chunks().0.iter().map(decode).collect()
    }

    pub fn encode(&self) -> Vec<u8> {
        [&self.offset.to_le_bytes()[..], &self.size.to_le_bytes(), &self.name.to_bytes()].concat()
    }

    pub fn end(&self) -> u64 {
        u64::from(self.offset) + u64::from(self.size)
    }
}

enum Storage {
    Disk(Mutex<File>),
    Memory(Cow<'static, [u8]>),
}

/// One WAD. Opening it reads its directory and nothing else.
pub struct Wad {
    source: Source,
    storage: Storage,
    length: u64,
    entries: Vec<Entry>,
    directory_checksum: u32,
    checksum: OnceLock<u32>,
}

impl Wad {
    /// Opens a WAD on disk or in a zip.
    pub fn open(source: &Source) -> Result<Self, WadError> {
        if source.zip().is_some() {
            return Self::in_memory(source.clone(), source.read(MAX_UNPACKED_BYTES)?.into());
        }
        let file = source.open()?;
        let length = file.metadata().map_err(|cause| source.unreadable(cause))?.len();
        Self::new(source.clone(), Storage::Disk(Mutex::new(file)), length)
    }

    /// A WAD that is already in memory, known as `name`.
    pub fn from_bytes(name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, WadError> {
        Self::in_memory(Source::file(name), bytes.into())
    }

    fn in_memory(source: Source, bytes: Cow<'static, [u8]>) -> Result<Self, WadError> {
        let length = bytes.len() as u64;
        Self::new(source, Storage::Memory(bytes), length)
    }

    fn new(source: Source, storage: Storage, length: u64) -> Result<Self, WadError> {
        let (entries, checksum) = (Vec::new(), OnceLock::new());
        let mut wad = Self { source, storage, length, entries, directory_checksum: 0, checksum };
        let file = || wad.path().to_owned();
        let start = wad.read_range(0, length.min(HEADER_BYTES as u64) as usize)?;
        let preamble = Preamble::decode(&start).ok_or_else(|| WadError::NotAWad(file()))?;
        let count = preamble.lumps;
        if count > MAX_LUMPS {
            return Err(WadError::TooManyLumps(file(), count));
        }
        if count > 0 && preamble.directory_end() > length {
            return Err(WadError::DirectoryCutShort(file()));
        }
        let directory =
            wad.read_range(preamble.directory_offset.into(), count as usize * ENTRY_BYTES)?;
        wad.entries = Entry::decode_all(&directory);
        wad.directory_checksum = crc32fast::hash(&directory);
        Ok(wad)
    }

    /// The file's name without any folder.
    pub fn name(&self) -> &str {
        self.source.name()
    }

    /// Where the WAD came from.
    pub fn path(&self) -> &Path {
        self.source.path()
    }

    /// The file's length in bytes.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// The CRC-32 of the directory.
    pub fn directory_checksum(&self) -> u32 {
        self.directory_checksum
    }

    /// The CRC-32 of the whole file, which is read the first time that this is asked.
    pub fn checksum(&self) -> Result<u32, WadError> {
        if let Some(&known) = self.checksum.get() {
            return Ok(known);
        }
        let mut hasher = crc32fast::Hasher::new();
        for offset in (0..self.length).step_by(CHUNK_BYTES as usize) {
            hasher
                .update(&self.read_range(offset, CHUNK_BYTES.min(self.length - offset) as usize)?);
        }
        Ok(*self.checksum.get_or_init(|| hasher.finalize()))
    }

    /// Whether a lump has this name.
    pub fn has(&self, name: Name) -> bool {
        self.entries.iter().any(|entry| entry.name == name)
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Entries are checked here and not on opening: many WADs have a bad one that nothing reads.
    pub(super) fn read(&self, entry: &Entry) -> Result<Vec<u8>, WadError> {
        let (file, lump) = (|| self.path().to_owned(), entry.name);
        if entry.size > 0 && entry.end() > self.length {
            return Err(WadError::LumpCutShort(file(), lump));
        }
        if entry.size > MAX_LUMP_BYTES {
            return Err(WadError::LumpTooLarge(file(), lump));
        }
        self.read_range(entry.offset.into(), entry.size as usize)
    }

    /// The range is empty, or lies within the file.
    fn read_range(&self, offset: u64, size: usize) -> Result<Vec<u8>, WadError> {
        match &self.storage {
            _ if size == 0 => Ok(Vec::new()),
            Storage::Memory(bytes) => Ok(bytes[offset as usize..][..size].to_vec()),
            Storage::Disk(file) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                read_at(&mut file, offset, size).map_err(|cause| self.source.unreadable(cause))
            }
        }
    }
}

impl fmt::Debug for Wad {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Wad").field(&self.source).finish()
    }
}

fn read_at(file: &mut File, offset: u64, size: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; size];
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

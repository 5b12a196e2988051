//! Writing a WAD.

use super::{Entry, HEADER_BYTES, Name, Preamble};

/// Collects lumps and writes them as a WAD.
#[derive(Clone, Debug, Default)]
pub struct WadBuilder {
    data: Vec<u8>,
    entries: Vec<Entry>,
}

impl WadBuilder {
    /// Adds a lump after those added so far. A marker is a lump with no bytes.
    pub fn lump(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> &mut Self {
        let bytes = bytes.as_ref();
        let entry = Entry { offset: self.end(), size: bytes.len() as u32, name: Name::new(name) };
        self.entries.push(entry);
        self.data.extend_from_slice(bytes);
        self
    }

    /// Adds bytes that belong to no lump.
    pub(crate) fn gap(&mut self, bytes: &[u8]) {
        self.data.extend_from_slice(bytes);
    }

    /// The bytes of a whole game's WAD.
    pub fn iwad(&self) -> Vec<u8> {
        self.encode(*b"IWAD")
    }

    /// The bytes of an add-on WAD.
    pub fn pwad(&self) -> Vec<u8> {
        self.encode(*b"PWAD")
    }

    fn end(&self) -> u32 {
        (HEADER_BYTES + self.data.len()) as u32
    }

    fn encode(&self, magic: [u8; 4]) -> Vec<u8> {
        let lumps = self.entries.len() as u32;
        let mut bytes = Preamble { magic, lumps, directory_offset: self.end() }.encode();
        bytes.extend_from_slice(&self.data);
        bytes.extend(self.entries.iter().flat_map(Entry::encode));
        bytes
    }
}

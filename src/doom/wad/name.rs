//! The eight-byte names of lumps, textures and flats.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

/// The name of a lump, texture or flat: up to eight bytes, in upper case.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[u8; 8]", into = "[u8; 8]")]
pub struct Name([u8; 8]);

impl Name {
    /// The name made of the first eight bytes of `text`.
    pub const fn new(text: &str) -> Self {
        Self::from_slice(text.as_bytes())
    }

    /// A name as a WAD stores it. Editors leave junk after the first NUL, which is dropped.
    pub const fn from_bytes(bytes: [u8; 8]) -> Self {
        Self::from_slice(&bytes)
    }

    const fn from_slice(bytes: &[u8]) -> Self {
        let mut name = [0; 8];
        let mut index = 0;
        while index < name.len() && index < bytes.len() && bytes[index] != 0 {
            name[index] = bytes[index].to_ascii_uppercase();
            index += 1;
        }
        Self(name)
    }

    /// The name without its padding.
    pub fn as_bytes(&self) -> &[u8] {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(self.0.len());
        &self.0[..length]
    }

    /// The name as a WAD stores it, padded with NULs.
    pub const fn to_bytes(self) -> [u8; 8] {
        self.0
    }
}

impl From<[u8; 8]> for Name {
    fn from(bytes: [u8; 8]) -> Self {
        Self::from_bytes(bytes)
    }
}

impl From<Name> for [u8; 8] {
    fn from(name: Name) -> Self {
        name.0
    }
}

// One word hashes in half the time of a slice, and opening an IWAD hashes thousands of names.
impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from_le_bytes(self.0));
    }
}

/// Bytes that are not printable ASCII are escaped.
impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.as_bytes().escape_ascii().to_string())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

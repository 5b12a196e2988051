//! Writes WAD files, pictures and texture tables.

use crate::layout::intern;
use crate::map::narrow;
use crate::records::{Records, words};

pub(crate) fn padded_name(name: &str) -> [u8; 8] {
    let mut padded = [0; 8];
    assert!(name.len() <= 8, "the name {name} is longer than eight bytes");
    padded[..name.len()].copy_from_slice(name.as_bytes());
    padded
}

fn long(value: usize) -> [u8; 4] {
    narrow::<i32, _>(value).to_le_bytes()
}

/// A sprite, wall patch or menu graphic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: usize,
    /// Palette indices, row by row. `None` is see-through.
    pub pixels: Vec<Option<u8>>,
    /// The pixel that is put at the place where the picture is drawn.
    pub origin: (i16, i16),
}

impl Picture {
    /// The picture in Doom's format: each column as runs of solid pixels.
    pub fn bytes(&self) -> Vec<u8> {
        let height = self.pixels.len() / self.width;
        let (left, top) = self.origin;
        let mut header = words([narrow(self.width), narrow(height), left as u16, top as u16]);
        let mut columns = Vec::new();
        let mut written = std::collections::BTreeMap::new();
        for x in 0..self.width {
            let column: Vec<_> = self.pixels[x..].iter().step_by(self.width).copied().collect();
            let offset = written.entry(column).or_insert_with_key(|column| {
                let offset = 8 + 4 * self.width + columns.len();
                append_runs(&mut columns, column);
                offset
            });
            header.extend(long(*offset));
        }
        [header, columns].concat()
    }
}

fn append_runs(bytes: &mut Vec<u8>, column: &[Option<u8>]) {
    let mut row = 0;
    for run in column.chunk_by(|a, b| a.is_some() == b.is_some()) {
        if let (Some(first), Some(last)) = (run[0], run[run.len() - 1]) {
            bytes.extend([narrow(row), narrow(run.len()), first]);
            bytes.extend(run.iter().flatten());
            bytes.push(last);
        }
        row += run.len();
    }
    bytes.push(0xff);
}

/// A wall texture that shows one patch.
#[derive(Clone, Debug)]
pub struct Texture {
    /// What sides call it.
    pub name: String,
    /// Its width and height.
    pub size: (u16, u16),
    /// The lump that holds its picture.
    pub patch: String,
}

/// A WAD file under construction.
#[derive(Clone, Debug)]
pub struct Wad {
    magic: &'static [u8; 4],
    /// Each lump's name and bytes, in order.
    pub lumps: Vec<(String, Vec<u8>)>,
}

impl Wad {
    /// An empty game.
    pub fn iwad() -> Self {
        Self { magic: b"IWAD", lumps: Vec::new() }
    }

    /// An empty add-on.
    pub fn pwad() -> Self {
        Self { magic: b"PWAD", lumps: Vec::new() }
    }

    /// Adds a lump.
    pub fn lump(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> &mut Self {
        self.lumps.push((name.to_owned(), bytes.into()));
        self
    }

    /// Adds a map's marker and lumps.
    pub fn map(&mut self, name: &str, records: &Records) -> &mut Self {
        self.lump(name, []);
        for (name, bytes) in records.lumps() {
            self.lump(name, bytes);
        }
        self
    }

    /// Adds TEXTURE1 and PNAMES. Doom never draws the first texture.
    pub fn textures(&mut self, textures: &[Texture]) -> &mut Self {
        const ENTRY_BYTES: usize = 32;
        let mut table = long(textures.len()).to_vec();
        let first = 4 + 4 * textures.len();
        table.extend((0..textures.len()).flat_map(|index| long(first + ENTRY_BYTES * index)));
        let mut patches = Vec::new();
        for Texture { name, size: (width, height), patch } in textures {
            let patch = narrow(intern(&mut patches, padded_name(patch)));
            table.extend(padded_name(name));
            table.extend(words([0, 0, *width, *height, 0, 0, 1, 0, 0, patch, 1, 0]));
        }
        let names = [&long(patches.len())[..], &patches.concat()].concat();
        self.lump("TEXTURE1", table).lump("PNAMES", names)
    }

    /// The whole file. Lumps with the same bytes share them.
    pub fn bytes(&self) -> Vec<u8> {
        const HEADER_BYTES: usize = 12;
        let (mut data, mut directory) = (Vec::new(), Vec::new());
        let mut written = std::collections::BTreeMap::new();
        for (name, bytes) in &self.lumps {
            let offset = *written.entry(bytes).or_insert_with(|| {
                data.extend_from_slice(bytes);
                HEADER_BYTES + data.len() - bytes.len()
            });
            directory.extend([&long(offset)[..], &long(bytes.len()), &padded_name(name)].concat());
        }
        let header = [*self.magic, long(self.lumps.len()), long(HEADER_BYTES + data.len())];
        [header.concat(), data, directory].concat()
    }
}

//! An IWAD and its PWADs, searched as one.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::{Entry, Name, Source, Wad, WadError};

const FLAT_BYTES: u32 = 64 * 64;

/// A lump's place in a [`Wads`]. Ids sort in load order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LumpId {
    file: u32,
    index: u32,
}

/// The names that open and close a run of lumps of one kind. PWADs double the first letter.
struct Markers {
    start: [Name; 2],
    end: [Name; 2],
    /// A PWAD may leave out the start marker, if its lumps can be told by their size.
    unmarked_size: Option<u32>,
}

const FLATS: Markers = Markers {
    start: [Name::new("F_START"), Name::new("FF_START")],
    end: [Name::new("F_END"), Name::new("FF_END")],
    unmarked_size: Some(FLAT_BYTES),
};

const SPRITES: Markers = Markers {
    start: [Name::new("S_START"), Name::new("SS_START")],
    end: [Name::new("S_END"), Name::new("SS_END")],
    unmarked_size: None,
};

/// The IWAD and the PWADs in load order. Of lumps that share a name, the last one counts.
#[derive(Clone)]
pub struct Wads {
    files: Vec<Arc<Wad>>,
    last_by_name: HashMap<Name, LumpId>,
    last_flat_by_name: OnceLock<HashMap<Name, LumpId>>,
}

impl Wads {
    /// Stacks open WADs, given as [`Wad`] or as `Arc<Wad>`.
    pub fn new<W: Into<Arc<Wad>>>(iwad: W, pwads: impl IntoIterator<Item = W>) -> Self {
        Self::stack([iwad].into_iter().chain(pwads).map(Into::into).collect())
    }

    /// Opens files on disk. A zip stands for the WADs in it, in order of name.
    pub fn open<P: AsRef<Path>>(iwad: P, pwads: &[P]) -> Result<Self, WadError> {
        let mut files = Vec::new();
        for path in [&iwad].into_iter().chain(pwads).map(AsRef::as_ref) {
            let mut sources = vec![Source::file(path)];
            if sources[0].has_extension("zip") {
                sources = Source::unzip(path)?;
                sources.retain(|member| member.has_extension("wad"));
            }
            if sources.is_empty() {
                return Err(WadError::NoWadInZip(path.to_owned()));
            }
            Source::check_unpacked_size(&sources)?;
            for source in &sources {
                files.push(Arc::new(Wad::open(source)?));
            }
        }
        Ok(Self::stack(files))
    }

    fn stack(files: Vec<Arc<Wad>>) -> Self {
        let mut last_by_name =
            HashMap::with_capacity(files.iter().map(|wad| wad.entries().len()).sum());
        last_by_name.extend(lumps_of(&files).map(|(id, entry)| (entry.name, id)));
        Self { files, last_by_name, last_flat_by_name: OnceLock::new() }
    }

    /// The IWAD, then the PWADs.
    pub fn files(&self) -> &[Arc<Wad>] {
        &self.files
    }

    /// The IWAD's file name, without any folder.
    pub fn iwad_name(&self) -> &str {
        self.files[0].name()
    }

    /// Whether the IWAD itself has a lump of this name.
    pub fn iwad_has(&self, name: Name) -> bool {
        self.find(name).is_some_and(|last| last.file == 0 || self.files[0].has(name))
    }

    /// The last lump of this name.
    pub fn find(&self, name: Name) -> Option<LumpId> {
        self.last_by_name.get(&name).copied()
    }

    /// Every lump of this name, in load order.
    pub fn find_all(&self, name: Name) -> impl Iterator<Item = LumpId> {
        lumps_of(&self.files).filter(move |(_, entry)| entry.name == name).map(|(id, _)| id)
    }

    /// The `n`th lump after this one in the same file.
    pub fn following(&self, lump: LumpId, n: usize) -> Option<LumpId> {
        let index = (lump.index as usize).checked_add(n)?;
        (index < self.file(lump).entries().len()).then_some(LumpId { index: index as u32, ..lump })
    }

    /// A lump's name.
    pub fn name(&self, lump: LumpId) -> Name {
        self.entry(lump).name
    }

    /// A lump's size in bytes.
    pub fn size(&self, lump: LumpId) -> usize {
        self.entry(lump).size as usize
    }

    /// The name of the file that holds a lump, without any folder.
    pub fn file_name(&self, lump: LumpId) -> &str {
        self.file(lump).name()
    }

    /// Reads one lump. Several threads may read at once.
    pub fn read(&self, lump: LumpId) -> Result<Vec<u8>, WadError> {
        self.file(lump).read(self.entry(lump))
    }

    /// The last flat of this name.
    pub fn find_flat(&self, name: Name) -> Option<LumpId> {
        let index = || self.flats().into_iter().map(|id| (self.name(id), id)).collect();
        self.last_flat_by_name.get_or_init(index).get(&name).copied()
    }

    /// The flats of all files in load order, replaced ones included.
    pub fn flats(&self) -> Vec<LumpId> {
        self.between(&FLATS)
    }

    /// The sprite frames of all files in load order, replaced ones included.
    pub fn sprites(&self) -> Vec<LumpId> {
        self.between(&SPRITES)
    }

    fn between(&self, markers: &Markers) -> Vec<LumpId> {
        let (mut found, mut unmarked) = (Vec::new(), Vec::new());
        let mut inside = false;
        for (id, entry) in lumps_of(&self.files) {
            if id.index == 0 || markers.start.contains(&entry.name) {
                inside = markers.start.contains(&entry.name);
                unmarked.clear();
            }
            if markers.end.contains(&entry.name) {
                inside = false;
                found.append(&mut unmarked);
            } else if inside && entry.size > 0 && !markers.start.contains(&entry.name) {
                found.push(id);
            } else if Some(entry.size) == markers.unmarked_size {
                unmarked.push(id);
            }
        }
        found
    }

    fn file(&self, lump: LumpId) -> &Wad {
        &self.files[lump.file as usize]
    }

    fn entry(&self, lump: LumpId) -> &Entry {
        &self.file(lump).entries()[lump.index as usize]
    }
}

impl fmt::Debug for Wads {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(&self.files).finish()
    }
}

fn lumps_of(files: &[Arc<Wad>]) -> impl Iterator<Item = (LumpId, &Entry)> {
    files.iter().zip(0..).flat_map(|(wad, file)| {
        wad.entries().iter().zip(0..).map(move |(entry, index)| (LumpId { file, index }, entry))
    })
}

//! The seal, and its bytes. `docs/format.md` describes them, and every later release reads them.

use bincode::config;
use serde::{Deserialize, Serialize};

use super::{SealError, is_interrupted};
use crate::doom::demo::{Demo, Header};
use crate::doom::game::{LevelEntry, LevelResult};
use crate::doom::rules::{MapId, Patch};
use crate::doom::setup::Role;
use crate::doom::wad::Name;
use crate::replay::Trail;

pub(super) const LUMP: Name = Name::new("TICTAPE");
pub(super) const WRITER: &str = concat!("tictape ", env!("CARGO_PKG_VERSION"));

/// Shows that there was a seal, even when the footer's directory is lost.
const MAGIC: &[u8; 8] = b"TICSEAL\x1a";
const VERSION: u32 = 1;
const MAX_BYTES: usize = 128 << 20;

bitflags::bitflags! {
    /// The help that a player had, as far as tictape knows.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Aids: u32 {
        /// The start of the run came from another demo.
        const TAKE_OVER = 1;
        /// Play went back to an earlier tic.
        const REWIND = 2;
        /// The game ran at less than full speed.
        const SLOW_MOTION = 4;
        /// The inputs were changed after an earlier seal was made.
        const EDITED = 8;
    }
}

impl Aids {
    /// Each aid in words.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let all = Self::all().into_iter().zip(["take-over", "rewind", "slow motion", "edited"]);
        all.filter(move |(aid, _)| self.contains(*aid)).map(|(_, name)| name)
    }
}

/// What a demo's replay must be, and what it was made from.
// The fields are the file format, in this order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal {
    /// The program that made it, and its version.
    pub writer: String,
    /// The help that the player had.
    pub aids: Aids,
    /// The executable whose rules were followed.
    pub complevel: u8,
    pub(super) solo_net: bool,
    pub(super) spechit: Option<u32>,
    pub(super) header: [u8; Header::SIZE],
    pub(super) input_checksum: u32,
    /// The IWAD, the PWADs and the patches, in load order.
    pub files: Vec<SealedFile>,
    /// The `DEHACKED` lumps and then the patch files, as they were applied.
    pub(super) patches: Vec<Part>,
    pub(super) maps: Vec<SealedMap>,
    /// Each level that was finished, in order.
    pub levels: Vec<LevelResult>,
    /// Where a replay can begin, in order. Unproven until a replay from the start arrives there.
    pub(super) entries: Vec<LevelEntry>,
    /// The hash of the start and of every tic.
    pub trail: Trail,
    pub(super) final_hash: u64,
}

/// A data file that a demo was sealed with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SealedFile {
    /// What it is for.
    pub role: Role,
    /// Its name, without any folder.
    pub name: String,
    /// Its length.
    pub bytes: u64,
    /// The CRC-32 of all of it.
    pub checksum: u32,
    /// The CRC-32 of a WAD's directory, which is read anyway and so costs nothing to compare.
    pub(super) directory_checksum: u32,
}

/// A lump or a patch that the simulation read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Part {
    pub name: String,
    pub checksum: u32,
}

impl Part {
    pub fn of_patch(patch: &Patch) -> Self {
        Self { name: patch.name.clone(), checksum: crc32fast::hash(&patch.bytes) }
    }
}

/// A map that was played, and the lumps that it was loaded from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SealedMap {
    pub id: MapId,
    pub lumps: Vec<Part>,
}

impl Seal {
    /// A demo's seal, if it has one.
    pub fn of(demo: &Demo) -> Result<Option<Self>, SealError> {
        if let Some(lump) = demo.footer().lump(LUMP) {
            return Self::decode(lump).map(Some);
        }
        // With its end marker damaged, a demo's footer reads as input.
        let remains = [demo.footer().as_bytes(), demo.input_bytes()];
        let was_sealed = remains.iter().any(|bytes| memchr::memmem::find(bytes, MAGIC).is_some());
        if was_sealed && !is_interrupted(demo) {
            return Err(SealError::Damaged("the file is cut short, or its footer is broken"));
        }
        Ok(None)
    }

    /// Whether the demo's header and inputs are still the ones that were sealed.
    pub fn covers(&self, demo: &Demo) -> bool {
        self.header == *demo.header().as_bytes()
            && self.trail.tics() == demo.tics()
            && self.input_checksum == crc32fast::hash(demo.input_bytes())
    }

    /// Each map that the run enters, once.
    pub fn maps(&self) -> Vec<MapId> {
        self.maps.iter().map(|map| map.id).collect()
    }

    /// The first tic on each map after the first, and that map.
    pub fn level_starts(&self) -> impl Iterator<Item = (usize, MapId)> {
        self.entries.iter().map(|entry| (entry.tic() + 1, entry.map()))
    }

    /// The bytes of the lump.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        bincode::serde::encode_into_std_write(self, &mut bytes, config::legacy())
            .expect("a seal is plain data, and goes to memory");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn decode(lump: &[u8]) -> Result<Self, SealError> {
        let parts = lump.split_last_chunk().and_then(|(guarded, checksum)| {
            let (version, payload) = guarded.strip_prefix(MAGIC)?.split_first_chunk()?;
            let is_whole = crc32fast::hash(guarded) == u32::from_le_bytes(*checksum);
            Some((u32::from_le_bytes(*version), is_whole, payload))
        });
        match parts.ok_or(SealError::Damaged("it does not start like one"))? {
            (VERSION, true, payload) => Self::decode_payload(payload)
                .ok_or(SealError::Damaged("its contents make no sense")),
            (version @ 2.., true, _) => Err(SealError::Newer(version)),
            (2.., false, _) => Err(SealError::Damaged("it is corrupt, or from a newer release")),
            _ => Err(SealError::Damaged("its checksum is wrong")),
        }
    }

    fn decode_payload(payload: &[u8]) -> Option<Self> {
        // bincode allocates a string's stated length before it looks for the bytes.
        let limited = config::legacy().with_limit::<MAX_BYTES>();
        let (seal, length): (Self, _) = bincode::serde::decode_from_slice(payload, limited).ok()?;
        let starts = seal.entries.iter().map(LevelEntry::tic);
        let bounds = [0].into_iter().chain(starts).chain([seal.trail.hashes().len()]);
        let is_consistent = length == payload.len()
            && bounds.is_sorted_by(|earlier, later| earlier < later)
            && seal.final_hash == seal.trail.final_hash();
        is_consistent.then_some(seal)
    }
}

#[cfg(test)]
mod tests;

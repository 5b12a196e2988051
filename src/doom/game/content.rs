//! The data that games are played on.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::doom::demo::Options;
use crate::doom::map::{Map, MapError};
use crate::doom::rules::{Edition, Executable, MapId, Patch, PatchError, Rules};
use crate::doom::sim;
use crate::doom::wad::{Name, WadError, Wads};

/// Maps are kept for reuse until they take more than this.
const MAP_CACHE_BYTES: usize = 24 << 20;
/// The address that other ports assume. See [`Content::with_spechit_base`].
const USUAL_OVERRUN_BASE: u32 = 0x01c0_9c98;

/// Why game data cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ContentError {
    /// A WAD cannot be read.
    #[error(transparent)]
    Wad(#[from] WadError),
    /// A patch cannot be applied.
    #[error(transparent)]
    Patch(#[from] PatchError),
    /// With this WAD's, the `DEHACKED` lumps are past the limit.
    #[error("{0}: its DEHACKED is over the limit of {limit} MiB; get a fresh copy", limit = Patch::MAX_BYTES >> 20)]
    PatchesTooLarge(String),
}

/// WADs and the rules that go with them. Any number of games and threads can share it.
#[derive(Debug)]
pub struct Content {
    wads: Wads,
    patches: Vec<Patch>,
    rules: Arc<Rules>,
    fast_rules: OnceLock<Arc<Rules>>,
    pub(super) overrun_base: u32,
    /// The most recently used is last.
    maps: Mutex<Vec<Arc<Map>>>,
}

impl Content {
    /// Applies each `DEHACKED` lump in load order, and then the patches.
    pub fn new(
        wads: Wads,
        patches: &[Patch],
        executable: Executable,
    ) -> Result<Self, ContentError> {
        let (mut all, mut bytes) = (Vec::new(), 0);
        for lump in wads.find_all(Name::new("DEHACKED")).filter(|&lump| wads.size(lump) > 0) {
            // Lumps can share their bytes, so a small WAD can hold any amount.
            bytes += wads.size(lump) as u64;
            if bytes > Patch::MAX_BYTES {
                return Err(ContentError::PatchesTooLarge(wads.file_name(lump).into()));
            }
            let name = format!("DEHACKED in {}", wads.file_name(lump));
            all.push(Patch { name, bytes: wads.read(lump)? });
        }
        all.extend_from_slice(patches);
        Ok(Self {
            rules: Arc::new(Rules::new(Edition::of(&wads), executable, &all)?),
            wads,
            patches: all,
            fast_rules: OnceLock::new(),
            overrun_base: USUAL_OVERRUN_BASE,
            maps: Mutex::default(),
        })
    }

    /// The `DEHACKED` lumps and the patches, as they were applied.
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// Sets the address of the lines on the recording machine, which the special-line overrun
    /// writes into play. Other ports take it as `-spechit`.
    pub fn with_spechit_base(self, overrun_base: u32) -> Self {
        Self { overrun_base, ..self }
    }

    /// The WADs.
    pub fn wads(&self) -> &Wads {
        &self.wads
    }

    /// The rules, after the patches.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn rules_for(&self, options: &Options) -> Arc<Rules> {
        if sim::monsters_are_fast(options) {
            self.fast_rules.get_or_init(|| Arc::new(self.rules.sped_up())).clone()
        } else {
            self.rules.clone()
        }
    }

    /// Stops keeping a map that is not expected to be used again.
    pub(crate) fn release(&self, id: MapId) {
        self.maps.lock().unwrap_or_else(PoisonError::into_inner).retain(|map| map.id != id);
    }

    /// A map, read now unless it was used lately.
    pub fn map(&self, id: MapId) -> Result<Arc<Map>, MapError> {
        let cache = || self.maps.lock().unwrap_or_else(PoisonError::into_inner);
        let cached = cache().iter().find(|map| map.id == id).cloned();
        // The lock is not held while loading, so threads load different maps at once.
        let map = cached.map_or_else(|| Map::load(&self.wads, id).map(Arc::new), Ok)?;
        let mut maps = cache();
        maps.retain(|other| other.id != id);
        let mut bytes =
            map.memory_bytes() + maps.iter().map(|map| map.memory_bytes()).sum::<usize>();
        maps.retain(|old| {
            // Dropping a map that a game still holds would free nothing.
            let evict = bytes > MAP_CACHE_BYTES && Arc::strong_count(old) == 1;
            bytes -= if evict { old.memory_bytes() } else { 0 };
            !evict
        });
        maps.push(map.clone());
        Ok(map)
    }
}

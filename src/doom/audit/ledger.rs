//! What is noted of a game as it is played.

use std::ops::Range;

use super::seal::{Part, SealedMap};
use crate::doom::demo::{Demo, TicInput};
use crate::doom::game::{Game, LevelEntry, LevelResult};
use crate::doom::rules::MapId;
use crate::doom::sim::Event;
use crate::doom::wad::{LumpId, Name, Wads};

/// Past this many entries one is kept for each minute, so that quick deaths cannot bloat a seal.
const FREE_ENTRIES: usize = 100;
const TICS_PER_ENTRY: usize = 2100;

/// The maps, results and level entries of some stretch of a run.
#[derive(Debug, Default)]
pub(super) struct Ledger {
    /// Each map once, in the order first entered.
    pub maps: Vec<Visit>,
    pub levels: Vec<LevelResult>,
    pub entries: Vec<LevelEntry>,
}

/// A map, and the checksums of the lumps that it was loaded from.
#[derive(Debug)]
pub(super) struct Visit {
    pub id: MapId,
    pub lumps: Vec<(LumpId, u32)>,
}

impl Ledger {
    pub fn starting_at(game: &Game) -> Self {
        let mut ledger = Self::default();
        ledger.visit(game);
        ledger
    }

    /// Notes what the last tic did.
    #[inline]
    pub fn observe(&mut self, game: &Game) {
        for event in game.events() {
            match event {
                Event::LevelStarted => self.visit(game),
                Event::LevelEnded => self.levels.extend(game.result()),
                _ => {}
            }
        }
    }

    /// As [`Ledger::observe`], and keeps the level entries too.
    #[inline]
    pub fn observe_for_seal(&mut self, game: &Game) {
        self.observe(game);
        if let Some(entry) = game.entry()
            && self.entries.len() < FREE_ENTRIES + entry.tic() / TICS_PER_ENTRY
        {
            self.entries.push(entry);
        }
    }

    /// Adds the stretch that follows this one.
    pub fn append(&mut self, later: Self) {
        later.maps.into_iter().for_each(|visit| self.add(visit));
        self.levels.extend(later.levels);
    }

    #[cold]
    fn visit(&mut self, game: &Game) {
        if let Some((_, map)) = game.level() {
            self.add(Visit { id: map.id, lumps: map.lumps.clone() });
        }
    }

    fn add(&mut self, visit: Visit) {
        if self.maps.iter().all(|known| known.id != visit.id) {
            self.maps.push(visit);
        }
    }
}

impl Visit {
    /// The lumps that now have the names of a sealed map's, whether or not they make a map.
    pub fn sought(map: &SealedMap, wads: &Wads) -> Option<Self> {
        let marker = wads.find(map.id.lump())?;
        let lump = |part: &Part| {
            let is_it = |&lump: &LumpId| wads.name(lump).as_bytes() == part.name.as_bytes();
            let mut own = (1..=map.lumps.len()).map_while(|place| wads.following(marker, place));
            let textures = ["TEXTURE1", "TEXTURE2"].map(|name| wads.find(Name::new(name)));
            let lump = own.find(is_it).or_else(|| textures.into_iter().flatten().find(is_it))?;
            Some((lump, crc32fast::hash(&wads.read(lump).ok()?)))
        };
        Some(Self { id: map.id, lumps: map.lumps.iter().filter_map(lump).collect() })
    }

    pub fn sealed(&self, wads: &Wads) -> SealedMap {
        let part = |&(lump, checksum)| Part { name: wads.name(lump).to_string(), checksum };
        SealedMap { id: self.id, lumps: self.lumps.iter().map(part).collect() }
    }
}

/// As many of these inputs as the demo has.
pub(super) fn inputs(demo: &Demo, range: Range<usize>) -> impl Iterator<Item = TicInput> {
    (range.start..range.end.min(demo.tics())).map(|index| demo.input(index))
}

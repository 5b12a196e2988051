//! A map in play.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::lines::Lines;
use super::sectors::Sectors;
use super::{ActorId, Actors, Campaign, Effects, SectorState, Spot};
use crate::doom::map::{Line, LineId, Map, SectorId, Side, other_switch_position};
use crate::doom::math::Fixed;
use crate::doom::rules::{Kind, Rules};
use crate::doom::wad::Name;

/// How much there is to kill and find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// The monsters that the map starts with.
    pub kills: i32,
    /// The items that count.
    pub items: i32,
    /// The secret sectors.
    pub secrets: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Exit {
    Normal,
    Secret,
}

/// The gap in a two-sided line.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Opening {
    pub bottom: Fixed,
    pub top: Fixed,
}

impl Opening {
    #[inline]
    pub fn between(front: &SectorState, back: &SectorState) -> Self {
        Self { bottom: front.floor.max(back.floor), top: front.ceiling.min(back.ceiling) }
    }

    #[inline]
    pub fn size(self) -> Fixed {
        self.top - self.bottom
    }
}

/// An item that will come back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct TakenItem {
    pub kind: Kind,
    pub home: Spot,
    pub taken_at: i32,
}

/// All that can change in a map.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Level {
    /// Its actors.
    pub actors: Actors,
    /// What there is to kill and find.
    pub totals: Totals,
    pub(crate) sectors: Sectors,
    pub(crate) lines: Lines,
    pub(crate) effects: Effects,
    /// The exit that was taken in this tic.
    pub(crate) exit: Option<Exit>,
    /// The last opening that was measured. It is kept only where an unbacked line could read it.
    pub(crate) last_opening: Opening,
    pub(crate) deathmatch_starts: Vec<Spot>,
    /// The players' corpses, oldest first.
    pub(crate) corpses: VecDeque<ActorId>,
    pub(crate) taken_items: VecDeque<TakenItem>,
    /// Where the boss sends cubes, next first.
    pub(crate) cube_targets: VecDeque<ActorId>,
}

impl Level {
    /// An empty level.
    pub(crate) fn new(map: &Map) -> Self {
        let actors = Actors::new(map.blockmap.grid);
        let mut sectors = Sectors::new(map);
        sectors.rebuild(&actors);
        Self {
            actors,
            totals: Totals::default(),
            sectors,
            lines: Lines::new(map.lines.len()),
            effects: Effects::new(),
            exit: None,
            last_opening: Opening::default(),
            deathmatch_starts: Vec::new(),
            corpses: VecDeque::new(),
            taken_items: VecDeque::new(),
            cube_targets: VecDeque::new(),
        }
    }

    /// Tics since the level began, pauses aside.
    #[inline]
    pub fn time(&self) -> i32 {
        self.actors.now()
    }

    /// Each sector as it is now.
    pub fn sectors(&self) -> &[SectorState] {
        self.sectors.all()
    }

    /// The flat that a floor has now.
    pub fn floor_flat(&self, map: &Map, sector: SectorId) -> Name {
        let model = map.sectors.get(self.sectors[sector].flat_from.index());
        model.map_or(Name::new("-"), |model| model.floor_flat)
    }

    /// What a line does now.
    #[inline]
    pub fn special(&self, map: &Map, line: LineId) -> u16 {
        let special = map[line].special;
        if special == 0 || self.lines.get(line).spent { 0 } else { special }
    }

    /// How the front of a line looks now, with its switch and its scrolling.
    pub fn front_side(&self, map: &Map, line: LineId) -> Side {
        let mut side = map[map[line].front_side];
        if map[line].special == Line::SCROLLER {
            side.offset.x += Fixed::units(self.time());
        }
        self.lines.get(line).thrown.then(|| other_switch_position(side)).flatten().unwrap_or(side)
    }

    /// Ends a tic. Returns whether actors' ids have changed.
    pub(crate) fn end_tic(&mut self, campaign: &mut Campaign, corpses_respawn: bool) -> bool {
        self.actors.advance_time();
        self.settle(corpses_respawn);
        let compact = self.actors.is_littered();
        if compact {
            let own = self.corpses.iter_mut().chain(&mut self.cube_targets);
            self.actors.compact(own.chain(self.sectors.references()).chain(campaign.references()));
            self.actors.settle(corpses_respawn);
        }
        if compact || self.effects.is_littered() {
            self.effects.rebuild(&self.actors);
            self.effects.settle(self.time());
        }
        compact
    }

    /// Brings the hash up to date, and books the turns from the present level time on.
    pub(crate) fn settle(&mut self, corpses_respawn: bool) {
        self.actors.settle(corpses_respawn);
        self.effects.settle(self.time());
    }

    /// Works out every cache and hash from scratch.
    pub(crate) fn rebuild(&mut self, rules: &Rules, corpses_respawn: bool) {
        self.actors.rebuild(rules);
        self.sectors.rebuild(&self.actors);
        self.lines.rebuild();
        self.effects.rebuild(&self.actors);
        self.settle(corpses_respawn);
    }

    #[inline]
    pub(crate) fn digest(&self) -> Digest {
        let Self {
            actors,
            totals,
            sectors,
            lines,
            effects,
            exit,
            last_opening,
            deathmatch_starts,
            corpses,
            taken_items,
            cube_targets,
        } = self;
        let actor = |&id: &ActorId| [actors[id].serial as i32, 0, 0, 0];
        let spot =
            |spot: Spot, kind: u8, time: i32| [spot.words()[0], spot.words()[1], kind.into(), time];
        let digest = lines.digest(effects.digest(actors.digest(Digest::NEW)), sectors.sum());
        digest
            .add([totals.kills, totals.items, totals.secrets, exit.map_or(-1, |exit| exit as i32)])
            .add([last_opening.bottom.0, last_opening.top.0, 0, 0])
            .add_list(deathmatch_starts.iter().map(|&start| spot(start, 0, 0)))
            .add_list(corpses.iter().map(actor))
            .add_list(taken_items.iter().map(|item| spot(item.home, item.kind.0, item.taken_at)))
            .add_list(cube_targets.iter().map(actor))
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + self.actors.memory_bytes()
            + self.sectors.memory_bytes()
            + self.lines.memory_bytes()
            + self.effects.memory_bytes()
    }
}

//! All of a level's actors: their order, their countdowns and their cells.

mod cells;
mod turns;

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::actor::NEVER;
use super::digest::Digest;
use super::occupancy::Occupancy;
use super::proximity::{Proximity, Standing};
use super::roster::Roster;
use super::{Actor, ActorId};
use crate::doom::map::Grid;
use crate::doom::rules::{Kind, Rules, StateId};

/// The actors of a level, in creation order.
///
/// A removed actor stays, with its last values, for as long as anything refers to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actors {
    roster: Roster<Actor>,
    occupancy: Occupancy,
    grid: Grid,
    #[serde(skip)]
    proximity: Proximity,
    /// The level time.
    now: i32,
    created: u32,
    /// What the removed actors that are no longer kept added to the hash.
    retired: u64,
    /// The first slot whose countdown has not been stepped in this tic.
    #[serde(skip)]
    cursor: usize,
    #[serde(skip)]
    census: Census,
}

#[derive(Clone, Debug, Default)]
struct Census {
    present: usize,
    lost_souls: usize,
    landings: Vec<ActorId>,
    /// How many slots were left by the last compaction.
    kept: usize,
}

impl Census {
    fn add(&mut self, id: ActorId, kind: Kind) {
        self.present += 1;
        self.lost_souls += usize::from(kind == Kind::LOST_SOUL);
        if kind == Kind::TELEPORT_LANDING {
            self.landings.push(id);
        }
    }
}

impl Actors {
    pub(super) fn new(grid: Grid) -> Self {
        let mut actors = Self {
            roster: Roster::new(),
            occupancy: Occupancy::new(grid.count()),
            proximity: Proximity::default(),
            grid,
            now: 0,
            created: 0,
            retired: 0,
            cursor: 1,
            census: Census::default(),
        };
        let blank = Actor { removed: true, ..Actor::default() };
        actors.occupancy.push(&blank);
        actors.roster.push(blank);
        actors
    }

    /// The actors that exist, in creation order.
    pub fn iter(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        let present = self.roster.members().iter().enumerate().filter(|(_, actor)| !actor.removed);
        present.filter_map(|(slot, actor)| Some((ActorId::in_slot(slot)?, actor)))
    }

    /// How many exist.
    pub fn count(&self) -> usize {
        self.census.present
    }

    /// The actor with a serial number, if it exists.
    pub fn with_serial(&self, serial: u32) -> Option<&Actor> {
        let all = self.roster.members();
        let slot = all.binary_search_by_key(&serial, |actor| actor.serial).ok()?;
        Some(&all[slot]).filter(|actor| !actor.removed)
    }

    /// The state that an actor is in, and the tics left of it: -1 for ever.
    pub fn state(&self, id: ActorId, rules: &Rules) -> (StateId, i32) {
        let actor = &self[id];
        let (mut state, mut left) = (actor.state, self.countdown(id));
        if actor.idling && left <= 0 {
            left = -(-left % rules[state].idle_loop_tics);
            while left <= 0 {
                state = rules[state].next;
                left += rules[state].tics;
            }
        }
        (state, left)
    }

    /// An actor, or the blank at the origin that vanilla reads in place of none.
    #[inline]
    pub(crate) fn or_blank(&self, id: Option<ActorId>) -> &Actor {
        &self.roster.members()[ActorId::slot_of(id)]
    }

    /// The one door for changes. It wakes the actor and has it hashed again. Its position is
    /// changed with [`Actors::place`] or [`Actors::shift`].
    #[inline]
    pub(crate) fn edit(&mut self, id: ActorId) -> &mut Actor {
        self.roster.edit(id.slot())
    }

    #[inline]
    pub(crate) fn sight_hint(&mut self, id: ActorId) -> &mut [u32; 2] {
        &mut self.roster.edit_unmarked(id.slot()).sight_hint
    }

    /// Records that no line touches an actor where it stands.
    #[inline]
    pub(crate) fn note_clear_of_lines(&mut self, id: ActorId) {
        self.roster.edit_unmarked(id.slot()).clear_of_lines = true;
    }

    pub(crate) fn lost_souls(&self) -> usize {
        self.census.lost_souls
    }

    /// The teleport landings that exist, in creation order.
    pub(crate) fn landings(&self) -> impl Iterator<Item = &Actor> {
        self.census.landings.iter().map(|&id| &self[id]).filter(|landing| !landing.removed)
    }

    pub(super) fn now(&self) -> i32 {
        self.now
    }

    pub(super) fn created(&self) -> u32 {
        self.created
    }

    /// How many slots are in use.
    pub(crate) fn slots(&self) -> usize {
        self.roster.members().len()
    }
}

/// The end of a tic.
impl Actors {
    pub(super) fn advance_time(&mut self) {
        (self.now, self.cursor) = (self.now + 1, 1);
    }

    /// Brings the hash up to date and books the coming turns.
    pub(super) fn settle(&mut self, corpses_respawn: bool) {
        let now = self.now;
        self.roster.settle(
            now,
            |all, actor| actor.hash(all),
            |actor| {
                if actor.removed {
                    None
                } else if actor.may_move() || (corpses_respawn && actor.awaits_respawn()) {
                    Some(0)
                } else if actor.idling || actor.due == NEVER {
                    None
                } else {
                    Some(actor.due.wrapping_sub(now).max(0) as u32)
                }
            },
        );
    }

    pub(super) fn digest(&self, digest: Digest) -> Digest {
        let Self {
            roster,
            occupancy,
            grid,
            proximity: _,
            now,
            created,
            retired,
            cursor: _,
            census: _,
        } = self;
        let sum = roster.sum().wrapping_add(occupancy.sum()).wrapping_add(*retired);
        digest.add([grid.origin.x.0, grid.origin.y.0, grid.columns, grid.rows]).add([
            *now,
            *created as i32,
            sum as i32,
            (sum >> 32) as i32,
        ])
    }
}

/// Caches and memory. Each of these leaves the actors to be settled.
impl Actors {
    pub(super) fn rebuild(&mut self, rules: &Rules) {
        self.roster.rebuild(|actor| {
            actor.idling = rules[actor.state].idle_loop_tics != 0;
            true
        });
        self.cursor = 1;
        self.proximity.reset(Standing::Unbuilt);
        self.occupancy.rebuild(self.roster.members());
        self.count_heads();
    }

    fn count_heads(&mut self) {
        let mut census = Census { kept: self.slots(), ..Census::default() };
        self.iter().for_each(|(id, actor)| census.add(id, actor.kind));
        self.census = census;
    }

    /// Whether enough removed actors have piled up to pay for a compaction.
    pub(super) fn is_littered(&self) -> bool {
        self.slots() > 2 * self.census.kept.max(self.census.present) + 256
    }

    /// Drops the removed actors that nothing refers to. `outside` is every reference that is held
    /// elsewhere, and is brought up to date.
    pub(super) fn compact<'a>(&mut self, outside: impl Iterator<Item = &'a mut ActorId>) {
        let outside: Vec<&mut ActorId> = outside.collect();
        let mut pending: Vec<ActorId> = self.iter().map(|(id, _)| id).collect();
        pending.extend(outside.iter().map(|id| **id).chain(self.occupancy.heads().map(|id| *id)));
        let mut new_ids = vec![None; self.slots()];
        while let Some(id) = pending.pop() {
            if new_ids[id.slot()].replace(id).is_none() {
                let links = self.occupancy.neighbours(id);
                pending
                    .extend([self[id].target, self[id].quarry].into_iter().chain(links).flatten());
            }
        }
        let mut kept = 0;
        for (slot, new_id) in new_ids.iter_mut().enumerate().skip(1) {
            if new_id.is_some() {
                kept += 1;
                *new_id = ActorId::in_slot(kept);
            } else {
                self.retired = self.retired.wrapping_add(self.roster.hash_of(slot));
            }
        }
        self.retired = self.retired.wrapping_add(self.occupancy.compact(&new_ids));
        self.proximity.renumber(&new_ids);
        let renumber = |id: &mut ActorId| *id = new_ids[id.slot()].unwrap_or(*id);
        outside.into_iter().for_each(renumber);
        self.occupancy.heads().for_each(renumber);
        let mut slots = 0..;
        self.roster.rebuild(|actor| {
            actor.target.iter_mut().chain(&mut actor.quarry).for_each(renumber);
            slots.next().is_some_and(|slot| slot == 0 || new_ids[slot].is_some())
        });
        self.count_heads();
    }

    /// How many slots hold actors that were created no later than `serial`.
    pub(super) fn slots_through(&self, serial: u32) -> usize {
        self.roster.members().partition_point(|actor| actor.serial <= serial)
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.roster.memory_bytes() + self.occupancy.memory_bytes()
    }
}

impl Index<ActorId> for Actors {
    type Output = Actor;
    #[inline]
    fn index(&self, id: ActorId) -> &Actor {
        &self.roster.members()[id.slot()]
    }
}

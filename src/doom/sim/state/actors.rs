//! All of a level's actors: their order, their countdowns and their cells.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::actor::NEVER;
use super::digest::Digest;
use super::occupancy::Occupancy;
use super::proximity::{Proximity, Query, Standing, Touch};
use super::roster::Roster;
use super::{Actor, ActorId};
use crate::doom::map::{Grid, Layout, SectorId};
use crate::doom::math::Vector;
use crate::doom::rules::{Flags, Kind, Rules, State, StateId};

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

/// Coming, going and moving.
impl Actors {
    pub(crate) fn add(&mut self, mut actor: Actor) -> ActorId {
        self.created = self.created.wrapping_add(1);
        actor.serial = self.created;
        let (kind, position, tangible) =
            (actor.kind, actor.position, !actor.has(Flags::INTANGIBLE));
        self.occupancy.push(&actor);
        let id = ActorId::in_slot(self.roster.push(actor)).expect("slot 0 holds the blank");
        self.census.add(id, kind);
        if tangible {
            self.occupancy.enter(id, self.grid.cell_at(position));
            self.relist(id);
        }
        id
    }

    pub(crate) fn remove(&mut self, id: ActorId) {
        let actor = self.edit(id);
        if std::mem::replace(&mut actor.removed, true) {
            return;
        }
        let (kind, position, tangible) =
            (actor.kind, actor.position, !actor.has(Flags::INTANGIBLE));
        self.census.present -= 1;
        self.census.lost_souls -= usize::from(kind == Kind::LOST_SOUL);
        if tangible {
            self.occupancy.leave(id, self.grid.cell_at(position));
            self.proximity.forget(id);
        }
    }

    /// Moves an actor, and puts it first in its cell. Gives it for further changes.
    #[inline(always)]
    pub(crate) fn place(&mut self, id: ActorId, position: Vector, sector: SectorId) -> &mut Actor {
        let actor = self.roster.edit(id.slot());
        let old = std::mem::replace(&mut actor.position, position);
        (actor.sector, actor.clear_of_lines) = (sector, false);
        if !actor.has(Flags::INTANGIBLE) && !actor.removed {
            let from = self.grid.cell_at(old);
            let stays = self.grid.in_one_cell(old, position);
            if stays {
                self.proximity.shift(id, position, actor.radius);
            }
            if !stays || from.is_none_or(|cell| !self.occupancy.is_first_in(id, cell)) {
                let to = if stays { from } else { self.grid.cell_at(position) };
                self.occupancy.leave(id, from);
                self.occupancy.enter(id, to);
                if !stays {
                    self.proximity.relist(id, actor, to.is_some());
                }
            }
        }
        actor
    }

    /// Moves an actor and leaves its cell and sector stale, as vanilla does in three places.
    pub(crate) fn shift(&mut self, id: ActorId, position: Vector) {
        let actor = self.edit(id);
        (actor.position, actor.clear_of_lines) = (position, false);
        if !self[id].has(Flags::INTANGIBLE) {
            self.proximity.reset(Standing::Abandoned);
        }
    }

    /// Must follow a change of flags that makes an actor more of an obstacle.
    pub(crate) fn relist(&mut self, id: ActorId) {
        let actor = &self.roster.members()[id.slot()];
        let listed = !actor.has(Flags::INTANGIBLE) && !actor.removed;
        self.proximity.relist(id, actor, listed && self.grid.cell_at(actor.position).is_some());
    }

    #[inline]
    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Moves or resizes the cells, and leaves their lists as they were.
    pub(crate) fn overwrite_grid(&mut self, change: impl FnOnce(&mut Layout)) {
        let mut layout = self.grid.layout();
        change(&mut layout);
        self.grid = layout.into();

        self.proximity.reset(Standing::Abandoned);
    }

    #[inline]
    pub(crate) fn first_in(&self, cell: usize) -> Option<ActorId> {
        self.occupancy.first_in(cell)
    }

    /// The next of some cells that holds an actor.
    #[inline(always)]
    pub(crate) fn next_occupied(&self, cells: &mut impl Iterator<Item = usize>) -> Option<usize> {
        cells.find(|&cell| self.first_in(cell).is_some())
    }

    #[inline]
    pub(crate) fn next_in_cell(&self, id: ActorId) -> Option<ActorId> {
        self.occupancy.link(id).next
    }

    #[inline(always)]
    pub(crate) fn touches(&mut self, query: Query) -> Touch {
        self.proximity.touches(&self.grid, self.roster.members(), query)
    }

    /// Whether it is sure that the cells and their lists are as they should be.
    #[inline]
    pub(crate) fn is_orderly(&self) -> bool {
        self.proximity.standing == Standing::Sound
    }

    #[inline]
    pub(crate) fn prepare_index(&mut self) {
        if self.proximity.standing == Standing::Unbuilt && self.build_index().is_none() {
            self.proximity.reset(Standing::Abandoned);
        }
    }

    /// Gives up unless each list holds just the actors that are in its cell.
    #[cold]
    fn build_index(&mut self) -> Option<()> {
        let cells = Some(self.grid.count()).filter(|&count| count == self.occupancy.cells())?;
        self.proximity.start(&self.grid);
        let cell_of = |actor: &Actor| {
            self.grid
                .cell_at(actor.position)
                .filter(|_| !actor.removed && !actor.has(Flags::INTANGIBLE))
        };
        let all = self.roster.members();
        let mut unlisted = all.iter().filter_map(cell_of).count();
        for cell in 0..cells {
            let (mut previous, mut next) = (None, self.occupancy.first_in(cell));
            while let Some(id) = next {
                let (link, actor) = (self.occupancy.link(id), &all[id.slot()]);
                (link.previous == previous && cell_of(actor) == Some(cell)).then_some(())?;
                unlisted -= 1;
                self.proximity.relist(id, actor, true);
                (previous, next) = (next, link.next);
            }
        }
        (unlisted == 0).then_some(())
    }
}

/// Turns and countdowns. An actor stores when its state ends, so that it need not be visited
/// until then.
impl Actors {
    /// The level time of the actor's next countdown step.
    #[inline]
    fn next_step(&self, id: ActorId) -> i32 {
        self.now + i32::from(id.slot() < self.cursor)
    }

    /// Puts an actor in a state, without running its action.
    #[inline(always)]
    pub(crate) fn start_state(&mut self, id: ActorId, number: StateId, state: &State) {
        let due = self.due_after(id, state.tics);
        let actor = self.edit(id);
        (actor.due, actor.state, actor.idling) = (due, number, state.idle_loop_tics != 0);
    }

    #[inline(always)]
    fn due_after(&self, id: ActorId, tics: i32) -> i32 {
        if tics == -1 { NEVER } else { tics.wrapping_add(self.next_step(id) - 1) }
    }

    #[inline(always)]
    pub(crate) fn has_no_time_left(&self, id: ActorId) -> bool {
        self[id].due == self.next_step(id) - 1
    }

    /// Leaves an actor in no state, with its countdown as it was.
    pub(crate) fn forget_state(&mut self, id: ActorId) {
        let actor = self.edit(id);
        (actor.state, actor.idling) = (StateId::NONE, false);
    }

    /// Whether an actor is in a state. That is quick to tell unless the state is in an idle loop.
    #[inline]
    pub(crate) fn is_in(&self, id: ActorId, state: StateId, rules: &Rules) -> bool {
        if rules[state].idle_loop_tics == 0 {
            self[id].state == state
        } else {
            self.state(id, rules).0 == state
        }
    }

    /// The tics left of a state that has just been entered.
    #[inline]
    pub(crate) fn countdown(&self, id: ActorId) -> i32 {
        match self[id].due {
            NEVER => -1,
            due => due.wrapping_sub(self.next_step(id) - 1),
        }
    }

    #[inline]
    pub(crate) fn set_countdown(&mut self, id: ActorId, tics: i32) {
        self.edit(id).due = self.due_after(id, tics);
    }

    #[inline]
    pub(crate) fn has_turns_before(&self, slot: usize) -> bool {
        self.cursor < slot
    }

    /// Begins the turn of the next actor before slot `until` that may need one.
    #[inline]
    pub(crate) fn next_turn(&mut self, until: usize) -> Option<ActorId> {
        let slot = self.roster.next_marked(self.cursor, until);
        self.cursor = slot.unwrap_or(until);
        ActorId::in_slot(slot?)
    }

    /// Ends the movement part of a turn. Gives the state that has run out, if one has.
    #[inline]
    pub(crate) fn step_countdown(&mut self, id: ActorId) -> Option<StateId> {
        self.cursor = id.slot() + 1;
        let actor = &self[id];
        let runs = !(actor.idling | actor.removed);
        if runs && actor.due == self.now {
            return Some(actor.state);
        }
        // A countdown that starts at zero steps past it, to "for ever".
        if runs && actor.due == self.now - 1 {
            self.edit(id).due = NEVER;
        }
        None
    }

    /// Actors that are added from now on wait for the next tic.
    pub(crate) fn end_turns(&mut self) {
        self.cursor = usize::MAX;
    }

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
        let grid = grid.layout();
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

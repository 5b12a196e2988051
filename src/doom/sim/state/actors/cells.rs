//! Actors coming, going and moving, and the cells that list them.

use super::Actors;
use crate::doom::map::{Grid, SectorId};
use crate::doom::math::Vector;
use crate::doom::rules::{Flags, Kind};
use crate::doom::sim::state::proximity::{Query, Standing, Touch};
use crate::doom::sim::state::{Actor, ActorId};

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
    pub(crate) fn overwrite_grid(&mut self, change: impl FnOnce(&mut Grid)) {
        change(&mut self.grid);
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

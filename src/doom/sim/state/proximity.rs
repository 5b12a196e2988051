//! An index of the actors that others can run into, by cell.
//!
//! It tells quickly whether a move touches any. The order in which they are met, when that
//! matters, is still taken from the cells' lists.

use super::sieve::{Probe, Sieve};
use super::{Actor, ActorId};
use crate::doom::map::Grid;
use crate::doom::math::{Bounds, Fixed, Vector};
use crate::doom::rules::Flags;

/// How far a search reaches for actors whose centres lie outside it. Some monsters are wider, so
/// some contacts are missed.
pub(crate) const MARGIN: Fixed = Fixed::units(32);

/// The index wraps around after this many cells, so it needs no edges.
const SPAN: usize = 64;
/// The lane that stands for all the actors that the others have no room for.
const LAST_LANE: usize = 15;
/// A heap of items may take only this many, so that it does not crowd monsters out.
const ITEM_LANES: u32 = 7;
/// Only a patch makes anything wider.
const WIDEST: Fixed = Fixed::units(128);
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Cell {
    sieve: Sieve,
    /// The lanes of all obstacles, and of solid ones.
    lanes: [u16; 2],
    /// How many of each have no lane of their own.
    overflow: [u32; 2],
}

#[derive(Debug)]
struct Tables {
    cells: Box<[Cell; SPAN * SPAN]>,
    /// By cell and lane.
    members: Box<[Option<ActorId>; SPAN * SPAN * 16]>,
}

/// Whether the index agrees with the cells' lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Standing {
    #[default]
    Unbuilt,
    Sound,
    /// One of vanilla's faults has left actors in the wrong lists.
    Abandoned,
}

#[derive(Debug, Default)]
pub(super) struct Proximity {
    pub standing: Standing,
    origin: Vector,
    /// There are none unless the index is sound.
    tables: Option<Tables>,
    /// By slot: its place among the members, and whether it is listed as solid.
    places: Vec<(u32, bool)>,
    /// A monster that is blocked tries other ways, and the same neighbour blocks most of them.
    last_block: Option<(ActorId, ActorId)>,
}

/// It is quick to build, so snapshots go without.
impl Clone for Proximity {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Whether a box touches an actor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Touch {
    No,
    Yes,
    Unknown,
}

#[inline(always)]
fn cell_number(column: usize, row: usize) -> usize {
    row % SPAN * SPAN + column % SPAN
}

#[inline(always)]
fn place(offset: Vector) -> [usize; 2] {
    [offset.x, offset.y].map(|part| (part.0 as u32 >> Grid::SHIFT) as usize)
}

impl Proximity {
    pub fn start(&mut self, grid: &Grid) {
        self.reset(Standing::Sound);
        self.origin = grid.origin;
        let (cells, members) = (vec![Cell::default(); SPAN * SPAN], vec![None; SPAN * SPAN * 16]);
        let tables = cells.try_into().ok().zip(members.try_into().ok());
        self.tables = tables.map(|(cells, members)| Tables { cells, members });
    }

    pub fn reset(&mut self, standing: Standing) {
        *self = Self { standing, ..Self::default() };
    }

    /// Follows a compaction, which keeps the actors in their order.
    pub fn renumber(&mut self, new_ids: &[Option<ActorId>]) {
        let Some(tables) = &mut self.tables else { return };
        let mut slots = 0..;
        self.places.retain(|&(place, _)| {
            let slot = slots.next().unwrap_or(0);
            if place as usize % 16 != LAST_LANE {
                tables.members[place as usize] = new_ids[slot];
            }
            slot == 0 || new_ids[slot].is_some()
        });
        self.last_block = None;
    }

    #[inline(always)]
    fn place_of(&self, id: ActorId) -> usize {
        self.places.get(id.slot()).map_or(NOWHERE, |place| place.0) as usize
    }

    /// Follows an actor that has moved within its cell.
    #[inline(always)]
    pub fn shift(&mut self, id: ActorId, position: Vector, radius: Fixed) {
        let place = self.place_of(id);
        if let Some(cell) = self.tables.as_mut().and_then(|tables| tables.cells.get_mut(place / 16))
        {
            cell.sieve.shift(place % 16, position, radius);
        }
    }

    /// Follows an actor that has changed its cell or its flags. `listed` is whether it is in one.
    pub fn relist(&mut self, id: ActorId, actor: &Actor, listed: bool) {
        self.forget(id);
        let Some(tables) = self.tables.as_mut().filter(|_| listed && actor.has(Actor::OBSTACLE))
        else {
            return;
        };
        let [column, row] = place(actor.position - self.origin);
        let (number, is_solid) = (cell_number(column, row), actor.has(Flags::SOLID));
        let Cell { sieve, lanes: [taken, solid], overflow } = &mut tables.cells[number];
        let has_claim = is_solid || (*taken & !*solid).count_ones() < ITEM_LANES;
        let lane =
            if has_claim { (taken.trailing_ones() as usize).min(LAST_LANE) } else { LAST_LANE };
        if lane == LAST_LANE {
            *overflow = [overflow[0] + 1, overflow[1] + u32::from(is_solid)];
            sieve.fill(lane);
        } else {
            tables.members[number * 16 + lane] = Some(id);
            sieve.set(lane, actor.position, actor.radius);
        }
        *taken |= 1 << lane;
        *solid |= u16::from(is_solid) << lane;
        if self.places.len() <= id.slot() {
            self.places.resize(id.slot() + 1, (NOWHERE, false));
        }
        self.places[id.slot()] = ((number * 16 + lane) as u32, is_solid);
    }

    pub fn forget(&mut self, id: ActorId) {
        let place = self.place_of(id);
        let Some(cell) = self.tables.as_mut().and_then(|tables| tables.cells.get_mut(place / 16))
        else {
            return;
        };
        let (_, was_solid) = std::mem::replace(&mut self.places[id.slot()], (NOWHERE, false));
        let lane = place % 16;
        for class in 0..=usize::from(was_solid) {
            cell.overflow[class] -= u32::from(lane == LAST_LANE);
            if lane != LAST_LANE || cell.overflow[class] == 0 {
                cell.lanes[class] &= !(1 << lane);
            }
        }
        self.last_block = None;
    }

    /// Whether a move would touch an obstacle, or if `only_solid` a solid one, that vanilla finds.
    #[inline(always)]
    pub fn touches(&mut self, grid: &Grid, all: &[Actor], query: Query) -> Touch {
        if let Some((mover, other)) = self.last_block
            && mover == query.mover
            && all[other.slot()].has(Flags::SOLID)
            && query.finds(&all[other.slot()], grid)
        {
            return Touch::Yes;
        }
        let reach = query.radius + MARGIN;
        let low = query.to.map(|part| part - reach) - self.origin;
        let corner = place(low);
        let spans_two_cells = || {
            let into_cell = |offset: Fixed| offset.0 & ((1 << Grid::SHIFT) - 1);
            into_cell(low.x).max(into_cell(low.y)) + 2 * reach.0 < 2 << Grid::SHIFT
        };
        let radius = query.radius.0 as u32;
        if radius <= MARGIN.0 as u32 || (radius <= WIDEST.0 as u32 && spans_two_cells()) {
            self.touches_in_tile(grid, all, query, corner)
        } else {
            self.touches_widely(grid, all, query, corner)
        }
    }

    #[inline(never)]
    fn touches_widely(
        &mut self,
        grid: &Grid,
        all: &[Actor],
        query: Query,
        [left, bottom]: [usize; 2],
    ) -> Touch {
        if !(Fixed::ZERO..=WIDEST).contains(&query.radius) {
            return Touch::Unknown;
        }
        let [right, top] = place(query.to.map(|part| part + query.radius + MARGIN) - self.origin);
        for east in (0..=right.wrapping_sub(left) % SPAN).step_by(2) {
            for north in (0..=top.wrapping_sub(bottom) % SPAN).step_by(2) {
                match self.touches_in_tile(grid, all, query, [left + east, bottom + north]) {
                    Touch::No => {}
                    answer => return answer,
                }
            }
        }
        Touch::No
    }

    /// The bit for an actor's lane, among those of the two columns of two cells from a corner.
    #[inline(always)]
    fn own_bit(&self, id: ActorId, column: usize, row: usize) -> u64 {
        let place = self.place_of(id);
        let (east, north) = (
            (place / 16).wrapping_sub(column) % SPAN,
            (place / 16 / SPAN).wrapping_sub(row) % SPAN,
        );
        let is_there = ((east | north) < 2) & (place % 16 != LAST_LANE);
        u64::from(is_there).wrapping_shl((32 * north + 16 * east + place % 16) as u32)
    }

    /// Searches two columns of two cells.
    #[inline(always)]
    fn touches_in_tile(
        &mut self,
        grid: &Grid,
        all: &[Actor],
        query: Query,
        [column, row]: [usize; 2],
    ) -> Touch {
        let Some(Tables { cells, members }) = &self.tables else { return Touch::Unknown };
        let numbers = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(east, north)| cell_number(column + east, row + north));
        let probe = Probe::new(query.to, query.radius);
        let mut caught = 0;
        for (corner, number) in numbers.into_iter().enumerate() {
            let cell = &cells[number];
            let lanes =
                cell.sieve.catches(&probe) & u32::from(cell.lanes[usize::from(query.only_solid)]);
            caught |= u64::from(lanes) << (16 * corner);
        }
        caught &= !self.own_bit(query.mover, column, row);
        let mut stale = None;
        while caught != 0 {
            let bit = caught.trailing_zeros() as usize;
            caught &= caught - 1;
            let Some(id) = members[numbers[bit / 16] * 16 + bit % 16] else {
                return Touch::Unknown;
            };
            let other = &all[id.slot()];
            if !other.has(if query.only_solid { Flags::SOLID } else { Actor::OBSTACLE }) {
                stale = Some(id);
            } else if query.finds(other, grid) {
                self.last_block = Some((query.mover, id));
                return Touch::Yes;
            }
        }
        // It has died since it was listed.
        if let Some(id) = stale {
            self.relist(id, &all[id.slot()], true);
        }
        Touch::No
    }
}

/// A move to ask about.
#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub mover: ActorId,
    pub to: Vector,
    pub radius: Fixed,
    pub only_solid: bool,
}

impl Query {
    #[inline(always)]
    fn finds(&self, other: &Actor, grid: &Grid) -> bool {
        other.would_touch(self.to, self.radius)
            && ((other.radius <= MARGIN && grid.is_narrow())
                || grid.is_under(other.position, Bounds::around(self.to, self.radius + MARGIN)))
    }
}

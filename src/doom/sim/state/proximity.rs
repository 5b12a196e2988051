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
const SPAN: usize = 128;
/// The lane that stands for all the actors that the others have no room for.
const LAST_LANE: usize = 15;
const OVERFLOW: u16 = 1 << LAST_LANE;
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
struct Cell {
    /// Cells that have held no one share the first.
    page: u16,
    /// The lanes of all obstacles, and of solid ones.
    lanes: [u16; 2],
}

#[derive(Clone, Copy, Debug, Default)]
struct Page {
    sieve: Sieve,
    members: [Option<ActorId>; LAST_LANE],
    /// How many more there are than lanes.
    overflow: u32,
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
    cells: Option<Box<[Cell; SPAN * SPAN]>>,
    pages: Vec<Page>,
    /// By slot: a cell's number times 16, plus a lane.
    places: Vec<u32>,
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
        self.origin = grid.layout().origin;
        self.cells = vec![Cell::default(); SPAN * SPAN].try_into().ok();
        self.pages.push(Page::default());
    }

    pub fn reset(&mut self, standing: Standing) {
        (self.standing, self.cells) = (standing, None);
        self.pages.clear();
        self.places.clear();
    }

    #[inline(always)]
    fn place_of(&self, id: ActorId) -> usize {
        self.places.get(id.slot()).copied().unwrap_or(NOWHERE) as usize
    }

    /// Follows an actor that has moved within its cell.
    #[inline(always)]
    pub fn shift(&mut self, id: ActorId, position: Vector, radius: Fixed) {
        let place = self.place_of(id);
        if let Some(cell) = self.cells.as_ref().and_then(|cells| cells.get(place / 16)) {
            self.pages[usize::from(cell.page)].sieve.shift(place % 16, position, radius);
        }
    }

    /// Follows an actor that has changed its cell or its flags. `listed` is whether it is in one.
    pub fn relist(&mut self, id: ActorId, actor: &Actor, listed: bool) {
        self.forget(id);
        let Some(cells) = self.cells.as_mut().filter(|_| listed && actor.has(Actor::OBSTACLE))
        else {
            return;
        };
        let [column, row] = place(actor.position - self.origin);
        let number = cell_number(column, row);
        let Cell { page, lanes: [taken, solid] } = &mut cells[number];
        if *page == 0 {
            *page = self.pages.len() as u16;
            self.pages.push(Page::default());
        }
        let page = &mut self.pages[usize::from(*page)];
        let lane = (*taken & !OVERFLOW).trailing_ones() as usize;
        if lane == LAST_LANE {
            page.overflow += 1;
            page.sieve.fill(lane);
        } else {
            page.members[lane] = Some(id);
            page.sieve.set(lane, actor.position, actor.radius);
        }
        *taken |= 1 << lane;
        *solid |= u16::from(actor.has(Flags::SOLID)) << lane | *taken & OVERFLOW;
        if self.places.len() <= id.slot() {
            self.places.resize(id.slot() + 1, NOWHERE);
        }
        self.places[id.slot()] = (number * 16 + lane) as u32;
    }

    pub fn forget(&mut self, id: ActorId) {
        let place = self.place_of(id);
        let Some(cell) = self.cells.as_mut().and_then(|cells| cells.get_mut(place / 16)) else {
            return;
        };
        self.places[id.slot()] = NOWHERE;
        if place % 16 == LAST_LANE {
            let overflow = &mut self.pages[usize::from(cell.page)].overflow;
            *overflow -= 1;
            if *overflow > 0 {
                return;
            }
        }
        cell.lanes = cell.lanes.map(|lanes| lanes & !(1 << (place % 16)));
    }

    /// Whether a move would touch an obstacle, or if `only_solid` a solid one, that vanilla finds.
    #[inline(always)]
    pub fn touches(&mut self, grid: &Grid, all: &[Actor], query: Query) -> Touch {
        let corner = place(query.to.map(|part| part - query.radius - MARGIN) - self.origin);
        if query.radius.0 as u32 <= MARGIN.0 as u32 {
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
        if !(Fixed::ZERO..=Fixed::units(128)).contains(&query.radius) {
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

    /// Searches two columns of two cells.
    #[inline(always)]
    fn touches_in_tile(
        &mut self,
        grid: &Grid,
        all: &[Actor],
        query: Query,
        [column, row]: [usize; 2],
    ) -> Touch {
        let Some(cells) = &self.cells else { return Touch::Unknown };
        let number = |corner: usize| cell_number(column + corner % 2, row + corner / 2);
        let probe = Probe::new(query.to, query.radius);
        let mut caught = 0;
        for corner in 0..4 {
            let cell = &cells[number(corner)];
            let lanes = self.pages[usize::from(cell.page)].sieve.catches(&probe);
            caught |= u64::from(lanes & u32::from(cell.lanes[usize::from(query.only_solid)]))
                << (16 * corner);
        }
        let mut stale = None;
        let mut answer = Touch::No;
        while caught != 0 {
            let bit = caught.trailing_zeros() as usize;
            caught &= caught - 1;
            let page = &self.pages[usize::from(cells[number(bit / 16)].page)];
            let Some(&Some(id)) = page.members.get(bit % 16) else { return Touch::Unknown };
            if id == query.mover {
                continue;
            }
            let other = &all[id.slot()];
            if !other.has(if query.only_solid { Flags::SOLID } else { Actor::OBSTACLE }) {
                stale = Some(id);
            } else if other.would_touch(query.to, query.radius)
                && grid.is_under(other.position, Bounds::around(query.to, query.radius + MARGIN))
            {
                answer = Touch::Yes;
                break;
            }
        }
        // It has died since it was listed.
        if let Some(id) = stale {
            self.relist(id, &all[id.slot()], true);
        }
        answer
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

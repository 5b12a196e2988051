//! A map as its lumps describe it. It never changes, so games and threads share it.

mod blockmap;
mod blockmap_builder;
mod error;
mod geometry;
mod grid;
mod load;
mod locator;
mod nodes;
mod reject;
mod switches;
mod textures;
mod tree;

use std::collections::BTreeMap;
use std::ops::Index;

pub(crate) use blockmap::Blockmap;
pub(crate) use grid::{CellRange, Grid};

pub use error::MapError;
pub use geometry::{Line, LineFlags, LineId, Sector, SectorId, Side, SideId, Thing};
pub(crate) use geometry::{Lists, Passage};
pub(crate) use reject::Rejection;
pub(crate) use switches::other_switch_position;
pub(crate) use textures::TextureTable;
pub(crate) use tree::{Ascent, Obstacle};
pub use tree::{Branch, Node, Segment, Subsector, Tree};

use crate::doom::math::{Fixed, Vector};
use crate::doom::rules::MapId;
use crate::doom::wad::{LumpId, Name};

/// The flat that stands for the sky.
pub const SKY_FLAT: Name = Name::new("F_SKY1");

/// One map. Index it by [`LineId`], [`SideId`] or [`SectorId`].
#[derive(Debug)]
pub struct Map {
    /// Which map it is.
    pub id: MapId,
    /// Its things, in lump order.
    pub things: Vec<Thing>,
    /// Its lines.
    pub lines: Vec<Line>,
    /// The sides of its lines.
    pub sides: Vec<Side>,
    /// Its sectors, as they are at the start.
    pub sectors: Vec<Sector>,
    /// Its BSP tree.
    pub tree: Tree,
    /// The lumps that the simulation depends on, each with its CRC-32.
    pub lumps: Vec<(LumpId, u32)>,
    pub(crate) blockmap: Blockmap,
    /// Whether a line is flagged two-sided and has no back.
    pub(crate) has_unbacked_line: bool,
    /// Each sector's lines, in line order.
    pub(crate) sector_lines: Lists<LineId>,
    /// Each sector's ways to its neighbours, in line order.
    pub(crate) passages: Lists<Passage>,
    /// The height of the lower textures in use, if a floor can rise by one.
    pub(crate) texture_heights: BTreeMap<Name, Fixed>,
    by_tag: Vec<(i16, SectorId)>,
    reject: reject::Reject,
    locator: locator::Locator,
}

impl Map {
    /// The sector that holds a point.
    #[inline(always)]
    pub fn sector_at(&self, point: Vector) -> SectorId {
        self.locator.sector_at(&self.tree, point)
    }

    /// The sectors with a tag, in rising order.
    pub(crate) fn tagged(&self, tag: i16) -> impl Iterator<Item = SectorId> + use<'_> {
        let first = self.by_tag.partition_point(|&(other, _)| other < tag);
        self.by_tag[first..].iter().take_while(move |entry| entry.0 == tag).map(|entry| entry.1)
    }

    /// The sector across each two-sided line of a sector, in line order and with repeats.
    pub(crate) fn neighbours(&self, sector: SectorId) -> impl Iterator<Item = SectorId> + use<'_> {
        let lines = self.sector_lines.of(sector.index()).iter();
        lines.filter_map(move |&line| self[line].across_from(sector))
    }

    /// Whether the REJECT lump says that one sector cannot see another.
    #[inline]
    pub(crate) fn rejection(&self, from: SectorId, to: SectorId) -> Option<Rejection> {
        self.reject.get(from.index() * self.sectors.len() + to.index())
    }

    /// About how much memory the map takes.
    pub(crate) fn memory_bytes(&self) -> usize {
        size_of_val(&self.things[..])
            + size_of_val(&self.lines[..])
            + size_of_val(&self.sides[..])
            + size_of_val(&self.sectors[..])
            + self.tree.memory_bytes()
            + self.blockmap.memory_bytes()
            + self.reject.memory_bytes()
            + self.locator.memory_bytes()
    }
}

impl Index<LineId> for Map {
    type Output = Line;
    fn index(&self, line: LineId) -> &Line {
        &self.lines[line.index()]
    }
}

impl Index<SideId> for Map {
    type Output = Side;
    fn index(&self, side: SideId) -> &Side {
        &self.sides[side.index()]
    }
}

impl Index<SectorId> for Map {
    type Output = Sector;
    fn index(&self, sector: SectorId) -> &Sector {
        &self.sectors[sector.index()]
    }
}

//! A map as Doom stores it. Nothing here is checked, so a test can make it as odd as it likes.

use crate::layout::intern;
use crate::map::narrow;
use crate::outline::Point;
use crate::wad::padded_name;
use crate::{blockmap, nodes};

/// Stands for the missing back of a one-sided line.
pub const NO_SIDE: u16 = 0xffff;

/// The bits of [`Line::flags`].
pub mod line_flags {
    /// Stops players and monsters.
    pub const BLOCKING: u16 = 1;
    /// Stops monsters.
    pub const BLOCKS_MONSTERS: u16 = 2;
    /// Can be seen and shot through.
    pub const TWO_SIDED: u16 = 4;
    /// The upper texture hangs from the higher ceiling.
    pub const UPPER_UNPEGGED: u16 = 8;
    /// The lower and middle textures stay still when a floor or door moves.
    pub const LOWER_UNPEGGED: u16 = 16;
    /// Looks like a wall on the automap, and monsters do not open it.
    pub const SECRET: u16 = 32;
    /// Noise stops at the second such line.
    pub const BLOCKS_SOUND: u16 = 64;
    /// Never shows on the automap.
    pub const UNMAPPED: u16 = 128;
}

/// A start, monster, pickup or decoration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thing {
    /// Units east.
    pub x: i16,
    /// Units north.
    pub y: i16,
    /// Degrees anticlockwise from east.
    pub angle: i16,
    /// The editor number.
    pub kind: u16,
    /// 1 easy, 2 medium, 4 hard, 8 deaf, 16 multiplayer only.
    pub flags: u16,
}

/// A wall, a border between sectors or a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// The first and last vertex.
    pub ends: [u16; 2],
    /// See [`line_flags`].
    pub flags: u16,
    /// What it does.
    pub special: u16,
    /// Which sectors it does it to.
    pub tag: u16,
    /// The front side, and the back or [`NO_SIDE`].
    pub sides: [u16; 2],
}

/// One face of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// The first texture column shown.
    pub x_offset: i16,
    /// The first texture row shown.
    pub y_offset: i16,
    /// The texture above an opening, or `-`.
    pub upper: &'static str,
    /// The texture below an opening, or `-`.
    pub lower: &'static str,
    /// The texture of a wall or across an opening, or `-`.
    pub middle: &'static str,
    /// The sector that it faces.
    pub sector: u16,
}

/// A stored sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sector {
    /// Height of the floor.
    pub floor: i16,
    /// Height of the ceiling.
    pub ceiling: i16,
    /// The floor's picture.
    pub floor_flat: &'static str,
    /// The ceiling's picture.
    pub ceiling_flat: &'static str,
    /// Brightness.
    pub light: i16,
    /// The sector type.
    pub special: u16,
    /// How lines find it.
    pub tag: u16,
}

/// All the lumps of one map. The node lumps and the blockmap are kept as 16-bit words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records {
    /// THINGS.
    pub things: Vec<Thing>,
    /// LINEDEFS.
    pub lines: Vec<Line>,
    /// SIDEDEFS.
    pub sides: Vec<Side>,
    /// VERTEXES.
    pub vertices: Vec<Point>,
    /// SEGS: first vertex, last vertex, angle, line, side, offset.
    pub segs: Vec<[u16; 6]>,
    /// SSECTORS: number of segs, first seg.
    pub subsectors: Vec<[u16; 2]>,
    /// NODES: the dividing line, the right and left boxes, the right and left children.
    pub nodes: Vec<[u16; 14]>,
    /// SECTORS.
    pub sectors: Vec<Sector>,
    /// REJECT.
    pub reject: Vec<u8>,
    /// BLOCKMAP.
    pub blockmap: Vec<u16>,
}

impl Records {
    /// Makes the nodes, blockmap and REJECT afresh, as is needed after moving or adding lines.
    pub fn rebuild(&mut self) {
        self.blockmap = blockmap::build(self);
        nodes::build(self);
        self.reject = vec![0; self.sectors.len().pow(2).div_ceil(8)];
    }

    /// Tells REJECT that nothing in sector `from` can see into sector `to`.
    pub fn blind(&mut self, from: usize, to: usize) {
        let bit = from * self.sectors.len() + to;
        self.reject[bit / 8] |= 1 << (bit % 8);
    }

    /// The line between two points, whichever way it runs.
    pub fn line_mut(&mut self, a: Point, b: Point) -> &mut Line {
        let found = self.lines.iter().position(|line| [[a, b], [b, a]].contains(&self.ends(line)));
        &mut self.lines[found.unwrap_or_else(|| panic!("no line joins {a:?} and {b:?}"))]
    }

    /// The number of the vertex at a point, which is added if it is new.
    pub fn vertex(&mut self, point: Point) -> u16 {
        narrow(intern(&mut self.vertices, point))
    }

    /// Where a line starts and ends.
    pub fn ends(&self, line: &Line) -> [Point; 2] {
        line.ends.map(|vertex| self.vertices[usize::from(vertex)])
    }

    /// The lumps that follow the map's marker, in order.
    pub fn lumps(&self) -> [(&'static str, Vec<u8>); 10] {
        let things = self.things.iter().flat_map(|thing| {
            [thing.x as u16, thing.y as u16, thing.angle as u16, thing.kind, thing.flags]
        });
        let lines = self.lines.iter().flat_map(|&Line { ends, flags, special, tag, sides }| {
            [ends[0], ends[1], flags, special, tag, sides[0], sides[1]]
        });
        let sides = self.sides.iter().flat_map(|side| {
            let offsets = words([side.x_offset as u16, side.y_offset as u16]);
            let textures = [side.upper, side.lower, side.middle].map(padded_name).concat();
            [offsets, textures, words([side.sector])].concat()
        });
        let sectors = self.sectors.iter().flat_map(|sector| {
            let heights = words([sector.floor as u16, sector.ceiling as u16]);
            let flats = [sector.floor_flat, sector.ceiling_flat].map(padded_name).concat();
            [heights, flats, words([sector.light as u16, sector.special, sector.tag])].concat()
        });
        let coordinates = self.vertices.iter().flat_map(|&(x, y)| [x, y]);
        [
            ("THINGS", words(things)),
            ("LINEDEFS", words(lines)),
            ("SIDEDEFS", sides.collect()),
            ("VERTEXES", words(coordinates.map(|value| narrow::<i16, _>(value) as u16))),
            ("SEGS", words(self.segs.concat())),
            ("SSECTORS", words(self.subsectors.concat())),
            ("NODES", words(self.nodes.concat())),
            ("SECTORS", sectors.collect()),
            ("REJECT", self.reject.clone()),
            ("BLOCKMAP", words(self.blockmap.iter().copied())),
        ]
    }
}

pub(crate) fn words(words: impl IntoIterator<Item = u16>) -> Vec<u8> {
    words.into_iter().flat_map(u16::to_le_bytes).collect()
}

//! Things, lines, sides and sectors.

use serde::{Deserialize, Serialize};

use super::CellRange;
use crate::doom::math::{Fixed, Ray, Vector};
use crate::doom::wad::Name;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl $name {
            /// Its place in the map's list.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id! {
    /// A line's number.
    LineId
}
id! {
    /// A side's number.
    SideId
}
id! {
    /// A sector's number.
    SectorId
}

/// An entry of the THINGS lump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thing {
    /// East, in map units.
    pub x: i16,
    /// North, in map units.
    pub y: i16,
    /// Anticlockwise from east.
    pub degrees: i16,
    /// What it is.
    pub editor_number: i16,
    /// The skills and modes that it appears in, and whether it lies in ambush.
    pub flags: u16,
}

bitflags::bitflags! {
    /// A line's properties.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct LineFlags: u16 {
        /// Stops all but missiles.
        const BLOCKS = 1;
        /// Stops monsters.
        const BLOCKS_MONSTERS = 1 << 1;
        /// Sight, shots and noise may pass.
        const TWO_SIDED = 1 << 2;
        /// The upper texture hangs from the higher ceiling.
        const UPPER_UNPEGGED = 1 << 3;
        /// The lower and middle textures stand on the floor.
        const LOWER_UNPEGGED = 1 << 4;
        /// Is a plain wall on the automap, and monsters do not open it.
        const SECRET = 1 << 5;
        /// Noise crosses one such line, and not two.
        const MUFFLES = 1 << 6;
        /// Is never on the automap.
        const UNMAPPED = 1 << 7;
        /// Is on the automap from the start.
        const MAPPED = 1 << 8;
    }
}

/// A wall, or the border between two sectors.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// Where it runs.
    pub ray: Ray,
    /// Its properties.
    pub flags: LineFlags,
    /// What it does, at the start of the level.
    pub special: u16,
    /// The sectors that it acts on.
    pub tag: i16,
    /// The sector on its right.
    pub front: SectorId,
    /// The sector on its left.
    pub back: Option<SectorId>,
    /// The side on its right.
    pub front_side: SideId,
    /// The side on its left.
    pub back_side: Option<SideId>,
}

impl Line {
    /// The special that moves a line's front side one unit a tic.
    pub const SCROLLER: u16 = 48;

    /// Whether it has the flag. That is not always whether it has a back.
    pub fn is_two_sided(&self) -> bool {
        self.flags.contains(LineFlags::TWO_SIDED)
    }

    /// The sector on the other side from one of its own, if it is two-sided.
    pub(crate) fn across_from(&self, sector: SectorId) -> Option<SectorId> {
        let other = if self.front == sector { self.back } else { Some(self.front) };
        other.filter(|_| self.is_two_sided())
    }
}

/// How one side of a line looks. A texture named `-` is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// How far its textures are moved left and up.
    pub offset: Vector,
    /// Above the opening.
    pub upper: Name,
    /// Across the wall or the opening.
    pub middle: Name,
    /// Below the opening.
    pub lower: Name,
}

/// An area with one floor and one ceiling, as it is at the start of the level.
#[derive(Clone, Copy, Debug)]
pub struct Sector {
    /// The floor's height.
    pub floor: Fixed,
    /// The ceiling's height.
    pub ceiling: Fixed,
    /// The floor's flat.
    pub floor_flat: Name,
    /// The ceiling's flat.
    pub ceiling_flat: Name,
    /// From 0 to 255.
    pub light: i16,
    /// Its type: a lighting effect, a hazard or a secret.
    pub special: i16,
    /// What lines know it by.
    pub tag: i16,
    /// Where its sounds come from.
    pub centre: Vector,
    /// The cells whose actors are checked when it moves.
    pub(crate) cells: CellRange,
}

/// A two-sided line, as noise sees it from one of its sectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Passage {
    pub to: SectorId,
    pub muffles: bool,
}

/// Many short lists in one allocation.
#[derive(Debug)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    pub(super) fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    /// Deals items out to `count` lists, keeping their order.
    pub(super) fn dealt(count: usize, items: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 2];
        items.clone().for_each(|(list, _)| starts[list + 2] += 1);
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut dealt = vec![T::default(); starts[count + 1] as usize];
        items.for_each(|(list, item)| {
            dealt[starts[list + 1] as usize] = item;
            starts[list + 1] += 1;
        });
        starts.pop();
        Self { starts, items: dealt }
    }

    /// Adds an item to the list that is being written.
    pub(super) fn push(&mut self, item: T) {
        self.items.push(item);
    }

    pub(super) fn end_list(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    /// Every list's items, in order.
    #[inline]
    pub(crate) fn all(&self) -> &[T] {
        &self.items
    }

    /// Where one list is among them. Past the last, lists are empty.
    #[inline]
    pub(crate) fn span(&self, list: usize) -> std::ops::Range<usize> {
        match self.starts.get(list..list + 2) {
            Some(&[start, end]) => start as usize..end as usize,
            _ => 0..0,
        }
    }

    #[inline]
    pub(crate) fn of(&self, list: usize) -> &[T] {
        &self.items[self.span(list)]
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }
}

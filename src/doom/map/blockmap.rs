//! The grid of 128-unit cells that finds lines and actors near a place.

use serde::{Deserialize, Serialize};
use zerocopy::little_endian::U16;

use super::error::{Flaw, in_range};
use super::load::records;
use super::{Line, LineId, Lists, blockmap_builder};
use crate::doom::math::{Bounds, Fixed, Vector};

/// More than this many lines in all cells together is no real map.
pub(super) const MOST_ENTRIES: usize = 1 << 24;

/// Where the cells lie. A level has its own copy, which an overrun can overwrite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub origin: Vector,
    pub columns: i32,
    pub rows: i32,
}

/// A rectangle of cells, with its last column and row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CellRange {
    pub columns: [i32; 2],
    pub rows: [i32; 2],
}

impl Grid {
    /// A cell's width is one shifted left by this, in 16.16.
    pub const SHIFT: u32 = 23;
    /// The most cells along an axis that coordinates can tell apart.
    const SPAN: i32 = 512;

    /// The column and row of a point, which may be off the grid.
    #[inline]
    pub fn place(&self, point: Vector) -> [i32; 2] {
        // In a map over 32,767 units across, the far cells' offsets wrap to below zero.
        let along = |offset: Fixed, count: i32| {
            let place = offset.0 >> Self::SHIFT;
            if count <= Self::SPAN && place <= count - Self::SPAN {
                place + Self::SPAN
            } else {
                place
            }
        };
        let offset = point - self.origin;
        [along(offset.x, self.columns), along(offset.y, self.rows)]
    }

    #[inline]
    pub fn cell(&self, [column, row]: [i32; 2]) -> Option<usize> {
        ((0..self.columns).contains(&column) && (0..self.rows).contains(&row))
            .then(|| self.cell_inside(column, row))
    }

    #[inline]
    pub fn cell_inside(&self, column: i32, row: i32) -> usize {
        row as usize * self.columns as usize + column as usize
    }

    /// The cells that a box touches.
    #[inline]
    pub fn under(&self, bounds: Bounds) -> CellRange {
        let ([left, bottom], [right, top]) = (self.place(bounds.low), self.place(bounds.high));
        self.clip(CellRange { columns: [left, right], rows: [bottom, top] })
    }

    #[inline]
    pub fn clip(&self, CellRange { columns, rows }: CellRange) -> CellRange {
        CellRange {
            columns: [columns[0].max(0), columns[1].min(self.columns - 1)],
            rows: [rows[0].max(0), rows[1].min(self.rows - 1)],
        }
    }
}

impl CellRange {
    #[inline]
    pub fn columns(&self) -> std::ops::Range<i32> {
        self.columns[0]..self.columns[1] + 1
    }

    #[inline]
    pub fn rows(&self) -> std::ops::Range<i32> {
        self.rows[0]..self.rows[1] + 1
    }
}

/// A line in a cell, with its box at hand because most are ruled out by that.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub bounds: Bounds,
    pub line: LineId,
}

impl Entry {
    pub(super) fn new(line: LineId, lines: &[Line]) -> Self {
        let ray = lines[line.index()].ray;
        Self { bounds: Bounds::spanning(ray.start, ray.end()), line }
    }
}

#[derive(Debug)]
pub(crate) struct Blockmap {
    pub grid: Grid,
    pub cells: Lists<Entry>,
}

impl Blockmap {
    /// Reads a BLOCKMAP lump, or builds one if it is missing or too large for its own offsets.
    pub(super) fn load(lump: &[u8], lines: &[Line], vertices: &[Vector]) -> Result<Self, Flaw> {
        const END: u16 = 0xffff;
        let words = records::<U16>(lump);
        let (&[x, y, columns, rows, ..], ..0x10000) = (words, words.len()) else {
            return blockmap_builder::build(lines, vertices);
        };
        let [x, y, columns, rows] = [x, y, columns, rows].map(|word| word.get() as i16);
        let grid = Grid { origin: Vector::units(x, y), columns: columns.into(), rows: rows.into() };
        let offsets = (columns >= 0 && rows >= 0)
            .then(|| words.get(4..4 + columns as usize * rows as usize))
            .flatten()
            .ok_or_else(|| format!("its BLOCKMAP is too short for {columns} by {rows} cells"))?;
        let entries: Vec<Entry> =
            (0..lines.len() as u32).map(|line| Entry::new(LineId(line), lines)).collect();
        let mut cells = Lists::new();
        for (cell, offset) in offsets.iter().enumerate() {
            let holder = ("BLOCKMAP cell", cell);
            let start = in_range(offset.get().into(), words.len(), holder, "word")?;
            // The customary first word is 0, and vanilla reads it as line 0.
            for word in words[start as usize..].iter().take_while(|word| word.get() != END) {
                cells.push(
                    entries[in_range(word.get().into(), lines.len(), holder, "line")? as usize],
                );
            }
            cells.end_list();
            if cells.total() > MOST_ENTRIES {
                return Err(too_crowded());
            }
        }
        Ok(Self { grid, cells })
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.cells.memory_bytes()
    }
}

pub(super) fn too_crowded() -> Flaw {
    format!("its blockmap is past the limit of {MOST_ENTRIES} entries")
}

//! Which lines are in which cell.

use zerocopy::little_endian::U16;

use super::error::{Flaw, in_range};
use super::load::records;
use super::{Grid, Line, LineId, Lists, blockmap_builder};
use crate::doom::math::Vector;

/// More than this many lines in all cells together is no real map.
pub(super) const MOST_ENTRIES: usize = 1 << 24;

#[derive(Debug)]
pub(crate) struct Blockmap {
    pub grid: Grid,
    pub lists: Lists<LineId>,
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
        let mut cells = Lists::new();
        for (cell, offset) in offsets.iter().enumerate() {
            let holder = ("BLOCKMAP cell", cell);
            let start = in_range(offset.get().into(), words.len(), holder, "word")?;
            // The customary first word is 0, and vanilla reads it as line 0.
            for word in words[start as usize..].iter().take_while(|word| word.get() != END) {
                cells.push(LineId(in_range(word.get().into(), lines.len(), holder, "line")?));
            }
            cells.end_list();
            if cells.all().len() > MOST_ENTRIES {
                return Err(too_crowded());
            }
        }
        Ok(Self { grid, lists: cells })
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.lists.memory_bytes()
    }
}

pub(super) fn too_crowded() -> Flaw {
    format!("its blockmap is past the limit of {MOST_ENTRIES} entries")
}

//! The 128-unit cells that lines and actors are sorted into.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::doom::math::{Bounds, Fixed, Vector};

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
    columns: [i32; 2],
    rows: [i32; 2],
}

impl Grid {
    /// A cell's width is one shifted left by this, in 16.16.
    pub const SHIFT: u32 = 23;

    pub fn count(&self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// The column and row of a point, which may be off the grid.
    ///
    /// The offset wraps, so nothing collides over 32,767 units from the origin. Ports that mend
    /// this do not do so in demos.
    #[inline]
    fn place(&self, point: Vector) -> [i32; 2] {
        let offset = point - self.origin;
        [offset.x.0 >> Self::SHIFT, offset.y.0 >> Self::SHIFT]
    }

    #[inline]
    pub fn cell_at(&self, point: Vector) -> Option<usize> {
        self.cell(self.place(point))
    }

    /// Whether no box that reaches a few cells beyond the grid can wrap around.
    #[inline]
    pub fn is_narrow(&self) -> bool {
        self.columns.max(self.rows) < 250
    }

    /// Whether two points have the same column and row.
    #[inline]
    pub fn in_one_cell(&self, a: Vector, b: Vector) -> bool {
        let (a, b) = (a - self.origin, b - self.origin);
        ((a.x.0 ^ b.x.0) | (a.y.0 ^ b.y.0)) >> Self::SHIFT == 0
    }

    #[inline]
    pub fn cell(&self, [column, row]: [i32; 2]) -> Option<usize> {
        let Self { columns, rows, .. } = *self;
        ((column as u32) < columns as u32 && (row as u32) < rows as u32)
            .then(|| self.cell_inside(column, row))
    }

    #[inline]
    pub fn cell_inside(&self, column: i32, row: i32) -> usize {
        row as usize * self.columns as usize + column as usize
    }

    /// The cells of one column of a range, from south to north.
    #[inline]
    pub fn cells_of_column(
        &self,
        column: i32,
        range: CellRange,
    ) -> impl Iterator<Item = usize> + use<> {
        let (first, stride) = (self.cell_inside(column, range.rows[0]), self.columns as usize);
        (0..range.rows().len()).map(move |row| first + row * stride)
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

    /// A box that another overlaps just when it touches this cell.
    #[inline]
    pub fn bounds_of(&self, column: i32, row: i32) -> Bounds {
        let low =
            self.origin + Vector::new(Fixed(column << Self::SHIFT), Fixed(row << Self::SHIFT));
        Bounds {
            low: low.map(|edge| edge - Fixed(1)),
            high: low.map(|edge| edge + Fixed(1 << Self::SHIFT)),
        }
    }

    /// Whether a point is in one of the cells that a box touches, or would be in a larger grid.
    #[inline]
    pub fn is_under(&self, point: Vector, bounds: Bounds) -> bool {
        let [low, place, high] = [bounds.low, point, bounds.high].map(|point| self.place(point));
        low[0] <= place[0] && place[0] <= high[0] && low[1] <= place[1] && place[1] <= high[1]
    }
}

impl CellRange {
    /// Each cell's column and row, a column at a time.
    pub fn places(self) -> impl Iterator<Item = [i32; 2]> {
        self.columns().flat_map(move |column| self.rows().map(move |row| [column, row]))
    }

    #[inline]
    pub fn columns(&self) -> Range<i32> {
        self.columns[0]..self.columns[1] + 1
    }

    #[inline]
    pub fn rows(&self) -> Range<i32> {
        self.rows[0]..self.rows[1] + 1
    }
}

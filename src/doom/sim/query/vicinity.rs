//! The lines that a box could touch.
//!
//! Vanilla tests every line of every cell under the box. Here each 64-unit square remembers the few
//! of those that an actor standing in it could reach, in the same order.

use std::ops::Range;

use wide::i32x4;

use crate::doom::map::{CellRange, Grid, LineId, Map};
use crate::doom::math::{Bounds, Fixed, Vector};

/// A square's width is one shifted left by this, in 16.16.
const SHIFT: u32 = 22;
/// The radii that lists are kept for. The spider mastermind goes without.
const REACHES: [Fixed; 2] = [Fixed::units(32), Fixed::units(64)];
const LENGTH_BITS: u32 = 10;
/// With more remembered than this, all are forgotten.
const MOST_CANDIDATES: usize = 1 << 18;

/// A line in one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Candidate {
    /// The line's box cut to the cell, with its high edges inverted so that one comparison serves.
    edges: [i32; 4],
    pub line: LineId,
}

impl Candidate {
    fn new(Bounds { low, high }: Bounds, line: LineId) -> Self {
        Self { edges: [low.x.0, low.y.0, !high.x.0, !high.y.0], line }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Vicinity {
    origin: Vector,
    columns: u32,
    rows: u32,
    /// For each square and reach, where its list starts and its length, or 0 if it has none yet.
    squares: Vec<[u32; 2]>,
    pub candidates: Vec<Candidate>,
    /// How many of the candidates belong to squares. The rest served one check.
    kept: usize,
    is_prepared: bool,
}

impl Vicinity {
    /// Forgets all. Lists are kept only while the level's grid is the map's own.
    pub fn reset(&mut self, map: &Map, grid: &Grid) {
        let count =
            |cells: i32| if *grid == map.blockmap.grid { 2 * cells.min(512) as u32 } else { 0 };
        (self.origin, self.columns, self.rows) =
            (grid.origin, count(grid.columns), count(grid.rows));
        self.squares = vec![[0; 2]; (self.columns * self.rows) as usize];
        self.candidates.clear();
        self.candidates.push(Candidate::default());
        (self.kept, self.is_prepared) = (1, true);
    }

    #[inline]
    pub fn prepare(&mut self, map: &Map, grid: &Grid) {
        if !self.is_prepared || self.kept > MOST_CANDIDATES {
            self.reset(map, grid);
        }
    }

    /// Which of the candidates to test for an actor at `centre`.
    #[inline(always)]
    pub fn around(
        &mut self,
        map: &Map,
        grid: &Grid,
        centre: Vector,
        radius: Fixed,
    ) -> Range<usize> {
        let offset = centre - self.origin;
        let (column, row) = (offset.x.0 as u32 >> SHIFT, offset.y.0 as u32 >> SHIFT);
        if column < self.columns && row < self.rows && radius.0 as u32 <= REACHES[1].0 as u32 {
            let (square, reach) =
                ((row * self.columns + column) as usize, usize::from(radius > REACHES[0]));
            let list = self.squares[square][reach] as usize;
            if list != 0 {
                let start = list >> LENGTH_BITS;
                return start..start + list % (1 << LENGTH_BITS);
            }
            if let Some(list) = self.fill(map, square, reach, offset) {
                return list;
            }
        }
        self.all_in(map, grid, grid.under(Bounds::around(centre, radius)))
    }

    /// The next of some candidates that a box touches.
    #[inline(always)]
    pub fn next_touched(
        &self,
        map: &Map,
        untested: &mut Range<usize>,
        bounds: &Bounds,
    ) -> Option<LineId> {
        let limits =
            i32x4::new([bounds.high.x.0, bounds.high.y.0, !bounds.low.x.0, !bounds.low.y.0]);
        let mut rest = self.candidates.get(untested.clone())?.iter();
        let found = rest.find(|candidate| {
            i32x4::new(candidate.edges).simd_lt(limits).all()
                && map[candidate.line].ray.cuts(bounds)
        })?;
        untested.start = untested.end - rest.len();
        Some(found.line)
    }

    /// Every line of some cells.
    #[cold]
    pub fn all_in(&mut self, map: &Map, grid: &Grid, cells: CellRange) -> Range<usize> {
        self.candidates.truncate(self.kept);
        for [column, row] in cells.places() {
            let lines = map.blockmap.lists.of(grid.cell_inside(column, row)).iter();
            self.candidates.extend(lines.map(|&line| Candidate::new(map[line].ray.bounds(), line)));
        }
        self.kept..self.candidates.len()
    }

    /// Gives up where coordinates could wrap.
    #[inline(never)]
    fn fill(
        &mut self,
        map: &Map,
        square: usize,
        reach: usize,
        offset: Vector,
    ) -> Option<Range<usize>> {
        const SAFE: Fixed = Fixed::units(32_000);
        let corner = offset.map(|part| Fixed(part.0 >> SHIFT << SHIFT));
        let low = self.origin + corner;
        let area =
            Bounds { low, high: low.map(|edge| edge + Fixed(1 << SHIFT)) }.widened(REACHES[reach]);
        let is_safe =
            |point: Vector| [point.x, point.y].iter().all(|part| (-SAFE..SAFE).contains(part));
        if !is_safe(low)
            || !is_safe(corner)
            || corner.x.min(corner.y) < Fixed::ZERO
            || self.kept > 2 * MOST_CANDIDATES
        {
            return None;
        }
        self.candidates.truncate(self.kept);
        let grid = &map.blockmap.grid;
        let cells = grid.under(area);
        for column in cells.columns() {
            for row in cells.rows() {
                let cell = grid.bounds_of(column, row);
                for &line in map.blockmap.lists.of(grid.cell_inside(column, row)) {
                    let ray = &map[line].ray;
                    let bounds = ray.bounds().within(&cell);
                    if bounds.overlaps(&area) && (!is_safe(ray.delta) || ray.cuts(&area)) {
                        self.candidates.push(Candidate::new(bounds, line));
                    }
                }
            }
        }
        let list = self.kept..self.candidates.len();
        if list.len() < 1 << LENGTH_BITS {
            self.squares[square][reach] = (list.start << LENGTH_BITS | list.len()) as u32;
            self.kept = list.end;
        }
        Some(list)
    }
}

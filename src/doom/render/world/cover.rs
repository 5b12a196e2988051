//! What has been drawn so far, going from near to far.

use std::ops::Range;

use super::lens::Seen;

/// A wall's line, as far as it decides which sprites the wall hides.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub start: Seen,
    pub direction: Seen,
    /// How far ahead its further end is.
    pub farthest: f64,
    /// It hides the feet of what stands lower than this. Others may sink into their floor.
    pub sill: f64,
    /// It hides the head of what reaches higher than this.
    pub lintel: f64,
}

impl Screen {
    /// Whether it is in front of a sprite, in a column where it is `depth` ahead. A sprite that
    /// stands before a slanting wall is not cut where its picture reaches into the wall.
    #[inline]
    pub fn is_before(&self, sprite: Seen, depth: f32) -> bool {
        let is_behind_line = || self.direction.cross(sprite) > self.direction.cross(self.start);
        self.farthest < sprite.ahead || (f64::from(depth) < sprite.ahead && is_behind_line())
    }
}

/// The rows of one column that were still open behind a screen.
#[derive(Clone, Copy, Debug)]
struct Gap {
    screen: u32,
    depth: f32,
    top: u32,
    bottom: u32,
}

#[derive(Debug, Default)]
pub struct Cover {
    /// For each column, the rows that are yet to be drawn.
    windows: Vec<Range<u32>>,
    /// A bit for each column that has such rows.
    open: Vec<u64>,
    /// For each column, from near to far.
    gaps: Vec<Vec<Gap>>,
    pub screens: Vec<Screen>,
}

impl Cover {
    pub fn reset(&mut self, width: usize, rows: usize) {
        self.windows.clear();
        self.windows.resize(width, 0..rows as u32);
        self.open.clear();
        self.open.resize(width.div_ceil(64), u64::MAX);
        self.gaps.resize_with(width, Vec::new);
        self.gaps.iter_mut().for_each(Vec::clear);
        self.screens.clear();
    }

    /// The first of some columns that is not yet full.
    #[inline]
    pub fn first_open(&self, columns: Range<usize>) -> Option<usize> {
        let mut x = columns.start;
        while x < columns.end {
            match self.open[x / 64] >> (x % 64) {
                0 => x = (x / 64 + 1) * 64,
                bits => {
                    return Some(x + bits.trailing_zeros() as usize).filter(|&x| x < columns.end);
                }
            }
        }
        None
    }

    #[inline]
    pub fn window(&self, x: usize) -> Range<usize> {
        self.windows[x].start as usize..self.windows[x].end as usize
    }

    /// The first run of open columns among some, as far as one word of `open` holds it.
    #[inline]
    pub fn first_open_run(&self, columns: Range<usize>) -> Option<Range<usize>> {
        let x = self.first_open(columns.clone())?;
        Some(x..columns.end.min(x + (self.open[x / 64] >> (x % 64)).trailing_ones() as usize))
    }

    /// Gives each column of an open run the window that `narrowed` makes of its old one.
    #[inline]
    pub fn narrow(
        &mut self,
        run: Range<usize>,
        mut narrowed: impl FnMut(usize, Range<usize>) -> Range<usize>,
    ) {
        let mut shut = 0;
        for (x, window) in run.clone().zip(&mut self.windows[run.clone()]) {
            let rows = narrowed(x, window.start as usize..window.end as usize);
            shut |= u64::from(rows.is_empty()) << (x % 64);
            *window = rows.start as u32..rows.end as u32;
        }
        self.open[run.start / 64] &= !shut;
    }

    /// Notes that the newest screen leaves a column's window as it now is.
    #[inline]
    pub fn note_gap(&mut self, x: usize, depth: f64) {
        let (screen, Range { start: top, end: bottom }) =
            (self.screens.len() as u32 - 1, self.windows[x].clone());
        self.gaps[x].push(Gap { screen, depth: depth as f32, top, bottom });
    }

    /// The part of `rows` in which a sprite shows, in one column. `heights` are those of its feet
    /// and head.
    #[inline]
    pub fn visible(
        &self,
        x: usize,
        mut rows: Range<usize>,
        sprite: Seen,
        [feet, head]: [f64; 2],
    ) -> Range<usize> {
        for gap in &self.gaps[x] {
            let screen = &self.screens[gap.screen as usize];
            if f64::from(gap.depth) > sprite.ahead || rows.is_empty() {
                break;
            }
            if screen.is_before(sprite, gap.depth) {
                let is_shut = gap.top >= gap.bottom;
                if is_shut || feet < screen.sill {
                    rows.end = rows.end.min(gap.bottom as usize);
                }
                if is_shut || head > screen.lintel {
                    rows.start = rows.start.max(gap.top as usize);
                }
            }
        }
        rows
    }
}

//! Lets a query test each line once, though it is in several cells.

use crate::doom::map::LineId;

#[derive(Debug, Default)]
pub(crate) struct Visits {
    /// By line, the last query that met it.
    stamps: Vec<u32>,
    query: u32,
}

impl Visits {
    #[inline]
    pub fn fit(&mut self, lines: usize) {
        if self.stamps.len() < lines {
            self.stamps.resize(lines, 0);
        }
    }

    #[inline]
    pub fn begin(&mut self) {
        if self.query == u32::MAX {
            self.stamps.fill(0);
            self.query = 0;
        }
        self.query += 1;
    }

    /// Returns whether this is the query's first visit.
    #[inline]
    pub fn visit(&mut self, line: LineId) -> bool {
        std::mem::replace(&mut self.stamps[line.index()], self.query) != self.query
    }
}

//! The frame in palette indexes.

use std::ops::Range;

/// How many indexes follow the last column, so that a wide store may run past the end of any.
pub(super) const SLACK: usize = 256;

/// Palette indexes, column by column, so that drawing down a wall writes in order.
#[derive(Debug, Default)]
pub(super) struct Frame {
    indexes: Vec<u8>,
    width: usize,
    height: usize,
    stride: usize,
}

impl Frame {
    /// Returns whether the size changed.
    pub fn resize(&mut self, width: usize, height: usize) -> bool {
        let changed = (width, height) != (self.width, self.height);
        if changed {
            // An odd number of cache lines spreads a row over all of the cache's sets.
            let stride = (height.div_ceil(64) | 1) * 64;
            *self = Self {
                indexes: vec![0; width.next_multiple_of(2) * stride + SLACK],
                width,
                height,
                stride,
            };
        }
        changed
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    #[inline]
    pub fn column(&mut self, x: usize) -> &mut [u8] {
        &mut self.indexes[x * self.stride..][..self.height]
    }

    /// A column and all that follows it, which is at least [`SLACK`] indexes.
    #[inline]
    pub fn column_onwards(&mut self, x: usize) -> &mut [u8] {
        &mut self.indexes[x * self.stride..]
    }

    /// The columns in twos. An odd one at the end has a blank beside it.
    pub fn column_pairs(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let pairs = self.indexes.chunks_exact(2 * self.stride).take(self.width.div_ceil(2));
        pairs.map(|pair| pair.split_at(self.stride))
    }

    /// Copies some rows of the column on its left to a column.
    pub fn repeat_column(&mut self, x: usize, rows: Range<usize>) {
        let left = (x - 1) * self.stride;
        self.indexes.copy_within(left + rows.start..left + rows.end, x * self.stride + rows.start);
    }

    pub fn fill(&mut self, index: u8) {
        self.indexes.fill(index);
    }
}

//! The frame in palette indexes, and the caller's pixels.

use std::ops::Range;

use super::art::Palette;

/// The caller's pixels, as `0xFFRRGGBB`, row by row.
#[derive(Debug)]
pub struct Canvas<'a> {
    pixels: &'a mut [u32],
    width: usize,
    height: usize,
    pitch: usize,
}

impl<'a> Canvas<'a> {
    /// `pitch` is the number of pixels from the start of one row to the next.
    ///
    /// # Panics
    /// If the pitch is less than the width, or the rows do not fit in `pixels`.
    pub fn new(pixels: &'a mut [u32], width: usize, height: usize, pitch: usize) -> Self {
        let needed = height.checked_sub(1).map_or(0, |last| last * pitch + width);
        assert!(width <= pitch && needed <= pixels.len(), "the canvas does not fit its pixels");
        Self { pixels, width, height, pitch }
    }

    /// The number of pixels in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// One row, counted from the top.
    pub fn row(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.pitch..][..self.width]
    }
}

/// How many rows are presented together: as many indexes as one load brings.
const BAND: usize = 16;

/// How many spare rows follow each column, so that a wide store may run past its end.
pub(super) const SLACK: usize = 8;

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
            let stride = ((height + SLACK).div_ceil(64) | 1) * 64;
            *self = Self { indexes: vec![0; width * stride], width, height, stride };
        }
        changed
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// A column, with at least [`SLACK`] rows after it that are never shown.
    #[inline]
    pub fn column(&mut self, x: usize) -> &mut [u8] {
        &mut self.indexes[x * self.stride..][..self.stride]
    }

    /// Copies some rows of the column on its left to a column.
    pub fn repeat_column(&mut self, x: usize, rows: Range<usize>) {
        let left = (x - 1) * self.stride;
        self.indexes.copy_within(left + rows.start..left + rows.end, x * self.stride + rows.start);
    }

    pub fn fill(&mut self, index: u8) {
        self.indexes.fill(index);
    }

    /// Writes its colours to a canvas of the same size.
    pub fn present(&self, palette: &Palette, canvas: &mut Canvas) {
        let mut band = vec![[0; BAND]; self.width];
        for top in (0..self.height).step_by(BAND) {
            for (piece, column) in band.iter_mut().zip(self.indexes.chunks_exact(self.stride)) {
                piece.copy_from_slice(&column[top..top + BAND]);
            }
            for y in 0..BAND.min(self.height - top) {
                for (pixel, piece) in canvas.row(top + y).iter_mut().zip(&band) {
                    *pixel = palette[usize::from(piece[y])];
                }
            }
        }
    }
}

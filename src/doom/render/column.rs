//! Scaling one column of a picture onto one column of the frame.

use std::ops::Range;

use super::art::{Picture, Shade};

/// One, in 32.32 fixed point.
const ONE: f64 = (1u64 << 32) as f64;

/// The first pixel whose centre is past an edge, kept between two limits.
#[inline]
pub(super) fn pixel_after(edge: f64, low: usize, high: usize) -> usize {
    ((edge + 0.5) as i32).max(low as i32).min(high as i32) as usize
}

/// Where a column of texels lies on the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    /// The row at which the first texel begins.
    pub top: f64,
    pub rows_per_texel: f64,
    pub texels_per_row: f64,
}

impl Stretch {
    pub fn new(top: f64, rows_per_texel: f64) -> Self {
        Self { top, rows_per_texel, texels_per_row: rows_per_texel.recip() }
    }

    /// Fills some rows of a column, repeating the texels above and below.
    #[inline]
    pub fn tile(&self, column: &mut [u8], rows: Range<usize>, texels: &[u8], shade: &Shade) {
        if !rows.is_empty() {
            let start = (rows.start as f64 + 0.5 - self.top) * self.texels_per_row;
            self.fill(&mut column[rows], texels, start, shade);
        }
    }

    /// Draws the solid parts of a picture's column, once, as far as they are within `window`.
    #[inline]
    pub fn paste(
        &self,
        column: &mut [u8],
        window: Range<usize>,
        (picture, x): (&Picture, usize),
        shade: &Shade,
    ) {
        for (rows, run) in self.solid_rows(window, picture, x) {
            let start = (rows.start as f64 + 0.5 - self.top) * self.texels_per_row;
            let start = (start - run.start as f64).max(0.0);
            self.fill(&mut column[rows], &picture.column(x)[run], start, shade);
        }
    }

    /// The rows of `window` that each solid run of a picture's column covers, and the run.
    #[inline]
    pub fn solid_rows(
        &self,
        window: Range<usize>,
        picture: &Picture,
        x: usize,
    ) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        let row = move |texel: usize| {
            pixel_after(self.top + texel as f64 * self.rows_per_texel, window.start, window.end)
        };
        let spans = picture.runs(x).map(move |run| (row(run.start)..row(run.end), run));
        spans.filter(|(rows, _)| !rows.is_empty())
    }

    /// `start` is the place among the texels of the first pixel's centre.
    fn fill(&self, mut pixels: &mut [u8], texels: &[u8], start: f64, shade: &Shade) {
        let end = (texels.len() as u64) << 32;
        let step = (self.texels_per_row * ONE) as i64 as u64;
        let mut at = (start * ONE) as i64 as u64;
        if at >= end {
            at = (at as i64).rem_euclid(end as i64) as u64;
        }
        if self.rows_per_texel > 1.5 {
            let done = self.magnify(pixels, texels, at, shade);
            at += done as u64 * step;
            pixels = &mut pixels[done..];
        }
        for pixel in pixels {
            if (at >> 32) as usize >= texels.len() {
                at %= end;
            }
            *pixel = shade[usize::from(texels[(at >> 32) as usize])];
            at = at.wrapping_add(step);
        }
    }

    /// Goes by texels, not by pixels: each is one wide store, which the next partly overwrites.
    /// Returns how many pixels are done, which may be a few short of all.
    #[inline]
    fn magnify(&self, pixels: &mut [u8], texels: &[u8], at: u64, shade: &Shade) -> usize {
        const STORE: usize = 8;
        let rows_per_texel = self.rows_per_texel.min(1e6);
        let stride = (rows_per_texel * ONE) as i64 as u64;
        let left_of_first = f64::from(!(at as u32)) * rows_per_texel;
        let mut next = left_of_first as i64 as u64 + (1 << 32);
        let (mut row, mut texel) = (0, (at >> 32) as usize);
        let mut advance = || {
            if texel >= texels.len() {
                texel = 0;
            }
            let found = (shade[usize::from(texels[texel])], (next >> 32) as usize);
            (texel, next) = (texel + 1, next + stride);
            found
        };
        if rows_per_texel < STORE as f64 {
            while let Some(run) = pixels.get_mut(row..row + STORE) {
                let (index, end) = advance();
                run.copy_from_slice(&[index; STORE]);
                row = end;
            }
        } else {
            while row < pixels.len() {
                let (index, end) = advance();
                let end = end.min(pixels.len());
                pixels[row..end].fill(index);
                row = end;
            }
        }
        row.min(pixels.len())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::doom::render::art::UNSHADED;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn every_pixel_shows_the_texel_under_its_centre(
            top in -300.0..300.0f64,
            scale in 0.05..20.0f64,
            height in 1..140u8,
            (first, count) in (0..50usize, 0..200usize),
        ) {
            let texels: Vec<u8> = (0..height).collect();
            let mut column = [255; 250];
            Stretch::new(top, scale).tile(&mut column, first..first + count, &texels, &UNSHADED);
            for (row, &index) in column.iter().enumerate() {
                let under = ((row as f64 + 0.5 - top) / scale).rem_euclid(height.into()) as u8;
                let is_drawn = (first..first + count).contains(&row);
                prop_assert_eq!(index, if is_drawn { under } else { 255 }, "row {}", row);
            }
        }
    }
}

//! Scaling one column of a picture onto one column of the frame.

use std::ops::Range;

use super::art::{Picture, Shade};
use super::frame::SLACK;

/// One, in 32.32 fixed point.
const ONE: f64 = (1u64 << 32) as f64;

/// The nearest integer to a number below 2⁵¹, and else any. It takes a third of a cast's time.
#[inline]
pub(super) fn nearest(number: f64) -> i64 {
    // Adding this leaves the integer in the low bits.
    const SHIFTER: f64 = (3u64 << 51) as f64;
    (number + SHIFTER).to_bits().wrapping_sub(SHIFTER.to_bits()) as i64
}

/// The first pixel whose centre is past an edge, kept between two limits.
#[inline]
pub(super) fn pixel_after(edge: f64, low: usize, high: usize) -> usize {
    nearest(edge).max(low as i64).min(high as i64) as usize
}

/// The centre of a pixel. Going by a signed number saves several instructions.
#[inline]
pub(super) fn centre_of(pixel: usize) -> f64 {
    f64::from(pixel as i32) + 0.5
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
            let start = (centre_of(rows.start) - self.top) * self.texels_per_row;
            self.fill(&mut column[rows.start..rows.end + SLACK], texels, start, shade);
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
            let start = (centre_of(rows.start) - self.top) * self.texels_per_row;
            let start = (start - f64::from(run.start as i32)).max(0.0);
            self.fill(
                &mut column[rows.start..rows.end + SLACK],
                &picture.column(x)[run],
                start,
                shade,
            );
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
            pixel_after(
                self.top + f64::from(texel as i32) * self.rows_per_texel,
                window.start,
                window.end,
            )
        };
        let spans = picture.runs(x).map(move |run| (row(run.start)..row(run.end), run));
        spans.filter(|(rows, _)| !rows.is_empty())
    }

    /// Fills all but the last [`SLACK`] pixels. `start` is the place among the texels of the first
    /// one's centre.
    #[inline]
    fn fill(&self, pixels: &mut [u8], texels: &[u8], start: f64, shade: &Shade) {
        let end = (texels.len() as u64) << 32;
        let mut at = nearest(start * ONE) as u64;
        if at >= end {
            at = (at as i64).rem_euclid(end as i64) as u64;
        }
        if self.rows_per_texel > SLACK as f64 {
            self.fill_with_tall_texels(pixels, texels, at, shade);
        } else if self.rows_per_texel > 1.0 {
            self.fill_with_short_texels(pixels, texels, at, shade);
        } else {
            self.fill_by_pixels(pixels, texels, at, shade);
        }
    }

    // Each loop is a function of its own, so that it has all the registers to itself.

    #[inline(never)]
    fn fill_with_tall_texels(&self, pixels: &mut [u8], texels: &[u8], at: u64, shade: &Shade) {
        let count = pixels.len() - SLACK;
        self.by_texels(count, texels, at, |rows, texel| {
            pixels[rows.start..rows.end.min(count)].fill(shade[usize::from(texel)]);
        });
    }

    /// Each texel is one wide store, which the next partly overwrites.
    #[inline(never)]
    fn fill_with_short_texels(&self, pixels: &mut [u8], texels: &[u8], at: u64, shade: &Shade) {
        let Some((shown, &beyond)) = pixels.split_last_chunk::<SLACK>() else { return };
        let count = shown.len();
        self.by_texels(count, texels, at, |rows, texel| {
            pixels[rows.start..][..SLACK].copy_from_slice(&[shade[usize::from(texel)]; SLACK]);
        });
        pixels[count..].copy_from_slice(&beyond);
    }

    #[inline(never)]
    fn fill_by_pixels(&self, pixels: &mut [u8], texels: &[u8], mut at: u64, shade: &Shade) {
        let (count, step) = (pixels.len() - SLACK, nearest(self.texels_per_row * ONE) as u64);
        for pixel in &mut pixels[..count] {
            let texel = texels.get((at >> 32) as usize).unwrap_or_else(|| {
                at %= (texels.len() as u64) << 32;
                &texels[(at >> 32) as usize]
            });
            *pixel = shade[usize::from(*texel)];
            at = at.wrapping_add(step);
        }
    }

    /// Gives `put` the rows of each texel from `at` on, until they reach `count`.
    #[inline(always)]
    fn by_texels(
        &self,
        count: usize,
        texels: &[u8],
        at: u64,
        mut put: impl FnMut(Range<usize>, u8),
    ) {
        const TALLEST_TEXEL: f64 = (1 << 18) as f64;
        let rows_per_texel = self.rows_per_texel.min(TALLEST_TEXEL);
        let stride = nearest(rows_per_texel * ONE) as u64;
        let mut edge = nearest(f64::from(!(at as u32)) * rows_per_texel) as u64 + (1 << 32);
        let (mut row, mut rest) = (0, &texels[(at >> 32) as usize..]);
        loop {
            for &texel in rest {
                if row >= count {
                    return;
                }
                let next = (edge >> 32) as usize;
                put(row..next, texel);
                (row, edge) = (next, edge + stride);
            }
            rest = texels;
        }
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
            let mut column = [255; 250 + SLACK];
            Stretch::new(top, scale).tile(&mut column, first..first + count, &texels, &UNSHADED);
            for (row, &index) in column.iter().enumerate() {
                let under = ((row as f64 + 0.5 - top) / scale).rem_euclid(height.into()) as u8;
                let is_drawn = (first..first + count).contains(&row);
                prop_assert_eq!(index, if is_drawn { under } else { 255 }, "row {}", row);
            }
        }
    }
}

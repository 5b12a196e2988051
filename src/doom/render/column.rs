//! Scaling one column of a picture onto one column of the frame.

use std::ops::Range;

use super::art::{Picture, Shade, Texels};
use super::frame::Frame;
use super::stroke::{Pace, Steps, Stroke};

/// One, in 32.32 fixed point.
const ONE: f64 = (1u64 << 32) as f64;

/// The nearest integer to a number below 2⁵¹, and else any. It takes a third of a cast's time.
#[inline]
pub(super) fn nearest(number: f64) -> i64 {
    // Adding this leaves the integer in the low bits.
    const SHIFTER: f64 = (3u64 << 51) as f64;
    (number + SHIFTER).to_bits().wrapping_sub(SHIFTER.to_bits()) as i64
}

/// A pixel that may be far off the frame, kept between two limits.
#[inline]
pub(super) fn kept_between(pixel: i64, low: usize, high: usize) -> usize {
    pixel.max(low as i64).min(high as i64) as usize
}

/// The first pixel whose centre is past an edge, kept between two limits.
#[inline]
pub(super) fn pixel_after(edge: f64, low: usize, high: usize) -> usize {
    kept_between(nearest(edge), low, high)
}

/// The centre of a pixel. Going by a signed number saves several instructions.
#[inline]
pub(super) fn centre_of(pixel: usize) -> f64 {
    f64::from(pixel as i32) + 0.5
}

/// Where a column of texels lies on the screen. Lengths are in 32.32 fixed point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    /// The row at which the first texel begins, less half a row, in 40.24.
    top: i64,
    rows_per_texel: u64,
    texels_per_row: u64,
}

impl Stretch {
    pub fn new(top: f64, rows_per_texel: f64) -> Self {
        Self::with_inverse(top, rows_per_texel, rows_per_texel.recip())
    }

    #[inline]
    pub fn with_inverse(top: f64, rows_per_texel: f64, texels_per_row: f64) -> Self {
        const GREATEST_SCALE: f64 = (1 << 18) as f64;
        let fixed = |scale: f64| nearest(scale.min(GREATEST_SCALE) * ONE) as u64;
        Self {
            top: nearest((top - 0.5) * (ONE / 256.0)),
            rows_per_texel: fixed(rows_per_texel),
            texels_per_row: fixed(texels_per_row),
        }
    }

    /// The first row whose centre is on a texel or past it, kept within a window.
    #[inline]
    pub fn row_of(&self, texel: usize, window: &Range<usize>) -> usize {
        // A row whose centre is on a run's end must not take its colour from the hole below.
        const ALMOST_ONE: i64 = (1 << 24) - (1 << 14);
        let edge =
            self.top.wrapping_add((self.rows_per_texel.wrapping_mul(texel as u64) >> 8) as i64);
        kept_between(edge.wrapping_add(ALMOST_ONE) >> 24, window.start, window.end)
    }

    /// The stroke for one or more rows of so many texels, which repeat above and below.
    #[inline]
    pub fn tiled(&self, rows: Range<usize>, texels: usize) -> Stroke {
        let (place, end) = (self.place_of(rows.start), (texels as i64) << 32);
        let start =
            if texels.is_power_of_two() { place & (end - 1) } else { place.rem_euclid(end) };
        self.stroke(rows, start as u64)
    }

    /// Fills some rows of a [`Frame::column_onwards`], repeating the texels above and below.
    #[inline]
    pub fn tile(&self, column: &mut [u8], rows: Range<usize>, texels: Texels, shade: &Shade) {
        if !rows.is_empty() {
            self.tiled(rows, texels.height()).draw(column, texels, shade);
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
            let [first, end] = [run.start, run.end].map(|texel| (texel as i64) << 32);
            let start = self.place_of(rows.start).max(first).min(end - 1);
            self.stroke(rows, start as u64).draw(column, picture.texels(x), shade);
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
        let row = move |texel| self.row_of(texel, &window);
        let spans = picture.runs(x).map(move |run| (row(run.start)..row(run.end), run));
        spans.filter(|(rows, _)| !rows.is_empty())
    }

    /// The place of a row's centre among the texels, in 32.32.
    #[inline]
    fn place_of(&self, row: usize) -> i64 {
        let rows = ((row as i64) << 24).wrapping_sub(self.top);
        ((i128::from(rows) * i128::from(self.texels_per_row as i64)) >> 24) as i64
    }

    #[inline]
    fn stroke(&self, rows: Range<usize>, start: u64) -> Stroke {
        let pace = if self.rows_per_texel > 1 << 32 {
            let rest = (u128::from(!(start as u32)) * u128::from(self.rows_per_texel)) >> 32;
            let (first, edge) = ((start >> 32) as usize, rest as u64 + (1 << 32));
            Pace::ByTexels(Steps { first, edge, height: self.rows_per_texel })
        } else {
            Pace::ByRows { start, step: self.texels_per_row }
        };
        Stroke { rows, pace }
    }
}

/// Pastes a picture's columns from left to right.
pub(super) struct Brush<'a> {
    picture: &'a Picture,
    stretch: Stretch,
    shade: &'a Shade,
    /// The arguments with which the next call would only repeat the last one.
    repeat: Option<(usize, usize, Range<usize>)>,
}

impl<'a> Brush<'a> {
    pub fn new(picture: &'a Picture, stretch: Stretch, shade: &'a Shade) -> Self {
        Self { picture, stretch, shade, repeat: None }
    }

    /// Draws the picture's `column` at `x`, as far as it is within `window`.
    #[inline]
    pub fn paste(&mut self, frame: &mut Frame, x: usize, column: usize, window: Range<usize>) {
        let repeat = self.repeat.replace((x + 1, column, window.clone()));
        if repeat == Some((x, column, window.clone())) {
            for (rows, _) in self.stretch.solid_rows(window, self.picture, column) {
                frame.repeat_column(x, rows);
            }
        } else {
            self.stretch.paste(frame.column_onwards(x), window, (self.picture, column), self.shade);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::doom::render::art::{Collage, UNSHADED};
    use crate::doom::render::frame::SLACK;

    /// One column whose texels are their own numbers from 1, but for some holes.
    fn ladder(height: u8, is_solid: impl Fn(u8) -> bool) -> Picture {
        let mut collage = Collage::new(1, height.into()).unwrap();
        (0..height).filter(|&y| is_solid(y)).for_each(|y| collage.put(0, y.into(), &[y + 1]));
        collage.finish()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn every_pixel_shows_the_texel_under_its_centre(
            top in -300.0..300.0f64,
            scale in (-4.0..6.0).prop_map(f64::exp2),
            height in prop_oneof![1..9u8, Just(64), 9..140u8],
            (first, count) in (0..50usize, 0..200usize),
        ) {
            let (picture, mut column) = (ladder(height, |_| true), [255; 250 + SLACK]);
            let rows = first..first + count;
            Stretch::new(top, scale).tile(&mut column, rows.clone(), picture.texels(0), &UNSHADED);
            for (row, &index) in column.iter().enumerate() {
                let under = ((row as f64 + 0.5 - top) / scale).rem_euclid(height.into()) as u8;
                let wanted = if rows.contains(&row) { under + 1 } else { 255 };
                prop_assert_eq!(index, wanted, "row {}", row);
            }
        }
    }

    #[test]
    fn a_hole_never_shows_where_an_edge_meets_a_centre() {
        let picture = ladder(40, |y| y % 5 < 3);
        for (halves, tenths) in (0..8).flat_map(|top| (1..200).map(move |scale| (top, scale))) {
            let mut column = [255; 250 + SLACK];
            let stretch = Stretch::new(f64::from(halves) / 2.0, f64::from(tenths) / 10.0);
            stretch.paste(&mut column, 0..250, (&picture, 0), &UNSHADED);
            assert!(column.iter().any(|&index| index != 255) || tenths < 10, "{stretch:?}");
            assert!(!column.contains(&0), "{stretch:?}");
        }
    }
}

//! The loops that copy a run of texels down a column, each for its own scale.

use std::ops::Range;

use super::art::{Shade, Texels};
use super::frame::SLACK;

/// A batch of texels begins within this many bits' worth of rows.
const OFFSET_BITS: u32 = 6;

/// Some rows of a column, and the texels that go there. Fractions are in 32.32.
#[derive(Clone, Debug)]
pub(super) struct Stroke {
    pub rows: Range<usize>,
    pub pace: Pace,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Pace {
    /// The first row's centre is at `start` among the texels, and each row goes `step` further.
    ByRows {
        start: u64,
        step: u64,
    },
    ByTexels(Steps),
}

impl Stroke {
    /// Draws in a column that has [`SLACK`] indexes after it, and leaves those as they were.
    #[inline(never)]
    pub fn draw(&self, column: &mut [u8], texels: Texels, shade: &Shade) {
        let (pixels, count) = (&mut column[self.rows.start..], self.rows.end - self.rows.start);
        let steps = match self.pace {
            Pace::ByRows { start, step } => {
                return fill_by_rows(&mut pixels[..count], texels.all(), start, step, shade);
            }
            Pace::ByTexels(steps) => steps,
        };
        match steps.height >> 32 {
            ..4 => steps.fill_in_batches::<4, 8>(pixels, count, texels, shade),
            4..8 => steps.fill_in_batches::<8, 8>(pixels, count, texels, shade),
            8..16 => steps.fill_in_batches::<16, 4>(pixels, count, texels, shade),
            _ => steps.fill_one_by_one(&mut pixels[..count], texels.all(), shade),
        }
    }
}

#[inline(never)]
fn fill_by_rows(pixels: &mut [u8], texels: &[u8], mut at: u64, step: u64, shade: &Shade) {
    for pixel in pixels {
        let texel = texels.get((at >> 32) as usize).unwrap_or_else(|| {
            at %= (texels.len() as u64) << 32;
            &texels[(at >> 32) as usize]
        });
        *pixel = shade[usize::from(*texel)];
        at = at.wrapping_add(step);
    }
}

/// Texels that are taller than a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Steps {
    /// The texel of the first row.
    pub first: usize,
    /// How many rows in the second begins.
    pub edge: u64,
    /// How many rows tall each is.
    pub height: u64,
}

impl Steps {
    /// Each texel is one store of `WIDE` pixels, which the next partly overwrites. What the last
    /// batch writes past `count` is put back.
    #[inline(always)]
    fn fill_in_batches<const WIDE: usize, const BATCH: usize>(
        self,
        pixels: &mut [u8],
        count: usize,
        texels: Texels,
        shade: &Shade,
    ) {
        let reach = (1 << OFFSET_BITS) + WIDE;
        const { assert!(WIDE * BATCH <= 1 << OFFSET_BITS && (1 << OFFSET_BITS) + WIDE <= SLACK) };
        let store = |pixels: &mut [u8], texel: u8| {
            pixels[..WIDE].copy_from_slice(&[shade[usize::from(texel)]; WIDE]);
        };
        // So a batch fits if it begins before `count`.
        let pixels = &mut pixels[..count + reach - 1];
        let beyond: [[u8; WIDE]; BATCH] =
            *pixels[count..].as_chunks().0.first_chunk().expect("a batch is within reach");
        store(pixels, texels.all()[self.first]);
        let (mut edge, mut next) = (self.edge, self.first + 1);
        while let Some(window) =
            pixels.get_mut((edge >> 32) as usize..(edge >> 32) as usize + reach)
        {
            // With the row in the top bits, the compiler sees that it is in the window.
            let mut offset = u64::from(edge as u32) << (32 - OFFSET_BITS);
            for &texel in texels.batch::<BATCH>(&mut next) {
                store(&mut window[(offset >> (64 - OFFSET_BITS)) as usize..], texel);
                offset = offset.wrapping_add(self.height << (32 - OFFSET_BITS));
            }
            edge += self.height * BATCH as u64;
        }
        pixels[count..][..WIDE * BATCH].copy_from_slice(beyond.as_flattened());
    }

    #[inline(never)]
    fn fill_one_by_one(self, pixels: &mut [u8], texels: &[u8], shade: &Shade) {
        let (mut row, mut edge) = (0, self.edge);
        for &texel in texels[self.first..].iter().chain(texels.iter().cycle()) {
            let end = pixels.len().min((edge >> 32) as usize);
            pixels[row..end].fill(shade[usize::from(texel)]);
            if end == pixels.len() {
                break;
            }
            (row, edge) = (end, edge + self.height);
        }
    }
}

//! The texels of a floor or ceiling, eight rows at a time.
//!
//! Along a row, the place on the flat moves by the same step from column to column. Places are
//! 6.10 fixed point, which goes round as the flat does. That is too coarse to step across the whole
//! frame, so each band of columns steps from its own middle.

use std::ops::Range;

use wide::bytemuck::{cast, cast_slice};
use wide::{f32x8, i16x8, u16x8};

use super::lens::Lens;
use crate::doom::render::art::{FLAT_AREA, FLAT_SIDE, LitFlat, SHADES};
use crate::doom::render::column::{centre_of, nearest};
use crate::doom::render::frame::Frame;
use crate::doom::render::light::Lighting;

/// A flat this far off is one shade brighter than one at the horizon, and one half as far two.
const GLOW_DISTANCE: f64 = 1200.0;

const LANES: usize = 8;
const BAND_COLUMNS: usize = 32;
const ONE_TEXEL: f64 = 1024.0;

/// As many shades of a [`LitFlat`] as 16 bits can index, which needs no check.
type Page = [u8; 1 << 16];
const PAGE_SHADES: usize = size_of::<Page>() / FLAT_AREA;

/// A flat as a wall's sector has it.
pub struct Surface<'a> {
    pub texels: &'a LitFlat,
    /// Its distance from the eye's level.
    pub drop: f64,
    pub gloom: i32,
    pub lighting: Lighting,
}

impl Surface<'_> {
    /// How far a ray goes across and down the flat for each unit of reach.
    fn per_reach(&self, [east, north]: [f64; 2]) -> [f32; 2] {
        [east, -north].map(|part| (part * self.drop * ONE_TEXEL) as f32)
    }

    /// Light is linear in rows from the horizon.
    #[inline]
    fn shade(&self, lens: &Lens, row: usize) -> usize {
        let glow_per_row = GLOW_DISTANCE / (self.drop * lens.down);
        let glow = (centre_of(row) - lens.horizon).abs() * glow_per_row;
        self.lighting.shade(self.gloom, nearest(glow.min(64.0) - 0.5) as i32)
    }
}

/// Eight rows of the surface in hand. Pairs are across and down the flat.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    /// The place in the middle column of the band in hand.
    middle: [u16x8; 2],
    step: [u16x8; 2],
    /// Where each row's shade begins in the page.
    shade: u16x8,
}

/// What a frame's flats share, by block of rows.
#[derive(Debug, Default)]
pub struct Flats {
    /// How far ahead each row meets a plane one unit above or below the eye.
    reaches: Vec<f32x8>,
    /// The eye's place on a flat.
    origin: [f32; 2],
    blocks: Vec<Block>,
    /// For the column in hand, each row's index into the page.
    places: Vec<u16x8>,
}

impl Flats {
    pub fn prepare(&mut self, lens: &Lens) {
        let reach = |row| (lens.down / (centre_of(row) - lens.horizon).abs()) as f32;
        let block = |first| f32x8::new(std::array::from_fn(|lane| reach(first + lane)));
        self.reaches.clear();
        self.reaches.extend((0..lens.rows + LANES).step_by(LANES).map(block));
        self.blocks.resize(self.reaches.len(), Block::default());
        self.places.resize(self.reaches.len(), u16x8::ZERO);
        let on_flat = |place: f64| (place.rem_euclid(FLAT_SIDE as f64) * ONE_TEXEL) as f32;
        self.origin = [lens.camera.x, -lens.camera.y].map(on_flat);
    }

    /// Fills those rows of some columns that are within `rows`, all on one side of the horizon.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        lens: &Lens,
        surface: &Surface,
        rows: Range<usize>,
        columns: impl Iterator<Item = (usize, Range<usize>)> + Clone,
    ) {
        let [top, bottom] = [rows.start, rows.end - 1].map(|row| surface.shade(lens, row));
        if top.abs_diff(bottom) >= PAGE_SHADES {
            let middle = rows.start.midpoint(rows.end);
            self.draw(frame, lens, surface, rows.start..middle, columns.clone());
            return self.draw(frame, lens, surface, middle..rows.end, columns);
        }
        let first_shade = top.min(bottom).min(SHADES - PAGE_SHADES);
        let page = surface.texels[first_shade * FLAT_AREA..].first_chunk().expect("a page fits");
        self.take_up(lens, surface, rows.clone(), first_shade);
        let (mut middle, mut aimed) = (0, 0..0);
        for (x, wanted) in columns {
            let rows = wanted.start.max(rows.start)..wanted.end.min(rows.end);
            if rows.is_empty() {
                continue;
            }
            let (blocks, own_middle) = (blocks_of(&rows), x - x % BAND_COLUMNS + BAND_COLUMNS / 2);
            if own_middle != middle {
                (middle, aimed) = (own_middle, blocks.start..blocks.start);
            }
            if blocks.start < aimed.start || blocks.end > aimed.end {
                let ray = surface.per_reach(lens.ray(middle));
                self.aim(blocks.start..aimed.start, ray);
                self.aim(aimed.end..blocks.end, ray);
                aimed = blocks.start.min(aimed.start)..blocks.end.max(aimed.end);
            }
            self.trace(blocks, x.wrapping_sub(middle) as u16);
            self.fill(frame.column_onwards(x), rows, page);
        }
    }

    /// Finds the shades and steps of some rows of a surface.
    fn take_up(&mut self, lens: &Lens, surface: &Surface, rows: Range<usize>, first_shade: usize) {
        let step = surface.per_reach(lens.ray_step());
        for block in blocks_of(&rows) {
            self.blocks[block].step = step.map(|step| fixed(self.reaches[block] * step));
        }
        for row in rows {
            let shade = surface.shade(lens, row).saturating_sub(first_shade);
            self.blocks[row / LANES].shade.as_mut_array()[row % LANES] = (shade * FLAT_AREA) as u16;
        }
    }

    /// Finds the places in a band's middle column, which goes `ray` for each unit of reach.
    #[inline(never)]
    fn aim(&mut self, blocks: Range<usize>, ray: [f32; 2]) {
        for block in blocks {
            let place = |axis: usize| fixed(self.reaches[block] * ray[axis] + self.origin[axis]);
            self.blocks[block].middle = [place(0), place(1)];
        }
    }

    /// Finds the places in a column that is so many from its band's middle.
    #[inline(always)]
    fn trace(&mut self, blocks: Range<usize>, steps: u16) {
        for (places, block) in self.places[blocks.clone()].iter_mut().zip(&self.blocks[blocks]) {
            let along = |axis: usize| block.middle[axis] + block.step[axis] * u16x8::splat(steps);
            *places = along(0) >> 10 | along(1) >> 10 << 6 | block.shade;
        }
    }

    /// Fills traced rows of a column that has slack after it.
    #[inline(always)]
    fn fill(&self, column: &mut [u8], rows: Range<usize>, page: &Page) {
        let lanes = rows.start..rows.start + rows.len().next_multiple_of(LANES);
        let beyond: [u8; LANES] = *column[rows.end..].first_chunk().expect("there is slack");
        let (places, _) = cast_slice::<_, u16>(&self.places)[lanes.clone()].as_chunks::<LANES>();
        for (pixels, places) in column[lanes].as_chunks_mut::<LANES>().0.iter_mut().zip(places) {
            // Gathered in a register, they take one store.
            let texels = places.iter().map(|&place| u64::from(page[usize::from(place)]));
            let word = texels.zip(0..).fold(0, |word, (texel, lane)| word | texel << (8 * lane));
            *pixels = word.to_le_bytes();
        }
        column[rows.end..][..LANES].copy_from_slice(&beyond);
    }
}

#[inline]
fn blocks_of(rows: &Range<usize>) -> Range<usize> {
    rows.start / LANES..rows.end.div_ceil(LANES)
}

/// The low bits of the nearest integers.
#[inline]
fn fixed(numbers: f32x8) -> u16x8 {
    cast(i16x8::from_i32x8_truncate(numbers.fast_round_int()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::doom::render::Camera;
    use crate::doom::render::painter::Layout;

    const UNTOUCHED: u8 = 255;

    /// Draws a flat whose texels are worked out from their places in the [`LitFlat`].
    fn drawn(
        lens: &Lens,
        like: &Surface,
        rows: &[Range<usize>],
        texel: fn(usize) -> usize,
    ) -> Frame {
        let texels: Vec<u8> = (0..size_of::<LitFlat>()).map(|place| texel(place) as u8).collect();
        let surface = Surface { texels: texels.first_chunk().unwrap(), ..*like };
        let (mut flats, mut frame) = (Flats::default(), Frame::default());
        frame.resize(lens.width, lens.rows);
        frame.fill(UNTOUCHED);
        flats.prepare(lens);
        let all = rows.iter().cloned().reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        flats.draw(&mut frame, lens, &surface, all.unwrap(), rows.iter().cloned().enumerate());
        frame
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 24,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn every_pixel_shows_the_texel_under_its_centre_in_its_rows_shade(
            [x, y, yaw] in prop::array::uniform3(-3000.0..3000.0f64),
            drop in (0.0..8.0).prop_map(f64::exp2),
            gloom in 0..=60,
            fixed in prop_oneof![3 => Just(None), 1 => Just(Some(SHADES - 1))],
            first_row in prop_oneof![Just(0), Just(75)],
            spans in prop::collection::vec((0..40usize, 1..36usize), 200),
        ) {
            let camera = Camera { x, y, yaw, ..Camera::default() };
            let lens = Lens::new(camera, Layout::new(200, 150), 200, 150);
            let mut lighting = Lighting::default();
            lighting.fixed = fixed;
            let surface = Surface { texels: &[0; size_of::<LitFlat>()], drop, gloom, lighting };
            let rows: Vec<_> =
                spans.iter().map(|(top, count)| first_row + top..first_row + top + count).collect();
            let parts: [fn(usize) -> usize; 3] =
                [|at| at % FLAT_SIDE, |at| at % FLAT_AREA / FLAT_SIDE, |at| at / FLAT_AREA];
            let mut frames = parts.map(|part| drawn(&lens, &surface, &rows, part));
            for (column, row) in (0..200).flat_map(|x| (0..150).map(move |y| (x, y))) {
                let [across, down, shade] =
                    frames.each_mut().map(|frame| frame.column(column)[row]);
                if !rows[column].contains(&row) {
                    prop_assert_eq!([across, down, shade], [UNTOUCHED; 3]);
                    continue;
                }
                prop_assert_eq!(usize::from(shade), surface.shade(&lens, row));
                let depth = drop * lens.down / (centre_of(row) - lens.horizon).abs();
                let [east, north] = lens.ray(column).map(|part| part * depth);
                for (texel, place) in [(across, x + east), (down, -y - north)] {
                    let inside = (place - f64::from(texel) + 32.0).rem_euclid(64.0) - 32.0;
                    prop_assert!((-0.02..1.02).contains(&inside), "{column}, {row}: {inside}");
                }
            }
        }
    }
}

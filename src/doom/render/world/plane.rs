//! Floors, ceilings and the sky, a column at a time.

use std::ops::Range;
use std::sync::Arc;

use wide::{f32x8, u32x8};

use super::Scene;
use super::lens::Lens;
use crate::doom::game::Game;
use crate::doom::map::SKY_FLAT;
use crate::doom::render::art::{Art, FLAT_AREA, FLAT_SIDE, LitFlat, Picture};
use crate::doom::render::column::{Stretch, centre_of, nearest, pixel_after};
use crate::doom::wad::Name;

/// A flat this far off is one shade brighter than one at the horizon, and one half as far two.
const GLOW_DISTANCE: f64 = 1200.0;

/// Adding this to a coordinate leaves it in the float's low bits, with six bits of fraction. So
/// the bits of the coordinate down a flat are already those of its row's place.
const SHIFTER: f64 = (3 << 16) as f64;

/// How many rows are drawn together.
const LANES: usize = 8;

const SKY_COLUMNS_PER_TURN: f64 = 1024.0;
const SKY_ROWS_ABOVE_HORIZON: f64 = 100.0;

/// A floor or a ceiling.
pub enum Plane {
    Sky,
    Flat {
        texels: Arc<LitFlat>,
        /// Its distance from the eye's level.
        drop: f64,
        gloom: i32,
    },
}

/// What all of a frame's planes share.
#[derive(Debug, Default)]
pub struct Backdrop {
    /// For each row, how far ahead it meets a plane one unit above or below the eye.
    reaches: Vec<f32>,
    /// The eye's place on a flat, plus the shifter.
    origin: [f32; 2],
    /// For each row of the plane in hand, where its shade begins in a [`LitFlat`].
    shades: Vec<u32>,
    /// For each row of the column in hand, its place in a [`LitFlat`].
    places: Vec<u32x8>,
    sky: Option<Sky>,
}

#[derive(Debug)]
struct Sky {
    picture: Arc<Picture>,
    stretch: Stretch,
    /// What is above the picture, for a tall frame or a raised camera.
    zenith: u8,
}

impl Backdrop {
    pub fn prepare(&mut self, lens: &Lens, art: &mut Art, game: &Game, rows_per_texel: f64) {
        let reach = |row| lens.down / (row as f64 + 0.5 - lens.horizon).abs();
        self.reaches.clear();
        self.reaches.extend((0..lens.rows + LANES).map(|row| reach(row) as f32));
        self.shades.resize(self.reaches.len(), 0);
        self.places.resize(lens.rows.div_ceil(LANES), u32x8::ZERO);
        let on_flat = |place: f64| (place.rem_euclid(FLAT_SIDE as f64) + SHIFTER) as f32;
        self.origin = [lens.camera.x, -lens.camera.y].map(on_flat);
        self.sky = art.wall(sky_name(game), 0).map(|picture| {
            let mut votes = [0; 256];
            (0..picture.width).for_each(|x| votes[usize::from(picture.texels(x).all()[0])] += 1);
            let zenith = (0..=255).max_by_key(|&index| votes[usize::from(index)]).unwrap_or(0);
            let top = lens.horizon - SKY_ROWS_ABOVE_HORIZON * rows_per_texel;
            Sky { picture, stretch: Stretch::new(top, rows_per_texel), zenith }
        });
    }

    /// Fills some rows of a column with slack after it, whose ray goes so far east and north for
    /// each unit of reach.
    #[inline(always)]
    fn fill(
        &mut self,
        column: &mut [u8],
        rows: Range<usize>,
        texels: &LitFlat,
        [east, north]: [f32; 2],
    ) {
        let [across, down] = self.origin;
        let lanes = rows.start..rows.start + rows.len().next_multiple_of(LANES);
        let beyond: [u8; LANES] = *column[rows.end..].first_chunk().expect("there is slack");
        let places = &mut self.places[..lanes.len() / LANES];
        let reaches = self.reaches[lanes.clone()].as_chunks::<LANES>().0;
        let shades = self.shades[lanes.clone()].as_chunks::<LANES>().0;
        for ((places, &reach), &shade) in places.iter_mut().zip(reaches).zip(shades) {
            let reach = f32x8::new(reach);
            let (u, v) = ((reach * east + across).to_bits(), (reach * -north + down).to_bits());
            *places = (v & u32x8::splat(63 << 6)) | (u >> 6 & u32x8::splat(63)) | u32x8::new(shade);
        }
        for (pixels, places) in column[lanes].as_chunks_mut::<LANES>().0.iter_mut().zip(&*places) {
            for (pixel, &place) in pixels.iter_mut().zip(places.as_array()) {
                *pixel = texels[place as usize];
            }
        }
        column[rows.end..][..LANES].copy_from_slice(&beyond);
    }
}

fn sky_name(game: &Game) -> Name {
    let map = game.map_id();
    Name::new(match (map.episode, map.number) {
        (0, 12..=20) | (2, _) => "SKY2",
        (0, 21..) | (3, _) => "SKY3",
        (4, _) => "SKY4",
        _ => "SKY1",
    })
}

impl Scene<'_> {
    /// A plane at a height above the eye.
    pub fn plane(&mut self, flat: Name, height: f64, light: i16) -> Plane {
        if flat == SKY_FLAT {
            return Plane::Sky;
        }
        Plane::Flat {
            texels: self.art.flat(flat, self.moment.level.time()),
            drop: height.abs(),
            gloom: self.lighting.gloom(light, 0),
        }
    }

    /// Fills one or more rows of each of some columns.
    #[inline(never)]
    pub fn draw_plane(
        &mut self,
        plane: &Plane,
        columns: impl Iterator<Item = (usize, Range<usize>)> + Clone,
    ) {
        let &Plane::Flat { ref texels, drop, gloom } = plane else {
            return columns.for_each(|(x, rows)| self.draw_sky(x, rows));
        };
        let spans = columns.clone().map(|(_, rows)| rows);
        let Some(rows) = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) else {
            return;
        };
        self.light_rows(rows, drop, gloom);
        for (x, rows) in columns {
            let ray = self.lens.ray(x).map(|part| (part * drop) as f32);
            self.backdrop.fill(self.frame.column_onwards(x), rows, texels, ray);
        }
    }

    /// Works out the shade of some rows of a flat. Light is linear in rows from the horizon.
    fn light_rows(&mut self, rows: Range<usize>, drop: f64, gloom: i32) {
        let glow_per_row = GLOW_DISTANCE / (drop * self.lens.down);
        for (row, shade) in rows.clone().zip(&mut self.backdrop.shades[rows]) {
            let glow = ((centre_of(row) - self.lens.horizon).abs() * glow_per_row).min(64.0);
            *shade = (self.lighting.shade(gloom, nearest(glow - 0.5) as i32) * FLAT_AREA) as u32;
        }
    }

    fn draw_sky(&mut self, x: usize, rows: Range<usize>) {
        let Some(Sky { picture, stretch, zenith }) = &self.backdrop.sky else { return };
        let (column, shade) = (self.frame.column_onwards(x), &self.colors.shades[0]);
        let texels = picture.texels(picture.wrap(self.lens.bearing(x) * SKY_COLUMNS_PER_TURN));
        let top = pixel_after(stretch.top, rows.start, rows.end);
        column[rows.start..top].fill(*zenith);
        stretch.tile(column, top..rows.end, texels, shade);
    }
}

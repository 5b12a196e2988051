//! Floors, ceilings and the sky, a column at a time.

use std::ops::Range;
use std::sync::Arc;

use super::Scene;
use super::lens::Lens;
use crate::doom::game::Game;
use crate::doom::map::SKY_FLAT;
use crate::doom::render::art::{Art, FLAT_SIDE, Flat, Picture};
use crate::doom::render::column::{Stretch, pixel_after};
use crate::doom::wad::Name;

/// A flat this far off is one shade brighter than one at the horizon, and one half as far two.
const GLOW_DISTANCE: f64 = 1200.0;

/// Adding this to a coordinate leaves it in the float's low bits, with eight bits of fraction.
/// Unlike a cast, that compiles to vector instructions.
const SHIFTER: f64 = (3 << 14) as f64;

/// Texels are found for a multiple of this many rows, which leaves the vector loop no tail.
const LANES: usize = 8;

const SKY_COLUMNS_PER_TURN: f64 = 1024.0;
const SKY_ROWS_ABOVE_HORIZON: f64 = 100.0;

/// A floor or a ceiling.
pub enum Plane {
    Sky,
    Flat {
        texels: Arc<Flat>,
        /// Its distance from the eye's level.
        drop: f64,
        gloom: i32,
        /// How many rows each shade lasts, in 48.16. Light is linear in rows from the horizon.
        band: i64,
    },
}

/// What all of a frame's planes share.
#[derive(Debug, Default)]
pub struct Backdrop {
    /// For each row, how far ahead it meets a plane one unit above or below the eye.
    reaches: Vec<f32>,
    /// The eye's place on a flat, plus the shifter.
    origin: [f32; 2],
    /// For each row of the column in hand, its texel.
    texels: Vec<u32>,
    /// In 48.16, less half a row.
    horizon: i64,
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
        self.texels.resize(self.reaches.len(), 0);
        let on_flat = |place: f64| (place.rem_euclid(FLAT_SIDE as f64) + SHIFTER) as f32;
        self.origin = [lens.camera.x, -lens.camera.y].map(on_flat);
        self.horizon = ((lens.horizon - 0.5) * 65536.0) as i64;
        self.sky = art.wall(sky_name(game), 0).map(|picture| {
            let mut votes = [0; 256];
            (0..picture.width).for_each(|x| votes[usize::from(picture.column(x)[0])] += 1);
            let zenith = (0..=255).max_by_key(|&index| votes[usize::from(index)]).unwrap_or(0);
            let top = lens.horizon - SKY_ROWS_ABOVE_HORIZON * rows_per_texel;
            Sky { picture, stretch: Stretch::new(top, rows_per_texel), zenith }
        });
    }

    /// Finds the texel in each of some rows. `ray` is how far the column goes east and north for
    /// each unit of reach.
    #[inline]
    fn trace(&mut self, [east, north]: [f32; 2], rows: Range<usize>) {
        let rows = rows.start..rows.start + rows.len().next_multiple_of(LANES);
        let [across, down] = self.origin;
        for (texel, reach) in self.texels[rows.clone()].iter_mut().zip(&self.reaches[rows]) {
            let (u, v) = ((across + east * reach).to_bits(), (down - north * reach).to_bits());
            *texel = (v >> 2 & !63) | (u >> 8 & 63);
        }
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
            band: (height.abs() * self.lens.down / GLOW_DISTANCE * 65536.0).clamp(1.0, 1e12) as i64
                | 1,
        }
    }

    /// Fills rows that are all on one side of the horizon, unless they are sky.
    #[inline]
    pub fn draw_plane(&mut self, plane: &Plane, x: usize, rows: Range<usize>) {
        if !rows.is_empty() {
            self.fill_plane(plane, x, rows);
        }
    }

    fn fill_plane(&mut self, plane: &Plane, x: usize, rows: Range<usize>) {
        let &Plane::Flat { ref texels, drop, gloom, band } = plane else {
            return self.draw_sky(x, rows);
        };
        self.backdrop.trace(self.lens.ray(x).map(|part| (part * drop) as f32), rows.clone());
        let (column, horizon) = (self.frame.column(x), self.backdrop.horizon);
        let below = ((rows.start as i64) << 16) - horizon;
        let glow = (below.abs() / band).min(gloom.into());
        // A ceiling darkens on the way down, and a floor brightens.
        let (change, mut edge) =
            if below < 0 { (-1, horizon - glow * band) } else { (1, horizon + (glow + 1) * band) };
        let (mut row, mut glow) = (rows.start, glow as i32);
        while row < rows.end {
            let shade = &self.colors.shades[self.lighting.shade(gloom, glow)];
            glow += change;
            let is_last = !(0..=gloom).contains(&glow);
            let end = if is_last {
                rows.end
            } else {
                ((edge >> 16) + 1).clamp(row as i64, rows.end as i64) as usize
            };
            edge += band;
            for (pixel, &texel) in column[row..end].iter_mut().zip(&self.backdrop.texels[row..end])
            {
                *pixel = shade[usize::from(texels[texel as usize % texels.len()])];
            }
            row = end;
        }
    }

    fn draw_sky(&mut self, x: usize, rows: Range<usize>) {
        let Some(Sky { picture, stretch, zenith }) = &self.backdrop.sky else { return };
        let (column, shade) = (self.frame.column(x), &self.colors.shades[0]);
        let texels = picture.column(picture.wrap(self.lens.bearing(x) * SKY_COLUMNS_PER_TURN));
        let top = pixel_after(stretch.top, rows.start, rows.end);
        column[rows.start..top].fill(*zenith);
        stretch.tile(column, top..rows.end, texels, shade);
    }
}

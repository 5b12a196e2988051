//! Floors, ceilings and the sky, a column at a time.

use std::ops::Range;
use std::sync::Arc;

use super::Scene;
use super::lens::Lens;
use crate::doom::game::Game;
use crate::doom::map::SKY_FLAT;
use crate::doom::render::art::{Art, Flat, Picture};
use crate::doom::render::column::{Stretch, pixel_after};
use crate::doom::wad::Name;

/// A flat this far off is one shade brighter than one at the horizon, and one half as far two.
const GLOW_DISTANCE: f64 = 1200.0;

// A place on a flat is two 6.26 numbers in one word, so that one product moves both. The product's
// 26 bits of fraction come from its two factors.
const REACH_ONE: f64 = (1 << 14) as f64;
const RAY_ONE: f64 = (1 << 12) as f64;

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
        /// How many rows each shade lasts. Light is linear in the distance from the horizon.
        band: f64,
    },
}

/// What all of a frame's planes share.
#[derive(Debug, Default)]
pub struct Backdrop {
    /// For each row, how far ahead it meets a plane one unit above or below the eye.
    reaches: Vec<u64>,
    origin: u64,
    sky: Option<Sky>,
}

#[derive(Debug)]
struct Sky {
    picture: Arc<Picture>,
    stretch: Stretch,
    /// What is above the picture, for a tall frame or a raised camera.
    zenith: u8,
}

fn pack([east, north]: [f64; 2], one: f64) -> u64 {
    (((-north * one) as i64 as u64) << 32).wrapping_add((east * one) as i64 as u64)
}

impl Backdrop {
    pub fn prepare(&mut self, lens: &Lens, art: &mut Art, game: &Game, rows_per_texel: f64) {
        let reach = |row| lens.down / (row as f64 + 0.5 - lens.horizon).abs();
        self.reaches.clear();
        self.reaches.extend((0..lens.rows).map(|row| (reach(row) * REACH_ONE) as u64));
        self.origin = pack([lens.camera.x, lens.camera.y], REACH_ONE * RAY_ONE);
        self.sky = art.wall(sky_name(game), 0).map(|picture| {
            let mut votes = [0; 256];
            (0..picture.width).for_each(|x| votes[usize::from(picture.column(x)[0])] += 1);
            let zenith = (0..=255).max_by_key(|&index| votes[usize::from(index)]).unwrap_or(0);
            let top = lens.horizon - SKY_ROWS_ABOVE_HORIZON * rows_per_texel;
            Sky { picture, stretch: Stretch::new(top, rows_per_texel), zenith }
        });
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
            band: height.abs() * self.lens.down / GLOW_DISTANCE,
        }
    }

    /// Fills rows that are all on one side of the horizon, unless they are sky.
    pub fn draw_plane(&mut self, plane: &Plane, x: usize, rows: Range<usize>) {
        if rows.is_empty() {
            return;
        }
        let &Plane::Flat { ref texels, drop, gloom, band } = plane else {
            return self.draw_sky(x, rows);
        };
        let (column, horizon) = (self.frame.column(x), self.lens.horizon);
        let (origin, ray) = (self.backdrop.origin, pack(self.lens.ray(x), drop * RAY_ONE));
        let below = rows.start as f64 + 0.5 - horizon;
        let mut glow = ((below.abs() / band) as i32).min(gloom);
        let mut row = rows.start;
        while row < rows.end {
            let shade = &self.colors.shades[self.lighting.shade(gloom, glow)];
            let edge = if below < 0.0 {
                glow -= 1;
                horizon - f64::from(glow + 1) * band
            } else {
                glow += 1;
                horizon + f64::from(glow) * band
            };
            let is_last = !(0..=gloom).contains(&glow);
            let end = if is_last { rows.end } else { pixel_after(edge, row, rows.end) };
            for (pixel, reach) in column[row..end].iter_mut().zip(&self.backdrop.reaches[row..end])
            {
                let place = origin.wrapping_add(ray.wrapping_mul(*reach));
                let texel = (place >> 58 << 6) as usize | (place as u32 >> 26) as usize;
                *pixel = shade[usize::from(texels[texel])];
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

//! Floors, ceilings and the sky, a column at a time.

use std::ops::Range;
use std::sync::Arc;

use super::Scene;
use super::flat::{Flats, Surface};
use super::lens::Lens;
use crate::doom::game::Game;
use crate::doom::map::SKY_FLAT;
use crate::doom::render::art::{Art, LitFlat, Picture};
use crate::doom::render::column::Stretch;
use crate::doom::wad::Name;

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
    flats: Flats,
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
        self.flats.prepare(lens);
        self.sky = art.wall(sky_name(game), 0).map(|picture| {
            let mut votes = [0; 256];
            (0..picture.width).for_each(|x| votes[usize::from(picture.texels(x).all()[0])] += 1);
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
        let surface = Surface { texels, drop, gloom, lighting: self.lighting };
        self.backdrop.flats.draw(self.frame, &self.lens, &surface, rows, columns);
    }

    fn draw_sky(&mut self, x: usize, rows: Range<usize>) {
        let Some(Sky { picture, stretch, zenith }) = &self.backdrop.sky else { return };
        let (column, shade) = (self.frame.column_onwards(x), &self.colors.shades[0]);
        let texels = picture.texels(picture.wrap(self.lens.bearing(x) * SKY_COLUMNS_PER_TURN));
        let top = stretch.row_of(0, &rows);
        column[rows.start..top].fill(*zenith);
        stretch.tile(column, top..rows.end, texels, shade);
    }
}

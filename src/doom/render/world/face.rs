//! The columns of one wall, and of the floor and ceiling in front of it.
//!
//! Each step is taken for all columns before the next. Sums done ahead in a loop of their own
//! overlap, where between two loops of unknown length the processor would wait for each.

use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use super::Scene;
use super::cover::Screen;
use super::lens::{Lens, Seen};
use super::plane::Plane;
use super::sprite::Veil;
use crate::doom::render::art::Picture;
use crate::doom::render::column::{Stretch, kept_between};
use crate::doom::render::stroke::Stroke;

/// Keep depths and heights within bounds where a wall is seen edge on, or touches the eye.
const LEAST_NEARNESS: f64 = 1e-5;
const GREATEST_NEARNESS: f64 = 1e2;

/// A texture, and the height of its top above the eye.
pub struct Hanging {
    pub picture: Arc<Picture>,
    pub top: f64,
}

/// All that a wall's columns share. Heights are measured from the eye.
pub struct Face {
    pub screen: Screen,
    /// One over the line's signed distance from the eye.
    pub closeness: f64,
    /// The texture's column at the point of the line that is nearest to the eye.
    pub along: f64,
    pub gloom: i32,
    /// The front's ceiling, the opening's top and bottom, and the front's floor.
    pub heights: [f64; 4],
    /// A plane that goes on unchanged behind the wall is left to the next wall.
    pub ceiling: Option<Plane>,
    pub floor: Option<Plane>,
    /// Upper and lower. The whole of a one-sided wall counts as upper.
    pub parts: [Option<Hanging>; 2],
    pub veil: Option<Hanging>,
    pub is_solid: bool,
}

impl Face {
    /// One over its depth, along a ray that goes this far right for each unit ahead.
    #[inline]
    fn nearness(&self, slant: f64) -> f64 {
        let ray = Seen { right: slant, ahead: 1.0 };
        (ray.cross(self.screen.direction) * self.closeness).clamp(LEAST_NEARNESS, GREATEST_NEARNESS)
    }
}

/// What a column shows, from top to bottom.
#[derive(Clone, Copy)]
enum Zone {
    Ceiling,
    Upper,
    Opening,
    Lower,
    Floor,
}

/// A straight edge across the screen, in 40.24 fixed point.
#[derive(Clone, Copy)]
struct Slope {
    first_row: i64,
    rows_per_column: i64,
}

impl Slope {
    const FRACTION_BITS: u32 = 24;
    const ABOVE: Self = Self { first_row: i64::MIN, rows_per_column: 0 };
    const BELOW: Self = Self { first_row: i64::MAX, rows_per_column: 0 };

    /// From its rows in the first and the last of some columns.
    fn new([first, last]: [f64; 2], columns: &Range<usize>) -> Self {
        let fixed = |rows: f64| (rows * f64::from(1 << Self::FRACTION_BITS)) as i64;
        let steps = (columns.len() - 1).max(1) as f64;
        Self { first_row: fixed(first + 0.5), rows_per_column: fixed((last - first) / steps) }
    }

    /// The first row whose centre is below it, so many columns on, kept between two limits.
    #[inline]
    fn row(self, step: usize, low: usize, high: usize) -> usize {
        let row = self.first_row.wrapping_add(self.rows_per_column.wrapping_mul(step as i64));
        kept_between(row >> Self::FRACTION_BITS, low, high)
    }
}

/// One column of a wall.
#[derive(Debug, Default)]
struct Slice {
    x: usize,
    /// The rows at which the zones begin and end.
    edges: [u32; 6],
    depth: f64,
    /// One over the depth.
    nearness: f64,
    /// The texture's column.
    along: f64,
}

impl Slice {
    #[inline]
    fn rows(&self, zone: Zone) -> Range<usize> {
        self.edges[zone as usize] as usize..self.edges[zone as usize + 1] as usize
    }

    #[inline]
    fn stretch(&self, lens: &Lens, hanging: &Hanging) -> Stretch {
        let rows_per_texel = lens.down * self.nearness;
        let top = lens.horizon - hanging.top * rows_per_texel;
        Stretch::with_inverse(top, rows_per_texel, self.depth * lens.units_per_row)
    }
}

/// The slices that show something of a zone, and its rows in each.
fn showing(slices: &[Slice], zone: Zone) -> impl Iterator<Item = (&Slice, Range<usize>)> + Clone {
    slices.iter().map(move |slice| (slice, slice.rows(zone))).filter(|(_, rows)| !rows.is_empty())
}

/// One column of a texture, ready to draw.
#[derive(Debug)]
struct Strip {
    x: usize,
    column: usize,
    shade: usize,
    stroke: Stroke,
}

/// Lists that one wall after another uses.
#[derive(Debug, Default)]
pub struct Workings {
    slices: Vec<Slice>,
    strips: Vec<Strip>,
}

impl Scene<'_> {
    /// Draws a wall in those of some columns that are open. The first of them is.
    pub fn draw_face(&mut self, face: &Face, columns: Range<usize>) {
        let Workings { mut slices, mut strips } = take(self.workings);
        self.cover.screens.push(face.screen);
        self.slice(face, columns, &mut slices);
        self.gauge(face, &mut slices);
        for (plane, zone) in [(&face.ceiling, Zone::Ceiling), (&face.floor, Zone::Floor)] {
            if let Some(plane) = plane {
                self.draw_plane(plane, showing(&slices, zone).map(|(slice, rows)| (slice.x, rows)));
            }
        }
        for (part, zone) in face.parts.iter().zip([Zone::Upper, Zone::Lower]) {
            if let Some(part) = part {
                self.draw_part(part, face.gloom, showing(&slices, zone), &mut strips);
            }
        }
        if face.is_solid {
            for (slice, rows) in showing(&slices, Zone::Opening) {
                self.frame.column(slice.x)[rows].fill(self.colors.black);
            }
        } else if let Some(veil) = &face.veil {
            self.hang_veil(veil, face.gloom, showing(&slices, Zone::Opening));
        }
        *self.workings = Workings { slices, strips };
    }

    /// Divides each open column into zones, and closes what the wall covers.
    #[inline(never)]
    fn slice(&mut self, face: &Face, columns: Range<usize>, slices: &mut Vec<Slice>) {
        let lens = &self.lens;
        let scales =
            [columns.start, columns.end - 1].map(|x| lens.down * face.nearness(lens.slant(x)));
        let slope = |is_there: bool, height: f64| {
            is_there
                .then(|| Slope::new(scales.map(|scale| lens.horizon - height * scale), &columns))
        };
        let [top, lintel, sill, bottom] = face.heights;
        let top = slope(face.ceiling.is_some(), top).unwrap_or(Slope::ABOVE);
        let bottom = slope(face.floor.is_some(), bottom).unwrap_or(Slope::BELOW);
        // Where a texture is missing the planes behind show instead. Maps use that for deep water.
        let lintel = slope(face.parts[0].is_some(), lintel).unwrap_or(Slope::ABOVE);
        let sill = slope(face.parts[1].is_some(), sill).unwrap_or(Slope::BELOW);
        slices.clear();
        let mut rest = columns.clone();
        while let Some(run) = self.cover.first_open_run(rest) {
            rest = run.end..columns.end;
            self.cover.narrow(run, |x, Range { start, end }| {
                let step = x - columns.start;
                let top = top.row(step, start, end);
                let bottom = bottom.row(step, top, end);
                let lintel = lintel.row(step, top, bottom);
                let sill = sill.row(step, lintel, bottom);
                let edges = [start, top, lintel, sill, bottom, end].map(|row| row as u32);
                slices.push(Slice { x, edges, ..Slice::default() });
                if face.is_solid { sill..sill } else { lintel..sill }
            });
        }
    }

    /// Finds where each column meets the wall, and notes what that hides of sprites.
    #[inline(never)]
    fn gauge(&mut self, face: &Face, slices: &mut [Slice]) {
        let (lens, Screen { direction, sill, lintel, .. }) = (self.lens, face.screen);
        for slice in &mut *slices {
            let ray = Seen { right: lens.slant(slice.x), ahead: 1.0 };
            slice.nearness = face.nearness(ray.right);
            slice.depth = slice.nearness.recip();
            slice.along = face.along + slice.depth * ray.dot(direction);
        }
        let hides_sprites = sill > f64::MIN || lintel < f64::MAX;
        for slice in slices {
            if hides_sprites || self.cover.window(slice.x).is_empty() {
                self.cover.note_gap(slice.x, slice.depth);
            }
        }
    }

    #[inline(never)]
    fn draw_part<'s>(
        &mut self,
        part: &Hanging,
        gloom: i32,
        slices: impl Iterator<Item = (&'s Slice, Range<usize>)>,
        strips: &mut Vec<Strip>,
    ) {
        let (lens, lighting, picture) = (self.lens, self.lighting, &*part.picture);
        strips.clear();
        for (slice, rows) in slices {
            strips.push(Strip {
                x: slice.x,
                column: picture.wrap(slice.along),
                shade: lighting.shade_upright(gloom, slice.nearness),
                stroke: slice.stretch(&lens, part).tiled(rows, picture.height),
            });
        }
        for Strip { x, column, shade, stroke } in strips {
            let (texels, shade) = (picture.texels(*column), &self.colors.shades[*shade]);
            stroke.draw(self.frame.column_onwards(*x), texels, shade);
        }
    }

    fn hang_veil<'s>(
        &mut self,
        veil: &Hanging,
        gloom: i32,
        openings: impl Iterator<Item = (&'s Slice, Range<usize>)>,
    ) {
        for (slice, rows) in openings {
            self.veils[slice.x].push(Veil {
                screen: self.cover.screens.len() - 1,
                depth: slice.depth as f32,
                picture: self.veil_pictures.len(),
                column: veil.picture.wrap(slice.along),
                stretch: slice.stretch(&self.lens, veil),
                rows,
                shade: self.lighting.shade_upright(gloom, slice.nearness),
            });
        }
        self.veil_pictures.push(veil.picture.clone());
    }
}

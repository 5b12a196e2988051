//! A picture being painted. Light comes from the top left.

use mapkit::Picture;

use super::palette::Color;
use super::shape::{Shape, everywhere};
use super::{Vec2, noise, random, xy};

#[derive(Clone)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<Option<Color>>,
    /// The pixel that an engine puts at the place where it draws the picture.
    pub origin: (i32, i32),
}

impl Canvas {
    pub fn clear(width: i32, height: i32) -> Self {
        Self { width, height, pixels: vec![None; (width * height) as usize], origin: (0, 0) }
    }

    pub fn filled(width: i32, height: i32, color: Color) -> Self {
        Self::clear(width, height).fill(everywhere, color)
    }

    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| self.pixels[(y * self.width + x) as usize]).flatten()
    }

    /// Replaces each pixel, given the position of its centre.
    pub fn map(mut self, change: impl Fn(Vec2, Option<Color>) -> Option<Color>) -> Self {
        for (index, pixel) in (0..).zip(&mut self.pixels) {
            *pixel = change(xy(index % self.width, index / self.width) + 0.5, *pixel);
        }
        self
    }

    /// Colours the inside of a shape, smoothing its edge in tone.
    pub fn paint(self, shape: impl Shape, color: impl Fn(Vec2) -> Color) -> Self {
        self.map(|point, old| {
            let cover = (0.5 - shape(point)).min(1.0);
            if cover <= 0.0 {
                return old;
            }
            let new = color(point);
            let Some(old) = old else { return (cover >= 0.5).then_some(new) };
            let ramp = if cover >= 0.5 { new.ramp } else { old.ramp };
            Some(Color { ramp, tone: old.tone + (new.tone - old.tone) * cover })
        })
    }

    pub fn fill(self, shape: impl Shape, color: Color) -> Self {
        self.paint(shape, |_| color)
    }

    pub fn cut(self, shape: impl Shape) -> Self {
        self.map(|point, old| old.filter(|_| shape(point) > 0.0))
    }

    /// Lightens or darkens everything that does not glow.
    pub fn shade(self, by: impl Fn(Vec2) -> f64) -> Self {
        self.map(|point, old| old.map(|c| if c.ramp.glows() { c } else { c.lighter(by(point)) }))
    }

    /// Adds a raised shape, with a bevel and a shadow.
    pub fn emboss(self, shape: impl Shape, color: Color) -> Self {
        self.shade(|point| -0.17 * ((1.5 - shape(point - xy(0.6, 1.4))) / 2.0).clamp(0.0, 1.0))
            .paint(shape, |point| color.lighter(0.15 * bevel(shape, point)))
    }

    /// Adds a sunken shape, in the shadow of its upper edge.
    pub fn recess(self, shape: impl Shape, color: Color) -> Self {
        self.paint(shape, |point| {
            color.lighter(-0.17 * (1.0 + shape(point - xy(1, 2)) / 3.0).clamp(0.0, 1.0))
        })
    }

    /// Adds faint mottling that tiles.
    pub fn weathered(self, strength: f64) -> Self {
        let period = f64::from(self.width.min(self.height));
        self.shade(|point| {
            let speckle = random(point.x as i32, point.y as i32);
            strength * (noise(point, xy(16, 8), period) + 0.45 * speckle)
        })
    }

    /// Lays another picture on top, with its origin at a point.
    pub fn stamp(self, other: &Self, x: i32, y: i32) -> Self {
        let (left, top) = (x - other.origin.0, y - other.origin.1);
        self.map(|point, old| other.get(point.x as i32 - left, point.y as i32 - top).or(old))
    }

    /// Lays another picture on top, centred across.
    pub fn centred(self, other: &Self, top: i32) -> Self {
        let left = (self.width - other.width) / 2;
        self.stamp(other, left + other.origin.0, top + other.origin.1)
    }

    /// A part of the picture, which repeats beyond its edges.
    pub fn part(&self, left: i32, top: i32, width: i32, height: i32) -> Self {
        let part = Self::clear(width, height).map(|point, _| {
            let (x, y) = (point.x as i32 + left, point.y as i32 + top);
            self.get(x.rem_euclid(self.width), y.rem_euclid(self.height))
        });
        Self { origin: (self.origin.0 - left, self.origin.1 - top), ..part }
    }

    /// Mirrors the left half onto the right. Equal columns are stored once, which halves the size.
    pub fn symmetrical(&self) -> Self {
        self.clone().map(|point, _| {
            let x = point.x as i32;
            self.get(x.min(self.width - 1 - x), point.y as i32)
        })
    }

    /// Drops the empty margins.
    pub fn trimmed(&self) -> Self {
        let columns =
            (0..self.width).filter(|&x| (0..self.height).any(|y| self.get(x, y).is_some()));
        let rows = (0..self.height).filter(|&y| (0..self.width).any(|x| self.get(x, y).is_some()));
        let [(left, width), (top, height)] = [columns.collect::<Vec<_>>(), rows.collect()]
            .map(|used| (used[0], used[used.len() - 1] + 1 - used[0]));
        self.part(left, top, width, height)
    }

    pub fn with_origin(self, x: i32, y: i32) -> Self {
        Self { origin: (x, y), ..self }
    }

    /// The bytes of a sprite, patch or menu picture.
    pub fn picture(&self) -> Vec<u8> {
        let pixels = self.pixels.iter().map(|pixel| pixel.map(Color::index)).collect();
        let origin = (self.origin.0 as i16, self.origin.1 as i16);
        Picture { width: self.width as usize, pixels, origin }.bytes()
    }

    /// The bytes of a floor or ceiling.
    pub fn flat(&self) -> Vec<u8> {
        assert_eq!((self.width, self.height), (64, 64));
        self.pixels.iter().map(|pixel| pixel.expect("a flat has no holes").index()).collect()
    }
}

/// 1 on a raised shape's lit edge, -1 on its far edge and 0 well inside.
pub fn bevel(shape: impl Shape, point: Vec2) -> f64 {
    let distance = shape(point);
    let slope = (shape(point - xy(0.3, 0.45)) - shape(point + xy(0.3, 0.45))).clamp(-1.0, 1.0);
    slope * (2.0 + distance).clamp(0.0, 1.0)
}

/// Courses of blocks, each course moved along by `stagger`.
pub fn masonry(size: (i32, i32), block: (i32, i32), stagger: i32, color: Color) -> Canvas {
    Canvas::clear(size.0, size.1).map(|point, _| {
        let row = point.y as i32 / block.1;
        let x = (point.x as i32 + row * stagger) % size.0;
        let edge = match (x % block.0, point.y as i32 % block.1) {
            (x, y) if x == block.0 - 1 || y == block.1 - 1 => -0.15,
            (0, _) | (_, 0) => 0.05,
            (_, y) => -0.035 * f64::from(y) / f64::from(block.1),
        };
        Some(color.lighter(edge + 0.04 * random(x / block.0, row)))
    })
}

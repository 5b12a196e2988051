//! Translucent shapes and text, drawn over a finished frame.

use super::font::{Font, advance};

/// Opacity, red, green and blue, from the high byte down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    pub const TEXT: Self = Self(0xff_f2f2f2);
    pub const DIM: Self = Self(0xff_a4a9b0);
    pub const FAINT: Self = Self(0x40_ffffff);
    pub const PANEL: Self = Self(0xd0_101216);
    pub const ACCENT: Self = Self(0xff_4db2ff);
    pub const GOOD: Self = Self(0xff_5fd38a);
    pub const GOLD: Self = Self(0xff_ffcc40);
    pub const BAD: Self = Self(0xff_ff5c50);
    pub const DESYNC: Self = Self(0xff_ff5ce1);

    pub fn with_opacity(self, opacity: u8) -> Self {
        Self(self.0 & 0xff_ffff | u32::from(opacity) << 24)
    }

    /// This over a pixel, where it covers `cover` 255ths of it.
    #[inline]
    fn over(self, pixel: u32, cover: u8) -> u32 {
        let weight = ((self.0 >> 24) * u32::from(cover) + 128) / 254;
        let mix =
            |mask: u32| ((self.0 & mask) * weight + (pixel & mask) * (256 - weight)) >> 8 & mask;
        0xff00_0000 | mix(0xff_00ff) | mix(0xff00)
    }
}

/// An area, in pixels from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn around((x, y): (i32, i32), width: i32, height: i32) -> Self {
        Self::new(x - width / 2, y - height / 2, width, height)
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn centre(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }
}

/// Where a triangle points.
#[derive(Clone, Copy)]
pub enum Towards {
    Left,
    Right,
    Up,
    Down,
}

/// A frame's pixels. Whatever falls outside it is cut off.
pub struct Canvas<'a> {
    pub pixels: &'a mut [u32],
    pub width: i32,
    pub height: i32,
    pub font: &'a mut Font,
}

impl Canvas<'_> {
    pub fn fill(&mut self, area: Rect, colour: Colour) {
        paint(self.pixels, self.width, area, colour, |_, _| u8::MAX);
    }

    /// A rectangle with round corners. A large radius makes a pill or a disc.
    pub fn rounded(&mut self, area: Rect, radius: i32, colour: Colour) {
        let Rect { x, y, width, height } = area;
        let radius = radius.min(width / 2).min(height / 2);
        self.fill(Rect::new(x, y + radius, width, height - 2 * radius), colour);
        for (top, inner) in [(y, radius), (area.bottom() - radius, 0)] {
            self.fill(Rect::new(x + radius, top, width - 2 * radius, radius), colour);
            for (left, middle) in [(x, radius), (area.right() - radius, 0)] {
                let corner = Rect::new(left, top, radius, radius);
                paint(self.pixels, self.width, corner, colour, |x, y| {
                    let [x, y] = [x - middle, y - inner].map(|offset| offset as f32 + 0.5);
                    cover(radius as f32 - (x * x + y * y).sqrt())
                });
            }
        }
    }

    pub fn triangle(&mut self, area: Rect, towards: Towards, colour: Colour) {
        let (width, height) = (area.width as f32, area.height as f32);
        paint(self.pixels, self.width, area, colour, |x, y| {
            let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
            let (from_tip, length, across, base) = match towards {
                Towards::Left => (x, width, y, height),
                Towards::Right => (width - x, width, y, height),
                Towards::Up => (y, height, x, width),
                Towards::Down => (height - y, height, x, width),
            };
            cover(from_tip / length * base / 2.0 - (across - base / 2.0).abs())
        });
    }

    /// Writes one line of height `line`, and returns where it ends.
    pub fn text(&mut self, (mut x, y): (i32, i32), line: i32, text: &str, colour: Colour) -> i32 {
        let width = advance(line);
        for letter in text.chars() {
            let glyph = self.font.glyph(letter, line);
            let cover = |x, y| glyph[(y * width + x) as usize];
            paint(self.pixels, self.width, Rect::new(x, y, width, line), colour, cover);
            x += width;
        }
        x
    }
}

/// The width of one line of text.
pub fn width_of(text: &str, line: i32) -> i32 {
    text.chars().count() as i32 * advance(line)
}

/// How much of a pixel is covered whose centre is this far inside a shape.
fn cover(depth: f32) -> u8 {
    ((depth + 0.5) * 255.0) as u8
}

/// `cover` is asked about each pixel, counted from the area's corner.
#[inline]
fn paint(
    pixels: &mut [u32],
    width: i32,
    area: Rect,
    colour: Colour,
    cover: impl Fn(i32, i32) -> u8,
) {
    let (left, right) = (area.x.max(0), area.right().min(width));
    let rows = (0..area.bottom()).zip(pixels.chunks_exact_mut(width as usize));
    for (y, row) in rows.skip(area.y.max(0) as usize).filter(|_| left < right) {
        for (x, pixel) in (left..).zip(&mut row[left as usize..right as usize]) {
            *pixel = colour.over(*pixel, cover(x - area.x, y - area.y));
        }
    }
}

#[test]
fn colours_blend_from_none_to_all() {
    let blended = [0, 128, 255].map(|cover| Colour(0xff_ff8000).over(0x0000ff, cover) & 0xff_ffff);
    assert_eq!(blended, [0x0000ff, 0x80407e, 0xff8000]);
}

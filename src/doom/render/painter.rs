//! Flat pictures and text, placed as on Doom's 320 by 200 screen.

use std::ops::Range;

use super::art::{Art, FLAT_SIDE, Picture, Shade, UNSHADED};
use super::column::{Brush, Stretch, centre_of, pixel_after};
use super::frame::Frame;
use crate::doom::wad::Name;

pub(super) const SCREEN_WIDTH: i32 = 320;
pub(super) const SCREEN_HEIGHT: i32 = 200;
pub(super) const STATUS_BAR_TOP: i32 = 168;

/// Doom's pixels were this much taller than wide.
const PIXEL_ASPECT: f64 = 1.2;

const SPACE_WIDTH: i32 = 4;

/// Where Doom's screen lies in a frame: as large as fits, in the middle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// Columns for each of Doom's pixels.
    pub across: f64,
    /// Rows for each of Doom's pixels.
    pub down: f64,
    pub left: f64,
    pub top: f64,
    height: usize,
}

impl Layout {
    pub fn new(width: usize, height: usize) -> Self {
        let [wide, tall] = [SCREEN_WIDTH, SCREEN_HEIGHT].map(f64::from);
        let across = (width as f64 / wide).min(height as f64 / (tall * PIXEL_ASPECT));
        let down = across * PIXEL_ASPECT;
        let (left, top) = (width as f64 - wide * across, height as f64 - tall * down);
        Self { across, down, left: left / 2.0, top: top / 2.0, height }
    }

    /// Moved so that Doom's row `y` begins at a row of the frame.
    pub fn with_row_at(self, y: i32, row: usize) -> Self {
        Self { top: row as f64 - f64::from(y) * self.down, ..self }
    }

    /// Moved to the left edge of the frame.
    pub fn flush_left(self) -> Self {
        Self { left: 0.0, ..self }
    }

    /// The first row of the status bar, which stands at the bottom of the frame.
    pub fn status_bar_row(self) -> usize {
        self.with_row_at(SCREEN_HEIGHT, self.height).row(STATUS_BAR_TOP)
    }

    pub fn row(self, y: i32) -> usize {
        pixel_after(self.top + f64::from(y) * self.down, 0, self.height)
    }
}

/// A picture's place in the frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub left: f64,
    /// Columns for each of the picture's.
    pub across: f64,
    pub stretch: Stretch,
    pub mirrored: bool,
}

impl Placement {
    /// Each column that it covers of a frame so wide, and the picture's column there.
    pub fn columns(
        &self,
        picture: &Picture,
        width: usize,
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (Self { left, across, mirrored, .. }, last) = (*self, picture.width - 1);
        let (right, step) = (left + picture.width as f64 * across, across.recip());
        (pixel_after(left, 0, width)..pixel_after(right, 0, width)).map(move |x| {
            let column = pixel_after((centre_of(x) - left) * step - 0.5, 0, last);
            (x, if mirrored { last - column } else { column })
        })
    }
}

pub(super) struct Painter<'a> {
    pub frame: &'a mut Frame,
    pub art: &'a mut Art,
    pub layout: Layout,
}

impl<'a> Painter<'a> {
    pub fn new(frame: &'a mut Frame, art: &'a mut Art) -> Self {
        Self { layout: Layout::new(frame.width(), frame.height()), frame, art }
    }

    /// The same painter, with Doom's screen somewhere else.
    pub fn within(&mut self, layout: Layout) -> Painter<'_> {
        Painter { frame: self.frame, art: self.art, layout }
    }

    pub fn clear(&mut self) {
        self.frame.fill(self.art.colors.black);
    }

    /// Where a picture lies if its anchor is at a point of Doom's screen.
    pub fn place(&self, picture: &Picture, [x, y]: [f64; 2], mirrored: bool) -> Placement {
        let Layout { across, down, left, top, .. } = self.layout;
        let stretch = Stretch::new(top + (y - f64::from(picture.top)) * down, down);
        Placement { left: left + (x - f64::from(picture.left)) * across, across, stretch, mirrored }
    }

    /// Draws as much of a picture as is in the first `rows` rows.
    pub fn paste(&mut self, picture: &Picture, place: &Placement, rows: usize, shade: &Shade) {
        let mut brush = Brush::new(picture, place.stretch, shade);
        for (x, column) in place.columns(picture, self.frame.width()) {
            brush.paste(self.frame, x, column, 0..rows);
        }
    }

    /// Draws a picture with its anchor at a point.
    pub fn picture(&mut self, picture: &Picture, x: i32, y: i32) {
        let place = self.place(picture, [x.into(), y.into()], false);
        self.paste(picture, &place, self.frame.height(), &UNSHADED);
    }

    /// Draws a lump with its anchor at a point. Returns its width and height.
    pub fn lump(&mut self, name: &str, x: i32, y: i32) -> [i32; 2] {
        self.art.named(name).map_or([0; 2], |picture| {
            self.picture(&picture, x, y);
            [picture.width as i32, picture.height as i32]
        })
    }

    /// The width and height of a lump. One that is absent has none.
    pub fn size(&mut self, name: &str) -> [i32; 2] {
        self.art.named(name).map_or([0; 2], |picture| [picture.width as i32, picture.height as i32])
    }

    /// Draws a lump that ends at `right`. Returns where it begins.
    pub fn lump_before(&mut self, name: &str, right: i32, y: i32) -> i32 {
        let left = right - self.size(name)[0];
        self.lump(name, left, y);
        left
    }

    /// Draws a lump in the middle of a row. Returns its height.
    pub fn centred(&mut self, name: &str, y: i32) -> i32 {
        let [width, _] = self.size(name);
        self.lump(name, (SCREEN_WIDTH - width) / 2, y)[1]
    }

    /// Draws a picture of the whole screen on black. One made for wide screens is centred.
    pub fn backdrop(&mut self, name: &str) {
        self.clear();
        if let Some(picture) = self.art.named(name) {
            let x = (SCREEN_WIDTH - picture.width as i32) / 2;
            self.picture(&picture, x + picture.left, picture.top);
        }
    }

    /// Repeats a flat over some rows, from side to side of the frame.
    pub fn tile(&mut self, flat: Name, rows: Range<usize>) {
        let (picture, layout) = (self.art.flat_picture(flat), self.layout);
        let stretch = Stretch::new(layout.top, layout.down);
        let mut last = None;
        for x in 0..self.frame.width() {
            let along = (x as f64 + 0.5) / layout.across;
            let column = along as usize % FLAT_SIDE;
            if last.replace(column) == Some(column) {
                self.frame.repeat_column(x, rows.clone());
            } else {
                stretch.tile(
                    self.frame.column_onwards(x),
                    rows.clone(),
                    picture.texels(column),
                    &UNSHADED,
                );
            }
        }
    }

    /// Draws a number that ends at `right`, in the digits whose lumps begin with `font`. It has at
    /// least `digits` digits. Returns where it begins.
    pub fn number(&mut self, font: &str, value: u32, digits: usize, right: i32, y: i32) -> i32 {
        let [width, _] = self.size(&format!("{font}0"));
        format!("{value:0digits$}").chars().rev().fold(right, |right, digit| {
            self.lump(&format!("{font}{digit}"), right - width, y);
            right - width
        })
    }

    /// Writes one line in the game's small font, as far as the frame reaches.
    pub fn text(&mut self, line: &str, mut x: i32, y: i32) {
        for character in line.chars() {
            if self.layout.left + f64::from(x) * self.layout.across > self.frame.width() as f64 {
                break;
            }
            x += match self.lump(&glyph(character), x, y) {
                [0, _] => SPACE_WIDTH,
                [width, _] => width,
            };
        }
    }

    /// Writes one line in the middle of a row.
    pub fn centred_text(&mut self, line: &str, y: i32) {
        let widths = line.chars().take(SCREEN_WIDTH as usize).map(|c| self.size(&glyph(c))[0]);
        let width: i32 = widths.map(|width| if width == 0 { SPACE_WIDTH } else { width }).sum();
        self.text(line, (SCREEN_WIDTH - width) / 2, y);
    }
}

fn glyph(character: char) -> String {
    let code = if character.is_ascii() { character.to_ascii_uppercase() as u8 } else { b'?' };
    format!("STCFN{code:03}")
}

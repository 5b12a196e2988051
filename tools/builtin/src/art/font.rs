//! Lettering at any size. Each line of `font.txt` is a character and its strokes, as runs of
//! column and row on a grid of five by seven.

use super::canvas::Canvas;
use super::palette::{Color, Ramp};
use super::shape::stroke;
use super::{Vec2, xy};

#[derive(Clone, Copy)]
pub struct Pen {
    /// Pixels between columns of the grid.
    pub scale: f64,
    pub weight: f64,
    pub color: Color,
    /// Whether letters have a dark edge, to be read over anything.
    pub edged: bool,
}

impl Pen {
    /// Strokes of one pixel.
    pub const fn fine(color: Color) -> Self {
        Self { scale: 1.0, weight: 0.95, color, edged: false }
    }

    pub const fn bold(scale: f64, color: Color) -> Self {
        Self { scale, weight: scale * 1.3, color, edged: true }
    }

    pub const fn edged(self, edged: bool) -> Self {
        Self { edged, ..self }
    }

    pub fn write(self, text: &str) -> Canvas {
        let (strokes, columns) = strokes(text);
        let margin = self.weight.round() / 2.0 + f64::from(self.edged);
        let size = (xy(columns, 6) * self.scale + 2.0 * margin).round();
        let letters = |point: Vec2| {
            let point = (point - margin) / self.scale;
            let near = strokes.iter().filter(|[from, _]| (from.x - point.x).abs() < 7.0);
            let distances = near.map(|&[from, to]| stroke(from, to, 0)(point));
            distances.fold(9.0, f64::min) * self.scale - self.weight / 2.0
        };
        let mut canvas = Canvas::clear(size.x as i32, size.y as i32);
        if self.edged {
            canvas = canvas.fill(|point| letters(point) - 1.1, Ramp::Slate.at(4));
        }
        canvas.paint(letters, |point| self.color.lighter(0.11 - 0.22 * point.y / size.y))
    }
}

/// The strokes of a line of text, and the last column that they use.
fn strokes(text: &str) -> (Vec<[Vec2; 2]>, u16) {
    let (mut strokes, mut left) = (Vec::new(), 0);
    for character in text.chars() {
        let glyph = include_str!("font.txt").lines().find_map(|line| line.strip_prefix(character));
        assert!(glyph.is_some() || character == ' ', "the font has no {character}");
        let mut width = if character.is_ascii_digit() { 4 } else { 0 };
        for run in glyph.unwrap_or("10").split(',') {
            let corners = run.split_whitespace().map(|pair| {
                let [column, row] = [0, 1].map(|at| u16::from(pair.as_bytes()[at] - b'0'));
                width = width.max(column);
                xy(left + column, row)
            });
            strokes.extend(corners.collect::<Vec<_>>().windows(2).map(|ends| [ends[0], ends[1]]));
        }
        left += width + 2;
    }
    (strokes, left - 2)
}

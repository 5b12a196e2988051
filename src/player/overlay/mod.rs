//! Everything that is drawn over the game. It is described as plain data, so that a paused window
//! can tell when nothing has changed.

mod bar;
mod canvas;
mod font;
mod help;
mod panels;

pub use bar::{Bar, Hit, Layout, clock};
pub use canvas::{Canvas, Colour};
pub use font::Font;
pub use help::Help;

use crate::doom::demo::Command;

/// A line of text in one colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Line(pub String, pub Colour);

impl Line {
    pub fn plain(text: impl Into<String>) -> Self {
        Self(text.into(), Colour::TEXT)
    }
}

/// A name, and its value.
pub type Row = (&'static str, Line);

/// What is over the game in one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    /// Top right: what is always worth knowing, such as that this is being recorded.
    pub badge: Option<Line>,
    /// Below the badge: the statistics and the meter.
    pub tables: Vec<Vec<Row>>,
    /// Top centre: what has just happened, and what is wrong.
    pub notices: Vec<Line>,
    /// Centre: why nothing moves, and what to press.
    pub banner: Vec<Line>,
    /// Left: the input of this tic.
    pub input: Option<Command>,
    /// Bottom: the timeline.
    pub bar: Option<Bar>,
    pub help: Option<Help>,
}

impl Overlay {
    pub fn draw(&self, canvas: &mut Canvas) {
        let line = line_height(canvas.width, canvas.height);
        panels::corner(canvas, line, self.badge.as_ref(), &self.tables);
        if let Some(input) = self.input {
            panels::input(canvas, line, input);
        }
        if let Some(bar) = &self.bar {
            bar.draw(canvas);
        }
        if let Some(help) = &self.help {
            help.draw(canvas, line);
        }
        panels::banner(canvas, line, &self.banner);
        panels::notices(canvas, line, &self.notices);
    }
}

/// The height of a line of text in a window, which is also the unit of the whole layout.
fn line_height(width: i32, height: i32) -> i32 {
    (8 + height.min(width * 3 / 4) / 52).max(13)
}

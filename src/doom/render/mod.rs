//! A software renderer: it reads a game and writes pixels.
//!
//! A frame is drawn in palette indexes, a column at a time, and turned into rows of colours in one
//! last pass. Floors are columns too, so only what can be seen through waits for later walls.
//!
//! ```
//! # use tictape::doom::{game::Game, render::{Canvas, Renderer, View}};
//! fn screenshot(game: &Game) -> Vec<u32> {
//!     let mut pixels = vec![0; 1280 * 720];
//!     let mut renderer = Renderer::new(game.content().clone());
//!     renderer.draw(game, &View::default(), &mut Canvas::new(&mut pixels, 1280, 720, 1280));
//!     pixels
//! }
//! ```

mod art;
mod automap;
mod blend;
mod canvas;
mod chart;
mod column;
mod frame;
mod light;
mod painter;
mod route;
mod screens;
mod stroke;
mod view;
mod world;

use std::sync::Arc;

pub use automap::Automap;
pub use blend::{Blend, Pose};
pub use canvas::Canvas;
pub use chart::Chart;
pub use route::{Arrival, Route, Waypoint};
pub use screens::MEMORY_TICS;
pub use view::{Camera, View, Viewpoint};

use crate::doom::game::{Content, Game, Phase};
use art::Art;
use blend::Moment;
use canvas::Presenter;
use frame::Frame;
use painter::Painter;
use screens::status_bar::Readout;
use screens::{Memory, ending, intermission};
use world::World;

/// Draws the games of one [`Content`]. Art is read when first seen; what is missing or damaged is
/// left out, or drawn as a plain pattern.
#[derive(Debug)]
pub struct Renderer {
    art: Art,
    frame: Frame,
    presenter: Presenter,
    world: World,
    memory: Memory,
    /// The tic that the frame shows.
    drawn_tic: Option<usize>,
    /// What the frame's status bar shows, if it has one.
    drawn_bar: Option<Readout>,
}

impl Renderer {
    /// A renderer that has read only the palettes and the lists of art.
    pub fn new(content: Arc<Content>) -> Self {
        Self {
            art: Art::new(content),
            frame: Frame::default(),
            presenter: Presenter::default(),
            world: World::default(),
            memory: Memory::default(),
            drawn_tic: None,
            drawn_bar: None,
        }
    }

    /// Notes the last tic's messages, and what the face reacts to. Call it after each tic.
    pub fn observe(&mut self, game: &Game) {
        self.memory.observe(game);
    }

    /// Draws a frame over the whole canvas.
    pub fn draw(&mut self, game: &Game, view: &View, canvas: &mut Canvas) {
        if canvas.width() == 0 || canvas.height() == 0 {
            return;
        }
        self.art.keep_within_budget();
        let resized = self.frame.resize(canvas.width(), canvas.height());
        let is_recent = !resized && self.drawn_tic.is_some_and(|tic| tic.abs_diff(game.tic()) <= 1);
        let drawn_bar = self.drawn_bar.take().filter(|_| !resized && view.automap.is_none());
        let viewer = view.viewpoint.slot_in(game);
        let mut painter = Painter::new(&mut self.frame, &mut self.art);
        let mut palette = 0;
        match game.phase() {
            Phase::Level(_) => palette = self.draw_level(game, view, drawn_bar),
            Phase::Intermission(scores) => intermission::draw(&mut painter, game, scores, viewer),
            Phase::Ending(end) => ending::draw(&mut painter, game, end),
            Phase::Loading if is_recent => {}
            Phase::Loading => intermission::draw_loading(&mut painter, game),
        }
        if game.is_paused() {
            screens::draw_pause(&mut Painter::new(&mut self.frame, &mut self.art));
        }
        self.drawn_tic = Some(game.tic());
        self.presenter.present(&self.frame, self.art.colors.palette(palette), canvas);
    }

    /// Returns the number of the palette to show it in.
    fn draw_level(&mut self, game: &Game, view: &View, drawn_bar: Option<Readout>) -> usize {
        let Some(moment) = Moment::new(game, view) else { return 0 };
        let mut painter = Painter::new(&mut self.frame, &mut self.art);
        let has_bar = view.status_bar && moment.viewer.is_some();
        let rows = if has_bar { painter.layout.status_bar_row() } else { painter.frame.height() };
        self.world.prepare(moment.map);
        match &view.automap {
            Some(map) => automap::draw(&mut painter, &moment, map, self.world.seen_lines(), rows),
            None => self.world.draw(&mut painter, &moment, rows),
        }
        let Some(slot) = moment.viewer else { return 0 };
        if has_bar {
            let bar = self.drawn_bar.insert(Readout::new(game, slot, &self.memory));
            if drawn_bar.as_ref() != Some(bar) {
                bar.draw(&mut painter);
            }
        }
        if view.messages {
            self.memory.draw_message(&mut painter, game, slot);
        }
        light::palette_of(game.player(slot))
    }
}

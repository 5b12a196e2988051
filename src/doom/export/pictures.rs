//! Frames: one as a PNG, or many at a steady rate.

use std::io::{self, Write};
use std::ops::Range;
use std::str::FromStr;

use super::{ExportError, Reel};
use crate::doom::demo::TICS_PER_SECOND;
use crate::doom::game::Game;
use crate::doom::render::{Automap, Blend, Canvas, Pose, Renderer, Route, View};

/// The width and height of a frame, each from 1 to 8192. It is parsed from `1280x720`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Size {
    /// None, if either is out of range.
    pub const fn new(width: usize, height: usize) -> Option<Self> {
        match (width, height) {
            (1..=8192, 1..=8192) => Some(Self { width, height }),
            _ => None,
        }
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (width, height) = text.split_once(['x', 'X', '×'])?;
            Self::new(width.trim().parse().ok()?, height.trim().parse().ok()?)
        };
        parse().ok_or("write a width and a height, each from 1 to 8192, as in 1280x720")
    }
}

/// What frames show.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// Their size.
    pub size: Size,
    /// Whether they have the status bar and messages.
    pub hud: bool,
    /// Whether they show the map and the route so far, in place of the scene.
    pub automap: bool,
}

struct Studio {
    look: Look,
    renderer: Renderer,
    route: Route,
    pixels: Vec<u32>,
}

impl Studio {
    /// Takes the reel to a tic.
    fn at(reel: &mut Reel, tic: usize, look: Look) -> Result<Self, ExportError> {
        let mut studio = Self {
            look,
            renderer: Renderer::new(reel.game().content().clone()),
            route: Route::default(),
            pixels: vec![0; look.size.width * look.size.height],
        };
        let run_up = if look.automap { reel.level_start(tic)..tic } else { reel.run_up(tic) };
        reel.play_up_to(run_up, |game| studio.observe(game))?;
        Ok(studio)
    }

    fn observe(&mut self, game: &Game) {
        self.renderer.observe(game);
        if self.look.automap {
            self.route.observe(game);
        }
    }

    fn shoot(&mut self, reel: &Reel, blend: Option<Blend>) -> &[u32] {
        let Look { size: Size { width, height }, hud, automap } = self.look;
        let view = View {
            viewpoint: reel.viewpoint,
            blend,
            turn: None,
            status_bar: hud,
            messages: hud,
            automap: automap.then(|| Automap { route: Some(&self.route), ..Automap::default() }),
        };
        let mut canvas = Canvas::new(&mut self.pixels, width, height, width);
        self.renderer.draw(reel.game(), &view, &mut canvas);
        &self.pixels
    }
}

impl Reel {
    /// Writes the frame at a tic as a PNG.
    pub fn png(&mut self, tic: usize, look: Look, out: impl Write) -> Result<(), ExportError> {
        let mut studio = Studio::at(self, tic, look)?;
        let pixels = studio.shoot(self, None).iter();
        let bytes: Vec<u8> =
            pixels.flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect();
        let mut encoder = png::Encoder::new(out, look.size.width as u32, look.size.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        // Rows repeat, and colours are few: the cheapest filter does as well as any.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        let mut writer = encoder.write_header().map_err(io::Error::from)?;
        writer.write_image_data(&bytes).map_err(io::Error::from)?;
        Ok(writer.finish().map_err(io::Error::from)?)
    }

    /// Gives `take` each frame of a range, with how many are done and how many there are.
    pub(super) fn film(
        &mut self,
        tics: Range<usize>,
        (look, fps): (Look, usize),
        mut take: impl FnMut(&[u32], usize, usize) -> Result<(), ExportError>,
    ) -> Result<(), ExportError> {
        let rate = TICS_PER_SECOND as usize;
        let frames = ((tics.len() * fps + rate / 2) / rate).max(1);
        let (mut studio, mut pose) = (Studio::at(self, tics.start, look)?, Pose::default());
        for frame in 0..frames {
            // The frame's time is this many `fps`ths of a tic after the start.
            let time = frame * rate;
            while self.playhead.tic() < tics.start + time.div_ceil(fps) {
                pose.capture(self.game());
                studio.observe(self.step()?);
            }
            let fraction = (time % fps) as f64 / fps as f64;
            let blend = (fraction > 0.0).then_some(Blend { from: &pose, fraction });
            take(studio.shoot(self, blend), frame + 1, frames)?;
        }
        Ok(())
    }
}

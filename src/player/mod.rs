//! The window: playing, recording and watching. The only place that knows SDL.
//!
//! [`app::App`] holds all the logic and needs no window. [`main_loop`] ties it to a
//! [`window::Screen`] and a pacer.

mod app;
mod camera;
mod config;
mod event;
mod keys;
mod live;
mod main_loop;
mod marks;
mod overlay;
mod rescue;
mod speaker;
mod stage;
mod steering;
mod transport;
mod watch;
mod window;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use config::{Config, HEIGHTS, WIDTHS, within};
pub use transport::Speed;
pub use watch::Watch;

use crate::doom::audit::AuditError;
use crate::doom::demo::Header;
use crate::doom::setup::{Data, DataOptions, Existing, NewFile, SetupError, WriteError};
use crate::pacing::{Pacer, RealClock, Settings};

/// Why the window could not open, or go on.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(
        "there is no display to open a window on ({0}); `tictape verify` and `tictape export` need none"
    )]
    NoDisplay(String),
    #[error("the window failed: {0}")]
    Window(String),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Game(#[from] AuditError),
    #[error(transparent)]
    Unwritable(#[from] WriteError),
    #[error("{0}: {1}")]
    Demo(String, AuditError),
}

/// What the window starts with.
pub enum Opening {
    NewGame(Data, Header, Speed),
    Demo(Box<Watch>),
}

/// What holds for as long as the window is open.
pub struct Options {
    pub config: Config,
    /// Where a new game or a take-over is recorded.
    pub record: Option<PathBuf>,
    /// For demos that are dropped on the window.
    pub data: DataOptions,
    pub quit_at_end: bool,
    pub pacing: Settings,
    /// Raised to ask the player to quit.
    pub interrupted: Arc<AtomicBool>,
    /// Tells the terminal something at once.
    pub note: fn(&str),
}

/// How a demo or a recording ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Fine,
    Desync,
    Failed,
}

/// One line for the terminal, once the window has closed.
#[derive(Debug)]
pub struct Report {
    pub verdict: Verdict,
    pub text: String,
}

/// Opens the window, and returns when it has closed and every recording is finished.
pub fn play(opening: Opening, options: Options) -> Result<Vec<Report>, PlayError> {
    if let (Opening::Demo(_), Some(path)) = (&opening, &options.record) {
        // Finds out now, and not at the take-over, whether the place can be written.
        NewFile::create(path, Existing::Replace)?;
    }
    let sdl = sdl2::init().map_err(PlayError::Window)?;
    let mut window = window::Window::open(&sdl, &options.config, options.pacing.vsync)?;
    let pacer = Pacer::new(RealClock::new(), options.pacing);
    let speaker = speaker::Speaker::open(&sdl, options.config.volume);
    let app = app::App::new(opening, options, speaker)?;
    Ok(main_loop::run(app, pacer, &mut window))
}

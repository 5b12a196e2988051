//! A demo as a picture, a sound, a video or a chart of its route. It needs no window.

mod ffmpeg;
mod pictures;
mod sound;

use std::io;
use std::ops::Range;
use std::sync::Arc;

pub use ffmpeg::{Container, Video};
pub use pictures::{Look, Size};
pub use sound::LONGEST_SOUND_TICS;

use crate::doom::audit::{self, AuditError, Seal};
use crate::doom::demo::Demo;
use crate::doom::game::{Game, GameError};
use crate::doom::render::{Chart, MEMORY_TICS, Route, Viewpoint};
use crate::doom::rules::MapId;
use crate::doom::setup::Data;
use crate::doom::wad::Name;
use crate::replay::{Failure, Playhead};

/// Why an export failed. The caller names the files.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The demo cannot be played.
    #[error(transparent)]
    Demo(#[from] AuditError),
    /// A tic that is asked for is after this one, the last.
    #[error("it has no tic {0}; its last is {1}")]
    PastTheEnd(usize, usize),
    /// The range has no tics.
    #[error("there is nothing from tic {} to tic {}; choose a later end", .0.start, .0.end)]
    Empty(Range<usize>),
    /// The range is longer than [`LONGEST_SOUND_TICS`].
    #[error("that is over the limit of six hours; export it in parts")]
    TooLong,
    /// The format cannot have this size or rate.
    #[error("{0}")]
    Unsuited(&'static str),
    /// The output, or a temporary file, cannot be written.
    #[error("cannot write it: {0}")]
    Write(#[from] io::Error),
    /// ffmpeg did not start.
    #[error(
        "video needs the ffmpeg program, which did not start ({0}); install it, or export .png or .wav"
    )]
    NoFfmpeg(io::Error),
    /// ffmpeg failed, and said this.
    #[error("ffmpeg failed: {0}")]
    Ffmpeg(String),
    /// The progress callback asked to stop.
    #[error("interrupted; nothing was written")]
    Interrupted,
}

impl From<Failure> for ExportError {
    fn from(failure: Failure) -> Self {
        Self::Demo(failure.into())
    }
}

/// Is told of each tic or frame that is done, and returns whether to go on.
pub type Progress<'a> = &'a mut dyn FnMut(Done) -> bool;

/// How far an export has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Done {
    /// So many tics have been mixed, of so many.
    Sound(usize, usize),
    /// So many frames have been drawn, of so many.
    Frames(usize, usize),
}

/// A demo to export from. In a sealed one, each export starts from the nearest level.
pub struct Reel {
    playhead: Playhead<Game>,
    viewpoint: Viewpoint,
    tics: usize,
    /// The first tic on each map, as far as they are known.
    level_starts: Vec<(usize, MapId)>,
    knows_all_levels: bool,
    desync: Option<usize>,
}

impl Reel {
    /// A reel that follows the player who recorded the demo.
    pub fn new(demo: impl Into<Arc<Demo>>, data: &Data) -> Result<Self, ExportError> {
        let demo: Arc<Demo> = demo.into();
        let seal = Seal::of(&demo).map_err(AuditError::from)?.filter(|seal| seal.covers(&demo));
        let (viewpoint, tics) = (Viewpoint::Player(demo.header().viewer()), demo.tics());
        let playhead = Playhead::new(audit::tape(demo, data)?);
        let mut level_starts = vec![(0, playhead.game().map_id())];
        level_starts.extend(seal.iter().flat_map(Seal::level_starts));
        let knows_all_levels = seal.is_some();
        Ok(Self { playhead, viewpoint, tics, level_starts, knows_all_levels, desync: None })
    }

    /// Sees and hears from somewhere else.
    pub fn set_viewpoint(&mut self, viewpoint: Viewpoint) {
        self.viewpoint = viewpoint;
    }

    /// The first of the tics played for an export that differs from the seal.
    pub fn desync(&self) -> Option<usize> {
        self.desync
    }

    /// The first tic on a map, if the demo comes to it.
    pub fn start_of(&mut self, map: Name) -> Result<Option<usize>, ExportError> {
        let known = self.level_starts.iter().find(|(_, id)| id.lump() == map);
        if known.is_some() || self.knows_all_levels {
            return Ok(known.map(|&(tic, _)| tic));
        }
        self.seek(0)?;
        let mut current = self.game().map_id();
        while self.playhead.tic() < self.tics {
            self.seek(self.playhead.tic() + 1)?;
            if std::mem::replace(&mut current, self.game().map_id()) != current
                && current.lump() == map
            {
                self.level_starts.push((self.playhead.tic(), current));
                return Ok(Some(self.playhead.tic()));
            }
        }
        Ok(None)
    }

    /// An SVG chart of the level that is played at `tic`, with the part of its route that is in `tics`.
    pub fn chart(&mut self, tic: usize, tics: Range<usize>) -> Result<String, ExportError> {
        self.check(tic.max(tics.end))?;
        if tics.start > tics.end {
            return Err(ExportError::Empty(tics));
        }
        let mut route = Route::default();
        self.play_up_to(self.level_start(tic).max(tics.start)..tic, |game| route.observe(game))?;
        let id = self.game().map_id();
        let mut last = tic;
        while last < tics.end && self.game().level().is_some() && self.game().map_id() == id {
            last = self.step()?.tic();
            route.observe(self.game());
        }
        let game = self.game();
        let map =
            game.content().map(id).map_err(|cause| AuditError::from(GameError::from(cause)))?;
        let waypoints = route.on(id, last);
        Ok(Chart { game, map: &map, waypoints, desync: self.desync }.to_string())
    }

    fn game(&self) -> &Game {
        self.playhead.game()
    }

    fn check(&self, tic: usize) -> Result<(), ExportError> {
        if tic > self.tics { Err(ExportError::PastTheEnd(tic, self.tics)) } else { Ok(()) }
    }

    /// The last known start of a level, up to a tic.
    fn level_start(&self, tic: usize) -> usize {
        let starts = self.level_starts.iter().map(|&(start, _)| start);
        starts.filter(|&start| start <= tic).max().unwrap_or(0)
    }

    /// From where to play so that a tic has the messages and sounds that began before it.
    fn run_up(&self, tic: usize) -> Range<usize> {
        tic.saturating_sub(MEMORY_TICS).max(self.level_start(tic))..tic
    }

    /// Shows `observe` each tic from the start to the end, both included, and stays at the end.
    fn play_up_to(
        &mut self,
        tics: Range<usize>,
        mut observe: impl FnMut(&Game),
    ) -> Result<(), ExportError> {
        self.check(tics.end)?;
        self.seek(tics.start)?;
        observe(self.verified());
        for _ in tics {
            observe(self.step()?);
        }
        Ok(())
    }

    fn step(&mut self) -> Result<&Game, ExportError> {
        self.seek(self.playhead.tic() + 1)?;
        Ok(self.verified())
    }

    fn seek(&mut self, tic: usize) -> Result<(), ExportError> {
        if self.playhead.seek(tic) == tic {
            return Ok(());
        }
        Err(self.playhead.fault().map_or(ExportError::PastTheEnd(tic, self.tics), Into::into))
    }

    fn verified(&mut self) -> &Game {
        let tic = self.playhead.tic();
        if self.desync.is_none_or(|first| tic < first) && self.playhead.in_sync() == Some(false) {
            self.desync = Some(tic);
        }
        self.game()
    }
}

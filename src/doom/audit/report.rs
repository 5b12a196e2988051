//! What verifying a demo finds.

use std::fmt;

use super::{Outcome, Seal};
use crate::doom::demo::{Demo, GameTime};
use crate::doom::game::{Game, LevelResult};
use crate::doom::rules::MapId;
use crate::replay::Finding;

/// What became of one demo's replay.
#[derive(Clone, Debug)]
pub struct Report {
    /// Whether it is the run that it should be.
    pub verdict: Verdict,
    /// How long the demo is.
    pub tics: usize,
    /// The replay's final hash. There is none if it went astray and then could not go on.
    pub hash: Option<u64>,
    /// Each map that it entered, once.
    pub maps: Vec<MapId>,
    /// Each level that it finished.
    pub levels: Vec<LevelResult>,
    /// What else a reader should know, such as data that changed without changing play.
    pub notes: Vec<String>,
}

/// Whether a replay is the run that it should be.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It passed every check.
    Ok,
    /// There is nothing to check it against.
    Unsealed,
    /// There is nothing to check it against, since its recording was never finished.
    Interrupted,
    /// It is not the sealed run.
    Desync(Desync),
    /// Its final hash is not this one, which was asked for.
    WrongHash(u64),
    /// The engine did not repeat itself after a rollback.
    Unrepeatable(Finding),
}

/// Where and why a replay left the sealed run.
#[derive(Clone, Debug)]
pub struct Desync {
    /// The first tic that differs. Tic 0 is the start.
    pub at: Moment,
    /// Why.
    pub cause: Cause,
    /// What became of the run's exits.
    pub outcome: Outcome,
}

/// A tic, and where the game was then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// The state after this many inputs.
    pub tic: usize,
    /// The map that was being played or, between levels, the one before.
    pub map: MapId,
    /// The level's own clock, if one was running.
    pub level_tics: Option<u32>,
}

impl Moment {
    /// Where a game stands.
    pub fn of(game: &Game) -> Self {
        let level_tics = game.result().map(|level| level.tics);
        Self { tic: game.tic(), map: game.map_id(), level_tics }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { tic, map, level_tics } = *self;
        write!(formatter, "tic {tic} ({}), ", GameTime(tic as u64))?;
        match level_tics.map(u64::from) {
            None => write!(formatter, "after {map}"),
            Some(0) if tic == 0 => write!(formatter, "the start of {map}"),
            Some(own) if own == tic as u64 => write!(formatter, "on {map}"),
            Some(own) => write!(formatter, "{} into {map}", GameTime(own)),
        }
    }
}

/// What differs from the time of sealing. If nothing does, the engine or the platform is to blame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cause {
    /// How the demo itself was changed.
    pub edit: Option<Edit>,
    /// The changes in the data that can bear on the first bad tic: `MAP05 THINGS in hr.wad`.
    pub data: Vec<String>,
}

impl Cause {
    /// `inputs`, `data` or `engine`: the first of them that differs.
    pub fn name(&self) -> &'static str {
        match self {
            Self { edit: Some(_), .. } => "inputs",
            Self { data, .. } if !data.is_empty() => "data",
            _ => "engine",
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.edit, self.data.join("; ").as_str()) {
            (None, "") => write!(
                formatter,
                "the inputs and the data are as sealed, so the engine or platform differs"
            ),
            (None, data) => write!(formatter, "the data differs: {data}"),
            (Some(edit), "") => edit.fmt(formatter),
            (Some(edit), data) => write!(formatter, "{edit}, and the data differs: {data}"),
        }
    }
}

/// How a demo was changed after it was sealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Its header is another.
    Header,
    /// It has as many tics, and other commands.
    Commands,
    /// It has more tics, or fewer.
    Length {
        /// How many it has.
        now: usize,
        /// How many it had.
        sealed: usize,
    },
}

impl Edit {
    pub(super) fn since(seal: &Seal, demo: &Demo) -> Option<Self> {
        let (now, sealed) = (demo.tics(), seal.trail.tics());
        (!seal.covers(demo)).then(|| match now == sealed {
            _ if seal.header != *demo.header().as_bytes() => Self::Header,
            true => Self::Commands,
            false => Self::Length { now, sealed },
        })
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the inputs were edited")?;
        match self {
            Self::Header => write!(formatter, " (in the header)"),
            Self::Commands => Ok(()),
            Self::Length { now, sealed } => {
                write!(formatter, " ({now} tics, sealed with {sealed})")
            }
        }
    }
}

//! Running two replays in step, and naming the first tic, objects and fields in which they differ.

mod records;
mod trace_file;
mod words;

use serde::Serialize;

use super::Moment;
use crate::doom::demo::Demo;
use crate::doom::game::trace::Line;
use crate::doom::game::{Game, GameError};
use crate::doom::setup::Data;
use crate::replay::{self, Game as _};
use records::Records;
pub use trace_file::TraceError;

/// How a replay compares with another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// All that was compared is the same.
    Same,
    /// They are the same for as long as both last, and these are their lengths in tics.
    Lengths {
        /// This replay's.
        own: usize,
        /// The other's.
        other: usize,
    },
    /// Where they first differ. If no trace would show that, where one first does follows it.
    Differs(Vec<Divergence>),
}

/// What differs at one tic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// When.
    pub at: Moment,
    /// Players, then actors, then sectors, then the rest.
    pub objects: Vec<Object>,
}

/// One thing that differs. It is displayed as `revenant 12 at (320, -64): health 280, was 300`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Object {
    /// What it is, in words.
    pub name: String,
    /// How it differs.
    pub fields: Vec<Field>,
}

/// One value that differs, in map units and degrees.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Field {
    /// Its name in the trace or, if it is not traced, its path in the game's state.
    pub name: String,
    /// What it is in this replay.
    pub value: String,
    /// What it is in the other.
    pub was: String,
}

/// Why two replays could not be compared. The caller names the file.
#[derive(Debug, thiserror::Error)]
pub enum DiffError {
    /// This replay cannot be played.
    #[error(transparent)]
    Own(ReplayError),
    /// The other replay cannot be played.
    #[error(transparent)]
    Other(ReplayError),
    /// The other engine's trace cannot be read.
    #[error(transparent)]
    Trace(#[from] TraceError),
}

/// Why a replay does not reach a tic.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// The game faults on the way to this tic.
    #[error("at tic {0}: {1}")]
    Game(usize, GameError),
    /// The first tic was asked for, and the second is the demo's last.
    #[error("it has no tic {0}; its last is {1}")]
    TooShort(usize, usize),
}

/// A demo and the data to play it on.
pub type Side<'a> = (&'a Demo, &'a Data);

/// Compares the whole state of two replays at every tic or, with `only`, what is traced at one.
pub fn replays(own: Side, other: Side, only: Option<usize>) -> Result<Comparison, DiffError> {
    // A patch can change what a resting actor shows without a change to its state, or its hash.
    let is_patched_alike = own.1.content.patches() == other.1.content.patches();
    let mut own = Replay::start(own, DiffError::Own)?;
    let mut other = Replay::start(other, DiffError::Other)?;
    if let Some(tic) = only {
        let objects = traced(own.play_to(tic)?, other.play_to(tic)?);
        return Ok(own.differing_in(objects));
    }
    let mut found = Vec::new();
    for tic in 0..=own.demo.tics().min(other.demo.tics()) {
        let (game, theirs) = match (own.play_to(tic), other.play_to(tic)) {
            (Ok(game), Ok(theirs)) => (game, theirs),
            (Err(error), _) | (_, Err(error)) if found.is_empty() => return Err(error),
            _ => break,
        };
        let is_same_state = game.state_hash() == theirs.state_hash();
        if is_same_state && is_patched_alike {
            continue;
        }
        if Line::of(game) != Line::of(theirs) {
            found.push(Divergence { at: Moment::of(game), objects: traced(game, theirs) });
            break;
        }
        if !is_same_state && found.is_empty() {
            found.push(Divergence { at: Moment::of(game), objects: untraced(game, theirs) });
        }
    }
    Ok(if found.is_empty() { own.lasting(other.demo.tics()) } else { Comparison::Differs(found) })
}

/// Compares a replay with the text of a trace, or with that of the whole state at tic `only`.
pub fn against_trace(own: Side, file: &[u8], only: Option<usize>) -> Result<Comparison, DiffError> {
    let mut own = Replay::start(own, DiffError::Own)?;
    let (text, ..) = encoding_rs::UTF_8.decode(file);
    if let Some(tic) = only {
        let theirs = trace_file::records(&text)?;
        let game = own.play_to(tic)?;
        if theirs == Records::default() && game.level().is_some() {
            return Err(TraceError::NoState(tic).into());
        }
        let objects = Records::of(game).against(&theirs, game.rules());
        return Ok(own.differing_in(objects));
    }
    let mut tics = 0;
    for theirs in trace_file::lines(&text) {
        let theirs = theirs?;
        tics = theirs.tic;
        if tics <= own.demo.tics() {
            let line = Line::of(own.play_to(tics)?);
            if line != theirs {
                let objects = [words::summaries(&line, &theirs), words::game(&line, &theirs)];
                return Ok(own.differing_in(objects.into_iter().flatten().collect()));
            }
        }
    }
    match own.lasting(tics) {
        Comparison::Lengths { other: 0, .. } => Err(TraceError::Empty.into()),
        comparison => Ok(comparison),
    }
}

fn traced(game: &Game, theirs: &Game) -> Vec<Object> {
    let (line, their_line) = (Line::of(game), Line::of(theirs));
    let is_comparable = line.map == their_line.map && line.level.and(their_line.level).is_some();
    let records =
        is_comparable.then(|| Records::of(game).against(&Records::of(theirs), game.rules()));
    records.into_iter().flatten().chain(words::game(&line, &their_line)).collect()
}

fn untraced(game: &Game, theirs: &Game) -> Vec<Object> {
    let differences = replay::diff(game.state(), theirs.state()).into_iter();
    let object = |replay::Difference { path, left, right }| Object {
        name: "untraced state".into(),
        fields: vec![Field { name: path, value: left, was: right }],
    };
    differences.map(object).collect()
}

/// One side, part of the way through.
struct Replay<'a> {
    demo: &'a Demo,
    game: Game,
    blame: fn(ReplayError) -> DiffError,
}

impl<'a> Replay<'a> {
    fn start(
        (demo, data): Side<'a>,
        blame: fn(ReplayError) -> DiffError,
    ) -> Result<Self, DiffError> {
        let game = Game::new(data.content.clone(), demo.options());
        Ok(Self { demo, game: game.map_err(|cause| blame(ReplayError::Game(0, cause)))?, blame })
    }

    fn play_to(&mut self, tic: usize) -> Result<&Game, DiffError> {
        if tic > self.demo.tics() {
            return Err((self.blame)(ReplayError::TooShort(tic, self.demo.tics())));
        }
        for index in self.game.tic()..tic {
            let played = self.game.play(&self.demo.input(index));
            played.map_err(|cause| (self.blame)(ReplayError::Game(index + 1, cause)))?;
        }
        Ok(&self.game)
    }

    fn differing_in(&self, objects: Vec<Object>) -> Comparison {
        match objects.is_empty() {
            true => Comparison::Same,
            false => Comparison::Differs(vec![Divergence { at: Moment::of(&self.game), objects }]),
        }
    }

    fn lasting(&self, other: usize) -> Comparison {
        let own = self.demo.tics();
        if own == other { Comparison::Same } else { Comparison::Lengths { own, other } }
    }
}

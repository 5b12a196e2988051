//! A whole game: its levels, and the intermissions and endings between them.

mod content;
mod ending;
mod flow;
mod intermission;
mod result;
mod state;
pub mod trace;

use std::sync::Arc;

pub use content::{Content, ContentError};
pub use ending::Ending;
pub use intermission::{Counts, Intermission, Stage};
pub use result::{LevelResult, Score};
pub use state::{LevelEntry, Phase, State};

use crate::doom::demo::{Options, TicInput};
use crate::doom::map::{Map, MapError};
use crate::doom::rules::{MapId, Rules};
use crate::doom::sim::{self, Actor, Campaign, Event, Level, Player, Scratch};
use crate::replay;

/// Why a game cannot start or go on.
#[derive(Debug, thiserror::Error)]
pub enum GameError {
    /// A map cannot be loaded.
    #[error(transparent)]
    Map(#[from] MapError),
    /// Vanilla would crash or hang here.
    #[error("on {0}, {1}")]
    Fault(MapId, sim::Fault),
}

/// A game of Doom. It is a value: a clone is a snapshot, and shares only what cannot change.
#[derive(Clone, Debug)]
pub struct Game {
    content: Arc<Content>,
    rules: Arc<Rules>,
    options: Options,
    /// The map of the level that is running, or that ran last.
    map: Option<Arc<Map>>,
    state: State,
    scratch: Scratch,
}

impl Game {
    /// Starts a game, with its first level loaded.
    pub fn new(content: Arc<Content>, options: Options) -> Result<Self, GameError> {
        let campaign = Campaign::new(flow::first_map(&options, content.rules()));
        let mut game = Self::entering(content, options, LevelEntry(campaign));
        game.load_level()?;
        Ok(game)
    }

    /// A game that stands where [`Game::entry`] was taken. Its next tic loads the level.
    pub fn entering(content: Arc<Content>, options: Options, entry: LevelEntry) -> Self {
        Self {
            rules: content.rules_for(&options),
            content,
            options,
            map: None,
            state: State { campaign: entry.0, phase: Phase::Loading },
            scratch: Scratch::default(),
        }
    }

    /// The whole state, on the one tic before each level but the first is loaded.
    pub fn entry(&self) -> Option<LevelEntry> {
        matches!(self.state.phase, Phase::Loading).then(|| LevelEntry(self.state.campaign.clone()))
    }

    /// What happened in the last tic, or in loading the first level.
    pub fn events(&self) -> &[Event] {
        self.scratch.events()
    }

    /// The data that it is played on.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The rules, as this skill and these options have them.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How it was started.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// How many tics have been played.
    pub fn tic(&self) -> usize {
        self.state.campaign.tic as usize
    }

    /// The map that is being played or, between levels, the one that was.
    pub fn map_id(&self) -> MapId {
        self.state.campaign.map
    }

    /// Whether a pause in the input has frozen the level.
    pub fn is_paused(&self) -> bool {
        self.state.campaign.paused
    }

    /// What is on the screen.
    pub fn phase(&self) -> &Phase {
        &self.state.phase
    }

    /// The level and its map, if one is running.
    pub fn level(&self) -> Option<(&Level, &Arc<Map>)> {
        self.state.phase.level().zip(self.map.as_ref())
    }

    /// The player in a slot from 0 to 3, present or not.
    pub fn player(&self, slot: usize) -> &Player {
        &self.state.campaign.players[slot]
    }

    /// The body that a player controls, if a level is running.
    pub fn body(&self, slot: usize) -> Option<&Actor> {
        Some(&self.state.phase.level()?.actors[self.player(slot).body?])
    }

    /// The running level's time and scores so far. They are final at [`Event::LevelEnded`].
    pub fn result(&self) -> Option<LevelResult> {
        Some(LevelResult::of(self.state.phase.level()?, &self.state.campaign))
    }
}

impl replay::Game for Game {
    type Input = TicInput;
    type State = State;

    fn step(&mut self, input: &TicInput) -> Result<(), replay::Fault> {
        Ok(self.play(input)?)
    }

    fn state(&self) -> &State {
        &self.state
    }

    fn restore(&mut self, state: State) {
        self.state = state;
        self.scratch = Scratch::default();
        // If the map has become unreadable, the next tic tries again and says so.
        self.map = self.content.map(self.map_id()).ok();
        if let Phase::Level(level) = &mut self.state.phase {
            level.rebuild(&self.rules, sim::monsters_respawn(&self.options));
        }
    }

    fn state_hash(&self) -> u64 {
        self.state.hash(self.options.players)
    }

    fn snapshot_bytes(&self) -> usize {
        size_of::<Self>() + self.state.phase.level().map_or(0, Level::memory_bytes)
    }
}

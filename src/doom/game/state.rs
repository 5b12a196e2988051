//! A game's state, and its hash.

use serde::{Deserialize, Serialize};

use super::{Ending, Intermission};
use crate::doom::rules::{MapId, Rules};
use crate::doom::sim::{Campaign, Digest, Level};

/// What a game is doing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Phase {
    /// Running a level.
    Level(Box<Level>),
    /// Counting up the last level's scores.
    Intermission(Box<Intermission>),
    /// Telling the story, or showing the end.
    Ending(Ending),
    /// About to load the next level. This lasts one tic, in which the screen stays as it was.
    Loading,
}

impl Phase {
    pub(super) fn level(&self) -> Option<&Level> {
        if let Self::Level(level) = self { Some(level) } else { None }
    }
}

/// Everything that a tic can change. Its serde form is for snapshots, and is no stable format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub(super) campaign: Campaign,
    pub(super) phase: Phase,
}

impl State {
    pub(super) fn hash(&self, present: [bool; 4]) -> u64 {
        let (tag, phase) = match &self.phase {
            Phase::Level(level) => (0, level.digest()),
            Phase::Intermission(intermission) => (1, intermission.digest()),
            Phase::Ending(ending) => (2, ending.digest()),
            Phase::Loading => (3, Digest::NEW),
        };
        let actors = self.phase.level().map(|level| &level.actors);
        self.campaign.digest(present, actors).mix(tag, phase.value()).value()
    }
}

/// All that is carried into a level, so that the level can be replayed on its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelEntry(pub(super) Campaign);

impl LevelEntry {
    /// How many tics had been played.
    pub fn tic(&self) -> usize {
        self.0.tic as usize
    }

    /// Whether it names no actor, and only states that exist. Ask this of one from a file.
    pub fn is_sound(&self, rules: &Rules) -> bool {
        self.0.players.iter().all(|player| {
            let exists = |state: u16| rules.state_numbered(state.into()).is_some();
            (player.body, player.attacker) == (None, None)
                && player.sprites.iter().all(|sprite| exists(sprite.state.0))
        })
    }

    /// The map that is entered.
    pub fn map(&self) -> MapId {
        MapId { number: self.0.next_map, ..self.0.map }
    }
}

//! How a level went.

use serde::{Deserialize, Serialize};

use crate::doom::rules::MapId;
use crate::doom::sim::{Campaign, Exit, Level, Totals};

/// What one player did in a level, by the game's own count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Monsters killed. One that is raised and killed again counts again.
    pub kills: i32,
    /// Items taken.
    pub items: i32,
    /// Secrets found.
    pub secrets: i32,
    /// Kills of each player.
    pub frags: [i32; 4],
}

/// A level's time and scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelResult {
    /// Which level.
    pub map: MapId,
    /// How long it took, pauses aside.
    pub tics: u32,
    /// Whether it was left by a secret exit.
    pub secret_exit: bool,
    /// What there was to kill and find.
    pub totals: Totals,
    /// By player slot.
    pub scores: [Score; 4],
}

impl LevelResult {
    pub(super) fn of(level: &Level, campaign: &Campaign) -> Self {
        Self {
            map: campaign.map,
            tics: level.time() as u32,
            secret_exit: level.exit == Some(Exit::Secret),
            totals: level.totals,
            scores: campaign.players.each_ref().map(|player| Score {
                kills: player.kills,
                items: player.items,
                secrets: player.secrets,
                frags: player.frags,
            }),
        }
    }
}

//! The choices that a game starts with.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The choices that a game starts with. The default is one player on the first map, at skill 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options {
    /// The difficulty.
    pub skill: Skill,
    /// The first episode, from 1. Doom II ignores it.
    pub episode: u8,
    /// The first map, from 1.
    pub map: u8,
    /// Whether players fight each other.
    pub mode: Mode,
    /// Monsters come back to life.
    pub respawn: bool,
    /// Monsters are as fast as on Nightmare.
    pub fast: bool,
    /// No monsters are placed.
    pub no_monsters: bool,
    /// A lone player plays by the rules of a network game. The footer holds this, not the header.
    pub solo_net: bool,
    /// Which slots have a player.
    pub players: [bool; 4],
}

impl Options {
    /// The slots that have a player, in rising order.
    pub fn slots(&self) -> impl Iterator<Item = usize> + use<> {
        let players = self.players;
        (0..players.len()).filter(move |&slot| players[slot])
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            skill: Skill::Medium,
            episode: 1,
            map: 1,
            mode: Mode::Cooperative,
            respawn: false,
            fast: false,
            no_monsters: false,
            solo_net: false,
            players: [true, false, false, false],
        }
    }
}

/// The difficulty, from easiest to hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Skill {
    /// Skill 1: half damage and double ammunition.
    Baby,
    /// Skill 2.
    Easy,
    /// Skill 3.
    Medium,
    /// Skill 4, Ultra-Violence.
    Hard,
    /// Skill 5: fast monsters that respawn.
    Nightmare,
}

impl Skill {
    const ALL: [Self; 5] = [Self::Baby, Self::Easy, Self::Medium, Self::Hard, Self::Nightmare];

    /// The skill that players call `number`, 1 to 5.
    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number.checked_sub(1)?)).copied()
    }

    /// The number that players call it by, 1 to 5.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }
}

/// The name in Doom's menu.
impl fmt::Display for Skill {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Baby => "I'm too young to die",
            Self::Easy => "Hey, not too rough",
            Self::Medium => "Hurt me plenty",
            Self::Hard => "Ultra-Violence",
            Self::Nightmare => "Nightmare",
        })
    }
}

/// Whether players fight each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mode {
    /// One player, or several against the monsters.
    Cooperative,
    /// Weapons stay when picked up, and nothing respawns.
    Deathmatch,
    /// Weapons are taken when picked up, and items respawn.
    AltDeathmatch,
}

impl Mode {
    pub(super) const ALL: [Self; 3] = [Self::Cooperative, Self::Deathmatch, Self::AltDeathmatch];
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Cooperative => "cooperative",
            Self::Deathmatch => "deathmatch",
            Self::AltDeathmatch => "altdeath",
        })
    }
}

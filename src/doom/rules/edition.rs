//! Which game the data is, and which executable's habits apply.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::doom::wad::{Name, Wads};

/// The vanilla executable whose rules are followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Executable {
    /// Doom 1.666: complevel 1.
    Doom1666,
    /// Doom and Doom II 1.9: complevel 2.
    Doom19,
    /// The Ultimate Doom: complevel 3.
    Ultimate,
    /// Final Doom: complevel 4.
    Final,
}

impl Executable {
    /// The executable that other ports know by this number, if it is one of ours.
    pub fn from_complevel(complevel: u8) -> Option<Self> {
        [Self::Doom1666, Self::Doom19, Self::Ultimate, Self::Final]
            .into_iter()
            .find(|executable| executable.complevel() == complevel)
    }

    /// The number that other ports know it by.
    pub fn complevel(self) -> u8 {
        self as u8 + 1
    }

    pub(super) fn quirks(self) -> Quirks {
        let since_ultimate = matches!(self, Self::Ultimate | Self::Final);
        Quirks {
            souls_bounce_off_floors: since_ultimate,
            one_boss_a_map: since_ultimate,
            fourth_episode: since_ultimate,
            teleports_keep_height: self == Self::Final,
        }
    }
}

impl fmt::Display for Executable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Doom1666 => "Doom 1.666",
            Self::Doom19 => "Doom and Doom II 1.9",
            Self::Ultimate => "The Ultimate Doom",
            Self::Final => "Final Doom",
        })
    }
}

/// The ways in which executables differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quirks {
    pub souls_bounce_off_floors: bool,
    /// Otherwise nearly any boss counts on any eighth map.
    pub one_boss_a_map: bool,
    pub fourth_episode: bool,
    pub teleports_keep_height: bool,
}

/// The game that an IWAD holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// Doom's first episode, with no plasma rifle or BFG.
    Shareware,
    /// Three episodes.
    Registered,
    /// Four episodes.
    Ultimate,
    /// Doom II, TNT and Plutonia.
    Doom2,
}

impl Edition {
    /// Tells the game from the maps in its IWAD.
    pub fn of(wads: &Wads) -> Self {
        [("MAP01", Self::Doom2), ("E4M1", Self::Ultimate), ("E2M1", Self::Registered)]
            .into_iter()
            .find(|(map, _)| wads.iwad_has(Name::new(map)))
            .map_or(Self::Shareware, |(_, edition)| edition)
    }
}

/// A map's place in its game. It is displayed as its lump name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MapId {
    /// The episode from 1, or 0 in Doom II.
    pub episode: u8,
    /// The map, from 1.
    pub number: u8,
}

impl MapId {
    /// The one Doom II map where monsters' deaths move floors.
    pub(crate) const BOSS_ARENA: Self = Self { episode: 0, number: 7 };

    /// The name of the lump that marks the map.
    pub fn lump(self) -> Name {
        Name::new(&self.to_string())
    }
}

impl fmt::Display for MapId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.episode {
            0 => write!(out, "MAP{:02}", self.number),
            episode => write!(out, "E{episode}M{}", self.number),
        }
    }
}

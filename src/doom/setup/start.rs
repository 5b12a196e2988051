//! The map that a game starts on.

use crate::doom::rules::MapId;
use crate::doom::wad::Name;

/// The map that a game starts on, which guides the choice of an IWAD when none is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The first map of any game.
    Anywhere,
    /// `MAP07`.
    Numbered {
        /// From 1.
        map: u8,
    },
    /// `E1M7`.
    Episodic {
        /// From 1.
        episode: u8,
        /// From 1.
        map: u8,
    },
    /// Either of the two, as in a demo's header.
    Either {
        /// From 1.
        episode: u8,
        /// From 1.
        map: u8,
    },
}

impl Start {
    /// Reads `MAP07`, `E1M3`, `7` or `1 3`, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let number = |digits: &str| digits.parse().ok().filter(|number| (1..=99).contains(number));
        let text = text.to_ascii_uppercase();
        let pair = text.strip_prefix('E').map_or(text.split_once(' '), |rest| rest.split_once('M'));
        Some(match (pair, text.strip_prefix("MAP")) {
            (Some((episode, map)), _) => {
                Self::Episodic { episode: number(episode)?, map: number(map)? }
            }
            (None, Some(map)) => Self::Numbered { map: number(map)? },
            (None, None) => Self::Either { episode: 1, map: number(&text)? },
        })
    }

    /// The episode and the map, as a demo's header holds them.
    pub fn numbers(self) -> (u8, u8) {
        match self {
            Self::Anywhere => (1, 1),
            Self::Numbered { map } => (1, map),
            Self::Episodic { episode, map } | Self::Either { episode, map } => (episode, map),
        }
    }

    /// The map's name, unless that depends on the game.
    pub fn name(self) -> Option<Name> {
        matches!(self, Self::Numbered { .. } | Self::Episodic { .. })
            .then(|| self.name_in(matches!(self, Self::Numbered { .. })))
    }

    /// The map's name in a game that numbers its maps, or in one with episodes.
    pub(super) fn name_in(self, is_numbered: bool) -> Name {
        let (episode, map) = self.numbers();
        MapId { episode: if is_numbered { 0 } else { episode.max(1) }, number: map }.lump()
    }
}

//! The text screens, and what follows the last.

use serde::{Deserialize, Serialize};

use crate::doom::demo::TicInput;
use crate::doom::rules::MapId;
use crate::doom::sim::Digest;

/// The screens that follow the map that [`Game::map_id`](super::Game::map_id) names.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Ending {
    /// How long the text, or the cast, has been up.
    pub tics: u32,
    /// Whether Doom II's last text has given way to its parade of monsters.
    pub cast: bool,
}

impl Ending {
    /// Whether Doom II tells some of its story after a map's intermission.
    pub(super) fn follows(map: MapId, secret_exit: bool) -> bool {
        map.episode == 0
            && (matches!(map.number, 6 | 11 | 20 | 30)
                || secret_exit && matches!(map.number, 15 | 31))
    }

    /// Returns whether it is over. Doom 1's endings never are.
    pub(super) fn tick(&mut self, map: MapId, input: &TicInput) -> bool {
        let pressed = input.iter().any(|command| command.buttons != 0);
        let skipped = map.episode == 0 && self.tics > 50 && pressed && !self.cast;
        self.tics += 1;
        if skipped && map.number == 30 {
            *self = Self { tics: 0, cast: true };
            return false;
        }
        skipped
    }

    pub(super) fn digest(&self) -> Digest {
        let Self { tics, cast } = *self;
        Digest::NEW.add([tics as i32, cast.into(), 0, 0])
    }
}

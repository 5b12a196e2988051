//! What outlasts a level.

use serde::{Deserialize, Serialize};

use super::digest::{Digest, bits, bytes};
use super::random::Random;
use super::{ActorId, Actors, Player, Spot};
use crate::doom::math::Fixed;
use crate::doom::rules::MapId;

/// Seals hold this in bincode, so its fields and those of its parts are part of the file format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Campaign {
    /// Commands played so far, in every phase.
    pub tic: u32,
    pub random: Random,
    pub map: MapId,
    /// The number of the map that follows. A secret exit with nowhere to go leaves it as it was.
    pub next_map: u8,
    pub paused: bool,
    /// By slot, present or not.
    pub players: [Player; 4],
    /// A map with no start for a player leaves the last one.
    pub starts: [Spot; 4],
    /// The reach of the last aim or shot. Any puff looks at it.
    pub attack_range: Fixed,
    /// Whether the last player to be steered was on the ground.
    pub on_ground: bool,
    /// On the easy skills only every other cube is launched.
    pub cube_parity: bool,
    /// Whether co-op intermissions count frags.
    pub counts_frags: bool,
}

impl Campaign {
    pub fn new(map: MapId) -> Self {
        Self {
            tic: 0,
            random: Random::default(),
            map,
            next_map: 1,
            paused: false,
            players: Default::default(),
            starts: Default::default(),
            attack_range: Fixed::ZERO,
            on_ground: false,
            cube_parity: false,
            counts_frags: false,
        }
    }

    pub fn references(&mut self) -> impl Iterator<Item = &mut ActorId> {
        self.players
            .iter_mut()
            .flat_map(|player| player.body.iter_mut().chain(&mut player.attacker))
    }

    /// Absent players are left out: nothing that they hold is ever read.
    #[inline]
    pub fn digest(&self, present: [bool; 4], actors: Option<&Actors>) -> Digest {
        let Self {
            tic,
            random,
            map,
            next_map,
            paused,
            ref players,
            starts,
            attack_range,
            on_ground,
            cube_parity,
            counts_frags,
        } = *self;
        let small = bytes([random.cursor, map.episode, map.number, next_map]);
        let flags = bits([paused, on_ground, cube_parity, counts_frags]);
        let [a, b, c, d] = starts.map(Spot::words);
        let digest = Digest::NEW
            .add([tic as i32, small, flags, attack_range.0])
            .add([a[0], a[1], b[0], b[1]])
            .add([c[0], c[1], d[0], d[1]]);
        let players = players.iter().zip(present).filter(|(_, present)| *present);
        players.fold(digest, |digest, (player, _)| player.digest(digest, actors))
    }
}

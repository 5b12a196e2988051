//! Where the players have been.

use super::blend::teleported;
use crate::doom::game::Game;
use crate::doom::rules::MapId;
use crate::doom::sim::Event;

/// How a player came to a waypoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// On foot, from the waypoint before.
    Walked,
    /// By a teleporter, from the waypoint before.
    Teleported,
    /// From nowhere: at a start, or after tics that were not observed.
    Appeared,
    /// On foot, and died there.
    Died,
}

/// A player's place at one tic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waypoint {
    /// The game's tic.
    pub tic: u32,
    /// The map.
    pub map: MapId,
    /// East and north, in whole map units.
    pub place: [i16; 2],
    /// The player's slot.
    pub slot: u8,
    /// How the player got there.
    pub arrival: Arrival,
}

/// The places that players have passed through. Standing still adds none.
#[derive(Clone, Debug, Default)]
pub struct Route {
    waypoints: Vec<Waypoint>,
    last_tic: Option<usize>,
    /// By slot: the last place, if the player has been followed since.
    last_places: [Option<[i16; 2]>; 4],
}

impl Route {
    /// Adds a tic, unless it is no later than the last.
    pub fn observe(&mut self, game: &Game) {
        if self.last_tic.is_some_and(|last| last >= game.tic()) {
            return;
        }
        let follows = self.last_tic.replace(game.tic()).is_some_and(|last| last + 1 == game.tic());
        if !follows || game.events().contains(&Event::LevelStarted) {
            self.last_places = [None; 4];
        }
        for slot in game.options().slots() {
            let Some(body) = game.body(slot) else { continue };
            let place = [body.position.x, body.position.y].map(|part| part.whole() as i16);
            let last = self.last_places[slot].replace(place);
            let is_death = |event: &Event| match event {
                Event::Killed { victim, .. } => victim.player == Some(slot as u8),
                _ => false,
            };
            let arrival = if game.events().iter().any(is_death) {
                Arrival::Died
            } else if last.is_none() || game.events().contains(&Event::Reborn(slot as u8)) {
                Arrival::Appeared
            } else if teleported(game).any(|serial| serial == body.serial) {
                Arrival::Teleported
            } else if last != Some(place) {
                Arrival::Walked
            } else {
                continue;
            };
            let (tic, map) = (game.tic() as u32, game.map_id());
            self.waypoints.push(Waypoint { tic, map, place, slot: slot as u8, arrival });
        }
    }

    /// Forgets what came after a tic.
    pub fn truncate(&mut self, tic: usize) {
        if self.last_tic.is_some_and(|last| last > tic) {
            self.waypoints.truncate(self.count_until(tic));
            self.last_tic = Some(tic);
            self.last_places = std::array::from_fn(|slot| {
                let last = self.waypoints.iter().rfind(|point| usize::from(point.slot) == slot);
                last.map(|point| point.place)
            });
        }
    }

    /// The waypoints of the stay on a map that is under way at a tic, up to that tic, in order.
    pub fn on(&self, map: MapId, tic: usize) -> &[Waypoint] {
        let so_far = &self.waypoints[..self.count_until(tic)];
        &so_far[so_far.iter().rposition(|point| point.map != map).map_or(0, |other| other + 1)..]
    }

    fn count_until(&self, tic: usize) -> usize {
        self.waypoints.partition_point(|point| point.tic as usize <= tic)
    }
}

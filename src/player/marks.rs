//! The moments that a timeline shows.

use crate::doom::game::Game;
use crate::doom::rules::MapId;
use crate::doom::sim::Event;

/// Going back from further into a level than this leads to its own start, as on a music player.
const RESTART_AFTER_TICS: usize = 70;

/// Tics at which something happened, each list in rising order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    /// The first tic on each map. Starting over after a death is no new level.
    pub levels: Vec<(usize, MapId)>,
    pub deaths: Vec<usize>,
    pub secrets: Vec<usize>,
}

impl Marks {
    /// Looks at each tic once, in order.
    pub fn observe(&mut self, tic: usize, game: &Game) {
        for event in game.events() {
            match event {
                Event::LevelStarted => self.add_level(tic, game.map_id()),
                Event::Killed { victim, .. } if victim.player.is_some() => self.deaths.push(tic),
                Event::SecretFound(_) => self.secrets.push(tic),
                _ => {}
            }
        }
    }

    pub fn add_level(&mut self, tic: usize, map: MapId) {
        if self.map_at(tic) != Some(map) {
            self.levels.insert(self.begun_by(tic), (tic, map));
        }
    }

    /// How many levels have begun.
    fn begun_by(&self, tic: usize) -> usize {
        self.levels.partition_point(|(start, _)| *start <= tic)
    }

    pub fn map_at(&self, tic: usize) -> Option<MapId> {
        self.levels[..self.begun_by(tic)].last().map(|(_, map)| *map)
    }

    pub fn next_level(&self, tic: usize) -> Option<usize> {
        self.levels.get(self.begun_by(tic)).map(|(start, _)| *start)
    }

    pub fn previous_level(&self, tic: usize) -> usize {
        let earlier = &self.levels[..self.begun_by(tic.saturating_sub(RESTART_AFTER_TICS))];
        earlier.last().map_or(0, |(start, _)| *start)
    }
}

#[test]
fn levels_are_found_on_either_side() {
    let mut marks = Marks::default();
    for (tic, number) in [(900, 3), (0, 1), (500, 2), (600, 2), (900, 3)] {
        marks.add_level(tic, MapId { episode: 0, number });
    }
    assert_eq!(
        [0, 499, 500, 900].map(|tic| marks.next_level(tic)),
        [Some(500), Some(500), Some(900), None]
    );
    assert_eq!([10, 500, 520, 700].map(|tic| marks.previous_level(tic)), [0, 0, 0, 500]);
}

//! All that is flat: the status bar, messages, intermissions and endings.

pub mod ending;
mod episode_map;
mod face;
pub mod intermission;
pub mod status_bar;

use super::painter::Painter;
use crate::doom::game::Game;
use crate::doom::rules::{Message, SECOND, Sound};
use crate::doom::sim::{Event, Origin};

/// How long a message stays. A renderer that has observed so many tics shows all that it would
/// had it observed the whole game.
pub const MEMORY_TICS: usize = 4 * SECOND as usize;

/// What happened to each player lately, and in which tic.
#[derive(Debug, Default)]
pub(super) struct Memory {
    players: [Recent; 4],
}

#[derive(Clone, Copy, Debug, Default)]
struct Recent {
    message: Option<(usize, &'static Message)>,
    got_weapon: Option<usize>,
    wounded: Option<usize>,
    began_firing: Option<usize>,
    weapons: Option<[bool; 9]>,
}

/// Whether the game is less than so many tics past a tic of the running level.
fn is_within(game: &Game, tic: Option<usize>, tics: usize) -> bool {
    tic.and_then(|tic| game.tic().checked_sub(tic)).is_some_and(|age| age < tics)
}

impl Memory {
    pub fn observe(&mut self, game: &Game) {
        let now = game.tic();
        for event in game.events() {
            match *event {
                Event::LevelStarted => *self = Self::default(),
                Event::Message(slot, message) => self.of(slot).message = Some((now, message)),
                Event::Wounded(slot) => self.of(slot).wounded = Some(now),
                Event::Sound(Sound::WEAPON, Origin::Player(slot))
                    if self.of(slot).weapons != Some(game.player(slot.into()).weapons) =>
                {
                    self.of(slot).got_weapon = Some(now);
                }
                _ => {}
            }
        }
        for slot in game.options().slots() {
            let (recent, player) = (&mut self.players[slot], game.player(slot));
            recent.weapons = Some(player.weapons);
            recent.began_firing = player.fire_held.then(|| recent.began_firing.unwrap_or(now));
        }
    }

    fn of(&mut self, slot: u8) -> &mut Recent {
        &mut self.players[usize::from(slot)]
    }

    pub fn draw_message(&self, painter: &mut Painter, game: &Game, slot: usize) {
        if let Some((tic, message)) = self.players[slot].message
            && is_within(game, Some(tic), MEMORY_TICS)
        {
            let corner = painter.layout.flush_left().with_row_at(0, 0);
            painter.within(corner).text(game.rules().text(message), 1, 1);
        }
    }
}

pub(super) fn draw_pause(painter: &mut Painter) {
    painter.within(painter.layout.with_row_at(0, 0)).centred("M_PAUSE", 12);
}

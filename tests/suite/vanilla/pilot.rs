//! Scripts that play the scenarios.

use std::sync::Arc;

use tictape::doom::demo::Command;
use tictape::doom::game::Game;

/// Chooses the next command of the player in a slot.
pub type Pilot = Arc<dyn Fn(&Game, usize) -> Command + Send + Sync>;

pub const WAIT: Command = Command { forward: 0, side: 0, turn: 0, buttons: 0 };
pub const WALK: Command = Command { forward: 25, ..WAIT };
pub const BACK: Command = Command { forward: -25, ..WAIT };
pub const RUN: Command = Command { forward: 50, ..WAIT };
pub const FIRE: Command = Command { buttons: Command::FIRE, ..WAIT };
pub const USE: Command = Command { buttons: Command::USE, ..WAIT };

/// Asks for the weapon on a key.
pub const fn select(key: u8) -> Command {
    Command { buttons: Command::CHANGE_WEAPON | (key - 1) << Command::WEAPON_SHIFT, ..WAIT }
}

/// Holds each command for so many tics, and then begins again.
pub fn script(steps: &[(usize, Command)]) -> Pilot {
    let commands: Vec<_> = steps.iter().flat_map(|&(tics, command)| vec![command; tics]).collect();
    Arc::new(move |game, _| commands[game.tic() % commands.len()])
}

/// Seeded numbers that are the same in every release.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
        ((mixed ^ mixed >> 29).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 33) as usize % limit
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// Elsewhere vanilla reads pause and save as fire and use, and dsda-doom does not.
pub fn hears_special_buttons(game: &Game, slot: usize) -> bool {
    game.level().is_some() && game.player(slot).health > 0
}

/// Runs, turns, shoots, presses walls and changes weapon, with a pause or a save now and then.
pub fn restless(seed: u32) -> Pilot {
    Arc::new(move |game, slot| {
        let dice = |step: usize| Dice((u64::from(seed) << 32) + (step * 4 + slot) as u64);
        let (mut mood, mut whim) = (dice(game.tic() / 24), dice(game.tic() + (1 << 20)));
        let mut buttons = u8::from(mood.one_in(3)) | u8::from(whim.one_in(6)) << 1;
        if whim.one_in(90) {
            buttons |= select(1 + whim.below(8) as u8).buttons;
        }
        if !hears_special_buttons(game, slot) {
        } else if whim.one_in(if game.is_paused() { 8 } else { 1500 }) {
            buttons = Command::PAUSE;
        } else if whim.one_in(900) {
            buttons = Command::SPECIAL | 2 | (whim.below(6) as u8) << 2;
        }
        Command {
            forward: mood.pick(&[50, 50, 50, 25, 0, -25, -50]),
            side: mood.pick(&[0, 0, 0, 24, -24, 40, -40]),
            turn: mood.pick(&[0, 0, 0, 300, -300, 768, -768, 1400, -1400]),
            buttons,
        }
    })
}

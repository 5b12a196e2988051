use std::{cell::Cell, rc::Rc};

use serde::{Deserialize, Serialize};

use super::*;
use crate::replay::{
    Fault,
    toy::{self, FATAL, Toy},
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct State {
    score: u32,
    unhashed: u32,
    #[serde(skip)]
    unsaved: u32,
    /// Restoring clears these away.
    dead_slots: u32,
}

/// A game whose step is the test's, with several places to keep what it should not.
#[derive(Clone, Debug)]
struct Buggy {
    state: State,
    outside: u32,
    global: Rc<Cell<u32>>,
    rule: fn(&mut Buggy, u32),
}

impl Game for Buggy {
    type Input = u32;
    type State = State;

    fn step(&mut self, &input: &u32) -> Result<(), Fault> {
        self.global.set(self.global.get() + 1);
        (self.rule)(self, input);
        Ok(())
    }

    fn state(&self) -> &State {
        &self.state
    }

    fn restore(&mut self, state: State) {
        self.state = State { dead_slots: 0, ..state };
    }

    fn state_hash(&self) -> u64 {
        self.state.score.into()
    }
}

fn outcome(rule: fn(&mut Buggy, u32)) -> Result<Buggy, Finding> {
    let game = Buggy { state: State::default(), outside: 0, global: Rc::default(), rule };
    self_test(&game, 1..=30, 10)
}

fn finding(rule: fn(&mut Buggy, u32)) -> String {
    outcome(rule).unwrap_err().to_string()
}

#[test]
fn a_restore_that_only_tidies_the_state_passes() {
    assert_eq!(outcome(|game, _| game.state.dead_slots += 1).unwrap().state.dead_slots, 30);
}

#[test]
fn a_sound_game_passes_and_a_fault_is_passed_on() {
    assert_eq!(self_test(&Toy::default(), toy::inputs(95), 10).unwrap(), toy::at(95));
    assert_eq!(self_test(&Toy::default(), [1, 2, FATAL], 2).unwrap_err().tic(), 3);
}

#[test]
fn a_global_is_found_at_the_tic_that_reads_it() {
    let found = finding(|game, tic| game.state.score = u32::from(tic == 14) * game.global.get());
    assert_eq!(found, "a replay from a clone at tic 10 differs at tic 14: score: 58 against 54");
}

#[test]
fn a_field_that_serde_skips_is_found() {
    let found = finding(|game, _| {
        game.state.unsaved += 1;
        game.state.score = game.state.unsaved;
    });
    assert!(
        found.ends_with("new game, at tic 10 differs at tic 11: score: 11 against 1"),
        "{found}"
    );
}

#[test]
fn data_that_restore_leaves_behind_is_found() {
    let found = finding(|game, tic| game.state.score = std::mem::replace(&mut game.outside, tic));
    assert!(
        found.ends_with("playing on, at tic 0 differs at tic 1: score: 0 against 10"),
        "{found}"
    );
}

#[test]
fn a_difference_that_the_hash_misses_is_found() {
    let found = finding(|game, _| game.state.unhashed = game.global.get());
    assert!(
        found.ends_with("at tic 10, which the hash misses: unhashed: 10 against 20"),
        "{found}"
    );
}

//! A game for tests.

use serde::{Deserialize, Serialize};

use super::{Fault, Game, Trail, hash::chain, trail_of};

/// The input that makes a step fail, half done.
pub(super) const FATAL: u8 = 255;

/// Its state depends on every input so far, and on their order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Toy(u64);

impl Game for Toy {
    type Input = u8;
    type State = Self;

    fn step(&mut self, &input: &u8) -> Result<(), Fault> {
        self.0 = chain(self.0, input.into());
        if input == FATAL { Err("the toy broke".into()) } else { Ok(()) }
    }

    fn state(&self) -> &Self {
        self
    }

    fn restore(&mut self, state: Self) {
        *self = state;
    }
}

pub(super) fn input(index: usize) -> u8 {
    (index % 251) as u8
}

pub(super) fn inputs(tics: usize) -> Vec<u8> {
    (0..tics).map(input).collect()
}

pub(super) fn trail(tics: usize) -> Trail {
    trail_of(&mut Toy::default(), inputs(tics), |_, _| {}).unwrap()
}

pub(super) fn at(tic: usize) -> Toy {
    Toy(inputs(tic).into_iter().map(u64::from).fold(0, chain))
}

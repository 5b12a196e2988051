//! A game with a bug that ordinary play never shows, and the self-test finding it.
//!
//!     cargo run --example planted_bug
//!
//! The first goblin within reach takes each blow, and "first" is in a `HashMap`'s order. That order
//! is not part of the saved state, so a replay hits other goblins. A `BTreeMap` mends it.

use std::collections::HashMap;
use std::process::ExitCode;

use serde::{Deserialize, Serialize};
use tictape::replay::{Fault, Finding, Game, self_test};

const REACH: i32 = 4;

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Order {
    Advance,
    Strike,
}

#[derive(Clone, Serialize, Deserialize)]
struct Goblin {
    position: i32,
    health: i32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Dungeon {
    knight: i32,
    goblins: HashMap<String, Goblin>,
}

impl Game for Dungeon {
    type Input = Order;
    type State = Self;

    fn step(&mut self, order: &Order) -> Result<(), Fault> {
        match order {
            Order::Advance => self.knight += 1,
            Order::Strike => {
                let near = |goblin: &&mut Goblin| (goblin.position - self.knight).abs() <= REACH;
                // The bug.
                if let Some(goblin) = self.goblins.values_mut().find(near) {
                    goblin.health -= 7;
                }
            }
        }
        Ok(())
    }

    fn state(&self) -> &Self {
        self
    }

    fn restore(&mut self, state: Self) {
        *self = state;
    }
}

fn look_for_bugs() -> Option<Finding> {
    let goblin = |position| (format!("goblin {position}"), Goblin { position, health: 100 });
    let dungeon = Dungeon { knight: 0, goblins: (20..80).map(goblin).collect() };
    self_test(&dungeon, [Order::Advance, Order::Strike].repeat(100), 10).err()
}

fn main() -> ExitCode {
    match look_for_bugs() {
        Some(finding) => {
            println!("The self-test caught it: {finding}");
            ExitCode::SUCCESS
        }
        None => {
            println!("The self-test found nothing.");
            ExitCode::FAILURE
        }
    }
}

#[test]
fn the_self_test_names_the_field() {
    let finding = look_for_bugs().unwrap().to_string();
    assert!(finding.contains(r#"goblins["goblin "#) && finding.contains("].health"), "{finding}");
}

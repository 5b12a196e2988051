//! Recording, seeking and verifying any deterministic game. Knows nothing of Doom.

mod game;

pub use game::{Fault, Game};

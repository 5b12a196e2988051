//! The one trait that a game implements.

use serde::{Serialize, de::DeserializeOwned};

/// Why a game cannot go on.
pub type Fault = Box<dyn std::error::Error + Send + Sync>;

/// A deterministic game: the same state and input always give the same next state.
///
/// A snapshot is a clone, so keep large constant data behind an `Arc`, outside [`Game::State`].
pub trait Game: Clone {
    /// Everything that the players do in one step.
    type Input: Clone + Serialize + DeserializeOwned;

    /// Everything that a step can change. For most games this is `Self`.
    type State: Serialize + DeserializeOwned;

    /// Advances the game by one step.
    fn step(&mut self, input: &Self::Input) -> Result<(), Fault>;

    /// The present state.
    fn state(&self) -> &Self::State;

    /// Replaces the state with one that [`Game::state`] gave earlier.
    fn restore(&mut self, state: Self::State);

    /// A hash of the present state.
    fn state_hash(&self) -> u64;
}

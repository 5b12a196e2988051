//! The one trait that a game implements.

use serde::{Serialize, de::DeserializeOwned};

use super::{codec, hash::hash_value};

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

    /// A hash of the present state: by default, [`hash_value`] of [`Game::state`].
    ///
    /// A faster one must cover every value that can affect a later step, and be the same on every
    /// platform.
    fn state_hash(&self) -> u64 {
        hash_value(self.state())
    }

    /// Roughly how much memory a clone takes, for keeping keyframes within their budget.
    ///
    /// The default guesses from the size of the serialised state.
    fn snapshot_bytes(&self) -> usize {
        // Padding, pointers and the allocator's overhead do not show in serialised data.
        size_of::<Self>() + 2 * codec::fixed_width_size(self.state())
    }
}

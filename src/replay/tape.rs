//! A run to be played back.

use std::sync::Arc;

use super::{Game, Trail, verify::check};

/// Gives the input that leads from a tic to the next.
pub(super) type InputAt<G> = Arc<dyn Fn(usize) -> <G as Game>::Input + Send + Sync>;

/// Builds the game as it is at some tic, without playing up to there.
type Shortcut<G> = Box<dyn Fn() -> Option<G> + Send>;

/// A start and its inputs, from any source, for a [`Playhead`](super::Playhead) to move over.
pub struct Tape<G: Game> {
    pub(super) start: G,
    pub(super) tics: usize,
    pub(super) input_at: InputAt<G>,
    pub(super) trail: Option<Arc<Trail>>,
    shortcuts: Vec<(usize, Shortcut<G>)>,
}

impl<G: Game> Tape<G> {
    /// A run of `tics` steps from `start`. `input_at` is asked for inputs `0..tics`, in any order.
    pub fn new(
        start: G,
        tics: usize,
        input_at: impl Fn(usize) -> G::Input + Send + Sync + 'static,
    ) -> Self {
        Self { start, tics, input_at: Arc::new(input_at), trail: None, shortcuts: Vec::new() }
    }

    /// Adds the recorded hashes, so that playback is verified.
    pub fn with_trail(mut self, trail: impl Into<Arc<Trail>>) -> Self {
        self.trail = Some(trail.into());
        self
    }

    /// Adds a tic, such as a level's first, at which `build` can make the game from nothing.
    ///
    /// Seeks start from there until the index has come that far. A shortcut is used only if its game
    /// matches the trail, and no longer once the run is known to go wrong.
    pub fn with_shortcut(
        mut self,
        tic: usize,
        build: impl Fn() -> Option<G> + Send + 'static,
    ) -> Self {
        let place = self.shortcuts.partition_point(|(other, _)| *other < tic);
        self.shortcuts.insert(place, (tic, Box::new(build)));
        self
    }

    /// The game at the last good shortcut after `after` and no later than `target`.
    pub(super) fn shortcut(&self, after: usize, target: usize) -> Option<(usize, G)> {
        let trail = self.trail.as_ref()?;
        let in_reach = self.shortcuts.iter().filter(|(tic, _)| after < *tic && *tic <= target);
        in_reach.rev().find_map(|(tic, build)| {
            build().filter(|game| check(game, trail, *tic).is_ok()).map(|game| (*tic, game))
        })
    }
}

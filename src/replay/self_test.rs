//! Rolling back and replaying, to find what makes a game fail to repeat itself.

use std::fmt;

use super::{Difference, Failure, Game, codec, diff, hash_value, verify::step_to};

/// A way of going back to an earlier tic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rollback {
    /// Taking up a clone, as seeking does.
    Clone,
    /// Restoring the serialised state into the game as it was at the start, as loading a file does.
    Load,
    /// Restoring the serialised state into the game that has played on.
    Restore,
}

/// What [`self_test`] found.
#[derive(Clone, Debug)]
pub enum Finding {
    /// A replay did not repeat the first run.
    Diverged {
        /// How the replay went back.
        rollback: Rollback,
        /// The tic that it went back to.
        from: usize,
        /// The first tic known to differ.
        tic: usize,
        /// Whether the states differed while [`Game::state_hash`] agreed.
        missed_by_hash: bool,
        /// The fields that differ, the replay's on the right. Empty if only the hash does.
        differences: Vec<Difference>,
    },
    /// The state does not survive being serialised and read back.
    Unserialisable {
        /// The tic of that state.
        tic: usize,
        /// What serde said.
        cause: String,
    },
    /// The first run itself met a fault.
    Fault(Failure),
}

impl Finding {
    /// The tic at which it showed.
    pub fn tic(&self) -> usize {
        match self {
            Self::Diverged { tic, .. } | Self::Unserialisable { tic, .. } => *tic,
            Self::Fault(failure) => failure.tic(),
        }
    }
}

impl std::error::Error for Finding {}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fault(failure) => failure.fmt(formatter),
            Self::Unserialisable { tic, cause } => {
                write!(formatter, "the state at tic {tic} cannot be saved and read back: {cause}")
            }
            Self::Diverged { rollback, from, tic, missed_by_hash, differences } => {
                let origin = match rollback {
                    Rollback::Clone => "a clone",
                    Rollback::Load => "the saved state, loaded into a new game,",
                    Rollback::Restore => "the saved state, restored after playing on,",
                };
                write!(formatter, "a replay from {origin} at tic {from} differs at tic {tic}")?;
                if *missed_by_hash {
                    write!(formatter, ", which the hash misses")?;
                }
                match &differences[..] {
                    [] => write!(formatter, ", in no serialised field"),
                    [only] => write!(formatter, ": {only}"),
                    [first, more @ ..] => write!(formatter, ": {first} (and {} more)", more.len()),
                }
            }
        }
    }
}

/// Plays `inputs`, and every `span_tics` goes back in each way of [`Rollback`] and plays them again.
///
/// This finds steps that depend on the clock, on hash-map order or on globals; data that clones
/// share; data that serde or [`Game::restore`] leaves out; and changes that the hash misses. It
/// takes about four times as long as verifying. Returns the game as it ends.
pub fn self_test<G: Game>(
    start: &G,
    inputs: impl IntoIterator<Item = G::Input>,
    span_tics: usize,
) -> Result<G, Finding> {
    let mut inputs = inputs.into_iter().peekable();
    let (mut game, mut from) = (start.clone(), 0);
    loop {
        let stretch: Vec<_> = inputs.by_ref().take(span_tics.max(1)).collect();
        Span::play(start, &mut game, from, &stretch)?.check()?;
        if inputs.peek().is_none() {
            return Ok(game);
        }
        from += stretch.len();
    }
}

/// A stretch of the first run, and all that is needed to go back and repeat it.
struct Span<'a, G: Game> {
    start: &'a G,
    from: usize,
    inputs: &'a [G::Input],
    snapshot: G,
    saved: Vec<u8>,
    /// The state hash at `from` and after each input.
    hashes: Vec<u64>,
    end: &'a G,
}

impl<'a, G: Game> Span<'a, G> {
    fn play(
        start: &'a G,
        game: &'a mut G,
        from: usize,
        inputs: &'a [G::Input],
    ) -> Result<Self, Finding> {
        let snapshot = game.clone();
        let mut saved = Vec::new();
        codec::append(game.state(), &mut saved)
            .map_err(|cause| Finding::Unserialisable { tic: from, cause: cause.to_string() })?;
        let mut hashes = vec![game.state_hash()];
        for (input, tic) in inputs.iter().zip(from + 1..) {
            step_to(game, input, tic).map_err(Finding::Fault)?;
            hashes.push(game.state_hash());
        }
        Ok(Self { start, from, inputs, snapshot, saved, hashes, end: game })
    }

    fn go_back(&self, rollback: Rollback) -> Result<G, Finding> {
        let mut game = match rollback {
            Rollback::Clone => return Ok(self.snapshot.clone()),
            Rollback::Load => self.start.clone(),
            Rollback::Restore => self.end.clone(),
        };
        game.restore(self.saved_state()?);
        Ok(game)
    }

    fn saved_state(&self) -> Result<G::State, Finding> {
        codec::take(&mut &self.saved[..])
            .map_err(|cause| Finding::Unserialisable { tic: self.from, cause: cause.to_string() })
    }

    /// Repeats the span in every way, and compares whole states where it ends.
    ///
    /// Restoring may lay a state out anew, by renumbering slots, say. So a restored game's state is
    /// compared only with another restored game's.
    fn check(&self) -> Result<(), Finding> {
        self.compare(self.end, &self.repeat(Rollback::Clone)?, Rollback::Clone)?;
        let loaded = self.repeat(Rollback::Load)?;
        self.compare(&loaded, &self.repeat(Rollback::Restore)?, Rollback::Restore)
    }

    fn compare(&self, first: &G, replay: &G, rollback: Rollback) -> Result<(), Finding> {
        if hash_value(first.state()) == hash_value(replay.state()) {
            return Ok(());
        }
        let (from, tic) = (self.from, self.from + self.inputs.len());
        let differences = diff(first.state(), replay.state());
        Err(Finding::Diverged { rollback, from, tic, missed_by_hash: true, differences })
    }

    /// Goes back and plays the span again, checking the game's hash at every tic.
    fn repeat(&self, rollback: Rollback) -> Result<G, Finding> {
        let mut game = self.go_back(rollback)?;
        for (steps, &hash) in self.hashes.iter().enumerate() {
            let faulted = steps > 0 && game.step(&self.inputs[steps - 1]).is_err();
            if faulted || game.state_hash() != hash {
                let (from, tic) = (self.from, self.from + steps);
                let differences = self.differences(game, steps)?;
                return Err(Finding::Diverged {
                    rollback,
                    from,
                    tic,
                    missed_by_hash: false,
                    differences,
                });
            }
        }
        Ok(game)
    }

    /// The fields in which a replay, `steps` into the span, is wrong.
    ///
    /// The first run has gone on by now, so a replay from the clone stands in for it. Where that
    /// shows nothing, the first run's own state at one end of the span is used.
    fn differences(&self, mut replay: G, steps: usize) -> Result<Vec<Difference>, Finding> {
        let play = |game: &mut G, inputs: &[G::Input]| {
            inputs.iter().try_for_each(|input| game.step(input)).ok();
        };
        let (played, rest) = self.inputs.split_at(steps);
        let mut stand_in = self.snapshot.clone();
        play(&mut stand_in, played);
        let mut differences = diff(stand_in.state(), replay.state());
        if differences.is_empty() && steps == 0 {
            differences = diff(&self.saved_state()?, replay.state());
        }
        if differences.is_empty() {
            play(&mut replay, rest);
            differences = diff(self.end.state(), replay.state());
        }
        Ok(differences)
    }
}

#[cfg(test)]
mod tests;

//! Replaying with no clock, and checking every tic.

use std::{error::Error, ops::Range, sync::Arc};

use super::{Game, Trail};

/// Why a replay is not the game that was recorded.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    /// The state is not the recorded one.
    #[error("the state at tic {tic} is not the recorded one")]
    Desync {
        /// The first tic that differs.
        tic: usize,
    },
    /// A step returned a fault.
    #[error("the game cannot reach tic {tic}: {cause}")]
    Fault {
        /// The tic that the step would have led to.
        tic: usize,
        /// What the step returned.
        cause: Arc<dyn Error + Send + Sync>,
    },
    /// There are more inputs than hashes.
    #[error("no hash was recorded for tic {tic}")]
    TrailEnded {
        /// The first tic with no hash.
        tic: usize,
    },
    /// There are more hashes than inputs.
    #[error("the inputs end before tic {tic}")]
    InputsEnded {
        /// The first tic with no input to lead to it.
        tic: usize,
    },
}

impl Failure {
    /// The first bad tic. Every tic before it is good.
    pub fn tic(&self) -> usize {
        let (Self::Desync { tic }
        | Self::Fault { tic, .. }
        | Self::TrailEnded { tic }
        | Self::InputsEnded { tic }) = self;
        *tic
    }
}

/// Takes the step that leads to `tic`.
#[inline]
pub(super) fn step_to<G: Game>(game: &mut G, input: &G::Input, tic: usize) -> Result<(), Failure> {
    game.step(input).map_err(|cause| Failure::Fault { tic, cause: cause.into() })
}

#[inline]
pub(super) fn check(game: &impl Game, trail: &Trail, tic: usize) -> Result<(), Failure> {
    match trail.hashes().get(tic) {
        Some(&recorded) if recorded == Trail::hash_of(game) => Ok(()),
        Some(_) => Err(Failure::Desync { tic }),
        None => Err(Failure::TrailEnded { tic }),
    }
}

/// Replays a whole run, and checks the start and every tic against `trail`.
///
/// `observe` sees the game after each step, with its tic, before that tic is checked. On a failure
/// `game` is left where it went wrong.
pub fn verify<G: Game>(
    game: &mut G,
    inputs: impl IntoIterator<Item = G::Input>,
    trail: &Trail,
    observe: impl FnMut(usize, &G),
) -> Result<(), Failure> {
    let mut inputs = inputs.into_iter();
    verify_segment(game, 0..trail.tics(), &mut inputs, trail, observe)?;
    match inputs.next() {
        Some(_) => Err(Failure::TrailEnded { tic: trail.tics() + 1 }),
        None => Ok(()),
    }
}

/// As [`verify`], for a game that stands at tic `tics.start` and is to reach `tics.end`.
///
/// Both ends are checked, so segments that meet prove as much as one run. `inputs` begins with
/// input `tics.start`, and no more are taken from it than are played.
pub fn verify_segment<G: Game>(
    game: &mut G,
    tics: Range<usize>,
    inputs: impl IntoIterator<Item = G::Input>,
    trail: &Trail,
    mut observe: impl FnMut(usize, &G),
) -> Result<(), Failure> {
    check(game, trail, tics.start)?;
    let mut inputs = inputs.into_iter();
    for tic in tics.map(|before| before + 1) {
        let Some(input) = inputs.next() else { return Err(Failure::InputsEnded { tic }) };
        step_to(game, &input, tic)?;
        observe(tic, game);
        check(game, trail, tic)?;
    }
    Ok(())
}

/// Plays `inputs` from the start and returns their trail, or the fault that stopped them.
///
/// `observe` sees the game after each step, with its tic.
pub fn trail_of<G: Game>(
    game: &mut G,
    inputs: impl IntoIterator<Item = G::Input>,
    mut observe: impl FnMut(usize, &G),
) -> Result<Trail, Failure> {
    let inputs = inputs.into_iter();
    let mut trail = Trail::from(Vec::with_capacity(inputs.size_hint().0 + 1));
    trail.push(game);
    for (input, tic) in inputs.zip(1..) {
        step_to(game, &input, tic)?;
        observe(tic, game);
        trail.push(game);
    }
    Ok(trail)
}

#[cfg(test)]
mod tests {
    use super::{
        super::toy::{self, FATAL, Toy},
        *,
    };

    fn outcome(inputs: Vec<u8>) -> Result<(), Failure> {
        verify(&mut Toy::default(), inputs, &toy::trail(100), |_, _| {})
    }

    fn with_input(index: usize, input: u8) -> Vec<u8> {
        let mut inputs = toy::inputs(100);
        inputs[index] = input;
        inputs
    }

    #[test]
    fn each_kind_of_failure_names_its_first_bad_tic() {
        assert!(outcome(toy::inputs(100)).is_ok());
        assert!(matches!(outcome(with_input(40, 254)), Err(Failure::Desync { tic: 41 })));
        assert!(matches!(outcome(with_input(0, FATAL)), Err(Failure::Fault { tic: 1, .. })));
        assert!(matches!(outcome(toy::inputs(99)), Err(Failure::InputsEnded { tic: 100 })));
        assert!(matches!(outcome(toy::inputs(101)), Err(Failure::TrailEnded { tic: 101 })));
    }

    #[test]
    fn another_start_is_tic_zero_and_an_empty_trail_proves_nothing() {
        let other = verify(&mut toy::at(1), [], &toy::trail(0), |_, _| {});
        assert!(matches!(other, Err(Failure::Desync { tic: 0 })));
        let empty = verify(&mut Toy::default(), [], &Trail::default(), |_, _| {});
        assert!(matches!(empty, Err(Failure::TrailEnded { tic: 0 })));
    }

    #[test]
    fn a_segment_takes_only_its_own_inputs() {
        let mut inputs = toy::inputs(100).into_iter().skip(30);
        let mut seen = Vec::new();
        verify_segment(&mut toy::at(30), 30..33, &mut inputs, &toy::trail(100), |tic, _| {
            seen.push(tic);
        })
        .unwrap();
        assert_eq!((seen, inputs.count()), (vec![31, 32, 33], 67));
    }
}

//! Why a game cannot go on.

use crate::doom::rules::StateId;

/// The most actors that a level can hold at once.
pub const MAX_ACTORS: usize = 1_000_000;

/// A place where vanilla would crash or hang.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The map has no start for this player, counting from 1.
    #[error("the map has no start for player {0}")]
    NoStart(usize),
    /// The map has this many deathmatch starts.
    #[error("deathmatch needs 4 starts and the map has {0}")]
    FewDeathmatchStarts(usize),
    /// States follow or call each other without any time passing.
    #[error("state {} loops or recurses for ever; check the DeHackEd patch", .0.0)]
    EndlessStates(StateId),
    /// A search of one blockmap cell never ends.
    #[error("a blockmap cell's list of actors runs in a circle, which hangs vanilla")]
    EndlessCell,
    /// See [`MAX_ACTORS`].
    #[error("the level is past the limit of {MAX_ACTORS} actors")]
    TooManyActors,
    /// Something was divided by this, which is zero.
    #[error("{0} is zero, which crashes vanilla")]
    DivisionByZero(&'static str),
    /// An actor of this kind was touched as an item, and cannot be taken.
    #[error("a {0} cannot be picked up, which crashes vanilla; check the DeHackEd patch")]
    BadPickup(&'static str),
    /// A weapon's flash is past the last state.
    #[error("a muzzle flash has no state; check the DeHackEd patch")]
    NoFlashState,
}

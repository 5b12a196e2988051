//! Record, play and verify Doom demos, and add replays to any game.

pub mod pacing;
pub mod replay;

pub mod doom;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

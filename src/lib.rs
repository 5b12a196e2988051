//! Record, play and verify Doom demos, and add replays to any game.
//!
//! | Module | Holds |
//! |---|---|
//! | [`replay`] | For any game: crash-safe recording, per-tic verification, seeking, a determinism test, a diff |
//! | [`pacing`] | For any game: a main loop that counts at a fixed rate and draws in spare time |
//! | [`doom`] | A vanilla-exact Doom engine and its files, built on those two |
//!
//! A game implements one trait, [`replay::Game`]:
//!
//! ```
//! use serde::{Deserialize, Serialize};
//! use tictape::replay::{Fault, Game, Native, Playhead, Recorder, Recording, diff, self_test};
//!
//! #[derive(Clone, Default, Serialize, Deserialize)]
//! struct Rocket {
//!     height: i64,
//!     speed: i64,
//! }
//!
//! impl Game for Rocket {
//!     /// Whether the engine burns.
//!     type Input = bool;
//!     type State = Self;
//!
//!     fn step(&mut self, &burn: &bool) -> Result<(), Fault> {
//!         self.speed += if burn { 3 } else { -1 };
//!         self.height += self.speed;
//!         Ok(())
//!     }
//!
//!     fn state(&self) -> &Self {
//!         self
//!     }
//!
//!     fn restore(&mut self, state: Self) {
//!         *self = state;
//!     }
//! }
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("flight.rec");
//! // Record. The file is whole at every moment, and never replaces another.
//! let mut recorder = Recorder::create(path, Rocket::default(), Native)?;
//! for tic in 0..100 {
//!     recorder.step(&(tic < 30))?;
//! }
//! let saved = recorder.finish()?;
//!
//! // Replay, checking the hash of every tic; then look for anything that is not deterministic.
//! let recording = Recording::load(saved.path, Rocket::default())?;
//! let end = recording.verify()?;
//! self_test(&recording.start, recording.inputs.clone(), 10)?;
//!
//! // Seek, within 64 MB of keyframes, and ask what changed.
//! let mut playhead = Playhead::indexed(recording.into_tape(), 64 << 20, |_, _| {});
//! playhead.seek(99);
//! assert_eq!(diff(playhead.game(), &end)[1].to_string(), "speed: 21 against 20");
//! # Ok::<(), Fault>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` (default) | The `tictape` program, without its window |
//! | `player` (default) | The window. Needs SDL2. |
//!
//! Use `default-features = false` for the library alone, which needs no C library.

pub mod pacing;
pub mod replay;

pub mod doom;

#[cfg(feature = "player")]
mod player;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

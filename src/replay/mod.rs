//! Recording, seeking and verifying any deterministic game. Knows nothing of Doom.
//!
//! A *tic* numbers a state: tic 0 is the start, and input `n` leads from tic `n` to tic `n + 1`.
//!
//! | To | Use |
//! |---|---|
//! | Describe a game | [`Game`] |
//! | Record it | [`Recorder`], with [`Native`] or a [`FileForm`] of your own |
//! | Read a recording | [`Recording`] |
//! | Check every tic | [`verify`], [`verify_segment`], [`Trail`] |
//! | Seek and play backwards | [`Playhead`], [`Tape`] |
//! | Find what is not deterministic | [`self_test`], [`diff`] |

mod codec;
mod diff;
mod game;
mod hash;
mod index;
mod journal;
mod native;
mod playhead;
mod recorder;
mod self_test;
mod tape;
#[cfg(test)]
mod toy;
mod trail;
mod verify;
mod walk;

pub use diff::{Difference, diff};
pub use game::{Fault, Game};
pub use hash::hash_value;
pub use index::Progress;
pub use native::{LoadError, Native, Recording};
pub use playhead::Playhead;
pub use recorder::{FileForm, Recorder, Saved, Unsaved, WriteError};
pub use self_test::{Finding, Rollback, self_test};
pub use tape::Tape;
pub use trail::Trail;
pub use verify::{Failure, trail_of, verify, verify_segment};

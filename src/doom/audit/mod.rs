//! Recording, sealing and verifying Doom demos, and saying where and why one went wrong.
//!
//! | To | Use |
//! |---|---|
//! | Record a game, or take one over | [`record`], [`take_over`] |
//! | Add the hashes to another port's demo | [`seal`], [`reseal`] |
//! | Read them | [`Seal::of`] |
//! | Check every tic | [`verify`] |
//! | Compare two replays | [`diff`] |
//! | Seek in a demo | [`tape`] |
//!
//! A seal detects accidents. It is no signature: anyone can edit a demo and seal it again.

pub mod diff;

mod changes;
mod error;
mod ledger;
mod outcome;
mod record;
mod report;
mod seal;
mod sealing;
mod segments;
mod tape;
mod verify;

pub use error::{AuditError, SealError};
pub use outcome::Outcome;
pub use record::{DemoForm, Recorder, is_interrupted, record, take_over};
pub use report::{Cause, Desync, Edit, Moment, Report, Verdict};
pub use seal::{Aids, Seal, SealedFile};
pub use sealing::{Resealed, reseal, seal};
pub use tape::tape;
pub use verify::{Checks, verify};

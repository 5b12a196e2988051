//! A demo as something to seek in.

use std::sync::Arc;

use super::{AuditError, Seal};
use crate::doom::demo::Demo;
use crate::doom::game::Game;
use crate::doom::setup::Data;
use crate::replay::Tape;

/// A demo for a [`Playhead`](crate::replay::Playhead) to move over.
///
/// A sealed one is verified as it plays, and a seek starts from the nearest level at once.
pub fn tape(demo: impl Into<Arc<Demo>>, data: &Data) -> Result<Tape<Game>, AuditError> {
    let demo: Arc<Demo> = demo.into();
    let (seal, options) = (Seal::of(&demo)?, demo.options());
    // After an edit, the levels that follow it are not entered as they were.
    let is_unedited = seal.as_ref().is_some_and(|seal| seal.covers(&demo));
    let start = Game::new(data.content.clone(), options)?;
    let tape = Tape::new(start, demo.tics(), move |index| demo.input(index));
    let Some(seal) = seal else { return Ok(tape) };
    let entries = seal.entries.into_iter().filter(|_| is_unedited);
    Ok(entries.fold(tape.with_trail(seal.trail), |tape, entry| {
        let content = data.content.clone();
        tape.with_shortcut(entry.tic(), move || {
            let is_sound = entry.is_sound(content.rules());
            is_sound.then(|| Game::entering(content.clone(), options, entry.clone()))
        })
    }))
}

//! DeHackEd patches.

use super::Rules;

/// The bytes of a DeHackEd patch, from a file or a `DEHACKED` lump.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    /// The name of its file, for messages.
    pub name: String,
    /// Its text, in whatever code page it was saved.
    pub bytes: Vec<u8>,
}

/// A patch that cannot be applied.
#[derive(Debug, thiserror::Error)]
#[error("{name}, line {line}: {cause}")]
pub struct PatchError {
    name: String,
    line: usize,
    cause: String,
}

impl Patch {
    pub(super) fn apply(&self, _rules: &mut Rules) -> Result<(), PatchError> {
        Ok(())
    }
}

//! WAD archives, their load order, and the files and zips that they come from.

mod archive;
mod builder;
mod error;
mod name;
mod source;
mod stack;

pub use archive::Wad;
pub(crate) use archive::{ENTRY_BYTES, Entry, HEADER_BYTES, Preamble};
pub use builder::WadBuilder;
pub use error::WadError;
pub use name::Name;
pub use source::Source;
pub use stack::{LumpId, Wads};

#[cfg(test)]
mod tests;

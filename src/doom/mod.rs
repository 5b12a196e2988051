//! A Doom engine that follows the rules of vanilla Doom, and the demo tools built on it.

pub mod demo;
pub mod setup;
pub mod wad;

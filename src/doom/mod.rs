//! A Doom engine that follows the rules of vanilla Doom, and the demo tools built on it.

pub mod audio;
pub mod audit;
pub mod demo;
#[cfg(feature = "cli")]
pub mod export;
pub mod game;
pub mod map;
pub mod math;
pub mod render;
pub mod report;
pub mod rules;
pub mod setup;
pub mod sim;
pub mod wad;

//! A Doom engine that follows the rules of vanilla Doom, and the demo tools built on it.

pub mod audit;
pub mod demo;
pub mod game;
pub mod map;
pub mod math;
pub mod report;
pub mod rules;
pub mod setup;
pub mod sim;
pub mod wad;

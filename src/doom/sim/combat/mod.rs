//! Shots, missiles, explosions and the harm that they do.

pub(super) mod damage;
pub(super) mod hitscan;
pub(super) mod missile;
pub(super) mod splash;

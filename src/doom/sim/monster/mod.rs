//! What monsters do.

pub(super) mod attack;
pub(super) mod boss;
pub(super) mod chase;
pub(super) mod look;
pub(super) mod noise;
pub(super) mod souls;
pub(super) mod vile;
pub(super) mod voice;
pub(super) mod walk;

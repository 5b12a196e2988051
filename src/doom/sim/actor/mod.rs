//! An actor's life: spawning, states, turns and removal.

pub(super) mod action;
pub(super) mod life;
pub(super) mod populate;
pub(super) mod respawn;
pub(super) mod turn;

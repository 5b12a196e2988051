//! What players do, and what is done to them.

pub(super) mod control;
pub(super) mod fire;
pub(super) mod hazard;
pub(super) mod pickup;
pub(super) mod spawn;
pub(super) mod view;
pub(super) mod weapon;

//! How actors move and what stops them.

pub(super) mod check;
pub(super) mod contact;
pub(super) mod fall;
pub(super) mod glide;
pub(super) mod slide;
pub(super) mod step;
pub(super) mod teleport;

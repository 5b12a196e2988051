//! Questions about a level: what is near, what is along a line, and what can be seen.

pub(super) mod nearby;
pub(super) mod opening;
pub(super) mod sight;
pub(super) mod trace;
pub(super) mod vicinity;
pub(super) mod visits;

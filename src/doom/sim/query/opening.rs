//! The gap between two sectors.

use crate::doom::map::{Line, SectorId};
use crate::doom::sim::Context;
use crate::doom::sim::state::Opening;

/// Measures the gap, and leaves it for a line with no back to read.
#[inline]
pub(crate) fn between(cx: &mut Context, front: SectorId, back: SectorId) -> Opening {
    let opening = Opening::between(&cx[front], &cx[back]);
    if cx.map.has_unbacked_line {
        cx.level.last_opening = opening;
    }
    opening
}

/// The gap in a line, if it has a back.
#[inline]
pub(crate) fn of(cx: &mut Context, line: &Line) -> Option<Opening> {
    Some(between(cx, line.front, line.back?))
}

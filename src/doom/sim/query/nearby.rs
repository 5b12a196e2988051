//! The actors in a part of the blockmap.

use crate::doom::map::CellRange;
use crate::doom::math::{Bounds, Fixed, Vector};
use crate::doom::sim::{ActorId, Context, Fault};

/// The cells within `radius` of a point along each axis.
#[inline]
pub(crate) fn cells(cx: &Context, centre: Vector, radius: Fixed) -> CellRange {
    cx.level.actors.grid().under(Bounds::around(centre, radius))
}

/// Visits actors until `visit` returns false, and returns whether it never did.
///
/// Each link is read after the visit, so if the actor has moved, the search goes on from its new
/// place.
#[inline(always)]
pub(crate) fn all_in_cell(
    cx: &mut Context,
    cell: usize,
    visit: &mut impl FnMut(&mut Context, ActorId) -> bool,
) -> bool {
    let mut next = cx.level.actors.first_in(cell);
    let mut steps = 0;
    while let Some(id) = next {
        if !visit(cx, id) {
            return false;
        }
        next = cx.level.actors.next_in_cell(id);
        steps += 1;
        if steps > 4096 && steps > 16 * cx.level.actors.slots() {
            cx.fail(Fault::EndlessCell);
            return false;
        }
    }
    true
}

/// [`all_in_cell`] for each cell, a column at a time.
#[inline(always)]
pub(crate) fn all_in(
    cx: &mut Context,
    cells: CellRange,
    mut visit: impl FnMut(&mut Context, ActorId) -> bool,
) -> bool {
    let grid = *cx.level.actors.grid();
    for column in cells.columns() {
        let mut rest = grid.cells_of_column(column, cells);
        while let Some(cell) = cx.level.actors.next_occupied(&mut rest) {
            if !all_in_cell(cx, cell, &mut visit) {
                return false;
            }
        }
    }
    true
}

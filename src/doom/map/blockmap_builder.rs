//! Builds a blockmap for a map that has no usable one.
//!
//! Vanilla cannot play such a map, so its demos come from ports that build their own. Cells get
//! the same lines as there, in the same order: line 0, then the rest from last to first.

use super::blockmap::{MOST_ENTRIES, too_crowded};
use super::error::Flaw;
use super::{Blockmap, Grid, Line, LineId, Lists};
use crate::doom::math::Vector;

const CELL: i32 = 128;

type Point = [i32; 2];

pub(super) fn build(lines: &[Line], vertices: &[Vector]) -> Result<Blockmap, Flaw> {
    let (mut low, mut high) =
        (Vector::units(i16::MAX, i16::MAX), Vector::units(i16::MIN, i16::MIN));
    for vertex in vertices {
        low = Vector::new(low.x.min(vertex.x), low.y.min(vertex.y));
        high = Vector::new(high.x.max(vertex.x), high.y.max(vertex.y));
    }
    let origin = Vector::units(low.x.whole() as i16, low.y.whole() as i16);
    let local = |point: Vector| [point.x.whole() - low.x.whole(), point.y.whole() - low.y.whole()];
    let [columns, rows] = local(high).map(|extent| extent / CELL + 1);
    let grid = Grid { origin, columns, rows };
    let count = grid.count();

    let mut members: Vec<(usize, LineId)> = (0..count).map(|cell| (cell, LineId(0))).collect();
    let mut last_listed = vec![u32::MAX; count];
    for (number, line) in lines.iter().enumerate().rev() {
        cells_along(local(line.ray.start), local(line.ray.end()), |place| {
            let Some(cell) = grid.cell(place) else { return };
            if std::mem::replace(&mut last_listed[cell], number as u32) != number as u32 {
                members.push((cell, LineId(number as u32)));
            }
        });
        if members.len() > MOST_ENTRIES {
            return Err(too_crowded());
        }
    }
    Ok(Blockmap { grid, lists: Lists::dealt(count, members.into_iter()) })
}

/// Visits the cells at a line's ends, and those on both sides wherever it meets the grid.
fn cells_along(from: Point, to: Point, mut visit: impl FnMut(Point)) {
    visit(from.map(|part| part / CELL));
    visit(to.map(|part| part / CELL));
    crossings(from, to, &mut visit);
    crossings([from[1], from[0]], [to[1], to[0]], |[row, column]| visit([column, row]));
}

/// The part of [`cells_along`] for the borders between columns.
fn crossings(from: Point, to: Point, mut visit: impl FnMut(Point)) {
    let (run, rise) = (to[0] - from[0], to[1] - from[1]);
    if run == 0 {
        return;
    }
    let (left, bottom) = (from[0].min(to[0]), from[1].min(to[1]));
    for column in (left + CELL - 1) / CELL..=from[0].max(to[0]) / CELL {
        let x = column * CELL;
        let y = rise.wrapping_mul(x - from[0]) / run + from[1];
        let row = y.div_euclid(CELL);
        let slope_at_corner = if y % CELL == 0 { run.signum() * rise.signum() } else { 0 };
        visit([column, row]);
        if slope_at_corner < 0 && bottom < y {
            visit([column, row - 1]);
        }
        if left < x {
            visit([column - 1, row - i32::from(slope_at_corner > 0)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rising_line_through_a_corner_misses_the_cells_beside_it() {
        let mut cells = std::collections::BTreeSet::new();
        cells_along([64, 64], [192, 192], |cell| _ = cells.insert(cell));
        assert_eq!(Vec::from_iter(cells), [[0, 0], [1, 1]]);
    }
}

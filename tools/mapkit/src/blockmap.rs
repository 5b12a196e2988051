//! The grid that lists the lines near each place.

use std::collections::BTreeMap;

use crate::map::narrow;
use crate::outline::{Point, cross, rect};
use crate::records::Records;

const CELL: i32 = 128;
const MARGIN: i32 = 8;

/// The smallest and largest coordinates among some points.
pub(crate) fn bounds(points: impl Iterator<Item = Point>) -> (Point, Point) {
    points.fold(((i32::MAX, i32::MAX), (i32::MIN, i32::MIN)), |(low, high), (x, y)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    })
}

pub(crate) fn build(records: &Records) -> Vec<u16> {
    let (low, high) = bounds(records.lines.iter().flat_map(|line| records.ends(line)));
    let origin = (low.0 - MARGIN, low.1 - MARGIN);
    let cell_of = |(x, y): Point| ((x - origin.0) / CELL, (y - origin.1) / CELL);
    let (columns, rows) = (cell_of(high).0 + 1, cell_of(high).1 + 1);

    // Every list starts with line 0, as those of the original tools do.
    let mut cells = vec![vec![0]; (columns * rows) as usize];
    for (number, line) in records.lines.iter().enumerate() {
        let [a, b] = records.ends(line);
        let (first, last) = bounds([a, b].into_iter().map(cell_of));
        for row in first.1..=last.1 {
            for column in first.0..=last.0 {
                let (x, y) = (origin.0 + column * CELL, origin.1 + row * CELL);
                let corners = rect(x, y, x + CELL, y + CELL);
                let sides: i64 = corners.iter().map(|&corner| cross(a, b, corner).signum()).sum();
                if sides.abs() < 4 {
                    cells[(row * columns + column) as usize].push(narrow(number));
                }
            }
        }
    }

    let mut words = vec![origin.0 as u16, origin.1 as u16, narrow(columns), narrow(rows)];
    words.resize(4 + cells.len(), 0);
    let mut written = BTreeMap::new();
    for (index, list) in cells.iter().enumerate() {
        words[4 + index] = *written.entry(list).or_insert_with(|| {
            let offset = narrow(words.len());
            words.extend(list.iter().chain(&[0xffff]));
            offset
        });
    }
    words
}

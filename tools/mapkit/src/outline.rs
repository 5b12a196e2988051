//! Polygons, and the exact integer geometry that cuts them where they meet.

use std::collections::BTreeSet;

/// A place on the map: east, then north.
pub type Point = (i32, i32);

/// A polygon's corners, in either direction.
pub type Shape = Vec<Point>;

/// A rectangle, from two opposite corners.
pub fn rect(x1: i32, y1: i32, x2: i32, y2: i32) -> Shape {
    vec![(x1, y1), (x1, y2), (x2, y2), (x2, y1)]
}

/// A rectangle with `cut` units taken off each corner.
pub fn octagon(west: i32, south: i32, east: i32, north: i32, cut: i32) -> Shape {
    vec![
        (west + cut, south),
        (west, south + cut),
        (west, north - cut),
        (west + cut, north),
        (east - cut, north),
        (east, north - cut),
        (east, south + cut),
        (east - cut, south),
    ]
}

/// Positive when `p` is left of the line from `a` to `b`.
pub(crate) fn cross(a: Point, b: Point, p: Point) -> i64 {
    i64::from(b.0 - a.0) * i64::from(p.1 - a.1) - i64::from(b.1 - a.1) * i64::from(p.0 - a.0)
}

/// How far `p` is along the line from `a` to `b`, times the line's length.
pub(crate) fn along(a: Point, b: Point, p: Point) -> i64 {
    i64::from(b.0 - a.0) * i64::from(p.0 - a.0) + i64::from(b.1 - a.1) * i64::from(p.1 - a.1)
}

/// Where two segments cross away from their ends, to the nearest whole point.
fn crossing((a, b): (Point, Point), (c, d): (Point, Point)) -> Option<Point> {
    let (from, to) = (cross(c, d, a), cross(c, d, b));
    if from.signum() * to.signum() >= 0 || cross(a, b, c).signum() * cross(a, b, d).signum() >= 0 {
        return None;
    }
    let share = from as f64 / (from - to) as f64;
    let between = |p: i32, q: i32| (f64::from(p) + f64::from(q - p) * share).round() as i32;
    Some((between(a.0, b.0), between(a.1, b.1)))
}

/// Whether the segment passes through the unit square around `p`.
fn passes_near(a: Point, b: Point, p: Point) -> bool {
    let reach = i64::from((b.0 - a.0).abs() + (b.1 - a.1).abs());
    (a.0.min(b.0)..=a.0.max(b.0)).contains(&p.0)
        && (a.1.min(b.1)..=a.1.max(b.1)).contains(&p.1)
        && 2 * cross(a, b, p).abs() < reach
}

pub(crate) fn segments(path: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    path.windows(2).map(|pair| (pair[0], pair[1]))
}

/// Adds corners to the paths until any two segments are the same, or meet only at their ends.
pub(crate) fn cut_at_meetings(paths: &mut [Vec<Point>]) {
    // Rounding a crossing bends both segments, which can make new crossings.
    for _ in 0..16 {
        let all: BTreeSet<_> = paths.iter().flat_map(|path| segments(path)).collect();
        let mut corners: BTreeSet<Point> = paths.iter().flatten().copied().collect();
        for &first in &all {
            corners.extend(all.range(..first).filter_map(|&second| crossing(first, second)));
        }
        let mut settled = true;
        for path in paths.iter_mut() {
            let mut cut = vec![path[0]];
            for (a, b) in segments(path) {
                let near = corners.range((a.0.min(b.0), i32::MIN)..=(a.0.max(b.0), i32::MAX));
                let first_new = cut.len();
                cut.extend(near.filter(|&&p| p != a && passes_near(a, b, p)));
                cut[first_new..].sort_by_key(|&p| along(a, b, p));
            }
            settled &= cut == *path;
            *path = cut;
        }
        if settled {
            return;
        }
    }
    panic!("the shapes cross at angles too fine for whole coordinates");
}

/// Whether a closed path holds the ground just right of the middle of the segment `a` to `b`.
pub(crate) fn holds_right_of(path: &[Point], a: Point, b: Point) -> bool {
    const ZOOM: i128 = 1 << 40;
    let x = i128::from(a.0 + b.0) * ZOOM / 2 + i128::from(b.1 - a.1);
    let y = i128::from(a.1 + b.1) * ZOOM / 2 - i128::from(b.0 - a.0);
    let crossed = segments(path).filter(|&(p, q)| {
        let (low, high) = if p.1 < q.1 { (p, q) } else { (q, p) };
        let (east, north) = (x - i128::from(low.0) * ZOOM, y - i128::from(low.1) * ZOOM);
        let rise = i128::from(high.1 - low.1);
        (0..rise * ZOOM).contains(&north) && i128::from(high.0 - low.0) * north > rise * east
    });
    crossed.count() % 2 == 1
}

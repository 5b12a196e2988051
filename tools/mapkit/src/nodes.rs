//! The node builder: divides the map until every part is convex.

use std::collections::BTreeSet;

use crate::blockmap::bounds;
use crate::map::narrow;
use crate::outline::Point;
use crate::records::{NO_SIDE, Records};

const SUBSECTOR: u16 = 0x8000;
/// Nearer to a line than this counts as on it.
const TOLERANCE: f64 = 1.0 / 128.0;

type Exact = (f64, f64);

/// A piece of one side of a line.
#[derive(Clone, Copy)]
struct Seg {
    ends: [Exact; 2],
    /// The ends of the whole line, in this side's direction.
    whole: [Point; 2],
    length: f64,
    line: u16,
    side: u16,
}

enum Place {
    Right,
    Left,
    /// How far each end is to the left.
    Across([f64; 2]),
}

impl Seg {
    fn direction(&self) -> Point {
        (self.whole[1].0 - self.whole[0].0, self.whole[1].1 - self.whole[0].1)
    }

    /// Where another seg lies in relation to this one's line.
    fn place(&self, other: &Seg) -> Place {
        let ((x, y), (dx, dy)) = (exact(self.whole[0]), exact(self.direction()));
        let left = other.ends.map(|end| dx * (end.1 - y) - dy * (end.0 - x));
        let margin = TOLERANCE * self.length;
        match (left[0].max(left[1]) > margin, left[0].min(left[1]) < -margin) {
            (true, true) => Place::Across(left),
            (true, false) => Place::Left,
            (false, true) => Place::Right,
            (false, false) => {
                let (other_dx, other_dy) = exact(other.direction());
                if dx * other_dx + dy * other_dy > 0.0 { Place::Right } else { Place::Left }
            }
        }
    }

    /// How poor a divider this seg makes, or `None` if it divides nothing.
    fn cost(&self, segs: &[Seg]) -> Option<usize> {
        let (mut right, mut left, mut cuts) = (0_usize, 0, 0);
        for seg in segs {
            match self.place(seg) {
                Place::Right => right += 1,
                Place::Left => left += 1,
                Place::Across(_) => cuts += 1,
            }
        }
        // A slanted divider cuts between whole coordinates, which shows as cracks in the floor.
        let (dx, dy) = self.direction();
        let cut_cost = if dx == 0 || dy == 0 { 12 } else { 36 };
        (left + cuts > 0).then(|| right.abs_diff(left) + cuts * cut_cost)
    }

    /// The segs to the right, and those to the left.
    fn divide(&self, segs: &[Seg]) -> [Vec<Seg>; 2] {
        let mut halves = [Vec::new(), Vec::new()];
        for &seg in segs {
            match self.place(&seg) {
                Place::Right => halves[0].push(seg),
                Place::Left => halves[1].push(seg),
                Place::Across(left) => {
                    let ([from, to], share) = (seg.ends, left[0] / (left[0] - left[1]));
                    let cut = (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
                    halves[usize::from(left[0] > 0.0)].push(Seg { ends: [from, cut], ..seg });
                    halves[usize::from(left[1] > 0.0)].push(Seg { ends: [cut, to], ..seg });
                }
            }
        }
        halves
    }
}

fn exact((x, y): Point) -> Exact {
    (f64::from(x), f64::from(y))
}

fn rounded((x, y): Exact) -> Point {
    (x.round() as i32, y.round() as i32)
}

fn distance(from: Exact, to: Exact) -> f64 {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    (dx * dx + dy * dy).sqrt()
}

pub(crate) fn build(records: &mut Records) {
    let mut segs = Vec::new();
    for (number, line) in records.lines.iter().enumerate() {
        let [from, to] = records.ends(line);
        for (side, whole) in [(0, [from, to]), (1, [to, from])] {
            if line.sides[usize::from(side)] != NO_SIDE && from != to {
                let ends = whole.map(exact);
                let length = distance(ends[0], ends[1]);
                segs.push(Seg { ends, whole, length, line: narrow(number), side });
            }
        }
    }
    (records.segs, records.subsectors, records.nodes) = Default::default();
    add_tree(records, &segs);
}

/// Returns the tree's root, as a parent node stores it.
fn add_tree(records: &mut Records, segs: &[Seg]) -> u16 {
    let mut tried = BTreeSet::new();
    let candidates = segs.iter().filter(|seg| tried.insert(seg.line));
    let costs = candidates.filter_map(|seg| Some((seg.cost(segs)?, seg)));
    let Some((_, divider)) = costs.min_by_key(|&(cost, _)| cost) else {
        return add_subsector(records, segs);
    };
    let halves = divider.divide(segs);
    let ((x, y), (dx, dy)) = (divider.whole[0], divider.direction());
    let mut node = vec![x, y, dx, dy];
    for half in &halves {
        let (low, high) = bounds(half.iter().flat_map(|seg| seg.ends.map(rounded)));
        node.extend([high.1, low.1, low.0, high.0]);
    }
    node.extend(halves.map(|half| i32::from(add_tree(records, &half))));
    records.nodes.push(std::array::from_fn(|field| node[field] as u16));
    narrow(records.nodes.len() - 1)
}

fn add_subsector(records: &mut Records, segs: &[Seg]) -> u16 {
    records.subsectors.push([narrow(segs.len()), narrow(records.segs.len())]);
    for seg in segs {
        let [from, to] = seg.ends.map(|end| records.vertex(rounded(end)));
        let (dx, dy) = exact(seg.direction());
        let angle = (libm::atan2(dy, dx) / std::f64::consts::TAU * 65536.0).round() as i32;
        let offset = distance(exact(seg.whole[0]), seg.ends[0]).round();
        records.segs.push([from, to, angle as u16, seg.line, seg.side, offset as u16]);
    }
    SUBSECTOR | narrow::<i16, _>(records.subsectors.len() - 1) as u16
}

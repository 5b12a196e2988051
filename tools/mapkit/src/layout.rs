//! Turns painted shapes into lines, sides and sectors.

use std::collections::{BTreeMap, BTreeSet};

use crate::map::{Line, Map, Paint, Sector, narrow};
use crate::outline::{Point, along, cross, cut_at_meetings, holds_right_of, segments};
use crate::records::line_flags::{BLOCKING, LOWER_UNPEGGED, TWO_SIDED, UPPER_UNPEGGED};
use crate::records::{self, NO_SIDE, Records};

/// What is on one side of an edge.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Sector(usize),
    Solid(Option<&'static str>),
}

#[derive(Clone, Copy, PartialEq)]
struct Edge {
    front: usize,
    back: Ground,
    /// Its place in the map's list of picked-out lines.
    line: Option<usize>,
}

struct Layout<'a> {
    map: &'a Map,
    /// The layers' outlines, then the picked-out lines, cut wherever they meet.
    paths: Vec<Vec<Point>>,
    /// Every sector, with the number of the drawn one that it is adjusted from.
    sectors: Vec<(usize, Sector)>,
}

pub(crate) fn lay_out(map: &Map) -> Records {
    let outlines = map.layers.iter().map(|(shape, _)| [shape, &shape[..1]].concat());
    let lines = map.lines.iter().map(|line| vec![line.from, line.to]);
    let mut paths: Vec<_> = outlines.chain(lines).collect();
    cut_at_meetings(&mut paths);
    let sectors = map.sectors.iter().copied().enumerate().collect();
    let mut layout = Layout { map, paths, sectors };

    let mut records = Records { things: map.things.clone(), ..Records::default() };
    for ((from, to), edge) in join_straight_runs(layout.edges()) {
        layout.add_line(&mut records, from, to, edge);
    }
    records.sectors = layout.sectors.iter().map(|(_, sector)| sector_record(sector)).collect();
    records
}

impl Layout<'_> {
    fn ground_right_of(&mut self, from: Point, to: Point) -> Ground {
        let mut changes = Vec::new();
        for ((_, paint), path) in self.map.layers.iter().zip(&self.paths).rev() {
            match paint {
                _ if !holds_right_of(path, from, to) => {}
                Paint::Adjust(change) => changes.push(change),
                Paint::Solid(texture) => return Ground::Solid(*texture),
                Paint::Sector(id) => {
                    let drawn = self.map.sectors[id.0];
                    let sector = changes.iter().rev().fold(drawn, |sector, change| change(sector));
                    return Ground::Sector(intern(&mut self.sectors, (id.0, sector)));
                }
            }
        }
        Ground::Solid(None)
    }

    fn edges(&mut self) -> BTreeMap<(Point, Point), Edge> {
        let mut candidates = BTreeMap::new();
        for (index, path) in self.paths.iter().enumerate() {
            let line = index.checked_sub(self.map.layers.len());
            for (from, to) in segments(path) {
                let (low, high) = (from.min(to), from.max(to));
                let ends = if line.is_some() { (from, to) } else { (low, high) };
                candidates.insert((low, high), (ends, line));
            }
        }
        let edges: BTreeMap<_, _> = candidates
            .into_values()
            .filter_map(|((from, to), line)| self.edge(from, to, line))
            .collect();
        let used: BTreeSet<_> = edges.values().filter_map(|edge| edge.line).collect();
        for (index, Line { from, to, .. }) in self.map.lines.iter().enumerate() {
            assert!(used.contains(&index), "the line {from:?} to {to:?} is buried or drawn twice");
        }
        edges
    }

    fn edge(&mut self, a: Point, b: Point, line: Option<usize>) -> Option<((Point, Point), Edge)> {
        let (right, left) = (self.ground_right_of(a, b), self.ground_right_of(b, a));
        let faces_out = |sector: usize| self.sectors[sector].1.border.is_some();
        match (right, left) {
            _ if right == left && line.is_none() => None,
            (Ground::Sector(inner), Ground::Sector(front))
                if line.is_none() && faces_out(inner) && !faces_out(front) =>
            {
                Some(((b, a), Edge { front, back: right, line }))
            }
            (Ground::Sector(front), back) => Some(((a, b), Edge { front, back, line })),
            (back, Ground::Sector(front)) => Some(((b, a), Edge { front, back, line })),
            _ => None,
        }
    }

    fn add_line(&self, records: &mut Records, from: Point, to: Point, edge: Edge) {
        let plain = Line::default();
        let line = edge.line.map_or(&plain, |index| &self.map.lines[index]);
        let front = &self.sectors[edge.front].1;
        let mut side = blank_side(edge.front, front, from, to);
        let (mut flags, mut action, mut back_side) = (line.flags, line.action, None);
        match edge.back {
            Ground::Solid(texture) => {
                side.middle = line.texture.or(texture).unwrap_or(front.wall);
                flags |= BLOCKING;
                if front.is_door {
                    flags |= LOWER_UNPEGGED;
                    (side.x_offset, side.y_offset) = (0, 0);
                }
            }
            Ground::Sector(number) => {
                let back = &self.sectors[number].1;
                let mut reverse = blank_side(number, back, to, from);
                let pegged = dress_opening(&mut side, front, back, line.texture)
                    | dress_opening(&mut reverse, back, front, None);
                flags |= TWO_SIDED | (UPPER_UNPEGGED | LOWER_UNPEGGED) & !pegged;
                if let Some(screen) = line.screen {
                    flags |= LOWER_UNPEGGED;
                    (side.middle, side.y_offset) = (screen, 0);
                    (reverse.middle, reverse.y_offset) = (screen, 0);
                }
                action = action.or(back.border);
                back_side = Some(reverse);
            }
        }
        if line.texture.is_some() {
            let start = if along(line.from, line.to, to) > along(line.from, line.to, from) {
                line.from
            } else {
                line.to
            };
            side.x_offset =
                (distance_along(from, to, from) - distance_along(from, to, start)) as i16;
            side.y_offset = 0;
        }
        let (special, tag) = action.unwrap_or_default();
        let ends = [from, to].map(|point| records.vertex(point));
        let sides = [Some(side), back_side].map(|side| {
            side.map_or(NO_SIDE, |side| {
                records.sides.push(side);
                narrow(records.sides.len() - 1)
            })
        });
        records.lines.push(records::Line { ends, flags, special, tag, sides });
    }
}

/// Mends the cuts left by shapes that ended up hidden.
fn join_straight_runs(mut edges: BTreeMap<(Point, Point), Edge>) -> BTreeMap<(Point, Point), Edge> {
    let mut neighbours: BTreeMap<Point, Vec<Point>> = BTreeMap::new();
    for &(from, to) in edges.keys() {
        neighbours.entry(from).or_default().push(to);
        neighbours.entry(to).or_default().push(from);
    }
    while let Some((middle, around)) = neighbours.pop_first() {
        let [p, q] = around[..] else { continue };
        let (from, to) = if edges.contains_key(&(p, middle)) { (p, q) } else { (q, p) };
        let Some(&edge) = edges.get(&(from, middle)) else { continue };
        if cross(from, to, middle) == 0 && edges.get(&(middle, to)) == Some(&edge) {
            edges.remove(&(from, middle));
            edges.remove(&(middle, to));
            edges.insert((from, to), edge);
            for (end, other) in [(from, to), (to, from)] {
                let stale = neighbours.get_mut(&end).into_iter().flatten();
                stale.filter(|point| **point == middle).for_each(|point| *point = other);
            }
        }
    }
    edges
}

/// Where `point` is in the direction from `from` to `to`, measured from the map's origin.
fn distance_along(from: Point, to: Point, point: Point) -> i32 {
    let direction = (to.0 - from.0, to.1 - from.1);
    let length = (along(from, to, to) as f64).sqrt();
    (along((0, 0), direction, point) as f64 / length).round() as i32
}

/// A side whose textures line up with the map's grid, and so with their neighbours.
fn blank_side(number: usize, sector: &Sector, from: Point, to: Point) -> records::Side {
    records::Side {
        x_offset: narrow(distance_along(from, to, from).rem_euclid(256)),
        y_offset: sector.datum.wrapping_sub(sector.ceiling).rem_euclid(128),
        upper: "-",
        lower: "-",
        middle: "-",
        sector: narrow(number),
    }
}

/// Textures one side of an opening. Returns the unpegged flags that it must not have.
fn dress_opening(
    side: &mut records::Side,
    near: &Sector,
    far: &Sector,
    chosen: Option<&'static str>,
) -> u16 {
    // Both parts are always textured, since either sector may move.
    side.upper = chosen.or(far.lintel).unwrap_or(near.wall);
    side.lower = chosen.or(far.riser).unwrap_or(near.wall);
    let mut pegged = 0;
    if far.ceiling < near.ceiling && (far.is_door || chosen.or(far.lintel).is_some()) {
        pegged |= UPPER_UNPEGGED;
    }
    if far.floor > near.floor && chosen.or(far.riser).is_some() {
        pegged |= LOWER_UNPEGGED;
    }
    if pegged != 0 {
        side.y_offset = 0;
    }
    if far.is_door {
        side.x_offset = 0;
    }
    pegged
}

fn sector_record(sector: &Sector) -> records::Sector {
    let &Sector { floor, ceiling, floor_flat, ceiling_flat, light, special, tag, .. } = sector;
    records::Sector { floor, ceiling, floor_flat, ceiling_flat, light, special, tag }
}

/// The item's place in the list, which gains it if need be.
pub(crate) fn intern<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

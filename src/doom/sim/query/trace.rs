//! The lines and actors along a ray, nearest first.

use super::nearby;
use crate::doom::map::{Grid, LineId};
use crate::doom::math::{Fixed, Ray, Vector};
use crate::doom::sim::{ActorId, Context, Oddity};

/// Vanilla gives up after this many cells.
const MOST_STEPS: usize = 64;
const VANILLA_SLOTS: usize = 128;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Met {
    Line(LineId),
    Actor(ActorId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Intercept {
    /// How far along the ray, from 0 to 1.
    pub fraction: Fixed,
    pub met: Met,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seek {
    Lines,
    LinesAndActors,
}

/// Gathers all that lies between two points, then visits it until `visit` gives an answer.
/// `visit` is also given the ray, whose start may have been nudged.
#[inline]
pub(crate) fn find<T>(
    cx: &mut Context,
    (start, end): (Vector, Vector),
    seek: Seek,
    mut visit: impl FnMut(&mut Context, &Ray, Intercept) -> Option<T>,
) -> Option<T> {
    let ray = gather(cx, start, end, seek);
    let intercepts = std::mem::take(&mut cx.scratch.intercepts);
    let answer = intercepts.iter().find_map(|&intercept| visit(cx, &ray, intercept));
    cx.scratch.intercepts = intercepts;
    answer
}

/// The progress of a ray across the cells along one axis.
struct Axis {
    cell: i32,
    last_cell: i32,
    direction: i32,
    /// Where on the other axis, in cells, the ray meets this axis's next border.
    crossing: Fixed,
    crossing_step: Fixed,
}

impl Axis {
    fn new([from, to]: [Fixed; 2], [other_from, other_to]: [Fixed; 2]) -> Self {
        let in_cells = |offset: Fixed| offset >> (Grid::SHIFT - 16);
        let (cell, last_cell) = (in_cells(from).whole(), in_cells(to).whole());
        let direction = (last_cell - cell).signum();
        let into_cell = Fixed(in_cells(from).0 & 0xffff);
        let slope = || (other_to - other_from) / (to - from).abs();
        let (to_border, crossing_step) = match direction {
            1 => (Fixed::ONE - into_cell, slope()),
            -1 => (into_cell, slope()),
            _ => (Fixed::ONE, Fixed::units(256)),
        };
        let crossing = in_cells(other_from) + to_border * crossing_step;
        Self { cell, last_cell, direction, crossing, crossing_step }
    }

    /// Enters the next cell, if the ray meets its border within the other axis's present cell.
    fn advance(&mut self, other_cell: i32) -> bool {
        let meets = self.crossing.whole() == other_cell;
        if meets {
            self.crossing += self.crossing_step;
            self.cell += self.direction;
        }
        meets
    }
}

fn gather(cx: &mut Context, start: Vector, end: Vector, seek: Seek) -> Ray {
    let origin = cx.level.actors.grid().origin;
    let on_border = |offset: Fixed| offset.0 & ((1 << Grid::SHIFT) - 1) == 0;
    let nudge =
        (start - origin).map(|offset| if on_border(offset) { Fixed::ONE } else { Fixed::ZERO });
    let ray = Ray::between(start + nudge, end);
    let (from, to) = (ray.start - origin, end - origin);
    let mut x = Axis::new([from.x, to.x], [from.y, to.y]);
    let mut y = Axis::new([from.y, to.y], [from.x, to.x]);

    cx.scratch.visits.begin();
    cx.scratch.intercepts.clear();
    for _ in 0..MOST_STEPS {
        if let Some(cell) = cx.level.actors.grid().cell([x.cell, y.cell]) {
            gather_lines(cx, ray, cell);
        }
        // The grid is asked again, since an overrun may just have changed it.
        if let (Seek::LinesAndActors, Some(cell)) =
            (seek, cx.level.actors.grid().cell([x.cell, y.cell]))
        {
            nearby::all_in_cell(cx, cell, &mut |cx, id| {
                gather_actor(cx, &ray, id);
                true
            });
        }
        if x.cell == x.last_cell && y.cell == y.last_cell {
            break;
        }
        // When rounding stalls both axes, the same cell's actors are gathered again and again.
        _ = x.advance(y.cell) || y.advance(x.cell);
    }

    let count = cx.scratch.intercepts.len();
    if count > VANILLA_SLOTS + 1 {
        cx.note(Oddity::InterceptsOverrun(count as u32));
    }
    cx.scratch.intercepts.retain(|intercept| intercept.fraction <= Fixed::ONE);
    cx.scratch.intercepts.sort_by_key(|intercept| intercept.fraction);
    ray
}

#[inline]
fn gather_lines(cx: &mut Context, ray: Ray, cell: usize) {
    const SHORT: std::ops::RangeInclusive<Fixed> = Fixed::units(-16)..=Fixed::units(16);
    if SHORT.contains(&ray.delta.x) && SHORT.contains(&ray.delta.y) {
        gather_crossed(cx, ray, cell, |line| line.line_parts([ray.start, ray.end()]));
    } else {
        gather_crossed(cx, ray, cell, |line| ray.trace_parts([line.start, line.end()]));
    }
}

#[inline(always)]
fn gather_crossed(cx: &mut Context, ray: Ray, cell: usize, is_crossed: impl Fn(&Ray) -> bool) {
    let lines = &cx.map.lines[..];
    for &id in cx.map.blockmap.lists.of(cell) {
        let line = &lines[id.index()].ray;
        if is_crossed(line) && cx.scratch.visits.visit(id) {
            add(cx, ray.meets(line), Met::Line(id));
        }
    }
}

/// An actor is met on the diagonal of its box that lies across the ray.
#[inline]
fn gather_actor(cx: &mut Context, ray: &Ray, id: ActorId) {
    let (centre, radius) = (cx[id].position, cx[id].radius);
    let rises = ray.delta.x.0 ^ ray.delta.y.0 > 0;
    let corner = Vector::new(radius, if rises { -radius } else { radius });
    let (from, to) = (centre - corner, centre + corner);
    if ray.trace_parts([from, to]) {
        add(cx, ray.meets(&Ray::between(from, to)), Met::Actor(id));
    }
}

#[inline]
fn add(cx: &mut Context, fraction: Fixed, met: Met) {
    if fraction >= Fixed::ZERO {
        cx.scratch.intercepts.push(Intercept { fraction, met });
        if cx.scratch.intercepts.len() > VANILLA_SLOTS {
            spill(cx, Intercept { fraction, met });
        }
    }
}

/// Writes an intercept over what follows vanilla's array in memory. Each is three words; the third
/// is an address that no one can reproduce, so it is left out.
#[cold]
fn spill(cx: &mut Context, Intercept { fraction, met }: Intercept) {
    let is_line = i32::from(matches!(met, Met::Line(_)));
    let actors = &mut cx.level.actors;
    match cx.scratch.intercepts.len() {
        131 if cx.map.has_unbacked_line => cx.level.last_opening.bottom = Fixed(is_line),
        143 => cx.scratch.bullet_slope = Fixed(is_line),
        count @ 145..=147 => {
            // The starts are five 16-bit fields each: x, y, angle and two that are not read.
            let halves = [fraction.0 as i16, fraction.whole() as i16, is_line as i16, 0];
            for (place, half) in (2 + 6 * (count - 145)..).zip(halves) {
                let start = &mut cx.campaign.starts[place / 5];
                if let Some(field) =
                    [&mut start.x, &mut start.y, &mut start.degrees].into_iter().nth(place % 5)
                {
                    *field = half;
                }
            }
        }
        148 => actors.overwrite_grid(|grid| grid.columns = is_line),
        149 => actors.overwrite_grid(|grid| grid.origin = Vector::new(fraction, Fixed(is_line))),
        150 => actors.overwrite_grid(|grid| grid.rows = fraction.0),
        _ => {}
    }
    if (148..=150).contains(&cx.scratch.intercepts.len()) {
        cx.scratch.vicinity.reset(cx.map, cx.level.actors.grid());
    }
}

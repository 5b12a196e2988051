//! A blocked player slides along the wall.

use super::step::{self, STEP_HEIGHT};
use crate::doom::map::{Line, LineId};
use crate::doom::math::{Angle, Fixed, Ray, Vector};
use crate::doom::sim::query::opening;
use crate::doom::sim::query::trace::{self, Intercept, Met, Seek};
use crate::doom::sim::{ActorId, Context};

/// How far short of the wall the first part of the move stops, as a fraction.
const CLEARANCE: Fixed = Fixed(0x800);

pub(crate) fn along_wall(cx: &mut Context, id: ActorId) {
    for _ in 0..2 {
        let Some((fraction, wall)) = nearest_wall(cx, id) else { break };
        let approach = fraction - CLEARANCE;
        if approach > Fixed::ZERO
            && !step::try_move(cx, id, cx[id].position + cx[id].velocity * approach)
        {
            break;
        }
        if fraction == Fixed::ONE {
            return;
        }
        let rest = cx[id].velocity * (Fixed::ONE - fraction);
        let velocity = deflect(rest, &cx.map[wall].ray, cx[id].position);
        cx.edit(id).velocity = velocity;
        if step::try_move(cx, id, cx[id].position + velocity) {
            return;
        }
    }
    // With no wall to follow, each axis is tried on its own.
    if !step::try_move(cx, id, cx[id].position + Vector::new(Fixed::ZERO, cx[id].velocity.y)) {
        step::try_move(cx, id, cx[id].position + Vector::new(cx[id].velocity.x, Fixed::ZERO));
    }
}

/// The first wall in the way of the three leading corners.
fn nearest_wall(cx: &mut Context, id: ActorId) -> Option<(Fixed, LineId)> {
    let (centre, velocity, radius) = (cx[id].position, cx[id].velocity, cx[id].radius);
    let lead = velocity.map(|part| if part > Fixed::ZERO { radius } else { -radius });
    let corners = [lead, Vector::new(-lead.x, lead.y), Vector::new(lead.x, -lead.y)];
    let walls = corners.map(|corner| {
        let path = (centre + corner, centre + corner + velocity);
        trace::find(cx, path, Seek::Lines, |cx, _, Intercept { fraction, met }| match met {
            Met::Line(line) if stops(cx, id, &cx.map[line]) => Some((fraction, line)),
            _ => None,
        })
    });
    walls.into_iter().flatten().min_by_key(|&(fraction, _)| fraction)
}

fn stops(cx: &mut Context, id: ActorId, line: &Line) -> bool {
    if !line.is_two_sided() {
        return !line.ray.is_behind_line(cx[id].position);
    }
    opening::of(cx, line).is_none_or(|gap| {
        let (z, height) = (cx[id].z, cx[id].height);
        gap.size() < height || gap.top - z < height || gap.bottom - z > STEP_HEIGHT
    })
}

/// The part of a move that runs along a wall.
fn deflect(motion: Vector, wall: &Ray, position: Vector) -> Vector {
    if wall.delta.x == Fixed::ZERO {
        return Vector::new(Fixed::ZERO, motion.y);
    }
    if wall.delta.y == Fixed::ZERO {
        return Vector::new(motion.x, Fixed::ZERO);
    }
    let along =
        Angle::of(wall.delta) + if wall.is_behind_line(position) { Angle::HALF } else { Angle(0) };
    let mut between = Angle::of(motion) - along;
    if between > Angle::HALF {
        between += Angle::HALF;
    }
    along.reach(motion.rough_length() * between.unit().x)
}

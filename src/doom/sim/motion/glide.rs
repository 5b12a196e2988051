//! Horizontal momentum and friction.

use super::{contact, slide, step};
use crate::doom::map::SKY_FLAT;
use crate::doom::math::{Fixed, Vector};
use crate::doom::rules::{Flags, StateId};
use crate::doom::sim::actor::life;
use crate::doom::sim::combat::missile;
use crate::doom::sim::{ActorId, Context};

const TOP_SPEED: Fixed = Fixed::units(30);
const HALF_TOP_SPEED: Fixed = Fixed::units(15);
const FRICTION: Fixed = Fixed(0xe800);
const STOPPING_SPEED: Fixed = Fixed(0x1000);
/// A corpse faster than this slides on until it is off a step.
const SLIDING_SPEED: Fixed = Fixed(0x4000);

pub(crate) fn advance(cx: &mut Context, id: ActorId) {
    if cx[id].velocity.is_zero() {
        return contact::end_charge(cx, id);
    }
    let mut left = cx[id].velocity.map(|part| part.clamp(-TOP_SPEED, TOP_SPEED));
    cx.edit(id).velocity = left;
    // The second half is tried even if the first was blocked, or exploded.
    while !left.is_zero() {
        let part;
        (part, left) = if needs_two_steps(left) {
            (left.map(|part| part / 2), left.map(|part| part >> 1))
        } else {
            (left, Vector::ZERO)
        };
        if step::try_move(cx, id, cx[id].position + part) {
            continue;
        }
        if cx[id].player.is_some() {
            slide::along_wall(cx, id);
        } else if !cx[id].has(Flags::MISSILE) {
            cx.edit(id).velocity = Vector::ZERO;
        } else if hit_the_sky(cx) {
            return life::remove(cx, id);
        } else {
            missile::explode(cx, id);
        }
    }
    apply_friction(cx, id);
}

/// Whether a move is taken in two halves.
///
/// Only speed to the north or east counts, so a fast missile flying south-west can pass through a
/// thin target. Demos depend on it.
fn needs_two_steps(velocity: Vector) -> bool {
    velocity.x > HALF_TOP_SPEED || velocity.y > HALF_TOP_SPEED
}

/// No height is tested, so a missile can vanish at a real wall.
fn hit_the_sky(cx: &Context) -> bool {
    let beyond = cx.scratch.check.ceiling_line.and_then(|line| cx.map[line].back);
    beyond.is_some_and(|sector| cx.map[sector].ceiling_flat == SKY_FLAT)
}

fn apply_friction(cx: &mut Context, id: ActorId) {
    let actor = &cx[id];
    let speed = actor.velocity.longer_axis();
    let on_an_edge =
        actor.has(Flags::CORPSE) && speed > SLIDING_SPEED && actor.floor != cx[actor.sector].floor;
    if actor.has(Flags::MISSILE | Flags::CHARGING) || actor.z > actor.floor || on_an_edge {
        return;
    }
    let slot = actor.player.map(usize::from);
    let pushing = slot.is_some_and(|slot| cx.input[slot].forward != 0 || cx.input[slot].side != 0);
    if speed >= STOPPING_SPEED || pushing {
        cx.edit(id).velocity = cx[id].velocity * FRICTION;
        return;
    }
    // A spare body that stops halts the legs of the one that is controlled.
    if let Some(body) = slot.and_then(|slot| cx.player(slot).body)
        && life::state_of(cx, body).0.wrapping_sub(StateId::PLAYER_RUN.0) < 4
    {
        life::enter_state(cx, body, StateId::PLAYER_STAND);
    }
    cx.edit(id).velocity = Vector::ZERO;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fast_moves_to_the_south_west_are_not_split() {
        assert!(needs_two_steps(Vector::units(16, -30)));
        assert!(!needs_two_steps(Vector::units(-30, -30)));
    }
}

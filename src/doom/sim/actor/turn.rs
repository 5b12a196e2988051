//! An actor's turn: it moves, and its state's time passes.

use super::{life, respawn};
use crate::doom::math::Fixed;
use crate::doom::rules::Flags;
use crate::doom::sim::motion::{fall, glide};
use crate::doom::sim::{ActorId, Context};

#[inline(always)]
pub(crate) fn take(cx: &mut Context, id: ActorId) {
    if cx[id].may_move() {
        travel(cx, id);
    }
    if let Some(ended) = cx.level.actors.step_countdown(id) {
        if let Some(next) = life::enter_one_state(cx, id, cx.rules[ended].next) {
            life::enter_state(cx, id, next);
        }
    } else if cx.monsters_respawn && cx[id].awaits_respawn() && !cx[id].removed {
        respawn::wait_to_return(cx, id);
    }
}

#[inline(never)]
fn travel(cx: &mut Context, id: ActorId) {
    let actor = &cx[id];
    if !actor.removed && (!actor.velocity.is_zero() || actor.has(Flags::CHARGING)) {
        glide::advance(cx, id);
    }
    let actor = &cx[id];
    if !actor.removed && (actor.z != actor.floor || actor.climb != Fixed::ZERO) {
        fall::advance(cx, id);
    }
}

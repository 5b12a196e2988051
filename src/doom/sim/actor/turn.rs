//! An actor's turn: it moves, and its state's time passes.

use super::{life, respawn};
use crate::doom::math::Fixed;
use crate::doom::rules::Flags;
use crate::doom::sim::motion::{fall, glide};
use crate::doom::sim::{ActorId, Context, monsters_respawn};

#[inline]
pub(crate) fn take(cx: &mut Context, id: ActorId) {
    if cx[id].may_move() && !cx[id].removed {
        travel(cx, id);
    }
    if let Some(ended) = cx.level.actors.step_countdown(id) {
        life::enter_state(cx, id, cx.rules[ended].next);
    } else if monsters_respawn(&cx.options) && cx[id].awaits_respawn() && !cx[id].removed {
        respawn::wait_to_return(cx, id);
    }
}

fn travel(cx: &mut Context, id: ActorId) {
    if !cx[id].velocity.is_zero() || cx[id].has(Flags::CHARGING) {
        glide::advance(cx, id);
    }
    let actor = &cx[id];
    if !actor.removed && (actor.z != actor.floor || actor.climb != Fixed::ZERO) {
        fall::advance(cx, id);
    }
}

//! Vertical momentum, gravity and floating.

use crate::doom::math::Fixed;
use crate::doom::rules::{Flags, Sound};
use crate::doom::sim::combat::missile;
use crate::doom::sim::player::view::EYE_HEIGHT;
use crate::doom::sim::{ActorId, Context};

pub(crate) const FLOAT_SPEED: Fixed = Fixed::units(4);
const GRAVITY: Fixed = Fixed::ONE;
const HARD_LANDING: Fixed = Fixed::units(-8);

pub(crate) fn advance(cx: &mut Context, id: ActorId) {
    let actor = &cx[id];
    if let Some(slot) = actor.player.filter(|_| actor.z < actor.floor) {
        // The eyes catch up with a step gradually.
        let rise = actor.floor - actor.z;
        let player = cx.player(slot.into());
        player.eye_height -= rise;
        player.eye_speed = (EYE_HEIGHT - player.eye_height) >> 3;
    }
    cx.edit(id).z = cx[id].z + cx[id].climb;
    if cx[id].flags & (Flags::FLOATS | Flags::CHARGING | Flags::CLIMBING) == Flags::FLOATS {
        float_toward_target(cx, id);
    }
    if cx[id].z <= cx[id].floor {
        land(cx, id);
        if explodes(cx, id) {
            return;
        }
    } else if !cx[id].has(Flags::WEIGHTLESS) {
        let actor = cx.edit(id);
        actor.climb -= if actor.climb == Fixed::ZERO { GRAVITY * 2 } else { GRAVITY };
    }
    if cx[id].top() > cx[id].ceiling {
        let actor = cx.edit(id);
        actor.climb = actor.climb.min(Fixed::ZERO);
        actor.z = actor.ceiling - actor.height;
        if actor.has(Flags::CHARGING) {
            actor.climb = -actor.climb;
        }
        explodes(cx, id);
    }
}

fn float_toward_target(cx: &mut Context, id: ActorId) {
    let actor = &cx[id];
    let Some(target) = actor.target.map(|target| &cx[target]) else { return };
    let (distance, rise) = (actor.distance_to(target), target.z + (actor.height >> 1) - actor.z);
    if rise < Fixed::ZERO && distance < -(rise * 3) {
        cx.edit(id).z -= FLOAT_SPEED;
    } else if rise > Fixed::ZERO && distance < rise * 3 {
        cx.edit(id).z += FLOAT_SPEED;
    }
}

/// Before Ultimate Doom a charging soul is reversed only after its fall has been stopped.
fn land(cx: &mut Context, id: ActorId) {
    let (charging, bounces) =
        (cx[id].has(Flags::CHARGING), cx.rules.quirks.souls_bounce_off_floors);
    let climb = if charging && bounces { -cx[id].climb } else { cx[id].climb };
    if let Some(slot) = cx[id].player.filter(|_| climb < HARD_LANDING) {
        cx.player(slot.into()).eye_speed = climb >> 3;
        cx.sound(id, Sound::GRUNT);
    }
    let (actor, climb) = (cx.edit(id), climb.max(Fixed::ZERO));
    actor.climb = if charging && !bounces { -climb } else { climb };
    actor.z = actor.floor;
}

fn explodes(cx: &mut Context, id: ActorId) -> bool {
    let explodes = cx[id].flags & (Flags::MISSILE | Flags::PHASING) == Flags::MISSILE;
    if explodes {
        missile::explode(cx, id);
    }
    explodes
}

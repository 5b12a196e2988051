//! What happens when a moving actor meets another.

use crate::doom::math::Vector;
use crate::doom::rules::{Flags, Kind};
use crate::doom::sim::actor::life;
use crate::doom::sim::combat::damage::{self, Hit};
use crate::doom::sim::player::pickup;
use crate::doom::sim::{Actor, ActorId, Context};

/// Whether `mover` may be at `to`, for all that `other` cares. Actors block at any height.
#[inline]
pub(crate) fn lets_pass(cx: &mut Context, mover: ActorId, to: Vector, other: ActorId) -> bool {
    let (moving, standing) = (&cx[mover], &cx[other]);
    if !standing.has(Actor::OBSTACLE) || !standing.would_touch(to, moving.radius) {
        return true;
    }
    let passable = !standing.has(Flags::SOLID);
    if moving.has(Flags::CHARGING) {
        ram(cx, mover, other);
        return false;
    }
    if moving.has(Flags::MISSILE) {
        return missile_passes(cx, mover, other);
    }
    if standing.has(Flags::ITEM) && moving.has(Flags::COLLECTS) {
        pickup::touch(cx, mover, other);
    }
    passable
}

fn impact(cx: &mut Context, mover: ActorId, victim: ActorId, attacker: Option<ActorId>) {
    let damage = cx.die(8).wrapping_mul(cx.traits(mover).damage);
    damage::inflict(cx, victim, Hit { weapon: Some(mover), attacker, damage });
}

#[inline(never)]
fn ram(cx: &mut Context, soul: ActorId, victim: ActorId) {
    impact(cx, soul, victim, Some(soul));
    // If the blow woke the victim and it took a step, the victim is the one that stops.
    end_charge(cx, cx.scratch.check.mover.unwrap_or(soul));
}

pub(crate) fn end_charge(cx: &mut Context, id: ActorId) {
    let actor = cx.edit(id);
    actor.flags -= Flags::CHARGING;
    actor.stop();
    life::enter_state(cx, id, cx.traits(id).spawn_state);
}

#[inline(never)]
fn missile_passes(cx: &mut Context, missile: ActorId, other: ActorId) -> bool {
    let (flying, standing) = (&cx[missile], &cx[other]);
    let shooter = flying.target;
    if flying.z > standing.top() || flying.top() < standing.z || shooter == Some(other) {
        return true;
    }
    let species = |kind| if kind == Kind::KNIGHT { Kind::BARON } else { kind };
    let is_kin = shooter.is_some_and(|shooter| species(cx[shooter].kind) == species(standing.kind));
    if is_kin && standing.kind != Kind::PLAYER && !cx.rules.amounts.species_infight {
        return false;
    }
    if !standing.has(Flags::SHOOTABLE) {
        return !standing.has(Flags::SOLID);
    }
    impact(cx, missile, other, shooter);
    false
}

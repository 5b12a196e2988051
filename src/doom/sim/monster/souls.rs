//! Lost souls, and the pain elementals that make them.

use super::attack;
use crate::doom::math::{Angle, Fixed};
use crate::doom::rules::{Flags, Kind};
use crate::doom::sim::actor::life;
use crate::doom::sim::combat::damage::{self, Hit};
use crate::doom::sim::combat::missile;
use crate::doom::sim::motion::step;
use crate::doom::sim::{ActorId, Context};

const CHARGE_SPEED: Fixed = Fixed::units(20);
/// With more than this in the level, dying ones included, no more are made.
const CROWD: usize = 20;

pub(crate) fn charge(cx: &mut Context, id: ActorId) {
    let Some(target) = attack::face_target(cx, id) else { return };
    cx.sound(id, cx.traits(id).attack_sound);
    let rise = cx[target].z + (cx[target].height >> 1) - cx[id].z;
    let climb = missile::climb_over(cx, rise, cx[id].distance_to(&cx[target]), CHARGE_SPEED.0);
    let soul = cx.edit(id);
    soul.flags |= Flags::CHARGING;
    (soul.velocity, soul.climb) = (soul.angle.reach(CHARGE_SPEED), climb);
}

pub(crate) fn spit(cx: &mut Context, id: ActorId) {
    if attack::face_target(cx, id).is_some() {
        release(cx, id, Angle(0));
    }
}

pub(crate) fn burst(cx: &mut Context, id: ActorId, turns: [Angle; 3]) {
    cx.edit(id).flags -= Flags::SOLID;
    turns.into_iter().for_each(|turn| release(cx, id, turn));
}

/// The soul appears ahead of its maker, even if a wall is between them.
fn release(cx: &mut Context, maker: ActorId, turn: Angle) {
    if cx.level.actors.lost_souls() > CROWD {
        return;
    }
    let gap =
        Fixed::units(4) + (cx.traits(maker).radius + cx.rules[Kind::LOST_SOUL].radius) * 3 / 2;
    let position = cx[maker].position + (cx[maker].angle + turn).reach(gap);
    let soul = life::spawn(cx, Kind::LOST_SOUL, position, cx[maker].z + Fixed::units(8));
    if step::try_move(cx, soul, position) {
        cx.edit(soul).target = cx[maker].target;
        charge(cx, soul);
    } else {
        damage::inflict(cx, soul, Hit::by(maker, damage::FATAL));
    }
}

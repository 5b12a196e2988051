//! Launching, steering and exploding missiles.

use super::hitscan;
use crate::doom::math::{Angle, Fixed};
use crate::doom::rules::{Flags, Kind};
use crate::doom::sim::actor::life;
use crate::doom::sim::motion::step;
use crate::doom::sim::state::Purpose;
use crate::doom::sim::{ActorId, Context};

const LAUNCH_HEIGHT: Fixed = Fixed::units(32);
const HOMING_TURN: Angle = Angle(0x0c00_0000);
const HOMING_CLIMB: Fixed = Fixed(0x2000);

/// Points a missile, at its kind's speed.
pub(crate) fn steer(cx: &mut Context, id: ActorId, angle: Angle) {
    let speed = Fixed(cx.traits(id).speed);
    let missile = cx.edit(id);
    (missile.angle, missile.velocity) = (angle, angle.reach(speed));
}

/// The climb that covers `rise` in the time that `distance` takes.
pub(crate) fn climb_over(cx: &mut Context, rise: Fixed, distance: Fixed, speed: i32) -> Fixed {
    rise / cx.divide(distance.0, speed, "a missile's speed").max(1)
}

fn spawn(cx: &mut Context, shooter: ActorId, kind: Kind) -> ActorId {
    let id = life::spawn(cx, kind, cx[shooter].position, cx[shooter].z + LAUNCH_HEIGHT);
    cx.sound(id, cx.rules[kind].see_sound);
    cx.edit(id).target = Some(shooter);
    id
}

/// A monster's missile. With no target it flies at the map's origin.
pub(crate) fn launch_at(
    cx: &mut Context,
    shooter: ActorId,
    target: Option<ActorId>,
    kind: Kind,
) -> ActorId {
    let id = spawn(cx, shooter, kind);
    let (from, to) = (&cx[shooter], cx.level.actors.or_blank(target));
    let (mut angle, distance, rise) = (from.bearing_to(to), from.distance_to(to), to.z - from.z);
    if to.has(Flags::SHADOW) {
        angle += Angle((cx.spread(Purpose::Spread) << 20) as u32);
    }
    steer(cx, id, angle);
    cx.edit(id).climb = climb_over(cx, rise, distance, cx.rules[kind].speed);
    take_off(cx, id);
    id
}

/// A player's missile.
pub(crate) fn launch_aimed(cx: &mut Context, shooter: ActorId, kind: Kind) {
    let (angle, mark) = hitscan::auto_aim(cx, shooter).unzip();
    let id = spawn(cx, shooter, kind);
    steer(cx, id, angle.unwrap_or(cx[shooter].angle));
    cx.edit(id).climb = Fixed(cx.rules[kind].speed) * hitscan::slope_to(mark);
    take_off(cx, id);
}

/// A new missile takes half a step, so that if it explodes at once it has a direction.
fn take_off(cx: &mut Context, id: ActorId) {
    life::hasten(cx, id, 3);
    let ahead = cx[id].position + cx[id].velocity.map(|part| part >> 1);
    cx.level.actors.shift(id, ahead);
    cx.edit(id).z = cx[id].z + (cx[id].climb >> 1);
    if !step::try_move(cx, id, ahead) {
        explode(cx, id);
    }
}

pub(crate) fn explode(cx: &mut Context, id: ActorId) {
    let traits = cx.traits(id);
    cx.edit(id).stop();
    life::enter_state(cx, id, traits.death_state);
    life::hasten(cx, id, 3);
    cx.edit(id).flags -= Flags::MISSILE;
    cx.sound(id, traits.death_sound);
}

/// A revenant's rocket homes only on every fourth tic of the whole game. Its action runs on every
/// second, so half of them never home.
pub(crate) fn home(cx: &mut Context, id: ActorId) {
    if !cx.campaign.tic.is_multiple_of(4) {
        return;
    }
    hitscan::spawn_puff(cx, cx[id].position, cx[id].z);
    let smoke = life::spawn(cx, Kind::ROCKET_SMOKE, cx[id].position - cx[id].velocity, cx[id].z);
    cx.edit(smoke).climb = Fixed::ONE;
    life::hasten(cx, smoke, 3);

    let rocket = &cx[id];
    let Some(quarry) = rocket.quarry.map(|quarry| &cx[quarry]).filter(|quarry| quarry.health > 0)
    else {
        return;
    };
    let off_course = rocket.bearing_to(quarry) - rocket.angle;
    let turn = if off_course > Angle::HALF {
        -(-off_course).min(HOMING_TURN)
    } else {
        off_course.min(HOMING_TURN)
    };
    let (distance, rise) = (rocket.distance_to(quarry), quarry.z + Fixed::units(40) - rocket.z);
    steer(cx, id, rocket.angle + turn);
    let wanted = climb_over(cx, rise, distance, cx.traits(id).speed);
    let rocket = cx.edit(id);
    rocket.climb += if wanted < rocket.climb { -HOMING_CLIMB } else { HOMING_CLIMB };
}

//! The ordinary attacks: bullets, claws and missiles.

use super::chase;
use crate::doom::math::{Angle, Fixed};
use crate::doom::rules::{Flags, Kind, Sound};
use crate::doom::sim::actor::life;
use crate::doom::sim::combat::damage::{self, Hit};
use crate::doom::sim::combat::hitscan::{self, BULLET_RANGE, Shot};
use crate::doom::sim::combat::missile;
use crate::doom::sim::query::sight;
use crate::doom::sim::state::Purpose;
use crate::doom::sim::{ActorId, Context};

/// A blow for a target within reach, and a missile for one that is not.
pub(crate) struct Strike {
    faces_target: bool,
    sound: Sound,
    die: i32,
    times: i32,
    missile: Option<Kind>,
}

const fn claws(sound: Sound, die: i32, times: i32, missile: Option<Kind>) -> Strike {
    Strike { faces_target: true, sound, die, times, missile }
}

pub(crate) const IMP: Strike = claws(Sound::CLAW, 8, 3, Some(Kind::IMP_BALL));
pub(crate) const DEMON: Strike = claws(Sound::NONE, 10, 4, None);
pub(crate) const CACODEMON: Strike = claws(Sound::NONE, 6, 10, Some(Kind::CACODEMON_BALL));
pub(crate) const REVENANT: Strike = claws(Sound::REVENANT_PUNCH, 10, 6, None);
pub(crate) const BARON: Strike =
    Strike { faces_target: false, ..claws(Sound::CLAW, 8, 10, Some(Kind::BARON_BALL)) };

/// Turns to the target, if there is one, and gives it.
pub(crate) fn face_target(cx: &mut Context, id: ActorId) -> Option<ActorId> {
    let target = cx[id].target?;
    let mut angle = cx[id].bearing_to(&cx[target]);
    if cx[target].has(Flags::SHADOW) {
        angle += Angle((cx.spread(Purpose::Spread) << 21) as u32);
    }
    let monster = cx.edit(id);
    monster.flags -= Flags::AMBUSH;
    monster.angle = angle;
    Some(target)
}

pub(crate) fn threaten(cx: &mut Context, id: ActorId, sound: Sound) {
    face_target(cx, id);
    cx.sound(id, sound);
}

pub(crate) fn shoot(cx: &mut Context, id: ActorId, sound: Sound, bullets: u32) {
    if face_target(cx, id).is_none() {
        return;
    }
    cx.sound(id, sound);
    let ahead = cx[id].angle;
    let slope = hitscan::slope_to(hitscan::aim(cx, id, ahead, BULLET_RANGE));
    for _ in 0..bullets {
        let angle = ahead + Angle((cx.spread(Purpose::Spread) << 20) as u32);
        let damage = 3 * cx.die(5);
        hitscan::fire(cx, id, Shot { angle, slope, range: BULLET_RANGE, damage });
    }
}

/// Keeps firing while the target lives and is in sight, and else with `stubbornness` in 256.
pub(crate) fn persist(cx: &mut Context, id: ActorId, stubbornness: i32) {
    let target = face_target(cx, id);
    if cx.draw(Purpose::Decision) >= stubbornness
        && !target.is_some_and(|target| cx[target].health > 0 && sight::can_see(cx, id, target))
    {
        life::enter_state(cx, id, cx.traits(id).see_state);
    }
}

pub(crate) fn strike(cx: &mut Context, id: ActorId, strike: &Strike) {
    let Some(target) = (if strike.faces_target { face_target(cx, id) } else { cx[id].target })
    else {
        return;
    };
    if chase::is_within_reach(cx, id, target) {
        cx.sound(id, strike.sound);
        let damage = cx.die(strike.die) * strike.times;
        damage::inflict(cx, target, Hit::by(id, damage));
    } else if let Some(kind) = strike.missile {
        missile::launch_at(cx, id, Some(target), kind);
    }
}

pub(crate) fn launch(cx: &mut Context, id: ActorId, kind: Kind) {
    if let Some(target) = face_target(cx, id) {
        missile::launch_at(cx, id, Some(target), kind);
    }
}

/// A revenant fires from its shoulders, and its rocket gets a step's head start.
pub(crate) fn launch_homing(cx: &mut Context, id: ActorId) {
    const SHOULDERS: Fixed = Fixed::units(16);
    let Some(target) = face_target(cx, id) else { return };
    cx.edit(id).z += SHOULDERS;
    let rocket = missile::launch_at(cx, id, Some(target), Kind::REVENANT_ROCKET);
    cx.edit(id).z -= SHOULDERS;
    cx.level.actors.shift(rocket, cx[rocket].position + cx[rocket].velocity);
    cx.edit(rocket).quarry = cx[id].target;
}

/// A mancubus's two shots. Its own turn and each shot's swerve are in 64ths of a circle.
pub(crate) fn volley(cx: &mut Context, id: ActorId, turn: i32, swerves: [Option<i32>; 2]) {
    let angle = |parts: i32| Angle((parts << 26) as u32);
    face_target(cx, id);
    cx.edit(id).angle += angle(turn);
    for swerve in swerves {
        let ball = missile::launch_at(cx, id, cx[id].target, Kind::MANCUBUS_BALL);
        if let Some(swerve) = swerve {
            missile::steer(cx, ball, cx[ball].angle + angle(swerve));
        }
    }
}

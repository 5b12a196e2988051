//! The arch-vile: it raises the dead and burns what it can see.

use super::{attack, chase, walk};
use crate::doom::math::{Fixed, Vector};
use crate::doom::rules::{Flags, Kind, Sound, StateId};
use crate::doom::sim::actor::life;
use crate::doom::sim::combat::damage::{self, Hit};
use crate::doom::sim::combat::splash;
use crate::doom::sim::motion::check;
use crate::doom::sim::query::{nearby, sight};
use crate::doom::sim::state::MARGIN;
use crate::doom::sim::{ActorId, Context, Event};

const FLAME_DISTANCE: Fixed = Fixed::units(24);

pub(crate) fn pursue_and_raise(cx: &mut Context, vile: ActorId) {
    let Some(corpse) = find_corpse(cx, vile) else { return chase::pursue(cx, vile) };
    let target = cx.edit(vile).target.replace(corpse);
    attack::face_target(cx, vile);
    cx.edit(vile).target = target;
    life::enter_state(cx, vile, StateId::VILE_HEAL);
    cx.sound(corpse, Sound::SPLATTER);

    let traits = cx.traits(corpse);
    life::enter_state(cx, corpse, traits.raise_state);
    // A crushed corpse has no size to restore, and rises as a ghost.
    let raised = cx.edit(corpse);
    (raised.height, raised.flags) = (raised.height * 4, traits.flags);
    (raised.health, raised.target) = (traits.health, None);
    cx.level.actors.relist(corpse);
    cx.emit(Event::Raised((&cx[corpse]).into()));
}

/// The first corpse at the vile's next step that has room to stand.
fn find_corpse(cx: &mut Context, vile: ActorId) -> Option<ActorId> {
    let ahead = walk::next_position(cx, vile)?;
    let cells = nearby::cells(cx, ahead, MARGIN * 2);
    let mut found = None;
    nearby::all_in(cx, cells, |cx, id| {
        found = can_rise(cx, id, ahead).then_some(id);
        found.is_none()
    });
    found
}

#[inline]
fn can_rise(cx: &mut Context, id: ActorId, near: Vector) -> bool {
    if !cx[id].has(Flags::CORPSE) {
        return false;
    }
    let traits = cx.traits(id);
    if cx.level.actors.state(id, cx.rules).1 != -1
        || !traits.raise_state.exists()
        || (cx[id].position - near).longer_axis() > traits.radius + cx.rules[Kind::ARCH_VILE].radius
    {
        return false;
    }
    let corpse = cx.edit(id);
    (corpse.velocity, corpse.height) = (Vector::ZERO, corpse.height * 4);
    let fits = check::fits(cx, id, cx[id].position);
    cx.edit(id).height = cx[id].height >> 2;
    fits
}

pub(crate) fn kindle(cx: &mut Context, vile: ActorId) {
    let Some(victim) = attack::face_target(cx, vile) else { return };
    // Vanilla gives the victim's x for both coordinates. It shows if the vile has lost sight.
    let x = cx[victim].position.x;
    let id = life::spawn(cx, Kind::VILE_FLAME, Vector::new(x, x), cx[victim].z);
    cx.edit(vile).quarry = Some(id);
    let flame = cx.edit(id);
    (flame.target, flame.quarry) = (Some(vile), Some(victim));
    burn(cx, id, Sound::NONE);
}

/// Keeps a flame in front of its victim while the vile can see it.
pub(crate) fn burn(cx: &mut Context, flame: ActorId, sound: Sound) {
    cx.sound(flame, sound);
    let (Some(vile), Some(victim)) = (cx[flame].target, cx[flame].quarry) else { return };
    if sight::can_see(cx, vile, victim) {
        let position = cx[victim].position + cx[victim].angle.reach(FLAME_DISTANCE);
        cx.level.actors.place(flame, position, cx.map.sector_at(position));
        cx.edit(flame).z = cx[victim].z;
    }
}

pub(crate) fn blast(cx: &mut Context, vile: ActorId) {
    let Some(victim) = attack::face_target(cx, vile) else { return };
    if !sight::can_see(cx, vile, victim) {
        return;
    }
    cx.sound(vile, Sound::EXPLOSION);
    damage::inflict(cx, victim, Hit::by(vile, 20));
    cx.edit(victim).climb = Fixed(cx.divide(1000 << 16, cx.traits(victim).mass, "an actor's mass"));
    if let Some(flame) = cx[vile].quarry {
        cx.level.actors.shift(flame, cx[victim].position - cx[vile].angle.reach(FLAME_DISTANCE));
        splash::explode(cx, flame, Some(vile), 70);
    }
}

//! Teleports and telefrags.

use super::{check, step};
use crate::doom::math::Vector;
use crate::doom::rules::{Flags, Kind};
use crate::doom::sim::actor::life;
use crate::doom::sim::combat::damage::{self, Hit};
use crate::doom::sim::query::nearby;
use crate::doom::sim::state::MARGIN;
use crate::doom::sim::{ActorId, Context, Event};

const FREEZE_TICS: i32 = 18;
/// Monsters telefrag only here, where the boss's cubes land.
const BOSS_MAP: u8 = 30;

/// Sends an actor to the first landing in the lowest-numbered tagged sector that has one.
pub(crate) fn send(cx: &mut Context, id: ActorId, tag: i16) {
    let landings = cx.level.actors.landings().filter(|landing| cx.map[landing.sector].tag == tag);
    let Some(landing) = landings.min_by_key(|landing| landing.sector) else { return };
    let (to, angle, from, from_z) = (landing.position, landing.angle, cx[id].position, cx[id].z);
    if cx[id].has(Flags::MISSILE) || !force_into(cx, id, to) {
        return;
    }
    if !cx.rules.quirks.teleports_keep_height {
        cx.edit(id).z = cx[id].floor;
    }
    let z = cx[id].z;
    life::spawn_fog(cx, Kind::TELEPORT_FOG, from, from_z);
    life::spawn_fog(cx, Kind::TELEPORT_FOG, to + angle.unit() * 20, z);
    if let Some(slot) = cx[id].player {
        let player = cx.player(slot.into());
        if player.body == Some(id) {
            player.view_z = z + player.eye_height;
        }
        cx.edit(id).reaction = FREEZE_TICS;
    }
    let actor = cx.edit(id);
    actor.angle = angle;
    actor.stop();
    cx.emit(Event::Teleported((&cx[id]).into()));
}

/// Puts an actor at a place whatever walls are there, killing those in the way if it may.
pub(crate) fn force_into(cx: &mut Context, id: ActorId, to: Vector) -> bool {
    check::begin(cx, id, to);
    check::measure(cx);
    let (sector, radius) = (cx.scratch.check.sector, cx[id].radius);
    let may_kill = cx[id].player.is_some() || cx.map.id.number == BOSS_MAP;
    let cells = nearby::cells(cx, to, radius + MARGIN);
    let cleared = nearby::all_in(cx, cells, |cx, other| {
        let standing = &cx[other];
        let in_the_way =
            other != id && standing.has(Flags::SHOOTABLE) && standing.would_touch(to, radius);
        if in_the_way && may_kill {
            damage::inflict(cx, other, Hit::by(id, damage::FATAL));
        }
        may_kill || !in_the_way
    });
    if cleared {
        check::measure(cx);
        step::commit(cx, id, to, sector);
    }
    cleared
}

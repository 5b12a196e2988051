//! One horizontal move.

use super::check;
use crate::doom::map::SectorId;
use crate::doom::math::{Fixed, Vector};
use crate::doom::rules::Flags;
use crate::doom::sim::sector::trigger;
use crate::doom::sim::{ActorId, Context};

/// The highest step up, and the deepest that a monster takes down.
pub(crate) const STEP_HEIGHT: Fixed = Fixed::units(24);

/// Moves an actor if it can go there, and triggers the lines that it crosses.
#[inline(never)]
pub(crate) fn try_move(cx: &mut Context, id: ActorId, to: Vector) -> bool {
    try_move_inline(cx, id, to)
}

/// [`try_move`], for monsters' steps, which are most of all moves.
#[inline(always)]
pub(crate) fn try_move_inline(cx: &mut Context, id: ActorId, to: Vector) -> bool {
    cx.scratch.check.has_room = false;
    if !check::fits_inline(cx, id, to) {
        return false;
    }
    let (actor, check) = (&cx.level.actors[id], &mut cx.scratch.check);
    if !actor.has(Flags::PHASING) {
        check.has_room = check.ceiling - check.floor >= actor.height;
        let bumps = check.ceiling - actor.z < actor.height || check.floor - actor.z > STEP_HEIGHT;
        let teeters = check.floor - check.drop > STEP_HEIGHT;
        if !check.has_room
            || (bumps && !actor.has(Flags::TELEPORTING))
            || (teeters && !actor.has(Flags::LEAPS | Flags::FLOATS))
        {
            return false;
        }
    }
    let (from, triggers) = (actor.position, !actor.has(Flags::TELEPORTING | Flags::PHASING));
    commit(cx, id, to, cx.scratch.check.sector);
    if triggers && !cx.scratch.check.specials.is_empty() {
        cross_lines(cx, id, from);
    }
    true
}

/// Puts an actor at a place, with the heights of the last check.
#[inline(always)]
pub(crate) fn commit(cx: &mut Context, id: ActorId, to: Vector, sector: SectorId) {
    let actor = cx.level.actors.place(id, to, sector);
    actor.clear_of_lines = cx.scratch.check.met_no_line && cx.scratch.check.mover == Some(id);
    (actor.floor, actor.ceiling) = (cx.scratch.check.floor, cx.scratch.check.ceiling);
}

/// A teleport starts a new check, and so drops the lines that are left.
#[inline(never)]
fn cross_lines(cx: &mut Context, id: ActorId, from: Vector) {
    while let Some(line) = cx.scratch.check.specials.pop() {
        let ray = &cx.map[line].ray;
        let from_behind = ray.is_behind_line(from);
        if ray.is_behind_line(cx[id].position) != from_behind {
            trigger::cross(cx, line, id, from_behind);
        }
    }
}

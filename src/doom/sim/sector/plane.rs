//! One step of a floor or ceiling, and what it does to the actors around it.

use crate::doom::map::SectorId;
use crate::doom::math::{Fixed, Vector};
use crate::doom::rules::{Flags, Kind, StateId};
use crate::doom::sim::actor::life;
use crate::doom::sim::combat::damage::{self, Hit};
use crate::doom::sim::monster::noise;
use crate::doom::sim::motion::check;
use crate::doom::sim::query::nearby;
use crate::doom::sim::state::{Crush, Motion, Purpose};
use crate::doom::sim::{ActorId, Context, Event};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Plane {
    Floor,
    Ceiling,
}

#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub plane: Plane,
    pub motion: Motion,
    pub speed: Fixed,
    pub goal: Fixed,
    pub crush: Crush,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Moved,
    Obstructed,
    Arrived,
}

/// The state of the check that follows a step.
#[derive(Debug, Default)]
pub(crate) struct Squeeze {
    pub crush: Crush,
    pub obstructed: bool,
}

/// A plane arrives only when a step would pass its goal. If that last step is obstructed it is
/// undone, and the plane has still arrived.
pub(crate) fn advance(cx: &mut Context, sector: SectorId, stroke: Stroke) -> Progress {
    let Stroke { plane, motion, speed, goal, crush } = stroke;
    let from = if plane == Plane::Floor { cx[sector].floor } else { cx[sector].ceiling };
    let rising = motion == Motion::Up;
    let to = if rising { from + speed } else { from - speed };
    let arrives = if rising { to > goal } else { to < goal };
    let obstructed = set_height(cx, sector, plane, if arrives { goal } else { to }, crush);
    let closing = rising == (plane == Plane::Floor);
    let heedless = !arrives && rising && plane == Plane::Ceiling;
    let presses_on = !arrives && closing && crush == Crush::Yes;
    if obstructed && !heedless && !presses_on {
        set_height(cx, sector, plane, from, crush);
    }
    match (arrives, obstructed && !heedless) {
        (true, _) => Progress::Arrived,
        (false, true) => Progress::Obstructed,
        (false, false) => Progress::Moved,
    }
}

/// Every actor in the sector's rectangle of cells is checked, whether or not it touches the
/// sector. Returns whether a living one no longer fits.
fn set_height(
    cx: &mut Context,
    sector: SectorId,
    plane: Plane,
    height: Fixed,
    crush: Crush,
) -> bool {
    let before = cx[sector];
    cx.level.sectors.update(sector, |sector| match plane {
        Plane::Floor => sector.floor = height,
        Plane::Ceiling => sector.ceiling = height,
    });
    noise::sector_moved(cx, sector, &before);
    cx.scratch.squeeze = Squeeze { crush, obstructed: false };
    nearby::all_in(cx, cx.level.actors.grid().clip(cx.map[sector].cells), |cx, id| {
        if !refit(cx, id) {
            squeeze(cx, id);
        }
        true
    });
    cx.scratch.squeeze.obstructed
}

/// Gives an actor its new floor and ceiling, even from a check that was cut short. Returns whether
/// it fits between them.
#[inline]
fn refit(cx: &mut Context, id: ActorId) -> bool {
    let grounded = cx[id].z == cx[id].floor;
    let (floor, ceiling) = heights_for(cx, id);
    let actor = &cx[id];
    let z = match grounded {
        true => floor,
        false if actor.top() > ceiling => ceiling - actor.height,
        false => actor.z,
    };
    let fits = ceiling - floor >= actor.height;
    if (actor.floor, actor.ceiling, actor.z) != (floor, ceiling, z) {
        let actor = cx.edit(id);
        (actor.floor, actor.ceiling, actor.z) = (floor, ceiling, z);
    }
    fits
}

#[inline(always)]
fn heights_for(cx: &mut Context, id: ActorId) -> (Fixed, Fixed) {
    let actor = &cx[id];
    if actor.clear_of_lines && !actor.has(check::ACTIVE) && cx.level.actors.is_orderly() {
        // Whether or not another actor would cut the check short, this is all that it could find.
        return (cx[actor.sector].floor, cx[actor.sector].ceiling);
    }
    check::fits(cx, id, actor.position);
    check::measure(cx);
    let check = &cx.scratch.check;
    if check.met_no_line && check.mover == Some(id) && check.sector == cx[id].sector {
        cx.level.actors.note_clear_of_lines(id);
    }
    (cx.scratch.check.floor, cx.scratch.check.ceiling)
}

#[inline(never)]
fn squeeze(cx: &mut Context, id: ActorId) {
    if cx[id].health <= 0 {
        life::enter_state(cx, id, StateId::GIBS);
        let gibs = cx.edit(id);
        gibs.flags -= Flags::SOLID;
        (gibs.height, gibs.radius, gibs.clear_of_lines) = (Fixed::ZERO, Fixed::ZERO, false);
        cx.level.actors.relist(id);
    } else if cx[id].has(Flags::DROPPED) {
        life::remove(cx, id);
    } else if cx[id].has(Flags::SHOOTABLE) {
        cx.scratch.squeeze.obstructed = true;
        if cx.scratch.squeeze.crush != Crush::No && cx.level.time() % 4 == 0 {
            cx.emit(Event::Crushed);
            damage::inflict(cx, id, Hit::by_the_level(10));
            let blood = life::spawn(cx, Kind::BLOOD, cx[id].position, cx[id].z + cx[id].height / 2);
            let [x, y] = [(); 2].map(|()| Fixed(cx.spread(Purpose::Scatter) << 12));
            cx.edit(blood).velocity = Vector::new(x, y);
        }
    }
}

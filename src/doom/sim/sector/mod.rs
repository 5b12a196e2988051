//! Lines that do things, and the doors, lifts, floors, ceilings and lights that they start.

pub(super) mod ceiling;
pub(super) mod door;
pub(super) mod floor;
pub(super) mod lift;
pub(super) mod light;
pub(super) mod mover;
pub(super) mod plane;
pub(super) mod search;
pub(super) mod stairs;
pub(super) mod trigger;

use super::player::hazard;
use super::state::{Light, Machine};
use super::{Context, Oddity};
use crate::doom::map::{Line, SectorId};

const VANILLA_SCROLLERS: usize = 64;

/// Starts what each sector's type calls for, and counts the secrets.
pub(super) fn start_effects(cx: &mut Context) {
    for sector in (0..cx.map.sectors.len() as u32).map(SectorId) {
        match cx[sector].special {
            1 => light::start(cx, sector, Light::Flash),
            2 | 4 => light::start(cx, sector, Light::FastStrobe),
            3 => light::start(cx, sector, Light::SlowStrobe),
            8 => light::start(cx, sector, Light::Dimming),
            17 => light::start(cx, sector, Light::Fire),
            12 => light::start_in_step(cx, sector, Light::SlowStrobe),
            13 => light::start_in_step(cx, sector, Light::FastStrobe),
            10 => door::close_later(cx, sector),
            14 => door::open_later(cx, sector),
            hazard::SECRET => {
                cx.level.totals.secrets += 1;
                continue;
            }
            _ => continue,
        }
        // Only the strobe that also hurts keeps its type.
        cx.level
            .sectors
            .update(sector, |state| state.special = if state.special == 4 { 4 } else { 0 });
    }
    if cx.map.lines.iter().filter(|line| line.special == Line::SCROLLER).count() > VANILLA_SCROLLERS
    {
        cx.note(Oddity::TooMany("scrolling lines"));
    }
}

/// An effect's turn.
#[inline]
pub(super) fn run_effect(cx: &mut Context, index: usize) {
    let effect = &cx.level.effects.all()[index];
    if let (sector, Machine::Light(lamp)) = (effect.sector, effect.machine) {
        *cx.level.effects.edit(index) = Machine::Light(light::run(cx, sector, lamp));
    } else {
        run_mover(cx, index);
    }
}

#[inline(never)]
fn run_mover(cx: &mut Context, index: usize) {
    let effect = &cx.level.effects.all()[index];
    let (sector, before) = (effect.sector, effect.machine);
    let next = match before {
        Machine::Finished | Machine::Light(_) => return,
        Machine::Door(door) => door::run(cx, sector, door).map(Machine::Door),
        Machine::Lift(lift) => lift::run(cx, sector, lift).map(Machine::Lift),
        Machine::Floor(floor) => floor::run(cx, sector, floor).map(Machine::Floor),
        Machine::Ceiling(ceiling) => ceiling::run(cx, sector, ceiling).map(Machine::Ceiling),
    };
    match next {
        // A monster that the step woke may have reopened this very door.
        Some(machine) if machine == before => {}
        Some(machine) => *cx.level.effects.edit(index) = machine,
        None => {
            cx.level.effects.finish(index);
            cx.level.sectors.update(sector, |sector| sector.set_mover(None));
        }
    }
}

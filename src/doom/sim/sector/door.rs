//! Doors.

use super::plane::{self, Plane, Progress, Stroke};
use super::{mover, search};
use crate::doom::map::{Line, SectorId};
use crate::doom::math::Fixed;
use crate::doom::rules::special::{DoorCycle, Pace};
use crate::doom::rules::{SECOND, Sound};
use crate::doom::sim::state::{Crush, Door, Machine, Motion};
use crate::doom::sim::{Context, Oddity};

const SPEED: Fixed = Fixed::units(2);
const OPEN_TICS: i32 = 150;
const SHUT_TICS: i32 = 30 * SECOND;

fn new(cx: &Context, sector: SectorId, cycle: DoorCycle, pace: Pace) -> Door {
    let opens = matches!(cycle, DoorCycle::Open | DoorCycle::OpenThenClose);
    Door {
        cycle,
        motion: if opens { Motion::Up } else { Motion::Down },
        dormant: false,
        speed: if pace == Pace::Fast { SPEED * 4 } else { SPEED },
        top: match cycle {
            DoorCycle::CloseThenOpen => cx[sector].ceiling,
            _ => search::lowest_ceiling(cx, sector) - Fixed::units(4),
        },
        wait: OPEN_TICS,
        countdown: 0,
    }
}

fn set_off(cx: &mut Context, sector: SectorId, door: Door, motion: Motion) -> Door {
    let sound = match (motion == Motion::Up, door.speed > SPEED) {
        (true, false) => Sound::DOOR_OPEN,
        (true, true) => Sound::FAST_DOOR_OPEN,
        (false, false) => Sound::DOOR_CLOSE,
        (false, true) => Sound::FAST_DOOR_CLOSE,
    };
    if motion == Motion::Down || door.top != cx[sector].ceiling {
        mover::sound(cx, sector, sound);
    }
    Door { motion, dormant: false, ..door }
}

fn start(cx: &mut Context, sector: SectorId, cycle: DoorCycle, pace: Pace) {
    let door = new(cx, sector, cycle, pace);
    let door = set_off(cx, sector, door, door.motion);
    mover::start(cx, sector, Machine::Door(door));
}

pub(crate) fn start_tagged(cx: &mut Context, tag: i16, cycle: DoorCycle, pace: Pace) -> bool {
    mover::for_idle(cx, tag, |cx, sector| start(cx, sector, cycle, pace))
}

/// Vanilla never sets this door's top or wait. Ports take both as zero.
pub(crate) fn close_later(cx: &mut Context, sector: SectorId) {
    let door = new(cx, sector, DoorCycle::OpenThenClose, Pace::Slow);
    let door =
        Door { motion: Motion::Waiting, countdown: SHUT_TICS, top: Fixed::ZERO, wait: 0, ..door };
    mover::start(cx, sector, Machine::Door(door));
}

pub(crate) fn open_later(cx: &mut Context, sector: SectorId) {
    let door = new(cx, sector, DoorCycle::OpenThenClose, Pace::Slow);
    let door = Door { motion: Motion::Waiting, dormant: true, countdown: 5 * 60 * SECOND, ..door };
    mover::start(cx, sector, Machine::Door(door));
}

/// Uses the door behind a line. Returns false if there is none.
pub(crate) fn push(
    cx: &mut Context,
    line: &Line,
    (cycle, pace): (DoorCycle, Pace),
    by_player: bool,
) -> bool {
    let Some(sector) = line.back else {
        cx.note(Oddity::DoorWithoutBack);
        return false;
    };
    // A door that stays open starts a second mover on a busy sector.
    let Some(serial) = cx[sector].mover().filter(|_| cycle == DoorCycle::OpenThenClose) else {
        start(cx, sector, cycle, pace);
        return true;
    };
    match cx.level.effects.index_of(serial).map(|index| cx.level.effects.edit(index)) {
        Some(Machine::Door(door)) if door.motion == Motion::Down => door.motion = Motion::Up,
        _ if !by_player => {}
        Some(Machine::Door(door)) => door.motion = Motion::Down,
        other => {
            // Vanilla writes a door's direction whatever the mover is. In a lift that is the wait.
            if let Some(Machine::Lift(lift)) = other {
                lift.wait = -1;
            }
            cx.note(Oddity::DoorOnBusySector);
        }
    }
    true
}

/// Gives the door after this tic, unless it is done.
pub(crate) fn run(cx: &mut Context, sector: SectorId, mut door: Door) -> Option<Door> {
    use DoorCycle::*;
    if door.motion == Motion::Waiting {
        door.countdown = door.countdown.wrapping_sub(1);
        let motion =
            if door.dormant || door.cycle == CloseThenOpen { Motion::Up } else { Motion::Down };
        return Some(if door.countdown == 0 { set_off(cx, sector, door, motion) } else { door });
    }
    let goal = if door.motion == Motion::Up { door.top } else { cx[sector].floor };
    let stroke = Stroke {
        plane: Plane::Ceiling,
        motion: door.motion,
        speed: door.speed,
        goal,
        crush: Crush::No,
    };
    let waiting = |countdown| Some(Door { motion: Motion::Waiting, countdown, ..door });
    match (plane::advance(cx, sector, stroke), door.motion, door.cycle) {
        (Progress::Obstructed, _, Open | OpenThenClose | CloseThenOpen) => {
            Some(Door { dormant: door.dormant, ..set_off(cx, sector, door, Motion::Up) })
        }
        // A door that was used before its five minutes were up never comes to rest.
        _ if door.dormant => Some(door),
        (Progress::Arrived, Motion::Up, OpenThenClose) => waiting(door.wait),
        (Progress::Arrived, Motion::Down, CloseThenOpen) => waiting(SHUT_TICS),
        (Progress::Arrived, Motion::Up, Open | CloseThenOpen) => None,
        (Progress::Arrived, Motion::Down, Close | OpenThenClose) => None,
        _ => Some(door),
    }
}

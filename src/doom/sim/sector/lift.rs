//! Lifts, and the floors that vanilla moves as lifts.

use super::plane::{self, Plane, Progress, Stroke};
use super::{mover, search};
use crate::doom::map::{Line, SectorId};
use crate::doom::math::Fixed;
use crate::doom::rules::special::{LiftJob, Pace};
use crate::doom::rules::{SECOND, Sound};
use crate::doom::sim::Context;
use crate::doom::sim::state::{Crush, Lift, Machine, Motion, Purpose};

const CREEP: Fixed = Fixed(0x8000);

pub(crate) fn start(cx: &mut Context, line: &Line, job: LiftJob) -> bool {
    if job == LiftJob::Perpetual {
        set_stopped(cx, line.tag, false);
    }
    let any = mover::for_idle(cx, line.tag, |cx, sector| {
        let lift = new(cx, sector, line, job);
        mover::sound(
            cx,
            sector,
            if lift.speed == CREEP { Sound::GRIND } else { Sound::LIFT_START },
        );
        mover::start(cx, sector, Machine::Lift(lift));
    });
    if any {
        mover::count_against_vanilla(cx, "lifts", |machine| matches!(machine, Machine::Lift(_)));
    }
    any
}

fn new(cx: &mut Context, sector: SectorId, line: &Line, job: LiftJob) -> Lift {
    let floor = cx[sector].floor;
    let lift = Lift {
        motion: Motion::Down,
        stopped: false,
        perpetual: job == LiftJob::Perpetual,
        tag: line.tag,
        speed: Fixed::ONE,
        low: search::lowest_floor(cx, sector),
        high: floor,
        wait: 3 * SECOND,
        countdown: 0,
    };
    let high = match job {
        LiftJob::DownThenUp(Pace::Slow) => return Lift { speed: Fixed::units(4), ..lift },
        LiftJob::DownThenUp(Pace::Fast) => return Lift { speed: Fixed::units(8), ..lift },
        LiftJob::Perpetual => {
            let motion = if cx.draw(Purpose::Lift) & 1 == 0 { Motion::Up } else { Motion::Down };
            return Lift { motion, high: search::highest_floor(cx, sector).max(floor), ..lift };
        }
        LiftJob::RaiseBy(units) => floor + Fixed::units(units),
        LiftJob::RaiseToNext => {
            cx.level.sectors.update(sector, |sector| sector.special = 0);
            search::next_floor(cx, sector)
        }
    };
    let flat_from = cx[line.front].flat_from;
    cx.level.sectors.update(sector, |sector| sector.flat_from = flat_from);
    // If it is obstructed it sinks back, and with no wait to count down it stays there for ever.
    Lift { motion: Motion::Up, speed: CREEP, low: floor, high, wait: 0, ..lift }
}

/// A stopped lift keeps its sector, and its place in the order of turns.
pub(crate) fn set_stopped(cx: &mut Context, tag: i16, stopped: bool) {
    mover::adjust(
        cx,
        |machine| matches!(machine, Machine::Lift(lift) if lift.tag == tag),
        |machine| {
            if let Machine::Lift(lift) = machine {
                lift.stopped = stopped;
            }
        },
    );
}

/// Gives the lift after this tic, unless it is done.
pub(crate) fn run(cx: &mut Context, sector: SectorId, mut lift: Lift) -> Option<Lift> {
    if lift.stopped {
        return Some(lift);
    }
    if lift.motion == Motion::Waiting {
        lift.countdown = lift.countdown.wrapping_sub(1);
        if lift.countdown == 0 {
            lift.motion = if cx[sector].floor == lift.low { Motion::Up } else { Motion::Down };
            mover::sound(cx, sector, Sound::LIFT_START);
        }
        return Some(lift);
    }
    let rising = lift.motion == Motion::Up;
    let goal = if rising { lift.high } else { lift.low };
    let stroke = Stroke {
        plane: Plane::Floor,
        motion: lift.motion,
        speed: lift.speed,
        goal,
        crush: Crush::No,
    };
    if lift.speed == CREEP {
        mover::grind(cx, sector);
    }
    match plane::advance(cx, sector, stroke) {
        Progress::Obstructed if rising => {
            mover::sound(cx, sector, Sound::LIFT_START);
            Some(Lift { motion: Motion::Down, ..lift })
        }
        Progress::Arrived => {
            mover::sound(cx, sector, Sound::LIFT_STOP);
            (lift.perpetual || !rising).then_some(Lift {
                motion: Motion::Waiting,
                countdown: lift.wait,
                ..lift
            })
        }
        _ => Some(lift),
    }
}

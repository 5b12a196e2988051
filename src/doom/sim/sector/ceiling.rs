//! Crushers, and ceilings that move once.

use super::plane::{self, Plane, Progress, Stroke};
use super::{mover, search};
use crate::doom::map::SectorId;
use crate::doom::math::Fixed;
use crate::doom::rules::Sound;
use crate::doom::rules::special::CeilingJob::{self, *};
use crate::doom::sim::Context;
use crate::doom::sim::state::{Ceiling, Crush as Harm, Machine, Motion};

const GRINDING_SPEED: Fixed = Fixed(0x2000);

fn is_crusher(job: CeilingJob) -> bool {
    matches!(job, Crush | CrushFast | CrushSilently)
}

fn full_speed(job: CeilingJob) -> Fixed {
    Fixed::units(if job == CrushFast { 2 } else { 1 })
}

pub(crate) fn start(cx: &mut Context, tag: i16, job: CeilingJob) -> bool {
    if is_crusher(job) {
        set_stopped(cx, tag, false);
    }
    let any = mover::for_idle(cx, tag, |cx, sector| {
        let rises = job == RaiseToHighest;
        let ceiling = Ceiling {
            job,
            motion: if rises { Motion::Up } else { Motion::Down },
            stopped: false,
            tag,
            speed: full_speed(job),
            low: cx[sector].floor + Fixed::units(if job == LowerToFloor { 0 } else { 8 }),
            high: if rises { search::highest_ceiling(cx, sector) } else { cx[sector].ceiling },
        };
        mover::start(cx, sector, Machine::Ceiling(ceiling));
    });
    if any {
        mover::count_against_vanilla(cx, "moving ceilings", |machine| {
            matches!(machine, Machine::Ceiling(_))
        });
    }
    any
}

pub(crate) fn set_stopped(cx: &mut Context, tag: i16, stopped: bool) {
    mover::adjust(
        cx,
        |machine| matches!(machine, Machine::Ceiling(ceiling) if ceiling.tag == tag),
        |machine| {
            if let Machine::Ceiling(ceiling) = machine {
                ceiling.stopped = stopped;
            }
        },
    );
}

/// Gives the ceiling after this tic, unless it is done.
pub(crate) fn run(cx: &mut Context, sector: SectorId, ceiling: Ceiling) -> Option<Ceiling> {
    let Ceiling { job, motion, stopped, speed, low, high, .. } = ceiling;
    if stopped {
        return Some(ceiling);
    }
    let rising = motion == Motion::Up;
    let crush = if is_crusher(job) && !rising { Harm::Yes } else { Harm::No };
    let goal = if rising { high } else { low };
    if job != CrushSilently {
        mover::grind(cx, sector);
    }
    match plane::advance(cx, sector, Stroke { plane: Plane::Ceiling, motion, speed, goal, crush }) {
        Progress::Arrived => {
            if job == CrushSilently {
                mover::sound(cx, sector, Sound::LIFT_STOP);
            }
            let motion = if rising { Motion::Down } else { Motion::Up };
            is_crusher(job).then_some(Ceiling { motion, speed: full_speed(job), ..ceiling })
        }
        Progress::Obstructed if matches!(job, Crush | CrushSilently | LowerNearFloor) => {
            Some(Ceiling { speed: GRINDING_SPEED, ..ceiling })
        }
        _ => Some(ceiling),
    }
}

//! Stairs and donuts: lines that move floors beyond the tagged sector.

use super::{floor, mover};
use crate::doom::map::SectorId;
use crate::doom::math::Fixed;
use crate::doom::rules::special::Pace;
use crate::doom::sim::state::{Crush, Floor, Machine, Motion, Refit};
use crate::doom::sim::{Context, Oddity};

const DONUT_SPEED: Fixed = Fixed(0x8000);
/// Stands for the flat that a donut's overrun gives, which is no sector's.
const STRAY_FLAT: SectorId = SectorId(u32::MAX);

pub(crate) fn build(cx: &mut Context, tag: i16, pace: Pace) -> bool {
    // The search for the tag goes on from the last step, not from the first.
    let mut last_step = None;
    let mut any = false;
    while let Some(first) =
        cx.map.tagged(tag).find(|&sector| Some(sector) > last_step && cx[sector].mover().is_none())
    {
        last_step = Some(build_flight(cx, first, pace));
        any = true;
    }
    any
}

/// Gives the last step.
fn build_flight(cx: &mut Context, mut step: SectorId, pace: Pace) -> SectorId {
    let (rise, speed) = match pace {
        Pace::Slow => (Fixed::units(8), Fixed(0x4000)),
        Pace::Fast => (Fixed::units(16), Fixed::units(4)),
    };
    let map = cx.map;
    let flat = cx.level.floor_flat(map, step);
    let mut goal = cx[step].floor + rise;
    loop {
        mover::start(
            cx,
            step,
            Machine::Floor(Floor { speed, crush: Crush::Pinch, ..floor::toward(Motion::Up, goal) }),
        );
        let lines = map.sector_lines.of(step.index()).iter().map(|&line| &map[line]);
        let beyond =
            lines.filter(|line| line.front == step).filter_map(|line| line.across_from(step));
        // A busy neighbour is passed over, but still adds to the height.
        let next = beyond.filter(|&other| cx.level.floor_flat(map, other) == flat).find(|&other| {
            goal += rise;
            cx[other].mover().is_none()
        });
        let Some(next) = next else { return step };
        step = next;
    }
}

/// Lowers each tagged pillar and raises the ring around it, to the floor outside the ring.
pub(crate) fn start_donut(cx: &mut Context, tag: i16) -> bool {
    let map = cx.map;
    let lines_of =
        |sector: SectorId| map.sector_lines.of(sector.index()).iter().map(|&line| &map[line]);
    let mut abandoned = false;
    mover::for_idle(cx, tag, |cx, pillar| {
        let ring = lines_of(pillar).next().and_then(|line| line.across_from(pillar));
        if ring.is_none() {
            abandoned = true;
            cx.note(Oddity::DonutOverrun);
        }
        let Some(ring) = ring.filter(|_| !abandoned) else { return };
        let Some(outer) = lines_of(ring).find(|line| line.back != Some(pillar)) else { return };
        let (goal, flat_from) = match outer.back {
            Some(model) => (cx[model].floor, cx[model].flat_from),
            None => {
                cx.note(Oddity::DonutOverrun);
                (Fixed::ZERO, STRAY_FLAT)
            }
        };
        let on_arrival = Some(Refit { flat_from, special: 0 });
        let slow = |motion| Floor { speed: DONUT_SPEED, ..floor::toward(motion, goal) };
        mover::start(cx, ring, Machine::Floor(Floor { on_arrival, ..slow(Motion::Up) }));
        mover::start(cx, pillar, Machine::Floor(slow(Motion::Down)));
    })
}

//! Floors that move once.

use super::plane::{self, Plane, Progress, Stroke};
use super::{mover, search};
use crate::doom::map::SectorId;
use crate::doom::math::Fixed;
use crate::doom::rules::Sound;
use crate::doom::rules::special::{FloorJob, Pace};
use crate::doom::sim::state::{Crush, Floor, Machine, Motion, Refit};
use crate::doom::sim::{Context, SectorState};

const FAST: Fixed = Fixed::units(4);
const GAP: Fixed = Fixed::units(8);

/// `model` is the sector in front of the line that started it.
pub(crate) fn start(cx: &mut Context, tag: i16, job: FloorJob, model: Option<SectorId>) -> bool {
    mover::for_idle(cx, tag, |cx, sector| {
        let floor = new(cx, sector, job);
        if let (FloorJob::RaiseAndMatch, Some(model)) = (job, model) {
            apply(cx, sector, refit_like(&cx[model]));
        }
        mover::start(cx, sector, Machine::Floor(floor));
    })
}

pub(crate) fn toward(motion: Motion, goal: Fixed) -> Floor {
    Floor { motion, crush: Crush::No, speed: Fixed::ONE, goal, on_arrival: None }
}

fn new(cx: &mut Context, sector: SectorId, job: FloorJob) -> Floor {
    let (down, up) = (|goal| toward(Motion::Down, goal), |goal| toward(Motion::Up, goal));
    let SectorState { floor, ceiling, .. } = cx[sector];
    match job {
        FloorJob::LowerToHighest => down(search::highest_floor(cx, sector)),
        FloorJob::DropToHighest => {
            let highest = search::highest_floor(cx, sector);
            Floor { speed: FAST, ..down(if highest == floor { floor } else { highest + GAP }) }
        }
        FloorJob::LowerToLowest => down(search::lowest_floor(cx, sector)),
        FloorJob::LowerAndMatch => {
            let goal = search::lowest_floor(cx, sector);
            let model = neighbour_at(cx, sector, goal).unwrap_or(sector);
            Floor { on_arrival: Some(refit_like(&cx[model])), ..down(goal) }
        }
        FloorJob::RaiseToCeiling => up(search::lowest_ceiling(cx, sector).min(ceiling)),
        FloorJob::RaiseAndCrush => {
            Floor { crush: Crush::Yes, ..up(search::lowest_ceiling(cx, sector).min(ceiling) - GAP) }
        }
        FloorJob::RaiseToNext(Pace::Slow) => up(search::next_floor(cx, sector)),
        FloorJob::RaiseToNext(Pace::Fast) => {
            Floor { speed: FAST, ..up(search::next_floor(cx, sector)) }
        }
        FloorJob::RaiseBy(units) => up(floor + Fixed::units(units)),
        FloorJob::RaiseAndMatch => up(floor + Fixed::units(24)),
        FloorJob::RaiseByTexture => up(floor + shortest_lower_texture(cx, sector)),
    }
}

fn refit_like(model: &SectorState) -> Refit {
    Refit { flat_from: model.flat_from, special: model.special }
}

fn apply(cx: &mut Context, sector: SectorId, Refit { flat_from, special }: Refit) {
    cx.level
        .sectors
        .update(sector, |sector| (sector.flat_from, sector.special) = (flat_from, special));
}

/// The search ends early at a neighbour with few lines, as vanilla takes its bound from the last
/// sector that it looked at.
fn neighbour_at(cx: &Context, sector: SectorId, floor: Fixed) -> Option<SectorId> {
    let lines_of = |sector: SectorId| cx.map.sector_lines.of(sector.index());
    let mut last = sector;
    for (index, &line) in lines_of(sector).iter().enumerate() {
        if index >= lines_of(last).len() {
            break;
        }
        let Some(other) = cx.map[line].across_from(sector) else { continue };
        if cx[other].floor == floor {
            return Some(other);
        }
        last = other;
    }
    None
}

fn shortest_lower_texture(cx: &Context, sector: SectorId) -> Fixed {
    let map = cx.map;
    let lines =
        map.sector_lines.of(sector.index()).iter().filter(|&&line| map[line].is_two_sided());
    let sides = lines.flat_map(|&line| {
        [Some(cx.level.front_side(map, line)), map[line].back_side.map(|side| map[side])]
    });
    sides
        .flatten()
        .filter_map(|side| map.texture_heights.get(&side.lower).copied())
        .fold(Fixed::MAX, Ord::min)
}

/// Gives the floor after this tic, unless it is done.
pub(crate) fn run(cx: &mut Context, sector: SectorId, floor: Floor) -> Option<Floor> {
    let Floor { motion, crush, speed, goal, on_arrival } = floor;
    mover::grind(cx, sector);
    if plane::advance(cx, sector, Stroke { plane: Plane::Floor, motion, speed, goal, crush })
        != Progress::Arrived
    {
        return Some(floor);
    }
    if let Some(refit) = on_arrival {
        apply(cx, sector, refit);
    }
    mover::sound(cx, sector, Sound::LIFT_STOP);
    None
}

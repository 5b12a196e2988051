//! Aiming, and attacks that arrive at once.

use super::damage::{self, Hit};
use crate::doom::map::{Line, SKY_FLAT, SectorId};
use crate::doom::math::{Angle, Fixed, Ray, Vector};
use crate::doom::rules::{Flags, Kind, StateId};
use crate::doom::sim::actor::life;
use crate::doom::sim::query::opening;
use crate::doom::sim::query::trace::{self, Intercept, Met, Seek};
use crate::doom::sim::sector::trigger;
use crate::doom::sim::state::Purpose;
use crate::doom::sim::{ActorId, Context, Oddity};

pub(crate) const MELEE_RANGE: Fixed = Fixed::units(64);
pub(crate) const AUTO_AIM_RANGE: Fixed = Fixed::units(1024);
pub(crate) const BULLET_RANGE: Fixed = Fixed::units(2048);
/// The steepest that anything is aimed: the top of the original screen.
const STEEPEST: Fixed = Fixed(100 * 65536 / 160);

/// What an aim found.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub actor: ActorId,
    pub slope: Fixed,
}

/// The slope to a mark, or level.
pub(crate) fn slope_to(mark: Option<Mark>) -> Fixed {
    mark.map_or(Fixed::ZERO, |mark| mark.slope)
}

/// A line of fire from an actor's chest.
struct Muzzle {
    shooter: ActorId,
    z: Fixed,
    range: Fixed,
    path: (Vector, Vector),
}

impl Muzzle {
    fn new(cx: &mut Context, shooter: ActorId, angle: Angle, range: Fixed) -> Self {
        cx.campaign.attack_range = range;
        let actor = &cx[shooter];
        let path = (actor.position, actor.position + angle.unit() * range.whole());
        Self { shooter, z: actor.z + (actor.height >> 1) + Fixed::units(8), range, path }
    }

    /// The slopes to the bottom and top of an actor that can be shot.
    fn slopes_to_actor(&self, cx: &Context, id: ActorId, fraction: Fixed) -> Option<[Fixed; 2]> {
        let (actor, distance) = (&cx[id], self.range * fraction);
        (id != self.shooter && actor.has(Flags::SHOOTABLE))
            .then(|| [actor.z, actor.top()].map(|z| (z - self.z) / distance))
    }

    /// The lowest and highest slopes that pass a line, and whether it is open at all.
    fn slopes_through(
        &self,
        cx: &mut Context,
        line: &Line,
        fraction: Fixed,
    ) -> Option<([Fixed; 2], bool)> {
        if !line.is_two_sided() {
            return None;
        }
        let (gap, steps) = match line.back {
            Some(back) => {
                let steps = [
                    cx[line.front].floor != cx[back].floor,
                    cx[line.front].ceiling != cx[back].ceiling,
                ];
                (opening::between(cx, line.front, back), steps)
            }
            None => {
                cx.note(Oddity::MissingBackSide);
                (cx.level.last_opening, [true; 2])
            }
        };
        let slope = |z: Fixed| (z - self.z) / (self.range * fraction);
        let lowest = if steps[0] { slope(gap.bottom) } else { Fixed::MIN };
        let highest = if steps[1] { slope(gap.top) } else { Fixed::MAX };
        Some(([lowest, highest], gap.bottom < gap.top))
    }
}

/// The first actor that can be hit in a direction, at any slope on the screen.
pub(crate) fn aim(cx: &mut Context, shooter: ActorId, angle: Angle, range: Fixed) -> Option<Mark> {
    let muzzle = Muzzle::new(cx, shooter, angle, range);
    let (mut bottom, mut top) = (-STEEPEST, STEEPEST);
    let ended =
        trace::find(cx, muzzle.path, Seek::LinesAndActors, |cx, _, Intercept { fraction, met }| {
            match met {
                Met::Line(line) => {
                    let Some(([lowest, highest], true)) =
                        muzzle.slopes_through(cx, &cx.map[line], fraction)
                    else {
                        return Some(None);
                    };
                    (bottom, top) = (bottom.max(lowest), top.min(highest));
                    (top <= bottom).then_some(None)
                }
                Met::Actor(actor) => {
                    let [feet, head] = muzzle.slopes_to_actor(cx, actor, fraction)?;
                    let slope = (head.min(top) + feet.max(bottom)) / 2;
                    (head >= bottom && feet <= top).then_some(Some(Mark { actor, slope }))
                }
            }
        });
    ended.flatten()
}

/// A player's aim: straight ahead, then a little to the left, then to the right.
pub(crate) fn auto_aim(cx: &mut Context, shooter: ActorId) -> Option<(Angle, Mark)> {
    const ASIDE: Angle = Angle(1 << 26);
    let ahead = cx[shooter].angle;
    let mut angles = [ahead, ahead + ASIDE, ahead - ASIDE].into_iter();
    angles.find_map(|angle| Some((angle, aim(cx, shooter, angle, AUTO_AIM_RANGE)?)))
}

/// A bullet, a punch or a saw's cut.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub angle: Angle,
    pub slope: Fixed,
    pub range: Fixed,
    pub damage: i32,
}

pub(crate) fn fire(cx: &mut Context, shooter: ActorId, Shot { angle, slope, range, damage }: Shot) {
    let muzzle = Muzzle::new(cx, shooter, angle, range);
    let stop = trace::find(
        cx,
        muzzle.path,
        Seek::LinesAndActors,
        |cx, ray, Intercept { fraction, met }| {
            let stopped = match met {
                Met::Line(line) => {
                    trigger::shoot(cx, line, shooter);
                    let slopes = muzzle.slopes_through(cx, &cx.map[line], fraction);
                    slopes.is_none_or(|([lowest, highest], _)| lowest > slope || highest < slope)
                }
                Met::Actor(actor) => {
                    let [feet, head] = muzzle.slopes_to_actor(cx, actor, fraction)?;
                    head >= slope && feet <= slope
                }
            };
            stopped.then_some((*ray, fraction, met))
        },
    );
    let Some((ray, fraction, met)): Option<(Ray, _, _)> = stop else { return };
    let short_of = |units| {
        let fraction = fraction - Fixed::units(units) / range;
        (ray.at(fraction), muzzle.z + slope * (fraction * range))
    };
    match met {
        Met::Line(line) => {
            let (position, z) = short_of(4);
            if !is_sky(cx, &cx.map[line], z) {
                spawn_puff(cx, position, z);
            }
        }
        Met::Actor(victim) => {
            let (position, z) = short_of(10);
            if cx[victim].has(Flags::BLOODLESS) {
                spawn_puff(cx, position, z);
            } else {
                spawn_blood(cx, position, z, damage);
            }
            damage::inflict(cx, victim, Hit::by(shooter, damage));
        }
    }
}

/// Between two skies even a real wall takes no puff.
fn is_sky(cx: &Context, line: &Line, z: Fixed) -> bool {
    let open_air = |sector: SectorId| cx.map[sector].ceiling_flat == SKY_FLAT;
    open_air(line.front) && (z > cx[line.front].ceiling || line.back.is_some_and(open_air))
}

fn spawn_spatter(
    cx: &mut Context,
    kind: Kind,
    position: Vector,
    z: Fixed,
    climb: Fixed,
) -> ActorId {
    let z = z + Fixed(cx.spread(Purpose::Scatter) << 10);
    let id = life::spawn(cx, kind, position, z);
    cx.edit(id).climb = climb;
    life::hasten(cx, id, 3);
    id
}

/// A puff has no spark if the last attack, by anyone, was a punch.
pub(crate) fn spawn_puff(cx: &mut Context, position: Vector, z: Fixed) {
    let puff = spawn_spatter(cx, Kind::PUFF, position, z, Fixed::ONE);
    if cx.campaign.attack_range == MELEE_RANGE {
        life::enter_state(cx, puff, StateId::SPARKLESS_PUFF);
    }
}

fn spawn_blood(cx: &mut Context, position: Vector, z: Fixed, damage: i32) {
    let blood = spawn_spatter(cx, Kind::BLOOD, position, z, Fixed::units(2));
    match damage {
        ..9 => life::enter_state(cx, blood, StateId::SMALL_BLOOD),
        9..=12 => life::enter_state(cx, blood, StateId::MEDIUM_BLOOD),
        _ => {}
    }
}

//! Explosions, and the BFG's rays.

use super::damage::{self, Hit};
use super::hitscan::{self, AUTO_AIM_RANGE};
use crate::doom::math::{Angle, Fixed};
use crate::doom::rules::{Flags, Kind};
use crate::doom::sim::actor::life;
use crate::doom::sim::query::{nearby, sight};
use crate::doom::sim::{ActorId, Context};

const BFG_RAYS: u32 = 40;

/// The explosion that is being dealt out. One that it sets off at once takes its place.
pub(crate) type Splash = Option<Blast>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blast {
    centre: ActorId,
    attacker: Option<ActorId>,
    damage: i32,
}

/// Hurts all within `damage` units of `centre` that can see it, at any height.
pub(crate) fn explode(cx: &mut Context, centre: ActorId, attacker: Option<ActorId>, damage: i32) {
    cx.scratch.splash = Some(Blast { centre, attacker, damage });
    // Vanilla's margin for wide actors overflows to nothing, and this search goes by rows.
    let (cells, grid) =
        (nearby::cells(cx, cx[centre].position, Fixed::units(damage)), *cx.level.actors.grid());
    for row in cells.rows() {
        for column in cells.columns() {
            nearby::all_in_cell(cx, grid.cell_inside(column, row), &mut |cx, victim| {
                scorch(cx, victim);
                true
            });
        }
    }
}

fn scorch(cx: &mut Context, victim: ActorId) {
    let Some(Blast { centre, attacker, damage }) = cx.scratch.splash else { return };
    let actor = &cx[victim];
    if !actor.has(Flags::SHOOTABLE) || [Kind::CYBERDEMON, Kind::MASTERMIND].contains(&actor.kind) {
        return;
    }
    let distance =
        ((actor.position - cx[centre].position).longer_axis() - actor.radius).whole().max(0);
    if distance < damage && sight::can_see(cx, victim, centre) {
        damage::inflict(
            cx,
            victim,
            Hit { weapon: Some(centre), attacker, damage: damage - distance },
        );
    }
}

/// The rays come from whoever fired the ball, in a fan around the way that it flew.
pub(crate) fn spray(cx: &mut Context, ball: ActorId) {
    for ray in 0..BFG_RAYS {
        let Some(shooter) = cx[ball].target else { return };
        let angle = cx[ball].angle - Angle::EIGHTH + Angle(Angle::QUARTER.0 / BFG_RAYS * ray);
        let Some(mark) = hitscan::aim(cx, shooter, angle, AUTO_AIM_RANGE) else { continue };
        let victim = &cx[mark.actor];
        life::spawn(cx, Kind::BFG_FLASH, victim.position, victim.z + (victim.height >> 2));
        let damage = (0..15).map(|_| cx.die(8)).sum();
        damage::inflict(cx, mark.actor, Hit::by(shooter, damage));
    }
}

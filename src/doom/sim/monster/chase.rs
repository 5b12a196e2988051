//! An awake monster's choice between walking and attacking.

use super::look::{self, Field};
use super::walk::{self, Refusals};
use crate::doom::math::{Angle, Fixed};
use crate::doom::rules::{Flags, Kind};
use crate::doom::sim::actor::life;
use crate::doom::sim::query::sight;
use crate::doom::sim::state::{Heading, Purpose};
use crate::doom::sim::{ActorId, Context, monsters_are_fast};

pub(crate) fn pursue(cx: &mut Context, id: ActorId) {
    let traits = cx.traits(id);
    let target = cx.level.actors.or_blank(cx[id].target);
    let (target_lives, can_be_hurt) = (target.health > 0, target.has(Flags::SHOOTABLE));
    let monster = cx.edit(id);
    monster.reaction = monster.reaction.wrapping_sub((monster.reaction != 0).into());
    monster.grudge = if target_lives { (monster.grudge - 1).max(0) } else { 0 };
    if monster.heading != Heading::NONE {
        monster.angle = turned_toward(monster.angle, monster.heading);
    }
    let Some(target) = monster.target.filter(|_| can_be_hurt) else {
        if !look::find_player(cx, id, Field::AllAround) {
            life::enter_state(cx, id, traits.spawn_state);
        }
        return;
    };
    if monster.has(Flags::RECOVERING) {
        monster.flags -= Flags::RECOVERING;
        if !monsters_are_fast(&cx.options) {
            walk::choose_heading(cx, id, target, Refusals::default());
        }
        return;
    }
    if traits.melee_state.exists() && is_within_reach(cx, id, target) {
        cx.sound(id, traits.attack_sound);
        return life::enter_state(cx, id, traits.melee_state);
    }
    let may_shoot =
        traits.missile_state.exists() && (cx[id].steps_left == 0 || monsters_are_fast(&cx.options));
    if may_shoot && decides_to_shoot(cx, id, target) {
        life::enter_state(cx, id, traits.missile_state);
        cx.edit(id).flags |= Flags::RECOVERING;
        return;
    }
    let loses_interest = cx.is_netgame() && cx[id].grudge == 0 && !sight::can_see(cx, id, target);
    if loses_interest && look::find_player(cx, id, Field::AllAround) {
        return;
    }
    let monster = cx.edit(id);
    monster.steps_left = monster.steps_left.wrapping_sub(1);
    let mut refusals = Refusals::default();
    if monster.steps_left < 0 || !refusals.step(cx, id) {
        walk::choose_heading(cx, id, cx[id].target.unwrap_or(target), refusals);
    }
    if traits.active_sound.0 != 0 && cx.draw(Purpose::Voice) < 3 {
        cx.sound(id, traits.active_sound);
    }
}

/// An angle rounded down to an eighth, and turned one eighth toward a heading.
#[inline]
fn turned_toward(angle: Angle, heading: Heading) -> Angle {
    let facing = Angle(angle.0 & 7 << 29);
    let off_course = (facing - Angle(u32::from(heading.0) << 29)).signed();
    facing - Angle((off_course.signum() << 29) as u32)
}

#[inline(always)]
pub(crate) fn is_within_reach(cx: &mut Context, id: ActorId, target: ActorId) -> bool {
    cx[id].distance_to(&cx[target]) < Fixed::units(44) + cx.traits(target).radius
        && sight::can_see(cx, id, target)
}

/// The nearer its target, the likelier a monster is to shoot.
fn decides_to_shoot(cx: &mut Context, id: ActorId, target: ActorId) -> bool {
    if cx[id].has(Flags::PROVOKED) {
        let sees = sight::can_see(cx, id, target);
        cx.edit(id).flags.set(Flags::PROVOKED, !sees);
        return sees;
    }
    let near = Fixed::units(if cx.traits(id).melee_state.exists() { 64 } else { 192 });
    let distance = (cx[id].distance_to(&cx[target]) - near).whole();
    let reluctance = match cx[id].kind {
        Kind::ARCH_VILE if distance > 896 => return false,
        Kind::REVENANT if distance < 196 => return false,
        Kind::CYBERDEMON => (distance >> 1).min(160),
        Kind::REVENANT | Kind::MASTERMIND | Kind::LOST_SOUL => distance >> 1,
        _ => distance,
    };
    cx[id].reaction == 0
        && sight::can_see(cx, id, target)
        && cx.draw(Purpose::Decision) >= reluctance.min(200)
}

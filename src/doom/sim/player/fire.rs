//! What each weapon does when it goes off.

use super::weapon::{self, Hand, Layer};
use crate::doom::math::{Angle, Fixed};
use crate::doom::rules::{Ammo, Flags, Kind, Power, Sound, StateId};
use crate::doom::sim::actor::life;
use crate::doom::sim::combat::hitscan::{self, BULLET_RANGE, MELEE_RANGE, Shot};
use crate::doom::sim::combat::missile;
use crate::doom::sim::state::Purpose;
use crate::doom::sim::{ActorId, Context, Fault, Oddity};

/// The saw turns its user by this much a cut, or to just short of the victim.
const SAW_TURN: Angle = Angle(Angle::QUARTER.0 / 20);
const SAW_SHORTFALL: Angle = Angle(Angle::QUARTER.0 / 21);

fn supply<'a>(cx: &'a mut Context, slot: usize) -> Option<&'a mut i32> {
    let (rules, player) = (cx.rules, cx.player(slot));
    player.supply(rules[player.weapon].ammo)
}

fn spend(cx: &mut Context, slot: usize, amount: i32) {
    if cx.rules[cx.campaign.players[slot].weapon].ammo.0 > Ammo::ROCKETS.0 {
        cx.note(Oddity::AmmoOverrun);
    }
    if let Some(left) = supply(cx, slot) {
        *left = left.wrapping_sub(amount);
    }
}

fn show_flash(cx: &mut Context, slot: usize, offset: i32) {
    let first = cx.rules[cx.campaign.players[slot].weapon].flash_state;
    match cx.rules.state_numbered(i32::from(first.0) + offset) {
        Some(state) => weapon::enter_state(cx, slot, Layer::Flash, state),
        None => cx.fail(Fault::NoFlashState),
    }
}

/// Lights the body, spends ammunition, and shows the flash state at `offset` from the first.
pub(crate) fn flash(cx: &mut Context, Hand { slot, body, .. }: Hand, ammo: i32, offset: i32) {
    life::enter_state(cx, body, StateId::PLAYER_FLASH);
    if ammo != 0 {
        spend(cx, slot, ammo);
    }
    show_flash(cx, slot, offset);
}

/// The body's angle, off by up to 255 shifted left by `shift`.
fn scattered(cx: &mut Context, body: ActorId, shift: u32) -> Angle {
    cx[body].angle + Angle((cx.spread(Purpose::Spread) << shift) as u32)
}

/// Gives the direction of what was aimed at, which need not be what was hit.
fn swing(cx: &mut Context, body: ActorId, range: Fixed, damage: i32) -> Option<Angle> {
    let angle = scattered(cx, body, 18);
    let mark = hitscan::aim(cx, body, angle, range);
    hitscan::fire(cx, body, Shot { angle, slope: hitscan::slope_to(mark), range, damage });
    Some(cx[body].bearing_to(&cx[mark?.actor]))
}

pub(crate) fn punch(cx: &mut Context, Hand { slot, body, .. }: Hand) {
    let damage = cx.die(10) * if cx.player(slot).has_power(Power::Berserk) { 20 } else { 2 };
    if let Some(bearing) = swing(cx, body, MELEE_RANGE, damage) {
        cx.sound(body, Sound::PUNCH);
        cx.edit(body).angle = bearing;
    }
}

pub(crate) fn saw(cx: &mut Context, Hand { body, .. }: Hand) {
    let damage = 2 * cx.die(10);
    // The extra raw unit gives its puffs a spark.
    let Some(bearing) = swing(cx, body, MELEE_RANGE + Fixed(1), damage) else {
        return cx.sound(body, Sound::SAW_RUN);
    };
    cx.sound(body, Sound::SAW_HIT);
    let actor = cx.edit(body);
    actor.angle = match bearing - actor.angle {
        left if left <= SAW_TURN => actor.angle + SAW_TURN,
        left if left <= Angle::HALF => bearing - SAW_SHORTFALL,
        right if right < -SAW_TURN => bearing + SAW_SHORTFALL,
        _ => actor.angle - SAW_TURN,
    };
    actor.flags |= Flags::RECOVERING;
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pattern {
    /// Dead ahead, unless the button has been held.
    Tapped,
    Narrow,
    Wide,
}

fn fire_bullets(cx: &mut Context, Hand { slot, body, .. }: Hand, count: u32, pattern: Pattern) {
    // It is kept where an intercepts overrun can change it between pellets.
    cx.scratch.bullet_slope = hitscan::slope_to(hitscan::auto_aim(cx, body).map(|(_, mark)| mark));
    for _ in 0..count {
        let damage = 5 * cx.die(3);
        let angle = match pattern {
            Pattern::Tapped if cx.player(slot).repeat_shots == 0 => cx[body].angle,
            Pattern::Tapped | Pattern::Narrow => scattered(cx, body, 18),
            Pattern::Wide => scattered(cx, body, 19),
        };
        let lift = if pattern == Pattern::Wide { cx.spread(Purpose::Spread) << 5 } else { 0 };
        let slope = cx.scratch.bullet_slope + Fixed(lift);
        hitscan::fire(cx, body, Shot { angle, slope, range: BULLET_RANGE, damage });
    }
}

pub(crate) fn pistol(cx: &mut Context, hand: Hand) {
    cx.sound(hand.body, Sound::PISTOL);
    flash(cx, hand, 1, 0);
    fire_bullets(cx, hand, 1, Pattern::Tapped);
}

pub(crate) fn shotgun(cx: &mut Context, hand: Hand) {
    cx.sound(hand.body, Sound::SHOTGUN);
    flash(cx, hand, 1, 0);
    fire_bullets(cx, hand, 7, Pattern::Narrow);
}

pub(crate) fn super_shotgun(cx: &mut Context, hand: Hand) {
    cx.sound(hand.body, Sound::SUPER_SHOTGUN);
    flash(cx, hand, 2, 0);
    fire_bullets(cx, hand, 20, Pattern::Wide);
}

/// Each of its two firing states has a flash of its own.
pub(crate) fn chaingun(cx: &mut Context, hand: Hand) {
    cx.sound(hand.body, Sound::PISTOL);
    if supply(cx, hand.slot).is_none_or(|left| *left != 0) {
        let state = weapon::sprite(cx, hand.slot, hand.layer).state;
        flash(cx, hand, 1, i32::from(state.0) - i32::from(StateId::CHAINGUN_FIRE.0));
        fire_bullets(cx, hand, 1, Pattern::Tapped);
    }
}

pub(crate) fn launch(cx: &mut Context, Hand { slot, body, .. }: Hand, kind: Kind, ammo: i32) {
    spend(cx, slot, ammo);
    missile::launch_aimed(cx, body, kind);
}

pub(crate) fn plasma(cx: &mut Context, Hand { slot, body, .. }: Hand) {
    spend(cx, slot, 1);
    let offset = cx.draw(Purpose::Light) & 1;
    show_flash(cx, slot, offset);
    missile::launch_aimed(cx, body, Kind::PLASMA);
}

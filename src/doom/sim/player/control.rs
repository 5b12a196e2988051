//! Carries out a player's command.

use super::{hazard, view, weapon};
use crate::doom::demo::Command;
use crate::doom::math::{Angle, Fixed};
use crate::doom::rules::{Edition, Flags, Power, Sound, StateId, Weapon};
use crate::doom::sim::actor::life;
use crate::doom::sim::query::opening;
use crate::doom::sim::query::trace::{self, Met, Seek};
use crate::doom::sim::sector::trigger;
use crate::doom::sim::{ActorId, Context, Life};

const THRUST: i32 = 2048;
const USE_RANGE: i32 = 64;
/// How fast the dead turn to their killer.
const DYING_TURN: Angle = Angle(Angle::QUARTER.0 / 18);

pub(crate) fn act(cx: &mut Context, slot: usize) {
    let Some(body) = cx.player(slot).body else { return };
    let actor = cx.edit(body);
    let dragged_by_saw = actor.has(Flags::RECOVERING);
    actor.flags -= Flags::PHASING | Flags::RECOVERING;
    if dragged_by_saw {
        cx.input[slot] = Command { forward: 100, side: 0, turn: 0, ..cx.input[slot] };
    }
    if cx.player(slot).life == Life::Dead {
        return lie_dead(cx, slot, body);
    }
    match cx[body].reaction {
        0 => steer(cx, body, cx.input[slot]),
        frozen => cx.edit(body).reaction = frozen.wrapping_sub(1),
    }
    view::update(cx, slot, body);
    hazard::stand(cx, slot, body);
    // Only here is a pause or a save kept from being read as other buttons.
    if cx.input[slot].buttons & Command::SPECIAL != 0 {
        cx.input[slot].buttons = 0;
    }
    let buttons = cx.input[slot].buttons;
    if buttons & Command::CHANGE_WEAPON != 0 {
        ask_for(
            cx,
            slot,
            Weapon::ALL[usize::from((buttons & Command::WEAPON_MASK) >> Command::WEAPON_SHIFT)],
        );
    }
    let using = buttons & Command::USE != 0;
    if using & !std::mem::replace(&mut cx.player(slot).use_held, using) {
        use_line_ahead(cx, body);
    }
    weapon::animate(cx, slot);
    run_timers(cx, slot, body);
}

fn steer(cx: &mut Context, body: ActorId, Command { forward, side, turn, .. }: Command) {
    let actor = cx.level.actors.edit(body);
    actor.angle += Angle((turn as u32) << 16);
    cx.campaign.on_ground = actor.z <= actor.floor;
    if cx.campaign.on_ground {
        for (angle, push) in [(actor.angle, forward), (actor.angle - Angle::QUARTER, side)] {
            actor.velocity += angle.reach(Fixed(i32::from(push) * THRUST));
        }
    }
    if (forward != 0 || side != 0) && life::is_in(cx, body, StateId::PLAYER_STAND) {
        life::enter_state(cx, body, StateId::PLAYER_RUN);
    }
}

/// The fist's and the shotgun's keys each serve two weapons.
fn ask_for(cx: &mut Context, slot: usize, asked: Weapon) {
    let edition = cx.rules.edition;
    let player = cx.player(slot);
    let keeps_fist = player.weapon == Weapon::Chainsaw && player.has_power(Power::Berserk);
    let prefers_super = edition == Edition::Doom2 && player.weapon != Weapon::SuperShotgun;
    let weapon = match asked {
        Weapon::Fist if player.owns(Weapon::Chainsaw) && !keeps_fist => Weapon::Chainsaw,
        Weapon::Shotgun if player.owns(Weapon::SuperShotgun) && prefers_super => {
            Weapon::SuperShotgun
        }
        Weapon::PlasmaRifle | Weapon::Bfg if edition == Edition::Shareware => return,
        asked => asked,
    };
    if player.owns(weapon) && weapon != player.weapon {
        player.next_weapon = Some(weapon);
    }
}

/// The first special line takes the press, even one that cannot be used.
fn use_line_ahead(cx: &mut Context, body: ActorId) {
    let from = cx[body].position;
    trace::find(
        cx,
        (from, from + cx[body].angle.unit() * USE_RANGE),
        Seek::Lines,
        |cx, _, intercept| {
            let Met::Line(id) = intercept.met else { return None };
            let line = &cx.map[id];
            if cx.level.special(cx.map, id) == 0 {
                let shut = opening::of(cx, line).is_none_or(|gap| gap.size() <= Fixed::ZERO);
                return shut.then(|| cx.sound(body, Sound::NO_WAY));
            }
            if !line.ray.is_behind_line(from) {
                trigger::press(cx, id, body);
            }
            Some(())
        },
    );
}

fn run_timers(cx: &mut Context, slot: usize, body: ActorId) {
    let player = cx.player(slot);
    let reappears = player.powers[Power::Invisibility as usize] == 1;
    let [invulnerability, berserk, invisibility, suit, _, visor] = &mut player.powers;
    *berserk = berserk.saturating_add((*berserk != 0).into());
    for timer in [
        invulnerability,
        invisibility,
        suit,
        visor,
        &mut player.damage_flash,
        &mut player.pickup_flash,
    ] {
        *timer -= i32::from(*timer > 0);
    }
    if reappears {
        cx.edit(body).flags -= Flags::SHADOW;
    }
}

fn lie_dead(cx: &mut Context, slot: usize, body: ActorId) {
    weapon::animate(cx, slot);
    cx.campaign.on_ground = cx[body].z <= cx[body].floor;
    view::sink(cx, slot, body);
    let killer = cx.player(slot).attacker.filter(|&killer| killer != body);
    let aside = killer.map_or(Angle(0), |killer| cx[body].bearing_to(&cx[killer]) - cx[body].angle);
    if aside < DYING_TURN || aside > -DYING_TURN {
        cx.edit(body).angle += aside;
        let flash = &mut cx.player(slot).damage_flash;
        *flash -= i32::from(*flash > 0);
    } else {
        cx.edit(body).angle += if aside < Angle::HALF { DYING_TURN } else { -DYING_TURN };
    }
    if cx.input[slot].buttons & Command::USE != 0 {
        cx.player(slot).life = Life::Returning;
    }
}

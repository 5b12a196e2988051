//! Players entering, re-entering and leaving a level.

use super::view::EYE_HEIGHT;
use super::weapon;
use crate::doom::demo::Mode;
use crate::doom::math::{Fixed, Vector, tables};
use crate::doom::rules::{Flags, Kind, Rules, Weapon};
use crate::doom::sim::actor::life::{self, ON_FLOOR};
use crate::doom::sim::motion::check;
use crate::doom::sim::state::{Purpose, Spot};
use crate::doom::sim::{Context, Fault, Life, Player};

const MOST_CORPSES: usize = 32;
const DEATHMATCH_TRIES: usize = 20;

pub(crate) fn enter_level(player: &mut Player) {
    if player.life == Life::Dead {
        player.life = Life::Returning;
    }
    (player.body, player.attacker) = (None, None);
    (player.kills, player.items, player.secrets, player.frags) = (0, 0, 0, [0; 4]);
}

pub(crate) fn leave_level(player: &mut Player) {
    (player.body, player.attacker) = (None, None);
    (player.keycards, player.skull_keys, player.powers) = Default::default();
}

fn fresh(old: &Player, rules: &Rules) -> Player {
    Player {
        kills: old.kills,
        items: old.items,
        secrets: old.secrets,
        frags: old.frags,
        health: rules.amounts.initial_health,
        ammo: [rules.amounts.initial_bullets, 0, 0, 0],
        max_ammo: rules.amounts.max_ammo,
        weapons: Weapon::ALL.map(|weapon| matches!(weapon, Weapon::Fist | Weapon::Pistol)),
        weapon: Weapon::Pistol,
        // So that the press that brought the player back does nothing more.
        fire_held: true,
        use_held: true,
        ..Player::default()
    }
}

/// Gives a player a new body. Any earlier one stays, and is still theirs.
pub(crate) fn at(cx: &mut Context, slot: usize, start: Spot) {
    if cx.player(slot).life == Life::Returning {
        cx.campaign.players[slot] = fresh(&cx.campaign.players[slot], cx.rules);
    }
    let id = life::spawn(cx, Kind::PLAYER, start.position(), ON_FLOOR);
    let (body, player) = (cx.level.actors.edit(id), &mut cx.campaign.players[slot]);
    body.flags |= Flags::with_colors(slot);
    (body.angle, body.player, body.health) = (start.angle(), Some(slot as u8), player.health);
    (player.body, player.life, player.repeat_shots) = (Some(id), Life::Alive, 0);
    (player.damage_flash, player.pickup_flash, player.gun_light) = (0, 0, 0);
    (player.eye_height, player.view_z) = (EYE_HEIGHT, body.z + EYE_HEIGHT);
    if cx.options.mode != Mode::Cooperative {
        (player.keycards, player.skull_keys) = ([true; 3], [true; 3]);
    }
    weapon::equip(cx, slot);
}

/// Respawns the players of a netgame who have asked to.
pub(crate) fn bring_players_back(cx: &mut Context) {
    for slot in cx.options.slots() {
        let player = cx.player(slot);
        let Some(corpse) = player.body.filter(|_| player.life == Life::Returning) else { continue };
        cx.edit(corpse).player = None;
        if cx.options.mode != Mode::Cooperative {
            in_deathmatch(cx, slot);
            continue;
        }
        let starts = cx.campaign.starts;
        let free = [starts[slot]].into_iter().chain(starts).find(|&start| claim(cx, slot, start));
        at(cx, slot, free.unwrap_or(starts[slot]));
    }
}

pub(crate) fn in_deathmatch(cx: &mut Context, slot: usize) {
    let count = cx.level.deathmatch_starts.len();
    if count < 4 {
        return cx.fail(Fault::FewDeathmatchStarts(count));
    }
    let free = (0..DEATHMATCH_TRIES).find_map(|_| {
        let choice = cx.draw(Purpose::Spawn) as usize % count;
        let start = cx.level.deathmatch_starts[choice];
        claim(cx, slot, start).then_some(start)
    });
    at(cx, slot, free.unwrap_or(cx.campaign.starts[slot]));
}

/// Whether a start is free. If it is, and the player is coming back, the fog is made.
fn claim(cx: &mut Context, slot: usize, start: Spot) -> bool {
    let Some(corpse) = cx.player(slot).body else {
        let mut earlier = cx.campaign.players[..slot].iter().filter_map(|player| player.body);
        return earlier.all(|body| cx[body].position != start.position());
    };
    if !check::fits(cx, corpse, start.position()) {
        return false;
    }
    if cx.level.corpses.len() == MOST_CORPSES
        && let Some(oldest) = cx.level.corpses.pop_front()
    {
        life::remove(cx, oldest);
    }
    cx.level.corpses.push_back(corpse);
    let floor = cx[cx.map.sector_at(start.position())].floor;
    life::spawn_fog(cx, Kind::TELEPORT_FOG, start.position() + fog_direction(start) * 20, floor);
    true
}

/// Vanilla's index into the sine table is signed here. For a start that faces south or west it
/// reads the tangent table before it, and at 360 degrees the arctangent table after it.
fn fog_direction(start: Spot) -> Vector {
    const QUARTER: i32 = tables::TURN as i32 / 4;
    if start.degrees / 45 == 8 {
        return Vector::new(Fixed::ZERO, tables::sine(tables::TURN));
    }
    let read = |step: i32| match usize::try_from(step) {
        Ok(step) => tables::sine(step),
        Err(_) => tables::tangent((step + 2 * QUARTER) as usize),
    };
    let step = start.angle().signed() >> 19;
    Vector::new(read(step + QUARTER), read(step))
}

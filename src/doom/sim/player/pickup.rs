//! Picking things up.

use crate::doom::demo::{Mode, Skill};
use crate::doom::math::Fixed;
use crate::doom::rules::{Ammo, Edition, Flags, Gift, Power, SECOND, Sound, Weapon};
use crate::doom::sim::actor::life;
use crate::doom::sim::{ActorId, Context, Event, Fault, Origin};

const FULL_HEALTH: i32 = 100;
const FLASH_TICS: i32 = 6;

/// What became of an item.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Refused,
    Taken,
    /// The player got it, and it stays for the others.
    Shared,
}

impl From<bool> for Outcome {
    fn from(taken: bool) -> Self {
        if taken { Self::Taken } else { Self::Refused }
    }
}

#[inline(never)]
pub(crate) fn touch(cx: &mut Context, toucher: ActorId, item: ActorId) {
    let rise = cx[item].z - cx[toucher].z;
    if rise > cx[toucher].height || rise < Fixed::units(-8) || cx[toucher].health <= 0 {
        return;
    }
    let gift = cx.rules[life::state_of(cx, item)].sprite.gift();
    let (Some(number), Some((gift, message))) = (cx[toucher].player, gift) else {
        return cx.fail(Fault::BadPickup(cx.traits(item).name));
    };
    let slot = usize::from(number);
    let outcome = give(cx, slot, gift, cx[item].has(Flags::DROPPED));
    if outcome == Outcome::Refused {
        return;
    }
    let sound = match gift {
        Gift::Weapon(_) => Sound::WEAPON,
        Gift::Soulsphere | Gift::Megasphere | Gift::Power(_) => Sound::POWER_UP,
        _ => Sound::ITEM,
    };
    cx.play(sound, Origin::Player(number));
    cx.emit(Event::Message(number, message));
    let counts = outcome == Outcome::Taken && cx[item].has(Flags::COUNTS_AS_ITEM);
    let player = cx.player(slot);
    player.pickup_flash = (player.pickup_flash + FLASH_TICS).min(i16::MAX.into());
    player.items += i32::from(counts);
    if outcome == Outcome::Taken {
        life::remove(cx, item);
    }
}

fn give(cx: &mut Context, slot: usize, gift: Gift, dropped: bool) -> Outcome {
    let (amounts, netgame) = (&cx.rules.amounts, cx.is_netgame());
    let player = &mut cx.campaign.players[slot];
    let give_key = |held: &mut bool| match (std::mem::replace(held, true), netgame) {
        (_, false) => Outcome::Taken,
        (false, true) => Outcome::Shared,
        (true, true) => Outcome::Refused,
    };
    match gift {
        Gift::GreenArmor => return give_armor(cx, slot, amounts.green_armor_class).into(),
        Gift::BlueArmor => return give_armor(cx, slot, amounts.blue_armor_class).into(),
        Gift::Health(points) => return heal(cx, slot, points).into(),
        Gift::Power(power) => return give_power(cx, slot, power).into(),
        Gift::Clip => return give_ammo(cx, slot, Ammo::BULLETS, i32::from(!dropped)).into(),
        Gift::Clips(ammo, clips) => return give_ammo(cx, slot, ammo, clips).into(),
        Gift::Weapon(weapon) => return give_weapon(cx, slot, weapon, dropped),
        Gift::Keycard(color) => return give_key(&mut player.keycards[color as usize]),
        Gift::SkullKey(color) => return give_key(&mut player.skull_keys[color as usize]),
        Gift::Megasphere if cx.rules.edition != Edition::Doom2 => return Outcome::Refused,
        Gift::Megasphere => {
            set_health(cx, slot, amounts.megasphere_health);
            give_armor(cx, slot, 2);
        }
        Gift::HealthBonus => add_health(cx, slot, 1, amounts.max_bonus_health),
        Gift::Soulsphere => {
            add_health(cx, slot, amounts.soulsphere_health, amounts.max_soulsphere_health)
        }
        Gift::ArmorBonus => {
            player.armor = player.armor.wrapping_add(1).min(amounts.max_bonus_armor);
            if player.armor_class == 0 {
                player.armor_class = 1;
            }
        }
        Gift::Backpack => {
            if !std::mem::replace(&mut player.backpack, true) {
                player.max_ammo = player.max_ammo.map(|most| most.wrapping_mul(2));
            }
            for ammo in [Ammo::BULLETS, Ammo::SHELLS, Ammo::CELLS, Ammo::ROCKETS] {
                give_ammo(cx, slot, ammo, 1);
            }
        }
    }
    Outcome::Taken
}

/// It is the controlled body that heals, whichever one touched the item.
fn set_health(cx: &mut Context, slot: usize, health: i32) {
    cx.player(slot).health = health;
    if let Some(body) = cx.player(slot).body {
        cx.edit(body).health = health;
    }
}

fn add_health(cx: &mut Context, slot: usize, points: i32, most: i32) {
    let health = cx.player(slot).health.wrapping_add(points).min(most);
    set_health(cx, slot, health);
}

fn heal(cx: &mut Context, slot: usize, points: i32) -> bool {
    let is_hurt = cx.player(slot).health < FULL_HEALTH;
    if is_hurt {
        add_health(cx, slot, points, FULL_HEALTH);
    }
    is_hurt
}

fn give_armor(cx: &mut Context, slot: usize, class: i32) -> bool {
    let (player, points) = (cx.player(slot), class.wrapping_mul(100));
    let is_better = player.armor < points;
    if is_better {
        (player.armor, player.armor_class) = (points, class);
    }
    is_better
}

fn give_power(cx: &mut Context, slot: usize, power: Power) -> bool {
    let player = cx.player(slot);
    if power == Power::ComputerMap && player.has_power(power) {
        return false;
    }
    player.powers[power as usize] = match power {
        Power::Invulnerability => 30 * SECOND,
        Power::Invisibility | Power::RadiationSuit => 60 * SECOND,
        Power::LightVisor => 120 * SECOND,
        Power::Berserk | Power::ComputerMap => 1,
    };
    match (power, player.body) {
        (Power::Invisibility, Some(body)) => cx.edit(body).flags |= Flags::SHADOW,
        (Power::Berserk, _) => {
            if player.weapon != Weapon::Fist {
                player.next_weapon = Some(Weapon::Fist);
            }
            heal(cx, slot, FULL_HEALTH);
        }
        _ => {}
    }
    true
}

/// No clips means half of one. A player who had none of it takes up a weapon that uses it.
fn give_ammo(cx: &mut Context, slot: usize, ammo: Ammo, clips: i32) -> bool {
    let index = usize::from(ammo.0);
    let Some(&clip) = cx.rules.amounts.clip_ammo.get(index) else { return false };
    let doubled = matches!(cx.options.skill, Skill::Baby | Skill::Nightmare);
    let amount = if clips == 0 { clip / 2 } else { clip.wrapping_mul(clips) } << u32::from(doubled);
    let player = cx.player(slot);
    let had = player.ammo[index];
    if had == player.max_ammo[index] {
        return false;
    }
    player.ammo[index] = had.wrapping_add(amount).min(player.max_ammo[index]);
    let better = match (ammo, player.weapon) {
        (Ammo::BULLETS, Weapon::Fist) if player.owns(Weapon::Chaingun) => Weapon::Chaingun,
        (Ammo::BULLETS, Weapon::Fist) => Weapon::Pistol,
        (Ammo::SHELLS, Weapon::Fist | Weapon::Pistol) => Weapon::Shotgun,
        (Ammo::CELLS, Weapon::Fist | Weapon::Pistol) => Weapon::PlasmaRifle,
        (Ammo::ROCKETS, Weapon::Fist) => Weapon::RocketLauncher,
        _ => return true,
    };
    if had == 0 && player.owns(better) {
        player.next_weapon = Some(better);
    }
    true
}

fn give_weapon(cx: &mut Context, slot: usize, weapon: Weapon, dropped: bool) -> Outcome {
    let dropped =
        dropped && matches!(weapon, Weapon::Shotgun | Weapon::SuperShotgun | Weapon::Chaingun);
    let stays = cx.is_netgame() && cx.options.mode != Mode::AltDeathmatch && !dropped;
    let is_new = !cx.player(slot).owns(weapon);
    if stays && !is_new {
        return Outcome::Refused;
    }
    let clips =
        if stays && cx.options.mode == Mode::Deathmatch { 5 } else { 2 - i32::from(dropped) };
    let got_ammo = give_ammo(cx, slot, cx.rules[weapon].ammo, clips);
    if is_new {
        let player = cx.player(slot);
        (player.weapons[weapon as usize], player.next_weapon) = (true, Some(weapon));
    }
    if stays { Outcome::Shared } else { (is_new || got_ammo).into() }
}

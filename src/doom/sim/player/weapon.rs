//! A weapon's states: raising, holding, starting to fire, and lowering.

use super::fire;
use crate::doom::demo::Command;
use crate::doom::math::{Fixed, Vector, tables};
use crate::doom::rules::{Action, Ammo, Edition, Kind, Sound, StateId, Weapon};
use crate::doom::sim::actor::life;
use crate::doom::sim::monster::noise;
use crate::doom::sim::{ActorId, Context, Event, Life, Oddity, WeaponSprite};

const RAISED: Fixed = Fixed::units(32);
const LOWERED: Fixed = Fixed::units(128);
const SWAP_SPEED: Fixed = Fixed::units(6);

#[derive(Clone, Copy)]
pub(crate) enum Layer {
    Gun,
    Flash,
}

/// Whose weapon is acting, and which of its two sprites.
#[derive(Clone, Copy)]
pub(crate) struct Hand {
    pub slot: usize,
    pub body: ActorId,
    pub layer: Layer,
}

pub(crate) fn sprite<'a>(cx: &'a mut Context, slot: usize, layer: Layer) -> &'a mut WeaponSprite {
    &mut cx.player(slot).sprites[layer as usize]
}

/// Enters a state and runs its action, then those that follow in no time. Unlike an actor, a
/// weapon goes on from the state that the action left it in.
pub(crate) fn enter_state(cx: &mut Context, slot: usize, layer: Layer, mut state: StateId) {
    loop {
        sprite(cx, slot, layer).state = state;
        let Some(body) = cx.player(slot).body.filter(|_| state.exists()) else { return };
        let entered = &cx.rules[state];
        sprite(cx, slot, layer).tics = entered.tics;
        if let (Layer::Gun, [x, y]) = (layer, entered.weapon_offset)
            && x != 0
        {
            cx.player(slot).weapon_offset = Vector::new(Fixed::units(x), Fixed::units(y));
        }
        let acted =
            life::guarded(cx, state, |cx| run(cx, Hand { slot, body, layer }, entered.action));
        let now = *sprite(cx, slot, layer);
        if !acted || !now.state.exists() || now.tics != 0 {
            return;
        }
        state = cx.rules[now.state].next;
    }
}

#[inline]
pub(crate) fn animate(cx: &mut Context, slot: usize) {
    for layer in [Layer::Gun, Layer::Flash] {
        let sprite = sprite(cx, slot, layer);
        if sprite.state.exists() && sprite.tics != -1 {
            sprite.tics = sprite.tics.wrapping_sub(1);
            if let WeaponSprite { state, tics: 0 } = *sprite {
                enter_state(cx, slot, layer, cx.rules[state].next);
            }
        }
    }
}

fn run(cx: &mut Context, hand: Hand, action: Action) {
    let Hand { slot, body, .. } = hand;
    match action {
        Action::Nothing => {}
        Action::HoldWeapon => hold(cx, hand),
        Action::RaiseWeapon => raise(cx, slot),
        Action::LowerWeapon => lower(cx, slot),
        Action::KeepFiring => keep_firing(cx, hand),
        Action::CheckShells => _ = has_ammo_or_switches(cx, slot),
        Action::GunLightOff => cx.player(slot).gun_light = 0,
        Action::GunLightLow => cx.player(slot).gun_light = 1,
        Action::GunLightHigh => cx.player(slot).gun_light = 2,
        Action::OpenBreech => cx.sound(body, Sound::BREECH_OPEN),
        Action::LoadBreech => cx.sound(body, Sound::BREECH_LOAD),
        Action::CloseBreech => {
            cx.sound(body, Sound::BREECH_CLOSE);
            keep_firing(cx, hand);
        }
        Action::ChargeBfg => cx.sound(body, Sound::BFG),
        Action::ShowMuzzleFlash => fire::flash(cx, hand, 0, 0),
        Action::SwingFist => fire::punch(cx, hand),
        Action::CutWithSaw => fire::saw(cx, hand),
        Action::ShootPistol => fire::pistol(cx, hand),
        Action::ShootShotgun => fire::shotgun(cx, hand),
        Action::ShootSuperShotgun => fire::super_shotgun(cx, hand),
        Action::ShootChaingun => fire::chaingun(cx, hand),
        Action::ShootRocket => fire::launch(cx, hand, Kind::ROCKET, 1),
        Action::ShootPlasma => fire::plasma(cx, hand),
        Action::ShootBfg => fire::launch(cx, hand, Kind::BFG_BALL, cx.rules.amounts.bfg_cells),
        _ => cx.note(Oddity::MisplacedAction),
    }
}

/// Brings up the weapon of a new body.
pub(crate) fn equip(cx: &mut Context, slot: usize) {
    let player = cx.player(slot);
    player.sprites.iter_mut().for_each(|sprite| sprite.state = StateId::NONE);
    player.next_weapon = None;
    bring_up(cx, slot);
}

fn bring_up(cx: &mut Context, slot: usize) {
    let player = cx.player(slot);
    player.weapon = player.next_weapon.take().unwrap_or(player.weapon);
    player.weapon_offset.y = LOWERED;
    let weapon = player.weapon;
    if let (Weapon::Chainsaw, Some(body)) = (weapon, player.body) {
        cx.sound(body, Sound::SAW_START);
    }
    enter_state(cx, slot, Layer::Gun, cx.rules[weapon].raise_state);
}

pub(crate) fn put_away(cx: &mut Context, slot: usize) {
    enter_state(cx, slot, Layer::Gun, cx.rules[cx.campaign.players[slot].weapon].lower_state);
}

fn raise(cx: &mut Context, slot: usize) {
    let player = cx.player(slot);
    player.weapon_offset.y = (player.weapon_offset.y - SWAP_SPEED).max(RAISED);
    let weapon = player.weapon;
    if player.weapon_offset.y == RAISED {
        enter_state(cx, slot, Layer::Gun, cx.rules[weapon].ready_state);
    }
}

fn lower(cx: &mut Context, slot: usize) {
    let player = cx.player(slot);
    player.weapon_offset.y += SWAP_SPEED;
    if player.weapon_offset.y < LOWERED {
    } else if player.life == Life::Dead {
        player.weapon_offset.y = LOWERED;
    } else if player.health == 0 {
        enter_state(cx, slot, Layer::Gun, StateId::NONE);
    } else {
        bring_up(cx, slot);
    }
}

fn hold(cx: &mut Context, hand: Hand) {
    let Hand { slot, body, layer } = hand;
    if life::is_in(cx, body, StateId::PLAYER_AIM) || life::is_in(cx, body, StateId::PLAYER_FLASH) {
        life::enter_state(cx, body, StateId::PLAYER_STAND);
    }
    if cx.player(slot).weapon == Weapon::Chainsaw
        && sprite(cx, slot, layer).state == StateId::CHAINSAW_IDLE
    {
        cx.sound(body, Sound::SAW_IDLE);
    }
    let (firing, time) = (cx.input[slot].buttons & Command::FIRE != 0, cx.level.time() as usize);
    let player = cx.player(slot);
    if player.next_weapon.is_some() || player.health == 0 {
        return put_away(cx, slot);
    }
    // These two do not go off when they come up under a held button.
    let is_dangerous = matches!(player.weapon, Weapon::RocketLauncher | Weapon::Bfg);
    if firing & !(std::mem::replace(&mut player.fire_held, firing) && is_dangerous) {
        return start_firing(cx, hand);
    }
    let step = time % 64 * (tables::TURN / 64);
    let swing = Vector::new(tables::cosine(step), tables::sine(step % (tables::TURN / 2)));
    player.weapon_offset = Vector::new(Fixed::ONE, RAISED) + swing * player.bob;
}

fn start_firing(cx: &mut Context, Hand { slot, body, .. }: Hand) {
    if has_ammo_or_switches(cx, slot) {
        life::enter_state(cx, body, StateId::PLAYER_AIM);
        let weapon = cx.player(slot).weapon;
        cx.emit(Event::Fired(slot as u8, weapon));
        enter_state(cx, slot, Layer::Gun, cx.rules[weapon].fire_state);
        noise::spread(cx, body);
    }
}

fn keep_firing(cx: &mut Context, hand: Hand) {
    let firing = cx.input[hand.slot].buttons & Command::FIRE != 0;
    let player = cx.player(hand.slot);
    if firing && player.next_weapon.is_none() && player.health != 0 {
        player.repeat_shots = player.repeat_shots.wrapping_add(1);
        start_firing(cx, hand);
    } else {
        player.repeat_shots = 0;
        has_ammo_or_switches(cx, hand.slot);
    }
}

fn has_ammo_or_switches(cx: &mut Context, slot: usize) -> bool {
    let (rules, player) = (cx.rules, cx.player(slot));
    let needed = match player.weapon {
        Weapon::Bfg => rules.amounts.bfg_cells,
        Weapon::SuperShotgun => 2,
        _ => 1,
    };
    let ammo = rules[player.weapon].ammo;
    if ammo == Ammo::UNLIMITED || player.supply(ammo).is_none_or(|left| *left >= needed) {
        return true;
    }
    // The choice goes by the stock weapons' ammunition, whatever a patch has done.
    let [bullets, shells, cells, rockets] = player.ammo;
    let registered = rules.edition != Edition::Shareware;
    let preferences = [
        (Weapon::PlasmaRifle, cells != 0 && registered),
        (Weapon::SuperShotgun, shells > 2 && rules.edition == Edition::Doom2),
        (Weapon::Chaingun, bullets != 0),
        (Weapon::Shotgun, shells != 0),
        (Weapon::Pistol, bullets != 0),
        (Weapon::Chainsaw, true),
        (Weapon::RocketLauncher, rockets != 0),
        (Weapon::Bfg, cells > 40 && registered),
    ];
    let best = preferences.into_iter().find(|&(weapon, loaded)| loaded && player.owns(weapon));
    player.next_weapon = Some(best.map_or(Weapon::Fist, |(weapon, _)| weapon));
    put_away(cx, slot);
    false
}

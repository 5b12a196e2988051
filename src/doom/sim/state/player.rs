//! What a player has and sees, apart from the body.

use serde::{Deserialize, Serialize};

use super::digest::{Digest, bits, bytes};
use super::{ActorId, Actors};
use crate::doom::math::{Fixed, Vector};
use crate::doom::rules::{Ammo, KeyColor, Power, StateId, Weapon};

/// Whether a player is in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Life {
    /// Playing.
    Alive,
    /// Lying on the floor.
    Dead,
    /// About to start afresh.
    #[default]
    Returning,
}

/// The weapon on the screen, or its muzzle flash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WeaponSprite {
    /// What is shown, or [`StateId::NONE`].
    pub state: StateId,
    /// What is left of that state.
    pub tics: i32,
}

/// One player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// Whether alive.
    pub life: Life,
    /// The body that is controlled. There is one whenever a level is running.
    pub body: Option<ActorId>,
    /// Who last did harm.
    pub attacker: Option<ActorId>,
    /// As on the status bar. The body has a health of its own.
    pub health: i32,
    /// Armor points.
    pub armor: i32,
    /// 1 takes a third of the damage, and any other but 0 half.
    pub armor_class: i32,
    /// Bullets, shells, cells and rockets.
    pub ammo: [i32; 4],
    /// The most of each that can be carried.
    pub max_ammo: [i32; 4],
    /// Whether a backpack has doubled that.
    pub backpack: bool,
    /// By [`Weapon`].
    pub weapons: [bool; 9],
    /// By [`KeyColor`].
    pub keycards: [bool; 3],
    /// By [`KeyColor`].
    pub skull_keys: [bool; 3],
    /// By [`Power`]: its timer, or 0.
    pub powers: [i32; 6],
    /// The weapon in hand.
    pub weapon: Weapon,
    /// The weapon that is being changed to.
    pub next_weapon: Option<Weapon>,
    /// The weapon on the screen, then its flash.
    pub sprites: [WeaponSprite; 2],
    /// Where both are on a 320 by 200 screen: right and down.
    pub weapon_offset: Vector,
    /// Monsters killed in this level.
    pub kills: i32,
    /// Items taken in this level.
    pub items: i32,
    /// Secrets found in this level.
    pub secrets: i32,
    /// How often each player was killed by this one, in this level.
    pub frags: [i32; 4],
    /// The height of the eyes in the map.
    pub view_z: Fixed,
    /// How red the screen is.
    pub damage_flash: i32,
    /// How golden the screen is.
    pub pickup_flash: i32,
    /// How much a muzzle flash lights the scene: 0 to 2.
    pub gun_light: u8,
    /// Whether fire is still held from an earlier tic.
    pub fire_held: bool,
    pub(crate) use_held: bool,
    /// Shots fired without letting go. Only the first is accurate.
    pub(crate) repeat_shots: i32,
    /// The eyes' height above the feet.
    pub(crate) eye_height: Fixed,
    pub(crate) eye_speed: Fixed,
    pub(crate) bob: Fixed,
}

impl Player {
    /// Whether a power is active.
    pub fn has_power(&self, power: Power) -> bool {
        self.powers[power as usize] != 0
    }

    /// Whether either key of a colour is held.
    pub fn has_key(&self, color: KeyColor) -> bool {
        self.keycards[color as usize] || self.skull_keys[color as usize]
    }

    /// Whether a weapon is owned.
    pub fn owns(&self, weapon: Weapon) -> bool {
        self.weapons[weapon as usize]
    }

    /// Kills of other players, less kills of oneself. `slot` is this player's.
    pub fn net_frags(&self, slot: usize) -> i32 {
        self.frags.iter().sum::<i32>() - 2 * self.frags[slot]
    }

    /// The count that a type of ammunition is spent from. Past the four real types, vanilla's
    /// index runs on into the maximums.
    pub(crate) fn supply(&mut self, ammo: Ammo) -> Option<&mut i32> {
        self.ammo.iter_mut().chain(&mut self.max_ammo).nth(ammo.0.into())
    }

    #[inline]
    pub(super) fn digest(&self, digest: Digest, actors: Option<&Actors>) -> Digest {
        let serial_of = |id| actors.map_or(0, |actors| actors.or_blank(id).serial as i32);
        let Self {
            life,
            body,
            attacker,
            health,
            armor,
            armor_class,
            ammo,
            max_ammo,
            backpack,
            weapons,
            keycards,
            skull_keys,
            powers,
            weapon,
            next_weapon,
            sprites: [gun, flash],
            weapon_offset,
            kills,
            items,
            secrets,
            frags,
            view_z,
            damage_flash,
            pickup_flash,
            gun_light,
            fire_held,
            use_held,
            repeat_shots,
            eye_height,
            eye_speed,
            bob,
        } = *self;
        let next_weapon = next_weapon.map_or(10, |weapon| weapon as u8);
        let small = bytes([life as u8, weapon as u8, next_weapon, gun_light]);
        let held = bits(weapons)
            | bits(keycards) << 9
            | bits(skull_keys) << 12
            | bits([backpack, fire_held, use_held]) << 15;
        digest
            .add([small, held, serial_of(body), serial_of(attacker)])
            .add([health, armor, armor_class, repeat_shots])
            .add(ammo)
            .add(max_ammo)
            .add([powers[0], powers[1], powers[2], powers[3]])
            .add([powers[4], powers[5], weapon_offset.x.0, weapon_offset.y.0])
            .add([gun.state.0.into(), gun.tics, flash.state.0.into(), flash.tics])
            .add([kills, items, secrets, view_z.0])
            .add(frags)
            .add([eye_height.0, eye_speed.0, bob.0, damage_flash << 16 ^ pickup_flash])
    }
}

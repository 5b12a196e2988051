//! Weapons and ammunition.

use serde::{Deserialize, Serialize};

use super::StateId;

/// A weapon, in DeHackEd's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weapon {
    /// Key 1.
    #[default]
    Fist,
    /// Key 2.
    Pistol,
    /// Key 3.
    Shotgun,
    /// Key 4.
    Chaingun,
    /// Key 5.
    RocketLauncher,
    /// Key 6.
    PlasmaRifle,
    /// Key 7.
    Bfg,
    /// Key 1 or 8.
    Chainsaw,
    /// Key 3, in Doom II.
    SuperShotgun,
}

impl Weapon {
    /// Every weapon, in order.
    pub const ALL: [Self; 9] = [
        Self::Fist,
        Self::Pistol,
        Self::Shotgun,
        Self::Chaingun,
        Self::RocketLauncher,
        Self::PlasmaRifle,
        Self::Bfg,
        Self::Chainsaw,
        Self::SuperShotgun,
    ];
}

/// A type of ammunition, numbered as in DeHackEd. Only 0 to 3 are real.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ammo(pub u8);

named_numbers! {
    Ammo: BULLETS = 0, SHELLS = 1, CELLS = 2, ROCKETS = 3, UNLIMITED = 5,
}

/// How a weapon is fed and animated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeaponTraits {
    /// What it fires.
    pub ammo: Ammo,
    pub(crate) raise_state: StateId,
    pub(crate) lower_state: StateId,
    pub(crate) ready_state: StateId,
    pub(crate) fire_state: StateId,
    pub(crate) flash_state: StateId,
}

const fn row(ammo: Ammo, states: [u16; 5]) -> WeaponTraits {
    WeaponTraits {
        ammo,
        raise_state: StateId(states[0]),
        lower_state: StateId(states[1]),
        ready_state: StateId(states[2]),
        fire_state: StateId(states[3]),
        flash_state: StateId(states[4]),
    }
}

pub(super) const WEAPONS: [WeaponTraits; 9] = [
    row(Ammo::UNLIMITED, [4, 3, 2, 5, 0]),
    row(Ammo::BULLETS, [12, 11, 10, 13, 17]),
    row(Ammo::SHELLS, [20, 19, 18, 21, 30]),
    row(Ammo::BULLETS, [51, 50, 49, 52, 55]),
    row(Ammo::ROCKETS, [59, 58, 57, 60, 63]),
    row(Ammo::CELLS, [76, 75, 74, 77, 79]),
    row(Ammo::CELLS, [83, 82, 81, 84, 88]),
    row(Ammo::UNLIMITED, [70, 69, 67, 71, 0]),
    row(Ammo::SHELLS, [34, 33, 32, 35, 47]),
];

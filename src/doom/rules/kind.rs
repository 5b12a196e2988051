//! The kinds of actor, and what all of one kind share.

use serde::{Deserialize, Serialize};

use super::{Sound, StateId};
use crate::doom::math::Fixed;

/// A kind of actor, numbered from 0 in DeHackEd's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Kind(pub u8);

named_numbers! {
    Kind:
    PLAYER = 0, ZOMBIEMAN = 1, SHOTGUN_GUY = 2, ARCH_VILE = 3, VILE_FLAME = 4, REVENANT = 5,
    REVENANT_ROCKET = 6, ROCKET_SMOKE = 7, MANCUBUS = 8, MANCUBUS_BALL = 9, CHAINGUNNER = 10,
    IMP = 11, DEMON = 12, SPECTRE = 13, CACODEMON = 14, BARON = 15, BARON_BALL = 16, KNIGHT = 17,
    LOST_SOUL = 18, MASTERMIND = 19, ARACHNOTRON = 20, CYBERDEMON = 21, PAIN_ELEMENTAL = 22,
    SS_GUARD = 23, BOSS_BRAIN = 25, CUBE_TARGET = 27, CUBE = 28, CUBE_FLAME = 29, BARREL = 30,
    IMP_BALL = 31, CACODEMON_BALL = 32, ROCKET = 33, PLASMA = 34, BFG_BALL = 35,
    ARACHNOTRON_PLASMA = 36, PUFF = 37, BLOOD = 38, TELEPORT_FOG = 39, ITEM_FOG = 40,
    TELEPORT_LANDING = 41, BFG_FLASH = 42, INVULNERABILITY = 56, INVISIBILITY = 58, CLIP = 63,
    BFG = 72, CHAINGUN = 73, SHOTGUN = 77, SUPER_SHOTGUN = 78,
}

bitflags::bitflags! {
    /// An actor's properties, with DeHackEd's bit values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        /// Can be picked up.
        const ITEM = 1;
        /// Blocks movement.
        const SOLID = 1 << 1;
        /// Can be hurt.
        const SHOOTABLE = 1 << 2;
        /// Is not drawn.
        const HIDDEN = 1 << 3;
        /// Is not in the blockmap, so nothing runs into it.
        const INTANGIBLE = 1 << 4;
        /// Wakes at a noise only if it can see who made it.
        const AMBUSH = 1 << 5;
        /// Was hurt, and will hit back at once.
        const PROVOKED = 1 << 6;
        /// Has just attacked, and will move before it does so again.
        const RECOVERING = 1 << 7;
        /// Starts at the ceiling.
        const HANGING = 1 << 8;
        /// Does not fall.
        const WEIGHTLESS = 1 << 9;
        /// May step off a ledge.
        const LEAPS = 1 << 10;
        /// Picks items up.
        const COLLECTS = 1 << 11;
        /// Passes through everything.
        const PHASING = 1 << 12;
        /// Flies to its target's height.
        const FLOATS = 1 << 14;
        /// Ignores steps and triggers no lines.
        const TELEPORTING = 1 << 15;
        /// Explodes on contact.
        const MISSILE = 1 << 16;
        /// Was left by a monster.
        const DROPPED = 1 << 17;
        /// Is hard to see and to aim at.
        const SHADOW = 1 << 18;
        /// Gives off puffs in place of blood.
        const BLOODLESS = 1 << 19;
        /// Is dead, and slides off steps.
        const CORPSE = 1 << 20;
        /// Is rising or sinking to get past something.
        const CLIMBING = 1 << 21;
        /// Counts toward kills.
        const COUNTS_AS_KILL = 1 << 22;
        /// Counts toward items.
        const COUNTS_AS_ITEM = 1 << 23;
        /// Is charging, as a lost soul does.
        const CHARGING = 1 << 24;
        /// Is left out of deathmatch.
        const NOT_IN_DEATHMATCH = 1 << 25;
        /// Two bits that choose a player's colours.
        const COLORS = 3 << 26;
        const _ = !0;
    }
}

impl Flags {
    /// The player colours to draw with: 0 green, 1 grey, 2 brown, 3 red.
    pub fn colors(self) -> u32 {
        (self & Self::COLORS).bits() >> 26
    }

    pub(crate) fn with_colors(colors: usize) -> Self {
        Self::from_bits_retain((colors as u32) << 26)
    }
}

impl Serialize for Flags {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Flags {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u32::deserialize(deserializer).map(Self::from_bits_retain)
    }
}

/// What all actors of one kind share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Traits {
    /// What reports call it.
    pub name: &'static str,
    /// Its number in a map's things, or -1.
    pub(crate) editor_number: i32,
    pub(crate) health: i32,
    pub(crate) reaction: i32,
    pub(crate) pain_chance: i32,
    /// Whole units a step for a walker, 16.16 a tic for a missile.
    pub(crate) speed: i32,
    pub(crate) radius: Fixed,
    pub(crate) height: Fixed,
    pub(crate) mass: i32,
    pub(crate) damage: i32,
    pub(crate) flags: Flags,
    pub(crate) spawn_state: StateId,
    pub(crate) see_state: StateId,
    pub(crate) pain_state: StateId,
    pub(crate) melee_state: StateId,
    pub(crate) missile_state: StateId,
    pub(crate) death_state: StateId,
    pub(crate) gib_state: StateId,
    pub(crate) raise_state: StateId,
    pub(crate) see_sound: Sound,
    pub(crate) attack_sound: Sound,
    pub(crate) pain_sound: Sound,
    pub(crate) death_sound: Sound,
    pub(crate) active_sound: Sound,
}

pub(super) const fn row(
    name: &'static str,
    [editor_number, health, reaction, pain_chance, speed, radius, height, mass, damage]: [i32; 9],
    flags: u32,
    states: [u16; 8],
    sounds: [u8; 5],
) -> Traits {
    Traits {
        name,
        editor_number,
        health,
        reaction,
        pain_chance,
        speed,
        radius: Fixed::units(radius),
        height: Fixed::units(height),
        mass,
        damage,
        flags: Flags::from_bits_retain(flags),
        spawn_state: StateId(states[0]),
        see_state: StateId(states[1]),
        pain_state: StateId(states[2]),
        melee_state: StateId(states[3]),
        missile_state: StateId(states[4]),
        death_state: StateId(states[5]),
        gib_state: StateId(states[6]),
        raise_state: StateId(states[7]),
        see_sound: Sound(sounds[0]),
        attack_sound: Sound(sounds[1]),
        pain_sound: Sound(sounds[2]),
        death_sound: Sound(sounds[3]),
        active_sound: Sound(sounds[4]),
    }
}

//! Sound effects.

use super::names::SOUNDS;

/// A sound's number, as in DeHackEd.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sound(pub u8);

named_numbers! {
    Sound:
    NONE = 0, PISTOL = 1, SHOTGUN = 2, SHOTGUN_PUMP = 3, SUPER_SHOTGUN = 4, BREECH_OPEN = 5,
    BREECH_CLOSE = 6, BREECH_LOAD = 7, BFG = 9, SAW_START = 10, SAW_IDLE = 11, SAW_RUN = 12,
    SAW_HIT = 13, LIFT_START = 18, LIFT_STOP = 19, DOOR_OPEN = 20, DOOR_CLOSE = 21, GRIND = 22,
    SWITCH = 23, SPLATTER = 31, ITEM = 32, WEAPON = 33, GRUNT = 34, TELEPORT = 35,
    ZOMBIE_SEE = 36, IMP_SEE = 39, REVENANT_PUNCH = 53, VILE_CHANT = 54, CLAW = 55,
    REVENANT_SWING = 56, PLAYER_DEATH = 57, PLAYER_GIBBED = 58, ZOMBIE_DEATH = 59, IMP_DEATH = 62,
    ARACHNOTRON_STEP = 79, NO_WAY = 81, EXPLOSION = 82, PUNCH = 83, HOOF = 84, HEAVY_STEP = 85,
    FAST_DOOR_OPEN = 88, FAST_DOOR_CLOSE = 89, ITEM_RESPAWN = 90, FLAME = 91, FLAME_START = 92,
    POWER_UP = 93, CUBE_LAUNCH = 94, CUBE_HUM = 95, BRAIN_WAKE = 96, BRAIN_PAIN = 97,
    BRAIN_DEATH = 98, MANCUBUS_AIM = 99,
}

impl Sound {
    /// When sounds compete for a channel, the lower number wins.
    pub fn priority(self) -> u8 {
        SOUNDS[usize::from(self.0)].1
    }
}

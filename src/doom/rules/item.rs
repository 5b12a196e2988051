//! What can be picked up. Vanilla tells items apart by sprite, not by kind.

use super::{Ammo, Sprite, Weapon};

/// The colour of a key or a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyColor {
    /// First on the status bar.
    Blue,
    /// Second.
    Yellow,
    /// Third.
    Red,
}

/// A power-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// No damage under 1,000.
    Invulnerability,
    /// Punches do ten times the damage. Its timer counts up.
    Berserk,
    /// Monsters aim badly.
    Invisibility,
    /// Floors do little or no harm.
    RadiationSuit,
    /// The whole automap. It has no timer.
    ComputerMap,
    /// Everything is lit.
    LightVisor,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Gift {
    GreenArmor,
    BlueArmor,
    HealthBonus,
    ArmorBonus,
    Soulsphere,
    Megasphere,
    Keycard(KeyColor),
    SkullKey(KeyColor),
    Health(i32),
    Power(Power),
    Clip,
    Clips(Ammo, i32),
    Backpack,
    Weapon(Weapon),
}

/// A line of text for a player. [`Rules::text`](super::Rules::text) gives the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message {
    /// Its name in a patch's `[STRINGS]` section.
    pub(super) mnemonic: &'static str,
    pub(super) unpatched: &'static str,
}

const fn says(mnemonic: &'static str, unpatched: &'static str) -> Message {
    Message { mnemonic, unpatched }
}

impl Message {
    /// Says that a door, or else a switch, is locked.
    pub(crate) fn locked(color: KeyColor, door: bool) -> &'static Self {
        static MESSAGES: [[Message; 2]; 3] = [
            [says("PD_BLUEO", "This takes a blue key"), says("PD_BLUEK", "Locked: blue key")],
            [
                says("PD_YELLOWO", "This takes a yellow key"),
                says("PD_YELLOWK", "Locked: yellow key"),
            ],
            [says("PD_REDO", "This takes a red key"), says("PD_REDK", "Locked: red key")],
        ];
        &MESSAGES[color as usize][usize::from(door)]
    }
}

#[rustfmt::skip]
static ITEMS: [(u8, Gift, Message); 36] = [
    (55, Gift::GreenArmor, says("GOTARMOR", "Armor")),
    (56, Gift::BlueArmor, says("GOTMEGA", "Heavy armor")),
    (60, Gift::HealthBonus, says("GOTHTHBONUS", "Health bonus")),
    (61, Gift::ArmorBonus, says("GOTARMBONUS", "Armor bonus")),
    (62, Gift::Keycard(KeyColor::Blue), says("GOTBLUECARD", "Blue keycard")),
    (63, Gift::Keycard(KeyColor::Red), says("GOTREDCARD", "Red keycard")),
    (64, Gift::Keycard(KeyColor::Yellow), says("GOTYELWCARD", "Yellow keycard")),
    (65, Gift::SkullKey(KeyColor::Blue), says("GOTBLUESKUL", "Blue skull key")),
    (66, Gift::SkullKey(KeyColor::Red), says("GOTREDSKULL", "Red skull key")),
    (67, Gift::SkullKey(KeyColor::Yellow), says("GOTYELWSKUL", "Yellow skull key")),
    (68, Gift::Health(10), says("GOTSTIM", "Stimpack")),
    (69, Gift::Health(25), says("GOTMEDIKIT", "Medikit")),
    (70, Gift::Soulsphere, says("GOTSUPER", "Soulsphere")),
    (71, Gift::Power(Power::Invulnerability), says("GOTINVUL", "Invulnerable")),
    (72, Gift::Power(Power::Berserk), says("GOTBERSERK", "Berserk pack")),
    (73, Gift::Power(Power::Invisibility), says("GOTINVIS", "Hard to see")),
    (74, Gift::Megasphere, says("GOTMSPHERE", "Full health and armor")),
    (75, Gift::Power(Power::RadiationSuit), says("GOTSUIT", "Radiation suit")),
    (76, Gift::Power(Power::ComputerMap), says("GOTMAP", "Map of the level")),
    (77, Gift::Power(Power::LightVisor), says("GOTVISOR", "Light visor")),
    (78, Gift::Clip, says("GOTCLIP", "Bullets")),
    (79, Gift::Clips(Ammo::BULLETS, 5), says("GOTCLIPBOX", "Box of bullets")),
    (80, Gift::Clips(Ammo::ROCKETS, 1), says("GOTROCKET", "Rocket")),
    (81, Gift::Clips(Ammo::ROCKETS, 5), says("GOTROCKBOX", "Box of rockets")),
    (82, Gift::Clips(Ammo::CELLS, 1), says("GOTCELL", "Cell")),
    (83, Gift::Clips(Ammo::CELLS, 5), says("GOTCELLBOX", "Cell pack")),
    (84, Gift::Clips(Ammo::SHELLS, 1), says("GOTSHELLS", "Shells")),
    (85, Gift::Clips(Ammo::SHELLS, 5), says("GOTSHELLBOX", "Box of shells")),
    (86, Gift::Backpack, says("GOTBACKPACK", "Backpack")),
    (87, Gift::Weapon(Weapon::Bfg), says("GOTBFG9000", "BFG")),
    (88, Gift::Weapon(Weapon::Chaingun), says("GOTCHAINGUN", "Chaingun")),
    (89, Gift::Weapon(Weapon::Chainsaw), says("GOTCHAINSAW", "Chainsaw")),
    (90, Gift::Weapon(Weapon::RocketLauncher), says("GOTLAUNCHER", "Rocket launcher")),
    (91, Gift::Weapon(Weapon::PlasmaRifle), says("GOTPLASMA", "Plasma rifle")),
    (92, Gift::Weapon(Weapon::Shotgun), says("GOTSHOTGUN", "Shotgun")),
    (93, Gift::Weapon(Weapon::SuperShotgun), says("GOTSHOTGUN2", "Super shotgun")),
];

impl Sprite {
    /// What an item with this sprite gives, and what the player is told.
    pub(crate) fn gift(self) -> Option<(Gift, &'static Message)> {
        ITEMS.iter().find(|item| item.0 == self.0).map(|(_, gift, message)| (*gift, message))
    }
}

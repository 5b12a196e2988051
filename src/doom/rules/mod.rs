//! The numbers and tables that a game is played by. They do not change once it has begun.
//!
//! The figures are those of id Software's Doom 1.9, in the order that DeHackEd gives them.

/// Gives some values of a number type their names.
macro_rules! named_numbers {
    ($type:ident: $($name:ident = $number:literal,)*) => {
        impl $type {
            $(pub(crate) const $name: Self = Self($number);)*
        }
    };
}

mod action;
mod dehacked;
mod edition;
mod item;
mod kind;
mod kind_table;
mod names;
mod par;
mod sound;
pub(crate) mod special;
mod state;
mod state_table;
mod weapon;

use std::collections::BTreeMap;
use std::ops::Index;

pub(crate) use action::Action;
pub use dehacked::{Patch, PatchError};
pub(crate) use edition::Quirks;
pub use edition::{Edition, Executable, MapId};
pub(crate) use item::Gift;
pub use item::{KeyColor, Message, Power};
pub use kind::{Flags, Kind, Traits};
pub use sound::Sound;
pub use state::{Sprite, State, StateId};
pub use weapon::{Ammo, Weapon, WeaponTraits};

/// Tics in a second, in the type that timers have.
pub(crate) const SECOND: i32 = 35;

/// The tables of one game, after any patches. Index it by [`StateId`], [`Kind`] or [`Weapon`].
#[derive(Clone, Debug)]
pub struct Rules {
    /// The game that the IWAD holds.
    pub edition: Edition,
    /// The executable that is followed.
    pub executable: Executable,
    pub(crate) quirks: Quirks,
    pub(crate) amounts: Amounts,
    states: Vec<State>,
    kinds: Vec<Traits>,
    weapons: [WeaponTraits; 9],
    pars: BTreeMap<MapId, i32>,
    /// Patched text, by its upper-case name in a `[STRINGS]` section.
    strings: BTreeMap<String, String>,
    sprite_names: BTreeMap<u8, String>,
    sound_names: BTreeMap<u8, String>,
}

/// The figures of a patch's `Ammo` and `Misc` sections.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Amounts {
    pub max_ammo: [i32; 4],
    pub clip_ammo: [i32; 4],
    pub initial_health: i32,
    pub initial_bullets: i32,
    pub max_bonus_health: i32,
    pub max_bonus_armor: i32,
    pub green_armor_class: i32,
    pub blue_armor_class: i32,
    pub max_soulsphere_health: i32,
    pub soulsphere_health: i32,
    pub megasphere_health: i32,
    pub bfg_cells: i32,
    /// Whether missiles hurt monsters of the shooter's own species.
    pub species_infight: bool,
}

const AMOUNTS: Amounts = Amounts {
    max_ammo: [200, 50, 300, 50],
    clip_ammo: [10, 4, 20, 1],
    initial_health: 100,
    initial_bullets: 50,
    max_bonus_health: 200,
    max_bonus_armor: 200,
    green_armor_class: 1,
    blue_armor_class: 2,
    max_soulsphere_health: 200,
    soulsphere_health: 100,
    megasphere_health: 200,
    bfg_cells: 40,
    species_infight: false,
};

impl Rules {
    /// Vanilla's rules with the patches applied in order.
    pub(crate) fn new(
        edition: Edition,
        executable: Executable,
        patches: &[Patch],
    ) -> Result<Self, PatchError> {
        let mut rules = Self {
            edition,
            executable,
            quirks: executable.quirks(),
            amounts: AMOUNTS,
            states: state_table::STATES.to_vec(),
            kinds: kind_table::KINDS.to_vec(),
            weapons: weapon::WEAPONS,
            pars: BTreeMap::new(),
            strings: BTreeMap::new(),
            sprite_names: BTreeMap::new(),
            sound_names: BTreeMap::new(),
        };
        for patch in patches {
            patch.apply(&mut rules)?;
        }
        state::mark_idle_loops(&mut rules.states);
        Ok(rules)
    }

    /// These rules as Nightmare and fast monsters have them.
    pub(crate) fn sped_up(&self) -> Self {
        let mut rules = self.clone();
        for state in StateId::DEMON_RUN.0..=StateId::DEMON_LAST_PAIN.0 {
            rules.states[usize::from(state)].tics >>= 1;
        }
        for kind in [Kind::IMP_BALL, Kind::CACODEMON_BALL, Kind::BARON_BALL] {
            rules.kinds[usize::from(kind.0)].speed = 20 << 16;
        }
        state::mark_idle_loops(&mut rules.states);
        rules
    }

    /// The first kind that has this number in a map's things.
    pub(crate) fn kind_numbered(&self, editor_number: i16) -> Option<Kind> {
        let found =
            self.kinds.iter().position(|kind| kind.editor_number == i32::from(editor_number));
        found.map(|index| Kind(index as u8))
    }

    /// What reports call the kind with this number, if there is one.
    pub(crate) fn kind_name(&self, number: i32) -> Option<&'static str> {
        Some(self.kinds.get(usize::try_from(number).ok()?)?.name)
    }

    /// The state with this number, if there is one.
    pub(crate) fn state_numbered(&self, number: i32) -> Option<StateId> {
        (0..self.states.len() as i32).contains(&number).then_some(StateId(number as u16))
    }

    /// The four letters that a sprite's lumps begin with.
    pub fn sprite_name(&self, sprite: Sprite) -> &str {
        self.sprite_names.get(&sprite.0).map_or(names::SPRITES[usize::from(sprite.0)], |name| name)
    }

    /// A sound's lump name, after `DS`.
    pub fn sound_name(&self, sound: Sound) -> &str {
        self.sound_names.get(&sound.0).map_or(names::SOUNDS[usize::from(sound.0)].0, |name| name)
    }

    /// The text that a patch gave under a `[STRINGS]` name, such as `HUSTR_1` or `C1TEXT`.
    pub fn patched_text(&self, mnemonic: &str) -> Option<&str> {
        self.strings.get(mnemonic).map(String::as_str)
    }

    /// The words of a message.
    pub fn text(&self, message: &Message) -> &str {
        self.patched_text(message.mnemonic).unwrap_or(message.unpatched)
    }
}

impl Index<StateId> for Rules {
    type Output = State;
    fn index(&self, state: StateId) -> &State {
        &self.states[usize::from(state.0)]
    }
}

impl Index<Kind> for Rules {
    type Output = Traits;
    fn index(&self, kind: Kind) -> &Traits {
        &self.kinds[usize::from(kind.0)]
    }
}

impl Index<Weapon> for Rules {
    type Output = WeaponTraits;
    fn index(&self, weapon: Weapon) -> &WeaponTraits {
        &self.weapons[weapon as usize]
    }
}

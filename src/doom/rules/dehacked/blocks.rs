//! The sections that change how the game plays.

use super::reader::{Reader, first_word};
use super::value::{self, AMMO, AMMO_TYPES, FRAMES, THINGS, WEAPONS, number, sound, state};
use super::{Cause, Result, flags};
use crate::doom::math::Fixed;
use crate::doom::rules::state_table::STATES;
use crate::doom::rules::{Action, Ammo, Amounts, MapId, Rules, State, Traits, WeaponTraits};

#[derive(Clone, Copy)]
pub(super) enum Block {
    Thing,
    Frame,
    Pointer,
    Weapon,
    Ammo,
    Misc,
}

/// Fields of later ports that change play. Any other unknown field is passed over.
#[rustfmt::skip]
const LATER_FIELDS: [(&str, &str); 17] = [
    ("dropped item", "DEHEXTRA"), ("mbf21 bits", "MBF21"), ("infighting group", "MBF21"),
    ("projectile group", "MBF21"), ("splash group", "MBF21"), ("rip sound", "MBF21"),
    ("fast speed", "MBF21"), ("melee range", "MBF21"), ("ammo per shot", "MBF21"),
    ("args1", "MBF21"), ("args2", "MBF21"), ("args3", "MBF21"), ("args4", "MBF21"),
    ("args5", "MBF21"), ("args6", "MBF21"), ("args7", "MBF21"), ("args8", "MBF21"),
];

#[rustfmt::skip]
const MBF_ACTIONS: [&str; 13] = [
    "Detonate", "Mushroom", "Die", "Spawn", "Turn", "Face", "Scratch", "PlaySound", "RandomJump",
    "LineEffect", "FireOldBFG", "BetaSkullAttack", "Stop",
];

impl Block {
    /// Applies the fields under a heading, which goes on with `arguments`.
    pub fn apply(self, arguments: &str, reader: &mut Reader, rules: &mut Rules) -> Result<()> {
        let index = match self {
            Self::Thing => THINGS.index(arguments)?,
            Self::Frame => FRAMES.index(arguments)?,
            Self::Pointer => pointer_frame(arguments)?,
            Self::Weapon => WEAPONS.index(arguments)?,
            Self::Ammo => AMMO.index(arguments)?,
            Self::Misc => 0,
        };
        while let Some((key, value)) = reader.field_in_block() {
            if let Some(port) = value::look_up(&LATER_FIELDS, key) {
                return Err(Cause::Needs { what: format!("`{key}`"), port });
            }
            match (self, key.to_ascii_lowercase().as_str()) {
                (Self::Thing, key) => thing(&mut rules.kinds[index], key, value)?,
                (Self::Frame, key) => frame(&mut rules.states[index], key, value)?,
                (Self::Pointer, "codep frame") => {
                    rules.states[index].action = STATES[FRAMES.index(value)?].action;
                }
                (Self::Weapon, key) => weapon(&mut rules.weapons[index], key, value)?,
                (Self::Ammo, "max ammo") => rules.amounts.max_ammo[index] = number(value)?,
                (Self::Ammo, "per ammo") => rules.amounts.clip_ammo[index] = number(value)?,
                (Self::Misc, key) => misc(&mut rules.amounts, key, value)?,
                (Self::Pointer | Self::Ammo, _) => {}
            }
        }
        Ok(())
    }
}

/// Ports go by the frame in the brackets, and not by the pointer's own number.
fn pointer_frame(arguments: &str) -> Result<usize> {
    let (_, bracketed) =
        arguments.split_once('(').ok_or(Cause::Malformed("Pointer 1 (Frame 2)"))?;
    FRAMES.index(first_word(bracketed.trim_start()).1)
}

fn thing(thing: &mut Traits, key: &str, value: &str) -> Result<()> {
    match key {
        "id #" => thing.editor_number = number(value)?,
        "hit points" => thing.health = number(value)?,
        "reaction time" => thing.reaction = number(value)?,
        "pain chance" => thing.pain_chance = number(value)?,
        "speed" => thing.speed = number(value)?,
        "width" => thing.radius = Fixed(number(value)?),
        "height" => thing.height = Fixed(number(value)?),
        "mass" => thing.mass = number(value)?,
        "missile damage" => thing.damage = number(value)?,
        "bits" => thing.flags = flags::parse(value)?,
        "initial frame" => thing.spawn_state = state(value)?,
        "first moving frame" => thing.see_state = state(value)?,
        "injury frame" => thing.pain_state = state(value)?,
        "close attack frame" => thing.melee_state = state(value)?,
        "far attack frame" => thing.missile_state = state(value)?,
        "death frame" => thing.death_state = state(value)?,
        "exploding frame" => thing.gib_state = state(value)?,
        "respawn frame" => thing.raise_state = state(value)?,
        "alert sound" => thing.see_sound = sound(value)?,
        "attack sound" => thing.attack_sound = sound(value)?,
        "pain sound" => thing.pain_sound = sound(value)?,
        "death sound" => thing.death_sound = sound(value)?,
        "action sound" => thing.active_sound = sound(value)?,
        _ => {}
    }
    Ok(())
}

fn frame(frame: &mut State, key: &str, value: &str) -> Result<()> {
    match key {
        "sprite number" => frame.sprite = value::sprite(value)?,
        "sprite subnumber" => {
            let bits = number(value)? as u16;
            (frame.frame, frame.bright) = (bits & !State::BRIGHT, bits & State::BRIGHT != 0);
        }
        "duration" => frame.tics = number(value)?,
        "next frame" => frame.next = state(value)?,
        "unknown 1" => frame.weapon_offset[0] = number(value)?,
        "unknown 2" => frame.weapon_offset[1] = number(value)?,
        _ => {}
    }
    Ok(())
}

fn weapon(weapon: &mut WeaponTraits, key: &str, value: &str) -> Result<()> {
    match key {
        "ammo type" => weapon.ammo = Ammo(AMMO_TYPES.index(value)? as u8),
        // DeHackEd has these two names the wrong way round.
        "deselect frame" => weapon.raise_state = state(value)?,
        "select frame" => weapon.lower_state = state(value)?,
        "bobbing frame" => weapon.ready_state = state(value)?,
        "shooting frame" => weapon.fire_state = state(value)?,
        "firing frame" => weapon.flash_state = state(value)?,
        _ => {}
    }
    Ok(())
}

fn misc(amounts: &mut Amounts, key: &str, value: &str) -> Result<()> {
    let amount = match key {
        "initial health" => &mut amounts.initial_health,
        "initial bullets" => &mut amounts.initial_bullets,
        "max health" => &mut amounts.max_bonus_health,
        "max armor" => &mut amounts.max_bonus_armor,
        "green armor class" => &mut amounts.green_armor_class,
        "blue armor class" => &mut amounts.blue_armor_class,
        "max soulsphere" => &mut amounts.max_soulsphere_health,
        "soulsphere health" => &mut amounts.soulsphere_health,
        "megasphere health" => &mut amounts.megasphere_health,
        "bfg cells/shot" => &mut amounts.bfg_cells,
        "monsters infight" => {
            // The value is a byte of machine code.
            match number(value)? {
                202 => amounts.species_infight = false,
                221 => amounts.species_infight = true,
                _ => {}
            }
            return Ok(());
        }
        _ => return Ok(()),
    };
    *amount = number(value)?;
    Ok(())
}

/// `[CODEPTR]`: lines such as `FRAME 12 = Chase`.
pub(super) fn code_pointers(reader: &mut Reader, rules: &mut Rules) -> Result<()> {
    while let Some((key, value)) = reader.field_in_block() {
        let (word, frame) = first_word(key);
        if word.eq_ignore_ascii_case("frame") {
            rules.states[FRAMES.index(frame)?].action = action(first_word(value).0)?;
        }
    }
    Ok(())
}

fn action(written: &str) -> Result<Action> {
    let name = ["A_", "a_"].iter().find_map(|lead| written.strip_prefix(lead)).unwrap_or(written);
    value::look_up(Action::MNEMONICS, name).ok_or_else(|| {
        let in_mbf = MBF_ACTIONS.iter().any(|later| later.eq_ignore_ascii_case(name));
        let port = if in_mbf { "MBF" } else { "MBF21 or a later port" };
        Cause::Needs { what: format!("the code pointer {name:?}"), port }
    })
}

/// `[PARS]`: lines such as `par 1 3 120` for E1M3, or `par 3 120` for MAP03.
pub(super) fn pars(reader: &mut Reader, rules: &mut Rules) -> Result<()> {
    while let Some(line) = reader.line_in_block() {
        let mut words = line.split_ascii_whitespace();
        if !words.next().is_some_and(|word| word.eq_ignore_ascii_case("par")) {
            continue;
        }
        let mut numbers = words.map_while(|word| word.parse::<i32>().ok());
        let (episode, number, seconds) = match [(); 3].map(|()| numbers.next()) {
            [Some(episode @ 1..=3), Some(map @ 1..=9), Some(seconds)] => (episode, map, seconds),
            [Some(map @ 1..=32), Some(seconds), None] => (0, map, seconds),
            // Ports have no place for the par times of other maps.
            [Some(_), Some(_), _] => continue,
            _ => return Err(Cause::Malformed("par 1 3 120")),
        };
        rules.pars.insert(MapId { episode: episode as u8, number: number as u8 }, seconds);
    }
    Ok(())
}

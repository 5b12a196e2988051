//! A DeHackEd patch, and then play under it.
//!
//! Changes to text seldom give a patch that is valid and strange. So an input that starts with a
//! zero byte is a [`Setting`] and a list of fields, from which the text is written.

use std::sync::{Arc, LazyLock};

use tictape::doom::rules::Patch;
use tictape::doom::wad::Wad;

use crate::Outcome;
use crate::arena::{self, BUSY};
use crate::play::Setting;

const TICS: usize = 200;
const TEXT: &str = include_str!("seed.deh");

const THINGS: usize = 137;
/// The player, monsters, missiles and effects come before the pickups and scenery.
const LIVELY_THINGS: usize = 44;
const FRAMES: usize = 967;
const WEAPON_FRAMES: usize = 90;

#[rustfmt::skip]
const EDGES: [i32; 16] = [
    0, 1, -1, 2, 255, 1 << 15, 1 << 16, -(1 << 16), 200 << 16, 1 << 24, 1 << 30, -(1 << 30),
    i32::MAX, i32::MAX - 1, i32::MIN, i32::MIN + 1,
];

const THING_NUMBERS: &str =
    "Hit points,Reaction time,Pain chance,Speed,Width,Height,Mass,Missile damage";
const THING_FRAMES: &str =
    "Initial,First moving,Injury,Close attack,Far attack,Death,Exploding,Respawn";
const FRAME_NUMBERS: &str = "Duration,Duration,Sprite subnumber,Unknown 1,Unknown 2";
const WEAPON_STATES: &str = "Deselect,Select,Bobbing,Shooting,Firing";
const AMOUNTS: &str = "Initial Health,Initial Bullets,Max Health,Max Armor,Green Armor Class,\
    Blue Armor Class,Max Soulsphere,Soulsphere Health,Megasphere Health,BFG Cells/Shot";

static IWADS: LazyLock<[Arc<Wad>; 4]> = LazyLock::new(|| {
    [0, 1, 2, 3].map(Setting).map(|setting| {
        let bytes =
            arena::art().lump(setting.first_map(), []).map(setting.map_name(), &BUSY).bytes();
        Wad::from_bytes("arena.wad", bytes).unwrap().into()
    })
});

pub fn run(input: &[u8]) -> Outcome {
    let (setting, bytes, tics) = match input {
        [0, setting, fields @ ..] => {
            let text: String = fields.as_chunks().0.iter().map(block).collect();
            (Setting(*setting), text.into_bytes(), TICS)
        }
        text => (Setting(0), text.to_vec(), TICS / 10),
    };
    let patch = Patch { name: "fuzz.deh".into(), bytes };
    let content = arena::content(IWADS[setting.map()].clone(), &[patch], setting.executable())?;
    setting.play(content, tics)
}

/// A heading and one field.
fn block(&[sort, key, a, b, c, d, e, f]: &[u8; 8]) -> String {
    let (index, raw) = (usize::from(u16::from_le_bytes([a, b])), i32::from_le_bytes([c, d, e, f]));
    let pick = |list: &'static str| list.split(',').cycle().nth(usize::from(key % 40)).unwrap();
    let number = match f % 4 {
        0 => raw,
        1 => i32::from(c as i8),
        _ => EDGES[usize::from(c) % EDGES.len()],
    };
    let frame = |bits: usize| bits % if bits & 0xc000 == 0 { WEAPON_FRAMES } else { FRAMES };
    let (own, other) = (frame(index), frame(raw as u16 as usize));
    let thing = 1 + index % if b < 224 { LIVELY_THINGS } else { THINGS };
    let (heading, field) = match sort % 16 {
        0..=2 => (format!("Thing {thing}"), format!("{} = {number}", pick(THING_NUMBERS))),
        3 => (format!("Thing {thing}"), format!("Bits = {}", raw & 0x3fff_fffe | raw >> 30 & 1)),
        4 | 5 => (format!("Thing {thing}"), format!("{} frame = {other}", pick(THING_FRAMES))),
        6 | 7 => (format!("Frame {own}"), format!("{} = {number}", pick(FRAME_NUMBERS))),
        8 => (format!("Frame {own}"), format!("Next frame = {other}")),
        9..=11 => (format!("Pointer 0 (Frame {own})"), format!("Codep Frame = {other}")),
        12 => (format!("Weapon {}", index % 9), format!("{} frame = {other}", pick(WEAPON_STATES))),
        13 => (format!("Weapon {}", index % 9), format!("Ammo type = {}", c % 8)),
        14 => (format!("Ammo {}", index % 4), format!("{} ammo = {number}", pick("Max,Per"))),
        _ => ("Misc 0".into(), format!("{} = {number}", pick(AMOUNTS))),
    };
    format!("{heading}\n{field}\n\n")
}

pub fn seeds() -> Vec<Vec<u8>> {
    let listed = (0..8).map(|setting| [&[0, setting * 9][..], &[0, 0, 1, 0, 9, 0, 0, 1]].concat());
    listed.chain([TEXT.into()]).collect()
}

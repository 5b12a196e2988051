//! Numbers, and the tables that they must be within.

use super::{Cause, Result};
use crate::doom::rules::{Sound, Sprite, StateId, kind_table, names, state_table};

/// Finds a name in any case.
pub(super) fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
}

/// The number that the text begins with, read as C reads one and wrapped to 32 bits.
pub(super) fn number(text: &str) -> Result<i32> {
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'0'..=b'7', ..] => (8, text),
        [b'-' | b'+', ..] => (10, &text[1..]),
        _ => (10, text),
    };
    let digits = digits.chars().map_while(|digit| digit.to_digit(radix));
    let size = digits.reduce(|sum, digit| sum.wrapping_mul(radix).wrapping_add(digit));
    let size = size.ok_or_else(|| Cause::NotANumber(text.chars().take(40).collect()))? as i32;
    Ok(if text.starts_with('-') { size.wrapping_neg() } else { size })
}

/// One of Doom's numbered tables.
pub(super) struct Table {
    noun: &'static str,
    first: i32,
    length: usize,
    /// The last number in MBF's longer table, if later ports go on from where Doom's ends.
    last_in_mbf: Option<i32>,
}

const fn table(noun: &'static str, first: i32, length: usize, last_in_mbf: Option<i32>) -> Table {
    Table { noun, first, length, last_in_mbf }
}

pub(super) const THINGS: Table = table("thing", 1, kind_table::KINDS.len(), Some(144));
pub(super) const FRAMES: Table = table("frame", 0, state_table::STATES.len(), Some(1075));
pub(super) const WEAPONS: Table = table("weapon", 0, 9, None);
pub(super) const AMMO: Table = table("ammo", 0, 4, None);
/// Types past the real four spend from the limits that follow them in memory.
pub(super) const AMMO_TYPES: Table = table("ammo type", 0, 8, None);
const SPRITES: Table = table("sprite", 0, names::SPRITES.len(), Some(143));
const SOUNDS: Table = table("sound", 0, names::SOUNDS.len(), Some(113));

impl Table {
    /// The place, from 0, of the entry that the text numbers.
    pub fn index(&self, text: &str) -> Result<usize> {
        let number = number(text)?;
        let index = usize::try_from(number.saturating_sub(self.first)).ok();
        index.filter(|&index| index < self.length).ok_or_else(|| {
            let what = format!("{} {number}", self.noun);
            match self.last_in_mbf.filter(|_| index.is_some()) {
                Some(last) if number <= last => Cause::Needs { what, port: "Boom or MBF" },
                Some(_) => Cause::Needs { what, port: "DEHEXTRA or DSDHacked" },
                None => Cause::Unknown(what),
            }
        })
    }
}

pub(super) fn state(text: &str) -> Result<StateId> {
    FRAMES.index(text).map(|index| StateId(index as u16))
}

pub(super) fn sprite(text: &str) -> Result<Sprite> {
    SPRITES.index(text).map(|index| Sprite(index as u8))
}

pub(super) fn sound(text: &str) -> Result<Sound> {
    SOUNDS.index(text).map(|index| Sound(index as u8))
}

//! One command in words: `MF50 SR40 TL3 fire`.

use std::fmt::{self, Write};

use super::{Problem, quote};
use crate::doom::demo::Command;

const IDLE: &str = "idle";
/// A turn is written in 256ths of a circle, the step of a demo without longtics.
const TURN_STEP: i32 = 256;

/// Appends the command's words, each after a space.
pub(super) fn write(command: Command, text: &mut String) -> fmt::Result {
    if command == Command::default() {
        return write!(text, " {IDLE}");
    }
    for (value, [positive, negative]) in
        [(command.forward, ["MF", "MB"]), (command.side, ["SR", "SL"])]
    {
        if value != 0 {
            write!(
                text,
                " {}{}",
                if value > 0 { positive } else { negative },
                value.unsigned_abs()
            )?;
        }
    }
    let (way, turn) = (if command.turn > 0 { "TL" } else { "TR" }, i32::from(command.turn).abs());
    match (turn / TURN_STEP, turn % TURN_STEP) {
        (0, 0) => {}
        (steps, 0) => write!(text, " {way}{steps}")?,
        // Three decimals tell all 256 fractions apart.
        (steps, rest) => {
            write!(text, " {way}{steps}.{:03}", (rest * 1000 + TURN_STEP / 2) / TURN_STEP)?
        }
    }
    write_buttons(command.buttons, text)
}

fn write_buttons(buttons: u8, text: &mut String) -> fmt::Result {
    let changes = buttons & Command::CHANGE_WEAPON != 0;
    let weapon_bits = if changes { Command::CHANGE_WEAPON | Command::WEAPON_MASK } else { 0 };
    if buttons == Command::PAUSE {
        return write!(text, " pause");
    } else if buttons & !(Command::FIRE | Command::USE | weapon_bits) != 0 {
        return write!(text, " buttons{buttons}");
    }
    for (bit, word) in [(Command::FIRE, " fire"), (Command::USE, " use")] {
        if buttons & bit != 0 {
            text.push_str(word);
        }
    }
    if changes {
        write!(text, " weapon{}", (buttons >> Command::WEAPON_SHIFT) + 1)?;
    }
    Ok(())
}

/// The parts of a command that a word sets, so that two words cannot set the same one.
mod part {
    pub const FORWARD: u8 = 1;
    pub const SIDE: u8 = 2;
    pub const TURN: u8 = 4;
    pub const FIRE: u8 = 8;
    pub const USE: u8 = 16;
    pub const WEAPON: u8 = 32;
    pub const BUTTONS: u8 = FIRE | USE | WEAPON;
    pub const ALL: u8 = u8::MAX;
}

/// Reads words that are already in lower case.
pub(super) fn read(words: &str, longtics: bool) -> Result<Command, Problem> {
    let mut command = Command::default();
    let mut parts_set = 0;
    for word in words.split_whitespace() {
        let parts =
            apply(word, longtics, &mut command).map_err(|why| format!("{}: {why}", quote(word)))?;
        if parts & parts_set != 0 {
            return Err(format!("{} cannot go with an earlier word of its command", quote(word)));
        }
        parts_set |= parts;
    }
    if parts_set == 0 {
        return Err(format!("a command is missing; write `{IDLE}` for a player who does nothing"));
    }
    Ok(command)
}

fn apply(word: &str, longtics: bool, command: &mut Command) -> Result<u8, &'static str> {
    let (verb, number) =
        word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
    let sign = if matches!(verb, "mb" | "sl" | "tr") { -1 } else { 1 };
    let thrust = || i8::try_from(number.parse::<i32>().ok()? * sign).ok();
    let (buttons, parts) = match (verb, number) {
        ("mf" | "mb", _) => {
            command.forward = thrust()
                .filter(|&forward| forward != i8::MIN)
                .ok_or("a move is a whole number up to 127")?;
            (0, part::FORWARD)
        }
        ("sr" | "sl", _) => {
            command.side = thrust().ok_or("a strafe is a whole number up to 127")?;
            (0, part::SIDE)
        }
        ("tl" | "tr", _) => {
            command.turn = (turn(number, longtics)? * sign) as i16;
            (0, part::TURN)
        }
        ("fire", "") => (Command::FIRE, part::FIRE),
        ("use", "") => (Command::USE, part::USE),
        ("weapon", _) => {
            let key = number.parse::<u8>().ok().filter(|key| (1..=8).contains(key));
            let weapon = key.ok_or("a weapon is a number from 1 to 8")? - 1;
            (Command::CHANGE_WEAPON | weapon << Command::WEAPON_SHIFT, part::WEAPON)
        }
        ("pause", "") => (Command::PAUSE, part::BUTTONS),
        ("buttons", _) => (number.parse().map_err(|_| "the byte is 0 to 255")?, part::BUTTONS),
        (IDLE, "") => (0, part::ALL),
        _ => {
            return Err(
                "not a word of a command; those are like MF50 MB25 SR40 SL24 TL3 TR3 fire use weapon3 pause idle",
            );
        }
    };
    command.buttons |= buttons;
    Ok(parts)
}

fn turn(number: &str, longtics: bool) -> Result<i32, &'static str> {
    let steps = number.parse::<f64>().ok().filter(|steps| (0.0..=128.0).contains(steps));
    let steps = steps.ok_or("a turn is a number up to 128, which is half a circle")?;
    if steps.fract() != 0.0 && !longtics {
        return Err("only a longtics demo (version 111) has fractions of a turn");
    }
    Ok((steps * f64::from(TURN_STEP)).round() as i32)
}

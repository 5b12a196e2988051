//! The sections that change only what is seen and heard.

use super::reader::{Reader, field, first_word};
use super::value::number;
use super::{Cause, Result, Section, originals};
use crate::doom::rules::{Rules, names};

/// `Text 4 4`: that many characters to find, then that many to put in their place.
pub(super) fn replace(arguments: &str, reader: &mut Reader, rules: &mut Rules) -> Result<()> {
    let (old_length, new_length) = first_word(arguments);
    let mut take = |length| {
        let length = usize::try_from(number(length)?).map_err(|_| Cause::Malformed("Text 4 4"))?;
        Ok(reader.characters(length))
    };
    let (old, new) = (take(old_length)?, take(new_length)?);
    rename_sprite(rules, &old, &new);
    rename_sound(rules, &old, &new);
    if let Some(name) = originals::name_of(&old) {
        rules.strings.insert(name.to_owned(), new);
    }
    Ok(())
}

pub(super) fn rename_sprite(rules: &mut Rules, old: &str, new: &str) {
    let sprite = names::SPRITES.iter().position(|name| name.eq_ignore_ascii_case(old));
    if let Some(sprite) = sprite.filter(|_| new.len() == 4 && new.is_ascii()) {
        rules.sprite_names.insert(sprite as u8, new.to_ascii_uppercase());
    }
}

pub(super) fn rename_sound(rules: &mut Rules, old: &str, new: &str) {
    let sound = names::SOUNDS.iter().position(|(name, _)| name.eq_ignore_ascii_case(old));
    if let Some(sound) = sound.filter(|_| new.len() <= 6 && new.is_ascii()) {
        rules.sound_names.insert(sound as u8, new.to_ascii_lowercase());
    }
}

/// `[SPRITES]` and `[SOUNDS]`: lines such as `TROO = IMPS`.
pub(super) fn rename_all(
    reader: &mut Reader,
    rules: &mut Rules,
    rename: fn(&mut Rules, &str, &str),
) {
    while let Some((old, new)) = reader.field_in_block() {
        rename(rules, old, first_word(new).0);
    }
}

/// `[STRINGS]`: lines such as `HUSTR_1 = The Landing`, which go on past a final backslash.
///
/// Authors space these out, so the section lasts until another begins.
pub(super) fn strings(reader: &mut Reader, rules: &mut Rules) {
    loop {
        let before = reader.clone();
        let Some(line) = reader.line() else { return };
        match field(line).filter(|(name, _)| !name.contains(' ')) {
            Some((name, first)) => {
                rules.strings.insert(name.to_ascii_uppercase(), joined(first, reader));
            }
            None if Section::opened_by(line).is_some() => return *reader = before,
            None => {}
        }
    }
}

fn joined<'a>(mut line: &'a str, reader: &mut Reader<'a>) -> String {
    let mut text = String::with_capacity(line.len());
    while let Some((plain, escaped)) = line.split_once('\\') {
        text.push_str(plain);
        let mut rest = escaped.chars();
        match rest.next() {
            Some('n' | 'N') => text.push('\n'),
            Some(other) => text.push(other),
            None => rest = reader.raw_line().unwrap_or_default().trim().chars(),
        }
        line = rest.as_str();
    }
    text + line
}

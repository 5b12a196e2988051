//! DeHackEd patches, with the sections that Boom added (BEX).
//!
//! A demo was recorded with whatever its port made of the patch, so the ports' habits are kept:
//! only a blank line ends a block, and lines that mean nothing are passed over.

mod blocks;
mod flags;
mod originals;
mod reader;
#[cfg(test)]
mod tests;
mod text;
mod value;

use super::Rules;
use reader::Reader;

/// The bytes of a DeHackEd patch, from a file or a `DEHACKED` lump.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    /// The name of its file, for messages.
    pub name: String,
    /// Its text, in whatever code page it was saved.
    pub bytes: Vec<u8>,
}

/// A patch that cannot be applied.
#[derive(Debug, thiserror::Error)]
#[error("{name}, line {line}: {cause}")]
pub struct PatchError {
    name: String,
    line: usize,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("this is not the text of a DeHackEd patch; save a binary one with DeHackEd 3")]
    NotText,
    #[error("the file is empty; fetch it again")]
    Empty,
    #[error("expected a whole number, found {0:?}")]
    NotANumber(String),
    #[error("expected a line like `{0}`")]
    Malformed(&'static str),
    #[error("Doom has no {0}; correct the patch")]
    Unknown(String),
    #[error("{what} needs {port}, which is not supported yet")]
    Needs { what: String, port: &'static str },
    #[error("INCLUDE is not followed; put that file's text in its place")]
    Include,
}

type Result<T, E = Cause> = std::result::Result<T, E>;

/// What the line that opens a section asks for.
#[derive(Clone, Copy)]
enum Section {
    /// One that begins with a numbered heading, such as `Thing 12`.
    Block(blocks::Block),
    Text,
    Strings,
    Pars,
    CodePointers,
    Sprites,
    Sounds,
    /// Cheats, music and the like, which no demo depends on.
    Ignored,
    Include,
}

impl Section {
    fn opened_by(line: &str) -> Option<Self> {
        use blocks::Block;
        const HEADINGS: [(&str, Section); 18] = [
            ("Thing", Section::Block(Block::Thing)),
            ("Frame", Section::Block(Block::Frame)),
            ("Pointer", Section::Block(Block::Pointer)),
            ("Weapon", Section::Block(Block::Weapon)),
            ("Ammo", Section::Block(Block::Ammo)),
            ("Misc", Section::Block(Block::Misc)),
            ("Text", Section::Text),
            ("Sound", Section::Ignored),
            ("Sprite", Section::Ignored),
            ("Cheat", Section::Ignored),
            ("Include", Section::Include),
            ("[STRINGS]", Section::Strings),
            ("[PARS]", Section::Pars),
            ("[CODEPTR]", Section::CodePointers),
            ("[SPRITES]", Section::Sprites),
            ("[SOUNDS]", Section::Sounds),
            ("[MUSIC]", Section::Ignored),
            ("[HELPER]", Section::Ignored),
        ];
        let (word, rest) = reader::first_word(line);
        let section = value::look_up(&HEADINGS, word)?;
        // Patches hold prose without comment marks, and stray fields such as `Ammo type = 1`.
        let is_numbered = rest.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        let is_heading = match section {
            Self::Block(Block::Misc) | Self::Ignored | Self::Include => !rest.contains('='),
            Self::Block(_) | Self::Text => is_numbered,
            _ => true,
        };
        is_heading.then_some(section)
    }
}

impl Patch {
    /// The limit for a file, and for all `DEHACKED` lumps together.
    pub(crate) const MAX_BYTES: u64 = 16 << 20;

    pub(super) fn apply(&self, rules: &mut Rules) -> Result<(), PatchError> {
        // One character a byte, as `Text` blocks count them, unless a byte order mark says otherwise.
        let (text, ..) = encoding_rs::WINDOWS_1252.decode(&self.bytes);
        let mut reader = Reader::new(&text);
        let applied =
            if text.is_empty() { Err(Cause::Empty) } else { apply_sections(&mut reader, rules) };
        applied.map_err(|cause| PatchError {
            name: self.name.clone(),
            line: reader.line_number(),
            cause,
        })
    }
}

fn apply_sections(reader: &mut Reader, rules: &mut Rules) -> Result<()> {
    if reader.is_binary() {
        return Err(Cause::NotText);
    }
    while let Some(line) = reader.line() {
        let arguments = reader::first_word(line).1;
        match Section::opened_by(line) {
            None => {}
            Some(Section::Block(block)) => block.apply(arguments, reader, rules)?,
            Some(Section::Text) => text::replace(arguments, reader, rules)?,
            Some(Section::Strings) => text::strings(reader, rules),
            Some(Section::Pars) => blocks::pars(reader, rules)?,
            Some(Section::CodePointers) => blocks::code_pointers(reader, rules)?,
            Some(Section::Sprites) => text::rename_all(reader, rules, text::rename_sprite),
            Some(Section::Sounds) => text::rename_all(reader, rules, text::rename_sound),
            Some(Section::Ignored) => while reader.line_in_block().is_some() {},
            Some(Section::Include) => return Err(Cause::Include),
        }
    }
    Ok(())
}

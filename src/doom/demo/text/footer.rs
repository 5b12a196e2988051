//! The footer as a list of pieces, so that a lump can be edited without minding offsets.

use std::fmt::{self, Write};

use super::{Problem, bytes};
use crate::doom::demo::Footer;
use crate::doom::wad::{HEADER_BYTES, Name, WadBuilder};

/// Stands for the name of a lump that has none.
const UNNAMED: &str = "-";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Bytes before or after the WAD.
    Tail,
    /// Bytes in the WAD that belong to no lump.
    Gap,
    Lump(Name),
}

/// A footer's bytes in order, without the WAD's header and directory.
#[derive(Default)]
pub(super) struct Pieces(Vec<(Kind, Vec<u8>)>);

impl Pieces {
    /// A footer that would not come back the same from its lumps is kept as one piece.
    pub fn of(footer: &Footer) -> Self {
        let mut pieces = Self::by_lump(footer)
            .filter(|pieces| pieces.to_bytes() == footer.as_bytes())
            .unwrap_or_else(|| Self(vec![(Kind::Tail, footer.as_bytes().to_vec())]));
        pieces.0.retain(|(kind, bytes)| !bytes.is_empty() || matches!(kind, Kind::Lump(_)));
        pieces
    }

    fn by_lump(footer: &Footer) -> Option<Self> {
        let (all, layout) = (footer.as_bytes(), footer.layout()?);
        let wad = &all[layout.start..];
        let mut pieces = vec![(Kind::Tail, &all[..layout.start])];
        let mut done = HEADER_BYTES;
        for entry in &layout.entries {
            let (start, end) = (entry.offset as usize, usize::try_from(entry.end()).ok()?);
            let is_word = entry
                .name
                .as_bytes()
                .iter()
                .all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
            pieces.push((Kind::Gap, wad.get(done..start)?));
            pieces.push((is_word.then_some(Kind::Lump(entry.name))?, wad.get(start..end)?));
            done = end;
        }
        pieces.push((Kind::Gap, wad.get(done..layout.directory_offset)?));
        pieces.push((Kind::Tail, &all[layout.end()..]));
        let pieces = pieces.into_iter().map(|(kind, bytes)| (kind, bytes.to_vec())).collect();
        (!layout.entries.is_empty()).then_some(Self(pieces))
    }

    pub fn write(&self, text: &mut String) -> fmt::Result {
        self.0.iter().try_for_each(|(kind, bytes)| {
            match kind {
                Kind::Tail => write!(text, "tail"),
                Kind::Gap => write!(text, "gap"),
                Kind::Lump(name) if name.as_bytes().is_empty() => write!(text, "lump {UNNAMED}"),
                Kind::Lump(name) => write!(text, "lump {name}"),
            }?;
            bytes::write(bytes, text)
        })
    }

    pub fn knows(keyword: &str) -> bool {
        matches!(keyword, "tail" | "gap" | "lump" | bytes::CONTINUATION)
    }

    /// Takes a line whose keyword is one that [`Pieces::knows`].
    pub fn read(&mut self, keyword: &str, rest: &str) -> Result<(), Problem> {
        let (kind, rest) = match keyword {
            "tail" => (Kind::Tail, rest),
            "gap" => (Kind::Gap, rest),
            "lump" => match rest.split_once(char::is_whitespace).unwrap_or((rest, "")) {
                (UNNAMED, rest) => (Kind::Lump(Name::default()), rest),
                (name, rest) if (1..=8).contains(&name.len()) => {
                    (Kind::Lump(Name::new(name)), rest)
                }
                _ => {
                    return Err("`lump` takes a name of up to eight letters, then the bytes".into());
                }
            },
            _ => {
                let (_, bytes) =
                    self.0.last_mut().ok_or("`+` must follow a `lump`, `gap` or `tail`")?;
                bytes.extend(bytes::read(rest)?);
                return Ok(());
            }
        };
        self.0.push((kind, bytes::read(rest)?));
        Ok(())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        let mut wad: Option<WadBuilder> = None;
        for (kind, bytes) in &self.0 {
            match kind {
                Kind::Tail if wad.is_none() => before.extend(bytes),
                Kind::Tail => after.extend(bytes),
                Kind::Gap => wad.get_or_insert_default().gap(bytes),
                Kind::Lump(name) => {
                    wad.get_or_insert_default()
                        .lump(&String::from_utf8_lossy(name.as_bytes()), bytes);
                }
            }
        }
        [before, wad.map(|wad| wad.pwad()).unwrap_or_default(), after].concat()
    }
}

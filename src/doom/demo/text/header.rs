//! The header as lines of a name and a value.

use std::fmt::{self, Write};

use super::{Problem, quote};
use crate::doom::demo::{Header, Options, Version};

#[derive(Clone, Copy)]
enum Notation {
    /// The byte plus `first`, up to `last`.
    Number { first: u16, last: u16 },
    /// This many bytes, each `no` (0), `yes` (1), or a number that also means yes.
    Flags(usize),
}

const BYTE: Notation = Notation::Number { first: 0, last: 255 };

/// In the order of the header's bytes.
const FIELDS: [(&str, Notation); 10] = [
    ("version", BYTE),
    ("skill", Notation::Number { first: 1, last: 5 }),
    ("episode", BYTE),
    ("map", BYTE),
    ("deathmatch", Notation::Number { first: 0, last: 2 }),
    ("respawn", Notation::Flags(1)),
    ("fast", Notation::Flags(1)),
    ("nomonsters", Notation::Flags(1)),
    ("viewer", Notation::Number { first: 1, last: 256 }),
    ("players", Notation::Flags(4)),
];

/// The others have values that people would assume.
const REQUIRED: [&str; 2] = ["skill", "map"];

pub(super) fn write(header: &Header, text: &mut String) -> fmt::Result {
    let bytes = header.as_bytes();
    for (offset, (name, notation)) in FIELDS.into_iter().enumerate() {
        text.push_str(name);
        match notation {
            Notation::Number { first, .. } => {
                write!(text, " {}", u16::from(bytes[offset]) + first)?
            }
            Notation::Flags(count) => {
                bytes[offset..][..count].iter().try_for_each(|flag| match flag {
                    0 => write!(text, " no"),
                    1 => write!(text, " yes"),
                    _ => write!(text, " {flag}"),
                })?
            }
        }
        text.push('\n');
    }
    Ok(())
}

/// Collects a header's lines, in any order.
pub(super) struct HeaderReader {
    bytes: [u8; Header::SIZE],
    given: Vec<&'static str>,
}

impl HeaderReader {
    pub fn new() -> Self {
        Self {
            bytes: *Header::new(Options::default(), Version::V1_9).as_bytes(),
            given: Vec::new(),
        }
    }

    pub fn knows(name: &str) -> bool {
        FIELDS.iter().any(|(known, _)| *known == name)
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Problem> {
        let mut fields = FIELDS.into_iter().enumerate();
        let (offset, (name, notation)) =
            fields.find(|(_, field)| field.0 == name).ok_or_else(|| {
                format!("{} is neither a number of tics nor a known name", quote(name))
            })?;
        if self.given.contains(&name) {
            return Err(format!("`{name}` is given twice"));
        }
        self.given.push(name);
        let bytes = notation
            .read(value)
            .map_err(|wanted| format!("`{name}` takes {wanted}, not {}", quote(value)))?;
        self.bytes[offset..][..bytes.len()].copy_from_slice(&bytes);
        match Version::from_byte(self.bytes[0]) {
            None => Err("`version` takes 104 to 109, or 111 for longtics".into()),
            _ if self.bytes.ends_with(&[0; 4]) => Err("`players` needs at least one `yes`".into()),
            _ => Ok(()),
        }
    }

    pub fn finish(&self) -> Result<Header, Problem> {
        if let Some(name) = REQUIRED.iter().find(|name| !self.given.contains(name)) {
            return Err(format!("a `{name}` line must come before this"));
        }
        Header::parse(&self.bytes).map_err(|error| error.to_string())
    }
}

impl Notation {
    /// The bytes, or what should have been written.
    fn read(self, value: &str) -> Result<Vec<u8>, String> {
        match self {
            Self::Number { first, last } => {
                let number = value.parse().ok().filter(|number| (first..=last).contains(number));
                number
                    .map(|number| vec![(number - first) as u8])
                    .ok_or(format!("{first} to {last}"))
            }
            Self::Flags(count) => {
                let flag = |word: &str| match word {
                    "no" => Some(0),
                    "yes" => Some(1),
                    _ => word.parse().ok(),
                };
                let flags: Option<Vec<u8>> = value.split_whitespace().map(flag).collect();
                let wanted =
                    if count == 1 { "yes or no" } else { "yes or no for each of four slots" };
                flags.filter(|flags| flags.len() == count).ok_or(wanted.into())
            }
        }
    }
}

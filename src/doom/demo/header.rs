//! The thirteen bytes that start a demo.

use std::fmt;

use super::{Command, DemoError, Foreign, Mode, Options, Skill, TicInput};

/// A demo's first byte: the release of Doom that recorded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u8);

impl Version {
    /// Doom 1.666.
    pub const V1_666: Self = Self(106);
    /// Doom 1.9, The Ultimate Doom and Final Doom.
    pub const V1_9: Self = Self(109);
    /// Doom 1.9 with all sixteen bits of each turn.
    pub const LONGTICS: Self = Self(111);

    /// `None` unless the byte is 104 to 109, or 111.
    pub fn from_byte(byte: u8) -> Option<Self> {
        matches!(byte, 104..=109 | 111).then_some(Self(byte))
    }

    /// The byte in the file.
    pub fn byte(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::V1_666 => write!(formatter, "Doom 1.666"),
            Self::LONGTICS => write!(formatter, "Doom 1.9 longtics"),
            Self(byte) => write!(formatter, "Doom 1.{}", byte - 100),
        }
    }
}

/// The start of a demo. It keeps its bytes, since any value but 0 can stand for "yes".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    bytes: [u8; Self::SIZE],
    options: Options,
}

impl Header {
    /// A header's length in bytes.
    pub const SIZE: usize = 13;
    const VIEWER: usize = 8;

    /// The header of a new recording, seen by its first player.
    pub fn new(options: Options, version: Version) -> Self {
        let Options { skill, episode, map, mode, respawn, fast, no_monsters, .. } = options;
        let [respawn, fast, no_monsters] = [respawn, fast, no_monsters].map(u8::from);
        let [green, grey, brown, red] = options.players.map(u8::from);
        let (skill, mode) = (skill as u8, mode as u8);
        let viewer = options.slots().next().unwrap_or(0) as u8;
        #[rustfmt::skip]
        let bytes = [
            version.0, skill, episode, map, mode, respawn, fast, no_monsters, viewer,
            green, grey, brown, red,
        ];
        Self { bytes, options: Options { solo_net: false, ..options } }
    }

    /// Reads the header of a whole demo file, and names any other kind of demo.
    pub fn parse(file: &[u8]) -> Result<Self, DemoError> {
        let &first = file.first().ok_or(DemoError::Empty)?;
        if let Some(kind) = Foreign::recognise(file) {
            return Err(DemoError::Foreign(kind));
        }
        // The version bytes are also the letters h to o. A header has small numbers after them.
        let is_text = file.len() > 1 && file.iter().take(Self::SIZE).all(|&byte| byte >= b'\t');
        if Version::from_byte(first).is_none() || is_text {
            return Err(DemoError::not_a_demo(file));
        }
        let bytes: [u8; Self::SIZE] = *file.first_chunk().ok_or(DemoError::CutShort(file.len()))?;
        let [_, skill, episode, map, mode, respawn, fast, no_monsters, _, players @ ..] = bytes;
        let options = Options {
            skill: Skill::from_number(skill.wrapping_add(1))
                .ok_or(DemoError::NoSuchSkill(u16::from(skill) + 1))?,
            episode,
            map,
            mode: *Mode::ALL.get(usize::from(mode)).ok_or(DemoError::NoSuchMode(mode))?,
            respawn: respawn != 0,
            fast: fast != 0,
            no_monsters: no_monsters != 0,
            solo_net: false,
            players: players.map(|present| present != 0),
        };
        options.slots().next().ok_or(DemoError::NoPlayers)?;
        Ok(Self { bytes, options })
    }

    /// The bytes in the file.
    pub fn as_bytes(&self) -> &[u8; Self::SIZE] {
        &self.bytes
    }

    /// The release of Doom that the demo is for.
    pub fn version(&self) -> Version {
        Version(self.bytes[0])
    }

    /// The game's options. Only [`Demo::options`](super::Demo::options) knows `solo_net`.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The slot of the player who recorded. Falls back on the first player if that slot is empty.
    pub fn viewer(&self) -> usize {
        let named = usize::from(self.bytes[Self::VIEWER]);
        self.options.slots().min_by_key(|&slot| slot != named).unwrap_or(0)
    }

    /// Whether turns keep all sixteen bits.
    pub fn longtics(&self) -> bool {
        self.version() == Version::LONGTICS
    }

    pub(super) fn command_bytes(&self) -> usize {
        if self.longtics() { 5 } else { 4 }
    }

    /// The bytes of input in one tic.
    pub fn tic_bytes(&self) -> usize {
        self.command_bytes() * self.options.slots().count()
    }

    /// Appends one tic's bytes, and returns the input that they read back as.
    ///
    /// A recorder must play what is returned, not what it passed.
    pub fn encode_tic(&self, input: &TicInput, bytes: &mut Vec<u8>) -> TicInput {
        let start = bytes.len();
        for slot in self.options.slots() {
            input[slot].encode(self.longtics(), bytes);
        }
        self.decode_tic(&bytes[start..])
    }

    #[inline]
    pub(super) fn decode_tic(&self, mut bytes: &[u8]) -> TicInput {
        let mut input = TicInput::default();
        for slot in self.options.slots() {
            let (command, rest) = bytes.split_at(self.command_bytes());
            input[slot] = Command::decode(command);
            bytes = rest;
        }
        input
    }
}

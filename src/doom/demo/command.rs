//! What a player does in one tic.

use serde::{Deserialize, Serialize};

/// One player's input for one tic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Command {
    /// Forward thrust: 25 walks, 50 runs, negative goes backward.
    pub forward: i8,
    /// Sideways thrust: 24 walks, 40 runs, positive is to the right.
    pub side: i8,
    /// Turn to the left, in 65,536ths of a circle.
    pub turn: i16,
    /// [`Command::FIRE`] and the other button bits.
    pub buttons: u8,
}

/// Every player's input for one tic, by slot. Empty slots hold the default command.
pub type TicInput = [Command; 4];

impl Command {
    /// The fire button.
    pub const FIRE: u8 = 1;
    /// The use button.
    pub const USE: u8 = 2;
    /// Asks for the weapon in [`Command::WEAPON_MASK`].
    pub const CHANGE_WEAPON: u8 = 4;
    /// The number of the weapon asked for, one less than its key.
    pub const WEAPON_MASK: u8 = 7 << Self::WEAPON_SHIFT;
    /// Where the weapon's number starts.
    pub const WEAPON_SHIFT: u8 = 3;
    /// The other bits mean pause or save instead of fire, use and weapon.
    pub const SPECIAL: u8 = 0x80;
    /// The buttons that pause and unpause.
    pub const PAUSE: u8 = Self::SPECIAL | 1;

    /// Reads four bytes, or five in a longtics demo.
    #[inline]
    pub(super) fn decode(bytes: &[u8]) -> Self {
        let (forward, side, turn, buttons) = match *bytes {
            [forward, side, high, buttons] => (forward, side, [0, high], buttons),
            [forward, side, low, high, buttons] => (forward, side, [low, high], buttons),
            _ => unreachable!("a command has four or five bytes"),
        };
        Self { forward: forward as i8, side: side as i8, turn: i16::from_le_bytes(turn), buttons }
    }

    /// The nearest command that a demo can hold.
    ///
    /// A forward move of -128 would read as the end marker, and without longtics only the high
    /// byte of the turn is kept.
    #[must_use]
    pub fn as_recorded(self, longtics: bool) -> Self {
        let turn = if longtics { self.turn } else { self.turn.wrapping_add(0x80) & !0xff };
        Self { forward: self.forward.max(-i8::MAX), turn, ..self }
    }

    pub(super) fn encode(self, longtics: bool, bytes: &mut Vec<u8>) {
        let Self { forward, side, turn, buttons } = self.as_recorded(longtics);
        bytes.extend([forward as u8, side as u8]);
        bytes.extend(&turn.to_le_bytes()[usize::from(!longtics)..]);
        bytes.push(buttons);
    }
}

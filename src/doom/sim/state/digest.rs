//! The hash function of the game's state. `docs/state-hash.md` defines it, and seals depend on it.

/// A running 64-bit hash of 32-bit words, taken four at a time.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub(crate) struct Digest(u64);

const KEY: u64 = 0x9e37_79b9_7f4a_7c15;

impl Digest {
    pub const NEW: Self = Self(0xd1b5_4a32_d192_ed03);

    #[inline(always)]
    pub fn add(self, [a, b, c, d]: [i32; 4]) -> Self {
        let pair = |low: i32, high: i32| u64::from(low as u32) | u64::from(high as u32) << 32;
        self.mix(pair(a, b), pair(c, d))
    }

    /// The same as [`Digest::add`] of the halves of two numbers, low half first.
    #[inline(always)]
    pub fn mix(self, first: u64, second: u64) -> Self {
        let product = u128::from(first ^ KEY) * u128::from(second ^ self.0);
        Self(product as u64 ^ (product >> 64) as u64)
    }

    /// Adds a count, then that many groups.
    pub fn add_list(self, groups: impl ExactSizeIterator<Item = [i32; 4]>) -> Self {
        let count = groups.len() as i32;
        groups.fold(self.add([count, 0, 0, 0]), Self::add)
    }

    pub fn value(self) -> u64 {
        self.0
    }
}

/// Four bytes as a word, the first lowest.
#[inline(always)]
pub(super) fn bytes(bytes: [u8; 4]) -> i32 {
    i32::from_le_bytes(bytes)
}

/// Two 16-bit numbers as a word, the first lowest.
#[inline(always)]
pub(super) fn halves(low: i16, high: i16) -> i32 {
    i32::from(low as u16) | i32::from(high) << 16
}

/// Truth values as a word, the first in the lowest bit.
#[inline(always)]
pub(super) fn bits<const N: usize>(bits: [bool; N]) -> i32 {
    bits.into_iter().rev().fold(0, |word, bit| word << 1 | i32::from(bit))
}

/// An odd multiplier that stands for one place where an actor can be named, so that a table of
/// such places has a hash that is cheap to keep: the sum of each weight times the actor's serial.
#[inline(always)]
pub(super) fn weight(table: i32, place: u32) -> u64 {
    Digest::NEW.add([table, place as i32, place as i32, 0]).value() | 1
}

/// Updates such a sum when a place names `new` instead of `old`.
#[inline(always)]
pub(super) fn reweigh(sum: &mut u64, weight: u64, old: u32, new: u32) {
    *sum = sum.wrapping_add(weight.wrapping_mul(u64::from(new).wrapping_sub(old.into())));
}

//! The default state hash.

use serde::Serialize;

use super::walk::{Group, Leaf, Visitor, walk};

/// Hashes any serde value, with the same result on every platform and in every release.
///
/// The value becomes 64-bit words, in the order in which it serialises:
///
/// | Value | Words |
/// |---|---|
/// | Integer, `bool`, `char` | Its value, sign-extended. 128-bit integers give two, low first. |
/// | Float | Its bits as an `f64`; any NaN gives all ones |
/// | String | Each UTF-8 byte, then their number |
/// | Struct, tuple, array, `()` | The fields |
/// | Enum, `Option` | The variant's index (`None` is 0), then its fields |
/// | Sequence | The elements, then their number |
/// | Map | The wrapping sum of the hashes of its (key, value) pairs, then their number |
///
/// The hash starts at 0, and each word makes it `mix((hash ^ word) + 0x9E3779B97F4A7C15)`, where
/// `mix` is SplitMix64's finaliser. Names play no part, and nor does the order of a map. Serde
/// shows a `HashSet` as a sequence, so its order does: use a `BTreeSet`.
///
/// # Panics
///
/// If the value's own `Serialize` returns an error.
pub fn hash_value(value: &(impl Serialize + ?Sized)) -> u64 {
    let mut hasher = Hasher::default();
    walk(value, &mut hasher);
    hasher.hash
}

/// Chains one more word onto a hash. Stored files depend on this exact function.
pub(super) fn chain(hash: u64, word: u64) -> u64 {
    let mut mixed = (hash ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}

/// The bits of a float. Those of a NaN differ between processors, so all NaNs count as one.
fn float_bits(value: f64) -> u64 {
    if value.is_nan() { u64::MAX } else { value.to_bits() }
}

#[derive(Default)]
struct Hasher {
    /// Inside a map and between its entries, the sum so far.
    hash: u64,
    /// What `hash` was when each open map and entry began.
    outer: Vec<u64>,
}

impl Hasher {
    fn word(&mut self, word: u64) {
        self.hash = chain(self.hash, word);
    }

    fn wide(&mut self, words: u128) {
        self.word(words as u64);
        self.word((words >> 64) as u64);
    }

    /// Goes back to the hash of the enclosing group, and returns that of the one just closed.
    fn leave(&mut self) -> u64 {
        std::mem::replace(&mut self.hash, self.outer.pop().unwrap_or_default())
    }
}

impl Visitor for Hasher {
    #[inline]
    fn leaf(&mut self, leaf: Leaf) {
        match leaf {
            Leaf::Unit => {}
            Leaf::Bool(value) => self.word(value.into()),
            Leaf::Signed(value) => self.word(value as u64),
            Leaf::Unsigned(value) => self.word(value),
            Leaf::WideSigned(value) => self.wide(value as u128),
            Leaf::WideUnsigned(value) => self.wide(value),
            Leaf::Single(value) => self.word(float_bits(value.into())),
            Leaf::Double(value) => self.word(float_bits(value)),
            Leaf::Char(value) => self.word(value.into()),
            Leaf::Text(text) => {
                text.bytes().for_each(|byte| self.word(byte.into()));
                self.word(text.len() as u64);
            }
        }
    }

    #[inline]
    fn open(&mut self, group: Group) {
        match group {
            Group::Record | Group::Sequence => {}
            Group::Variant { index, .. } => self.word(index.into()),
            Group::Map | Group::Entry => self.outer.push(std::mem::take(&mut self.hash)),
        }
    }

    #[inline]
    fn close(&mut self, group: Group, parts: usize) {
        match group {
            Group::Record | Group::Variant { .. } => {}
            Group::Sequence => self.word(parts as u64),
            Group::Entry => self.hash = self.leave().wrapping_add(self.hash),
            Group::Map => {
                let sum = self.leave();
                self.word(sum);
                self.word(parts as u64);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, HashMap};

    use super::*;

    fn of_words(words: &[u64]) -> u64 {
        words.iter().copied().fold(0, chain)
    }

    #[test]
    fn the_mixer_gives_the_first_output_of_splitmix64() {
        assert_eq!(chain(0, 0), 0xE220_A839_7B1D_CDAF);
    }

    #[test]
    fn values_become_the_documented_words() {
        let value = (-1_i8, true, 'a', 1_u128 << 64, 0.5_f32, "hi", (), Some(7_u8), vec![9_u16]);
        let words = [u64::MAX, 1, 97, 0, 1, 0.5_f64.to_bits(), 104, 105, 2, 1, 7, 9, 1];
        assert_eq!(hash_value(&value), of_words(&words));

        let sum = of_words(&[1, 2]).wrapping_add(of_words(&[3, 4]));
        assert_eq!(hash_value(&(5, BTreeMap::from([(1, 2), (3, 4)]))), of_words(&[5, sum, 2]));
    }

    #[test]
    fn the_order_of_a_map_and_the_kind_of_nan_play_no_part() {
        let map = || (0..100).map(|key| (key, key * 3)).collect::<HashMap<_, _>>();
        assert_eq!(hash_value(&map()), hash_value(&map()));
        assert_eq!(hash_value(&f64::NAN), hash_value(&-f64::NAN));
    }

    #[test]
    fn moving_an_element_to_the_next_list_changes_the_hash() {
        assert_ne!(hash_value(&(vec![0, 0], vec![0])), hash_value(&(vec![0], vec![0, 0])));
    }
}

//! The hash of every tic.

use serde::{Deserialize, Serialize};

use super::{Game, hash::chain};

/// A 32-bit hash for the start (tic 0) and for every tic after it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Trail(Vec<u32>);

impl Trail {
    /// What a trail holds for the game's present state: the halves of its state hash, XORed.
    #[inline]
    pub fn hash_of(game: &impl Game) -> u32 {
        let hash = game.state_hash();
        (hash >> 32) as u32 ^ hash as u32
    }

    /// Adds the game's present state as the next tic, and returns its hash.
    #[inline]
    pub fn push(&mut self, game: &impl Game) -> u32 {
        let hash = Self::hash_of(game);
        self.0.push(hash);
        hash
    }

    /// The hashes, indexed by tic.
    pub fn hashes(&self) -> &[u32] {
        &self.0
    }

    /// The last tic, which is also the number of inputs.
    pub fn tics(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    /// One hash for the whole run: [`hash_value`](super::hash_value) of the list of hashes.
    ///
    /// It needs nothing but the trail, so segments verified apart vouch for it together.
    pub fn final_hash(&self) -> u64 {
        let chained = self.0.iter().fold(0, |hash, &next| chain(hash, next.into()));
        chain(chained, self.0.len() as u64)
    }
}

impl From<Vec<u32>> for Trail {
    fn from(hashes: Vec<u32>) -> Self {
        Self(hashes)
    }
}

#[cfg(test)]
mod tests {
    use super::{super::hash_value, *};

    #[test]
    fn the_final_hash_is_the_documented_one_and_depends_on_order() {
        let trail = Trail::from(vec![1, 2, 3]);
        assert_eq!(trail.final_hash(), hash_value(trail.hashes()));
        assert_ne!(trail.final_hash(), Trail::from(vec![2, 1, 3]).final_hash());
    }
}

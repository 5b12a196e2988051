//! A list that knows which of its members need a turn, and keeps the sum of their hashes.

use serde::{Deserialize, Serialize};

/// How many tics ahead a turn can be booked. A longer rest is broken by an idle turn.
const HORIZON: usize = 32;

/// Members in creation order.
///
/// One mark stands for both "has a turn in this tic" and "must be hashed again". Writing to a
/// member marks it, so a member that is disturbed ahead of the pass gets its turn. A needless
/// turn must do nothing, which is why a booking is never withdrawn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Roster<T> {
    members: Vec<T>,
    #[serde(skip)]
    marks: Vec<u64>,
    /// For each word of marks, those of the coming tics.
    #[serde(skip)]
    bookings: Vec<[u64; HORIZON]>,
    #[serde(skip)]
    hashes: Vec<u64>,
    #[serde(skip)]
    sum: u64,
}

impl<T> Roster<T> {
    pub fn new() -> Self {
        Self {
            members: Vec::new(),
            marks: Vec::new(),
            bookings: Vec::new(),
            hashes: Vec::new(),
            sum: 0,
        }
    }

    #[inline]
    pub fn members(&self) -> &[T] {
        &self.members
    }

    /// The only way to change a member.
    #[inline]
    pub fn edit(&mut self, index: usize) -> &mut T {
        self.marks[index / 64] |= 1 << (index % 64);
        &mut self.members[index]
    }

    /// For a member's caches alone.
    #[inline]
    pub fn edit_unmarked(&mut self, index: usize) -> &mut T {
        &mut self.members[index]
    }

    pub fn push(&mut self, member: T) -> usize {
        let index = self.members.len();
        self.members.push(member);
        self.hashes.push(0);
        if index / 64 == self.marks.len() {
            self.marks.push(0);
            self.bookings.push([0; HORIZON]);
        }
        self.edit(index);
        index
    }

    /// The first marked member in a range.
    #[inline]
    pub fn next_marked(&self, from: usize, until: usize) -> Option<usize> {
        let mut word = from / 64;
        let mut marks = self.marks.get(word)? & u64::MAX << (from % 64);
        while marks == 0 {
            word += 1;
            marks = *self.marks.get(word).filter(|_| word * 64 < until)?;
        }
        Some(word * 64 + marks.trailing_zeros() as usize).filter(|&index| index < until)
    }

    /// Hashes the marked members and books their turns, then marks those whose turn is in the tic
    /// `next`. `rest` gives how many tics from `next` a member can rest for. One that cannot stays
    /// marked, so this can be repeated.
    #[inline]
    pub fn settle(
        &mut self,
        next: i32,
        hash: impl Fn(&[T], &T) -> u64,
        rest: impl Fn(&T) -> Option<u32>,
    ) {
        let (mut sum, all) = (self.sum, &self.members[..]);
        let hashes = &mut self.hashes[..all.len()];
        for (word, (marks, bookings)) in self.marks.iter_mut().zip(&mut self.bookings).enumerate() {
            let mut left = *marks;
            while left != 0 {
                let (index, others) =
                    (word * 64 + left.trailing_zeros() as usize, left & (left - 1));
                if let Some(tics) = rest(&all[index]) {
                    bookings[(next as usize + (tics as usize).min(HORIZON - 1)) % HORIZON] |=
                        left ^ others;
                }
                let hash = hash(all, &all[index]);
                sum = sum
                    .wrapping_add(hash)
                    .wrapping_sub(std::mem::replace(&mut hashes[index], hash));
                left = others;
            }
            *marks = std::mem::take(&mut bookings[next as usize % HORIZON]);
        }
        self.sum = sum;
    }

    /// The sum of the members' hashes when they were last settled.
    pub fn sum(&self) -> u64 {
        self.sum
    }

    /// Keeps the members that `keep` accepts, perhaps changed, and forgets all bookings and hashes.
    pub fn rebuild(&mut self, keep: impl FnMut(&mut T) -> bool) {
        self.members.retain_mut(keep);
        let count = self.members.len();
        self.marks.clear();
        self.marks.extend(
            (0..count).step_by(64).map(|first| u64::MAX >> (first + 64).saturating_sub(count)),
        );
        self.bookings.clear();
        self.bookings.resize(self.marks.len(), [0; HORIZON]);
        self.hashes.clear();
        self.hashes.resize(count, 0);
        self.sum = 0;
    }

    pub fn hash_of(&self, index: usize) -> u64 {
        self.hashes[index]
    }

    pub fn memory_bytes(&self) -> usize {
        self.members.len() * (size_of::<T>() + 8 + HORIZON / 8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_member_gets_its_turn_when_its_rest_ends_however_long() {
        let due = [3, 31, 32, 33, 100];
        let mut roster = Roster::new();
        due.into_iter().cycle().take(150).for_each(|tic| _ = roster.push(tic));
        for tic in 0..120 {
            roster.settle(tic, |_, _| 0, |&due| u32::try_from(due - tic).ok());
            for (index, _) in roster.members().iter().enumerate().filter(|(_, due)| **due == tic) {
                assert_eq!(roster.next_marked(index, index + 1), Some(index));
            }
        }
        assert_eq!(roster.next_marked(0, 150), None);
    }
}

//! The table of which sectors cannot see which.

#[derive(Debug)]
pub(super) struct Reject {
    bits: Vec<u8>,
    lump_bytes: usize,
}

/// Where a set bit was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rejection {
    InLump,
    PastLump,
}

impl Reject {
    /// Vanilla reads a short lump on into the header of the next block of its heap, which is the
    /// one that holds the sectors' lists of lines.
    pub fn new(mut lump: Vec<u8>, sectors: usize, listed_lines: usize) -> Self {
        let lump_bytes = lump.len();
        if lump_bytes < (sectors * sectors).div_ceil(8) {
            let heap_header = [24 + 4 * listed_lines as u32, 0, 50, 0x1d_4a11];
            lump.extend(heap_header.map(u32::to_le_bytes).as_flattened());
        }
        Self { bits: lump, lump_bytes }
    }

    #[inline]
    pub fn get(&self, bit: usize) -> Option<Rejection> {
        let place = if bit / 8 < self.lump_bytes { Rejection::InLump } else { Rejection::PastLump };
        (self.bits.get(bit / 8)? >> (bit % 8) & 1 != 0).then_some(place)
    }

    pub fn memory_bytes(&self) -> usize {
        self.bits.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_lump_runs_on_into_the_heap_and_then_zeros() {
        let reject = Reject::new(vec![1], 100, 2);
        let set: Vec<usize> =
            (0..10_000).filter(|&bit| reject.get(bit).is_some()).take(5).collect();
        assert_eq!(set, [0, 8 + 5, 72 + 1, 72 + 4, 72 + 5]);
        assert!(!(136..10_000).any(|bit| reject.get(bit).is_some()));
    }
}

//! Finds the sector at a point without descending the whole tree.
//!
//! A grid of squares remembers, for each square that has been asked about, the deepest branch that
//! all of its points reach.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{Branch, Grid, SectorId, Tree};
use crate::doom::math::{Fixed, Ray, Vector};

/// A square's width is one shifted left by this, in 16.16.
const SHIFT: u32 = 21;

#[derive(Debug)]
pub(super) struct Locator {
    /// One raw unit past a multiple of the width: a point on an upright or level partition counts
    /// as below it, and partitions tend to lie on such multiples.
    origin: Vector,
    columns: u32,
    /// 0 if unknown, else one more than a node's number or than a sector's with [`Branch::LEAF`].
    /// Threads that race to fill a square write the same value.
    squares: Vec<AtomicU32>,
}

impl Locator {
    pub fn new(grid: &Grid) -> Self {
        let count =
            |cells: i32| (((cells as u32) << (Grid::SHIFT - SHIFT)) + 1).min(1 << (32 - SHIFT));
        let (columns, rows) = (count(grid.columns), count(grid.rows));
        Self {
            origin: grid.origin.map(|edge| Fixed((edge.0 >> SHIFT << SHIFT) + 1)),
            columns,
            squares: (0..columns * rows).map(|_| AtomicU32::new(0)).collect(),
        }
    }

    #[inline(always)]
    pub fn sector_at(&self, tree: &Tree, point: Vector) -> SectorId {
        let offset = point - self.origin;
        let (column, row) = (offset.x.0 as u32 >> SHIFT, offset.y.0 as u32 >> SHIFT);
        let square = self
            .squares
            .get((row * self.columns + column) as usize)
            .filter(|_| column < self.columns);
        match square.map(|square| square.load(Relaxed)) {
            Some(known) if known > Branch::LEAF => SectorId(known - Branch::LEAF - 1),
            _ => self.descend(tree, square, point),
        }
    }

    #[inline(never)]
    fn descend(&self, tree: &Tree, square: Option<&AtomicU32>, point: Vector) -> SectorId {
        let Some(square) = square else { return tree.descend(tree.root, point) };
        let start = Branch(square.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
            let corner =
                self.origin + (point - self.origin).map(|part| Fixed(part.0 >> SHIFT << SHIFT));
            let start = shared_start(tree, corner);
            square.store(start + 1, Relaxed);
            start
        }));
        if start.is_subsector() {
            SectorId(start.index() as u32)
        } else {
            tree.descend(start, point)
        }
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.squares[..])
    }
}

#[cold]
fn shared_start(tree: &Tree, corner: Vector) -> u32 {
    let fork = deepest_shared(tree, tree.root, corner);
    only_sector(tree, fork, corner, &mut 16).map_or(fork.0, |sector| Branch::LEAF | sector.0)
}

fn deepest_shared(tree: &Tree, mut branch: Branch, corner: Vector) -> Branch {
    while !branch.is_subsector() {
        let node = &tree.nodes[branch.index()];
        let Some(behind) = side_of_square(&node.partition, corner) else { break };
        branch = node.children[usize::from(behind)];
    }
    branch
}

/// The sector of every subsector under a fork that the square can reach, if they have just one.
/// Most partitions run through the middle of a room.
fn only_sector(tree: &Tree, fork: Branch, corner: Vector, patience: &mut u32) -> Option<SectorId> {
    if fork.is_subsector() {
        return Some(tree.subsectors[fork.index()].sector);
    }
    *patience = patience.checked_sub(1)?;
    let [front, back] = tree.nodes[fork.index()].children;
    let mut under =
        |child| only_sector(tree, deepest_shared(tree, child, corner), corner, patience);
    under(front).filter(|&sector| under(back) == Some(sector))
}

/// The side that the rounding test gives for every point of a square, if that is sure.
#[inline(always)]
fn side_of_square(partition: &Ray, low: Vector) -> Option<bool> {
    const SPAN: i32 = (1 << SHIFT) - 1;
    const ROUNDING: i64 = 2 << 16;
    let high = Vector::new(Fixed(low.x.0.checked_add(SPAN)?), Fixed(low.y.0.checked_add(SPAN)?));
    if partition.is_straight() {
        let behind = partition.is_behind_partition(low);
        return (partition.is_behind_partition(high) == behind).then_some(behind);
    }
    let Ray { start, delta } = *partition;
    let (west, south) = (low.x.0.checked_sub(start.x.0)?, low.y.0.checked_sub(start.y.0)?);
    west.max(south).checked_add(SPAN)?;
    let (run, rise, span) =
        (i64::from(delta.x.whole()), i64::from(delta.y.whole()), i64::from(SPAN));
    let depth = run * i64::from(south) - rise * i64::from(west);
    let least = depth + span * (run.min(0) - rise.max(0));
    let most = depth + span * (run.max(0) - rise.min(0));
    (least >= ROUNDING || most <= -ROUNDING).then_some(depth > 0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 4000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn a_squares_side_is_that_of_each_of_its_points(
            start in [-40i16..40, -40i16..40],
            delta in [-3i16..3, -3i16..3],
            inside in prop::array::uniform2(prop_oneof![Just(1), Just(1 << SHIFT), 1..1 << SHIFT]),
        ) {
            let start = Vector::units(start[0], start[1]);
            let partition = Ray { start, delta: Vector::units(delta[0], delta[1]) };
            if let Some(behind) = side_of_square(&partition, Vector::new(Fixed(1), Fixed(1))) {
                let point = Vector::new(Fixed(inside[0]), Fixed(inside[1]));
                prop_assert_eq!(partition.is_behind_partition(point), behind);
            }
        }
    }
}

//! The BSP tree.

use std::ops::Range;

use super::error::{Flaw, in_range};
use super::{Line, LineId, Lists, SectorId};
use crate::doom::math::{Bounds, Ray, Vector};

/// A node or a subsector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Branch(pub(super) u32);

impl Branch {
    pub(super) const LEAF: u32 = 1 << 31;

    /// Whether it is a subsector.
    pub fn is_subsector(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    /// Its place among the tree's nodes, or among its subsectors.
    pub fn index(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }
}

/// A split of the plane in two.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The dividing line.
    pub partition: Ray,
    /// What lies in front of it, and behind.
    pub children: [Branch; 2],
}

/// A convex part of a sector.
#[derive(Clone, Debug)]
pub struct Subsector {
    /// The sector.
    pub sector: SectorId,
    /// Its walls, as places among the tree's segments.
    pub segments: Range<u32>,
}

/// The part of one side of a line that borders one subsector.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    /// Its left end, seen from the subsector.
    pub start: Vector,
    /// Its right end.
    pub end: Vector,
    /// The line.
    pub line: LineId,
    /// Whether it is of the line's back side.
    pub is_back: bool,
}

/// A line that could block sight.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Obstacle {
    pub ray: Ray,
    /// The sectors on its two sides, or none if nothing sees through it.
    pub between: Option<[SectorId; 2]>,
    pub subsector: Branch,
}

/// A map's nodes, subsectors and segments. It is known to be a tree, no deeper than
/// [`Tree::MAX_DEPTH`].
#[derive(Debug)]
pub struct Tree {
    /// Where a descent starts.
    pub root: Branch,
    /// The nodes.
    pub nodes: Vec<Node>,
    /// For each node, the boxes around its two children.
    pub node_bounds: Vec<[Bounds; 2]>,
    /// The subsectors.
    pub subsectors: Vec<Subsector>,
    /// The segments.
    pub segments: Vec<Segment>,
    /// By subsector.
    pub(crate) obstacles: Lists<Obstacle>,
    /// For each node and then each subsector: twice its parent's number, plus one if it is behind.
    parents: Vec<u32>,
}

const NO_PARENT: u32 = u32::MAX;

impl Tree {
    /// Real trees are about 30 deep.
    pub const MAX_DEPTH: usize = 2048;

    pub(super) fn new(
        (nodes, node_bounds): (Vec<Node>, Vec<[Bounds; 2]>),
        spans: Vec<Range<u32>>,
        segments: Vec<Segment>,
        lines: &[Line],
    ) -> Result<Self, Flaw> {
        if spans.is_empty() {
            return Err("it has no nodes; run a node builder on it".into());
        }
        let root = Branch(nodes.len().checked_sub(1).map_or(Branch::LEAF, |last| last as u32));
        let mut tree = Self {
            root,
            parents: vec![NO_PARENT; nodes.len() + spans.len()],
            nodes,
            node_bounds,
            subsectors: Vec::with_capacity(spans.len()),
            segments,
            obstacles: Lists::new(),
        };
        if spans.iter().map(|span| span.len()).sum::<usize>()
            > 2 * tree.segments.len() + spans.len()
        {
            return Err("its subsectors share their segments".into());
        }
        for span in spans {
            tree.add_subsector(span, lines)?;
        }
        tree.find_parents()?;
        Ok(tree)
    }

    fn add_subsector(&mut self, span: Range<u32>, lines: &[Line]) -> Result<(), Flaw> {
        let number = self.subsectors.len();
        let last = span.end.max(span.start.saturating_add(1)) - 1;
        in_range(last as usize, self.segments.len(), ("subsector", number), "segment")?;
        let first = self.segments[span.start as usize];
        let line = &lines[first.line.index()];
        let sector = line.back.filter(|_| first.is_back).unwrap_or(line.front);
        for segment in span.clone() {
            let line = &lines[self.segments[segment as usize].line.index()];
            let between = line.across_from(line.front).map(|back| [line.front, back]);
            if between.is_none_or(|[front, back]| front != back) {
                let subsector = Branch(Branch::LEAF | number as u32);
                self.obstacles.push(Obstacle { ray: line.ray, between, subsector });
            }
        }
        self.obstacles.end_list();
        self.subsectors.push(Subsector { sector, segments: span });
        Ok(())
    }

    fn find_parents(&mut self) -> Result<(), Flaw> {
        let mut pending = vec![(self.root, 0)];
        while let Some((branch, depth)) = pending.pop() {
            if branch.is_subsector() {
                continue;
            }
            if depth == Self::MAX_DEPTH {
                return Err(format!("its nodes are past the limit of {depth} deep"));
            }
            let holder = ("node", branch.index());
            for (side, child) in self.nodes[branch.index()].children.into_iter().enumerate() {
                if child.is_subsector() {
                    in_range(child.index(), self.subsectors.len(), holder, "subsector")?;
                } else {
                    in_range(child.index(), self.nodes.len(), holder, "node")?;
                    if child == self.root || self.parents[child.index()] != NO_PARENT {
                        return Err(format!("its nodes form a cycle at node {}", child.index()));
                    }
                }
                let place = self.place_among_parents(child);
                self.parents[place] = branch.0 * 2 + side as u32;
                pending.push((child, depth + 1));
            }
        }
        Ok(())
    }

    fn place_among_parents(&self, branch: Branch) -> usize {
        branch.index() + if branch.is_subsector() { self.nodes.len() } else { 0 }
    }

    /// The node above a branch, and whether the branch is behind it.
    #[inline]
    pub(crate) fn parent(&self, branch: Branch) -> Option<(Branch, bool)> {
        let parent = self.parents[self.place_among_parents(branch)];
        (parent != NO_PARENT).then_some((Branch(parent / 2), parent % 2 == 1))
    }

    /// The sector that holds a point, which is known to lie under `branch`.
    #[inline]
    pub(super) fn descend(&self, mut branch: Branch, point: Vector) -> SectorId {
        while !branch.is_subsector() {
            let node = &self.nodes[branch.index()];
            branch = node.children[usize::from(node.partition.is_behind_partition(point))];
        }
        self.subsectors[branch.index()].sector
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.node_bounds[..])
            + size_of_val(&self.subsectors[..])
            + size_of_val(&self.segments[..])
            + size_of_val(&self.parents[..])
            + self.obstacles.memory_bytes()
    }
}

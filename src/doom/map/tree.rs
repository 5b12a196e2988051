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
    pub(crate) ascent: Ascent,
}

/// The way up from a node or subsector: twice its parent's number, plus one if it is behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ascent(u32);

impl Ascent {
    /// Leads past the last node.
    pub(super) const NONE: Self = Self(u32::MAX);

    pub fn node(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_behind(self) -> bool {
        self.0 % 2 == 1
    }
}

/// A convex part of a sector.
#[derive(Clone, Debug)]
pub struct Subsector {
    /// The sector.
    pub sector: SectorId,
    /// Its walls, as places among the tree's segments.
    pub segments: Range<u32>,
    pub(crate) ascent: Ascent,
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
    pub subsector: u32,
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
}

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
                let subsector = number as u32;
                self.obstacles.push(Obstacle { ray: line.ray, between, subsector });
            }
        }
        self.obstacles.end_list();
        self.subsectors.push(Subsector { sector, segments: span, ascent: Ascent::NONE });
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
                let ascent = Ascent(branch.0 * 2 + side as u32);
                if child.is_subsector() {
                    in_range(child.index(), self.subsectors.len(), holder, "subsector")?;
                    self.subsectors[child.index()].ascent = ascent;
                } else {
                    in_range(child.index(), self.nodes.len(), holder, "node")?;
                    let earlier = std::mem::replace(&mut self.nodes[child.index()].ascent, ascent);
                    if child == self.root || earlier != Ascent::NONE {
                        return Err(format!("its nodes form a cycle at node {}", child.index()));
                    }
                }
                pending.push((child, depth + 1));
            }
        }
        Ok(())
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
            + self.obstacles.memory_bytes()
    }
}

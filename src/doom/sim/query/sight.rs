//! Whether one actor can see another.
//!
//! Vanilla walks the BSP tree and narrows a wedge of slopes at each line that it crosses. The
//! answer does not depend on the order of the lines, only on which the walk reaches. So the lines
//! that blocked an actor's view last time are tried first.

use std::cmp::Ordering;

use crate::doom::map::{Ascent, Branch, Node, Obstacle, Rejection, Tree};
use crate::doom::math::{Fixed, Ray, Vector};
use crate::doom::sim::state::{Opening, Sectors};
use crate::doom::sim::{ActorId, Context, Oddity};

/// The branches that a walk has yet to enter.
pub(crate) type Stack = Vec<Branch>;

/// The obstacles that set the top and bottom of a wedge, counted from 1.
type Hint = [u32; 2];

#[derive(Clone, Copy)]
struct Sightline {
    ray: Ray,
    end: Vector,
    eye: Fixed,
    /// The rise over the whole length to the highest and lowest point that may be visible.
    top: Fixed,
    bottom: Fixed,
    limits: Hint,
}

/// Whether the REJECT table lets `looker` see `target`.
#[inline]
pub(crate) fn may_see(cx: &mut Context, looker: ActorId, target: ActorId) -> bool {
    let rejection = cx.map.rejection(cx[looker].sector, cx[target].sector);
    if rejection == Some(Rejection::PastLump) {
        cx.note(Oddity::RejectOverrun);
    }
    rejection.is_none()
}

#[inline]
pub(crate) fn can_see(cx: &mut Context, looker: ActorId, target: ActorId) -> bool {
    may_see(cx, looker, target) && has_line_of_sight(cx, looker, target)
}

/// The part of [`can_see`] that comes after [`may_see`].
pub(crate) fn has_line_of_sight(cx: &mut Context, looker: ActorId, target: ActorId) -> bool {
    let (from, to) = (&cx[looker], &cx[target]);
    let eye = from.top() - (from.height >> 2);
    let mut sightline = Sightline {
        ray: Ray::between(from.position, to.position),
        end: to.position,
        eye,
        top: to.top() - eye,
        bottom: to.z - eye,
        limits: [0; 2],
    };
    let (tree, sectors) = (&cx.map.tree, &cx.level.sectors);
    let hint = cx.level.actors.sight_hint(looker);
    if sightline.is_blocked_again(*hint, tree, sectors) {
        return false;
    }
    let clear = sightline.walk(tree, sectors, &mut cx.scratch.branches);
    *hint = if clear { [0; 2] } else { sightline.limits };
    clear
}

impl Sightline {
    /// The side of a node that the walk enters first, and whether it enters the other too.
    #[inline(always)]
    fn sides_of(&self, node: &Node) -> (bool, bool) {
        let [start, end] = node.partition.sides_for_sight([self.ray.start, self.end]);
        (start.is_gt(), end.is_eq() | (end.is_gt() != start.is_gt()))
    }

    #[inline(always)]
    fn crosses(&self, line: &Ray) -> bool {
        let differ = |[first, second]: [Ordering; 2]| first != second;
        differ(self.ray.sides_for_sight([line.start, line.end()]))
            && differ(line.sides_for_sight([self.ray.start, self.end]))
    }

    #[inline(always)]
    fn passes(&mut self, number: u32, obstacle: &Obstacle, sectors: &Sectors) -> bool {
        !self.crosses(&obstacle.ray) || self.narrow(number, obstacle, sectors)
    }

    /// Narrows the wedge at an obstacle, and returns whether any of it is left.
    #[inline(never)]
    fn narrow(&mut self, number: u32, obstacle: &Obstacle, sectors: &Sectors) -> bool {
        if let Some([front, back]) =
            obstacle.between.map(|pair| pair.map(|sector| &sectors[sector]))
        {
            if front.floor == back.floor && front.ceiling == back.ceiling {
                return true;
            }
            let opening = Opening::between(front, back);
            if opening.bottom < opening.top {
                let fraction = self.ray.meets(&obstacle.ray);
                if front.floor != back.floor {
                    let slope = (opening.bottom - self.eye) / fraction;
                    if slope > self.bottom {
                        (self.bottom, self.limits[1]) = (slope, number);
                    }
                }
                if front.ceiling != back.ceiling {
                    let slope = (opening.top - self.eye) / fraction;
                    if slope < self.top {
                        (self.top, self.limits[0]) = (slope, number);
                    }
                }
                return self.top > self.bottom;
            }
        }
        self.limits = [number, 0];
        false
    }

    fn walk(&mut self, tree: &Tree, sectors: &Sectors, pending: &mut Stack) -> bool {
        pending.clear();
        let mut branch = tree.root;
        loop {
            while !branch.is_subsector() {
                let node = &tree.nodes[branch.index()];
                let (behind, both) = self.sides_of(node);
                if both {
                    pending.push(node.children[usize::from(!behind)]);
                }
                branch = node.children[usize::from(behind)];
            }
            let span = tree.obstacles.span(branch.index());
            for (obstacle, number) in
                tree.obstacles.all()[span.clone()].iter().zip(span.start as u32 + 1..)
            {
                if !self.passes(number, obstacle, sectors) {
                    return false;
                }
            }
            let Some(next) = pending.pop() else { return true };
            branch = next;
        }
    }

    /// Whether the hinted obstacles alone close the wedge, and the walk would reach them.
    #[inline]
    fn is_blocked_again(mut self, hint: Hint, tree: &Tree, sectors: &Sectors) -> bool {
        let hinted = hint.into_iter().filter_map(|number| {
            Some((number, tree.obstacles.all().get((number as usize).checked_sub(1)?)?))
        });
        !hinted.clone().all(|(number, obstacle)| self.passes(number, obstacle, sectors))
            && hinted.clone().all(|(_, obstacle)| {
                self.reaches(tree.subsectors[obstacle.subsector as usize].ascent, tree)
            })
    }

    fn reaches(&self, mut link: Ascent, tree: &Tree) -> bool {
        while let Some(node) = tree.nodes.get(link.node()) {
            let [start] = node.partition.sides_for_sight([self.ray.start]);
            if start.is_gt() != link.is_behind() && !self.sides_of(node).1 {
                return false;
            }
            link = node.ascent;
        }
        true
    }
}

//! A monster's steps, and its choice of heading.

use crate::doom::math::{Fixed, Vector};
use crate::doom::rules::Flags;
use crate::doom::sim::motion::{check, fall::FLOAT_SPEED, step::try_move_inline};
use crate::doom::sim::sector::trigger;
use crate::doom::sim::state::{Heading, Purpose};
use crate::doom::sim::{ActorId, Context};

const EAST: Heading = Heading(0);
const NORTH: Heading = Heading(2);
const WEST: Heading = Heading(4);
const SOUTH: Heading = Heading(6);
/// An axis on which the target is no further than this gives no heading.
const DEAD_ZONE: Fixed = Fixed::units(10);

/// Where a monster's next step would take it.
#[inline(always)]
pub(crate) fn next_position(cx: &Context, id: ActorId) -> Option<Vector> {
    const WHOLE: i32 = 65536;
    const SLANT: i32 = 47000;
    const RUNS: [i32; 10] = [0, SLANT, WHOLE, SLANT, 0, -SLANT, -WHOLE, -SLANT, 0, SLANT];
    let &[y, _, x] = RUNS.get(usize::from(cx[id].heading.0)..)?.first_chunk()?;
    Some(cx[id].position + Vector::new(Fixed(x), Fixed(y)) * cx.traits(id).speed)
}

/// Returns whether the monster moved, or did something that may let it.
#[inline(never)]
fn step(cx: &mut Context, id: ActorId) -> bool {
    let Some(to) = next_position(cx, id) else { return false };
    if try_move_inline(cx, id, to) {
        let monster = cx.edit(id);
        monster.flags -= Flags::CLIMBING;
        if !monster.has(Flags::FLOATS) {
            monster.z = monster.floor;
        }
        return true;
    }
    if cx.scratch.check.has_room && cx[id].has(Flags::FLOATS) {
        let floor = cx.scratch.check.floor;
        let monster = cx.edit(id);
        monster.z += if monster.z < floor { FLOAT_SPEED } else { -FLOAT_SPEED };
        monster.flags |= Flags::CLIMBING;
        return true;
    }
    let mut opened = false;
    while let Some(line) = cx.scratch.check.specials.pop() {
        cx.edit(id).heading = Heading::NONE;
        opened |= trigger::press(cx, line, id);
    }
    opened
}

/// The headings that a monster has been refused in this turn, one bit each.
#[derive(Clone, Copy, Default)]
pub(crate) struct Refusals(u16);

impl Refusals {
    /// Takes a [`step`], and notes a refusal unless trying again could do something.
    #[inline]
    pub fn step(&mut self, cx: &mut Context, id: ActorId) -> bool {
        // Asked beforehand, as a charge ends in the step that it kills its obstacle with.
        let is_futile = !cx[id].has(check::ACTIVE) && !cx.map.has_unbacked_line;
        let heading = cx[id].heading;
        let walked = step(cx, id);
        self.0 |= u16::from(is_futile && !walked) << (heading.0 % 16);
        walked
    }

    fn has(self, heading: Heading) -> bool {
        self.0 >> (heading.0 % 16) & 1 != 0
    }
}

#[inline]
fn try_heading(cx: &mut Context, id: ActorId, heading: Heading, refusals: &mut Refusals) -> bool {
    cx.edit(id).heading = heading;
    let walked = refusals.step(cx, id);
    if walked {
        cx.edit(id).steps_left = cx.draw(Purpose::Decision) & 15;
    }
    walked
}

/// Tries the ways toward the target, then the old way, then all the others, and back last.
#[inline(never)]
pub(crate) fn choose_heading(
    cx: &mut Context,
    id: ActorId,
    target: ActorId,
    mut refusals: Refusals,
) {
    let old = cx[id].heading;
    let back = if old == Heading::NONE { old } else { Heading(old.0 ^ 4) };
    let offset = cx[target].position - cx[id].position;
    let toward = |offset: Fixed, more, less| match offset {
        far if far > DEAD_ZONE => more,
        far if far < -DEAD_ZONE => less,
        _ => Heading::NONE,
    };
    let mut direct = [toward(offset.x, EAST, WEST), toward(offset.y, NORTH, SOUTH)];
    let mut attempt = |cx: &mut Context, heading| {
        heading != Heading::NONE
            && heading != back
            && !refusals.has(heading)
            && try_heading(cx, id, heading, &mut refusals)
    };

    let diagonal = match direct {
        [EAST, NORTH] => Heading(1),
        [WEST, NORTH] => Heading(3),
        [WEST, SOUTH] => Heading(5),
        [EAST, SOUTH] => Heading(7),
        _ => Heading::NONE,
    };
    if attempt(cx, diagonal) {
        return;
    }
    if cx.draw(Purpose::Decision) > 200 || offset.y.abs() > offset.x.abs() {
        direct.reverse();
    }
    if [direct[0], direct[1], old].into_iter().any(|heading| attempt(cx, heading)) {
        return;
    }
    let flip = if cx.draw(Purpose::Decision) & 1 != 0 { 0 } else { 7 };
    if (0..8).any(|turn| attempt(cx, Heading(turn ^ flip))) {
        return;
    }
    // With no way back, the last heading is checked even if it was refused, since a check that
    // this turn interrupted will read what that leaves behind.
    let last = if back == Heading::NONE { Heading(7 ^ flip) } else { back };
    let is_due = back != Heading::NONE || refusals.has(last);
    if !(is_due && try_heading(cx, id, last, &mut refusals)) {
        cx.edit(id).heading = Heading::NONE;
    }
}

//! Whether an actor would fit at a place, and what its floor and ceiling would be.

use std::ops::Range;

use super::contact;
use crate::doom::map::{Line, LineFlags, LineId, SectorId};
use crate::doom::math::{Bounds, Fixed, Vector};
use crate::doom::rules::Flags;
use crate::doom::sim::query::{nearby, opening};
use crate::doom::sim::state::{Crush, MARGIN, Query, Touch};
use crate::doom::sim::{ActorId, Context, Oddity};

/// A mover with none of these does nothing to the actors that it meets.
pub(crate) const ACTIVE: Flags = Flags::MISSILE.union(Flags::CHARGING).union(Flags::COLLECTS);
const VANILLA_SPECIAL_SLOTS: usize = 8;

/// What the last check found. A check stops at the first blocker, leaving partial heights.
#[derive(Debug, Default)]
pub(crate) struct Check {
    pub mover: Option<ActorId>,
    /// The destination, while the heights below are yet to be measured.
    unmeasured: Option<Vector>,
    pub sector: SectorId,
    pub floor: Fixed,
    pub ceiling: Fixed,
    /// The lowest floor that the mover would be over.
    pub drop: Fixed,
    /// Whether the check got as far as the lines, and met none.
    pub met_no_line: bool,
    /// The line that set the ceiling.
    pub ceiling_line: Option<LineId>,
    /// Whether the mover would fit at some height.
    pub has_room: bool,
    /// The special lines that it would touch.
    pub specials: Vec<LineId>,
}

#[inline(always)]
pub(crate) fn begin(cx: &mut Context, mover: ActorId, to: Vector) {
    let check = &mut cx.scratch.check;
    (check.mover, check.unmeasured, check.ceiling_line) = (Some(mover), Some(to), None);
    check.met_no_line = false;
    check.specials.clear();
}

/// Makes sure of the sector and heights, which a check that an actor blocks seldom needs.
#[inline(always)]
pub(crate) fn measure(cx: &mut Context) {
    if let Some(to) = cx.scratch.check.unmeasured {
        measure_at(cx, to);
    }
}

#[inline(always)]
fn measure_at(cx: &mut Context, to: Vector) {
    let sector = cx.map.sector_at(to);
    let (floor, ceiling) = (cx[sector].floor, cx[sector].ceiling);
    let check = &mut cx.scratch.check;
    (check.unmeasured, check.sector) = (None, sector);
    (check.floor, check.drop, check.ceiling) = (floor, floor, ceiling);
}

/// Whether nothing solid is in the way, at any height. Items are picked up and missiles do their
/// damage here, even if a wall then refuses the move.
#[inline(never)]
pub(crate) fn fits(cx: &mut Context, mover: ActorId, to: Vector) -> bool {
    fits_inline(cx, mover, to)
}

/// [`fits`], for its busiest caller.
#[inline(always)]
pub(crate) fn fits_inline(cx: &mut Context, mover: ActorId, to: Vector) -> bool {
    let (radius, flags) = (cx[mover].radius, cx[mover].flags);
    begin(cx, mover, to);
    if flags.contains(Flags::PHASING) {
        measure(cx);
        return true;
    }
    // To a passive mover it makes no difference which is met first.
    let is_passive = !flags.intersects(ACTIVE);
    let actors_allow =
        match cx.level.actors.touches(Query { mover, to, radius, only_solid: is_passive }) {
            Touch::No => true,
            Touch::Yes if is_passive => false,
            _ => meet_in_order(cx, mover, to),
        };
    if !actors_allow {
        return false;
    }
    measure_at(cx, to);
    let mut untested = cx.scratch.vicinity.around(cx.map, cx.level.actors.grid(), to, radius);
    let bounds = Bounds::around(to, radius);
    let Some(first) = cx.scratch.vicinity.next_touched(cx.map, &mut untested, &bounds) else {
        cx.scratch.check.met_no_line = true;
        return true;
    };
    lines_allow(cx, mover, bounds, first, untested)
}

#[inline(never)]
fn meet_in_order(cx: &mut Context, mover: ActorId, to: Vector) -> bool {
    let cells = nearby::cells(cx, to, cx[mover].radius + MARGIN);
    nearby::all_in(cx, cells, |cx, other| {
        other == mover || contact::lets_pass(cx, mover, to, other)
    })
}

/// Deals with the first line that a box touches, and then with the rest.
#[inline(never)]
fn lines_allow(
    cx: &mut Context,
    mover: ActorId,
    first_bounds: Bounds,
    mut line: LineId,
    mut untested: Range<usize>,
) -> bool {
    let barriers = match &cx[mover] {
        missile if missile.has(Flags::MISSILE) => LineFlags::empty(),
        body if body.player.is_some() => LineFlags::BLOCKS,
        _ => LineFlags::BLOCKS | LineFlags::BLOCKS_MONSTERS,
    };
    let (map, mut bounds) = (cx.map, first_bounds);
    cx.scratch.visits.begin();
    loop {
        let Line { flags, front, back, special, .. } = map[line];
        if cx.scratch.visits.visit(line) {
            let Some(back) = back.filter(|_| !flags.intersects(barriers)) else { return false };
            narrow(cx, line, front, back);
            if special != 0 && cx.level.special(map, line) != 0 {
                cx.scratch.check.specials.push(line);
                if cx.scratch.check.specials.len() > VANILLA_SPECIAL_SLOTS {
                    untested = lines_after(cx, first_bounds, line);
                    bounds = overrun(cx, bounds, line);
                }
            }
        }
        let Some(next) = cx.scratch.vicinity.next_touched(map, &mut untested, &bounds) else {
            return true;
        };
        line = next;
    }
}

/// The lines that vanilla has yet to test. It does not go back to those that it has ruled out, even
/// when an overrun changes the box.
#[cold]
fn lines_after(cx: &mut Context, first_bounds: Bounds, line: LineId) -> Range<usize> {
    let grid = cx.level.actors.grid();
    let mut all = cx.scratch.vicinity.all_in(cx.map, grid, grid.under(first_bounds));
    for earlier in all.by_ref().map(|index| cx.scratch.vicinity.candidates[index].line) {
        cx.scratch.visits.visit(earlier);
        if earlier == line {
            break;
        }
    }
    all
}

#[inline(always)]
fn narrow(cx: &mut Context, line: LineId, front: SectorId, back: SectorId) {
    let lower_floor = cx[front].floor.min(cx[back].floor);
    let opening = opening::between(cx, front, back);
    let check = &mut cx.scratch.check;
    if opening.top < check.ceiling {
        (check.ceiling, check.ceiling_line) = (opening.top, Some(line));
    }
    check.floor = check.floor.max(opening.bottom);
    check.drop = check.drop.min(lower_floor);
}

/// Past its eighth special line, vanilla writes each line's address over what comes next in
/// memory: first the box of this very check, then two flags of the moving sector.
#[cold]
fn overrun(cx: &mut Context, mut bounds: Bounds, line: LineId) -> Bounds {
    const LINE_BYTES: u32 = 62;
    let address = Fixed(cx.overrun_base.wrapping_add(LINE_BYTES * line.0) as i32);
    let count = cx.scratch.check.specials.len();
    match count {
        9 => bounds.high.y = address,
        10 => bounds.low.y = address,
        11 => bounds.low.x = address,
        12 => bounds.high.x = address,
        13 => cx.scratch.squeeze.crush = Crush::Yes,
        14 => cx.scratch.squeeze.obstructed = true,
        _ => {}
    }
    cx.note(Oddity::SpecialLinesOverrun(count as u32));
    bounds
}

//! Whether an actor would fit at a place, and what its floor and ceiling would be.

use super::contact;
use crate::doom::map::{CellRange, LineFlags, LineId, SectorId};
use crate::doom::math::{Bounds, Fixed, Vector};
use crate::doom::rules::Flags;
use crate::doom::sim::query::{nearby, opening};
use crate::doom::sim::state::Crush;
use crate::doom::sim::{ActorId, Context, Oddity};

const VANILLA_SPECIAL_SLOTS: usize = 8;

/// What the last check found. A check stops at the first blocker, leaving partial heights.
#[derive(Debug, Default)]
pub(crate) struct Check {
    pub mover: Option<ActorId>,
    pub sector: SectorId,
    pub floor: Fixed,
    pub ceiling: Fixed,
    /// The lowest floor that the mover would be over.
    pub drop: Fixed,
    /// The line that set the ceiling.
    pub ceiling_line: Option<LineId>,
    /// Whether the mover would fit at some height.
    pub has_room: bool,
    /// The special lines that it would touch.
    pub specials: Vec<LineId>,
}

/// Starts a check from the sector under `to`.
#[inline]
pub(crate) fn begin(cx: &mut Context, mover: ActorId, to: Vector) {
    let sector = cx.map.sector_at(to);
    let (floor, ceiling) = (cx[sector].floor, cx[sector].ceiling);
    let check = &mut cx.scratch.check;
    (check.mover, check.sector, check.ceiling_line) = (Some(mover), sector, None);
    (check.floor, check.drop, check.ceiling) = (floor, floor, ceiling);
    check.specials.clear();
}

/// Whether nothing solid is in the way, at any height. Items are picked up and missiles do their
/// damage here, even if a wall then refuses the move.
pub(crate) fn fits(cx: &mut Context, mover: ActorId, to: Vector) -> bool {
    begin(cx, mover, to);
    let (radius, flags) = (cx[mover].radius, cx[mover].flags);
    if flags.contains(Flags::PHASING) {
        return true;
    }
    let cells = nearby::cells(cx, to, radius + nearby::MARGIN);
    nearby::all_in(cx, cells, |cx, other| {
        let link = cx.level.actors.link(other);
        (link.position - to).longer_axis() >= link.reach + radius
            || other == mover
            || contact::lets_pass(cx, mover, to, other)
    }) && lines_allow(cx, mover, Bounds::around(to, radius))
}

#[inline]
fn lines_allow(cx: &mut Context, mover: ActorId, mut bounds: Bounds) -> bool {
    let (grid, map) = (cx.level.actors.grid, cx.map);
    let cells = grid.under(bounds);
    cx.scratch.visits.begin();
    for column in cells.columns() {
        for row in cells.rows() {
            for entry in map.blockmap.cells.of(grid.cell_inside(column, row)) {
                if !entry.bounds.overlaps(&bounds)
                    || !map[entry.line].ray.cuts(&bounds)
                    || !cx.scratch.visits.visit(entry.line)
                {
                    continue;
                }
                let touched = cx.scratch.check.specials.len();
                if !line_allows(cx, mover, entry.line) {
                    return false;
                }
                if cx.scratch.check.specials.len() > touched.max(VANILLA_SPECIAL_SLOTS) {
                    bounds = overrun(cx, bounds, cells, entry.line);
                }
            }
        }
    }
    true
}

#[inline]
fn line_allows(cx: &mut Context, mover: ActorId, id: LineId) -> bool {
    let line = &cx.map[id];
    let barriers = match &cx[mover] {
        missile if missile.has(Flags::MISSILE) => LineFlags::empty(),
        body if body.player.is_some() => LineFlags::BLOCKS,
        _ => LineFlags::BLOCKS | LineFlags::BLOCKS_MONSTERS,
    };
    let Some(back) = line.back.filter(|_| !line.flags.intersects(barriers)) else { return false };
    let opening = opening::between(cx, line.front, back);
    let lower_floor = cx[line.front].floor.min(cx[back].floor);
    let check = &mut cx.scratch.check;
    if opening.top < check.ceiling {
        (check.ceiling, check.ceiling_line) = (opening.top, Some(id));
    }
    check.floor = check.floor.max(opening.bottom);
    check.drop = check.drop.min(lower_floor);
    if cx.level.special(cx.map, id) != 0 {
        check.specials.push(id);
    }
    true
}

/// Past its eighth special line, vanilla writes each line's address over what comes next in
/// memory: first the box of this very check, then two flags of the moving sector.
#[cold]
fn overrun(cx: &mut Context, mut bounds: Bounds, cells: CellRange, line: LineId) -> Bounds {
    const LINE_BYTES: u32 = 62;
    // The lines that the old box ruled out must not get a second chance with the new one.
    let (grid, map) = (cx.level.actors.grid, cx.map);
    let cells = cells
        .columns()
        .flat_map(|column| cells.rows().map(move |row| grid.cell_inside(column, row)));
    for earlier in
        cells.flat_map(|cell| map.blockmap.cells.of(cell)).take_while(|entry| entry.line != line)
    {
        cx.scratch.visits.visit(earlier.line);
    }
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

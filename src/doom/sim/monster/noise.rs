//! The noise of a shot spreads from sector to sector.

use std::ops::Range;

use crate::doom::map::SectorId;
use crate::doom::math::Fixed;
use crate::doom::sim::query::opening;
use crate::doom::sim::state::Opening;
use crate::doom::sim::{ActorId, Context, SectorState};

/// The last flood. While no passage opens or shuts, another from the same area changes nothing.
#[derive(Debug, Default)]
pub(crate) struct Flood {
    /// Who made it, if it still holds.
    maker: Option<ActorId>,
    /// By sector.
    loudness: Vec<Loudness>,
    /// The passages that are yet to be tried from each sector on the way, and how loud it is there.
    route: Vec<(SectorId, Range<usize>, Loudness)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Loudness {
    Silent,
    Muffled,
    Full,
}

impl Flood {
    pub fn forget(&mut self) {
        self.maker = None;
    }
}

/// Makes every sector in earshot remember `maker`.
pub(crate) fn spread(cx: &mut Context, maker: ActorId) {
    let (start, flood) = (cx[maker].sector, &cx.scratch.flood);
    // A flood leaves its last opening behind, and an unbacked line can read that.
    if flood.maker == Some(maker)
        && flood.loudness[start.index()] == Loudness::Full
        && !cx.map.has_unbacked_line
    {
        return;
    }
    let mut flood = std::mem::take(&mut cx.scratch.flood);
    flood.maker = Some(maker);
    flood.loudness.clear();
    flood.loudness.resize(cx.map.sectors.len(), Loudness::Silent);
    let passages = &cx.map.passages;
    let mut entered = Some((start, Loudness::Full));
    loop {
        if let Some((sector, loudness)) = entered.take() {
            flood.loudness[sector.index()] = loudness;
            cx.level.sectors.hear(sector, maker, &cx.level.actors);
            flood.route.push((sector, passages.span(sector.index()), loudness));
        }
        let Some((sector, untried, here)) = flood.route.last_mut() else { break };
        entered = untried.map(|index| passages.all()[index]).find_map(|passage| {
            let is_open = opening::between(cx, *sector, passage.to).size() > Fixed::ZERO;
            let beyond = match (passage.muffles, *here) {
                (false, here) => here,
                (true, Loudness::Full) => Loudness::Muffled,
                (true, _) => Loudness::Silent,
            };
            (is_open && beyond > flood.loudness[passage.to.index()]).then_some((passage.to, beyond))
        });
        if entered.is_none() {
            flood.route.pop();
        }
    }
    cx.scratch.flood = flood;
}

/// Forgets the last flood if a sector that was `before` has opened or shut a passage.
#[inline]
pub(crate) fn sector_moved(cx: &mut Context, sector: SectorId, before: &SectorState) {
    let is_open = |own, to: SectorId| Opening::between(own, &cx[to]).size() > Fixed::ZERO;
    let mut passages = cx.map.passages.of(sector.index()).iter();
    if cx.scratch.flood.maker.is_some()
        && passages.any(|passage| is_open(before, passage.to) != is_open(&cx[sector], passage.to))
    {
        cx.scratch.flood.forget();
    }
}

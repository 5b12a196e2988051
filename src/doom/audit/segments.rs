//! Checking a sealed run level by level, on as many threads as pay.
//!
//! A segment starts from a level entry in the seal, which anyone could have written. What it finds
//! counts only once the segment before it has ended in exactly that state, so the answer is always
//! that of one replay from the start.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::ledger::{Ledger, inputs};
use super::{AuditError, Checks, Seal, SealError};
use crate::doom::demo::Demo;
use crate::doom::game::{Game, LevelEntry};
use crate::doom::setup::Data;
use crate::replay::{Failure, verify_segment};

/// Threads take about as long to start as this many tics take to play.
const THREADS_PAY_TICS: usize = 500;
/// A run of more maps than an episode has would fill the cache, and never come back to any.
const MOST_KEPT_MAPS: usize = 9;

pub(super) const UNTRUE_LEVELS: SealError =
    SealError::Damaged("its record of the levels is not what its own hashes lead to");

/// A sealed run, cut at its level entries.
pub(super) struct Segments<'a> {
    pub demo: &'a Demo,
    pub data: &'a Data,
    pub seal: &'a Seal,
    pub checks: &'a Checks<'a>,
}

/// The first tic that is not as sealed, and the segment that it lies in.
pub(super) struct Break {
    pub segment: usize,
    pub failure: Failure,
}

/// An error is no answer; a failure is a tic that differs.
type Checked = Result<Result<Ledger, Failure>, AuditError>;

impl Segments<'_> {
    /// What happened in the segments before the first bad one, and where that one broke.
    pub fn check(&self) -> Result<(Ledger, Option<Break>), AuditError> {
        let mut ahead = self.check_in_parallel();
        let mut ledger = Ledger::default();
        for (segment, ahead) in ahead.iter_mut().enumerate() {
            match ahead.take().unwrap_or_else(|| self.check_one(segment))? {
                Ok(stretch) => ledger.append(stretch),
                Err(failure) => return Ok((ledger, Some(Break { segment, failure }))),
            }
        }
        Ok((ledger, None))
    }

    /// The game at the start of a segment.
    pub fn start(&self, segment: usize) -> Result<Game, AuditError> {
        let (content, options) = (self.data.content.clone(), self.demo.options());
        match self.entry(segment) {
            None => Ok(Game::new(content, options)?),
            Some(entry) if entry.is_sound(content.rules()) => {
                Ok(Game::entering(content, options, entry.clone()))
            }
            Some(_) => Err(UNTRUE_LEVELS.into()),
        }
    }

    /// A place for each segment, filled if it was worth checking ahead of its turn.
    fn check_in_parallel(&self) -> Vec<Option<Checked>> {
        let mut order: Vec<usize> = (0..=self.seal.entries.len()).collect();
        let mut places: Vec<_> = order.iter().map(|_| None).collect();
        // Longest first, so that no thread is left alone with a long level at the end.
        order.sort_by_key(|&segment| Reverse(self.tics(segment).len()));
        let shared_tics = self.seal.trail.tics() - self.tics(order[0]).len();
        // Asking rayon how many threads it has is what starts them.
        if shared_tics < THREADS_PAY_TICS || rayon::current_num_threads() == 1 {
            return places;
        }
        let first_bad = AtomicUsize::new(usize::MAX);
        let needed = order.into_iter().filter(|&segment| segment < first_bad.load(Relaxed));
        let check = |segment| {
            let checked = self.check_one(segment);
            if !matches!(checked, Ok(Ok(_))) {
                first_bad.fetch_min(segment, Relaxed);
            }
            (segment, checked)
        };
        for (segment, checked) in needed.par_bridge().map(check).collect::<Vec<_>>() {
            places[segment] = Some(checked);
        }
        places
    }

    fn check_one(&self, segment: usize) -> Checked {
        let (mut game, tics) = (self.start(segment)?, self.tics(segment));
        let mut ledger = Ledger::starting_at(&game);
        let inputs = inputs(self.demo, tics.clone());
        let verdict = verify_segment(&mut game, tics, inputs, &self.seal.trail, |tic, game| {
            ledger.observe(game);
            self.checks.played(tic);
        });
        if self.seal.maps.len() > MOST_KEPT_MAPS {
            ledger.maps.iter().for_each(|visit| self.data.content.release(visit.id));
        }
        match (verdict, self.entry(segment + 1)) {
            (Err(fault @ Failure::Fault { .. }), _) => Err(fault.into()),
            (Err(failure), _) => Ok(Err(failure)),
            (_, Some(next)) if game.entry().as_ref() != Some(next) => Err(UNTRUE_LEVELS.into()),
            (_, None) if self.demo.tics() > game.tic() => {
                Ok(Err(Failure::TrailEnded { tic: game.tic() + 1 }))
            }
            _ => Ok(Ok(ledger)),
        }
    }

    fn entry(&self, segment: usize) -> Option<&LevelEntry> {
        self.seal.entries.get(segment.checked_sub(1)?)
    }

    fn tics(&self, segment: usize) -> Range<usize> {
        let end = self.entry(segment + 1).map_or(self.seal.trail.tics(), LevelEntry::tic);
        self.entry(segment).map_or(0, LevelEntry::tic)..end
    }
}

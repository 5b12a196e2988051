//! Moving to any tic of a tape, forwards or backwards.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use super::{
    Failure, Game, Progress, Tape,
    index::{self, Index},
    recorder::lock,
    verify::{check, step_to},
};

/// A move of no more than this many tics is taken for play, not for a jump.
const NEARBY_TICS: usize = 256;

/// Replaying this few tics costs about as much as a snapshot.
const CHEAP_REPLAY_TICS: usize = 16;

/// Halving any distance leaves fewer rungs than this.
const MOST_RUNGS: usize = 32;

/// A position on a [`Tape`], with the game as straight play has it there.
pub struct Playhead<G: Game> {
    tape: Tape<G>,
    index: Arc<Mutex<Index<G>>>,
    game: G,
    tic: usize,
    fault: Option<Failure>,
    /// Snapshots behind the playhead, each about half as far as the one before. With them a step
    /// back replays a few tics, not everything since the last keyframe.
    ladder: VecDeque<(usize, G)>,
    ladder_budget_bytes: usize,
    /// Whether the game or the ladder may descend from a shortcut.
    took_shortcut: bool,
}

impl<G: Game> Playhead<G> {
    /// A playhead at tic 0 with no index: enough for playing forwards, and for a few seeks.
    pub fn new(tape: Tape<G>) -> Self {
        Self {
            game: tape.start.clone(),
            tape,
            index: Index::empty(),
            tic: 0,
            fault: None,
            ladder: VecDeque::new(),
            ladder_budget_bytes: usize::MAX,
            took_shortcut: false,
        }
    }

    /// A playhead at tic 0, with a thread that plays ahead, verifies, and leaves keyframes.
    ///
    /// Snapshots take at most `budget_bytes`. `observe` runs on that thread and sees every tic
    /// once, in order, from 0: the place to collect marks for a timeline.
    pub fn indexed(
        tape: Tape<G>,
        budget_bytes: usize,
        observe: impl FnMut(usize, &G) + Send + 'static,
    ) -> Self
    where
        G: Send + 'static,
    {
        let ladder_budget_bytes = budget_bytes / 16;
        let playhead = Self { ladder_budget_bytes, ..Self::new(tape) };
        index::spawn(&playhead.index, &playhead.tape, budget_bytes - ladder_budget_bytes, observe);
        playhead
    }

    /// The game at the present tic.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The present tic.
    pub fn tic(&self) -> usize {
        self.tic
    }

    /// The last tic that can be reached: the tape's end, or the tic before a known fault.
    pub fn last_tic(&self) -> usize {
        self.fault().map_or(self.tape.tics, |fault| fault.tic() - 1)
    }

    /// The fault that ends the run early, once the playhead or the index has met it.
    pub fn fault(&self) -> Option<Failure> {
        self.progress().fault.or_else(|| self.fault.clone())
    }

    /// How far the index has come, and the first desync that it has found.
    pub fn progress(&self) -> Progress {
        lock(&self.index).progress.clone()
    }

    /// Whether the present tic matches the trail, if there is one.
    pub fn in_sync(&self) -> Option<bool> {
        self.tape.trail.as_ref().map(|trail| check(&self.game, trail, self.tic).is_ok())
    }

    /// Goes one tic forwards. Returns false at the end.
    pub fn step(&mut self) -> bool {
        let from = self.tic;
        self.seek(from + 1) > from
    }

    /// Goes one tic back, cheaply enough for reverse play. Returns false at the start.
    pub fn step_back(&mut self) -> bool {
        let from = self.tic;
        self.seek(from.saturating_sub(1)) < from
    }

    /// Goes to `tic`, or to the last tic if that is earlier, and returns where it is.
    pub fn seek(&mut self, tic: usize) -> usize {
        self.travel(tic, None);
        self.tic
    }

    /// As [`Playhead::seek`], but stops on the way after about `limit`. Returns whether it arrived.
    ///
    /// Call it once a frame to keep a window alive during a seek far beyond the index.
    pub fn seek_within(&mut self, tic: usize, limit: Duration) -> bool {
        self.travel(tic, Instant::now().checked_add(limit))
    }

    fn travel(&mut self, wanted: usize, deadline: Option<Instant>) -> bool {
        let target = wanted.min(self.last_tic());
        let reversing = target < self.tic && self.tic - target <= NEARBY_TICS;
        self.jump_towards(target);
        let halfway = |from: usize| from + (target - from) / 2;
        let mut next_rung = halfway(self.tic);
        while self.tic < target {
            let input = (self.tape.input_at)(self.tic);
            if let Err(fault) = step_to(&mut self.game, &input, self.tic + 1) {
                // The step may have stopped half done, so the tic before it is played again.
                self.fault = Some(fault);
                self.rewind();
                return self.travel(target, deadline);
            }
            self.tic += 1;
            if reversing && self.tic == next_rung && target - self.tic >= CHEAP_REPLAY_TICS / 2 {
                self.add_rung();
                next_rung = halfway(self.tic);
            }
            if self.tic.is_multiple_of(CHEAP_REPLAY_TICS)
                && deadline.is_some_and(|end| Instant::now() > end)
            {
                break;
            }
        }
        self.tic == target
    }

    /// Moves to the latest state at hand that is no later than `target`.
    fn jump_towards(&mut self, target: usize) {
        let progress = self.progress();
        let went_wrong = progress.desync.is_some() || progress.fault.is_some();
        if went_wrong && self.took_shortcut {
            // The shortcut led to the recorded game, and straight play does not.
            self.took_shortcut = false;
            self.fault = None;
            self.ladder.clear();
            self.rewind();
        }
        if (self.tic..=self.tic + 1).contains(&target) {
            return;
        }

        while self.ladder.back().is_some_and(|(tic, _)| *tic > target) {
            self.ladder.pop_back();
        }
        let index = lock(&self.index);
        let here = (self.tic <= target).then_some(self.tic);
        let rung = self.ladder.back().map(|(tic, game)| (*tic, game));
        let snapshots = [index.at_or_before(target), rung].into_iter().flatten();
        let (tic, game) = snapshots.max_by_key(|(tic, _)| *tic).unwrap_or((0, &self.tape.start));
        if here.is_none_or(|here| here + CHEAP_REPLAY_TICS < tic) {
            self.game.clone_from(game);
            self.tic = tic;
        }
        drop(index);

        if !went_wrong
            && target > progress.tic
            && target - self.tic > NEARBY_TICS
            && let Some(shortcut) = self.tape.shortcut(self.tic, target)
        {
            (self.tic, self.game) = shortcut;
            self.took_shortcut = true;
        }
    }

    fn rewind(&mut self) {
        self.game.clone_from(&self.tape.start);
        self.tic = 0;
    }

    fn add_rung(&mut self) {
        let room = (self.ladder_budget_bytes / self.game.snapshot_bytes().max(1)).min(MOST_RUNGS);
        self.ladder.push_back((self.tic, self.game.clone()));
        self.ladder.drain(..self.ladder.len().saturating_sub(room));
    }
}

#[cfg(test)]
mod tests;

//! Keyframes, laid down by a thread that plays the tape once.

use std::{
    sync::{Arc, Mutex, Weak},
    thread,
    time::{Duration, Instant},
};

use super::{
    Failure, Game, Tape, Trail,
    recorder::lock,
    tape::InputAt,
    verify::{check, step_to},
};

/// Keyframes closer than this in replay time would cost memory and gain nothing that can be felt.
const SHORTEST_GAP: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 10 });

/// The thread looks at the clock, and reports, once in this many tics.
const STRIDE_TICS: usize = 32;

/// How far the background index has come, and what it has found.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// Seeks up to this tic are quick, and it has been checked against the trail.
    pub tic: usize,
    /// Whether the index has reached the end or a fault.
    pub done: bool,
    /// The first tic that does not match the trail.
    pub desync: Option<usize>,
    /// The fault that ends the run early.
    pub fault: Option<Failure>,
    /// The memory that keyframes take, by [`Game::snapshot_bytes`].
    pub bytes: usize,
}

struct Keyframe<G> {
    tic: usize,
    game: G,
    bytes: usize,
    /// The time that it takes to play here from the start.
    work: Duration,
}

pub(super) struct Index<G> {
    keyframes: Vec<Keyframe<G>>,
    pub(super) progress: Progress,
}

impl<G: Game> Index<G> {
    pub(super) fn empty() -> Arc<Mutex<Self>> {
        Arc::new(Mutex::new(Self { keyframes: Vec::new(), progress: Progress::default() }))
    }

    /// The last keyframe that is no later than `tic`.
    pub(super) fn at_or_before(&self, tic: usize) -> Option<(usize, &G)> {
        let earlier = self.keyframes.partition_point(|keyframe| keyframe.tic <= tic);
        self.keyframes[..earlier].last().map(|keyframe| (keyframe.tic, &keyframe.game))
    }

    /// Adds a keyframe, then drops those least missed until all fit the budget.
    fn push(&mut self, keyframe: Keyframe<G>, budget_bytes: usize) {
        self.progress.bytes += keyframe.bytes;
        self.keyframes.push(keyframe);
        while self.progress.bytes > budget_bytes {
            let work = |place: usize| self.keyframes[place].work;
            let gap_without = |&place: &usize| {
                work(place + 1) - place.checked_sub(1).map_or(Duration::ZERO, work)
            };
            let least_missed = (0..self.keyframes.len() - 1).min_by_key(gap_without).unwrap_or(0);
            self.progress.bytes -= self.keyframes.remove(least_missed).bytes;
        }
    }
}

/// Fills `index` in the background. The thread ends early if the index is dropped.
pub(super) fn spawn<G: Game + Send + 'static>(
    index: &Arc<Mutex<Index<G>>>,
    tape: &Tape<G>,
    budget_bytes: usize,
    observe: impl FnMut(usize, &G) + Send + 'static,
) {
    let indexer = Indexer {
        game: tape.start.clone(),
        tic: 0,
        tics: tape.tics,
        input_at: Arc::clone(&tape.input_at),
        trail: tape.trail.clone(),
        desync: None,
        observe,
    };
    let index = Arc::downgrade(index);
    thread::spawn(move || indexer.run(&index, budget_bytes));
}

struct Indexer<G: Game, O> {
    game: G,
    tic: usize,
    tics: usize,
    input_at: InputAt<G>,
    trail: Option<Arc<Trail>>,
    desync: Option<usize>,
    observe: O,
}

impl<G: Game, O: FnMut(usize, &G)> Indexer<G, O> {
    fn run(mut self, index: &Weak<Mutex<Index<G>>>, budget_bytes: usize) {
        let (mut work, mut next_keyframe) = (Duration::ZERO, SHORTEST_GAP);
        let (mut bytes_made, mut keyframes_made) = (0.0, 0.0);
        self.inspect();
        while let Some(index) = index.upgrade() {
            let began = Instant::now();
            let fault = self.play_stride().err();
            work += began.elapsed();

            let done = fault.is_some() || self.tic == self.tics;
            let keyframe = (!done && work >= next_keyframe).then(|| {
                let bytes = self.game.snapshot_bytes();
                bytes_made += bytes as f64;
                keyframes_made += 1.0;
                // Even gaps of replay time make the slowest seek as quick as the budget allows.
                let affordable = (budget_bytes as f64 * keyframes_made / bytes_made).max(1.0);
                let gap = work.mul_f64(self.tics as f64 / self.tic as f64 / affordable);
                next_keyframe = work + gap.max(SHORTEST_GAP);
                Keyframe { tic: self.tic, game: self.game.clone(), bytes, work }
            });

            let mut index = lock(&index);
            if let Some(keyframe) = keyframe {
                index.push(keyframe, budget_bytes);
            }
            let bytes = index.progress.bytes;
            index.progress = Progress { tic: self.tic, done, desync: self.desync, fault, bytes };
            if done {
                return;
            }
        }
    }

    fn play_stride(&mut self) -> Result<(), Failure> {
        for _ in 0..STRIDE_TICS.min(self.tics - self.tic) {
            step_to(&mut self.game, &(self.input_at)(self.tic), self.tic + 1)?;
            self.tic += 1;
            self.inspect();
        }
        Ok(())
    }

    fn inspect(&mut self) {
        (self.observe)(self.tic, &self.game);
        if let (Some(trail), None) = (&self.trail, self.desync) {
            self.desync = check(&self.game, trail, self.tic).err().map(|failure| failure.tic());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::toy::Toy, *};

    #[test]
    fn thinning_keeps_the_budget_and_leaves_no_long_gap() {
        let index = Index::empty();
        let mut index = lock(&index);
        for tic in 1..=1000 {
            let work = Duration::from_millis(tic as u64);
            index.push(Keyframe { tic, game: Toy::default(), bytes: 10, work }, 500);
            assert!(index.progress.bytes <= 500);
        }
        let distance = |tic| tic - index.at_or_before(tic).map_or(0, |(found, _)| found);
        assert!((0..=1000).map(distance).all(|tics| tics < 2 * 1000 / 50));
    }
}

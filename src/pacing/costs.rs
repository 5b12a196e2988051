//! What counting, drawing and sleeping have been seen to take, in seconds.

/// Counts are handed out in batches of about this length, so that events are still read often.
const BATCH_SECONDS: f64 = 0.002;

const LARGEST_BATCH: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Costs {
    /// One count of the latest batch.
    pub(super) count: f64,
    batch: usize,
    /// The latest two draws, the newer first.
    draws: [Option<f64>; 2],
    /// How late the latest sleeps ended, the newest first.
    overshoots: [f64; 15],
    /// The median of those: one sleep that another process held up says nothing of the next.
    pub(super) overshoot: f64,
}

impl Costs {
    pub(super) fn counted(&mut self, counts: usize, seconds: f64) {
        (self.count, self.batch) = (seconds / counts as f64, counts);
    }

    pub(super) fn drew(&mut self, seconds: f64) {
        self.draws = [Some(seconds), self.draws[0]];
    }

    pub(super) fn overslept(&mut self, seconds: f64) {
        self.overshoots.rotate_right(1);
        self.overshoots[0] = seconds.max(0.0);
        let mut sorted = self.overshoots;
        self.overshoot =
            *sorted.select_nth_unstable_by(self.overshoots.len() / 2, f64::total_cmp).1;
    }

    pub(super) fn last_draw(&self) -> f64 {
        self.draws[0].unwrap_or(0.0)
    }

    /// What the next draw should take. A slow one is believed only when it happens twice.
    pub(super) fn draw(&self) -> f64 {
        self.last_draw().min(self.draws[1].unwrap_or(0.0))
    }

    /// The most counts to hand out at once.
    pub(super) fn batch(&self) -> usize {
        let fitting = (BATCH_SECONDS / self.count) as usize;
        fitting.min(2 * self.batch).clamp(1, LARGEST_BATCH)
    }
}

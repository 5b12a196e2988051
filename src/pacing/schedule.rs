//! Absolute deadlines for counts.

/// When each count is due. Deadlines are worked out from one fixed moment, never from each other,
/// so no rounding adds up.
pub(super) struct Schedule {
    /// When the count before the first would have been due.
    epoch: f64,
    cps: f64,
    counted: u64,
}

impl Schedule {
    /// A schedule on which `owed` counts, usually a fraction of one, are due at `now`.
    pub(super) fn new(now: f64, owed: f64, cps: f64) -> Self {
        Self { epoch: now - owed / cps, cps, counted: 0 }
    }

    /// The counts due and not made. Its fraction is the way gone towards the next.
    pub(super) fn owed(&self, now: f64) -> f64 {
        (now - self.epoch) * self.cps - self.counted as f64
    }

    pub(super) fn next_deadline(&self) -> f64 {
        self.epoch + (self.counted + 1) as f64 / self.cps
    }

    pub(super) fn count(&mut self, counts: usize) {
        self.counted += counts as u64;
    }

    /// Gives up on `seconds` of game time.
    pub(super) fn postpone(&mut self, seconds: f64) {
        self.epoch += seconds;
    }
}

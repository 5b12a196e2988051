//! How a loop is doing.

/// Rates are averaged over about this long.
const WINDOW_SECONDS: f64 = 1.0;

/// The figures for an on-screen meter. Rates are those of the last whole second of play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Meter {
    /// Counts a second.
    pub cps: f64,
    /// Frames a second.
    pub fps: f64,
    /// Seconds of game time for each real one.
    pub speed: f64,
    /// The share of the time, from 0 to 1, that was not spent asleep or waiting for the display.
    pub busy: f64,
    /// False while a count takes longer than its period, so that the game runs slow even with no
    /// drawing. A pause and unlimited speed ask for no rate, and always hold.
    pub holds_rate: bool,
    /// Counts since the start.
    pub counts: u64,
    /// Frames since the start.
    pub draws: u64,
    /// Stalls since the start: times when the program was held up for a good part of a second.
    pub stalls: u64,
}

impl Meter {
    /// The memory that the process has resident now, where the system tells.
    pub fn memory_bytes() -> Option<usize> {
        memory_stats::memory_stats().map(|memory| memory.physical_mem)
    }
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) meter: Meter,
    /// The mean cost of a count in the last window that had any.
    pub(super) count_cost: f64,
    window: Window,
}

#[derive(Default)]
struct Window {
    seconds: f64,
    worked: f64,
    game_seconds: f64,
    counting: f64,
    counts: f64,
    draws: f64,
}

impl Tally {
    pub(super) fn counted(&mut self, counts: usize, game_seconds: f64, cost: f64) {
        self.meter.counts += counts as u64;
        self.window.counts += counts as f64;
        self.window.game_seconds += game_seconds;
        self.window.counting += cost;
    }

    pub(super) fn drew(&mut self) {
        self.meter.draws += 1;
        self.window.draws += 1.0;
    }

    pub(super) fn passed(&mut self, seconds: f64, worked: f64) {
        self.window.seconds += seconds;
        self.window.worked += worked;
    }

    /// Leaves a pause out of the rates.
    pub(super) fn forget_window(&mut self) {
        self.window = Window::default();
    }

    /// Publishes the window if it is full. Closing it only just after a count, when there are any,
    /// makes it a whole number of periods, so that a steady 35 reads as 35.
    pub(super) fn publish(&mut self, just_counted: bool) {
        let full = if just_counted { WINDOW_SECONDS * 0.99 } else { WINDOW_SECONDS * 1.5 };
        if self.window.seconds < full {
            return;
        }
        let window = std::mem::take(&mut self.window);
        self.meter.cps = window.counts / window.seconds;
        self.meter.fps = window.draws / window.seconds;
        self.meter.speed = window.game_seconds / window.seconds;
        self.meter.busy = window.worked / window.seconds;
        if window.counts > 0.0 {
            self.count_cost = window.counting / window.counts;
        }
    }
}

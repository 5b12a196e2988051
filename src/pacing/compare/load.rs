//! The conditions under which the loops are compared.

use serde::Serialize;

/// When the first spike, or the stall, begins, in seconds. The chart shows both.
const TROUBLE_STARTS: f64 = 0.5;

/// A machine and a display for a loop to cope with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "&str")]
pub struct Load {
    /// Its name on the command line, such as `slow-drawing`.
    pub name: &'static str,
    /// What it is, in a few words.
    pub description: &'static str,
    pub(super) count_seconds: f64,
    pub(super) draw_seconds: f64,
    /// What one draw in each second takes on top of that.
    spike_seconds: f64,
    stall_seconds: f64,
    pub(super) timer_step_seconds: f64,
    pub(super) refresh_rate: f64,
    pub(super) vsync: bool,
}

impl Load {
    const STEADY: Self = Self {
        name: "steady",
        description: "1 ms counts, 4 ms draws, 60 Hz without vsync",
        count_seconds: 0.001,
        draw_seconds: 0.004,
        spike_seconds: 0.0,
        stall_seconds: 0.0,
        timer_step_seconds: 0.0,
        refresh_rate: 60.0,
        vsync: false,
    };

    /// Next to no work. It cannot be none, since some loops never sleep.
    pub(super) const UNLOADED: Self =
        Self { count_seconds: 0.0, draw_seconds: 0.001, ..Self::STEADY };

    /// Steady load, then seven that each change one thing in it.
    pub const ALL: [Self; 8] = [
        Self::STEADY,
        Self { draw_seconds: 0.05, ..Self::named("slow-drawing", "50 ms draws") },
        Self {
            spike_seconds: 0.15,
            ..Self::named("spikes", "one draw a second takes 150 ms more")
        },
        Self { stall_seconds: 1.0, ..Self::named("stall", "the program is held up once, for 1 s") },
        Self {
            timer_step_seconds: 0.055,
            ..Self::named("coarse-timer", "sleeps end on a 55 ms timer")
        },
        Self {
            refresh_rate: 60.0,
            vsync: true,
            ..Self::named("60hz", "a 60 Hz display with vsync")
        },
        Self {
            refresh_rate: 70.0,
            vsync: true,
            ..Self::named("70hz", "a 70 Hz display with vsync")
        },
        Self {
            refresh_rate: 144.0,
            vsync: true,
            ..Self::named("144hz", "a 144 Hz display with vsync")
        },
    ];

    const fn named(name: &'static str, description: &'static str) -> Self {
        Self { name, description, ..Self::STEADY }
    }

    /// What a draw that starts at `now` takes, if the one before started at `before`.
    pub(super) fn draw_between(&self, before: f64, now: f64) -> f64 {
        let spikes_by = |time: f64| (time - TROUBLE_STARTS).floor();
        let spiked = spikes_by(before) < spikes_by(now);
        self.draw_seconds + if spiked { self.spike_seconds } else { 0.0 }
    }

    /// How long the program is held up at `now`, if it last read its events at `before`.
    pub(super) fn stall_between(&self, before: f64, now: f64) -> f64 {
        if (before..now).contains(&TROUBLE_STARTS) { self.stall_seconds } else { 0.0 }
    }
}

impl From<Load> for &str {
    fn from(load: Load) -> Self {
        load.name
    }
}

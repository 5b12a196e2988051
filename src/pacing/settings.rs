//! What a pacer is asked to do.

use std::{fmt, str::FromStr};

use serde::Serialize;

/// Stands for unlimited speed, so that the arithmetic stays finite.
const HIGHEST_CPS: f64 = 1e12;

/// Rates and shares below this, and those that are no number, are raised to it.
const LOWEST: f64 = 1e-6;

/// How a [`Pacer`](super::Pacer) runs. All of it can be changed while running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The rule that ties the game to the clock.
    pub main_loop: Loop,
    /// Counts a second at normal speed.
    pub rate: f64,
    /// Multiplies the rate. `f64::INFINITY` counts as fast as the machine can.
    pub speed: f64,
    /// Stops the counts. Frames are drawn only on [`Pacer::redraw`](super::Pacer::redraw).
    pub paused: bool,
    /// Stops the frames, for a window that cannot be seen.
    pub hidden: bool,
    /// Whether frames between counts are worth drawing. If not, each count gets one at most.
    pub interpolate: bool,
    /// The display's refreshes a second. The default loop never draws more often.
    pub refresh_rate: f64,
    /// A lower limit than the display's on frames a second.
    pub max_fps: Option<f64>,
    /// Whether showing a frame waits for the display. See [`Pacer::before_flip`](super::Pacer::before_flip).
    pub vsync: bool,
    /// The share of one processor, up to 1, that the default loop keeps to by drawing less.
    ///
    /// Counts that are due are never held back, except at unlimited speed. With `None`, frames stop
    /// at 0.8 and unlimited speed takes all there is.
    pub cpu_budget: Option<f64>,
}

impl Settings {
    /// The default loop at `rate` counts a second and normal speed, interpolating for 60 Hz.
    pub fn at_rate(rate: f64) -> Self {
        Self {
            main_loop: Loop::default(),
            rate,
            speed: 1.0,
            paused: false,
            hidden: false,
            interpolate: true,
            refresh_rate: 60.0,
            max_fps: None,
            vsync: false,
            cpu_budget: None,
        }
    }

    /// With every figure above zero and in range.
    pub(super) fn usable(self) -> Self {
        let within = |highest: f64| move |value: f64| value.max(LOWEST).min(highest);
        Self {
            rate: within(HIGHEST_CPS)(self.rate),
            speed: self.speed.max(LOWEST),
            // Systems report 0 for a display whose rate they do not know.
            refresh_rate: Some(self.refresh_rate).filter(|hz| *hz >= 1.0).map_or(60.0, within(1e4)),
            max_fps: self.max_fps.map(within(HIGHEST_CPS)),
            cpu_budget: self.cpu_budget.map(within(1.0)),
            ..self
        }
    }

    /// The counts a second that are asked for.
    pub(super) fn cps(&self) -> f64 {
        (self.rate * self.speed).min(HIGHEST_CPS)
    }

    /// The least time from one frame to the next, in seconds.
    pub(super) fn frame_interval(&self) -> f64 {
        let display = match (self.main_loop, self.vsync) {
            // The display sets the pace. The margin covers a 59.94 Hz one that reports 59.
            (Loop::SpareTime, true) => self.refresh_rate * 1.02,
            (Loop::SpareTime, false) => self.refresh_rate,
            _ if self.paused => self.refresh_rate,
            _ => f64::INFINITY,
        };
        1.0 / self.max_fps.unwrap_or(display).min(display)
    }
}

/// The eight ways to tie a game to the clock. `docs/pacing.md` compares them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Loop {
    /// Counts on absolute deadlines, and draws when the spare time covers the cost of a frame.
    #[default]
    SpareTime,
    /// Counts by the display refreshes that have passed, then draws.
    Retrace,
    /// Counts, draws, and sleeps the rest of the period, or 5 ms after an overrun.
    SleepRest,
    /// Counts and draws when a period has added up, then starts again from zero.
    Accumulate,
    /// As `SleepRest`, but after an overrun sleeps 0.8 times the sleep before.
    Decay,
    /// Waits for each refresh, and scales the step by nominal over measured frames a second.
    RefreshScaled,
    /// Makes each step as long as the last frame took.
    DeltaTime,
    /// Gives the time, of which every position is a formula.
    TimeFunction,
}

impl Loop {
    /// All eight, the default first.
    pub const ALL: [Self; 8] = [
        Self::SpareTime,
        Self::Retrace,
        Self::SleepRest,
        Self::Accumulate,
        Self::Decay,
        Self::RefreshScaled,
        Self::DeltaTime,
        Self::TimeFunction,
    ];

    /// Its name on the command line, such as `spare-time`.
    pub fn name(self) -> &'static str {
        match self {
            Self::SpareTime => "spare-time",
            Self::Retrace => "retrace",
            Self::SleepRest => "sleep-rest",
            Self::Accumulate => "accumulate",
            Self::Decay => "decay",
            Self::RefreshScaled => "refresh-scaled",
            Self::DeltaTime => "delta-time",
            Self::TimeFunction => "time-function",
        }
    }

    /// Whether every count is the same length, as a replay needs.
    ///
    /// Under the others, [`Pacer::step_seconds`](super::Pacer::step_seconds) gives each length.
    pub fn keeps_fixed_step(self) -> bool {
        !matches!(self, Self::RefreshScaled | Self::DeltaTime | Self::TimeFunction)
    }
}

impl fmt::Display for Loop {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A name that is no [`Loop`]'s.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("no such main loop; they are {}", Loop::ALL.map(Loop::name).join(", "))]
pub struct UnknownLoop;

impl FromStr for Loop {
    type Err = UnknownLoop;

    fn from_str(name: &str) -> Result<Self, UnknownLoop> {
        Self::ALL.into_iter().find(|candidate| candidate.name() == name).ok_or(UnknownLoop)
    }
}

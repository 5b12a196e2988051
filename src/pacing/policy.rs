//! The one interface behind the eight loops. All times are in seconds.

use super::{Settings, costs::Costs, schedule::Schedule};

/// A loop's next move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Move {
    /// This many counts of the fixed length.
    Count(usize),
    /// One count of this many times the fixed length.
    Stretch(f64),
    Draw,
    SleepUntil(f64),
}

/// What a loop may know when it chooses.
pub(super) struct Moment<'a> {
    pub(super) now: f64,
    /// A little after `now`: what is due by then is too close to sleep for.
    pub(super) horizon: f64,
    pub(super) last: Move,
    /// The time since the loop last chose, and the part of it that was not rest.
    pub(super) elapsed: f64,
    pub(super) worked: f64,
    /// The earliest time for another frame, if there is anything to show.
    pub(super) next_frame: Option<f64>,
    pub(super) holds_rate: bool,
    pub(super) settings: &'a Settings,
    pub(super) costs: &'a Costs,
    pub(super) schedule: &'a Schedule,
}

impl Moment<'_> {
    /// The time that one count is meant to take.
    pub(super) fn period(&self) -> f64 {
        1.0 / self.settings.cps()
    }
}

/// A main loop. It starts, and starts again after any change of pace, as if it had just drawn.
pub(super) trait Policy: Send {
    fn choose(&mut self, moment: &Moment) -> Move;
}

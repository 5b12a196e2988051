//! The seven other loops, each with the weaknesses that it is known for.

use super::policy::{Moment, Move, Policy};

/// The first multiple of `interval` after `now`.
fn next_multiple(now: f64, interval: f64) -> f64 {
    ((now / interval).floor() + 1.0) * interval
}

/// Counts by the display's refreshes, so the rate is right only if one divides the other.
pub(super) struct Retrace {
    pub(super) counted_at: f64,
}

impl Policy for Retrace {
    fn choose(&mut self, moment: &Moment) -> Move {
        let refresh = 1.0 / moment.settings.refresh_rate;
        let beat = refresh * (moment.period() / refresh).round().max(1.0);
        match moment.last {
            Move::Draw => Move::SleepUntil(next_multiple(self.counted_at, beat)),
            Move::SleepUntil(_) => {
                let beats = (moment.now / beat).floor() - (self.counted_at / beat).floor();
                self.counted_at = moment.now;
                let counts = beats.max(1.0) * (beat / moment.period()).round();
                // Without a limit, a rate that cannot be held would make each frame longer than the last.
                Move::Count((counts as usize).clamp(1, 256 * moment.costs.batch()))
            }
            _ => Move::Draw,
        }
    }
}

/// Counts, draws, and sleeps the rest of the period. `sleep-rest` and `decay` differ in one rule.
pub(super) struct SleepRest {
    pub(super) began: f64,
    pub(super) slept: f64,
    /// How long to sleep after an overrun, given the sleep before.
    pub(super) after_overrun: fn(f64) -> f64,
}

impl Policy for SleepRest {
    fn choose(&mut self, moment: &Moment) -> Move {
        match moment.last {
            Move::Draw => {
                let rest = moment.period() - (moment.now - self.began);
                self.slept = if rest > 0.0 { rest } else { (self.after_overrun)(self.slept) };
                Move::SleepUntil(moment.now + self.slept)
            }
            Move::SleepUntil(_) => {
                self.began = moment.now;
                Move::Count(1)
            }
            _ => Move::Draw,
        }
    }
}

/// Adds up time until it makes a period, then drops the remainder.
pub(super) struct Accumulate {
    pub(super) zeroed_at: f64,
}

impl Policy for Accumulate {
    fn choose(&mut self, moment: &Moment) -> Move {
        let full_at = self.zeroed_at + moment.period();
        match moment.last {
            Move::Count(_) => Move::Draw,
            _ if moment.now < full_at => Move::SleepUntil(full_at),
            _ => {
                self.zeroed_at = moment.now;
                Move::Count(1)
            }
        }
    }
}

/// Draws at each refresh that it can, and stretches the step by the measured frame rate.
pub(super) struct RefreshScaled {
    pub(super) counted_at: f64,
    /// How long the last few frames took.
    pub(super) frames: [f64; 4],
}

impl Policy for RefreshScaled {
    fn choose(&mut self, moment: &Moment) -> Move {
        match moment.last {
            Move::Stretch(_) => Move::Draw,
            Move::Draw if !moment.settings.vsync || moment.settings.hidden => {
                Move::SleepUntil(next_multiple(moment.now, 1.0 / moment.settings.refresh_rate))
            }
            _ => {
                self.frames.rotate_right(1);
                self.frames[0] = moment.now - std::mem::replace(&mut self.counted_at, moment.now);
                let mean = self.frames.iter().sum::<f64>() / self.frames.len() as f64;
                Move::Stretch(mean / moment.period())
            }
        }
    }
}

/// Hands the game the time that has passed, draws, and never sleeps.
///
/// Under `delta-time` the game multiplies its movement by that time. Under `time-function` it adds
/// it to the time since the start, and works out its positions from that.
pub(super) struct FreeRunning {
    pub(super) counted_at: f64,
}

impl Policy for FreeRunning {
    fn choose(&mut self, moment: &Moment) -> Move {
        match moment.last {
            Move::Stretch(_) => Move::Draw,
            _ => {
                let frame = moment.now - std::mem::replace(&mut self.counted_at, moment.now);
                Move::Stretch(frame / moment.period())
            }
        }
    }
}

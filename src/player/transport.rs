//! Which way a demo plays, how fast, and between which tics.

use std::fmt;
use std::ops::RangeInclusive;

use crate::doom::demo::GameTime;

/// A multiple of 35 tics a second. Infinity is as fast as the machine goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(pub f64);

impl Speed {
    pub const NORMAL: Self = Self(1.0);
    /// The keys halve and double between these two, and go on to the maximum.
    const STEPS: RangeInclusive<i32> = -4..=6;

    fn steps() -> impl DoubleEndedIterator<Item = Self> {
        Self::STEPS.map(|power| 2_f64.powi(power)).chain([f64::INFINITY]).map(Self)
    }

    pub fn faster(self) -> Self {
        Self::steps().find(|step| step.0 > self.0).unwrap_or(self)
    }

    pub fn slower(self) -> Self {
        Self::steps().rfind(|step| step.0 < self.0).unwrap_or(self)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            f64::INFINITY => write!(out, "max"),
            speed if speed < 0.5 && speed.recip().fract() == 0.0 => {
                write!(out, "1/{}x", speed.recip())
            }
            speed => write!(out, "{speed}x"),
        }
    }
}

/// The part that is played over and over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Repeat {
    #[default]
    Off,
    /// One end is set.
    From(usize),
    Between(usize, usize),
}

impl Repeat {
    /// What one more press of the loop key at `tic` makes of it.
    pub fn marked(self, tic: usize) -> Self {
        match self {
            Self::Off => Self::From(tic),
            Self::From(other) if other != tic => Self::Between(tic.min(other), tic.max(other)),
            _ => Self::Off,
        }
    }

    fn ends_at(self, tic: usize) -> bool {
        matches!(self, Self::Between(low, high) if tic == low || tic == high)
    }
}

impl fmt::Display for Repeat {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let time = |tic: usize| GameTime(tic as u64);
        match *self {
            Self::Off => write!(out, "Loop off"),
            Self::From(tic) => write!(out, "Loop from {}: press again at its other end", time(tic)),
            Self::Between(low, high) => write!(out, "Looping {} to {}", time(low), time(high)),
        }
    }
}

/// The state of the transport keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transport {
    pub paused: bool,
    pub reversed: bool,
    pub speed: Speed,
    pub repeat: Repeat,
}

impl Transport {
    pub fn new(speed: Speed) -> Self {
        Self { paused: false, reversed: false, speed, repeat: Repeat::Off }
    }

    /// Where `counts` tics of play lead from `tic`. Play stops at either end of the demo, and at
    /// an end of a loop until the next call, so that every turn shows both ends.
    pub fn advance(&mut self, tic: usize, counts: usize, last: usize) -> usize {
        let (low, high, loops) = match self.repeat {
            Repeat::Between(low, high) if (low..=high).contains(&tic) => {
                (low, high.min(last), true)
            }
            _ => (0, last, false),
        };
        let (from, to) = if self.reversed { (high, low) } else { (low, high) };
        if loops && tic == to {
            return from;
        }
        let next = if self.reversed { tic.saturating_sub(counts) } else { tic + counts };
        let next = self.entering_loop(tic, next).max(low).min(high);
        if next == to && !self.repeat.ends_at(next) {
            self.paused = true;
            // From the start there is only one way to go.
            self.reversed = false;
        }
        next
    }

    /// Whether there is anything to play after a seek to the last tic.
    pub fn goes_on_from(&self, last: usize) -> bool {
        self.reversed || self.repeat.ends_at(last)
    }

    /// Keeps fast play from leaping over a loop.
    fn entering_loop(&self, tic: usize, next: usize) -> usize {
        match self.repeat {
            Repeat::Between(low, _) if tic < low => next.min(low),
            Repeat::Between(_, high) if tic > high => next.max(high),
            _ => next,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(mut transport: Transport, mut tic: usize, counts: usize) -> Vec<usize> {
        let step = || {
            tic = (!transport.paused).then(|| transport.advance(tic, counts, 10))?;
            Some(tic)
        };
        std::iter::from_fn(step).take(6).collect()
    }

    #[test]
    fn speeds_run_from_a_sixteenth_to_the_maximum() {
        let slowest = (0..20).fold(Speed(3.0), |speed, _| speed.slower());
        let speeds = std::iter::successors(Some(slowest), |speed| Some(speed.faster()));
        let names: Vec<_> = speeds.take(13).map(|speed| speed.to_string()).collect();
        assert_eq!(names.join(" "), "1/16x 1/8x 1/4x 0.5x 1x 2x 4x 8x 16x 32x 64x max max");
    }

    #[test]
    fn play_pauses_at_either_end() {
        let forwards = Transport::new(Speed::NORMAL);
        assert_eq!(path(forwards, 1, 4), [5, 9, 10]);
        assert_eq!(path(Transport { reversed: true, ..forwards }, 9, 4), [5, 1, 0]);
    }

    #[test]
    fn a_loop_is_entered_and_repeated_in_both_directions() {
        let repeat = Repeat::Off.marked(10).marked(7);
        let forwards = Transport { repeat, ..Transport::new(Speed::NORMAL) };
        assert_eq!(path(forwards, 0, 100), [7, 10, 7, 10, 7, 10]);
        assert_eq!(path(Transport { reversed: true, ..forwards }, 9, 1), [8, 7, 10, 9, 8, 7]);
        assert_eq!(repeat.marked(3), Repeat::Off);
    }
}

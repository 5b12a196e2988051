//! Where time comes from.

use std::{
    cell::Cell,
    thread,
    time::{Duration, Instant},
};

/// A source of time that never goes back.
pub trait Clock {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Gives the processor away until `deadline` or somewhat later.
    fn sleep_until(&self, deadline: Duration);
}

impl<C: Clock> Clock for &C {
    fn now(&self) -> Duration {
        C::now(self)
    }

    fn sleep_until(&self, deadline: Duration) {
        C::sleep_until(self, deadline);
    }
}

/// The system's monotonic clock.
#[derive(Clone, Copy, Debug)]
pub struct RealClock(Instant);

impl RealClock {
    /// A clock that starts now.
    pub fn new() -> Self {
        Self(Instant::now())
    }
}

impl Default for RealClock {
    fn default() -> Self {
        Self::new()
    }
}

impl Clock for RealClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn sleep_until(&self, deadline: Duration) {
        thread::sleep(deadline.saturating_sub(self.now()));
    }
}

/// A clock that moves only when it is slept on or [spent](SimulatedClock::spend).
///
/// Lend it to a pacer by reference, and an hour of a main loop takes milliseconds to test.
#[derive(Clone, Debug, Default)]
pub struct SimulatedClock {
    now: Cell<Duration>,
    overshoot: Duration,
}

impl SimulatedClock {
    /// A clock at zero whose sleeps are exact.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every sleep last `overshoot` too long.
    pub fn with_overshoot(self, overshoot: Duration) -> Self {
        Self { overshoot, ..self }
    }

    /// Lets time pass, as work does.
    pub fn spend(&self, time: Duration) {
        self.now.set(self.now.get() + time);
    }
}

impl Clock for SimulatedClock {
    fn now(&self) -> Duration {
        self.now.get()
    }

    fn sleep_until(&self, deadline: Duration) {
        if deadline > self.now() {
            self.now.set(deadline + self.overshoot);
        }
    }
}

/// A clock whose sleeps end only on multiples of `step`, as on a system with a coarse timer.
pub(super) struct CoarseClock<C> {
    pub(super) clock: C,
    pub(super) step: Duration,
}

impl<C: Clock> Clock for CoarseClock<C> {
    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn sleep_until(&self, deadline: Duration) {
        let nanos = deadline.as_nanos().next_multiple_of(self.step.as_nanos().max(1));
        self.clock.sleep_until(Duration::from_nanos(nanos as u64));
    }
}

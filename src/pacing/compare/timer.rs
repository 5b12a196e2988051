//! Measuring a clock.

use std::time::Duration;

use serde::Serialize;

use crate::pacing::Clock;

const SLEEPS: u32 = 100;

/// How fine a clock is, and how late its sleeps end.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Timer {
    /// The smallest step seen between two readings.
    pub resolution_ns: u64,
    /// How much too long a short sleep lasts, at the median.
    pub overshoot_p50_ms: f64,
    /// The same at the 99th percentile.
    pub overshoot_p99_ms: f64,
}

impl Timer {
    /// Reads and sleeps on `clock` for about a tenth of a second.
    pub fn measure(clock: &impl Clock) -> Self {
        let mut readings = Vec::new();
        let mut overshoots = Vec::new();
        for sleep in 0..SLEEPS {
            readings.extend([clock.now(), clock.now(), clock.now()]);
            // Lengths vary so that they cannot all fall in step with a coarse timer.
            let deadline =
                clock.now() + Duration::from_micros(500) + Duration::from_micros(11) * sleep;
            clock.sleep_until(deadline);
            overshoots.push(clock.now().saturating_sub(deadline).as_secs_f64());
        }
        let steps = readings.windows(2).map(|pair| (pair[1] - pair[0]).as_nanos() as u64);
        let [overshoot_p50_ms, overshoot_p99_ms] = p50_and_p99_ms(overshoots);
        let resolution_ns = steps.filter(|step| *step > 0).min().unwrap_or(0);
        Self { resolution_ns, overshoot_p50_ms, overshoot_p99_ms }
    }
}

pub(super) fn p50_and_p99_ms(mut seconds: Vec<f64>) -> [f64; 2] {
    seconds.sort_by(f64::total_cmp);
    [50, 99].map(|percent| {
        let rank = (seconds.len() * percent).div_ceil(100);
        seconds.get(rank.saturating_sub(1)).map_or(0.0, |found| found * 1000.0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pacing::{SimulatedClock, clock::CoarseClock};

    #[test]
    fn overshoot_and_a_coarse_timer_are_measured() {
        let late = SimulatedClock::new().with_overshoot(Duration::from_millis(2));
        assert_eq!(Timer::measure(&late).overshoot_p50_ms, 2.0);

        let step = Duration::from_millis(55);
        let coarse = Timer::measure(&CoarseClock { clock: SimulatedClock::new(), step });
        assert_eq!(coarse.resolution_ns, 55_000_000);
        assert!((53.0..55.0).contains(&coarse.overshoot_p50_ms));
    }
}

//! Running one loop under one load, and watching it from outside.

use std::{ops::Range, panic, thread, time::Duration};

use serde::Serialize;

use super::{Load, scene::Scene, timer::p50_and_p99_ms};
use crate::pacing::{
    Action, Clock, Loop, Pacer, RealClock, Settings, SimulatedClock, clock::CoarseClock,
};

/// The counts a second that every loop is asked for.
const RATE: f64 = 35.0;

/// Counts and draws are kept for this long from the start, for the chart.
pub(super) const CHARTED_SECONDS: f64 = 2.0;

/// The clock that trials run on.
#[derive(Clone, Copy, Debug)]
pub enum Timebase {
    /// No real time passes, and the results are exactly repeatable.
    Simulated {
        /// How much too long each sleep lasts.
        overshoot: Duration,
    },
    /// The system's clock. The scene's work is waited out, not computed, so that all trials can run
    /// at once without competing for the processor.
    Real,
}

/// How one loop did under one load.
#[derive(Clone, Debug, Serialize)]
pub struct Trial {
    /// The loop.
    #[serde(rename = "loop")]
    pub main_loop: Loop,
    /// The load.
    pub load: Load,
    /// Counts a second.
    pub cps: f64,
    /// Frames a second.
    pub fps: f64,
    /// How far game time had fallen behind the clock by the end. Negative if it ran ahead.
    pub drift_ms: f64,
    /// How much more than a period after the one before a count came, at the median.
    pub lateness_p50_ms: f64,
    /// The same at the 99th percentile.
    pub lateness_p99_ms: f64,
    /// The most game time that passed between two frames.
    pub jump_ms: f64,
    /// The share of the time, from 0 to 1, that went on counting and drawing.
    pub processor_share: f64,
    /// Whether the scene ended exactly as it does under the same loop with no load.
    pub same_state: bool,
    /// How far from there its ball ended, in a box 10 m wide.
    pub error_metres: f64,
    #[serde(skip)]
    pub(super) counts: Vec<f64>,
    #[serde(skip)]
    pub(super) draws: Vec<Range<f64>>,
}

/// Runs each loop under each load for `seconds` of game time at 35 counts a second.
///
/// The trials come back by load, then by loop.
pub fn run(loops: &[Loop], loads: &[Load], seconds: u32, timebase: Timebase) -> Vec<Trial> {
    let seconds = f64::from(seconds.max(1));
    let unloaded = |main_loop| {
        let clock = SimulatedClock::new();
        Run::of(main_loop, Load::UNLOADED, seconds, &clock, |time| clock.spend(time)).scene
    };
    let loops: Vec<_> = loops.iter().map(|&main_loop| (main_loop, unloaded(main_loop))).collect();
    let cases = loads.iter().flat_map(|&load| loops.iter().map(move |entry| (load, entry)));
    let trial = |(load, (main_loop, unloaded)): (Load, &(Loop, Scene))| {
        let run = match timebase {
            Timebase::Simulated { overshoot } => {
                let clock = SimulatedClock::new().with_overshoot(overshoot);
                Run::of(*main_loop, load, seconds, &clock, |time| clock.spend(time))
            }
            Timebase::Real => Run::of(*main_loop, load, seconds, &RealClock::new(), thread::sleep),
        };
        run.summary(*main_loop, load, unloaded)
    };
    match timebase {
        Timebase::Simulated { .. } => cases.map(trial).collect(),
        Timebase::Real => thread::scope(|scope| {
            let threads: Vec<_> = cases.map(|case| scope.spawn(move || trial(case))).collect();
            let results = threads.into_iter().map(|thread| thread.join());
            results
                .map(|result| result.unwrap_or_else(|cause| panic::resume_unwind(cause)))
                .collect()
        }),
    }
}

/// What is noted while a loop runs. Times are in seconds from the end of the opening frame.
struct Run {
    scene: Scene,
    game_time: f64,
    last_count: f64,
    last_draw: f64,
    game_time_drawn: f64,
    jump: f64,
    worked: f64,
    frames: usize,
    lateness: Vec<f64>,
    counts: Vec<f64>,
    draws: Vec<Range<f64>>,
}

impl Run {
    fn of(
        main_loop: Loop,
        load: Load,
        seconds: f64,
        clock: &impl Clock,
        spend: impl Fn(Duration),
    ) -> Self {
        let Load { refresh_rate, vsync, .. } = load;
        let coarse = CoarseClock { clock, step: Duration::from_secs_f64(load.timer_step_seconds) };
        let settings = Settings { main_loop, refresh_rate, vsync, ..Settings::at_rate(RATE) };
        let mut pacer = Pacer::new(coarse, settings);
        let spend = |seconds| spend(Duration::from_secs_f64(seconds));
        // The opening frame, after which game time starts.
        pacer.next_action();
        spend(load.draw_seconds);
        let start = clock.now().as_secs_f64();
        let now = || clock.now().as_secs_f64() - start;

        let mut run = Self::new(Scene::new(seconds, main_loop == Loop::TimeFunction));
        let mut read_events = 0.0;
        loop {
            match pacer.next_action() {
                Action::Count(counts) => (0..counts).for_each(|_| {
                    run.count(now(), pacer.step_seconds(), load.count_seconds);
                    spend(load.count_seconds);
                }),
                // A loop that is catching up when the scene ends has now finished doing so.
                _ if run.scene.has_ended() => return run,
                Action::Draw { .. } => {
                    spend(run.draw(now(), &load));
                    pacer.before_flip();
                    if vsync {
                        spend(1.0 / refresh_rate - (start + now()) % (1.0 / refresh_rate));
                    }
                }
                Action::Idle => {}
            }
            let before = std::mem::replace(&mut read_events, now());
            spend(load.stall_between(before, read_events));
        }
    }

    fn new(scene: Scene) -> Self {
        Self {
            scene,
            game_time: 0.0,
            last_count: 0.0,
            last_draw: 0.0,
            game_time_drawn: 0.0,
            jump: 0.0,
            worked: 0.0,
            frames: 0,
            lateness: Vec::new(),
            counts: Vec::new(),
            draws: Vec::new(),
        }
    }

    fn count(&mut self, now: f64, step: f64, cost: f64) {
        self.scene.step(step);
        self.game_time += step;
        self.lateness.push((now - self.last_count - 1.0 / RATE).max(0.0));
        self.last_count = now;
        self.worked += cost;
        if now < CHARTED_SECONDS {
            self.counts.push(now);
        }
    }

    /// Notes a draw, and returns what it takes.
    fn draw(&mut self, now: f64, load: &Load) -> f64 {
        let cost = load.draw_between(self.last_draw, now);
        self.jump = self.jump.max(self.game_time - self.game_time_drawn);
        (self.last_draw, self.game_time_drawn) = (now, self.game_time);
        self.worked += cost;
        self.frames += 1;
        if now < CHARTED_SECONDS {
            self.draws.push(now..(now + cost).min(CHARTED_SECONDS));
        }
        cost
    }

    fn summary(self, main_loop: Loop, load: Load, unloaded: &Scene) -> Trial {
        let (seconds, counts) = (self.last_count, self.lateness.len());
        let [lateness_p50_ms, lateness_p99_ms] = p50_and_p99_ms(self.lateness);
        let error_metres = self.scene.distance(unloaded);
        Trial {
            main_loop,
            load,
            cps: counts as f64 / seconds,
            fps: self.frames as f64 / seconds,
            drift_ms: (seconds - self.game_time) * 1000.0,
            lateness_p50_ms,
            lateness_p99_ms,
            jump_ms: self.jump * 1000.0,
            processor_share: self.worked / (seconds + load.count_seconds),
            same_state: error_metres == 0.0,
            error_metres,
            counts: self.counts,
            draws: self.draws,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trials(loops: &[Loop]) -> Vec<Trial> {
        run(loops, &Load::ALL, 10, Timebase::Simulated { overshoot: Duration::from_micros(100) })
    }

    fn under(load: &str, main_loop: Loop) -> Trial {
        trials(&[main_loop]).into_iter().find(|trial| trial.load.name == load).unwrap()
    }

    #[test]
    fn only_summed_variable_steps_change_the_outcome() {
        for trial in trials(&Loop::ALL) {
            if trial.main_loop.keeps_fixed_step() || trial.main_loop == Loop::TimeFunction {
                assert!(trial.same_state, "{} {}", trial.main_loop, trial.load.name);
            } else if trial.load.name == "slow-drawing" {
                assert!(!trial.same_state && trial.error_metres > 0.01, "{}", trial.main_loop);
            }
        }
    }

    #[test]
    fn the_default_loop_keeps_time_and_gives_up_only_the_stall() {
        for trial in trials(&[Loop::SpareTime]) {
            let lost = if trial.load.name == "stall" { 1000.0 } else { 0.0 };
            assert!((trial.drift_ms - lost).abs() < 1000.0 / RATE, "{}", trial.load.name);
            assert!(trial.processor_share <= 0.81, "{}", trial.load.name);
        }
        assert!(under("stall", Loop::SpareTime).jump_ms < 30.0);
    }

    #[test]
    fn each_other_loop_shows_its_known_weakness() {
        let near = |found: f64, expected: f64| (found / expected - 1.0).abs() < 0.02;
        assert!(near(under("70hz", Loop::Retrace).cps, 35.0));
        assert!(near(under("60hz", Loop::Retrace).cps, 30.0));
        assert!(under("stall", Loop::Retrace).jump_ms > 800.0);
        assert!(near(under("slow-drawing", Loop::SleepRest).cps, 1.0 / 0.0561));
        assert!(near(under("coarse-timer", Loop::SleepRest).cps, 1.0 / 0.055));
        assert!(near(under("steady", Loop::Accumulate).drift_ms, 35.0));
        assert!(near(under("slow-drawing", Loop::Decay).cps, 1.0 / 0.051));
        assert!(near(under("144hz", Loop::RefreshScaled).cps, 144.0));
        assert!(near(under("steady", Loop::DeltaTime).processor_share, 1.0));
    }
}

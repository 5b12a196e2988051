use super::*;
use crate::pacing::{SimulatedClock, clock::CoarseClock};

const TIC: f64 = 1.0 / 35.0;

/// A program on a simulated clock, whose counts and draws take what the test says.
struct Program<'a> {
    clock: &'a SimulatedClock,
    pacer: Pacer<CoarseClock<&'a SimulatedClock>>,
    count_seconds: f64,
    draw_seconds: fn(u64) -> f64,
}

/// What happened in one stretch of running.
#[derive(Debug, Default)]
struct Seen {
    counts: usize,
    largest_batch: usize,
    fractions: Vec<f64>,
    wakes: usize,
    busy: f64,
    /// The furthest that game time was from the clock at the start of a frame, in seconds.
    worst_gap: f64,
}

impl<'a> Program<'a> {
    fn new(clock: &'a SimulatedClock, count_seconds: f64, draw_seconds: fn(u64) -> f64) -> Self {
        let pacer =
            Pacer::new(CoarseClock { clock, step: Duration::ZERO }, Settings::at_rate(35.0));
        let mut program = Self { clock, pacer, count_seconds, draw_seconds };
        assert!(matches!(program.pacer.next_action(), Action::Draw { .. }));
        program.spend(draw_seconds(0));
        program
    }

    fn with(mut self, edit: impl FnOnce(&mut Settings)) -> Self {
        self.pacer.change(edit);
        self
    }

    fn spend(&self, seconds: f64) -> f64 {
        self.clock.spend(Duration::from_secs_f64(seconds));
        seconds
    }

    fn run(&mut self, seconds: f64) -> Seen {
        let (start, mut seen) = (self.pacer.now(), Seen::default());
        while self.pacer.now() < start + seconds {
            let work = match self.pacer.next_action() {
                Action::Count(counts) => {
                    seen.counts += counts;
                    seen.largest_batch = seen.largest_batch.max(counts);
                    self.spend(self.count_seconds * counts as f64)
                }
                Action::Draw { fraction } => {
                    let game_time = seen.counts as f64 / self.pacer.settings.cps();
                    let gap = (self.pacer.now() - start - game_time).abs();
                    seen.worst_gap = seen.worst_gap.max(gap);
                    seen.fractions.push(fraction);
                    let work = self.spend((self.draw_seconds)(self.pacer.meter().draws));
                    self.flip();
                    work
                }
                Action::Idle => {
                    seen.wakes += 1;
                    0.0
                }
            };
            seen.busy += work / seconds;
        }
        seen
    }

    fn flip(&mut self) {
        self.pacer.before_flip();
        if self.pacer.settings.vsync {
            self.spend(1.0 / 60.0 - self.pacer.now() % (1.0 / 60.0));
        }
    }
}

fn usual_clock() -> SimulatedClock {
    SimulatedClock::new().with_overshoot(Duration::from_micros(100))
}

#[track_caller]
fn assert_near(found: usize, expected: usize, margin: usize) {
    assert!(found.abs_diff(expected) <= margin, "{found} is not within {margin} of {expected}");
}

#[test]
fn an_hour_stays_within_a_tic_under_every_load_at_which_counting_fits() {
    let draws: [fn(u64) -> f64; 6] = [
        |_| 0.002,
        |_| 0.02,
        |_| 0.1,
        |_| 2.0,
        |frame| if frame % 50 == 49 { 0.4 } else { 0.002 },
        |frame| (frame * 37 % 61) as f64 / 1000.0,
    ];
    for timer_step in [0, 55] {
        for count_seconds in [0.0001, 0.015, 0.028] {
            for (load, draw_seconds) in draws.into_iter().enumerate() {
                let clock = usual_clock();
                let mut program = Program::new(&clock, count_seconds, draw_seconds);
                program.pacer.clock.step = Duration::from_millis(timer_step);
                let seen = program.run(3600.0);
                let case = format!("timer {timer_step}, count {count_seconds}, load {load}");
                assert!(seen.worst_gap <= TIC, "{case}");
                assert!(seen.fractions.len() > 20, "{case}");
                assert!(program.pacer.meter().holds_rate, "{case}");
            }
        }
    }
}

#[test]
fn no_rate_or_speed_drifts() {
    for (rate, speed) in [(35.0, 1.0 / 16.0), (59.94, 1.0), (35.0, 3.7), (35.0, 1000.0)] {
        let clock = usual_clock();
        let program = Program::new(&clock, 1e-6, |_| 0.002);
        let seen = program.with(|set| (set.rate, set.speed) = (rate, speed)).run(600.0);
        let cps = rate * speed;
        assert_near(seen.counts, (600.0 * cps) as usize, 1 + (0.008 * cps) as usize);
        assert_near(seen.fractions.len(), 600 * 60, 5);
        assert!(seen.wakes < 600 * 320);
    }
}

#[test]
fn frames_follow_the_display_and_the_limit() {
    let fps = |edit: fn(&mut Settings)| {
        Program::new(&usual_clock(), 0.0001, |_| 0.001).with(edit).run(10.0).fractions.len()
    };
    assert_near(fps(|set| set.refresh_rate = 144.0), 1440, 2);
    assert_near(fps(|set| set.max_fps = Some(20.0)), 200, 2);
    assert_near(fps(|set| set.max_fps = Some(500.0)), 600, 2);
    assert_near(fps(|set| set.interpolate = false), 350, 2);
    assert_near(fps(|set| set.refresh_rate = 0.0), 600, 2);
    assert_eq!(fps(|set| set.hidden = true), 0);
}

#[test]
fn waiting_for_the_display_is_not_taken_for_work() {
    let clock = usual_clock();
    let mut program = Program::new(&clock, 0.0001, |_| 0.006).with(|set| set.vsync = true);
    let seen = program.run(10.0);
    assert_near(seen.fractions.len(), 600, 3);
    assert_near(seen.counts, 350, 1);
    assert!(program.pacer.meter().busy < 0.4);
}

#[test]
fn slow_drawing_leaves_the_processor_its_rest() {
    for (budget, share) in [(None, 0.8), (Some(0.25), 0.25)] {
        let clock = usual_clock();
        let seen =
            Program::new(&clock, 0.001, |_| 0.05).with(|set| set.cpu_budget = budget).run(60.0);
        assert!(seen.busy > share * 0.85 && seen.busy < share + 0.01, "{}", seen.busy);
        assert_near(seen.counts, 2100, 2);
    }
}

#[test]
fn unlimited_speed_takes_what_it_may_and_still_draws() {
    for (budget, share) in [(None, 1.0), (Some(0.25), 0.25)] {
        let clock = usual_clock();
        let mut program = Program::new(&clock, 1e-6, |_| 0.002)
            .with(|set| (set.speed, set.cpu_budget) = (f64::INFINITY, budget));
        let seen = program.run(10.0);
        assert!((seen.busy - share).abs() < 0.02, "{}", seen.busy);
        assert!(seen.counts as f64 > 0.85e7 * share && seen.fractions.len() > 80);
        assert!(seen.largest_batch <= 2000 && program.pacer.meter().holds_rate);
    }
}

#[test]
fn a_rate_that_cannot_be_held_is_reported_and_leaves_no_long_backlog() {
    let clock = usual_clock();
    let mut program = Program::new(&clock, 0.04, |_| 0.002);
    let seen = program.run(60.0);
    assert!(!program.pacer.meter().holds_rate && seen.fractions.len() > 600);
    program.count_seconds = 0.0001;
    assert!(program.run(3.0).counts < 105 + 21);
    assert!(program.pacer.meter().holds_rate);
}

#[test]
fn a_stall_is_followed_by_no_burst() {
    for lead_in in 0..20 {
        let clock = usual_clock();
        let mut program = Program::new(&clock, 0.001, |_| 0.002);
        program.run(1.0 + f64::from(lead_in) * 0.0013);
        program.spend(3.0);
        let seen = program.run(1.0);
        assert_near(seen.counts, 35, 1);
        assert_eq!((seen.largest_batch, program.pacer.meter().stalls), (1, 1));
    }
}

#[test]
fn a_short_wait_is_made_up_unless_it_is_skipped() {
    for (skipped, counts) in [(false, 42), (true, 35)] {
        let clock = usual_clock();
        let mut program = Program::new(&clock, 0.001, |_| 0.002);
        program.run(1.01);
        program.spend(0.2);
        if skipped {
            program.pacer.skip_backlog();
        }
        assert_near(program.run(1.0).counts, counts, 1);
    }
}

#[test]
fn a_pause_draws_on_request_and_wakes_seldom() {
    for main_loop in Loop::ALL {
        let clock = usual_clock();
        let mut program = Program::new(&clock, 0.0001, |_| 0.002);
        program = program.with(|set| (set.main_loop, set.paused) = (main_loop, true));
        let seen = program.run(10.0);
        assert_eq!((seen.counts, seen.fractions), (0, vec![1.0]));
        assert!(seen.wakes < 260);
        program.pacer.redraw();
        assert_eq!(program.run(1.0).fractions.len(), 1);
        program = program.with(|set| set.paused = false);
        assert_eq!(program.run(0.1).largest_batch, 1);
        program.run(1.0);
        assert!(program.pacer.meter().cps > 25.0, "the pause is no part of the rate");
    }
}

#[test]
fn changing_speed_again_and_again_loses_no_time() {
    let clock = usual_clock();
    let mut program = Program::new(&clock, 0.0, |_| 0.0);
    let (mut counts, mut expected) = (0, 0.0);
    for speed in [0.0625, 2.0, 0.5, 1.0].repeat(200) {
        program.pacer.change(|set| set.speed = speed);
        let start = program.pacer.now();
        counts += program.run(0.1).counts;
        expected += (program.pacer.now() - start) * 35.0 * speed;
    }
    assert_near(counts, expected as usize, 3);
}

#[test]
fn slow_motion_moves_evenly_between_counts() {
    let clock = usual_clock();
    let seen = Program::new(&clock, 0.0, |_| 0.001).with(|set| set.speed = 0.0625).run(0.45);
    assert_eq!(seen.counts, 0);
    for pair in seen.fractions[1..].windows(2) {
        assert!((pair[1] - pair[0] - 35.0 / 16.0 / 60.0).abs() < 0.001, "{pair:?}");
    }
}

#[test]
fn the_meter_reads_what_happened() {
    let clock = usual_clock();
    let mut program = Program::new(&clock, 0.001, |_| 0.002).with(|set| set.speed = 2.0);
    program.run(5.0);
    let meter = program.pacer.meter();
    assert!((meter.cps - 70.0).abs() < 0.2 && (meter.speed - 2.0).abs() < 0.01, "{meter:?}");
    assert!((meter.fps - 60.0).abs() < 1.1 && (meter.busy - 0.19).abs() < 0.01, "{meter:?}");
}

#[test]
fn every_loop_survives_figures_that_make_no_sense() {
    for main_loop in Loop::ALL {
        for figure in [0.0, -1.0, f64::NAN, f64::INFINITY, f64::MAX, f64::MIN_POSITIVE] {
            let edits: [fn(&mut Settings, f64); 5] = [
                |set, figure| set.rate = figure,
                |set, figure| set.speed = figure,
                |set, figure| set.refresh_rate = figure,
                |set, figure| set.max_fps = Some(figure),
                |set, figure| set.cpu_budget = Some(figure),
            ];
            for edit in edits {
                let clock = usual_clock();
                let program = Program::new(&clock, 0.0001, |_| 0.001);
                let mut program = program.with(|set| set.main_loop = main_loop);
                program.pacer.change(|set| edit(set, figure));
                assert!(program.run(0.5).fractions.iter().all(|part| (0.0..=1.0).contains(part)));
                assert!(program.pacer.now() < 2.0, "{main_loop} {figure}");
            }
        }
    }
}

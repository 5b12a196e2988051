//! Runs a loop's policy against a clock, and measures what the program does in between.

use std::time::Duration;

use super::{
    Clock, Loop, Meter, RealClock, Settings,
    classic::{Accumulate, FreeRunning, RefreshScaled, Retrace, SleepRest},
    costs::Costs,
    meter::Tally,
    policy::{Moment, Move, Policy},
    schedule::Schedule,
    spare_time::SpareTime,
};

/// The longest that one call sleeps, in seconds, so that the window stays responsive.
const LONGEST_NAP: f64 = 0.04;

/// A count or draw that takes this much longer than the one before is a stall, not load.
const WORK_STALL: f64 = 0.5;

/// So is a sleep, with the reading of events after it, that takes this much too long.
const SLEEP_STALL: f64 = 0.25;

/// While the rate cannot be held, no more than this much game time is kept to be made up.
const LONGEST_BACKLOG: f64 = 0.5;

/// What the program should do now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Step the game this many times: usually once, more at high speed or after a slow frame.
    Count(usize),
    /// Draw a frame.
    Draw {
        /// How far to interpolate, from 0 (the state before the last count) to 1 (the state now).
        fraction: f64,
    },
    /// Nothing. The pacer has slept, for 40 ms at most.
    Idle,
}

/// Tells a main loop when to count and when to draw. See the [module](super) for an example.
///
/// It takes the time between two calls of [`Pacer::next_action`] for the cost of the action.
pub struct Pacer<C = RealClock> {
    clock: C,
    settings: Settings,
    policy: Box<dyn Policy>,
    schedule: Schedule,
    costs: Costs,
    tally: Tally,
    /// The policy's latest move, and the time and the work since it chose that.
    last: Move,
    since_choice: (f64, f64),
    /// The action that the program is carrying out.
    current: Option<Underway>,
    next_frame: f64,
    picture_is_stale: bool,
}

struct Underway {
    action: Action,
    began: f64,
    /// The time that was meant to be slept, and the time that was.
    nap: f64,
    rested: f64,
    /// When a draw began to wait for the display.
    flip: Option<f64>,
}

impl Underway {
    fn new(action: Action, began: f64) -> Self {
        Self { action, began, nap: 0.0, rested: 0.0, flip: None }
    }
}

fn policy(settings: &Settings, now: f64) -> Box<dyn Policy> {
    let sleep_rest = |after_overrun| Box::new(SleepRest { began: now, slept: 0.0, after_overrun });
    match settings.main_loop {
        Loop::SpareTime => Box::new(SpareTime::new(now)),
        Loop::Retrace => Box::new(Retrace { counted_at: now }),
        Loop::SleepRest => sleep_rest(|_| 0.005),
        Loop::Accumulate => Box::new(Accumulate { zeroed_at: now }),
        Loop::Decay => sleep_rest(|slept| 0.8 * slept),
        Loop::RefreshScaled => {
            Box::new(RefreshScaled { counted_at: now, frames: [1.0 / settings.refresh_rate; 4] })
        }
        Loop::DeltaTime | Loop::TimeFunction => Box::new(FreeRunning { counted_at: now }),
    }
}

impl<C: Clock> Pacer<C> {
    /// A pacer whose first action is a frame. Game time starts when that is done.
    pub fn new(clock: C, settings: Settings) -> Self {
        let settings = settings.usable();
        let now = clock.now().as_secs_f64();
        Self {
            clock,
            settings,
            policy: policy(&settings, now),
            schedule: Schedule::new(now, 0.0, settings.cps()),
            costs: Costs::default(),
            tally: Tally::default(),
            last: Move::Draw,
            since_choice: (0.0, 0.0),
            current: None,
            next_frame: now,
            picture_is_stale: true,
        }
    }

    /// The settings in force.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes the settings: `pacer.change(|settings| settings.speed *= 2.0)`.
    ///
    /// A change of pace takes effect from this moment, with no jump. A change to the same values
    /// costs nothing.
    pub fn change(&mut self, edit: impl FnOnce(&mut Settings)) {
        let before = self.settings;
        edit(&mut self.settings);
        self.settings = self.settings.usable();
        if self.settings == before {
            return;
        }
        self.picture_is_stale = true;
        self.next_frame = self.next_frame.min(self.now() + self.settings.frame_interval());
        let pace = |settings: Settings| (settings.main_loop, settings.cps(), settings.paused);
        if before.paused {
            // A paused picture shows the last count whole, so play goes on from the next.
            self.restart(1.0);
            self.tally.forget_window();
        } else if pace(before) != pace(self.settings) {
            self.restart_in_phase();
        }
    }

    /// Gives up the counts that are overdue, after a wait that is no part of the game, such as a
    /// seek. Long stalls are noticed without this.
    pub fn skip_backlog(&mut self) {
        self.restart_in_phase();
        // Nor is the wait part of what the action before it cost.
        self.current = self.current.take().map(|old| Underway::new(old.action, self.now()));
    }

    /// Asks for a frame although nothing has been counted, as when a paused window is resized.
    pub fn redraw(&mut self) {
        self.picture_is_stale = true;
    }

    /// With vsync, call this when a frame is ready and about to be shown, so that the wait for the
    /// display is not taken for work. Without vsync it does nothing.
    pub fn before_flip(&mut self) {
        let now = self.now();
        if let Some(current) = self.current.as_mut().filter(|_| self.settings.vsync) {
            current.flip = Some(now);
        }
    }

    /// The game time that the latest count stands for: `1 / rate` if the loop keeps a fixed step.
    pub fn step_seconds(&self) -> f64 {
        match self.last {
            Move::Stretch(factor) => factor / self.settings.rate,
            _ => 1.0 / self.settings.rate,
        }
    }

    /// How the loop is doing.
    pub fn meter(&self) -> Meter {
        Meter { holds_rate: self.settings.paused || self.holds_rate(), ..self.tally.meter }
    }

    /// Says what to do now, or sleeps and says [`Action::Idle`].
    ///
    /// It never sleeps before a count or a draw, so input read just before the call is fresh.
    pub fn next_action(&mut self) -> Action {
        let now = self.now();
        let is_first = self.current.is_none();
        match self.current.take() {
            Some(finished) => self.account(&finished, now),
            None => self.restart(0.0),
        }
        let chosen = match self.last {
            _ if is_first => Move::Draw,
            _ if self.settings.paused => self.choose_while_paused(now),
            Move::SleepUntil(time) if now < time => self.last,
            _ => self.choose(now),
        };
        self.last = chosen;
        self.begin(chosen, now)
    }

    fn now(&self) -> f64 {
        self.clock.now().as_secs_f64()
    }

    /// Looking ahead by the usual overshoot makes sleeps end on time. Half a period is the most,
    /// so that a coarse timer cannot put the game a whole count ahead of the clock.
    fn horizon(&self, now: f64) -> f64 {
        now + self.costs.overshoot.min(0.5 / self.settings.cps())
    }

    fn holds_rate(&self) -> bool {
        self.settings.speed.is_infinite() || self.tally.count_cost * self.settings.cps() < 1.0
    }

    fn restart(&mut self, owed: f64) {
        let now = self.now();
        self.schedule = Schedule::new(now, owed, self.settings.cps());
        self.policy = policy(&self.settings, now);
        (self.last, self.since_choice) = (Move::Draw, (0.0, 0.0));
    }

    fn restart_in_phase(&mut self) {
        self.restart(self.schedule.owed(self.now()).clamp(-1.0, 1.0));
    }

    fn choose_while_paused(&self, now: f64) -> Move {
        if now < self.next_frame {
            Move::SleepUntil(self.next_frame)
        } else if self.picture_is_stale && !self.settings.hidden {
            Move::Draw
        } else {
            Move::SleepUntil(now + LONGEST_NAP)
        }
    }

    fn choose(&mut self, now: f64) -> Move {
        let holds_rate = self.holds_rate();
        if !holds_rate {
            self.schedule
                .postpone((now - self.schedule.next_deadline() - LONGEST_BACKLOG).max(0.0));
        }
        let has_news = self.picture_is_stale || self.settings.interpolate;
        let (elapsed, worked) = std::mem::take(&mut self.since_choice);
        self.policy.choose(&Moment {
            now,
            horizon: self.horizon(now),
            last: self.last,
            elapsed,
            worked,
            next_frame: (has_news && !self.settings.hidden).then_some(self.next_frame),
            holds_rate,
            settings: &self.settings,
            costs: &self.costs,
            schedule: &self.schedule,
        })
    }

    fn begin(&mut self, chosen: Move, now: f64) -> Action {
        let (mut nap, mut rested) = (0.0, 0.0);
        let horizon = self.horizon(now);
        let action = match chosen {
            Move::Count(counts) => Action::Count(counts),
            Move::Stretch(_) => Action::Count(1),
            Move::Draw if self.settings.hidden || horizon < self.next_frame => Action::Idle,
            Move::Draw => Action::Draw { fraction: self.begin_frame(horizon) },
            Move::SleepUntil(time) if time <= now => Action::Idle,
            Move::SleepUntil(time) => {
                nap = (time - now).min(LONGEST_NAP);
                // The extra nanosecond keeps rounding from ending the sleep short of its deadline.
                self.clock
                    .sleep_until(Duration::from_secs_f64(now + nap) + Duration::from_nanos(1));
                rested = self.now() - now;
                self.costs.overslept(rested - nap);
                Action::Idle
            }
        };
        if let Action::Count(counts) = action {
            self.schedule.count(counts);
            self.picture_is_stale = true;
        }
        self.current = Some(Underway { nap, rested, ..Underway::new(action, now) });
        action
    }

    /// Books a frame and returns its interpolation fraction.
    fn begin_frame(&mut self, now: f64) -> f64 {
        // Frames keep to a grid, so that one that is a little late does not delay all the rest.
        let interval = self.settings.frame_interval();
        self.next_frame = (self.next_frame + interval).max(now + interval / 2.0);
        self.picture_is_stale = false;
        let Settings { main_loop, interpolate, paused, .. } = self.settings;
        if main_loop == Loop::SpareTime && interpolate && !paused {
            self.schedule.owed(now).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    /// Learns from the action that has just ended.
    fn account(&mut self, finished: &Underway, now: f64) {
        let elapsed = now - finished.began;
        let worked = finished.flip.unwrap_or(now) - finished.began - finished.rested;
        let (expected, tolerance) = match finished.action {
            Action::Count(counts) => (self.costs.count * counts as f64, WORK_STALL),
            Action::Draw { .. } => (self.costs.last_draw(), WORK_STALL),
            Action::Idle => (finished.nap, SLEEP_STALL),
        };
        let is_opening = self.tally.meter.counts + self.tally.meter.draws == 0
            && matches!(finished.action, Action::Draw { .. });
        let stalled = Some(elapsed - expected).filter(|excess| *excess > tolerance).unwrap_or(0.0);
        match finished.action {
            Action::Count(counts) => {
                self.costs.counted(counts, worked);
                let game_seconds = counts as f64 * self.step_seconds();
                self.tally.counted(counts, game_seconds, worked - stalled);
            }
            Action::Draw { .. } => {
                self.costs.drew(worked);
                self.tally.drew();
            }
            Action::Idle => {}
        }
        if is_opening {
            return self.restart(0.0);
        }
        if stalled > 0.0 {
            // A schedule that was begun during the stall has nothing to give up.
            let overdue = now - self.schedule.next_deadline() + 1.0 / self.settings.cps();
            self.schedule.postpone(stalled.min(overdue).max(0.0));
            self.tally.meter.stalls += 1;
        }
        let worked = (worked - stalled).max(0.0);
        self.since_choice = (self.since_choice.0 + elapsed, self.since_choice.1 + worked);
        self.tally.passed(elapsed, worked);
        if !self.settings.paused {
            self.tally.publish(matches!(finished.action, Action::Count(_)));
        }
    }
}

#[cfg(test)]
mod tests;

//! The default loop: count on time, and draw with what is left.

use super::policy::{Moment, Move, Policy};

/// The share of the processor at which drawing stops, unless another is set.
const DEFAULT_BUDGET: f64 = 0.8;

/// Counts closer together than this are made in batches, not woken for one by one.
const SHORTEST_COUNT_GAP: f64 = 0.004;

/// Keeps a wake that came a hair early from turning into a busy wait.
const SHORTEST_SLEEP: f64 = 0.0002;

/// The loop looks up this often for a frame that has been asked for since it went to sleep.
const LONGEST_SLEEP: f64 = 0.03;

/// How late a frame between counts may make the next count.
const FRAME_GRACE: f64 = 0.001;

/// The bank holds the cost of one frame and the income of this many seconds, in credit or in debt.
const BANK_SECONDS: f64 = 0.05;

/// When counts use up the budget, frames still get this part of it.
const FRAMES_SHARE: f64 = 0.1;

/// And they are no further apart than this, unless that would take more than all of the budget.
const LONGEST_BLANK: f64 = 1.0;

pub(super) struct SpareTime {
    /// Time that the budget allowed and that was not used. It starts full.
    bank: f64,
    last_frame: f64,
    last_batch: f64,
    /// Whether the latest batch held all the counts that were due.
    caught_up: bool,
}

impl SpareTime {
    pub(super) fn new(now: f64) -> Self {
        Self {
            bank: f64::INFINITY,
            last_frame: now,
            last_batch: f64::NEG_INFINITY,
            caught_up: true,
        }
    }

    /// When the next frame is both wanted and paid for.
    fn frame_time(&self, moment: &Moment, budget: f64) -> Option<f64> {
        let cost = moment.costs.draw();
        let banked = moment.now + (cost - self.bank) / budget;
        let blank = (cost / budget / FRAMES_SHARE).min(LONGEST_BLANK.max(cost / budget));
        Some(moment.next_frame?.max(banked.min(self.last_frame + blank)))
    }

    fn is_between_batches(&self, moment: &Moment) -> bool {
        moment.period() < SHORTEST_COUNT_GAP && self.caught_up
    }

    fn count_time(&self, moment: &Moment) -> f64 {
        match moment.settings.cpu_budget {
            Some(budget) if moment.settings.speed.is_infinite() => moment.now - self.bank / budget,
            _ if self.is_between_batches(moment) => {
                moment.schedule.next_deadline().max(self.last_batch + SHORTEST_COUNT_GAP)
            }
            _ => moment.schedule.next_deadline(),
        }
    }
}

impl Policy for SpareTime {
    fn choose(&mut self, moment: &Moment) -> Move {
        let budget = moment.settings.cpu_budget.unwrap_or(DEFAULT_BUDGET);
        let limit = moment.costs.draw() + budget * BANK_SECONDS;
        self.bank = (self.bank + budget * moment.elapsed - moment.worked).clamp(-limit, limit);
        if moment.last == Move::Draw {
            self.last_frame = moment.now;
        }

        let horizon = moment.horizon;
        let count_time = self.count_time(moment);
        let just_counted = matches!(moment.last, Move::Count(_));
        let hopeless = !moment.holds_rate || moment.settings.speed.is_infinite();
        let has_time =
            count_time > horizon || just_counted && (hopeless || self.is_between_batches(moment));

        // A frame that would make a count late waits, and starts right after that count.
        let frame_time = self.frame_time(moment, budget).filter(|time| {
            let end = time.max(horizon) + moment.costs.draw();
            end <= count_time + FRAME_GRACE
                || moment.settings.vsync
                || just_counted && *time <= horizon
        });

        if has_time && frame_time.is_some_and(|time| time <= horizon) {
            Move::Draw
        } else if count_time <= horizon {
            let due = (moment.schedule.owed(horizon) as usize).max(1);
            let counts = due.min(moment.costs.batch());
            (self.last_batch, self.caught_up) = (horizon, counts == due);
            Move::Count(counts)
        } else {
            let wake = frame_time.map_or(count_time, |time| time.min(count_time));
            Move::SleepUntil(moment.now + (wake - horizon).clamp(SHORTEST_SLEEP, LONGEST_SLEEP))
        }
    }
}

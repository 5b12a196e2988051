//! The small moving scene that the loops run: a ball that bounces around a box.

const GRAVITY: f64 = 9.8;
const BOX_WIDTH: f64 = 10.0;
const DROP_HEIGHT: f64 = 2.0;
const SIDEWAYS_SPEED: f64 = 3.0;

/// Sums of steps miss the end by rounding.
const SLACK_SECONDS: f64 = 1e-6;

pub(super) struct Scene {
    /// Whether positions are a formula of the time, and not the sum of the steps.
    by_formula: bool,
    end: f64,
    time: f64,
    position: [f64; 2],
    velocity: [f64; 2],
}

impl Scene {
    pub(super) fn new(seconds: f64, by_formula: bool) -> Self {
        let (position, velocity) = ([0.0, DROP_HEIGHT], [SIDEWAYS_SPEED, 0.0]);
        Self { by_formula, end: seconds, time: 0.0, position, velocity }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.time == self.end
    }

    /// Moves on by `seconds`, but not past the end, so that all runs stop at the same game time.
    pub(super) fn step(&mut self, seconds: f64) {
        let seconds = seconds.min(self.end - self.time);
        self.time += seconds;
        if self.end - self.time < SLACK_SECONDS {
            self.time = self.end;
        }
        if self.by_formula {
            self.position = position_at(self.time);
            return;
        }
        self.velocity[1] -= GRAVITY * seconds;
        for (position, velocity) in self.position.iter_mut().zip(&mut self.velocity) {
            *position += *velocity * seconds;
            let inside = position.clamp(0.0, BOX_WIDTH);
            if inside != *position {
                (*position, *velocity) = (inside, -*velocity);
            }
        }
    }

    /// How far apart the balls of two scenes are, in metres.
    pub(super) fn distance(&self, other: &Self) -> f64 {
        (self.position[0] - other.position[0]).hypot(self.position[1] - other.position[1])
    }
}

fn position_at(time: f64) -> [f64; 2] {
    let there_and_back = |value: f64, reach: f64| reach - (value % (2.0 * reach) - reach).abs();
    let fallen_for = there_and_back(time, (2.0 * DROP_HEIGHT / GRAVITY).sqrt());
    let height = DROP_HEIGHT - GRAVITY / 2.0 * fallen_for * fallen_for;
    [there_and_back(SIDEWAYS_SPEED * time, BOX_WIDTH), height]
}

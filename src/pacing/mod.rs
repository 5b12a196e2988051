//! Clocks and main loops. Knows nothing of Doom.
//!
//! A *count* is one step of the game, and CPS is counts a second. A [`Pacer`] tells a window loop
//! when to count and when to draw, and sleeps in between. By default it counts at exactly the rate
//! asked for and draws in the time that is left, so slow drawing costs frames, never game speed.
//!
//! ```
//! use tictape::pacing::{Action, Pacer, Settings, SimulatedClock};
//!
//! // A real game passes `RealClock::new()`.
//! let mut pacer = Pacer::new(SimulatedClock::new(), Settings::at_rate(35.0));
//! let (mut counts, mut frames) = (0, 0);
//! while counts < 350 {
//!     // Read the window's events here.
//!     match pacer.next_action() {
//!         Action::Count(steps) => counts += steps,
//!         Action::Draw { .. } => frames += 1,
//!         Action::Idle => {}
//!     }
//! }
//! assert!((599..=601).contains(&frames));
//! ```

pub mod compare;

mod classic;
mod clock;
mod costs;
mod meter;
mod pacer;
mod policy;
mod schedule;
mod settings;
mod spare_time;

pub use clock::{Clock, RealClock, SimulatedClock};
pub use meter::Meter;
pub use pacer::{Action, Pacer};
pub use settings::{Loop, Settings, UnknownLoop};

//! The eight loops side by side, under the same loads. This is what `tictape pacing` runs.

mod chart;
mod load;
mod scene;
mod timer;
mod trial;

pub use chart::chart;
pub use load::Load;
pub use timer::Timer;
pub use trial::{Timebase, Trial, run};

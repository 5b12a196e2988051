//! What a demo is, and what happened in it: level results, categories and suspect input.

mod analysis;
mod category;
pub mod dsda;
mod features;
mod info;
mod input;
mod level;
mod run;

pub use analysis::Analysis;
pub use features::Features;
pub use info::{DataFile, Info, SealInfo, Trouble};
pub use input::{Suspect, Tics};
pub use level::{Count, Level};
pub use run::{End, Overrun, Run};

//! From the names that people and footers give, to files and to a game that can run.

mod cache;
mod demos;
mod error;
mod finder;
mod folders;
mod iwad;
mod new_file;
mod plan;
mod search;
mod start;

pub use demos::{find_demo, find_demos};
pub use error::SetupError;
pub use finder::Finder;
pub use iwad::BUILTIN;
pub use new_file::{Existing, NewFile, WriteError};
pub use plan::{DataOptions, Need, Plan, Role};
pub use start::Start;

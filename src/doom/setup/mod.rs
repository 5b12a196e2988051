//! From the names that people and footers give, to files and to a game that can run.

mod cache;
mod demos;
mod error;
mod finder;
mod folders;
mod iwad;
mod loader;
mod new_file;
mod plan;
mod search;
mod start;

pub use demos::{find_demo, find_demos};
pub use error::SetupError;
pub use iwad::BUILTIN;
pub use loader::{Data, Loaded, Loader};
pub use new_file::{Existing, NewFile, WriteError};
pub use plan::{DataOptions, Need, Plan, Role};
pub use start::Start;

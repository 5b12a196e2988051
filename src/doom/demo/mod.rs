//! Demo files: the header, the commands and the footer. Nothing here runs the game.

mod command;
mod error;
mod file;
mod footer;
mod foreign;
mod header;
mod launch;
mod options;
mod text;
mod time;

pub use command::{Command, TicInput};
pub use error::{DemoError, ReadError};
pub use file::{Demo, END_MARKER, MAX_TICS};
pub use footer::Footer;
pub use foreign::Foreign;
pub use header::{Header, Version};
pub use launch::Launch;
pub use options::{Mode, Options, Skill};
pub use text::TextError;
pub use time::{GameTime, TICS_PER_SECOND};

#[cfg(test)]
mod tests;

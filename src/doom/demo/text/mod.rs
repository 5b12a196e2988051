//! A demo as text that people can read, edit and keep in version control.

mod bytes;
mod command;
mod footer;
mod header;
mod read;
mod write;

pub use read::TextError;

/// The first line, which is followed by the version of the text form.
const TITLE: &str = "tictape demo";
const FORM_VERSION: u32 = 1;

/// Stands between the commands of the players in one tic.
const PLAYER_SEPARATOR: char = '|';
const UNFINISHED: &str = "unfinished";
const NO_END_MARKER: &str = "no-end-marker";

/// What is wrong with a line.
type Problem = String;

/// A word for a message. A line of a file that is not text can be as long as the file.
fn quote(word: &str) -> String {
    format!("`{word:.40}`")
}

#[cfg(test)]
mod tests;

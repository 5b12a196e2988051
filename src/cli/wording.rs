//! Phrases that several commands print.

use std::path::Path;

use super::data::DataArguments;
use crate::doom::demo::GameTime;
use crate::doom::rules::MapId;

/// `1 exit`, `2 exits`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `MAP01-MAP04, 3 exits, 5:12.40, hash 5f0c3e1a9b7d2c44`.
pub fn run_in_brief(maps: &[MapId], exits: usize, tics: usize, hash: Option<u64>) -> String {
    let maps = match maps {
        [] => None,
        [only] => Some(only.to_string()),
        [first, .., last] => Some(format!("{first}-{last}")),
    };
    let exits = if exits == 0 { "no exit".to_owned() } else { counted(exits, "exit") };
    let hash = hash.map(|hash| format!("hash {hash:016x}"));
    let parts = [maps, Some(exits), Some(GameTime(tics as u64).to_string()), hash];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// A command on the same demo and data, to paste into a POSIX shell.
pub fn command_line(name: &str, demo: &Path, options: &[&str], data: &DataArguments) -> String {
    let mut words = vec!["tictape".to_owned(), name.to_owned(), path_word(demo)];
    words.extend(options.iter().map(|&option| option.to_owned()));
    words.extend(data.words());
    // Only a NUL cannot be quoted, and it is shown as an escape like any control character.
    let quoter = shlex::Quoter::new().allow_nul(true);
    quoter.join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// A path as an argument that cannot be taken for an option.
pub fn path_word(path: &Path) -> String {
    let word = path.display().to_string();
    if word.starts_with('-') { format!("./{word}") } else { word }
}

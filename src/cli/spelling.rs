//! Turning what Doom players type into what the grammar expects.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::doom::wad::Source;

const DEFAULT_COMMAND: &str = "play";

/// Other ports' options that we spell with two dashes.
const SAME_NAME: [&str; 13] = [
    "iwad",
    "file",
    "deh",
    "complevel",
    "record",
    "warp",
    "skill",
    "fast",
    "respawn",
    "nomonsters",
    "solo-net",
    "longtics",
    "help",
];
const OTHER_NAME: [(&str, &str); 3] = [("cl", "complevel"), ("merge", "file"), ("bex", "deh")];

/// Options that take any number of files.
const LISTS: [&str; 4] = ["--file", "--deh", "--against-file", "--against-deh"];

/// Rewrites the program's arguments, the first of which is its name.
pub(super) fn standardise(mut words: Vec<OsString>, grammar: &clap::Command) -> Vec<OsString> {
    let literal =
        words.split_off(words.iter().position(|word| word == "--").unwrap_or(words.len()));
    let mut words = words.into_iter();
    let program = words.next().unwrap_or_default();
    let mut words = close_lists(words.map(with_two_dashes));
    let command = take_command(&mut words, grammar);
    words.retain(|word| !is_playdemo(word));
    [program].into_iter().chain(command).chain(words).chain(literal).collect()
}

fn with_two_dashes(word: OsString) -> OsString {
    let Some(name) = word.to_str().and_then(|word| word.strip_prefix('-')) else { return word };
    let mut known = SAME_NAME.into_iter().map(|name| (name, name)).chain(OTHER_NAME);
    match known.find(|(theirs, _)| theirs.eq_ignore_ascii_case(name)) {
        Some((_, ours)) => format!("--{ours}").into(),
        None => word,
    }
}

/// What follows `-playdemo` is simply the demo.
fn is_playdemo(word: &OsStr) -> bool {
    word.eq_ignore_ascii_case("-playdemo") || word == "--playdemo"
}

fn is_option(word: &OsStr) -> bool {
    word.as_encoded_bytes().starts_with(b"-")
}

/// Ties a map, and each file of a list, to its option, so that a demo or a folder that follows is
/// not eaten.
fn close_lists(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_data = |word: &OsString| {
        !is_option(word) && !Source::file(word).has_extension("lmp") && !Path::new(word).is_dir()
    };
    let mut words = words.peekable();
    let mut closed = Vec::new();
    while let Some(word) = words.next() {
        if word == "--warp"
            && let Some(map) = words.next_if(|next| !is_option(next))
        {
            let is_number =
                |word: &OsString| word.as_encoded_bytes().iter().all(u8::is_ascii_digit);
            match words.next_if(is_number) {
                Some(number) => closed.extend([word, map, number]),
                None => closed.push([word, map].join(OsStr::new("="))),
            }
            continue;
        }
        let is_list = LISTS.iter().any(|list| word == *list);
        let Some(first) = words.next_if(|next| is_list && !is_option(next)) else {
            closed.push(word);
            continue;
        };
        for file in [first].into_iter().chain(std::iter::from_fn(|| words.next_if(is_data))) {
            closed.push([word.as_os_str(), &file].join(OsStr::new("=")));
        }
    }
    closed
}

/// Takes out the command's name, wherever it stands, or gives the default.
///
/// `None` leaves the words to the grammar: a request for help, or a misspelt command.
fn take_command(words: &mut Vec<OsString>, grammar: &clap::Command) -> Option<OsString> {
    let is_value = |index: usize| {
        let before = index.checked_sub(1).map(|before| &words[before]);
        before.is_some_and(|word| is_option(word) && !word.as_encoded_bytes().contains(&b'='))
    };
    let is_command =
        |index: &usize| grammar.find_subcommand(&words[*index]).is_some() && !is_value(*index);
    let for_the_grammar = |first: &OsString| {
        let is_plain_word = first.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic);
        let is_file =
            Path::new(first).is_file() || Path::new(first).with_extension("lmp").is_file();
        ["help", "-h", "--help", "-V", "--version"].iter().any(|help| first == help)
            || (is_plain_word && !is_file)
    };
    match (0..words.len()).find(is_command) {
        Some(0) => Some(words.remove(0)),
        _ if words.first().is_some_and(for_the_grammar) => None,
        Some(index) => Some(words.remove(index)),
        None => Some(DEFAULT_COMMAND.into()),
    }
}

#[test]
fn what_players_type_is_understood() {
    let grammar =
        clap::Command::new("tictape").subcommands(["play", "info"].map(clap::Command::new));
    for (typed, meant) in [
        ("", "play"),
        ("RUN.LMP", "play RUN.LMP"),
        ("--help", "--help"),
        ("help info", "help info"),
        ("inof run.lmp", "inof run.lmp"),
        ("-IWAD a -cl 2 -warp 1 3", "play --iwad a --complevel 2 --warp 1 3"),
        ("-warp 7 -playdemo run", "play --warp=7 run"),
        ("-file a b -playdemo run", "play --file=a --file=b run"),
        ("info --deh a.deh b.deh run.lmp", "info --deh=a.deh --deh=b.deh run.lmp"),
        ("--iwad a info run.lmp", "info --iwad a run.lmp"),
        ("--record info", "play --record info"),
        ("info -- -file", "info -- -file"),
    ] {
        let words = ["tictape"].into_iter().chain(typed.split_whitespace()).map(Into::into);
        assert_eq!(standardise(words.collect(), &grammar)[1..].join(OsStr::new(" ")), meant);
    }
}

//! From text to a demo.

use super::footer::Pieces;
use super::header::HeaderReader;
use super::{
    FORM_VERSION, NO_END_MARKER, PLAYER_SEPARATOR, Problem, TITLE, UNFINISHED, bytes, command,
    quote,
};
use crate::doom::demo::{Demo, DemoError, END_MARKER, Header, MAX_TICS, TicInput};

/// What is wrong with a demo's text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct TextError {
    /// From 1.
    pub line: usize,
    /// The cause, and what to write instead.
    pub problem: String,
}

impl Demo {
    /// Reads what [`Demo::to_text`] wrote, or a person did: UTF-8, or UTF-16 with a byte order mark.
    pub fn from_text(file: &[u8]) -> Result<Self, TextError> {
        let (text, ..) = encoding_rs::UTF_8.decode(file);
        let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim).zip(1..);
        let mut lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
        let at = |line| move |problem| TextError { line, problem };

        let (title, mut last) = lines.next().unwrap_or(("", 1));
        check_title(title).map_err(at(last))?;
        let mut reader = Reader::new();
        for (line, number) in lines {
            reader.take(line).map_err(at(number))?;
            last = number;
        }
        reader.finish().map_err(at(last))
    }
}

/// A line without its comment, in lower case.
fn plain(line: &str) -> String {
    line.split('#').next().unwrap_or_default().trim().to_ascii_lowercase()
}

fn check_title(line: &str) -> Result<(), Problem> {
    let line = plain(line).split_whitespace().collect::<Vec<_>>().join(" ");
    match line.strip_prefix(TITLE).and_then(|version| version.trim().parse::<u32>().ok()) {
        Some(FORM_VERSION) => Ok(()),
        Some(version) if version > FORM_VERSION => Err(format!(
            "version {version} of the text form is from a newer release; update tictape"
        )),
        _ => Err(format!("not a demo's text, which starts with `{TITLE} {FORM_VERSION}`")),
    }
}

struct Reader {
    fields: HeaderReader,
    /// Fixed by the first line that is not part of it.
    header: Option<Header>,
    packed: Vec<u8>,
    unfinished: Vec<u8>,
    has_end_marker: bool,
    footer: Pieces,
}

impl Reader {
    fn new() -> Self {
        Self {
            fields: HeaderReader::new(),
            header: None,
            packed: Vec::new(),
            unfinished: Vec::new(),
            has_end_marker: true,
            footer: Pieces::default(),
        }
    }

    fn header(&mut self) -> Result<Header, Problem> {
        let header = self.header.map_or_else(|| self.fields.finish(), Ok)?;
        Ok(*self.header.insert(header))
    }

    fn take(&mut self, line: &str) -> Result<(), Problem> {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (keyword, rest) = (keyword.to_ascii_lowercase(), rest.trim_start());
        match keyword.as_str() {
            count if count.starts_with(|c: char| c.is_ascii_digit()) => {
                self.take_run(count, &plain(rest))
            }
            UNFINISHED => self.take_unfinished(bytes::read(rest)?),
            NO_END_MARKER if plain(rest).is_empty() => {
                self.has_end_marker = false;
                Ok(())
            }
            piece if Pieces::knows(piece) => self.footer.read(piece, rest),
            name if HeaderReader::knows(name) && self.header.is_some() => {
                Err(format!("`{name}` must come before the input"))
            }
            name => self.fields.set(name, &plain(rest)),
        }
    }

    fn take_run(&mut self, count: &str, commands: &str) -> Result<(), Problem> {
        let header = self.header()?;
        let count: u64 =
            count.parse().map_err(|_| format!("{} is not a number of tics", quote(count)))?;
        let (players, given) =
            (header.options().slots().count(), commands.split(PLAYER_SEPARATOR).count());
        if given != players {
            return Err(format!(
                "it needs one command for each player ({players}), with `{PLAYER_SEPARATOR}` between them, and has {given}"
            ));
        }
        if count > (MAX_TICS - self.packed.len() / header.tic_bytes()) as u64 {
            return Err(DemoError::TooLong.to_string());
        }
        let mut input = TicInput::default();
        for (slot, words) in header.options().slots().zip(commands.split(PLAYER_SEPARATOR)) {
            input[slot] = command::read(words, header.longtics())?;
        }
        for _ in 0..count {
            header.encode_tic(&input, &mut self.packed);
        }
        Ok(())
    }

    fn take_unfinished(&mut self, bytes: Vec<u8>) -> Result<(), Problem> {
        let header = self.header()?;
        self.unfinished.extend(bytes);
        let has_marker =
            self.unfinished.iter().step_by(header.command_bytes()).any(|&byte| byte == END_MARKER);
        if self.unfinished.len() >= header.tic_bytes() || has_marker {
            return Err(format!("`{UNFINISHED}` holds less than one tic, and no end marker"));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Demo, Problem> {
        let header = self.header()?;
        let footer = self.footer.to_bytes();
        let marker: &[u8] = match self.has_end_marker {
            true if !self.unfinished.len().is_multiple_of(header.command_bytes()) => {
                return Err(format!(
                    "the end marker cannot fall inside a command; delete the `{UNFINISHED}` line"
                ));
            }
            false if !footer.is_empty() => {
                return Err(format!(
                    "a footer needs an end marker; delete the `{NO_END_MARKER}` line"
                ));
            }
            true => &[END_MARKER],
            false => &[],
        };
        let file =
            [header.as_bytes(), &self.packed[..], &self.unfinished, marker, &footer].concat();
        Demo::parse(&file).map_err(|error| error.to_string())
    }
}

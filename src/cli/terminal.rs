//! Standard output, messages and progress bars.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

/// Standard output, buffered. Use it instead of `println!`, which panics when a write fails.
pub struct Output {
    writer: BufWriter<Stdout>,
    reader_left: bool,
}

impl Output {
    pub(super) fn new() -> Self {
        Self { writer: BufWriter::with_capacity(64 << 10, io::stdout()), reader_left: false }
    }

    /// Whether to use colour: on a terminal, unless `NO_COLOR` is set.
    pub fn is_colourful(&self) -> bool {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        !refused && self.writer.get_ref().is_terminal()
    }

    /// Writes a value as one line of JSON that is also safe to show on a terminal.
    pub fn json_line(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        for character in serde_json::to_string(value)?.chars() {
            if steers(character) {
                write!(self, "\\u{:04x}", u32::from(character))?;
            } else {
                self.write_all(character.encode_utf8(&mut [0; 4]).as_bytes())?;
            }
        }
        writeln!(self)
    }

    pub(super) fn reader_left(&self) -> bool {
        self.reader_left
    }

    pub(super) fn explain(&mut self, cause: io::Error) -> io::Error {
        self.reader_left |= cause.kind() == io::ErrorKind::BrokenPipe;
        io::Error::new(cause.kind(), format!("cannot write to standard output: {cause}"))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|cause| self.explain(cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|cause| self.explain(cause))
    }
}

/// Text from a file or a user as one line that cannot steer a terminal.
pub fn safe(text: impl Display) -> String {
    let mut line = String::new();
    for character in text.to_string().chars() {
        if steers(character) {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}

/// Whether a terminal would obey this character, or reorder the line for it.
fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Writes one [`safe`] line to standard error.
pub fn note(message: impl Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = io::stderr().write_all((safe(message) + "\n").as_bytes());
}

/// Reports an error that does not end the command.
pub fn error(message: impl Display) {
    note(format_args!("error: {message}"));
}

/// From now on Ctrl-C and SIGTERM raise this flag instead of ending the process.
pub fn interruption() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag)
}

/// A bar on standard error, shown only on a terminal and cleared when dropped. `unit` is a plural.
pub fn progress_bar(total: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {prefix}, {eta} left")
        .expect("the template is well formed");
    ProgressBar::new(total)
        .with_style(style)
        .with_prefix(unit)
        .with_finish(ProgressFinish::AndClear)
}

#[test]
fn control_characters_are_shown_and_not_obeyed() {
    assert_eq!(safe("é \x1b[2J\n\u{202e}\u{9b}"), r"é \u{1b}[2J\n\u{202e}\u{9b}");
}

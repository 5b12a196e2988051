//! Workflow commands, which GitHub Actions shows beside the file and in a run's summary.

use super::entry::{Entry, Word};
use crate::cli::terminal::safe;

/// An error for a demo that fails, and a notice for one that passes with a note.
pub fn of(entry: &Entry) -> Option<String> {
    let lines: Vec<_> =
        entry.findings().iter().chain(entry.notes()).map(|line| data(line)).collect();
    let level = if entry.word() == Word::Ok { "notice" } else { "error" };
    let demo = entry.demo.strip_prefix(".").unwrap_or(&entry.demo);
    let file = data(&demo.to_string_lossy()).replace(':', "%3A").replace(',', "%2C");
    let title = format!("{} {file}", entry.word().text());
    (!lines.is_empty())
        .then(|| format!("::{level} file={file},title={title}::{}", lines.join("%0A")))
}

fn data(text: &str) -> String {
    safe(text).replace('%', "%25")
}

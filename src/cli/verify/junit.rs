//! A JUnit report, with a test case for each demo.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::entry::{Entry, Word};
use crate::cli::Error;
use crate::cli::terminal::safe;
use crate::doom::setup::{Existing, NewFile};

const NAME: &str = "tictape verify";

pub struct Junit {
    file: NewFile,
    suite: TestSuite,
}

impl Junit {
    /// Fails now, before any work, if the report could not be written.
    pub fn create(path: &Path, existing: Existing) -> Result<Self, Error> {
        let existing = if is_earlier_report(path) { Existing::Replace } else { existing };
        Ok(Self { file: NewFile::create(path, existing)?, suite: TestSuite::new(NAME) })
    }

    pub fn add(&mut self, entry: &Entry) {
        let findings = entry.findings();
        let mut status = match entry.word() {
            Word::Ok => TestCaseStatus::success(),
            Word::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
            _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
        };
        if let Some(first) = findings.first() {
            status.set_type(entry.word().text());
            status.set_message(text(first)).set_description(lines(&findings));
        }
        let mut case = TestCase::new(text(entry.demo.display()), status);
        case.set_classname("demos");
        if !entry.notes().is_empty() {
            case.set_system_out(lines(entry.notes()));
        }
        self.suite.add_test_case(case);
    }

    pub fn finish(mut self) -> Result<(), Error> {
        Report::new(NAME).add_test_suite(self.suite).serialize(&mut self.file)?;
        Ok(self.file.finish()?)
    }
}

fn is_earlier_report(path: &Path) -> bool {
    let mut start = [0; 100];
    // Reading from a pipe or a terminal would wait.
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && String::from_utf8_lossy(&start).contains(&format!("<testsuites name=\"{NAME}\""))
}

/// XML has no way to write control characters, or these two.
fn text(line: impl Display) -> String {
    safe(line).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn lines(lines: &[String]) -> String {
    lines.iter().map(text).collect::<Vec<_>>().join("\n")
}

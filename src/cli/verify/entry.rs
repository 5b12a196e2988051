//! One demo's result, as text and as JSON.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use crate::cli::data::DataArguments;
use crate::cli::terminal::{Output, safe};
use crate::cli::wording::{command_line, run_in_brief};
use crate::doom::audit::{Desync, Report, Verdict};
use crate::doom::demo::{GameTime, TICS_PER_SECOND};

/// How long before a desync the player is told to start.
const LEAD_IN_TICS: usize = 3 * TICS_PER_SECOND as usize;

/// A demo, and its report or why it has none.
pub struct Entry<'a> {
    pub demo: PathBuf,
    pub report: Result<Report, String>,
    /// For the commands that are suggested.
    pub data: &'a DataArguments,
}

/// A verdict in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Ok,
    Desync,
    Unsealed,
    Error,
}

impl Word {
    pub fn text(self) -> &'static str {
        ["ok", "desync", "unsealed", "error"][self as usize]
    }

    fn colour(self) -> u8 {
        [32, 31, 33, 31][self as usize]
    }
}

/// The keys of `--json`. Those that do not apply are null.
#[derive(Default, Serialize)]
pub struct Json {
    demo: String,
    status: &'static str,
    tics: Option<usize>,
    hash: Option<String>,
    time: Option<String>,
    maps: Vec<String>,
    exits: Option<usize>,
    message: Option<String>,
    notes: Vec<String>,
    #[serde(flatten)]
    desync: Option<DesyncJson>,
}

#[derive(Default, Serialize)]
struct DesyncJson {
    first_bad_tic: Option<usize>,
    map: Option<String>,
    cause: Option<&'static str>,
    changed: Vec<String>,
    sealed_exits: Option<usize>,
    same_outcome: Option<bool>,
    watch: Option<String>,
}

impl Entry<'_> {
    pub fn word(&self) -> Word {
        match self.report.as_ref().map(|report| &report.verdict) {
            Ok(Verdict::Ok) => Word::Ok,
            Ok(Verdict::Unsealed | Verdict::Interrupted) => Word::Unsealed,
            Ok(_) => Word::Desync,
            Err(_) => Word::Error,
        }
    }

    /// What is wrong, and then what more there is to say of it. Empty for a pass.
    pub fn findings(&self) -> Vec<String> {
        let report = match &self.report {
            Ok(report) => report,
            Err(message) => return vec![message.clone()],
        };
        let seal = || command_line("seal", &self.demo, &[], self.data);
        match &report.verdict {
            Verdict::Ok => Vec::new(),
            Verdict::Unsealed => {
                vec![format!("it has no seal to be checked against; seal it: {}", seal())]
            }
            Verdict::Interrupted => {
                vec![format!("its recording was interrupted; seal it to complete it: {}", seal())]
            }
            Verdict::WrongHash(wanted) => vec![format!("its final hash is not {wanted:016x}")],
            Verdict::Unrepeatable(finding) => vec![finding.to_string()],
            Verdict::Desync(Desync { at, cause, outcome }) => vec![
                format!("first differs at {at}: {cause}"),
                outcome.to_string(),
                format!("watch it: {}", self.watch(at.tic)),
            ],
        }
    }

    pub fn notes(&self) -> &[String] {
        self.report.as_ref().map_or(&[], |report| &report.notes)
    }

    /// Prints the verdict's line, and the rest beneath it. An error's message is not printed here.
    pub fn print(&self, out: &mut Output) -> io::Result<()> {
        let (word, demo) = (self.word(), safe(self.demo.display()));
        match out.is_colourful() {
            true => write!(out, "\x1b[1;{}m{:8}\x1b[0m  {demo}", word.colour(), word.text()),
            false => write!(out, "{:8}  {demo}", word.text()),
        }?;
        let Ok(report) = &self.report else { return writeln!(out) };
        let brief = run_in_brief(&report.maps, report.levels.len(), report.tics, report.hash);
        writeln!(out, "  {brief}")?;
        let notes = report.notes.iter().map(|note| format!("note: {note}"));
        let mut lines = self.findings().into_iter().chain(notes);
        lines.try_for_each(|line| writeln!(out, "{:10}{}", "", safe(line)))
    }

    pub fn json(&self) -> Json {
        let known = Json {
            demo: self.demo.display().to_string(),
            status: self.word().text(),
            message: self.findings().into_iter().next(),
            ..Json::default()
        };
        let Ok(report) = &self.report else { return known };
        Json {
            tics: Some(report.tics),
            hash: report.hash.map(|hash| format!("{hash:016x}")),
            time: Some(GameTime(report.tics as u64).to_string()),
            maps: report.maps.iter().map(ToString::to_string).collect(),
            exits: Some(report.levels.len()),
            notes: report.notes.clone(),
            desync: self.desync_json(&report.verdict),
            ..known
        }
    }

    fn desync_json(&self, verdict: &Verdict) -> Option<DesyncJson> {
        match verdict {
            Verdict::Ok | Verdict::Unsealed | Verdict::Interrupted => None,
            Verdict::WrongHash(_) => Some(DesyncJson::default()),
            Verdict::Unrepeatable(finding) => Some(DesyncJson {
                first_bad_tic: Some(finding.tic()),
                cause: Some("engine"),
                ..DesyncJson::default()
            }),
            Verdict::Desync(Desync { at, cause, outcome }) => Some(DesyncJson {
                first_bad_tic: Some(at.tic),
                map: Some(at.map.to_string()),
                cause: Some(cause.name()),
                changed: cause.data.clone(),
                sealed_exits: Some(outcome.sealed_exits),
                same_outcome: Some(outcome.is_unchanged()),
                watch: Some(self.watch(at.tic)),
            }),
        }
    }

    fn watch(&self, tic: usize) -> String {
        let from = tic.saturating_sub(LEAD_IN_TICS).to_string();
        command_line("play", &self.demo, &["--from", &from], self.data)
    }
}

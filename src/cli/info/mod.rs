//! `info`: what a demo is, and what happened in it.

mod table;
mod text;

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::batch::{Found, for_each_demo};
use super::data::DataArguments;
use super::terminal::{self, Output, safe};
use super::{Error, Outcome, Status};
use crate::doom::demo::{Demo, Options};
use crate::doom::report::{self, dsda};
use crate::doom::setup::{Loader, find_demos};

/// Say what a demo is, and what happened in it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictape info run.lmp
  tictape info run.lmp --iwad doom2.wad --file hr.zip --levelstat
  tictape info --csv runs/ > runs.csv

Without its game data, a demo is described from the file alone.")]
pub struct Info {
    /// Demos, or folders and zips of them
    #[arg(required = true)]
    demos: Vec<PathBuf>,

    /// Print one JSON object a demo
    #[arg(long, conflicts_with_all = ["csv", "levelstat", "analysis"])]
    json: bool,

    /// Print one CSV row a demo
    #[arg(long, conflicts_with_all = ["levelstat", "analysis"])]
    csv: bool,

    /// Print dsda-doom's levelstat.txt
    #[arg(long)]
    levelstat: bool,

    /// Print dsda-doom's analysis.txt
    #[arg(long)]
    analysis: bool,

    #[command(flatten)]
    data: DataArguments,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Standing {
    Ok,
    /// Described from the file alone.
    NoData,
    /// The replay is not the sealed run.
    Desync,
    Error,
}

/// One demo's part of the output.
#[derive(Serialize)]
struct Entry {
    demo: String,
    status: Standing,
    /// Why the status is not `ok`.
    message: Option<String>,
    #[serde(flatten)]
    info: Option<report::Info>,
    #[serde(skip)]
    options: Options,
}

impl Info {
    pub fn run(self, out: &mut Output) -> Outcome {
        let loader = Loader::new(self.data.options());
        let several = find_demos(&self.demos).nth(1).is_some();
        let (mut status, mut printed) = (Status::Yes, false);
        if self.csv {
            table::write_header(out)?;
        }
        for_each_demo(
            &self.demos,
            |_| true,
            out,
            |found| Entry::of(found, &loader),
            |entry, out| {
                if self.json {
                    out.json_line(&entry)?;
                } else if self.csv {
                    table::write_row(&entry, out)?;
                } else if let Some(info) = &entry.info {
                    out.write_all(if std::mem::replace(&mut printed, true) { b"\n" } else { b"" })?;
                    self.write_text(&entry, info, several, out)?;
                }
                status = status.max(self.conclude(&entry, out)?);
                Ok(())
            },
        )?;
        Ok(status)
    }

    fn write_text(
        &self,
        entry: &Entry,
        info: &report::Info,
        several: bool,
        out: &mut Output,
    ) -> Result<(), Error> {
        if several || !self.needs_a_run() {
            writeln!(out, "{}", safe(&entry.demo))?;
        }
        if !self.needs_a_run() {
            return Ok(text::write(entry, info, out)?);
        }
        if let Some(run) = info.run.as_ref().filter(|_| self.levelstat) {
            out.write_all(dsda::levelstat(&run.levels).as_bytes())?;
        }
        if let Some(run) = info.run.as_ref().filter(|_| self.analysis) {
            out.write_all(dsda::analysis(run, entry.options, info.features.as_ref()).as_bytes())?;
        }
        if let Some(iwad) = info.data.first().filter(|_| info.iwad_is_a_guess) {
            terminal::note(format!(
                "note: {} names no IWAD, so {} is a guess; name it with --iwad",
                entry.demo, iwad.name
            ));
        }
        Ok(())
    }

    fn needs_a_run(&self) -> bool {
        self.levelstat || self.analysis
    }

    /// Says on standard error what keeps the status from being 0.
    fn conclude(&self, entry: &Entry, out: &mut Output) -> Outcome {
        let status = match entry.status {
            Standing::Ok => return Ok(Status::Yes),
            Standing::NoData if !self.needs_a_run() => return Ok(Status::Yes),
            Standing::Desync => Status::No,
            Standing::NoData | Standing::Error => Status::CouldNotTell,
        };
        out.flush()?;
        terminal::error(format!(
            "{}: {}",
            entry.demo,
            entry.message.as_deref().unwrap_or_default()
        ));
        Ok(status)
    }
}

impl Entry {
    fn of(found: Found, loader: &Loader) -> Self {
        let file = match found {
            Ok(file) => file,
            Err(error) => return Self::unreadable(error.path().unwrap_or(Path::new("")), &error),
        };
        let demo = match Demo::read(&file) {
            Ok(demo) => demo,
            Err(error) => return Self::unreadable(file.path(), &error),
        };
        let (info, trouble) = report::Info::gather(&demo, &file, loader);
        let (status, message) = match (trouble, info.run.as_ref().and_then(|run| run.first_bad_tic))
        {
            (Some(trouble), _) if trouble.is_missing_data() => {
                (Standing::NoData, Some(trouble.to_string()))
            }
            (Some(trouble), _) => (Standing::Error, Some(trouble.to_string())),
            (None, Some(tic)) => {
                let message =
                    format!("from tic {tic} this is not the sealed run; `tictape verify` says why");
                (Standing::Desync, Some(message))
            }
            (None, None) => (Standing::Ok, None),
        };
        Self { demo: file.to_string(), status, message, info: Some(info), options: demo.options() }
    }

    fn unreadable(path: &Path, error: &dyn Display) -> Self {
        let demo = path.display().to_string();
        let message = error.to_string();
        let message = message.strip_prefix(&format!("{demo}: ")).unwrap_or(&message).to_owned();
        Self {
            demo,
            status: Standing::Error,
            message: Some(message),
            info: None,
            options: Options::default(),
        }
    }
}

//! `verify`: replaying demos with no window, and checking every tic.

mod annotation;
mod entry;
mod junit;
mod summary;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use super::batch::{Found, for_each_demo};
use super::data::DataArguments;
use super::terminal::{self, Output, progress_bar};
use super::{Error, Force, Outcome};
use crate::doom::audit::{self, Checks, Report};
use crate::doom::demo::Demo;
use crate::doom::setup::Loader;
use crate::doom::wad::Source;
use entry::Entry;
use junit::Junit;
use summary::Summary;

/// A demo that is shorter than this, about ten minutes, is checked before a bar could be read.
const BAR_TICS: usize = 20_000;

/// Replay demos with no window, and check every tic against their seals
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictape verify run.lmp
  tictape verify demos/ runs.zip --json
  tictape verify demos/ --file mymap.wad --outcome    while the map is still changing
  tictape verify old.lmp --hash 5f0c3e1a9b7d2c44      without a seal

Exit status: 0 all pass; 1 a desync, or a demo with no seal; 2 a missing or damaged file.")]
pub struct Verify {
    /// Demos, folders or zips
    #[arg(required = true, value_name = "DEMO")]
    paths: Vec<PathBuf>,

    /// Pass while the same levels end at the same times with the same counts
    #[arg(long)]
    outcome: bool,

    /// Pass only with this final hash; a demo then needs no seal
    #[arg(long, value_name = "HEX", value_parser = final_hash, conflicts_with = "outcome")]
    hash: Option<u64>,

    /// Also roll back to snapshots and replay, to find state that they or the hash miss
    #[arg(long)]
    stress: bool,

    /// Print one JSON object a demo
    #[arg(long)]
    json: bool,

    /// Write a JUnit report too; an earlier one is replaced
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Check only the Kth of every N demos, for a CI matrix
    #[arg(long, value_name = "K/N", value_parser = shard)]
    shard: Option<(usize, usize)>,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    data: DataArguments,
}

impl Verify {
    pub fn run(self, out: &mut Output) -> Outcome {
        let loader = Loader::new(self.data.options());
        let junit = self.junit.as_deref().map(|path| Junit::create(path, self.force.existing()));
        let (mut junit, mut summary) = (junit.transpose()?, Summary::default());
        let annotate = std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true");
        let (place, shards) = self.shard.unwrap_or((1, 1));
        let select = |index| index % shards == place - 1;
        let work = |found| self.check(found, &loader);
        for_each_demo(&self.paths, select, out, work, |entry, out| {
            summary.add(&entry);
            junit.iter_mut().for_each(|junit| junit.add(&entry));
            if self.json { out.json_line(&entry.json()) } else { entry.print(out) }?;
            if let Err(message) = &entry.report {
                out.flush()?;
                terminal::error(message);
            }
            let annotation = annotate.then(|| annotation::of(&entry)).flatten();
            Ok(annotation.map_or(Ok(()), |line| self.remark(out, &line))?)
        })?;
        if summary.demos() != 1 {
            self.remark(out, &summary.to_string())?;
        }
        junit.map(Junit::finish).transpose()?;
        Ok(summary.status())
    }

    /// Prints a line that is about no one demo, and so has no place among JSON objects.
    fn remark(&self, out: &mut Output, line: &str) -> io::Result<()> {
        if self.json { out.flush().map(|()| terminal::note(line)) } else { writeln!(out, "{line}") }
    }

    fn check(&self, found: Found, loader: &Loader) -> Entry<'_> {
        let (demo, report) = match found {
            Ok(source) => (source.path().to_owned(), self.replay(&source, loader)),
            Err(error) => (error.path().map(PathBuf::from).unwrap_or_default(), Err(error.into())),
        };
        Entry { demo, report: report.map_err(|error| error.to_string()), data: &self.data }
    }

    fn replay(&self, source: &Source, loader: &Loader) -> Result<Report, Error> {
        let demo = Demo::read(source)?;
        let data = loader.for_demo(&demo, source)?;
        // Several demos share one bar, which counts them.
        let has_bar = self.paths == [source.path()] && demo.tics() >= BAR_TICS;
        let bar = (has_bar && io::stderr().is_terminal())
            .then(|| progress_bar(demo.tics() as u64, "tics"));
        let advance = |tics: usize| bar.iter().for_each(|bar| bar.inc(tics as u64));
        let Self { outcome: outcome_only, hash, stress, .. } = *self;
        let checks = Checks { outcome_only, hash, stress, progress: Some(&advance) };
        Ok(audit::verify(&demo, &data, &checks).map_err(|cause| format!("{source}: {cause}"))?)
    }
}

fn final_hash(text: &str) -> Result<u64, &'static str> {
    let digits = text.trim().trim_start_matches("0x");
    let hash = u64::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 16);
    hash.ok_or("write the 16 hexadecimal digits that `tictape verify` prints")
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    numbers.filter(|(k, n)| (1..=*n).contains(k)).ok_or("write K/N with K from 1 to N, such as 2/4")
}

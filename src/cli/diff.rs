//! `diff`: the first tic, object and field in which two replays differ.

use std::io::{self, Write};
use std::path::PathBuf;

use super::data::{DataArguments, complevel, listed};
use super::terminal::{Output, safe};
use super::wording::counted;
use super::{Error, Outcome, Status};
use crate::doom::audit::diff::{self, Comparison, DiffError, Divergence};
use crate::doom::setup::{DataOptions, Loaded, Loader};
use crate::doom::wad::Source;

const SHOWN_OBJECTS: usize = 12;
/// The trace of a day-long demo.
const MAX_TRACE_BYTES: u64 = 512 << 20;

/// Find the first tic, object and field in which two replays differ
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictape diff a.lmp b.lmp
  tictape diff run.lmp --against-file old.wad         what did my edit to the map change?
  tictape diff run.lmp --against trace.tsv            where does another engine part from this?
  tictape diff run.lmp --against state.tsv --tic 70   and in which object?

Exit status: 0 the same; 1 different; 2 could not tell.")]
#[command(override_usage = "\
tictape diff [OPTIONS] <DEMO> <OTHER>
       tictape diff [OPTIONS] <DEMO> --against-file <FILE>...
       tictape diff [OPTIONS] <DEMO> --against <TRACE>")]
#[command(group = clap::ArgGroup::new("another").required(true).multiple(true))]
pub struct Diff {
    /// The demo
    demo: PathBuf,

    /// The demo to compare it with [default: the same one]
    #[arg(group = "another")]
    other: Option<PathBuf>,

    /// Compare with a trace, as from `tictape trace`
    #[arg(long, value_name = "TRACE", group = "another", conflicts_with_all = ["other", "OtherData"])]
    against: Option<PathBuf>,

    /// Compare only the state at this tic, as from `tictape trace --tic`
    #[arg(long, value_name = "N")]
    tic: Option<usize>,

    /// List every object that differs, not just the first few
    #[arg(long)]
    all: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    other_data: OtherData,

    #[command(flatten)]
    data: DataArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The other side's data (by default, the same)")]
struct OtherData {
    /// Its game
    #[arg(long, value_name = "FILE", group = "another")]
    against_iwad: Option<PathBuf>,

    /// All of its PWADs, or `none`
    #[arg(long, value_name = "FILE", num_args = 1.., group = "another")]
    against_file: Option<Vec<PathBuf>>,

    /// All of its DeHackEd patches, or `none`
    #[arg(long, value_name = "FILE", num_args = 1.., group = "another")]
    against_deh: Option<Vec<PathBuf>>,

    /// Its rules
    #[arg(long, value_name = "N", value_parser = complevel, group = "another")]
    against_complevel: Option<u8>,
}

impl OtherData {
    fn over(&self, shared: DataOptions) -> DataOptions {
        DataOptions {
            iwad: self.against_iwad.clone().or(shared.iwad),
            files: self.against_file.as_deref().map(listed).or(shared.files),
            patches: self.against_deh.as_deref().map(listed).or(shared.patches),
            complevel: self.against_complevel.or(shared.complevel),
        }
    }
}

impl Diff {
    pub fn run(self, out: &mut Output) -> Outcome {
        let own = Loader::new(self.data.options()).open(&self.demo)?;
        let (other, compared) = self.compare(&own)?;
        let comparison = compared.map_err(|error| match error {
            DiffError::Own(cause) => format!("{}: {cause}", own.source),
            cause => format!("{other}: {cause}"),
        })?;
        let names = [own.source.to_string(), other];
        match self.json {
            true => out.json_line(&json(&comparison, &names)),
            false => self.print(&comparison, names.map(safe), out),
        }?;
        Ok(if comparison == Comparison::Same { Status::Yes } else { Status::No })
    }

    /// What to call the other side, and how this one compares with it.
    fn compare(&self, own: &Loaded) -> Result<(String, Result<Comparison, DiffError>), Error> {
        let side = (&own.demo, &own.data);
        if let Some(trace) = self.against.as_ref().map(Source::file) {
            let text = trace.read(MAX_TRACE_BYTES)?;
            return Ok((trace.to_string(), diff::against_trace(side, &text, self.tic)));
        }
        let loader = Loader::new(self.other_data.over(self.data.options()));
        let Loaded { source, demo, data } =
            loader.open(self.other.as_ref().unwrap_or(&self.demo))?;
        let name = match self.other {
            Some(_) => source.to_string(),
            None => format!("its replay with {}", data.launch),
        };
        Ok((name, diff::replays(side, (&demo, &data), self.tic)))
    }

    fn print(
        &self,
        found: &Comparison,
        [own, other]: [String; 2],
        out: &mut Output,
    ) -> io::Result<()> {
        let divergences = match (found, self.tic) {
            (Comparison::Differs(divergences), _) => divergences,
            (Comparison::Same, None) => {
                return writeln!(out, "{own} is the same as {other} at every tic");
            }
            (Comparison::Same, Some(tic)) => {
                return writeln!(out, "{own} is the same as {other} at tic {tic}");
            }
            (&Comparison::Lengths { own: ours, other: theirs }, _) => {
                let (shared, more) = (counted(ours.min(theirs), "tic"), ours.abs_diff(theirs));
                let longer = if ours > theirs { &own } else { &other };
                let rest = format!("and then {longer} goes on for {more} more");
                return writeln!(out, "{own} is the same as {other} for {shared}, {rest}");
            }
        };
        let first = if self.tic.is_none() { " first" } else { "" };
        let headings =
            [format!("{own}{first} differs from {other}"), "it first shows in a trace".into()];
        for (Divergence { at, objects }, heading) in divergences.iter().zip(headings) {
            writeln!(out, "{heading} at {at}")?;
            let shown = if self.all { objects.len() } else { objects.len().min(SHOWN_OBJECTS) };
            objects[..shown].iter().try_for_each(|object| writeln!(out, "  {}", safe(object)))?;
            if shown < objects.len() {
                writeln!(out, "  and {} more; --all lists them", objects.len() - shown)?;
            }
            if self.against.is_some() && self.tic.is_none() {
                let advice = "to name every object, pass that engine's whole state at this tic";
                writeln!(out, "{advice}: --against STATE --tic {}", at.tic)?;
            }
        }
        Ok(())
    }
}

fn json(comparison: &Comparison, [demo, other]: &[String; 2]) -> serde_json::Value {
    let (status, first_tic, divergences) = match comparison {
        Comparison::Same => ("same", None, &[][..]),
        Comparison::Lengths { own, other } => ("different", Some(own.min(other) + 1), &[][..]),
        Comparison::Differs(all) => ("different", all.first().map(|first| first.at.tic), &all[..]),
    };
    let divergence = |Divergence { at, objects }: &Divergence| {
        let map = at.map.to_string();
        serde_json::json!({ "tic": at.tic, "map": map, "objects": objects })
    };
    serde_json::json!({
        "demo": demo,
        "other": other,
        "status": status,
        "first_bad_tic": first_tic,
        "differences": divergences.iter().map(divergence).collect::<Vec<_>>(),
    })
}

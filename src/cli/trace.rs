//! `trace`: the game's state as text, for comparing with other engines.

use std::io::Write;
use std::path::PathBuf;

use super::data::DataArguments;
use super::terminal::Output;
use super::{Outcome, Status};
use crate::doom::game::{Game, trace};
use crate::doom::setup::{Loaded, Loader};

/// Print a line of state for each tic, or the whole state at one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictape trace run.lmp > run.tsv
  tictape trace run.lmp --tic 350")]
pub struct Trace {
    /// The demo
    demo: PathBuf,

    /// Print every player, actor and sector after this many tics
    #[arg(long, value_name = "N")]
    tic: Option<usize>,

    #[command(flatten)]
    data: DataArguments,
}

impl Trace {
    pub fn run(self, out: &mut Output) -> Outcome {
        let Loaded { demo, data, .. } = Loader::new(self.data.options()).open(&self.demo)?;
        let name = self.demo.display();
        let tics = self.tic.unwrap_or(demo.tics());
        if tics > demo.tics() {
            return Err(format!("{name} has no tic {tics}; its last is {}", demo.tics()).into());
        }
        let mut game =
            Game::new(data.content, demo.options()).map_err(|cause| format!("{name}: {cause}"))?;
        if self.tic.is_none() {
            writeln!(out, "#{}", trace::COLUMNS.join("\t"))?;
        }
        for (tic, input) in (1..=tics).zip(demo.inputs()) {
            game.play(&input).map_err(|cause| format!("{name}: at tic {tic}: {cause}"))?;
            if self.tic.is_none() {
                writeln!(out, "{}", trace::Line::of(&game))?;
            }
        }
        if self.tic.is_some() {
            print_records(out, "player", trace::players(&game))?;
            print_records(out, "actor", trace::actors(&game).enumerate())?;
            print_records(out, "sector", trace::sectors(&game).enumerate())?;
        }
        Ok(Status::Yes)
    }
}

fn print_records<const N: usize>(
    out: &mut Output,
    kind: &str,
    records: impl Iterator<Item = (usize, [i32; N])>,
) -> std::io::Result<()> {
    for (index, fields) in records {
        writeln!(out, "{kind}\t{index}\t{}", fields.map(|field| field.to_string()).join("\t"))?;
    }
    Ok(())
}

//! `completions` and `man`: help made from the grammar itself.

use std::io::Write;

use clap::CommandFactory;

use super::terminal::Output;
use super::{Arguments, Outcome, Status};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictape completions bash > ~/.local/share/bash-completion/completions/tictape
  tictape completions fish > ~/.config/fish/completions/tictape.fish")]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, out: &mut Output) -> Outcome {
        // The generator panics if a write fails, so it gets a writer that cannot.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "tictape", &mut script);
        out.write_all(&script)?;
        Ok(Status::Yes)
    }
}

/// Print a manual page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictape man | man -l -
  tictape man verify > tictape-verify.1")]
pub struct Man {
    /// The command to describe [default: the whole program]
    command: Option<String>,
}

impl Man {
    pub fn run(self, out: &mut Output) -> Outcome {
        let mut grammar = Arguments::command().disable_help_subcommand(true);
        grammar.build();
        let subject = match &self.command {
            None => &grammar,
            Some(name) => grammar
                .find_subcommand(name)
                .ok_or_else(|| format!("there is no command `{name}`; see `tictape --help`"))?,
        };
        clap_mangen::Man::new(subject.clone()).render(out)?;
        Ok(Status::Yes)
    }
}

//! The command line: one short file a command, and the parts that commands share.

pub mod batch;
pub mod data;
pub mod new_game;
pub mod position;
pub mod terminal;
pub mod wording;

mod convert;
mod diff;
mod export;
mod info;
mod manual;
mod pacing;
#[cfg(feature = "player")]
mod play;
mod seal;
mod spelling;
mod trace;
mod verify;

use std::io::Write;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::doom::setup::Existing;
use terminal::Output;

const EXAMPLES: &str = "\
Examples:
  tictape --record run.lmp              play, and record
  tictape run.lmp --speed 4             watch
  tictape verify demos/                 replay with no window, checking every tic
  tictape seal old.lmp                  add the checks to a demo from another port
  tictape info run.lmp                  what it is, and what happened in it
  tictape diff a.lmp b.lmp              the first tic, object and field that differ
  tictape export run.lmp -o run.mp4     also .png, .wav and .svg
  tictape convert run.lmp run.txt       inputs as editable text, and back

`play` is the default command. Other ports' spellings (-iwad, -file, -playdemo, -warp) work too.

Exit status: 0 yes; 1 no (a desync, a difference, nothing to check against); 2 could not tell.";

/// Record, play and verify Doom demos.
#[derive(Parser)]
#[command(name = "tictape", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// Use at most N threads [default: one a core]
    #[arg(short, long, global = true, value_name = "N", display_order = 900)]
    jobs: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "player")]
    Play(Box<play::Play>),
    #[cfg(not(feature = "player"))]
    #[command(hide = true)]
    Play(NoPlayer),
    Verify(verify::Verify),
    Seal(seal::Seal),
    Diff(diff::Diff),
    Trace(trace::Trace),
    Info(info::Info),
    Export(export::Export),
    Convert(convert::Convert),
    Pacing(pacing::Pacing),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    fn run(self, out: &mut Output) -> Outcome {
        match self {
            #[cfg(feature = "player")]
            Self::Play(command) => command.run(out),
            #[cfg(not(feature = "player"))]
            Self::Play(_) => Err(NoPlayer::ADVICE.into()),
            Self::Verify(command) => command.run(out),
            Self::Seal(command) => command.run(out),
            Self::Diff(command) => command.run(out),
            Self::Trace(command) => command.run(out),
            Self::Info(command) => command.run(out),
            Self::Export(command) => command.run(out),
            Self::Convert(command) => command.run(out),
            Self::Pacing(command) => command.run(out),
            Self::Completions(command) => command.run(out),
            Self::Man(command) => command.run(out),
        }
    }
}

/// Takes whatever `play` would, so that a headless build can say why it does not play.
#[cfg(not(feature = "player"))]
#[derive(clap::Args)]
struct NoPlayer {
    #[arg(allow_hyphen_values = true)]
    ignored: Vec<std::ffi::OsString>,
}

#[cfg(not(feature = "player"))]
impl NoPlayer {
    const ADVICE: &str = "this build has no window to play in; install SDL2 (libsdl2-dev on Debian) and \
                          build tictape with its default features, or see `tictape --help` for the rest";
}

/// A command's answer. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Done, or all is well.
    Yes = 0,
    /// A desync, a difference, or a demo with nothing to check it against.
    No = 1,
    /// Bad usage, or a missing, damaged or unsupported file.
    CouldNotTell = 2,
}

/// Any error. Its message alone is shown, so it names the file, the cause and the next step.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// How a command ends. An error means [`Status::CouldNotTell`].
pub type Outcome = Result<Status, Error>;

/// The `--force` option of a command that writes a file.
#[derive(clap::Args, Clone, Copy)]
pub struct Force {
    /// Replace the output file if it exists
    #[arg(long)]
    force: bool,
}

impl Force {
    /// What to do if the output's name is taken.
    pub fn existing(self) -> Existing {
        if self.force { Existing::Replace } else { Existing::Keep }
    }
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let mut out = Output::new();
    let outcome = parse_and_run(&mut out);
    let flushed = out.flush();
    let status = outcome.and_then(|status| Ok(flushed.map(|()| status)?)).unwrap_or_else(|error| {
        // A reader that left early, such as `head`, has asked for silence.
        if !out.reader_left() {
            terminal::error(error);
        }
        Status::CouldNotTell
    });
    ExitCode::from(status as u8)
}

fn parse_and_run(out: &mut Output) -> Outcome {
    let grammar = Arguments::command();
    let words = spelling::standardise(std::env::args_os().collect(), &grammar);
    let arguments = match grammar.try_get_matches_from(words) {
        Ok(mut matches) => Arguments::from_arg_matches_mut(&mut matches)?,
        Err(usage) => {
            usage.print().map_err(|cause| out.explain(cause))?;
            return Ok(if usage.use_stderr() { Status::CouldNotTell } else { Status::Yes });
        }
    };
    if let Some(jobs) = arguments.jobs {
        let cores = std::thread::available_parallelism().unwrap_or(jobs);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.min(cores).get());
        if jobs.get() == 1 { pool.use_current_thread() } else { pool }.build_global()?;
    }
    arguments.command.run(out)
}

#[test]
fn the_grammar_is_consistent() {
    Arguments::command().debug_assert();
}

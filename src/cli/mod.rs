//! The command line.

use std::process::ExitCode;

use clap::Parser;

/// Record, play and verify Doom demos.
#[derive(Parser)]
#[command(version)]
struct Arguments {}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    Arguments::parse();
    ExitCode::SUCCESS
}

//! `pacing`: the eight main loops, compared.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::terminal::{self, Output};
use super::{Force, Outcome, Status};
use crate::doom::setup::NewFile;
use crate::pacing::compare::{self, Load, Timebase, Timer, Trial};
use crate::pacing::{Loop, RealClock};

const LEGEND: &str = "
drift: how far game time fell behind the clock. late: how much more than a period after the one
before a count came. jump: the most game time between two frames. state: whether the scene ended as
it does with no load. Times are in milliseconds.";

/// Compare the eight main loops on this machine
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictape pacing
  tictape pacing --svg loops.svg
  tictape pacing --real --seconds 30 --loop spare-time --load steady")]
pub struct Pacing {
    /// Use the real clock, not a simulated one
    #[arg(long)]
    real: bool,

    /// The game time that each loop runs for
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: u32,

    /// Run only these loops
    #[arg(long = "loop", value_name = "NAME,...", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(Loop::ALL.map(Loop::name)).try_map(|name| name.parse::<Loop>()))]
    loops: Vec<Loop>,

    /// Run only under these loads
    #[arg(long = "load", value_name = "NAME,...", value_delimiter = ',')]
    #[arg(value_parser = Load::ALL.map(|load| PossibleValue::new(load.name).help(load.description)))]
    loads: Vec<String>,

    /// Print the figures as JSON
    #[arg(long)]
    json: bool,

    /// Also write a chart of counts and draws over time
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    force: Force,
}

impl Pacing {
    pub fn run(self, out: &mut Output) -> Outcome {
        let mut loops = Loop::ALL.to_vec();
        loops.retain(|main_loop| self.loops.is_empty() || self.loops.contains(main_loop));
        let mut loads = Load::ALL.to_vec();
        loads.retain(|load| {
            self.loads.is_empty() || self.loads.iter().any(|name| name == load.name)
        });
        let create = |path| NewFile::create(path, self.force.existing());
        let svg = self.svg.as_deref().map(create).transpose()?;

        let timer = Timer::measure(&RealClock::new());
        let (clock, timebase) = if self.real {
            terminal::note(format_args!(
                "this takes {} to {} s",
                self.seconds,
                2 * self.seconds + 1
            ));
            ("real", Timebase::Real)
        } else {
            let overshoot = Duration::from_secs_f64(timer.overshoot_p50_ms / 1000.0);
            ("simulated", Timebase::Simulated { overshoot })
        };
        let trials = compare::run(&loops, &loads, self.seconds, timebase);

        if let Some(mut file) = svg {
            file.write_all(compare::chart(&trials).as_bytes())?;
            file.finish()?;
        }
        let seconds = self.seconds;
        if self.json {
            let report =
                json!({ "clock": clock, "seconds": seconds, "timer": timer, "trials": trials });
            writeln!(out, "{report}")?;
        } else {
            let Timer { resolution_ns, overshoot_p50_ms: p50, overshoot_p99_ms: p99 } = timer;
            writeln!(
                out,
                "Timer resolution: {resolution_ns} ns. Sleep overshoot: {p50:.3} ms at p50, {p99:.3} ms at p99."
            )?;
            writeln!(
                out,
                "Each loop runs {seconds} s of game time at 35 counts a second, on the {clock} clock."
            )?;
            trials
                .chunk_by(|one, next| one.load == next.load)
                .try_for_each(|group| table(group, out))?;
            writeln!(out, "{LEGEND}")?;
        }
        Ok(Status::Yes)
    }
}

fn table(trials: &[Trial], out: &mut Output) -> io::Result<()> {
    writeln!(out, "\n{}: {}", trials[0].load.name, trials[0].load.description)?;
    writeln!(
        out,
        "  loop               CPS     FPS      drift  late p50  late p99    jump   CPU  state"
    )?;
    for trial in trials {
        writeln!(
            out,
            "  {:<14} {:>7.2} {:>7.1} {:>10.1} {:>9.1} {:>9.1} {:>7.0} {:>4.0}%  {}",
            trial.main_loop,
            trial.cps,
            trial.fps,
            // Adding zero keeps a tiny negative drift from showing as -0.0.
            (trial.drift_ms * 10.0).round() / 10.0 + 0.0,
            trial.lateness_p50_ms,
            trial.lateness_p99_ms,
            trial.jump_ms,
            trial.processor_share * 100.0,
            if trial.same_state { "same" } else { "differs" },
        )?;
    }
    Ok(())
}

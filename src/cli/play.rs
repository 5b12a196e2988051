//! `play`: the window.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::data::{DataArguments, note_guessed_iwad};
use super::new_game::NewGame;
use super::position::Position;
use super::terminal::{self, Output, safe};
use super::{Error, Outcome, Status};
use crate::doom::demo::{Header, TICS_PER_SECOND, Version};
use crate::doom::setup::{Loaded, Loader};
use crate::pacing::{Loop, Settings};
use crate::player::{self, Config, Opening, Speed, Verdict, Watch};

/// Play a game and record it, or watch a demo (the default command)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictape                                    play
  tictape --record run.lmp --warp 7          play, and record
  tictape run.lmp --speed 4 --from MAP07     watch
  tictape run.lmp --record new.lmp           watch, take over with T, and record

In the window, ? shows the keys.")]
pub struct Play {
    /// The demo to watch [default: start a new game]
    #[arg(conflicts_with = "NewGame")]
    demo: Option<PathBuf>,

    /// Record to this file, or if it exists to the next free name
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// A multiple of normal speed, or `max`
    #[arg(long, default_value = "1", value_parser = speed, allow_negative_numbers = true)]
    speed: Speed,

    /// Start at a time (1:30.5), a tic or a map
    #[arg(long, value_name = "POSITION", requires = "demo")]
    from: Option<Position>,

    /// Start paused
    #[arg(long, requires = "demo")]
    paused: bool,

    /// Leave when the demo ends
    #[arg(long, requires = "demo")]
    quit_at_end: bool,

    #[command(flatten)]
    new_game: NewGame,

    #[command(flatten)]
    data: DataArguments,

    #[command(flatten)]
    window: WindowArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The window")]
struct WindowArguments {
    /// Its size in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<(u32, u32)>,

    /// Fill the screen
    #[arg(long, alias = "fullscreen")]
    full_screen: bool,

    /// Draw at most N frames a second [default: the display's rate]
    #[arg(long, value_name = "N", value_parser = positive)]
    max_fps: Option<f64>,

    /// Wait for the display before showing a frame
    #[arg(long)]
    vsync: bool,

    /// Draw less, to keep within this share of one processor [default: 80]
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    cpu_budget: Option<f64>,

    /// The main loop; `tictape pacing` compares them
    #[arg(long, value_name = "NAME", default_value_t, value_parser = main_loop())]
    pacing: Loop,

    /// The settings, or `none` [default: tictape/player.toml in the configuration folder]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Print the settings in force, as a file to edit, and leave
    #[arg(long)]
    print_config: bool,
}

impl Play {
    pub fn run(self, out: &mut Output) -> Outcome {
        let config = self.window.config()?;
        if self.window.print_config {
            if let Some(path) = Config::usual_path() {
                writeln!(out, "# tictape reads {}", safe(path.display()))?;
            }
            write!(out, "{}", config.to_toml())?;
            return Ok(Status::Yes);
        }
        let opening = self.opening()?;
        let options = player::Options {
            config,
            record: self.record.as_deref().map(with_extension),
            data: self.data.options(),
            quit_at_end: self.quit_at_end,
            pacing: self.window.pacing(),
            interrupted: terminal::interruption()?,
            note: |text| terminal::note(text),
        };
        let mut status = Status::Yes;
        for report in player::play(opening, options)? {
            match report.verdict {
                Verdict::Failed => terminal::error(&report.text),
                _ => writeln!(out, "{}", safe(&report.text))?,
            }
            status = status.max(match report.verdict {
                Verdict::Fine => Status::Yes,
                Verdict::Desync => Status::No,
                Verdict::Failed => Status::CouldNotTell,
            });
        }
        Ok(status)
    }

    fn opening(&self) -> Result<Opening, Error> {
        let loader = Loader::new(self.data.options());
        let Some(path) = &self.demo else { return self.new_game(&loader) };
        let Loaded { source, demo, data } = loader.open(path)?;
        note_guessed_iwad(&source, &data);
        let mut watch = Watch::open(&source, demo, data, self.speed)?;
        let tics = watch.demo.tics();
        watch.seek(match self.from.unwrap_or(Position::Tic(0)) {
            Position::Tic(tic) if tic <= tics => tic,
            Position::Tic(tic) => {
                Err(format!("{source}: --from is tic {tic}, and it ends at tic {tics}"))?
            }
            Position::Map(map) => watch.start_of(map).ok_or_else(|| {
                format!("{source}: it never reaches {map}; `tictape info` lists its levels")
            })?,
        });
        watch.transport.paused = self.paused;
        Ok(Opening::Demo(Box::new(watch)))
    }

    fn new_game(&self, loader: &Loader) -> Result<Opening, Error> {
        let (start, options) = self.new_game.resolve()?;
        let mut data = loader.for_new_game(start)?;
        data.launch.solo_net = options.solo_net;
        let version = match data.launch.complevel {
            // Coarse turns are the price of a file that every port plays.
            _ if self.new_game.longtics || self.record.is_none() => Version::LONGTICS,
            Some(1) => Version::V1_666,
            _ => Version::V1_9,
        };
        Ok(Opening::NewGame(data, Header::new(options, version), self.speed))
    }
}

impl WindowArguments {
    fn config(&self) -> Result<Config, Error> {
        let mut config = match &self.config {
            None => Config::usual()?,
            Some(path) if path.as_os_str() == "none" => Config::default(),
            Some(path) => Config::read(path)?,
        };
        (config.width, config.height) = self.size.unwrap_or((config.width, config.height));
        config.full_screen |= self.full_screen;
        Ok(config)
    }

    fn pacing(&self) -> Settings {
        let Self { max_fps, vsync, cpu_budget, pacing: main_loop, .. } = *self;
        Settings {
            main_loop,
            max_fps,
            vsync,
            cpu_budget,
            ..Settings::at_rate(TICS_PER_SECOND.into())
        }
    }
}

/// Other ports take `-record run` to mean `run.lmp`.
fn with_extension(path: &Path) -> PathBuf {
    let is_bare = path.extension().is_none() && !path.exists();
    if is_bare { path.with_extension("lmp") } else { path.to_owned() }
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number| *number > 0.0).ok_or("write a number above 0")
}

fn speed(text: &str) -> Result<Speed, &'static str> {
    let text = if text.eq_ignore_ascii_case("max") { "inf" } else { text.trim_end_matches('x') };
    let (times, over) = text.split_once('/').unwrap_or((text, "1"));
    let speed = positive(times).and_then(|times| Ok(times / positive(over)?));
    speed
        .ok()
        .filter(|speed| *speed > 0.0)
        .map(Speed)
        .ok_or("write a number above 0, such as 4, 0.5 or 1/16, or max")
}

fn share(text: &str) -> Result<f64, &'static str> {
    let percent = positive(text.trim_end_matches('%')).ok().filter(|percent| *percent <= 100.0);
    percent.map(|percent| percent / 100.0).ok_or("write a percentage above 0, up to 100")
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    let (width, height) = sides.ok_or("write a width and a height, such as 1280x720")?;
    Ok((
        player::within("the width", width, player::WIDTHS)?,
        player::within("the height", height, player::HEIGHTS)?,
    ))
}

/// The other loops vary their step, which a demo cannot.
fn main_loop() -> impl TypedValueParser<Value = Loop> {
    let fixed = Loop::ALL.into_iter().filter(|it| it.keeps_fixed_step()).map(Loop::name);
    PossibleValuesParser::new(fixed).try_map(|name| name.parse::<Loop>())
}

#[test]
fn a_speed_is_any_positive_number_or_max() {
    for (text, meant) in [("0.5", 0.5), ("20x", 20.0), ("1/16", 0.0625), ("MAX", f64::INFINITY)] {
        assert_eq!(speed(text), Ok(Speed(meant)));
    }
    assert!(["0", "-1", "nan", "1/0", "1/inf", "fast", ""].iter().all(|text| speed(text).is_err()));
}

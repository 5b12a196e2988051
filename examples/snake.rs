//! Snake in a terminal, with recording, playback at any speed, and verification.
//!
//!     cargo run --example snake -- record run.rec     a script plays; Ctrl-C loses nothing
//!     cargo run --example snake -- play run.rec 4     four times as fast; -4 plays backwards
//!     cargo run --example snake -- verify run.rec

use std::collections::VecDeque;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};
use tictape::pacing::{Action, Pacer, RealClock, Settings};
use tictape::replay::{Fault, Game, Native, Playhead, Recorder, Recording, self_test};

const WIDTH: i32 = 30;
const HEIGHT: i32 = 12;
const STEPS_PER_SECOND: f64 = 20.0;
const LONGEST_GAME: usize = 200;

type Cell = (i32, i32);

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Serialize, Deserialize)]
struct Snake {
    /// The head comes first.
    body: VecDeque<Cell>,
    apple: Cell,
    /// Chance is part of the state, so a replay gets the same apples.
    random: u64,
    alive: bool,
}

impl Game for Snake {
    type Input = Direction;
    type State = Self;

    fn step(&mut self, &direction: &Direction) -> Result<(), Fault> {
        let head = self.ahead(direction);
        self.alive &= !self.body.contains(&head);
        if self.alive {
            self.body.push_front(head);
            if head == self.apple {
                self.apple = (self.roll(WIDTH), self.roll(HEIGHT));
            } else {
                self.body.pop_back();
            }
        }
        Ok(())
    }

    fn state(&self) -> &Self {
        self
    }

    fn restore(&mut self, state: Self) {
        *self = state;
    }
}

impl Snake {
    fn new(seed: u64) -> Self {
        Self { body: [(5, 5)].into(), apple: (12, 8), random: seed, alive: true }
    }

    fn roll(&mut self, sides: i32) -> i32 {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.random >> 33) as i32 % sides
    }

    fn ahead(&self, direction: Direction) -> Cell {
        let (x, y) = self.body[0];
        match direction {
            Direction::Up => (x, (y + HEIGHT - 1) % HEIGHT),
            Direction::Down => (x, (y + 1) % HEIGHT),
            Direction::Left => ((x + WIDTH - 1) % WIDTH, y),
            Direction::Right => ((x + 1) % WIDTH, y),
        }
    }

    /// Stands in for the keyboard: heads for the apple, and looks one cell ahead.
    fn scripted_input(&self) -> Direction {
        let mut choices = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
        choices.sort_by_key(|&direction| {
            let (x, y) = self.ahead(direction);
            (self.body.contains(&(x, y)), (x - self.apple.0).abs() + (y - self.apple.1).abs())
        });
        choices[0]
    }

    fn draw(&self, tic: usize, screen: &mut impl Write) -> io::Result<()> {
        let glyph = |cell| match cell {
            _ if self.body.contains(&cell) => "[]",
            _ if cell == self.apple => "()",
            _ => " .",
        };
        let row = |y| (0..WIDTH).map(move |x| glyph((x, y))).chain(["\n"]);
        let board: String = (0..HEIGHT).flat_map(row).collect();
        writeln!(screen, "\x1b[H\x1b[J{board}tic {tic}, length {}", self.body.len())
    }
}

fn pacer(speed: f64) -> Pacer {
    let settings = Settings { speed, interpolate: false, ..Settings::at_rate(STEPS_PER_SECOND) };
    Pacer::new(RealClock::new(), settings)
}

fn record(path: &str, seed: u64, speed: f64, screen: &mut impl Write) -> Result<String, Fault> {
    let mut recorder = Recorder::create(path, Snake::new(seed), Native)?;
    let mut pacer = pacer(speed);
    while recorder.game().alive && recorder.tic() < LONGEST_GAME {
        match pacer.next_action() {
            Action::Count(steps) => {
                (0..steps).try_for_each(|_| recorder.step(&recorder.game().scripted_input()))?;
            }
            Action::Draw { .. } => recorder.game().draw(recorder.tic(), screen)?,
            Action::Idle => {}
        }
    }
    let saved = recorder.finish()?;
    Ok(format!("recorded {}, hash {:016x}", saved.path.display(), saved.trail.final_hash()))
}

fn play(path: &str, speed: f64, screen: &mut impl Write) -> Result<String, Fault> {
    let tape = Recording::load(path, Snake::new(0))?.into_tape();
    let mut playhead = Playhead::indexed(tape, 16 << 20, |_, _| {});
    let backwards = speed < 0.0;
    let step = if backwards { Playhead::step_back } else { Playhead::step };
    playhead.seek(if backwards { playhead.last_tic() } else { 0 });
    let mut pacer = pacer(speed.abs());
    loop {
        match pacer.next_action() {
            Action::Count(steps) if (0..steps).all(|_| step(&mut playhead)) => {}
            Action::Count(_) => return Ok(format!("stopped at tic {}", playhead.tic())),
            Action::Draw { .. } => playhead.game().draw(playhead.tic(), screen)?,
            Action::Idle => {}
        }
    }
}

fn verify(path: &str) -> Result<String, Fault> {
    let recording = Recording::load(path, Snake::new(0))?;
    recording.verify()?;
    self_test(&recording.start, recording.inputs, 20)?;
    let how = if recording.interrupted { "interrupted" } else { "finished" };
    let (tics, hash) = (recording.trail.tics(), recording.trail.final_hash());
    Ok(format!("verified {tics} tics, {how}, hash {hash:016x}"))
}

fn run(arguments: &[&str]) -> Result<String, Fault> {
    let screen = &mut io::stdout();
    match arguments {
        ["record", path] => record(path, UNIX_EPOCH.elapsed()?.as_secs(), 1.0, screen),
        ["play", path] => play(path, 1.0, screen),
        ["play", path, speed] => play(path, speed.parse()?, screen),
        ["verify", path] => verify(path),
        _ => Err("usage: snake record FILE | play FILE [SPEED] | verify FILE".into()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
    let shown = outcome.map(|report| println!("{report}"));
    shown
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

#[test]
fn a_recording_verifies_and_plays_backwards() -> Result<(), Fault> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("run.rec").display().to_string();
    let recorded = record(&path, 1, 1000.0, &mut io::sink())?;
    assert_eq!(verify(&path)?.split("hash").last(), recorded.split("hash").last());
    assert_eq!(play(&path, -1000.0, &mut io::sink())?, "stopped at tic 0");
    Ok(())
}

//! Seek times on long runs of a stand-in game whose steps and snapshots cost what Doom's do.
//!
//!     cargo bench --bench seeking
//!
//! With a demo whose footer names its data, that is measured instead, on the player's budget:
//!
//!     cargo bench --bench seeking -- run.lmp

use std::thread;
use std::time::{Duration, Instant};

use tictape::doom::audit;
use tictape::doom::setup::{Loaded, Loader};
use tictape::pacing::Meter;
use tictape::replay::{Fault, Game, Playhead, Tape, hash_value};

const BUDGET_BYTES: usize = 200_000_000;
const PLAYERS_BUDGET_BYTES: usize = 140 << 20;
const LEVELS: usize = 32;
const SEEKS: usize = 500;
const STEPS_BACK: usize = 5000;

/// From one level to another, a step takes 2 to 15 µs and a snapshot 0.1 to 1.5 MB.
#[derive(Clone)]
struct Ballast(Vec<u8>);

impl Game for Ballast {
    /// How heavy the level is, from 0 to 1.
    type Input = f64;
    type State = Vec<u8>;

    fn step(&mut self, weight: &f64) -> Result<(), Fault> {
        let end = Instant::now() + Duration::from_secs_f64(2e-6 + weight * 13e-6);
        self.0.resize((0.1e6 + weight * 1.4e6) as usize, 1);
        while Instant::now() < end {}
        Ok(())
    }

    fn state(&self) -> &Vec<u8> {
        &self.0
    }

    fn restore(&mut self, state: Vec<u8>) {
        self.0 = state;
    }

    fn snapshot_bytes(&self) -> usize {
        self.0.len()
    }
}

fn p50_and_p99(times: usize, mut action: impl FnMut(usize)) -> String {
    let time = |round| {
        let began = Instant::now();
        action(round);
        began.elapsed()
    };
    let mut taken: Vec<_> = (0..times).map(time).collect();
    taken.sort();
    format!("{:.1?} at p50, {:.1?} at p99", taken[times / 2], taken[times * 99 / 100])
}

fn measure(name: &str, tics: usize, weight_of_level: fn(usize) -> f64) {
    let tape =
        Tape::new(Ballast(Vec::new()), tics, move |tic| weight_of_level(tic * LEVELS / tics));
    measure_tape(name, tape, tics, BUDGET_BYTES);
}

fn measure_tape(name: &str, tape: Tape<impl Game + Send + 'static>, tics: usize, budget: usize) {
    let began = Instant::now();
    let mut playhead = Playhead::indexed(tape, budget, |_, _| {});
    while !playhead.progress().done {
        thread::sleep(Duration::from_millis(10));
    }
    println!("{name}, {tics} tics: indexed in {:.1?}", began.elapsed());
    let seeks = p50_and_p99(SEEKS, |round| _ = playhead.seek(hash_value(&round) as usize % tics));
    println!("  seek       {seeks}");
    playhead.seek(tics);
    println!("  step back  {}", p50_and_p99(STEPS_BACK, |_| _ = playhead.step_back()));
    println!("  resident   {} MB", Meter::memory_bytes().unwrap_or(0) / 1_000_000);
}

fn main() -> Result<(), Fault> {
    if let Some(path) = std::env::args().skip(1).find(|word| word != "--bench") {
        let Loaded { demo, data, .. } = Loader::default().open(path.as_ref())?;
        let tics = demo.tics();
        measure_tape(&path, audit::tape(demo, &data)?, tics, PLAYERS_BUDGET_BYTES);
        return Ok(());
    }
    let mixed = |level| (level * 13 % LEVELS) as f64 / (LEVELS - 1) as f64;
    measure("mixed levels", 324_000, mixed);
    measure("ever heavier levels", 324_000, |level| level as f64 / (LEVELS - 1) as f64);
    measure("only the heaviest levels", 324_000, |_| 1.0);
    measure("mixed levels", 1_260_000, mixed);
    Ok(())
}

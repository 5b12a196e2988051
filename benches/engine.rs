//! The cost of a tic, a hash, a snapshot and a frame, over the tics of one demo.
//!
//!     cargo bench --bench engine
//!     BENCH_DEMO=demo1.lmp BENCH_IWAD=freedoom2.wad cargo bench --bench engine -- frame

use std::env::var_os;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Bencher, Criterion};
use tictape::doom::demo::Demo;
use tictape::doom::game::Game;
use tictape::doom::render::{Canvas, Renderer, View};
use tictape::doom::setup::{DataOptions, Loaded, Loader};
use tictape::replay::Game as _;

const FRAME_SIZES: [(usize, usize); 3] = [(320, 240), (1280, 800), (3840, 2160)];

/// How many tics of the demo a hash and a snapshot are timed on.
const SAMPLED_TICS: usize = 32;

/// The demo, played over and over.
struct Loop<'a> {
    demo: &'a Demo,
    start: &'a Game,
    game: Game,
}

impl<'a> Loop<'a> {
    fn new(demo: &'a Demo, start: &'a Game) -> Self {
        Self { demo, start, game: start.clone() }
    }

    fn step(&mut self) -> &Game {
        if self.game.tic() == self.demo.tics() {
            self.game.clone_from(self.start);
        }
        self.game.play(&self.demo.input(self.game.tic())).expect("the demo plays");
        &self.game
    }
}

fn frames(criterion: &mut Criterion, mut playing: Loop, (width, height): (usize, usize)) {
    let mut renderer = Renderer::new(playing.game.content().clone());
    let mut pixels = vec![0; width * height];
    let mut time_next = || {
        let game = playing.step();
        renderer.observe(game);
        let began = Instant::now();
        renderer.draw(game, &View::default(), &mut Canvas::new(&mut pixels, width, height, width));
        began.elapsed()
    };
    criterion.bench_function(&format!("frame/{width}x{height}"), |bencher| {
        bencher.iter_custom(|count| (0..count).map(|_| time_next()).sum::<Duration>());
    });
}

fn on_each<T>(bencher: &mut Bencher, games: &[Game], work: impl Fn(&Game) -> T) {
    let mut games = games.iter().cycle();
    bencher.iter(|| games.next().map(black_box).map(&work));
}

fn main() {
    let path = var_os("BENCH_DEMO").unwrap_or("demos/run.lmp".into());
    let options = DataOptions { iwad: var_os("BENCH_IWAD").map(Into::into), ..Default::default() };
    let Loaded { demo, data, .. } = Loader::new(options).open(path.as_ref()).expect("a demo");
    let start = Game::new(data.content, demo.options()).expect("the demo starts");
    let mut criterion = Criterion::default().configure_from_args();

    let mut playing = Loop::new(&demo, &start);
    let every = demo.tics().div_ceil(SAMPLED_TICS);
    let samples: Vec<Game> = (0..demo.tics())
        .filter_map(|tic| Some(playing.step()).filter(|_| tic % every == 0).cloned())
        .collect();
    criterion.bench_function("tic", |bencher| bencher.iter(|| playing.step().tic()));
    criterion.bench_function("hash", |bencher| on_each(bencher, &samples, Game::state_hash));
    criterion.bench_function("snapshot", |bencher| on_each(bencher, &samples, Game::clone));
    for size in FRAME_SIZES {
        frames(&mut criterion, Loop::new(&demo, &start), size);
    }
    criterion.final_summary();
}

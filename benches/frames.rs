//! Draws every tic of a demo once, as a port's `-timedemo` does, and prints the milliseconds that
//! a frame takes. `tools/benchmark-frames` runs it beside dsda-doom.
//!
//!     cargo bench --bench frames -- demo1.lmp --iwad freedoom2.wad --size 1280x800

use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use tictape::doom::game::Game;
use tictape::doom::render::{Canvas, Renderer, View};
use tictape::doom::setup::{DataOptions, Loaded, Loader};
use tictape::replay::Fault;

#[derive(Parser)]
struct Arguments {
    #[arg(default_value = "demos/run.lmp")]
    demo: PathBuf,
    #[arg(long)]
    iwad: Option<PathBuf>,
    #[arg(long, num_args = 0..)]
    file: Option<Vec<PathBuf>>,
    #[arg(long, num_args = 0..)]
    deh: Option<Vec<PathBuf>>,
    #[arg(long)]
    complevel: Option<u8>,
    #[arg(long, value_delimiter = 'x', default_value = "1280x800")]
    size: Vec<usize>,
    /// Cargo passes it.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Fault> {
    let Arguments { demo, iwad, file: files, deh: patches, complevel, size, .. } = Parser::parse();
    let &[width, height] = &size[..] else { return Err("a size is like 1280x800".into()) };
    let options = DataOptions { iwad, files, patches, complevel };
    let Loaded { demo, data, .. } = Loader::new(options).open(&demo)?;
    let mut game = Game::new(data.content.clone(), demo.options())?;
    let (mut renderer, mut pixels) = (Renderer::new(data.content), vec![0; width * height]);
    let began = Instant::now();
    for input in demo.inputs() {
        game.play(&input)?;
        renderer.observe(&game);
        renderer.draw(&game, &View::default(), &mut Canvas::new(&mut pixels, width, height, width));
    }
    println!("{:.3} ms a frame", began.elapsed().as_secs_f64() * 1e3 / demo.tics() as f64);
    Ok(())
}

//! Rewrites demos/: `cargo run -p scripted-demos --example record`.
//!
//! Scripted players follow fixed routes and fight what they meet. They are not good enough to
//! survive every time, so each demo is the best of many takes.

mod pilot;
mod routes;
mod senses;

use std::error::Error;
use std::fs;
use std::path::Path;

use pilot::Pilot;
use routes::{DIAL, LANDING, LANDING_TOGETHER, Route, SKIRMISH, WORKS};
use tictape::doom::audit;
use tictape::doom::demo::{Command, Header, Options, Skill, TicInput, Version};
use tictape::doom::game::Game;
use tictape::doom::setup::{BUILTIN, DataOptions, Loader, Start};

const TAKES: u32 = 200;
/// How long the last scene is held.
const CLOSING_TICS: usize = 105;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let alone = Options::default();
    let scripts: [(&str, Options, &[Route]); 3] = [
        ("run.lmp", alone, &[LANDING, WORKS, DIAL]),
        ("nightmare.lmp", Options { skill: Skill::Nightmare, map: 3, ..alone }, &[SKIRMISH]),
        (
            "coop.lmp",
            Options { skill: Skill::Hard, players: [true, true, false, false], ..alone },
            &[LANDING_TOGETHER],
        ),
    ];
    let loader = Loader::new(DataOptions { iwad: Some(BUILTIN.into()), ..DataOptions::default() });
    let data = loader.for_new_game(Start::parse("1").ok_or("no such map")?)?;
    for (name, options, routes) in scripts {
        let start = Game::new(data.content.clone(), options)?;
        let takes = (0..TAKES).filter_map(|seed| take(start.clone(), routes, seed));
        let inputs = takes.min_by_key(Vec::len).ok_or(format!("no take of {name} got through"))?;

        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../demos").join(name);
        // A recorder never overwrites.
        if path.exists() {
            fs::remove_file(&path)?;
        }
        let mut recorder = audit::record(&path, &data, Header::new(options, Version::V1_9))?;
        inputs.iter().try_for_each(|input| recorder.step(input))?;
        recorder.finish()?;
        println!("{name}: {} tics", inputs.len());
    }
    Ok(())
}

/// Plays one level for each route. Returns the inputs, unless a player dies or gets stuck.
fn take(mut game: Game, routes: &[Route], seed: u32) -> Option<Vec<TicInput>> {
    let mut inputs = Vec::new();
    let mut play = |game: &mut Game, input: TicInput| {
        inputs.push(input);
        game.play(&input).ok()?;
        game.options().slots().all(|slot| game.player(slot).health > 0).then_some(())
    };
    for route in routes {
        let mut pilots: Vec<_> =
            game.options().slots().map(|slot| Pilot::new(slot, route, seed)).collect();
        while game.level().is_some() && !pilots.iter().all(Pilot::has_arrived) {
            let mut input = TicInput::default();
            for (command, pilot) in input.iter_mut().zip(&mut pilots) {
                *command = pilot.command(&game)?;
            }
            play(&mut game, input)?;
        }
        // An exit takes effect a tic later.
        play(&mut game, TicInput::default())?;
        // Let the scores count up, with a press now and then to move on.
        for waited in 1.. {
            if game.level().is_some() {
                break;
            }
            let buttons = if waited % 90 == 0 { Command::USE } else { 0 };
            play(&mut game, [Command { buttons, ..Command::default() }; 4])?;
        }
    }
    let closing = if routes.len() > 1 { CLOSING_TICS } else { 0 };
    (0..closing).try_for_each(|_| play(&mut game, TicInput::default()))?;
    Some(inputs)
}

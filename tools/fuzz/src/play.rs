//! Playing, drawing and hearing a game, whatever its data.

use std::sync::Arc;

use tictape::doom::audio::Mixer;
use tictape::doom::demo::{Command, Mode, Options, Skill, TicInput};
use tictape::doom::game::{Content, Game, trace};
use tictape::doom::render::{Automap, Blend, Canvas, Pose, Renderer, Route, View};
use tictape::doom::rules::Executable;
use tictape::replay::{Finding, Game as _, self_test};

use crate::{Outcome, noise};

const FRAME_TICS: usize = 64;
const ROLLBACK_TICS: usize = 8;
const WIDTH: usize = 48;
const HEIGHT: usize = 30;

/// Maps whose numbers bring rules of their own, by name, episode and number.
const MAPS: [(&str, u8, u8); 4] =
    [("MAP01", 1, 1), ("MAP07", 1, 7), ("MAP30", 1, 30), ("E1M8", 1, 8)];

/// One byte that chooses the map, the options and the players' input.
#[derive(Clone, Copy)]
pub struct Setting(pub u8);

impl Setting {
    pub fn map(self) -> usize {
        usize::from(self.0) % MAPS.len()
    }

    pub fn map_name(self) -> &'static str {
        MAPS[self.map()].0
    }

    /// The marker by which an IWAD is known as Doom or Doom II.
    pub fn first_map(self) -> &'static str {
        if self.map_name().starts_with('E') { "E1M1" } else { "MAP01" }
    }

    pub fn executable(self) -> Executable {
        Executable::from_complevel(self.0 % 3 + 2).unwrap()
    }

    fn options(self) -> Options {
        let (_, episode, map) = MAPS[self.map()];
        let has = |bits: u8| self.0 & bits == bits;
        Options {
            skill: if has(4) {
                Skill::Nightmare
            } else {
                Skill::from_number(self.0 % 4 + 1).unwrap()
            },
            players: [true, has(8), false, has(8 | 16)],
            mode: if has(8 | 32) { Mode::AltDeathmatch } else { Mode::Cooperative },
            episode,
            map,
            ..Options::default()
        }
    }

    /// Mostly runs ahead and fires, with a change of mind every few tics.
    fn inputs(self) -> impl Iterator<Item = TicInput> {
        let mut bytes = noise(self.0);
        let mut command = move |turns: bool| {
            let [forward, side, turn, buttons] = [(); 4].map(|()| bytes.next().unwrap());
            let fire = u8::from(buttons < 200);
            let turn = if turns { i16::from(turn as i8) * 16 } else { 0 };
            let buttons = buttons & !Command::SPECIAL | fire;
            Command { forward: (forward % 80) as i8 - 20, side: side as i8 / 4, turn, buttons }
        };
        (0..).flat_map(move |spell| [[(); 4].map(|()| command(spell > 1)); 12])
    }

    pub fn play(self, content: Arc<Content>, tics: usize) -> Outcome {
        let mut game = Game::new(content.clone(), self.options())?;
        let mut screen = Screen::new(content);
        let mut inputs = self.inputs();
        for input in inputs.by_ref().take(tics) {
            screen.play(&mut game, &input)?;
        }
        screen.draw_map(&game);
        trace::Line::of(&game);
        match self_test(&game, inputs.take(ROLLBACK_TICS), ROLLBACK_TICS / 2) {
            Ok(_) => Ok(()),
            Err(Finding::Fault(fault)) => Err(fault.into()),
            Err(finding) => panic!("{finding}"),
        }
    }
}

/// All that watches a game.
pub struct Screen {
    renderer: Renderer,
    mixer: Mixer,
    route: Route,
    pose: Pose,
}

impl Screen {
    pub fn new(content: Arc<Content>) -> Self {
        let (renderer, mixer) = (Renderer::new(content.clone()), Mixer::new(content, 8000));
        Self { renderer, mixer, route: Route::default(), pose: Pose::default() }
    }

    pub fn play(&mut self, game: &mut Game, input: &TicInput) -> Outcome {
        let is_drawn = game.tic() % FRAME_TICS == 10;
        if is_drawn {
            self.pose.capture(game);
        }
        game.play(input)?;
        game.state_hash();
        self.renderer.observe(game);
        self.route.observe(game);
        self.mixer.hear(game, View::default().viewpoint);
        if is_drawn {
            self.mixer.mix(&mut [0; 256]);
            let blend = Some(Blend { from: &self.pose, fraction: 0.5 });
            draw(&mut self.renderer, game, &View { blend, ..View::default() });
        }
        Ok(())
    }

    pub fn draw_map(&mut self, game: &Game) {
        let zoom = [1.0, 8.0][usize::from(game.options().map) % 2];
        let automap = Some(Automap { route: Some(&self.route), zoom, reveal: true });
        draw(&mut self.renderer, game, &View { automap, ..View::default() });
    }
}

fn draw(renderer: &mut Renderer, game: &Game, view: &View) {
    renderer.draw(game, view, &mut Canvas::new(&mut [0; WIDTH * HEIGHT], WIDTH, HEIGHT, WIDTH));
}

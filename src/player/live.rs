//! Playing a game, and recording it.

use std::path::Path;

use super::overlay::{Colour, Line, clock};
use super::stage::{Scene, Stage};
use super::steering::Steering;
use super::transport::Speed;
use super::watch::Watch;
use crate::doom::audit::{self, Aids, AuditError, Recorder};
use crate::doom::demo::{Command, Demo, Header, TicInput};
use crate::doom::game::Game;
use crate::doom::math::Angle;
use crate::doom::render::Route;
use crate::doom::setup::Data;
use crate::replay::{Saved, Unsaved};

enum Run {
    Recorded(Box<Recorder>),
    Unrecorded(Box<Game>),
}

impl Run {
    fn game(&self) -> &Game {
        match self {
            Self::Recorded(recorder) => recorder.game(),
            Self::Unrecorded(game) => game,
        }
    }
}

/// A game that the user controls. Pausing stops the game and the recording alike: no tic passes.
pub struct Live {
    pub paused: bool,
    pub speed: Speed,
    /// Why the game cannot go on.
    pub fault: Option<String>,
    run: Run,
    /// The input so far, for rewinding.
    demo: Demo,
    data: Data,
    aids: Aids,
    slot: usize,
    route: Route,
}

impl Live {
    pub fn start(
        record: Option<&Path>,
        data: Data,
        header: Header,
        speed: Speed,
    ) -> Result<Self, AuditError> {
        let demo = empty_demo(header, &data);
        let run = match record {
            Some(path) => Run::Recorded(Box::new(audit::record(path, &data, header)?)),
            None => Run::Unrecorded(Box::new(Game::new(data.content.clone(), demo.options())?)),
        };
        Ok(Self::new(run, demo, data, header.viewer(), speed))
    }

    fn new(run: Run, demo: Demo, data: Data, slot: usize, speed: Speed) -> Self {
        let (aids, mut route) = (Aids::empty(), Route::default());
        route.observe(run.game());
        Self { paused: false, speed, fault: None, run, demo, data, aids, slot, route }
    }

    /// Goes on from where a demo stands, as the player in `slot`. Any others stand still.
    pub fn take_over(
        record: Option<&Path>,
        watch: &Watch,
        slot: usize,
    ) -> Result<Self, AuditError> {
        let (data, tics) = (watch.data.clone(), watch.tic());
        let run = match record {
            Some(path) => {
                Run::Recorded(Box::new(audit::take_over(path, &data, &watch.demo, tics)?))
            }
            None => Run::Unrecorded(Box::new(watch.game().clone())),
        };
        let mut demo = empty_demo(*watch.demo.header(), &data);
        watch.demo.inputs().take(tics).for_each(|input| _ = demo.push(&input));
        let mut live = Self::new(run, demo, data, slot, Speed(watch.transport.speed.0.min(1.0)));
        live.route = watch.route().clone();
        live.route.truncate(tics);
        live.note(watch.aids);
        Ok(live)
    }

    /// The run so far as a demo to watch, standing at its end.
    pub fn review(&self) -> Result<Watch, AuditError> {
        let mut watch = Watch::new(self.name(), self.demo.clone(), self.data.clone(), self.speed)?;
        watch.aids = self.aids | Aids::REWIND;
        (watch.is_review, watch.transport.reversed) = (true, true);
        watch.seek(self.demo.tics());
        Ok(watch)
    }

    pub fn game(&self) -> &Game {
        self.run.game()
    }

    pub fn recorder(&self) -> Option<&Recorder> {
        if let Run::Recorded(recorder) = &self.run { Some(recorder) } else { None }
    }

    pub fn name(&self) -> String {
        self.recorder().map_or("New game".into(), |recorder| recorder.path().display().to_string())
    }

    fn note(&mut self, aids: Aids) {
        self.aids |= aids;
        if let Run::Recorded(recorder) = &mut self.run {
            recorder.form_mut().note(aids);
        }
    }

    /// Plays some tics with what the controls say.
    pub fn play(&mut self, counts: usize, steering: &mut Steering, stage: &mut Stage) {
        for _ in 0..counts {
            stage.leaving(self.game());
            self.step(steering);
            if self.fault.is_some() {
                return;
            }
            self.route.observe(self.run.game());
            stage.arrived(self.game());
        }
    }

    fn step(&mut self, steering: &mut Steering) {
        if self.speed.0 < 1.0 {
            self.note(Aids::SLOW_MOTION);
        }
        let game = self.game();
        let mut command = steering.command(game.player(self.slot), self.demo.header().longtics());
        if game.is_paused() && game.level().is_some() {
            // The demo that was taken over had pressed Doom's own pause.
            command.buttons = Command::PAUSE;
        }
        let mut input = TicInput::default();
        input[self.slot] = command;
        let outcome = match &mut self.run {
            Run::Recorded(recorder) => recorder.step(&input).map_err(|fault| fault.to_string()),
            Run::Unrecorded(game) => game.play(&input).map_err(|fault| fault.to_string()),
        };
        match outcome {
            Ok(()) => _ = self.demo.push(&input),
            Err(fault) => (self.fault, self.paused) = (Some(fault), true),
        }
    }

    pub fn last_input(&self) -> Command {
        self.demo
            .tics()
            .checked_sub(1)
            .map(|last| self.demo.input(last)[self.slot])
            .unwrap_or_default()
    }

    pub fn scene(&self, steering: &Steering, fraction: f64) -> Scene<'_> {
        let game = self.game();
        // For a moment after a teleport the game ignores turns.
        let turns = game.body(self.slot).is_some_and(|body| body.reaction == 0);
        let lead = if turns {
            steering.view_lead(fraction, self.demo.header().longtics())
        } else {
            Angle(0)
        };
        Scene { game, route: &self.route, fraction, lead: Some(lead) }
    }

    pub fn badge(&self) -> Option<Line> {
        let speed =
            if self.speed == Speed::NORMAL { String::new() } else { format!(" {}", self.speed) };
        Some(Line(format!("REC {}{speed}", clock(self.recorder()?.tic())), Colour::BAD))
    }

    /// What has gone wrong.
    pub fn trouble(&self) -> Option<Line> {
        let stopped = self.fault.as_ref().map(|fault| format!("Stopped: {fault}"));
        let unwritten = || {
            let error = self.recorder()?.write_error()?;
            Some(format!(
                "Not on disk: {error}. Play on: the run is kept, and saved when it can be."
            ))
        };
        stopped.or_else(unwritten).map(|text| Line(text, Colour::BAD))
    }

    /// What is going on, for the window's title.
    pub fn status(&self) -> String {
        let trouble = self.trouble().map_or(String::new(), |line| format!(" - {}", line.0));
        let tic = self.demo.tics();
        match (self.paused, self.recorder()) {
            (true, _) => format!("paused at tic {tic}{trouble}"),
            (false, Some(_)) => format!("recording {}{trouble}", clock(tic)),
            (false, None) => "not recording".into(),
        }
    }

    /// Seals the recording, if there is one.
    pub fn finish(self) -> Option<Result<Saved, Unsaved>> {
        if let Run::Recorded(recorder) = self.run { Some(recorder.finish()) } else { None }
    }
}

fn empty_demo(header: Header, data: &Data) -> Demo {
    let mut demo = Demo::new(header);
    demo.footer_mut().set_launch(&data.launch);
    demo
}

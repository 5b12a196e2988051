use std::collections::VecDeque;
use std::time::Duration;

use proptest::prelude::*;
use sdl2::keyboard::Scancode;

use super::super::event::{Event, Press};
use super::super::keys::{self, Button};
use super::super::speaker::Speaker;
use super::super::stage::Stage;
use super::super::window::{Conditions, Wishes};
use super::super::{Opening, Options, Speed, Watch};
use super::*;
use crate::doom::audit;
use crate::doom::demo::{self, Command, Demo, Header, Version};
use crate::doom::setup::{BUILTIN, Data, DataOptions, Loader, Start};
use crate::pacing::{Settings, SimulatedClock};
use crate::replay::Trail;

/// A small window on a simulated clock, in which things happen at set seconds.
struct Scripted<'a> {
    clock: &'a SimulatedClock,
    script: VecDeque<(f64, Event)>,
    draw_time: Duration,
    is_minimised: bool,
    frames: usize,
}

impl<'a> Scripted<'a> {
    fn new(clock: &'a SimulatedClock, script: impl Into<VecDeque<(f64, Event)>>) -> Self {
        Self {
            clock,
            script: script.into(),
            draw_time: Duration::ZERO,
            is_minimised: false,
            frames: 0,
        }
    }

    fn run(&mut self, opening: Opening, record: Option<std::path::PathBuf>) -> Vec<String> {
        let pacing = Settings { max_fps: Some(20.0), ..Settings::at_rate(35.0) };
        let (config, data, interrupted) = Default::default();
        let options =
            Options { config, record, data, quit_at_end: true, pacing, interrupted, note: |_| {} };
        let app = App::new(opening, options, Speaker::default()).unwrap();
        run(app, Pacer::new(self.clock, pacing), self)
            .into_iter()
            .map(|report| report.text)
            .collect()
    }
}

impl Screen for Scripted<'_> {
    fn events(&mut self) -> Vec<Event> {
        let due = self.script.partition_point(|(time, _)| *time <= self.clock.now().as_secs_f64());
        self.script.drain(..due).map(|(_, event)| event).collect()
    }

    fn conditions(&self) -> Conditions {
        Conditions { size: (64, 48), refresh_rate: 60.0, is_minimised: self.is_minimised }
    }

    fn grant(&mut self, _: Wishes) {}

    fn show(&mut self, paint: impl FnOnce(&mut [u32], (i32, i32))) -> Result<(), PlayError> {
        paint(&mut [0; 64 * 48], (64, 48));
        self.clock.spend(self.draw_time);
        self.frames += 1;
        Ok(())
    }
}

fn key(key: Scancode) -> Event {
    Event::Press(Press::of(Button::Key(key)))
}

fn header() -> Header {
    Header::new(demo::Options::default(), Version::V1_9)
}

fn builtin() -> Data {
    let loader = Loader::new(DataOptions { iwad: Some(BUILTIN.into()), ..DataOptions::default() });
    loader.for_new_game(Start::Anywhere).unwrap()
}

/// A sealed demo of a player who runs about, shooting.
fn rampage(tics: i16) -> (Demo, Trail) {
    let mut demo = Demo::new(header());
    for tic in 0..tics {
        let command = Command {
            forward: 50,
            side: 0,
            turn: (tic / 50 % 3 - 1) * 512,
            buttons: tic as u8 / 16 % 4,
        };
        demo.push(&[command; 4]);
    }
    let trail = audit::seal(&mut demo, &builtin()).unwrap().trail;
    (demo, trail)
}

fn watch(demo: &Demo, speed: f64) -> Watch {
    Watch::new("run.lmp".into(), demo.clone(), builtin(), Speed(speed)).unwrap()
}

#[test]
fn neither_speed_nor_slow_drawing_changes_the_game_or_its_pace() {
    let (demo, trail) = rampage(350);
    for (speed, draw_milliseconds) in [(0.5, 0), (20.0, 0), (1.0, 100)] {
        let clock = SimulatedClock::new();
        let draw_time = Duration::from_millis(draw_milliseconds);
        let mut screen = Scripted { draw_time, ..Scripted::new(&clock, []) };
        let reports = screen.run(Opening::Demo(Box::new(watch(&demo, speed))), None);
        assert!(reports[0].ends_with(&format!("in sync, final hash {:016x}", trail.final_hash())));
        // Two frames open the window, and one may be under way at the end.
        let late = clock.now().as_secs_f64() - 10.0 / speed;
        assert!(late.abs() < 0.01 + 3.0 * draw_time.as_secs_f64(), "{late} s late at {speed}x");
    }
}

#[test]
fn no_tic_passes_and_nothing_is_drawn_while_live_play_is_paused() {
    let (clock, folder) = (SimulatedClock::new(), tempfile::tempdir().unwrap());
    let script = [(1.01, Event::FocusLost), (61.0, key(Scancode::Escape)), (62.0, Event::Closed)];
    let mut screen = Scripted::new(&clock, script);
    let path = folder.path().join("run.lmp");
    screen.run(Opening::NewGame(builtin(), header(), Speed::NORMAL), Some(path.clone()));
    let tics = Demo::parse(&std::fs::read(path).unwrap()).unwrap().tics();
    assert!(
        (69..=72).contains(&tics) && screen.frames < 50,
        "{tics} tics, {} frames",
        screen.frames
    );
}

#[test]
fn a_minimised_window_plays_on_without_drawing() {
    let clock = SimulatedClock::new();
    let mut screen = Scripted { is_minimised: true, ..Scripted::new(&clock, []) };
    let reports = screen.run(Opening::Demo(Box::new(watch(&rampage(70).0, 1.0))), None);
    assert!(reports[0].contains("played 70 tics") && screen.frames == 1);
}

#[test]
fn a_dropped_demo_ends_a_recording_only_if_it_can_be_played() {
    let (clock, folder) = (SimulatedClock::new(), tempfile::tempdir().unwrap());
    let [bad, good, recording] =
        ["bad.lmp", "good.lmp", "run.lmp"].map(|name| folder.path().join(name));
    std::fs::write(&bad, "no demo").unwrap();
    std::fs::write(&good, rampage(10).0.to_bytes()).unwrap();
    let mut screen =
        Scripted::new(&clock, [(0.5, Event::Dropped(bad)), (1.01, Event::Dropped(good))]);
    let reports = screen.run(Opening::NewGame(builtin(), header(), Speed::NORMAL), Some(recording));
    assert!(
        reports[0].contains("run.lmp: recorded 3")
            && reports[1].contains("good.lmp: played 10 tics")
    );
}

#[test]
fn any_use_of_the_transport_lands_on_the_state_of_straight_play() {
    use keys::Action::*;
    let actions = [
        Pause,
        Reverse,
        StepBack,
        StepForward,
        JumpBack,
        JumpForward,
        LeapBack,
        LeapForward,
        PreviousLevel,
        Start,
        End,
        Loop,
    ];
    let (demo, trail) = rampage(2500);
    let moves = prop::collection::vec((0..=actions.len(), 0..3000_usize, 1..300_usize), 1..40);
    let rng_seed = prop::test_runner::RngSeed::Fixed(35);
    let config =
        ProptestConfig { cases: 10, rng_seed, failure_persistence: None, ..Default::default() };
    proptest!(config, |(moves in moves)| {
        let mut watch = watch(&demo, 1.0);
        let mut stage = Stage::new(&watch.data.content, 0, Speaker::default());
        for (choice, tic, counts) in moves {
            match actions.get(choice) {
                Some(action) => _ = watch.act(*action),
                None => watch.seek(tic),
            }
            if !watch.is_seeking() {
                watch.play(counts, &mut stage);
            }
            while watch.is_seeking() {
                watch.seek_a_while();
            }
            prop_assert_eq!(Trail::hash_of(watch.game()), trail.hashes()[watch.tic()]);
        }
    });
}

//! What the window is doing, and the ways from watching to playing and back.

mod hud;
mod input;

use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::keys::Action;
use super::live::Live;
use super::overlay::{Colour, Line};
use super::rescue::{Rescue, saved_report};
use super::speaker::Speaker;
use super::stage::{Scene, Stage};
use super::steering::Steering;
use super::transport::Speed;
use super::watch::Watch;
use super::{Opening, Options, PlayError, Report, Verdict};
use crate::doom::game::Game;
use crate::doom::render::Canvas;
use crate::doom::setup::{Loaded, Loader};

/// How long a notice stays: this, and a little more for each letter.
const NOTICE_TIME: Duration = Duration::from_millis(900);
const READING_TIME: Duration = Duration::from_millis(45);

enum Session {
    Watching(Box<Watch>),
    Playing(Box<Live>),
    /// The user has quit. Only a recording that is not yet saved keeps the window open.
    Over(Instant),
}

/// Taking over replays the whole start, so a frame that says so comes first.
#[derive(Clone, Copy, PartialEq)]
enum TakeOver {
    Unwanted,
    Wanted,
    Announced,
}

/// Which of the optional overlays are on.
#[derive(Default)]
struct Shown {
    statistics: bool,
    inputs: bool,
    meter: bool,
    help: bool,
}

/// The player, apart from its window and its clock.
pub struct App {
    /// The window's, in pixels.
    pub size: (i32, i32),
    options: Options,
    session: Session,
    stage: Stage,
    steering: Steering,
    shown: Shown,
    pointer: input::Pointer,
    /// With the time at which it goes.
    notice: Option<(Line, Instant)>,
    /// Whether the picture has changed although no tic has passed.
    has_news: bool,
    take_over: TakeOver,
    has_played: bool,
    /// Whether the user has let go of a recording that cannot be saved.
    gave_up: bool,
    rescue: Rescue,
    reports: Vec<Report>,
}

impl App {
    pub fn new(opening: Opening, options: Options, speaker: Speaker) -> Result<Self, PlayError> {
        let (data, header) = match &opening {
            Opening::NewGame(data, header, _) => (data, header),
            Opening::Demo(watch) => (&watch.data, watch.demo.header()),
        };
        let stage = Stage::new(&data.content, header.viewer(), speaker);
        let mut app = Self {
            size: (0, 0),
            session: Session::Over(Instant::now()),
            stage,
            steering: Steering::new(options.config.always_run),
            shown: Shown::default(),
            pointer: input::Pointer::new(),
            notice: None,
            has_news: false,
            take_over: TakeOver::Unwanted,
            has_played: false,
            gave_up: false,
            rescue: Rescue::default(),
            reports: Vec::new(),
            options,
        };
        match opening {
            Opening::Demo(watch) => app.session = Session::Watching(watch),
            Opening::NewGame(data, header, speed) => {
                app.begin_playing(Live::start(app.options.record.as_deref(), data, header, speed)?);
            }
        }
        app.greet();
        Ok(app)
    }

    fn game(&self) -> Option<&Game> {
        self.session.game()
    }

    pub fn is_paused(&self) -> bool {
        match &self.session {
            Session::Watching(watch) => watch.transport.paused || self.pointer.is_scrubbing,
            Session::Playing(live) => live.paused,
            Session::Over(_) => true,
        }
    }

    pub fn speed(&self) -> Speed {
        match &self.session {
            Session::Watching(watch) => watch.transport.speed,
            Session::Playing(live) => live.speed,
            Session::Over(_) => Speed::NORMAL,
        }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.session, Session::Over(_))
            && (self.gave_up || self.rescue.trouble().is_none())
    }

    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// Plays some tics.
    pub fn count(&mut self, counts: usize) {
        match &mut self.session {
            Session::Watching(watch) => watch.play(counts, &mut self.stage),
            Session::Playing(live) => live.play(counts, &mut self.steering, &mut self.stage),
            Session::Over(_) => {}
        }
    }

    /// Paints the game, `fraction` of the way through the last tic.
    pub fn draw(&mut self, pixels: &mut [u32], size: (i32, i32), fraction: f64) {
        let (width, height) = (size.0 as usize, size.1 as usize);
        if self.game().is_none() {
            pixels.fill(0);
        }
        let canvas = &mut Canvas::new(pixels, width, height, width);
        match &self.session {
            Session::Watching(watch) => {
                self.stage.draw(
                    &Scene { game: watch.game(), route: &watch.route(), fraction, lead: None },
                    canvas,
                );
            }
            Session::Playing(live) => {
                self.stage.draw(&live.scene(&self.steering, fraction), canvas)
            }
            Session::Over(_) => {}
        }
    }

    /// Does what the passing of real time calls for.
    pub fn keep_up(&mut self) {
        self.notice.take_if(|(_, end)| *end < Instant::now());
        self.reports.extend(self.rescue.attempt());
        self.has_news |= self.stage.fly(&mut self.steering) || self.pointer.is_lively();
        let is_reversed =
            matches!(&self.session, Session::Watching(watch) if watch.transport.reversed);
        let is_silent = self.is_paused() || is_reversed;
        self.stage.speaker.set_speed(if is_silent { 0.0 } else { self.speed().0 });
        let has_ended = matches!(&self.session, Session::Watching(watch) if watch.has_ended());
        if self.options.interrupted.swap(false, Ordering::Relaxed)
            || self.options.quit_at_end && has_ended
        {
            self.quit();
        }
    }

    /// Whether there is something to do that comes before the next tic, and may take long.
    pub fn has_work(&self) -> bool {
        let Session::Watching(watch) = &self.session else { return false };
        watch.is_seeking() || self.take_over != TakeOver::Unwanted
    }

    /// Does some of that. A frame should follow.
    pub fn work(&mut self) {
        let Session::Watching(watch) = &mut self.session else { return };
        match self.take_over {
            _ if watch.is_seeking() => {
                watch.seek_a_while();
                self.stage.cut_to(watch.game());
            }
            TakeOver::Unwanted => {}
            TakeOver::Wanted => self.take_over = TakeOver::Announced,
            TakeOver::Announced => self.take_over(),
        }
    }

    fn take_over(&mut self) {
        let Session::Watching(watch) = &self.session else { return };
        self.take_over = TakeOver::Unwanted;
        match Live::take_over(self.options.record.as_deref(), watch, self.stage.slot) {
            Ok(live) => {
                self.stage.land();
                self.begin_playing(live);
                let recorded = if self.options.record.is_some() { "" } else { " (not recorded)" };
                self.say(format!("You have the controls{recorded}"));
            }
            Err(error) => self.complain(&error.into()),
        }
    }

    fn begin_playing(&mut self, live: Live) {
        if let Some((wanted, recorder)) = self.options.record.as_ref().zip(live.recorder())
            && wanted != recorder.path()
        {
            (self.options.note)(&format!(
                "{} exists, so recording to {}",
                wanted.display(),
                live.name()
            ));
        }
        self.has_played = true;
        self.switch_to(Session::Playing(Box::new(live)));
    }

    /// Finishes the recording, and plays the run backwards for the user to take over again.
    fn rewind(&mut self) {
        let Session::Playing(live) = &self.session else { return };
        match live.review() {
            Ok(watch) => {
                self.switch_to(Session::Watching(Box::new(watch)));
                self.greet();
            }
            Err(error) => self.complain(&error.into()),
        }
    }

    /// Opens a demo that was dropped on the window. If that fails, nothing else changes.
    fn open(&mut self, path: &Path) -> Result<(), PlayError> {
        // The options were meant for what the window began with, so the demo's own word comes first.
        let by_itself =
            Loader::default().open(path).ok().filter(|loaded| !loaded.data.iwad_is_a_guess);
        let Loaded { source, demo, data } = match by_itself {
            Some(loaded) => loaded,
            None => Loader::new(self.options.data.clone()).open(path)?,
        };
        let watch = Watch::open(&source, demo, data, Speed::NORMAL)?;
        let speaker = std::mem::take(&mut self.stage.speaker);
        self.stage = Stage::new(&watch.data.content, watch.demo.header().viewer(), speaker);
        self.switch_to(Session::Watching(Box::new(watch)));
        self.greet();
        Ok(())
    }

    fn quit(&mut self) {
        match self.session {
            // Two presses in a hurry must not throw a run away.
            Session::Over(since) => self.gave_up |= since.elapsed() > Duration::from_secs(1),
            _ => self.switch_to(Session::Over(Instant::now())),
        }
    }

    fn switch_to(&mut self, next: Session) {
        next.game().into_iter().for_each(|game| self.stage.cut_to(game));
        self.steering.release_all();
        self.take_over = TakeOver::Unwanted;
        (self.pointer.is_scrubbing, self.shown.help, self.has_news) = (false, false, true);
        match std::mem::replace(&mut self.session, next) {
            Session::Watching(watch) if !watch.is_review => self.reports.push(watch.report()),
            Session::Playing(live) => {
                let stopped = live.fault.as_ref().map(|fault| format!("{}: {fault}", live.name()));
                self.reports.extend(stopped.map(|text| Report { verdict: Verdict::Failed, text }));
                match live.finish() {
                    Some(Ok(saved)) => self.reports.push(saved_report(&saved)),
                    Some(Err(unsaved)) => self.rescue.add(unsaved),
                    None => {}
                }
                self.reports.extend(self.rescue.attempt());
            }
            _ => {}
        }
    }

    fn say(&mut self, text: String) {
        self.announce(Line::plain(text));
    }

    fn complain(&mut self, error: &PlayError) {
        (self.options.note)(&error.to_string());
        self.announce(Line(error.to_string(), Colour::BAD));
    }

    fn announce(&mut self, line: Line) {
        let time = NOTICE_TIME + READING_TIME * line.0.len().min(200) as u32;
        self.notice = Some((line, Instant::now() + time));
    }

    /// Finishes whatever is under way, and says how everything went.
    pub fn close(mut self) -> Vec<Report> {
        self.quit();
        if self.options.record.is_some() && !self.has_played {
            let key = self.options.config.keys.label(Action::TakeOver);
            (self.options.note)(&format!(
                "nothing was recorded; {key} takes over, and starts the recording"
            ));
        }
        self.reports.extend(self.rescue.give_up());
        self.reports
    }
}

impl Session {
    fn game(&self) -> Option<&Game> {
        match self {
            Self::Watching(watch) => Some(watch.game()),
            Self::Playing(live) => Some(live.game()),
            Self::Over(_) => None,
        }
    }
}

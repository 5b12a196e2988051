//! Watching a demo.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::keys::Action;
use super::marks::Marks;
use super::overlay::{Bar, Colour, Line};
use super::stage::Stage;
use super::transport::{Repeat, Speed, Transport};
use super::{PlayError, Report, Verdict};
use crate::doom::audit::{self, Aids, AuditError, Seal};
use crate::doom::demo::{Command, Demo, GameTime, TICS_PER_SECOND};
use crate::doom::game::Game;
use crate::doom::render::Route;
use crate::doom::setup::Data;
use crate::doom::wad::{Name, Source};
use crate::replay::{Playhead, Trail};

/// For keyframes. With the maps, the pictures and the window, the player stays under 300 MB.
const KEYFRAME_BYTES: usize = 140 << 20;

const JUMP_TICS: usize = 5 * TICS_PER_SECOND as usize;
const LEAP_TICS: usize = 60 * TICS_PER_SECOND as usize;

/// A long seek lets the window draw and listen this often.
const SEEK_SLICE: Duration = Duration::from_millis(40);

/// A demo, and where we are in it.
pub struct Watch {
    pub name: String,
    pub demo: Arc<Demo>,
    pub data: Data,
    /// What a run that goes on from this one has to own up to.
    pub aids: Aids,
    /// Whether this is the user's own game being rewound, and no file.
    pub is_review: bool,
    pub transport: Transport,
    playhead: Playhead<Game>,
    /// These two are filled in by the thread that reads ahead.
    marks: Arc<Mutex<Arc<Marks>>>,
    route: Arc<Mutex<Route>>,
    /// Where a seek that is under way ends.
    goal: Option<usize>,
    is_sealed: bool,
    /// The first tic that was seen not to match the seal.
    desync: Option<usize>,
    /// The hashes of the tics that were played here, for as long as none was left out.
    played: Trail,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    /// Starts on a demo that was read from a file.
    pub fn open(source: &Source, demo: Demo, data: Data, speed: Speed) -> Result<Self, PlayError> {
        let watch = Self::new(source.to_string(), demo, data, speed);
        watch.map_err(|cause| PlayError::Demo(source.to_string(), cause))
    }

    pub fn new(name: String, demo: Demo, data: Data, speed: Speed) -> Result<Self, AuditError> {
        let (seal, demo) = (Seal::of(&demo)?, Arc::new(demo));
        let mut known = Marks::default();
        for (tic, map) in seal.iter().filter(|seal| seal.covers(&demo)).flat_map(Seal::level_starts)
        {
            known.add_level(tic, map);
        }
        let marks = Arc::new(Mutex::new(Arc::new(known)));
        let route = Arc::<Mutex<Route>>::default();
        let shared = (Arc::clone(&marks), Arc::clone(&route));
        let observe = move |tic, game: &Game| {
            Arc::make_mut(&mut lock(&shared.0)).observe(tic, game);
            lock(&shared.1).observe(game);
        };
        let playhead =
            Playhead::indexed(audit::tape(Arc::clone(&demo), &data)?, KEYFRAME_BYTES, observe);
        let mut watch = Self {
            name,
            demo,
            data,
            aids: seal.as_ref().map_or(Aids::empty(), |seal| seal.aids),
            is_review: false,
            transport: Transport::new(speed),
            playhead,
            marks,
            route,
            goal: None,
            is_sealed: seal.is_some(),
            desync: None,
            played: Trail::default(),
        };
        watch.check();
        Ok(watch)
    }

    pub fn game(&self) -> &Game {
        self.playhead.game()
    }

    pub fn tic(&self) -> usize {
        self.playhead.tic()
    }

    /// Where we are, or will be once a seek is done.
    fn destination(&self) -> usize {
        self.goal.unwrap_or(self.tic())
    }

    /// Whether play has stopped for want of tics.
    pub fn has_ended(&self) -> bool {
        self.transport.paused && self.is_at_end() && !self.is_seeking()
    }

    fn is_at_end(&self) -> bool {
        self.tic() == self.playhead.last_tic()
    }

    pub fn is_seeking(&self) -> bool {
        self.goal.is_some()
    }

    fn marks(&self) -> Arc<Marks> {
        Arc::clone(&lock(&self.marks))
    }

    pub fn route(&self) -> MutexGuard<'_, Route> {
        lock(&self.route)
    }

    /// The first tic on a map. Without a seal to tell, this waits until the index has come to it.
    pub fn start_of(&self, map: Name) -> Option<usize> {
        loop {
            let is_done = self.playhead.progress().done;
            let found =
                self.marks().levels.iter().find(|level| level.1.lump() == map).map(|level| level.0);
            if found.is_some() || is_done {
                return found;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// What a player did to come to this tic.
    pub fn input(&self, slot: usize) -> Command {
        self.tic().checked_sub(1).map(|index| self.demo.input(index)[slot]).unwrap_or_default()
    }

    /// Plays up to `counts` tics in the transport's direction.
    pub fn play(&mut self, counts: usize, stage: &mut Stage) {
        let target = self.transport.advance(self.tic(), counts, self.playhead.last_tic());
        if target != self.tic() && (target < self.tic()) != self.transport.reversed {
            // Back to the other end of a loop.
            return self.seek(target);
        }
        if target < self.tic() {
            stage.leaving(self.game());
            self.playhead.seek(target);
        }
        while self.tic() < target {
            if self.tic() + 1 == target {
                stage.leaving(self.game());
            }
            if !self.playhead.step() {
                self.transport.paused = true;
                return;
            }
            self.check();
            stage.arrived(self.playhead.game());
        }
    }

    /// Starts a seek, which [`Watch::seek_a_while`] carries out.
    pub fn seek(&mut self, tic: usize) {
        self.goal = Some(tic.min(self.playhead.last_tic()));
    }

    pub fn seek_a_while(&mut self) {
        if self.goal.is_some_and(|goal| self.playhead.seek_within(goal, SEEK_SLICE)) {
            self.goal = None;
            self.transport.paused |= self.is_at_end() && !self.transport.goes_on_from(self.tic());
            self.check();
        }
    }

    fn check(&mut self) {
        let tic = self.tic();
        let is_next = tic == self.played.hashes().len();
        if is_next {
            self.played.push(self.playhead.game());
        }
        if self.desync.is_none_or(|first| tic < first) && self.playhead.in_sync() == Some(false) {
            self.desync = Some(tic);
        }
    }

    /// The first tic that is known not to match the seal.
    pub fn desync(&self) -> Option<usize> {
        self.playhead.progress().desync.or(self.desync)
    }

    /// Does what a transport key asks. Returns what to tell the viewer, if anything.
    pub fn act(&mut self, action: Action) -> Option<String> {
        let (here, last) = (self.destination(), self.playhead.last_tic());
        let transport = &mut self.transport;
        transport.paused |= matches!(action, Action::StepBack | Action::StepForward);
        let goal = match action {
            Action::Pause => {
                transport.paused ^= true;
                let starts_over = !transport.paused && !transport.reversed && here == last;
                starts_over.then_some(0)?
            }
            Action::Reverse => {
                (transport.reversed, transport.paused) = (!transport.reversed, false);
                return Some(if transport.reversed { "Reverse" } else { "Forward" }.into());
            }
            Action::Loop => {
                transport.repeat = transport.repeat.marked(here);
                return Some(transport.repeat.to_string());
            }
            Action::StepBack => here.saturating_sub(1),
            Action::StepForward => here + 1,
            Action::JumpBack => here.saturating_sub(JUMP_TICS),
            Action::JumpForward => here + JUMP_TICS,
            Action::LeapBack => here.saturating_sub(LEAP_TICS),
            Action::LeapForward => here + LEAP_TICS,
            Action::PreviousLevel => self.marks().previous_level(here),
            Action::NextLevel => match self.marks().next_level(here) {
                Some(start) => start,
                None if self.playhead.progress().done => {
                    return Some("This is the last level".into());
                }
                None => return Some("Still reading ahead for the next level".into()),
            },
            Action::Start => 0,
            Action::End => last,
            _ => return None,
        };
        self.seek(goal);
        None
    }

    /// What has gone wrong by this tic.
    pub fn trouble(&self) -> Option<Line> {
        let passed = self.desync().filter(|first| *first <= self.tic() && !self.is_seeking());
        let fault = self.playhead.fault().filter(|_| self.is_at_end());
        fault.map(|fault| Line(format!("Stopped: {fault}"), Colour::BAD)).or_else(|| {
            let first = passed?;
            let text = format!(
                "Desync at {} (tic {first}): this is not the recorded game",
                GameTime(first as u64)
            );
            Some(Line(text, Colour::DESYNC))
        })
    }

    pub fn bar(&self, pointer: Option<(i32, i32)>) -> Bar {
        let (progress, tics, desync) = (self.playhead.progress(), self.demo.tics(), self.desync());
        let percent = progress.tic * 100 / tics.max(1);
        let verdict = match desync {
            Some(_) => Line("desync".into(), Colour::DESYNC),
            None if progress.fault.is_some() => Line("stops early".into(), Colour::BAD),
            None if !progress.done => Line(format!("reading {percent}%"), Colour::DIM),
            None if self.is_sealed => Line("verified".into(), Colour::GOOD),
            None => Line("not sealed".into(), Colour::DIM),
        };
        let (tic, marks, transport) = (self.destination(), self.marks(), self.transport);
        Bar { tic, tics, indexed: progress.tic, desync, marks, transport, verdict, pointer }
    }

    /// A reminder, while the bar is away, that this is not plain play.
    pub fn badge(&self) -> Option<Line> {
        let Transport { paused, reversed, speed, .. } = self.transport;
        let text = match (paused, reversed) {
            (true, _) if self.is_at_end() => "End".into(),
            (true, _) => format!("Paused {}, tic {}", GameTime(self.tic() as u64), self.tic()),
            (false, true) => format!("Reverse {speed}"),
            (false, false) => (speed != Speed::NORMAL).then(|| speed.to_string())?,
        };
        Some(Line(text, Colour::ACCENT))
    }

    /// The state of the transport, for the window's title.
    pub fn status(&self) -> String {
        let Transport { paused, reversed, speed, repeat } = self.transport;
        let looping = if matches!(repeat, Repeat::Between(..)) { " in a loop" } else { "" };
        let trouble = self.trouble().map_or(String::new(), |line| format!(" - {}", line.0));
        let reading = if self.playhead.progress().done { "" } else { ", reading ahead" };
        match (paused, reversed) {
            _ if self.is_seeking() => "seeking".into(),
            (true, _) => {
                format!("paused at tic {} of {}{reading}{trouble}", self.tic(), self.demo.tics())
            }
            (false, true) => format!("reversing at {speed}{looping}{trouble}"),
            (false, false) => format!("playing at {speed}{looping}{trouble}"),
        }
    }

    /// What was found out about the demo.
    pub fn report(&self) -> Report {
        let tics = self.demo.tics();
        let length = format!("{tics} tics ({})", GameTime(tics as u64));
        let (verdict, text) = match (self.desync(), self.playhead.fault()) {
            (Some(tic), _) => {
                let time = GameTime(tic as u64);
                (
                    Verdict::Desync,
                    format!("desync at tic {tic} ({time}); `tictape verify` says why"),
                )
            }
            (None, Some(fault)) => (Verdict::Failed, fault.to_string()),
            (None, None) if self.played.tics() == tics => {
                let how = if self.is_sealed { "in sync" } else { "not sealed" };
                (
                    Verdict::Fine,
                    format!("played {length}, {how}, final hash {:016x}", self.played.final_hash()),
                )
            }
            (None, None) => (Verdict::Fine, format!("left at tic {} of {length}", self.tic())),
        };
        Report { verdict, text: format!("{}: {text}", self.name) }
    }
}

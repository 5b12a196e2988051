//! A map, a patch and a script, and what must come of playing them.

use std::collections::BTreeSet;
use std::sync::Arc;

use mapkit::{Map, Records, Wad};
use tictape::doom::demo::{Demo, Header, Launch, Options, Skill, TicInput, Version};
use tictape::doom::game::{Content, Game, Phase, trace};
use tictape::doom::rules::{Edition, Executable, Patch};
use tictape::doom::sim::{Event, Oddity};
use tictape::doom::wad::{self, Wads};
use tictape::replay::Game as _;

use super::data;
use super::pilot::{Pilot, WAIT, script};

#[derive(Clone)]
pub struct Scenario {
    pub name: String,
    pub edition: Edition,
    pub complevel: u8,
    pub options: Options,
    pub version: Version,
    pub pwad: Wad,
    pub patch: String,
    pub pilot: Pilot,
    pub tics: usize,
    /// Ends the demo before the first oddity of this sort.
    pub stops_at: fn(Oddity) -> bool,
    /// Each must be among the run's notes or, after a `!`, must not.
    pub expected: Vec<String>,
    /// The same without what the scenario is for. It must play differently.
    pub control: Option<Box<Self>>,
}

pub struct Run {
    pub demo: Demo,
    pub trace_checksum: u32,
    /// Covers the events and the whole state too.
    fingerprint: u32,
    /// The maps, phases, messages and oddities that were met, and the fault if any.
    pub notes: BTreeSet<String>,
    pub game: Game,
}

impl Scenario {
    /// Doom II at skill 4, with no map yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            edition: Edition::Doom2,
            complevel: 2,
            options: Options { skill: Skill::Hard, ..Options::default() },
            version: Version::V1_9,
            pwad: Wad::pwad(),
            patch: "# A patch for a test\n\n".into(),
            pilot: script(&[(1, WAIT)]),
            tics: 10,
            stops_at: |_| false,
            expected: vec!["!fault".into()],
            control: None,
        }
    }

    pub fn on(name: impl Into<String>, map: &Map) -> Self {
        Self::new(name).map("MAP01", &map.build())
    }

    /// Adds a map. The game starts on the first that is added.
    pub fn map(mut self, name: &str, records: &Records) -> Self {
        if self.pwad.lumps.is_empty() {
            let (episode, map) = name.split_once('M').unwrap();
            self.options.episode = episode.trim_start_matches('E').parse().unwrap_or(1);
            self.options.map = map.trim_start_matches("AP").parse().unwrap();
        }
        self.pwad.map(name, records);
        self
    }

    pub fn rules(self, edition: Edition, complevel: u8) -> Self {
        Self { edition, complevel, ..self }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub fn patched(self, text: &str) -> Self {
        self.with(|this| this.patch = format!("{}{text}\n\n", this.patch))
    }

    pub fn played(self, tics: usize, pilot: Pilot) -> Self {
        Self { tics, pilot, ..self }
    }

    pub fn expecting(self, note: impl Into<String>) -> Self {
        self.with(|this| this.expected.push(note.into()))
    }

    pub fn unlike(self, control: Self) -> Self {
        Self { control: Some(Box::new(control)), ..self }
    }

    /// dsda-doom looks for them in the IWAD only, so it must have them when the scenario does.
    pub fn has_secret_maps(&self) -> bool {
        self.pwad.lumps.iter().any(|(name, _)| name == "MAP31")
    }

    pub fn start(&self) -> Game {
        let open = |name, wad: &Wad| wad::Wad::from_bytes(name, wad.bytes()).unwrap();
        let wads = Wads::new(
            open("i.wad", &data::iwad(self.edition, self.has_secret_maps())),
            [open("p.wad", &self.pwad)],
        );
        let patch = Patch { name: "p.deh".into(), bytes: self.patch.clone().into() };
        let executable = Executable::from_complevel(self.complevel).unwrap();
        let content = Content::new(wads, &[patch], executable).unwrap();
        Game::new(Arc::new(content), self.options)
            .unwrap_or_else(|cause| panic!("{}: {cause}", self.name))
    }

    pub fn run(&self) -> Run {
        let (mut game, mut demo) =
            (self.start(), Demo::new(Header::new(self.options, self.version)));
        let (mut traced, mut everything) = (crc32fast::Hasher::new(), crc32fast::Hasher::new());
        let mut notes: BTreeSet<_> = notes_on(&game).collect();
        while demo.tics() < self.tics {
            let mut input = TicInput::default();
            self.options.slots().for_each(|slot| input[slot] = (self.pilot)(&game, slot));
            let fault = game.play(&demo.push(&input)).err();
            let stops =
                |event: &Event| matches!(event, &Event::Oddity(odd) if (self.stops_at)(odd));
            if fault.is_some() || game.events().iter().any(stops) {
                // dsda-doom plays one tic past a demo's end.
                let mut run = Self { tics: demo.tics().saturating_sub(2), ..self.clone() }.run();
                run.notes.extend(fault.map(|fault| format!("fault {fault}")));
                return run;
            }
            traced.update(format!("{}\n", trace::Line::of(&game)).as_bytes());
            everything.update(format!("{} {:?}", game.state_hash(), game.events()).as_bytes());
            notes.extend(notes_on(&game));
        }
        if self.options.solo_net {
            demo.footer_mut().set_launch(&Launch { solo_net: true, ..Launch::default() });
        }
        let [trace_checksum, fingerprint] = [traced, everything].map(crc32fast::Hasher::finalize);
        Run { demo, trace_checksum, fingerprint, notes, game }
    }

    /// Why the run does not show that the scenario reached what it is for.
    pub fn unproven(&self, run: &Run) -> Option<String> {
        let seen = |text: &str| run.notes.iter().any(|note| note.contains(text));
        let holds = |text: &str| text.strip_prefix('!').map_or(seen(text), |text| !seen(text));
        if let Some(text) = self.expected.iter().find(|text| !holds(text)) {
            return Some(format!("expected {text:?} in {:?}", run.notes));
        }
        let control = self.control.as_ref()?.run();
        (control.fingerprint == run.fingerprint).then(|| "it plays like its control".into())
    }
}

fn notes_on(game: &Game) -> impl Iterator<Item = String> {
    let place = match game.phase() {
        Phase::Level(_) if game.is_paused() => Some("paused".into()),
        Phase::Intermission(screen) => Some(format!("{} to {}", screen.result.map, screen.next)),
        Phase::Ending(_) => Some(format!("ending of {}", game.map_id())),
        _ => None,
    };
    let events = game.events().iter().filter_map(|event| match event {
        Event::LevelStarted => Some(format!("start of {}", game.map_id())),
        Event::Oddity(oddity) => Some(oddity.to_string()),
        Event::Message(_, message) => Some(format!("message {}", game.rules().text(message))),
        Event::Raised(_) => Some("raised".into()),
        Event::Summoned(_) => Some("summoned".into()),
        Event::Respawned { .. } => Some("respawned".into()),
        Event::Teleported(_) => Some("teleported".into()),
        Event::Reborn(_) => Some("reborn".into()),
        _ => None,
    });
    place.into_iter().chain(events)
}

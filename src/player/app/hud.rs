//! What the overlay and the window's title say.

use super::{App, Session, TakeOver};
use crate::doom::demo::{GameTime, Mode};
use crate::doom::game::{Game, Phase, Score};
use crate::pacing::Meter;
use crate::player::keys::{Action, Control};
use crate::player::overlay::{Colour, Help, Line, Overlay, Row};
use crate::player::window::Wishes;

impl App {
    pub fn wishes(&self) -> Wishes {
        let (name, status) = match &self.session {
            Session::Watching(watch) => (watch.name.clone(), watch.status()),
            Session::Playing(live) => (live.name(), live.status()),
            Session::Over(_) => ("A recording".into(), "waiting for room on a disk".into()),
        };
        Wishes {
            title: format!("{name} - {status} - tictape"),
            full_screen: self.options.config.full_screen,
            captures_mouse: self.is_steering(),
            shows_pointer: self.is_paused() || self.shows_bar(),
        }
    }

    fn shows_bar(&self) -> bool {
        self.pointer.is_in_use() || self.pointed_at().is_some() || self.has_work()
    }

    pub fn overlay(&self, meter: Meter) -> Overlay {
        if self.shown.help {
            let help = Help::new(&self.options.config, matches!(self.session, Session::Playing(_)));
            return Overlay { help: Some(help), ..Overlay::default() };
        }
        let scores = self
            .game()
            .filter(|_| self.shown.statistics)
            .map(|game| statistics(game, self.stage.slot));
        let rates = self.shown.meter.then(|| rates(meter, self.is_paused()));

        let mut overlay = Overlay {
            tables: scores.into_iter().chain(rates).collect(),

            banner: self.banner(),
            ..Overlay::default()
        };
        let (trouble, input) = match &self.session {
            Session::Watching(watch) => {
                overlay.bar = self
                    .shows_bar()
                    .then(|| watch.bar(self.pointer.at.filter(|_| !self.is_steering())));
                overlay.badge = watch.badge().filter(|_| overlay.bar.is_none());
                (watch.trouble(), watch.input(self.stage.slot))
            }
            Session::Playing(live) => {
                overlay.badge = live.badge();
                (live.trouble(), live.last_input())
            }
            Session::Over(_) => return overlay,
        };
        let unsaved =
            self.rescue.trouble().map(|cause| Line(format!("Not saved yet: {cause}"), Colour::BAD));
        let slow = (!meter.holds_rate && !self.is_paused()).then(|| {
            Line(format!("This machine cannot keep up with {}", self.speed()), Colour::GOLD)
        });
        let notice = self.notice.as_ref().map(|(line, _)| line.clone());
        overlay.notices = [unsaved, trouble, slow, notice].into_iter().flatten().collect();
        overlay.input = self.shown.inputs.then_some(input);
        overlay
    }

    fn banner(&self) -> Vec<Line> {
        let key = |action| self.options.config.keys.label(action);
        let quit = key(Action::Quit);
        match &self.session {
            Session::Watching(_) if self.take_over != TakeOver::Unwanted => {
                vec![Line::plain("Taking over...")]
            }
            Session::Playing(live) if live.paused => {
                let saves = if live.recorder().is_some() { "saves and quits" } else { "quits" };
                let resume = live
                    .fault
                    .is_none()
                    .then(|| format!("{} or a click resumes", key(Action::Escape)));
                let ways = format!("{} rewinds, {quit} {saves}", key(Action::Reverse));
                let hints = resume.into_iter().chain([ways]).map(|hint| Line(hint, Colour::DIM));
                [Line::plain("Paused")].into_iter().chain(hints).collect()
            }
            Session::Over(_) => vec![
                Line(
                    self.rescue.trouble().map(ToString::to_string).unwrap_or_default(),
                    Colour::BAD,
                ),
                Line::plain("Make room on the disk, and the run is saved by itself."),
                Line(format!("{quit} gives up what is not on disk"), Colour::DIM),
            ],
            _ => Vec::new(),
        }
    }

    /// Says which key matters most now.
    pub(super) fn greet(&mut self) {
        let key = |action| self.options.config.keys.label(action);
        let keys = format!("{} shows the keys", key(Action::Help));
        self.say(match &self.session {
            Session::Watching(watch) if watch.is_review || self.options.record.is_some() => {
                format!("{} takes over, {keys}", key(Action::TakeOver))
            }
            Session::Playing(live) if live.recorder().is_some() => {
                format!("Recording to {}; {keys}", live.name())
            }
            _ => keys,
        });
    }

    pub(super) fn explain_camera(&mut self) {
        use Control::*;
        let [forward, left, back, right, rise, sink] =
            [Forward, StrafeLeft, Back, StrafeRight, Rise, Sink]
                .map(|it| self.options.config.controls.label(it));
        self.say(match self.stage.is_flying() {
            true => format!(
                "Free camera: mouse, {forward} {left} {back} {right}, {rise} up, {sink} down"
            ),
            false => "The free camera needs a level".into(),
        });
    }
}

/// Between levels, those of the level that has just ended.
fn statistics(game: &Game, slot: usize) -> Vec<Row> {
    let time = |tics: u64| Line::plain(GameTime(tics).to_string());
    let mut rows =
        vec![("Map", Line::plain(game.map_id().to_string())), ("Total", time(game.tic() as u64))];
    let ended =
        if let Phase::Intermission(screen) = game.phase() { Some(screen.result) } else { None };
    let Some(result) = game.result().or(ended) else { return rows };
    rows.insert(1, ("Time", time(result.tics.into())));
    let tally = |part: fn(&Score) -> i32, all: i32| {
        let done: i32 = game.options().slots().map(|slot| part(&result.scores[slot])).sum();
        Line(format!("{done}/{all}"), if done >= all { Colour::GOOD } else { Colour::TEXT })
    };
    rows.extend([
        ("Kills", tally(|score| score.kills, result.totals.kills)),
        ("Items", tally(|score| score.items, result.totals.items)),
        ("Secrets", tally(|score| score.secrets, result.totals.secrets)),
    ]);
    if game.options().mode != Mode::Cooperative {
        rows.push(("Frags", Line::plain(game.player(slot).net_frags(slot).to_string())));
    }
    rows
}

fn rates(meter: Meter, is_paused: bool) -> Vec<Row> {
    let rate = |value: f64, unit: &str| {
        let decimals = usize::from(value < 1000.0) + usize::from(value < 10.0);
        Line::plain(if is_paused { "-".into() } else { format!("{value:.decimals$}{unit}") })
    };
    let memory =
        Meter::memory_bytes().map_or("-".into(), |bytes| format!("{} MB", bytes / 1_000_000));
    vec![
        ("CPS", rate(meter.cps, "")),
        ("FPS", rate(meter.fps, "")),
        ("Speed", rate(meter.speed, "x")),
        ("Busy", rate(meter.busy * 100.0, "%")),
        ("Memory", Line::plain(memory)),
    ]
}

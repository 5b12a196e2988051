//! What each key and click does, in each mode.

use std::time::{Duration, Instant};

use super::{App, Session, TakeOver};
use crate::player::event::{Event, Press};
use crate::player::keys::{Action, Button, Control, Trigger};
use crate::player::overlay::{Hit, Layout};
use crate::player::transport::Speed;

/// The bar and the pointer go away after this long without use.
const IDLE_TIME: Duration = Duration::from_millis(2500);

/// A paused window goes on drawing for this long after the mouse moved, to follow it smoothly.
const LIVELY_TIME: Duration = Duration::from_millis(150);

const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(350);

const VOLUME_STEP: i32 = 10;

/// The mouse, while it points.
pub struct Pointer {
    /// `None` outside the window.
    pub at: Option<(i32, i32)>,
    /// Whether it is dragging along the timeline.
    pub is_scrubbing: bool,
    last_use: Instant,
    last_move: Option<Instant>,
    last_click: Option<Instant>,
    /// Whether the latest key steered, so that the letter which it types is no command.
    swallows_typing: bool,
}

impl Pointer {
    pub fn new() -> Self {
        let last_use = Instant::now();
        Self {
            at: None,
            is_scrubbing: false,
            last_use,
            last_move: None,
            last_click: None,
            swallows_typing: false,
        }
    }

    pub fn is_lively(&self) -> bool {
        self.last_move.is_some_and(|time| time.elapsed() < LIVELY_TIME)
    }

    pub fn is_in_use(&self) -> bool {
        self.is_scrubbing || self.last_use.elapsed() < IDLE_TIME
    }
}

impl App {
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Press(press) => self.press(press),
            Event::Release(button) => {
                self.steering.release(button);
                self.pointer.is_scrubbing &= button != Button::LEFT_CLICK;
            }
            Event::Typed(_) if self.pointer.swallows_typing => {}
            Event::Typed(letter) => {
                self.options
                    .config
                    .keys
                    .job(Trigger::Typed(letter))
                    .into_iter()
                    .for_each(|action| self.act(action));
            }
            Event::Motion { to, by } => self.move_mouse(to, by),
            Event::PointerLeft => self.pointer.at = None,
            Event::FocusLost => {
                self.steering.release_all();
                self.pause_playing(true);
            }
            Event::Exposed => self.has_news = true,
            Event::Dropped(path) => self.open(&path).unwrap_or_else(|error| self.complain(&error)),
            Event::Closed => self.quit(),
        }
    }

    fn is_playing(&self) -> bool {
        matches!(&self.session, Session::Playing(live) if !live.paused)
    }

    /// Whether the mouse and the steering keys move the view.
    pub(super) fn is_steering(&self) -> bool {
        self.is_playing() || self.stage.is_flying()
    }

    pub(super) fn pointed_at(&self) -> Option<Hit> {
        let has_bar = matches!(self.session, Session::Watching(_)) && !self.is_steering();
        Layout::new(self.size).hit(self.pointer.at.filter(|_| has_bar)?)
    }

    fn press(&mut self, press: Press) {
        let config = &self.options.config;
        let steers = |control: &Control| {
            self.is_playing() || self.stage.is_flying() && control.steers_camera()
        };
        let control = config.controls.job(press.button).filter(steers);
        let job = |modifier| config.keys.job(Trigger::Press(modifier, press.label));
        let action = job(press.modifier).or_else(|| job(None));
        self.pointer.swallows_typing = control.is_some();
        match (control, action) {
            (Some(control), _) => self.steering.press(press.button, control),
            _ if press.button == Button::LEFT_CLICK => self.click(),
            (None, Some(action)) if !press.is_repeat || action.repeats() => self.act(action),
            _ => {}
        }
    }

    fn move_mouse(&mut self, to: (i32, i32), (right, down): (i32, i32)) {
        let now = Instant::now();
        self.pointer.last_move = Some(now);
        if self.is_steering() {
            let speed = self.options.config.mouse_speed;
            return self.steering.move_mouse(f64::from(right) * speed, f64::from(down) * speed);
        }
        (self.pointer.at, self.pointer.last_use) = (Some(to), now);
        self.scrub();
    }

    fn scrub(&mut self) {
        if let (Session::Watching(watch), Some((x, _))) = (&mut self.session, self.pointer.at)
            && self.pointer.is_scrubbing
        {
            watch.seek(Layout::new(self.size).tic_at(x, watch.demo.tics()));
        }
    }

    fn click(&mut self) {
        match self.pointed_at() {
            _ if self.shown.help => self.shown.help = false,
            Some(Hit::Track) => {
                self.pointer.is_scrubbing = true;
                self.scrub();
            }
            Some(Hit::Button(action)) => self.act(action),
            Some(Hit::Background) => {}
            None => {
                self.act(Action::Pause);
                match self.pointer.last_click.take() {
                    Some(time) if time.elapsed() < DOUBLE_CLICK_TIME => {
                        self.act(Action::FullScreen)
                    }
                    _ => self.pointer.last_click = Some(Instant::now()),
                }
            }
        }
    }

    fn act(&mut self, action: Action) {
        self.has_news = true;
        match action {
            Action::Statistics => self.shown.statistics ^= true,
            Action::Inputs => self.shown.inputs ^= true,
            Action::Meter => self.shown.meter ^= true,
            Action::Help => {
                self.shown.help ^= true;
                self.pause_playing(true);
            }
            Action::Escape if self.shown.help => self.shown.help = false,
            Action::FullScreen => self.options.config.full_screen ^= true,
            Action::Automap => self.stage.shows_map ^= true,
            Action::ZoomIn | Action::ZoomOut => self.stage.zoom(action == Action::ZoomIn),
            Action::Louder => self.change_volume(VOLUME_STEP),
            Action::Quieter => self.change_volume(-VOLUME_STEP),
            Action::Mute => {
                let is_muted = self.stage.speaker.toggle_mute();
                self.say(if is_muted { "Sound off" } else { "Sound on" }.into());
            }
            // A slip of the finger must not end a run.
            Action::Quit if self.is_playing() => self.pause_playing(true),
            Action::Quit => self.quit(),
            Action::Slower | Action::Faster | Action::NormalSpeed => self.change_speed(action),
            _ if matches!(self.session, Session::Watching(_)) => self.act_while_watching(action),
            Action::Pause | Action::Escape => self.pause_playing(!self.is_paused()),
            Action::Reverse if self.is_paused() => self.rewind(),
            _ => {}
        }
    }

    fn act_while_watching(&mut self, action: Action) {
        let Session::Watching(watch) = &mut self.session else { return };
        match action {
            Action::Escape if self.stage.is_flying() => self.stage.land(),
            Action::Escape if self.options.config.full_screen => {
                self.options.config.full_screen = false
            }
            Action::Escape => self.quit(),
            Action::FreeCamera if self.stage.is_flying() => self.stage.land(),
            Action::FreeCamera => {
                self.steering.release_all();
                self.stage.take_off(watch.game());
                self.explain_camera();
            }
            Action::NextPlayer => {
                let slots = || watch.demo.options().slots();
                let next =
                    slots().chain(slots()).skip_while(|slot| *slot != self.stage.slot).nth(1);
                self.stage.slot = next.unwrap_or(self.stage.slot);
                self.stage.land();
                let is_alone = slots().count() == 1;
                let slot = self.stage.slot;
                self.say(if is_alone {
                    "There is one player".into()
                } else {
                    format!("Player {}", slot + 1)
                });
            }
            Action::TakeOver => self.take_over = TakeOver::Wanted,
            _ => {
                // Whoever goes tic by tic wants to see the status bar.
                if !matches!(action, Action::StepBack | Action::StepForward) {
                    self.pointer.last_use = Instant::now();
                }
                watch.act(action).into_iter().for_each(|text| self.say(text));
            }
        }
    }

    fn pause_playing(&mut self, paused: bool) {
        if let Session::Playing(live) = &mut self.session {
            live.paused = paused || live.fault.is_some();
            self.shown.help &= live.paused;
            self.steering.release_all();
        }
    }

    fn change_speed(&mut self, action: Action) {
        let speed = match &mut self.session {
            Session::Watching(watch) => &mut watch.transport.speed,
            Session::Playing(live) if live.paused => &mut live.speed,
            _ => return,
        };
        *speed = match action {
            Action::Slower => speed.slower(),
            Action::Faster => speed.faster(),
            _ => Speed::NORMAL,
        };
        self.say(format!("Speed {}", self.speed()));
    }

    fn change_volume(&mut self, change: i32) {
        let volume = self.stage.speaker.change_volume(change);
        self.say(format!("Volume {volume}%"));
    }
}

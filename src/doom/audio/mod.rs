//! Sound effects: events in, samples out.

mod clip;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::doom::game::{Content, Game};
use crate::doom::math::Vector;
use crate::doom::render::{Camera, Viewpoint};
use crate::doom::rules::Sound;
use crate::doom::sim::{Event, Origin};
use crate::doom::wad::Name;
use clip::Clip;

const MOST_VOICES: usize = 32;

/// A sound is at its loudest within the first distance, and silent beyond the second.
const NEAR: f64 = 200.0;
const FAR: f64 = 1200.0;

/// How much of a sound from one side leaves the other ear.
const STEREO_SWING: f64 = 0.75;

/// The level of one sound straight ahead, which leaves room for several.
const HEADROOM: f64 = 0.4;

/// Above this speed sounds would be one noise.
const FASTEST_HEARD: f64 = 8.0;

/// Mixes the sounds of a game for one listener.
#[derive(Debug)]
pub struct Mixer {
    content: Arc<Content>,
    sample_rate: u32,
    clips: BTreeMap<Sound, Option<Arc<Clip>>>,
    voices: Vec<Voice>,
    speed: f64,
    volume: f32,
    sum: Vec<[f32; 2]>,
}

#[derive(Debug)]
struct Voice {
    clip: Arc<Clip>,
    sound: Sound,
    origin: Origin,
    /// Among the clip's samples, in 32.32.
    place: u64,
    /// Left and right.
    gains: [f32; 2],
}

impl Mixer {
    /// A silent mixer that gives `sample_rate` pairs of samples a second.
    pub fn new(content: Arc<Content>, sample_rate: u32) -> Self {
        Self {
            content,
            sample_rate: sample_rate.max(1),
            clips: BTreeMap::new(),
            voices: Vec::new(),
            speed: 1.0,
            volume: 1.0,
            sum: Vec::new(),
        }
    }

    /// Starts the sounds of the last tic, and moves those that are playing. Call it after each tic.
    pub fn hear(&mut self, game: &Game, listener: Viewpoint) {
        if !self.is_audible() {
            return;
        }
        let ears = Ears { game, camera: listener.camera(game), slot: listener.slot_in(game) };
        if game.events().contains(&Event::LevelStarted) {
            self.voices.retain(|voice| voice.origin == Origin::Everywhere);
        }
        for voice in &mut self.voices {
            if let (Origin::Actor(serial, place), Some((level, _))) =
                (&mut voice.origin, game.level())
                && let Some(actor) = level.actors.with_serial(*serial)
            {
                *place = actor.position;
            }
            voice.gains = ears.gains(voice.origin).unwrap_or(voice.gains);
        }
        for event in game.events() {
            if let Event::Sound(sound, origin) = *event
                && let Some(gains) = ears.gains(origin).filter(|&gains| gains != [0.0; 2])
                && let Some(clip) = self.clip(sound)
            {
                self.start(Voice { clip, sound, origin, place: 0, gains });
            }
        }
    }

    /// Fills a buffer with the next samples: left, right, left and so on.
    pub fn mix(&mut self, samples: &mut [i16]) {
        self.sum.clear();
        self.sum.resize(samples.len().div_ceil(2), [0.0; 2]);
        let pitch = self.speed.clamp(0.5, 1.0) / f64::from(self.sample_rate);
        self.voices.retain_mut(|voice| {
            let step = f64::from(voice.clip.samples_per_second) * pitch * (1u64 << 32) as f64;
            let step = step as u64;
            self.sum.iter_mut().all(|[left, right]| {
                let level = voice.clip.level(voice.place);
                *left += level.unwrap_or(0.0) * voice.gains[0];
                *right += level.unwrap_or(0.0) * voice.gains[1];
                voice.place += step;
                level.is_some()
            })
        });
        // At speed more sounds overlap, so each is quieter.
        let gain = self.volume / self.speed.max(1.0).sqrt() as f32;
        for (sample, level) in samples.iter_mut().zip(self.sum.as_flattened()) {
            *sample = (limit(*level) * gain * f32::from(i16::MAX)) as i16;
        }
    }

    /// Tells it how fast the game is played. Slow motion lowers the pitch, down to half. Above 8,
    /// and at 0 or below, it is silent.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
        if !self.is_audible() {
            self.reset();
        }
    }

    /// Sets the volume, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = volume.clamp(0.0, 1.0);
    }

    /// Stops every sound, as after a seek.
    pub fn reset(&mut self) {
        self.voices.clear();
    }

    fn is_audible(&self) -> bool {
        self.speed > 0.0 && self.speed <= FASTEST_HEARD
    }

    fn clip(&mut self, sound: Sound) -> Option<Arc<Clip>> {
        let (wads, rules) = (self.content.wads(), self.content.rules());
        let load = || {
            let lump = wads.find(Name::new(&format!("DS{}", rules.sound_name(sound))))?;
            Clip::decode(&wads.read(lump).ok()?).map(Arc::new)
        };
        self.clips.entry(sound).or_insert_with(load).clone()
    }

    fn start(&mut self, new: Voice) {
        self.voices.retain(|old| match (old.origin, new.origin) {
            (Origin::Actor(old, _), Origin::Actor(new, _)) => old != new,
            (Origin::Everywhere, Origin::Everywhere) => old.sound != new.sound,
            (old, new) => old != new,
        });
        self.voices.push(new);
        if self.voices.len() > MOST_VOICES {
            let worth = |voice: &Voice| {
                (voice.gains[0] + voice.gains[1]) / f32::from(voice.sound.priority().max(1))
            };
            self.voices.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
            self.voices.pop();
        }
    }
}

/// Rounds off the peaks of a loud fight, which would otherwise crackle.
fn limit(level: f32) -> f32 {
    const KNEE: f32 = 0.6;
    let excess = (level.abs() - KNEE).max(0.0);
    (level.abs().min(KNEE) + excess / (1.0 + excess / (1.0 - KNEE))).copysign(level)
}

struct Ears<'a> {
    game: &'a Game,
    camera: Option<Camera>,
    slot: Option<usize>,
}

impl Ears<'_> {
    /// None for a place, when no level is running.
    fn gains(&self, origin: Origin) -> Option<[f32; 2]> {
        let full = [HEADROOM as f32; 2];
        match origin {
            Origin::Everywhere => Some(full),
            Origin::Player(slot) if self.slot == Some(slot.into()) => Some(full),
            Origin::Player(_) => Some([0.0; 2]),
            Origin::Sector(id) => {
                self.gains_at(self.game.level()?.1.sectors.get(id.index())?.centre)
            }
            Origin::Actor(serial, place) => {
                let body = self.slot.and_then(|slot| self.game.body(slot));
                // The listener's own sound is made before the tic's move, and is not behind.
                let is_own = body.is_some_and(|body| body.serial == serial);
                if is_own { Some(full) } else { self.gains_at(place) }
            }
        }
    }

    fn gains_at(&self, place: Vector) -> Option<[f32; 2]> {
        let camera = self.camera?;
        let (east, north) = (place.x.to_f64() - camera.x, place.y.to_f64() - camera.y);
        let distance = east.hypot(north);
        // On an eighth map, where the bosses are, nothing is too far to be heard.
        let faintest = if self.game.map_id().number == 8 { 0.12 } else { 0.0 };
        let loudness = ((FAR - distance) / (FAR - NEAR)).clamp(faintest, 1.0) * HEADROOM;
        let leftward = (north * camera.yaw.cos() - east * camera.yaw.sin()) / distance.max(1.0);
        Some([1.0, -1.0].map(|side| (loudness * (1.0 + side * leftward * STEREO_SWING)) as f32))
    }
}

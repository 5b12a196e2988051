//! SDL's sound device. Without one there is silence.

use std::sync::Arc;

use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use crate::doom::audio::Mixer;
use crate::doom::game::Content;

const SAMPLE_RATE: u32 = 44_100;

/// About 12 ms, so that a shot is heard as it is seen.
const BUFFER_FRAMES: u16 = 512;

/// What SDL's sound thread reads from.
struct Source(Option<Mixer>);

impl AudioCallback for Source {
    type Channel = i16;

    fn callback(&mut self, samples: &mut [i16]) {
        match &mut self.0 {
            Some(mixer) => mixer.mix(samples),
            None => samples.fill(0),
        }
    }
}

/// The default is a speaker with no device.
#[derive(Default)]
pub struct Speaker {
    device: Option<AudioDevice<Source>>,
    /// From 0 to 100.
    volume: u32,
    is_muted: bool,
    speed: f64,
}

impl Speaker {
    pub fn open(sdl: &Sdl, volume: u32) -> Self {
        // SDL converts from this to whatever the device takes.
        let wanted = AudioSpecDesired {
            freq: Some(SAMPLE_RATE as i32),
            channels: Some(2),
            samples: Some(BUFFER_FRAMES),
        };
        let device =
            sdl.audio().and_then(|audio| audio.open_playback(None, &wanted, |_| Source(None)));
        Self { device: device.ok().inspect(AudioDevice::resume), volume, ..Self::default() }
    }

    /// Changes to the sounds of other game data.
    pub fn load(&mut self, content: &Arc<Content>) {
        if let Some(device) = &mut self.device {
            let mixer = Mixer::new(Arc::clone(content), SAMPLE_RATE);
            device.lock().0 = Some(mixer);
        }
        self.adjust();
    }

    /// Works the mixer, if there is one, while the sound thread waits.
    pub fn with_mixer(&mut self, work: impl FnOnce(&mut Mixer)) {
        if let Some(device) = &mut self.device {
            device.lock().0.as_mut().map(work);
        }
    }

    /// See [`Mixer::set_speed`].
    pub fn set_speed(&mut self, speed: f64) {
        if std::mem::replace(&mut self.speed, speed) != speed {
            self.adjust();
        }
    }

    /// Returns whether it is now muted.
    pub fn toggle_mute(&mut self) -> bool {
        self.is_muted ^= true;
        self.adjust();
        self.is_muted
    }

    /// Returns the new volume.
    pub fn change_volume(&mut self, change: i32) -> u32 {
        (self.volume, self.is_muted) = (self.volume.saturating_add_signed(change).min(100), false);
        self.adjust();
        self.volume
    }

    fn adjust(&mut self) {
        let (volume, speed) = (if self.is_muted { 0 } else { self.volume }, self.speed);
        self.with_mixer(|mixer| {
            mixer.set_volume(volume as f32 / 100.0);
            mixer.set_speed(speed);
        });
    }
}

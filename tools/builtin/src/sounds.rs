//! Sounds, each a few synthesised voices added together.

use mapkit::Wad;

use crate::art::{random, wave};

const RATE: u16 = 11025;

#[derive(Clone, Copy)]
enum Timbre {
    /// Noise, filtered above the pitch.
    Hiss,
    Hum,
    Buzz,
    /// Struck metal.
    Bell,
}
use Timbre::*;

#[derive(Clone, Copy)]
struct Voice {
    timbre: Timbre,
    /// At the start and at the end, in hertz.
    pitch: [f64; 2],
    start_ms: u32,
    length_ms: u32,
    gain: f64,
}

/// A voice that starts at once and dies away.
fn voice(timbre: Timbre, from: u16, to: u16, length_ms: u32) -> Voice {
    Voice { timbre, pitch: [from.into(), to.into()], start_ms: 0, length_ms, gain: 1.0 }
}

impl Voice {
    fn after(self, start_ms: u32) -> Self {
        Self { start_ms, ..self }
    }

    fn gain(self, gain: f64) -> Self {
        Self { gain, ..self }
    }

    /// The voice repeated, its pitch multiplied by `climb` each time.
    fn repeated(self, times: u32, gap_ms: u32, climb: f64) -> Vec<Self> {
        let next = |last: &Self| {
            Some(Self {
                pitch: last.pitch.map(|hz| hz * climb),
                ..last.after(last.start_ms + gap_ms)
            })
        };
        std::iter::successors(Some(self), next).take(times as usize).collect()
    }

    fn mix_into(self, samples: &mut Vec<f64>) {
        let [start, length] = [self.start_ms, self.length_ms].map(|ms| ms * u32::from(RATE) / 1000);
        samples.resize(samples.len().max((start + length) as usize), 0.0);
        let (mut phase, mut filtered) = (0.0, 0.0);
        for index in 0..length {
            let age = f64::from(index) / f64::from(length);
            let step =
                self.pitch[0] * libm::pow(self.pitch[1] / self.pitch[0], age) / f64::from(RATE);
            phase += step;
            let value = match self.timbre {
                Hiss => {
                    let openness = (step * 4.0).min(1.0);
                    filtered += (random((start + index) as i32, 7) - filtered) * openness;
                    filtered / openness.sqrt()
                }
                Hum => wave(phase),
                Buzz => 0.7 * wave(phase + 0.35 * wave(phase)),
                Bell => 0.7 * wave(phase) + 0.4 * (1.0 - age) * wave(phase * 2.76),
            };
            let envelope = (f64::from(index) / 12.0).min(1.0) * (1.0 - age) * (1.0 - age);
            samples[(start + index) as usize] += value * envelope * self.gain;
        }
    }
}

fn bang(brightness: u16, length_ms: u32) -> Vec<Voice> {
    vec![
        voice(Hiss, brightness, 120, length_ms).gain(1.8),
        voice(Hum, 170, 40, length_ms / 2).gain(1.3),
    ]
}

fn ratchet(pitch: u16, clicks: u32, gap_ms: u32, climb: f64) -> Vec<Voice> {
    let click = [voice(Bell, pitch, pitch, 35).gain(0.4), voice(Hiss, 3000, 900, 15).gain(0.4)];
    click.map(|voice| voice.repeated(clicks, gap_ms, climb)).concat()
}

fn chime(pitch: u16, notes: u32, length_ms: u32, interval: f64) -> Vec<Voice> {
    voice(Bell, pitch, pitch, length_ms).gain(0.5).repeated(notes, length_ms / 4, interval)
}

/// A spring letting go, and the pieces landing.
fn breakdown(pitch: u16, length_ms: u32) -> Vec<Voice> {
    let pieces = voice(Bell, pitch * 3, pitch * 3, 110).gain(0.35).after(length_ms / 3);
    [
        vec![voice(Buzz, pitch, pitch / 5, length_ms)],
        bang(1500, 200),
        pieces.repeated(5, length_ms / 8, 0.87),
    ]
    .concat()
}

fn machinery(from: u16, to: u16, length_ms: u32) -> Vec<Voice> {
    let climb = if to > from { 1.04 } else { 0.96 };
    [vec![voice(Buzz, from, to, length_ms).gain(0.5)], ratchet(from * 6, length_ms / 70, 60, climb)]
        .concat()
}

/// Each sound, under all the names that Doom's rules play it by.
fn recipes() -> Vec<(&'static str, Vec<Voice>)> {
    vec![
        ("PISTOL", [bang(4000, 260), vec![voice(Bell, 900, 700, 90).gain(0.3)]].concat()),
        (
            "SHOTGN",
            [bang(3000, 560), voice(Hiss, 2600, 700, 60).after(480).repeated(2, 190, 1.2)].concat(),
        ),
        ("RLAUNC", [bang(900, 300), vec![voice(Hiss, 400, 2400, 650)]].concat()),
        ("BAREXP RXPLOD", [bang(1400, 1000), vec![voice(Hiss, 200, 50, 1100).gain(1.4)]].concat()),
        ("FIRSHT", vec![voice(Hiss, 300, 1800, 420), voice(Hum, 140, 320, 300).gain(0.4)]),
        ("FIRXPL", bang(1100, 380)),
        ("PUNCH CLAW", [bang(900, 120), vec![voice(Bell, 420, 410, 260)]].concat()),
        (
            "SGTATK",
            [
                ratchet(500, 4, 45, 1.1),
                voice(Hiss, 3000, 300, 110).gain(1.6).after(200).repeated(2, 130, 0.8),
            ]
            .concat(),
        ),
        ("DOROPN BDOPN", machinery(70, 120, 800)),
        ("DORCLS BDCLS", machinery(120, 65, 800)),
        ("PSTART", machinery(55, 90, 560)),
        ("PSTOP", vec![voice(Hum, 110, 45, 260), voice(Bell, 190, 180, 260).gain(0.5)]),
        ("STNMOV", ratchet(260, 3, 75, 1.0)),
        ("SWTCHN", [ratchet(700, 2, 90, 0.7), vec![voice(Hum, 130, 60, 160).after(90)]].concat()),
        ("SWTCHX", chime(392, 3, 600, 1.26)),
        ("ITEMUP TINK RADIO", chime(1047, 2, 160, 1.5)),
        ("WPNUP SGCOCK", [ratchet(600, 3, 70, 1.2), chime(523, 3, 300, 1.26)].concat()),
        ("GETPOW ITMBK", chime(523, 6, 320, 1.19)),
        (
            "TELEPT",
            [vec![voice(Hiss, 300, 4000, 600).gain(0.5)], chime(440, 8, 240, 1.19)].concat(),
        ),
        ("OOF NOWAY", vec![voice(Buzz, 130, 80, 150).gain(0.7)]),
        ("PLPAIN", vec![voice(Buzz, 240, 130, 220), voice(Bell, 620, 600, 120).gain(0.5)]),
        ("PLDETH PDIEHI", [breakdown(260, 900), chime(392, 4, 500, 0.84)].concat()),
        ("POSIT1 POSIT2 POSIT3", voice(Buzz, 392, 400, 200).repeated(3, 110, 1.26)),
        ("BGSIT1 BGSIT2", [620, 780].map(|hz| voice(Hum, hz, hz + 160, 520).gain(0.4)).to_vec()),
        ("SGTSIT", ratchet(420, 10, 48, 1.05)),
        ("CACSIT", voice(Bell, 1250, 1250, 90).gain(0.6).repeated(12, 45, 1.0)),
        ("BRSSIT", voice(Bell, 131, 130, 1000).gain(1.3).repeated(2, 450, 0.75)),
        (
            "POSACT BGACT DMACT",
            [ratchet(1100, 2, 360, 1.0), vec![voice(Bell, 800, 800, 40).gain(0.4).after(180)]]
                .concat(),
        ),
        ("POPAIN", vec![voice(Bell, 740, 690, 200), voice(Hiss, 3000, 800, 50)]),
        ("DMPAIN", vec![voice(Bell, 300, 270, 280), voice(Hiss, 2000, 500, 60)]),
        ("PODTH1 PODTH2 PODTH3", breakdown(520, 600)),
        ("BGDTH1 BGDTH2 SGTDTH", breakdown(340, 700)),
        ("CACDTH BRSDTH", [breakdown(190, 1100), chime(262, 3, 700, 0.79)].concat()),
        ("SLOP", [bang(2400, 400), breakdown(700, 500)].concat()),
    ]
}

pub fn add(wad: &mut Wad) {
    for (names, voices) in recipes() {
        let mut samples = Vec::new();
        voices.into_iter().for_each(|voice| voice.mix_into(&mut samples));
        while samples.last().is_some_and(|sample| sample.abs() < 0.02) {
            samples.pop();
        }
        let levels =
            samples.iter().map(|&sample| (128.0 + 120.0 * libm::tanh(sample)).round() as u8);
        // Engines skip sixteen samples at each end.
        let padded: Vec<_> = [128; 16].into_iter().chain(levels).chain([128; 16]).collect();
        let header =
            [&[3, 0][..], &RATE.to_le_bytes(), &(padded.len() as u32).to_le_bytes()].concat();
        for name in names.split(' ') {
            wad.lump(&format!("DS{name}"), [&header[..], &padded].concat());
        }
    }
    add_silent_music(wad);
}

/// Other engines stop unless each screen has a tune and the synthesiser has instruments.
fn add_silent_music(wad: &mut Wad) {
    // One rest of 127 ticks, then the end.
    let score = [0x80, 0, 0x7f, 0x60];
    let tune = [&b"MUS\x1a"[..], &[4, 0, 16, 0, 1, 0, 0, 0, 0, 0, 0, 0], &score].concat();
    for name in ["RUNNIN", "STALKS", "COUNTD", "BETWEE", "DM2TTL", "DM2INT", "READ_M"] {
        wad.lump(&format!("D_{name}"), tune.clone());
    }
    wad.lump("GENMIDI", [&b"#OPL_II#"[..], &[0; 175 * 68]].concat());
}

//! The palette: thirteen ramps, each running from a shared dusk indigo to its own highlight.
//!
//! A colour is a ramp and a tone. Light only ever moves a colour along its ramp, so shadows stay
//! clean, and the glowing ramps ignore the dark altogether.

use super::{Vec3, xyz};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ramp {
    Fire,
    Rose,
    Clay,
    Sand,
    Slate,
    Leaf,
    Copper,
    Teal,
    Brass,
    Red,
    Blue,
    Dusk,
    Spark,
}

/// In palette order after black, with the number of entries and evenly spaced colours from dark
/// to light. Doom recolours players from 112 to 96, 64 and 32, which fixes four of the places.
const RAMPS: [(Ramp, u8, &[u32]); 13] = [
    (Ramp::Fire, 15, &[0x6e1a2c, 0xd2381e, 0xff8a26, 0xffd160, 0xfffce8]),
    (Ramp::Rose, 16, &[0x120e24, 0x542450, 0xa84470, 0xea8496, 0xffd8d0]),
    (Ramp::Clay, 16, &[0x120e24, 0x522638, 0x9c4840, 0xd87c54, 0xfcc090]),
    (Ramp::Sand, 32, &[0x100c22, 0x4c3650, 0x9a7270, 0xdcb48e, 0xfff4d8]),
    (Ramp::Slate, 32, &[0x0a0818, 0x2c2c50, 0x5a6288, 0xa2a8c4, 0xfaf8fc]),
    (Ramp::Leaf, 16, &[0x0c1024, 0x16443e, 0x347c48, 0x7cb450, 0xdcec94]),
    (Ramp::Copper, 16, &[0x120c1e, 0x44242c, 0x80482e, 0xc07c44, 0xfad0a0]),
    (Ramp::Teal, 16, &[0x0c0e26, 0x123c54, 0x1a7480, 0x48b4a8, 0xc4f4dc]),
    (Ramp::Brass, 16, &[0x160e20, 0x583828, 0xa87428, 0xe8b83c, 0xfff6b8]),
    (Ramp::Red, 16, &[0x140a20, 0x581030, 0xa81c34, 0xec4840, 0xffbca0]),
    (Ramp::Blue, 16, &[0x0c0c28, 0x1c2468, 0x2c50b8, 0x5890f0, 0xc8e4ff]),
    (Ramp::Dusk, 40, &[0x1c1848, 0x3c2c70, 0x74408c, 0xbc5888, 0xf08478, 0xffbc78, 0xfff4c8]),
    (Ramp::Spark, 8, &[0x1860a0, 0x20a8d0, 0x68e8e8, 0xf0fffc]),
];

impl Ramp {
    /// The colour at a tone from 0, the darkest, to 100.
    pub const fn at(self, percent: u8) -> Color {
        Color { ramp: self, tone: percent as f64 / 100.0 }
    }

    pub fn glows(self) -> bool {
        matches!(self, Self::Fire | Self::Dusk | Self::Spark)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    pub ramp: Ramp,
    pub tone: f64,
}

impl Color {
    pub fn lighter(self, by: f64) -> Self {
        Self { tone: self.tone + by, ..self }
    }

    pub fn index(self) -> u8 {
        let ramps = &RAMPS[..=self.ramp as usize];
        let darkest: u8 = ramps.iter().map(|ramp| ramp.1).sum();
        let steps = f64::from(ramps[ramps.len() - 1].1 - 1);
        darkest - (self.tone.clamp(0.0, 1.0) * steps).round() as u8
    }

    fn rgb(self) -> Vec3 {
        let stops = RAMPS[self.ramp as usize].2;
        let place = self.tone * (stops.len() - 1) as f64;
        let below = (place as usize).min(stops.len() - 2);
        let [dark, light] = [stops[below], stops[below + 1]].map(|hex| {
            let [_, red, green, blue] = hex.to_be_bytes();
            xyz(red, green, blue)
        });
        dark.lerp(light, place - below as f64)
    }
}

/// The colours of entries 1 to 255.
fn entries() -> impl Iterator<Item = Color> {
    RAMPS.into_iter().flat_map(|(ramp, count, _)| {
        (0..count).rev().map(move |n| Color { ramp, tone: f64::from(n) / f64::from(count - 1) })
    })
}

/// PLAYPAL: the plain palette, eight for pain, four for pickups and one for the protective suit.
pub fn palettes() -> Vec<u8> {
    let pain = (1..=8).map(|step| (xyz(255, 32, 40), f64::from(step) * 0.07));
    let pickup = (1..=4).map(|step| (xyz(255, 224, 128), f64::from(step) * 0.07));
    let tints = [(Vec3::ZERO, 0.0)].into_iter().chain(pain).chain(pickup);
    let tinted = tints.chain([(xyz(0, 255, 160), 0.12)]).flat_map(|(tint, share)| {
        let plain = [Vec3::ZERO].into_iter().chain(entries().map(Color::rgb));
        plain.flat_map(move |rgb| rgb.lerp(tint, share).round().to_array())
    });
    tinted.map(|channel| channel as u8).collect()
}

/// COLORMAP: 32 levels of light, the negative for invulnerability, and black.
pub fn light_tables() -> Vec<u8> {
    let mut tables = Vec::new();
    let mut add = |change: &dyn Fn(Color) -> Color| {
        tables.push(0);
        tables.extend(entries().map(|color| change(color).index()));
    };
    for level in 0..32 {
        let loss = f64::from(level) / 37.0;
        add(&|color| if color.ramp.glows() { color } else { color.lighter(-color.tone * loss) });
    }
    add(&|color| Ramp::Slate.at(100).lighter(-color.tone));
    tables.extend([0; 256]);
    tables
}

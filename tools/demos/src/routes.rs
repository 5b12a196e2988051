//! The ways through the built-in levels, in the coordinates of their descriptions.

use glam::DVec2;

#[derive(Clone, Copy)]
pub enum Step {
    /// Run there, opening it if it is a door or calling it if it is a lift.
    To(i32, i32),
    /// Run there without stopping to fight.
    Dash(i32, i32),
    /// Step on the teleporter there.
    Pad(i32, i32),
    Lever(i32, i32),
}
use Step::*;

impl Step {
    pub fn point(self) -> DVec2 {
        let (To(x, y) | Dash(x, y) | Pad(x, y) | Lever(x, y)) = self;
        DVec2::new(x.into(), y.into())
    }
}

/// The legs of a way through one level.
pub type Route = &'static [&'static [Step]];

pub const LANDING: Route = &[TO_THE_GALLERY, BEHIND_THE_BANNER, TO_THE_BATHS];
/// The secret room is too small for two.
pub const LANDING_TOGETHER: Route = &[TO_THE_GALLERY, TO_THE_BATHS];

#[rustfmt::skip]
const TO_THE_GALLERY: &[Step] = &[
    Dash(0, -130), To(0, 400), To(-60, 530), To(-380, 560), To(-384, 1090), To(-384, 1184),
    To(-384, 1280), To(-448, 1472),
];

#[rustfmt::skip]
const BEHIND_THE_BANNER: &[Step] = &[
    To(-690, 1440), To(-776, 1440), To(-860, 1440), To(-872, 1480), To(-830, 1440), To(-690, 1440),
];

#[rustfmt::skip]
const TO_THE_BATHS: &[Step] = &[
    To(-448, 1640), To(-448, 1900), To(-280, 2048), To(-160, 2048), To(0, 2048), To(160, 2080),
    Pad(160, 1888), To(60, 530), To(380, 560), To(384, 1090), To(384, 1184), To(400, 1300),
    To(448, 1640), To(448, 1900), Lever(448, 2048),
];

#[rustfmt::skip]
pub const WORKS: Route = &[&[
    To(0, 128), To(0, 224), To(0, 400), To(-330, 520), To(-400, 768), To(-640, 768),
    // The tape room.
    To(-1000, 768), To(-1380, 768), To(-1568, 768), To(-1568, 590), To(-1568, 504), To(-1568, 420),
    To(-1568, 600), To(-1400, 570), To(-1690, 768), Lever(-1792, 768), To(-1680, 800), To(-1680, 960),
    Pad(-1760, 992),
    // The wharf.
    To(672, 768), To(1000, 768), To(1184, 880), To(1184, 980), To(1184, 1250), To(1184, 1100),
    To(1170, 860), To(800, 768), To(500, 768),
    // The hoist.
    To(380, 960), To(240, 1100), To(0, 1200), To(0, 1312), To(0, 1580), To(0, 1684), To(0, 1960),
    Lever(0, 2112),
]];

#[rustfmt::skip]
pub const DIAL: Route = &[&[
    To(0, -216), To(0, 200), To(-300, 512), To(-800, 512), To(-1216, 512), To(-1216, 690),
    To(-1216, 788), To(-1216, 1000), To(-1290, 1036), Pad(-1120, 1056),
    To(130, 512), To(0, 900), To(0, 1200), To(0, 1312), To(80, 1400), To(80, 1460), To(0, 1580),
    // The mainspring, and the levers in its niches.
    To(-100, 1800), To(-400, 1920), Lever(-560, 1920), To(-380, 1920), To(400, 1920),
    Lever(560, 1920), To(380, 1920), To(0, 2200), To(0, 2660), Lever(0, 2816),
]];

/// Round the great dial, and into the garden for its weapons.
#[rustfmt::skip]
pub const SKIRMISH: Route = &[&[
    To(-130, -320), To(130, -320), To(0, -216), To(0, 200), To(280, 420), To(420, 620), To(200, 760),
    To(-200, 760), To(-330, 512), To(-800, 512), To(-1216, 512), To(-800, 512),
]];

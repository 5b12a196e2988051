//! The painter's tools: colours, flat shapes, lettering and a renderer of solids.

pub mod camera;
pub mod canvas;
pub mod font;
pub mod model;
pub mod palette;
pub mod shape;

pub use glam::{DVec2 as Vec2, DVec3 as Vec3};

/// Doom's pixels are shown this much taller than wide.
pub const PIXEL_ASPECT: f64 = 1.2;

/// Any number, so that drawings need no decimal points.
pub trait Number: Into<f64> + Copy + 'static {}
impl<T: Into<f64> + Copy + 'static> Number for T {}

pub fn xy(x: impl Number, y: impl Number) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

pub fn xyz(x: impl Number, y: impl Number, z: impl Number) -> Vec3 {
    Vec3::new(x.into(), y.into(), z.into())
}

/// The direction that is a number of whole turns from the x axis.
pub fn heading(turns: f64) -> Vec2 {
    Vec2::from_angle(turns * std::f64::consts::TAU)
}

/// A sine wave with a period of 1.
pub fn wave(turns: f64) -> f64 {
    libm::sin(turns * std::f64::consts::TAU)
}

/// A repeatable random number from -1 to 1.
pub fn random(a: i32, b: i32) -> f64 {
    let mut bits = (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_add(0x7f4a_7c15);
    for multiplier in [0x85eb_ca6b, 0xc2b2_ae35, 0x27d4_eb2f] {
        bits = (bits ^ bits >> 15).wrapping_mul(multiplier);
    }
    f64::from(bits >> 8) / f64::from(1 << 23) - 1.0
}

/// Smooth noise from -1 to 1, with features of size `cell`, that repeats every `period` pixels.
pub fn noise(point: Vec2, cell: Vec2, period: f64) -> f64 {
    let (scaled, cells) = (point / cell, period / cell);
    let (corner, within) = (scaled.floor(), scaled - scaled.floor());
    let blend = within * within * (3.0 - 2.0 * within);
    let at = |dx: i32, dy: i32| {
        let lattice = (corner + xy(dx, dy)).rem_euclid(cells);
        random(lattice.x as i32, lattice.y as i32)
    };
    let row = |dy| at(0, dy) + (at(1, dy) - at(0, dy)) * blend.x;
    row(0) + (row(1) - row(0)) * blend.y
}

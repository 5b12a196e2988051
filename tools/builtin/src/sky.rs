//! The sky: a sun that has stuck just above the sea.

use crate::art::canvas::Canvas;
use crate::art::palette::Ramp::Dusk;
use crate::art::shape::{Shape, band, disc, everywhere, slab};
use crate::art::{Vec2, noise, random, wave, xy};

/// One turn, anticlockwise from east.
const WIDTH: i32 = 1024;
const HORIZON: f64 = 100.0;
const SUN_ROW: f64 = 64.0;
pub const SUN_COLUMN: i32 = 322;

pub fn sky() -> Canvas {
    let sun = disc(0, 0, 15).upright_at(xy(SUN_COLUMN, SUN_ROW));
    let mut canvas = Canvas::clear(WIDTH, 128)
        .paint(everywhere, |point| Dusk.at(0).lighter(air(point) + starlight(point)))
        .fill(sun, Dusk.at(100))
        .map(|point, old| cloud(point).map(|tone| Dusk.at(0).lighter(tone)).or(old));
    for (column, size) in [(60, 0.8), (165, 1.0), (384, 0.7), (520, 1.1), (700, 0.7), (860, 1.0)] {
        canvas = island(canvas, column, size);
    }
    canvas.paint(band(HORIZON, 130), |point| {
        let ripple = noise(point, xy(8, 1), f64::from(WIDTH));
        let glitter = (1.0 - from_sun(point) / (point.y - 84.0)).max(0.0);
        Dusk.at(47).lighter(0.04 * ripple + glitter * (0.4 + 0.3 * ripple))
    })
}

/// Columns from the sun, the short way round.
fn from_sun(point: Vec2) -> f64 {
    let width = f64::from(WIDTH);
    ((point.x - f64::from(SUN_COLUMN) + width / 2.0).rem_euclid(width) - width / 2.0).abs()
}

/// The tone of clear air.
fn air(point: Vec2) -> f64 {
    let height = (point.y / HORIZON).min(1.0);
    let sunward = 0.5 + 0.5 * wave(0.25 + from_sun(point) / f64::from(WIDTH));
    let halo =
        1.0 / (1.0 + xy(from_sun(point), (point.y - SUN_ROW) * 1.5).length_squared() / 1500.0);
    0.04 + (0.56 + 0.22 * sunward) * height * (0.6 + 0.4 * height) + 0.2 * halo
}

fn starlight(point: Vec2) -> f64 {
    let shines = random(point.x as i32, point.y as i32) > 0.993;
    if shines { (0.26 - air(point)).max(0.0) * 3.0 } else { 0.0 }
}

/// Long thin clouds, lit from below.
fn cloud(point: Vec2) -> Option<f64> {
    let density = |point: Vec2| {
        let layer = |width: i32, height: i32| noise(point, xy(width, height), f64::from(WIDTH));
        let thinning = (point.y - 56.0).abs() / 60.0;
        layer(64, 8) + 0.4 * layer(16, 4) + 0.12 * layer(4, 2) - 0.3 - thinning
    };
    let underside = (density(point) - density(point + xy(0, 2))).clamp(-0.15, 0.5);
    (density(point) > 0.0).then(|| air(point) + 0.03 + 0.36 * underside)
}

/// A far island with a few domed towers.
fn island(mut canvas: Canvas, column: i32, size: f64) -> Canvas {
    let haze = |point: Vec2| Dusk.at(10).lighter(air(point) * 0.4);
    for tower in -3..=3_i32 {
        let x = f64::from(column + tower * 5);
        let top =
            HORIZON - size * (16.0 - 3.5 * f64::from(tower.abs()) + 6.0 * random(column, tower));
        let shape = slab(x - 2.0, top, x + 2.0, HORIZON).and(disc(x, top, 2));
        canvas = canvas.paint(shape.and(slab(x, top - 5.0, x + 1.0, top)), haze);
    }
    canvas.paint(disc(column, 240, 145), haze)
}

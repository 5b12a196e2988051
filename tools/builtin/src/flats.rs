//! Floors and ceilings.

use mapkit::Wad;

use crate::art::canvas::{Canvas, masonry};
use crate::art::palette::Color;
use crate::art::palette::Ramp::*;
use crate::art::shape::{Shape, cog, diamond, disc, everywhere, slab};
use crate::art::{Vec2, heading, noise, random, wave, xy};

const SIZE: (i32, i32) = (64, 64);

pub fn add(wad: &mut Wad) {
    wad.lump("F_START", []);
    for (name, canvas) in [
        ("F_SKY1", plain(Dusk.at(30))),
        ("FLOOR", masonry(SIZE, (32, 32), 0, Sand.at(72)).weathered(0.018)),
        ("CEILING", coffers()),
        ("MOSAIC", mosaic()),
        ("CHECKER", plain(Sand.at(86)).fill(diamond(32, 32, 32), Teal.at(45)).weathered(0.015)),
        ("COBBLES", masonry(SIZE, (16, 16), 8, Clay.at(62)).weathered(0.02)),
        ("MARBLE", plain(Sand.at(90)).weathered(0.02)),
        ("FLAGS", masonry(SIZE, (32, 32), 16, Slate.at(50)).weathered(0.02)),
        ("PLANKS", masonry(SIZE, (64, 8), 24, Copper.at(64)).weathered(0.025)),
        ("GRASS", plain(Leaf.at(54)).weathered(0.06)),
        ("PLATE", plate(Slate.at(46))),
        ("BRASS", plate(Brass.at(60))),
        ("LAMP", lamp()),
        ("PAD", pad()),
        // Engines draw these two around a small view and behind the text between levels.
        ("GRNROCK", masonry(SIZE, (8, 8), 0, Teal.at(24))),
        ("SLIME16", plate(Slate.at(22))),
    ] {
        wad.lump(name, canvas.flat());
    }
    // Doom animates flats of these names.
    for (name, color, contrast, frames) in [
        ("FWATER", Teal.at(62), 0.1, 4),
        ("NUKAGE", Dusk.at(44), 0.06, 3),
        ("LAVA", Fire.at(50), 0.2, 4),
    ] {
        for frame in 1..=frames {
            let phase = f64::from(frame) / f64::from(frames);
            wad.lump(&format!("{name}{frame}"), liquid(color, contrast, phase).flat());
        }
    }
    wad.lump("F_END", []);
}

fn plain(color: Color) -> Canvas {
    Canvas::filled(64, 64, color)
}

fn coffers() -> Canvas {
    plain(Sand.at(62))
        .recess(slab(6, 6, 58, 58), Blue.at(28))
        .fill(slab(11, 11, 53, 53).outline(2), Brass.at(50))
        .emboss(diamond(32, 32, 8), Brass.at(72))
}

fn mosaic() -> Canvas {
    let star = diamond(32, 32, 24).and(slab(15, 15, 49, 49));
    plain(Clay.at(62))
        .fill(star.grown(3), Sand.at(88))
        .fill(star.grown(-1), Teal.at(50))
        .fill(disc(32, 32, 7), Brass.at(76))
        .weathered(0.015)
}

fn plate(color: Color) -> Canvas {
    masonry(SIZE, SIZE, 0, color)
        .recess(slab(12, 12, 52, 52), color.lighter(-0.04))
        .emboss(disc(5, 5, 2).tiled(53, 53), color.lighter(0.12))
        .weathered(0.02)
}

fn lamp() -> Canvas {
    let glass = disc(32, 32, 23);
    plain(Slate.at(30))
        .emboss(glass.grown(5), Brass.at(66))
        .paint(glass, |point| Fire.at(74).lighter(-glass(point) / 70.0))
}

fn pad() -> Canvas {
    plain(Slate.at(24))
        .emboss(|point: Vec2| cog(27, 12, 0.0)(point - 32.0), Brass.at(68))
        .fill(disc(32, 32, 21), Spark.at(15))
        .fill(disc(32, 32, 16).outline(4).and(disc(32, 32, 7)), Spark.at(85))
}

fn liquid(color: Color, contrast: f64, phase: f64) -> Canvas {
    Canvas::clear(64, 64).paint(everywhere, |point| {
        let swell = noise(point + heading(phase) * 2.0, xy(32, 16), 64.0);
        let ripple = wave(swell * 0.7 + point.y / 32.0);
        color.lighter(contrast * (0.7 * ripple + 0.1 * random(point.x as i32, point.y as i32)))
    })
}

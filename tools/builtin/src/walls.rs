//! Wall textures. Doom repeats a texture every 128 rows, whatever its height.

mod fittings;

use mapkit::{Texture, Wad};

use crate::art::canvas::{Canvas, masonry};
use crate::art::palette::Color;
use crate::art::palette::Ramp::*;
use crate::art::shape::{Shape, arch, band, cog, diamond, disc, everywhere, slab};
use crate::art::{Vec2, noise, random, wave, xy};
use crate::sky::sky;

/// Doom wants all of these switches to exist, each as SW1 (off) and SW2 (on).
const SWITCHES: &str = "BRCOM BRN1 BRN2 BRNGN BROWN COMM COMP DIRT EXIT GRAY GRAY1 METAL PIPE SLAD \
    STARG STON1 STON2 STONE STRTN BLUE CMT GARG GSTON HOT LION SATYR SKIN VINE WOOD PANEL ROCK MET2 \
    WDMET BRIK MOD1 ZIM STON6 TEK MARB SKULL";

pub fn add(wad: &mut Wad) {
    let mut pictures = vec![
        ("UNUSED", Canvas::filled(8, 128, Slate.at(0))),
        ("SKY", sky()),
        ("WALL", ashlar(64)),
        ("WINDOWS", windows()),
        ("ARCH", open_arch()),
        ("RAIL", balustrade()),
        ("TILED", tiled()),
        ("BANNER", banner()),
        ("BRICK", masonry((64, 128), (16, 8), 8, Clay.at(60)).weathered(0.025)),
        ("SLATE", masonry((64, 128), (32, 16), 16, Slate.at(50)).weathered(0.025)),
        ("CORNICE", cornice(ashlar(64))),
        ("ROOF", masonry((16, 128), (8, 16), 0, Teal.at(60))),
        ("STEP", step()),
        ("TRIM", moulding(masonry((32, 128), (32, 16), 16, Slate.at(42)), 0, 5, Brass.at(70))),
        ("COLUMN", column()),
        ("HEDGE", hedge()),
        ("PANEL", panel()),
        ("PIPES", pipes()),
        // Doom animates textures of these names.
        ("SFALL1", gears(0.0)),
        ("SFALL2", gears(0.25)),
        ("SFALL3", gears(0.5)),
        ("SFALL4", gears(0.75)),
        ("WFALL1", cascade(Teal.at(72), 0)),
        ("WFALL2", cascade(Teal.at(72), 1)),
        ("WFALL3", cascade(Teal.at(72), 2)),
        ("WFALL4", cascade(Teal.at(72), 3)),
        ("BFALL1", cascade(Fire.at(56), 0)),
        ("BFALL2", cascade(Fire.at(56), 1)),
        ("BFALL3", cascade(Fire.at(56), 2)),
        ("BFALL4", cascade(Fire.at(56), 3)),
    ];
    pictures.extend(fittings::all());

    let mut textures = Vec::new();
    wad.lump("P_START", []);
    for (name, canvas) in pictures {
        // A patch's name must differ from those of flats and sprites.
        let patch = format!("W{:03}", textures.len());
        let size = (canvas.width as u16, canvas.height as u16);
        let variants = match name {
            "SW1" | "SW2" => SWITCHES,
            "SKY" => "1 2 3",
            _ => "",
        };
        textures.extend(variants.split(' ').map(|variant| Texture {
            name: format!("{name}{variant}"),
            size,
            patch: patch.clone(),
        }));
        wad.lump(&patch, canvas.with_origin(0, 0).picture());
    }
    wad.lump("P_END", []).textures(&textures);
}

fn ashlar(width: i32) -> Canvas {
    masonry((width, 128), (32, 16), 16, Sand.at(76)).weathered(0.018)
}

fn moulding(canvas: Canvas, top: i32, bottom: i32, color: Color) -> Canvas {
    canvas.emboss(band(top, bottom), color)
}

/// Crowns a wall with a frieze of tiles.
fn cornice(canvas: Canvas) -> Canvas {
    let frieze =
        canvas.recess(band(5, 15), Teal.at(52)).fill(diamond(4, 10, 3).tiled(8, 128), Sand.at(90));
    moulding(moulding(frieze, 0, 5, Sand.at(88)), 15, 18, Sand.at(84))
}

fn step() -> Canvas {
    let tiles = masonry((32, 128), (8, 16), 0, Teal.at(50))
        .fill(diamond(4, 10, 3).tiled(8, 128), Brass.at(76));
    moulding(tiles, 0, 4, Sand.at(88))
}

fn hedge() -> Canvas {
    (0..260).fold(Canvas::filled(32, 128, Leaf.at(24)), |hedge, leaf| {
        let centre = xy(16.0 * random(leaf, 0), 64.0 * random(leaf, 1));
        let shape = |point: Vec2| disc(16, 64, 2.8).tiled(32, 128)(point - centre);
        hedge.emboss(shape, Leaf.at(54).lighter(0.08 * random(leaf, 2)))
    })
}

fn windows() -> Canvas {
    let opening = arch(32, 36, 104, 14);
    let bars = slab(31, 0, 33, 128).and(band(53, 55)).and(band(78, 80));
    cornice(ashlar(64))
        .emboss(opening.grown(5), Clay.at(68))
        .recess(opening.grown(1), Copper.at(30))
        .paint(opening.grown(-1).without(bars), |point| Fire.at(40).lighter(point.y / 250.0))
        .emboss(slab(10, 104, 54, 110), Sand.at(88))
}

fn open_arch() -> Canvas {
    let opening = arch(64, 28, 200, 50);
    cornice(ashlar(128))
        .emboss(opening.grown(8), Clay.at(68))
        .emboss(opening.grown(2), Sand.at(84))
        .emboss(slab(59, 18, 69, 31), Sand.at(90))
        .cut(opening)
}

fn balustrade() -> Canvas {
    let across = |point: Vec2| point.x % 16.0 - 8.0;
    let baluster = |point: Vec2| across(point).abs() - 3.0 + 1.2 * wave(point.y / 22.0 - 0.15);
    let posts =
        Canvas::clear(16, 30).paint(baluster, |point| Sand.at(76).lighter(-across(point) / 22.0));
    moulding(moulding(posts, 0, 5, Sand.at(88)), 26, 30, Sand.at(78))
}

fn tiled() -> Canvas {
    let wall = Canvas::filled(64, 128, Sand.at(84))
        .weathered(0.012)
        .recess(arch(32, 14, 78, 21), Clay.at(72))
        .stamp(&masonry((64, 40), (8, 8), 0, Teal.at(54)), 0, 88);
    moulding(
        moulding(moulding(wall, 85, 89, Brass.at(70)), 121, 128, Slate.at(36)),
        0,
        5,
        Sand.at(90),
    )
}

fn banner() -> Canvas {
    let cloth = slab(12, 10, 52, 108).without(diamond(32, 116, 26));
    ashlar(64)
        .emboss(cloth, Red.at(50))
        .paint(cloth.grown(-1), |point| Red.at(50).lighter(0.05 * wave(point.x / 13.0)))
        .fill(cloth.grown(-4).outline(1.5), Brass.at(72))
        .emboss(cog(9, 8, 0.25).without(disc(0, 0, 4)).upright_at(xy(32, 48)), Brass.at(78))
        .emboss(slab(7, 8, 57, 12), Brass.at(66))
}

/// Light on an upright round thing, `across` it from 0 to 1.
fn roundness(across: f64) -> f64 {
    wave(across * 0.55 + 0.07) - 0.55
}

fn column() -> Canvas {
    let shaft =
        Canvas::filled(32, 128, Sand.at(84)).shade(|point| 0.12 * roundness(point.x % 8.0 / 8.0));
    let rings = [
        (0, 8, Sand.at(90)),
        (8, 12, Brass.at(72)),
        (114, 118, Brass.at(72)),
        (118, 128, Sand.at(80)),
    ];
    rings.into_iter().fold(shaft, |shaft, (top, bottom, color)| moulding(shaft, top, bottom, color))
}

fn panel() -> Canvas {
    masonry((64, 128), (64, 64), 0, Teal.at(46))
        .recess(slab(10, 10, 54, 54).tiled(64, 64), Teal.at(38))
        .emboss(slab(18, 2, 46, 5).tiled(64, 7).within(band(76, 112)), Teal.at(50))
        .emboss(disc(5, 5, 1.8).tiled(53, 53).tiled(64, 64), Brass.at(72))
        .weathered(0.025)
}

fn pipes() -> Canvas {
    let mut canvas = masonry((64, 128), (32, 16), 16, Slate.at(24));
    for (left, width, joint, metal) in
        [(3, 20, 30, Copper), (28, 10, 84, Brass), (43, 16, 60, Copper)]
    {
        let shine = |point: Vec2| 0.33 * roundness((point.x - f64::from(left)) / f64::from(width));
        let collar = slab(left - 1, joint, left + width + 1, joint + 7);
        canvas = canvas
            .paint(slab(left, -1, left + width, 129), |point| metal.at(62).lighter(shine(point)))
            .emboss(collar, Brass.at(60))
            .paint(collar.grown(-1), |point| Brass.at(70).lighter(shine(point)));
    }
    canvas
}

/// A train of wheels, turned by `phase` teeth.
fn gears(phase: f64) -> Canvas {
    let opening = slab(5, 5, 123, 123);
    let mut canvas = Canvas::filled(128, 128, Slate.at(16));
    for (x, y, teeth, direction, color) in [
        (104, 108, 14, 1.0, Slate.at(36)),
        (14, 16, 12, -1.0, Slate.at(36)),
        (96, 35, 10, -1.0, Copper.at(66)),
        (50, 76, 16, 1.0, Brass.at(68)),
        (108, 80, 6, -1.0, Teal.at(60)),
    ] {
        let (radius, centre) = (f64::from(teeth) * 2.6, xy(x, y));
        let holes = disc(radius * 0.62, 0, radius * 0.075).around(teeth, phase * direction);
        canvas = canvas
            .emboss(cog(radius, teeth, phase * direction).upright_at(centre), color)
            .recess(disc(0, 0, radius * 0.8).upright_at(centre), color.lighter(-0.1))
            .fill(holes.upright_at(centre), Slate.at(12))
            .emboss(disc(0, 0, radius * 0.3).upright_at(centre), color.lighter(0.06))
            .emboss(disc(0, 0, radius * 0.12).upright_at(centre), Slate.at(66));
    }
    canvas.emboss(slab(0, 0, 128, 128).without(opening), Teal.at(42))
}

fn cascade(color: Color, frame: i32) -> Canvas {
    Canvas::clear(16, 128).paint(everywhere, |point| {
        let fallen = point - xy(0, frame * 16) + xy(0, 24.0 * random(point.x as i32 / 2, 0));
        color.lighter(0.16 * noise(fallen, xy(2, 16), 64.0))
    })
}

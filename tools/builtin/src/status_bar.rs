//! The status bar, its figures and the player's face.

use mapkit::Wad;

use crate::art::camera::portrait;
use crate::art::canvas::Canvas;
use crate::art::font::Pen;
use crate::art::palette::Color;
use crate::art::palette::Ramp::*;
use crate::art::shape::{Shape, band, disc, slab, stroke};
use crate::art::{Vec2, xy};
use crate::sprites::key;

const CASE: Color = Teal.at(30);
const WELL: Color = Slate.at(13);
const LABEL: Pen = Pen::fine(Sand.at(74));

/// Three columns by five rows for each digit, for the smallest figures.
const TINY_DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];

pub fn add(wad: &mut Wad) {
    let mut add = |name: &str, canvas: Canvas| _ = wad.lump(name, canvas.picture());
    add("STBAR", bar());
    add("STARMS", Canvas::filled(38, 32, CASE).stamp(&captioned(38, "ARMS"), 0, 0));
    let figure = |text: &str| {
        Canvas::clear(14, 16).centred(&Pen::bold(2.0, Fire.at(76)).edged(false).write(text), 1)
    };
    add("STTPRCNT", figure("%"));
    add("STTMINUS", figure("-").part(3, 0, 8, 16));
    for digit in 0..10 {
        add(&format!("STTNUM{digit}"), figure(&digit.to_string()));
        add(&format!("STYSNUM{digit}"), tiny_digit(digit, Fire.at(80)));
        add(&format!("STGNUM{digit}"), tiny_digit(digit, Slate.at(40)));
        add(&format!("AMMNUM{digit}"), tiny_digit(digit, Spark.at(70)));
    }
    for (slot, metal) in [Blue, Brass, Red, Blue, Brass, Red].into_iter().enumerate() {
        add(&format!("STKEYS{slot}"), portrait(key(metal.at(100)).scaled(0.34)).with_origin(0, 0));
    }
    for (player, coat) in [Leaf, Slate, Sand, Clay].into_iter().enumerate() {
        let backdrop = Canvas::clear(35, 30).recess(slab(1, 2, 34, 30), coat.at(45));
        add(&format!("STFB{player}"), backdrop.clone());
        add(&format!("STPB{player}"), backdrop);
    }
    for wear in 0..5 {
        for (glance, x) in [2.0, 0.0, -2.0].into_iter().enumerate() {
            add(&format!("STFST{wear}{glance}"), face(wear, Mood::Looking(x)));
        }
        add(&format!("STFTL{wear}0"), face(wear, Mood::Looking(-3.5)));
        add(&format!("STFTR{wear}0"), face(wear, Mood::Looking(3.5)));
        add(&format!("STFOUCH{wear}"), face(wear, Mood::Shocked));
        add(&format!("STFEVL{wear}"), face(wear, Mood::Pleased));
        add(&format!("STFKILL{wear}"), face(wear, Mood::Fierce));
    }
    add("STFGOD0", face(0, Mood::Pleased));
    add("STFDEAD0", face(4, Mood::Dead));
}

fn case(width: i32) -> Canvas {
    Canvas::filled(width, 32, CASE).emboss(band(0, 2), Brass.at(62))
}

fn captioned(width: i32, caption: &str) -> Canvas {
    case(width).fill(slab(1, 3, width - 1, 21), WELL).centred(&LABEL.write(caption), 23)
}

fn bar() -> Canvas {
    let mut bar = case(320);
    for (left, width, caption) in
        [(0, 47, "AMMO"), (47, 58, "HEALTH"), (104, 38, "FRAG"), (179, 57, "ARMOR")]
    {
        bar = bar.stamp(&captioned(width, caption), left, 0);
    }
    bar =
        bar.fill(slab(144, 3, 178, 31).and(slab(237, 3, 249, 31)).and(slab(251, 3, 319, 31)), WELL);
    for (row, color) in (0..).zip([Brass.at(76), Red.at(68), Slate.at(72), Spark.at(55)]) {
        let y = 7.5 + 6.0 * f64::from(row);
        bar = bar
            .fill(stroke(xy(258, y), xy(264 + row % 3 * 2, y), 3), color)
            .fill(stroke(xy(293, y + 2.0), xy(297, y - 2.0), 1), Slate.at(45));
    }
    bar
}

fn tiny_digit(digit: usize, color: Color) -> Canvas {
    Canvas::clear(4, 6).map(|point, _| {
        let (x, y) = (point.x as i32, point.y as i32);
        (x < 3 && y < 5 && TINY_DIGITS[digit] >> (14 - 3 * y - x) & 1 == 1).then_some(color)
    })
}

#[derive(Clone, Copy)]
enum Mood {
    Looking(f64),
    Shocked,
    Pleased,
    Fierce,
    Dead,
}

/// Two lights behind the glass of a helmet, which cracks as `wear` goes from 0 to 4.
fn face(wear: usize, mood: Mood) -> Canvas {
    let centre = xy(14, 14);
    let (helmet, visor) = (disc(0, 0, 14).upright_at(centre), slab(9, 12, 19, 17).grown(5));
    let eye = move |point: Vec2| {
        let glance = if let Mood::Looking(x) = mood { x } else { 0.0 };
        let point = xy((point.x - centre.x - glance).abs() - 4.0, point.y - centre.y);
        match mood {
            Mood::Looking(_) => stroke(xy(0, -1.5 + wear as f64 * 0.5), xy(0, 1.5), 3.6)(point),
            Mood::Shocked => disc(0.5, 0, 2.8).outline(1.6)(point),
            Mood::Pleased => disc(0.3, 1.5, 2.6).outline(1.6).within(band(-9, 1.5))(point),
            Mood::Fierce => disc(0.4, 0, 3)(point).max(-0.7 - point.y - point.x * 0.6),
            Mood::Dead => stroke(Vec2::ZERO, xy(2, 2), 1.3)(point.abs()),
        }
    };
    let light = [Spark.at(75), Spark.at(62), Fire.at(80), Fire.at(55), Fire.at(28)][wear];
    let face = Canvas::clear(28, 29)
        .emboss(slab(4, 23, 24, 30), Leaf.at(56))
        .paint(helmet, |point| Brass.at(92).lighter(-point.distance(xy(9, 5)) / 42.0))
        .emboss(visor.grown(1), Copper.at(48))
        .fill(visor, Slate.at(8))
        .fill(eye, light);
    let cracks = [[21, 5, 18, 10], [3, 19, 9, 21], [8, 4, 12, 11], [24, 20, 16, 19]];
    let cracked = cracks[..wear].iter().fold(face, |face, &[x1, y1, x2, y2]| {
        face.fill(stroke(xy(x1, y1), xy(x2, y2), 1), Slate.at(44))
    });
    cracked.with_origin(-4, -2)
}

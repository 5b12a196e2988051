//! Doors, switches, signs and the great clock.

use super::{ashlar, cornice, moulding};
use crate::art::canvas::{Canvas, masonry};
use crate::art::font::Pen;
use crate::art::palette::Ramp::*;
use crate::art::palette::{Color, Ramp};
use crate::art::shape::{Shape, band, cog, diamond, disc, slab, stroke};
use crate::art::{Vec2, heading, random, xy};

pub fn all() -> Vec<(&'static str, Canvas)> {
    // The face is two textures, one above the other, and is centred on the map's grid lines.
    let tower = cornice(masonry((256, 256), (32, 16), 16, Sand.at(76)).weathered(0.018))
        .recess(slab(22, 30, 234, 238), Clay.at(62))
        .centred(&clock_face(98), 46);
    vec![
        ("CLOCKTOP", tower.part(128, 0, 256, 128)),
        ("CLOCKLOW", tower.part(128, 128, 256, 128)),
        ("DOOR", door(Teal).symmetrical()),
        ("DOORBLUE", keyed_door(Blue).symmetrical()),
        ("DOORGOLD", keyed_door(Brass).symmetrical()),
        ("DOORRED", keyed_door(Red).symmetrical()),
        ("TRACK", masonry((16, 128), (16, 4), 0, Slate.at(36))),
        ("LIFT", lift()),
        ("LIGHT", light()),
        ("TAPE", tape()),
        ("SW1", lever(false)),
        ("SW2", lever(true)),
        ("EXIT", exit_sign()),
        (
            "STORY1",
            plaque(&[
                "THE SPRING IS WOUND.",
                "THE GREAT CLOCK",
                "TICKS AGAIN, AND",
                "THE SUN MAY SET",
                "AT LAST.",
            ]),
        ),
        (
            "STORY2",
            plaque(&[
                "EVERY TIC OF IT",
                "CAN BE KEPT ON TAPE,",
                "AND PLAYED AGAIN.",
                " ",
                "THANKS FOR PLAYING.",
            ]),
        ),
        ("THEEND", the_end()),
    ]
}

/// The clock, stopped at eight minutes past ten.
fn clock_face(radius: i32) -> Canvas {
    let (size, centre) = (f64::from(radius), xy(radius + 6, radius * 9 / 10));
    let ring = |share: f64| disc(0, 0, size * share).upright_at(centre);
    let marks = |count, from: f64, width: f64| {
        stroke(xy(size * from, 0), xy(size * 0.79, 0), size * width)
            .around(count, 0.0)
            .upright_at(centre)
    };
    let hand = |turns: f64, length: f64, width: f64| {
        let tip = heading(turns - 0.25) * size * length;
        stroke(tip * -0.2, tip, size * width).upright_at(centre)
    };
    let dial = ring(0.86);
    Canvas::clear(2 * radius + 12, radius * 9 / 5)
        .emboss(cog(size * 0.99, 32, 0.25).upright_at(centre), Brass.at(72))
        .recess(ring(0.91), Teal.at(42))
        .paint(dial, |point| Dusk.at(88).lighter(-dial(point) / size * 0.25))
        .fill(ring(0.5).outline(size * 0.02), Brass.at(66))
        .fill(marks(12, 0.67, 0.05).and(marks(4, 0.62, 0.08)), Slate.at(22))
        .emboss(hand(0.845, 0.46, 0.085).and(hand(0.135, 0.72, 0.055)), Slate.at(16))
        .emboss(ring(0.09), Red.at(60))
}

fn door(paint: Ramp) -> Canvas {
    let centre = xy(64, 66);
    let rays = stroke(xy(30, 0), xy(90, 0), 2).around(16, 0.5).upright_at(centre);
    let leaves = slab(9, 12, 60, 116).and(slab(68, 12, 119, 116));
    Canvas::filled(128, 128, Slate.at(20))
        .emboss(slab(0, 0, 63, 128).and(slab(65, 0, 128, 128)), Copper.at(56))
        .recess(leaves, paint.at(48))
        .emboss(rays.within(leaves), Brass.at(68))
        .emboss(cog(24, 12, 0.25).upright_at(centre), Brass.at(72))
        .recess(disc(0, 0, 16).upright_at(centre), paint.at(36))
        .emboss(disc(4, 6, 1.6).tiled(8, 116), Brass.at(76))
}

fn keyed_door(paint: Ramp) -> Canvas {
    let keyhole = disc(64, 62, 5).and(slab(61, 62, 67, 75));
    door(paint)
        .emboss(disc(0, 0, 17).upright_at(xy(64, 66)), paint.at(76))
        .fill(keyhole, Slate.at(5))
}

fn lift() -> Canvas {
    let chevrons =
        |point: Vec2| ((point.y - (point.x - 32.0).abs()).rem_euclid(24.0) - 12.0).abs() - 4.0;
    let well = slab(14, 14, 50, 124);
    let face = masonry((64, 128), (64, 128), 0, Slate.at(44))
        .recess(well, Slate.at(24))
        .fill(chevrons.within(well.grown(-4)), Spark.at(45));
    moulding(face, 0, 8, Brass.at(72))
}

fn light() -> Canvas {
    let glass = slab(3, 3, 13, 29).tiled(16, 32);
    Canvas::filled(16, 128, Brass.at(52))
        .paint(glass, |point| Fire.at(66).lighter(-glass(point) / 16.0))
}

/// Punched tape in a brass channel, for walls that scroll.
fn tape() -> Canvas {
    let holes = |point: Vec2| {
        let (column, row) = (point.x as i32 / 8, (point.y as i32 - 6) / 5);
        let punched = (0..4).contains(&row) && random(column, row) > -0.1;
        if punched { disc(column * 8 + 4, f64::from(row * 5) + 8.5, 2)(point) } else { 9.0 }
    };
    let strip = Canvas::filled(128, 32, Brass.at(62)).recess(band(3, 29), Sand.at(94));
    strip.fill(holes, Slate.at(14))
}

fn lever(thrown: bool) -> Canvas {
    let (knob, lamp) = if thrown { (98, Spark.at(70)) } else { (70, Fire.at(28)) };
    masonry((64, 128), (64, 128), 0, Slate.at(40))
        .emboss(slab(14, 46, 50, 108).grown(4), Brass.at(66))
        .recess(slab(17, 49, 47, 105), Teal.at(36))
        .recess(slab(29, 68, 35, 100), Slate.at(12))
        .fill(slab(22, 53, 42, 60), lamp)
        .emboss(stroke(xy(32, 84), xy(32, knob), 4), Slate.at(78))
        .emboss(stroke(xy(24, knob), xy(40, knob), 7), Red.at(66))
}

fn exit_sign() -> Canvas {
    framed(Canvas::clear(128, 32), Slate.at(14))
        .centred(&Pen::bold(2.4, Spark.at(70)).edged(false).write("EXIT"), 7)
        .fill(diamond(18, 16, 6).and(diamond(110, 16, 6)), Spark.at(40))
}

fn framed(canvas: Canvas, ground: Color) -> Canvas {
    let whole = slab(0, 0, canvas.width, canvas.height);
    canvas.emboss(whole, Brass.at(68)).recess(whole.grown(-3), ground)
}

fn plaque(lines: &[&str]) -> Canvas {
    let board = (0..)
        .zip(lines)
        .fold(framed(Canvas::clear(124, 76), Slate.at(16)), |board, (row, line)| {
            board.centred(&Pen::fine(Fire.at(86)).write(line), 10 + row * 12)
        });
    cornice(ashlar(128)).centred(&board, 36)
}

fn the_end() -> Canvas {
    let words = Pen::bold(5.5, Fire.at(80)).write("THE END");
    framed(Canvas::clear(256, 64), Blue.at(22)).centred(&words, 11).part(128, 0, 256, 64)
}

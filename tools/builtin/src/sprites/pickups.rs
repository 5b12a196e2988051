//! Things to pick up.

use super::effects::rocket;
use super::{BRASS, IRON, IVORY, Sheet, WOOD};
use crate::art::model::{Model, model};
use crate::art::palette::Color;
use crate::art::palette::Ramp::*;
use crate::art::{Vec3, xyz};

pub fn add(sheet: &mut Sheet) {
    for (sprite, metal) in [("BKEY", Blue), ("YKEY", Brass), ("RKEY", Red)] {
        sheet.sequence(sprite, "AB", |age| {
            key(metal.at(70).lighter(age * 0.25)).moved(xyz(0, 0, 8))
        });
    }
    for (sprite, metal) in [("ARM1", Leaf), ("ARM2", Blue)] {
        sheet.sequence(sprite, "AB", |age| breastplate(metal.at(66).lighter(age * 0.14)));
    }
    sheet.still("STIM", "A", first_aid().scaled(0.65));
    sheet.still("MEDI", "A", first_aid());
    sheet.sequence("BON1", "ABCD", |age| {
        model().ball(xyz(0, 0, 5.5), 5.5, Spark.at(35).lighter(age * 0.4)).rod(
            xyz(0, 0, 10),
            xyz(0, 0, 16),
            2,
            BRASS,
        )
    });
    sheet.sequence("BON2", "ABCD", |age| {
        model().gear(xyz(0, 0, 9), xyz(0, 7, 0), 3, BRASS).turned(Vec3::Z, age * 100.0 - 60.0)
    });
    sheet.sequence("SOUL", "ABCD", |age| {
        model()
            .ball(Vec3::ZERO, 10, Spark.at(55).lighter(age * 0.35))
            .pair(|orb, side| orb.ring(Vec3::ZERO, xyz(side * 8.0, age * 6.0, 11), 1.1, BRASS))
            .moved(xyz(0, 0, 28))
    });
    let bullet = model().rod(Vec3::ZERO, xyz(0, 0, 8), 1.7, BRASS).egg(
        xyz(0, 0, 8),
        xyz(1.6, 1.6, 4),
        Copper.at(70),
    );
    let shell = model().rod(Vec3::ZERO, xyz(0, 0, 3), 2.2, BRASS).rod(
        xyz(0, 0, 3),
        xyz(0, 0, 11),
        2,
        Red.at(72),
    );
    let rocket = rocket().turned(Vec3::X, 90).moved(xyz(0, 0, 12));
    for (sprites, round, loose, gap, paint) in [
        (["CLIP", "AMMO"], bullet, 3, 4.0, Teal.at(56)),
        (["SHEL", "SBOX"], shell, 4, 4.6, WOOD),
        (["ROCK", "BROK"], rocket, 1, 8.0, IRON),
    ] {
        sheet.still(sprites[0], "A", row(&round, loose, gap));
        let case = model().block(xyz(0, 0, 6), xyz(gap * 5.0 + 5.0, 12, 12), paint).block(
            xyz(0, 6, 6),
            xyz(9, 1, 5),
            BRASS,
        );
        sheet.still(sprites[1], "A", case.with(row(&round, 5, gap).moved(xyz(0, 0, 7))));
    }
}

/// A key for winding clocks.
pub fn key(metal: Color) -> Model {
    model()
        .rod(Vec3::ZERO, xyz(0, 0, 19), 2, metal)
        .block(xyz(3, 0, 3.5), xyz(6, 2.4, 5), metal)
        .pair(|key, side| key.ring(xyz(side * 5.8, 0, 21), xyz(0, 4.6, 0), 2, metal))
}

fn row(item: &Model, count: u8, gap: f64) -> Model {
    model().each(0..count, |row, place| {
        row.with(item.clone().moved(xyz(
            (f64::from(place) - f64::from(count - 1) / 2.0) * gap,
            0,
            0,
        )))
    })
}

fn first_aid() -> Model {
    model()
        .block(xyz(0, 0, 10), xyz(27, 12, 20), IVORY)
        .ring(xyz(0, 0, 20), xyz(0, 4.5, 0), 1.2, BRASS)
        .each([xyz(14, 2, 5), xyz(5, 2, 14)], |case, size| {
            case.block(xyz(0, 6, 10), size, Leaf.at(72))
        })
        .turned(Vec3::Z, -18)
}

fn breastplate(metal: Color) -> Model {
    model()
        .egg(xyz(0, 0, 17), xyz(11.5, 8, 11), metal)
        .cone(Vec3::ZERO, xyz(0, 0, 10), (10, 7), metal)
        .ring(xyz(0, 0, 26), xyz(0, 0, 5), 1.5, BRASS)
        .gear(xyz(0, 8, 17), xyz(0, 4, 0), 2, BRASS)
        .pair(|plate, side| plate.egg(xyz(side * 12.0, 0, 23), xyz(5.5, 5, 4), BRASS))
}

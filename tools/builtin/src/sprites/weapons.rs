//! Weapons, in the hand and on the ground. Each points along y, with its breech at the origin.

use super::effects::flash;
use super::{BRASS, COPPER, STEEL, Sheet, WOOD};
use crate::art::camera::first_person;
use crate::art::model::{Model, model};
use crate::art::palette::Ramp::*;
use crate::art::{Vec3, heading, xyz};

pub fn add(sheet: &mut Sheet) {
    let mut view = |sprite, frames, model| sheet.picture(sprite, frames, &first_person(model));
    for (frame, place, swing) in [
        ("A", xyz(9, 26, -15), 20),
        ("B", xyz(11, 24, -11), 0),
        ("C", xyz(6, 28, -10), 42),
        ("D", xyz(2, 30, -11), 66),
    ] {
        view("PUNG", frame, spanner(swing).turned(Vec3::Z, 24).moved(place));
    }
    for (frame, kick) in [("A", 0.0), ("B", 0.4), ("C", 1.0)] {
        view("PISG", frame, held(pistol().with(hand(xyz(0, -1.5, -4.6))), 24.0, kick));
    }
    view("PISF", "A", held(flash(4.5).moved(xyz(0, 19, 2.6)), 24.0, 0.4));
    for (frame, kick, roll, slide) in
        [("A", 0.0, 0, 0), ("B", 0.8, 10, 0), ("C", 1.4, 20, 2), ("D", 1.4, 22, 6)]
    {
        let gun = blunderbuss(slide).with(hand(xyz(-0.6, 14 - slide, -3.2)));
        view("SHTG", frame, held(gun.turned(Vec3::Y, -roll).turned(Vec3::Z, roll / 3), 19.0, kick));
    }
    for (frame, size, turn) in [("A", 6.5, 0.0), ("B", 8.5, 0.5)] {
        let muzzle = flash(size).turned(Vec3::Y, turn * 50.0).moved(xyz(0, 33, 3.5));
        view("SHTF", frame, held(muzzle.clone(), 19.0, 0.0));
        view("CHGF", frame, held(muzzle, 20.0, 0.0));
        view("CHGG", frame, held(repeater(turn), 20.0, turn * 0.2));
        view("MISG", frame, held(mortar(), 19.0, turn));
    }
    for (frame, size) in [("A", 5.0), ("B", 7.0), ("C", 9.0), ("D", 10.5)] {
        view("MISF", frame, held(flash(size).moved(xyz(0, 32, 4)), 19.0, 0.5));
    }
    for (sprite, weapon) in [("SHOT", blunderbuss(0)), ("MGUN", repeater(0.0)), ("LAUN", mortar())]
    {
        let stock = weapon.cone(xyz(0, -12, -3), xyz(0, 0, -0.5), (3, 2), WOOD);
        sheet.still(sprite, "A", stock.scaled(1.3).turned(Vec3::Z, 80).moved(xyz(11, 0, 9)));
    }
}

/// Puts a weapon in front of the eye, thrown back by its recoil.
fn held(weapon: Model, distance: f64, kick: f64) -> Model {
    weapon.turned(Vec3::X, kick * 8.0).turned(Vec3::Z, 4).moved(xyz(
        6,
        distance + 3.0 - kick,
        -10.4,
    ))
}

/// A gloved fist around an upright grip, and a sleeve that runs out of the picture.
fn hand(at: Vec3) -> Model {
    let glove = Copper.at(60);
    model()
        .egg(xyz(0.4, -0.6, 0), xyz(3.3, 3.4, 3.2), glove)
        .each(0..3, |hand, finger| {
            hand.egg(xyz(0, 1.2, 1.6 - 1.5 * f64::from(finger)), xyz(3.2, 2.4, 1), glove)
        })
        .egg(xyz(-2.1, 0.4, 2.2), xyz(1.1, 2.8, 1.1), glove)
        .rod(xyz(0.8, -2, -2), xyz(1.2, -2.8, -3.6), 3.2, BRASS)
        .cone(xyz(1.2, -2.7, -3.4), xyz(4, -9, -22), (3.1, 4.4), Leaf.at(66))
        .moved(at)
}

/// The spanner, swung forward by an angle.
fn spanner(degrees: i32) -> Model {
    model()
        .block(xyz(0, 0, 5), xyz(2, 1.2, 15), STEEL)
        .block(xyz(0, 0, 12.5), xyz(5.6, 1.6, 2.6), BRASS)
        .pair(|spanner, side| spanner.block(xyz(side * 2.2, 0, 14.4), xyz(1.6, 1.6, 4), BRASS))
        .turned(Vec3::X, -degrees)
        .with(hand(Vec3::ZERO))
}

fn pistol() -> Model {
    model()
        .block(xyz(0, -1, -3), xyz(2.4, 3.4, 7), WOOD)
        .block(xyz(0, 2, 0.4), xyz(2.6, 9, 3.4), Teal.at(62))
        .each(0..6, |gun, chamber| {
            let at = heading(f64::from(chamber) / 6.0) * 1.6;
            gun.rod(xyz(at.x, 1.5, at.y + 0.3), xyz(at.x, 6, at.y + 0.3), 1, BRASS)
        })
        .rod(xyz(0, 5, 1.6), xyz(0, 17, 1.6), 1.15, STEEL)
        .each([9, 16], |gun, y| gun.ring(xyz(0, y, 1.6), xyz(0, 1.15, 0), 0.35, BRASS))
        .block(xyz(0, 16, 3.2), xyz(0.5, 1.4, 1.2), Red.at(75))
        .gear(xyz(0, -2, 1.6), xyz(1.3, 0, 0), 0.9, STEEL)
}

/// The shotgun, with its slide drawn back some way.
fn blunderbuss(slide: i32) -> Model {
    model()
        .block(xyz(0, -2, -1.2), xyz(4.4, 12, 4.6), WOOD)
        .block(xyz(0, 5, -0.2), xyz(5, 8, 4.6), Red.at(58))
        .pair(|gun, side| gun.gear(xyz(side * 2.8, 4, 0.2), xyz(2.2, 0, 0), 0.8, BRASS))
        .rod(xyz(0, 1, 1), xyz(0, 24, 1), 1.8, STEEL)
        .each([2, 9, 16], |gun, y| gun.ring(xyz(0, y, 1), xyz(0, 1.8, 0), 0.4, BRASS))
        .cone(xyz(0, 22, 1), xyz(0, 29, 1), (1.9, 3.9), BRASS)
        .rod(xyz(0, 11 - slide, -1.4), xyz(0, 20 - slide, -1.4), 2.4, WOOD)
}

/// The chaingun, with its barrels turned by a share of the gap between them.
fn repeater(turn: f64) -> Model {
    model()
        .block(xyz(0, -2, -2.6), xyz(4, 10, 4), WOOD)
        .rod(xyz(0, 1, -1.5), xyz(0, 7, -1.5), 3.4, Teal.at(62))
        .gear(xyz(0, 1, -1.5), xyz(0, 2.2, 0), 0.8, BRASS)
        .ring(xyz(0, 7, -1.5), xyz(0, 3.3, 0), 0.6, BRASS)
        .each(0..6, |gun, barrel| {
            let at = heading((f64::from(barrel) + turn) / 6.0) * 2.3;
            gun.rod(xyz(at.x, 6, at.y - 1.4), xyz(at.x, 29, at.y + 0.8), 0.95, STEEL)
        })
        .ring(xyz(0, 25, 0.4), xyz(0, 3, 0), 0.5, BRASS)
        .each(0..5, |gun, round| {
            let at = xyz(
                -4.0 - 1.1 * f64::from(round),
                3,
                -1.0 - 0.22 * f64::from(round * round) + turn * 0.4,
            );
            gun.rod(at, at + xyz(0, 4, 0), 0.65, COPPER)
        })
        .egg(xyz(0, 4, 1.8), xyz(0.9, 1.6, 0.4), Spark.at(70))
}

/// The rocket launcher.
fn mortar() -> Model {
    model()
        .block(xyz(0, -2, -3.4), xyz(4, 10, 4), WOOD)
        .ball(xyz(0, 4, -1.8), 3.5, COPPER)
        .ball(xyz(0, 0.4, -1.8), 1.2, BRASS)
        .rod(xyz(0, 4, -1.8), xyz(0, 24, 0.2), 3.4, COPPER)
        .each([5.0, 14.0], |gun, y| gun.ring(xyz(0, y, y / 10.0 - 2.2), xyz(0, 3.5, 0), 0.5, BRASS))
        .cone(xyz(0, 21, 0), xyz(0, 28, 0.7), (3.6, 5.2), Red.at(62))
        .rod(xyz(-4.4, 6, 0.8), xyz(-4.4, 7.4, 0.8), 1.7, BRASS)
        .egg(xyz(-4.4, 5.9, 0.8), xyz(1.2, 0.3, 1.2), Fire.at(78))
}

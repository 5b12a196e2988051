//! Lamps, trees and other things that stand about.

use super::effects::burst;
use super::{BRASS, COPPER, IRON, IVORY, Sheet, WOOD};
use crate::art::model::{Model, model, scattering};
use crate::art::palette::Ramp::*;
use crate::art::{Vec3, heading, xyz};

pub fn add(sheet: &mut Sheet) {
    sheet.still("TLMP", "ABCD", street_lamp());
    sheet.still("TRE1", "A", cypress());
    sheet.still("TRE2", "A", cherry_tree());
    sheet.still("COL2", "A", flower_urn());
    sheet.sequence("FCAN", "ABC", brazier);
    sheet.sequence("CEYE", "ABC", orrery);
    sheet.sequence("BAR1", "AB", boiler);
    sheet.sequence("BEXP", "AB", |age| {
        boiler(1.0).with(burst(14.0 * age + 6.0, 0.1, Fire).moved(xyz(0, 6, 26)))
    });
    sheet.sequence("BEXP", "CDE", |age| burst(44.0, age * 0.85, Fire).moved(xyz(0, 0, 34)));
}

fn street_lamp() -> Model {
    let paint = Teal.at(46);
    model()
        .cone(Vec3::ZERO, xyz(0, 0, 16), (7.5, 3), paint)
        .rod(xyz(0, 0, 14), xyz(0, 0, 78), 2, paint)
        .each([17, 66], |lamp, z| lamp.ball(xyz(0, 0, z), 3.6, BRASS))
        .cone(xyz(0, 0, 74), xyz(0, 0, 80), (2, 6), BRASS)
        .ball(xyz(0, 0, 87), 9, Fire.at(88))
        .cone(xyz(0, 0, 93), xyz(0, 0, 101), (8, 0.5), paint)
}

fn cypress() -> Model {
    model().rod(Vec3::ZERO, xyz(0, 0, 20), 3, WOOD).each(0..70, |tree, tuft| {
        let height = f64::from(tuft) / 70.0;
        let girth = 13.0 * (1.0 - height * height) * (0.6 + height * 3.0).min(1.0);
        let place = (heading(f64::from(tuft) * 0.382) * girth * 0.7).extend(24.0 + height * 112.0);
        let size = 2.5 + girth * 0.42;
        tree.egg(place, xyz(size, size, size * 2.2), Leaf.at(54).lighter(0.16 * height))
    })
}

fn cherry_tree() -> Model {
    let fork = xyz(3, 0, 42);
    model()
        .cone(Vec3::ZERO, fork, (6, 3.6), WOOD)
        .each([-24, 2, 26], |tree, x| tree.cone(fork, xyz(x, 0, 80), (3.4, 1.8), WOOD))
        .each(0..90, |tree, tuft| {
            let luck = scattering(tuft).normalize();
            let place = luck * xyz(42, 30, if luck.z > 0.0 { 34 } else { 14 }) + xyz(0, 0, 86);
            let size = 10.0 + 3.0 * scattering(tuft + 99).x;
            tree.ball(place, size, Rose.at(84).lighter(0.12 * luck.z))
        })
}

fn flower_urn() -> Model {
    model()
        .cone(Vec3::ZERO, xyz(0, 0, 8), (9, 4), Clay.at(76))
        .egg(xyz(0, 0, 18), xyz(12, 12, 12), Clay.at(76))
        .ring(xyz(0, 0, 27), xyz(0, 0, 11), 2, IVORY)
        .each(0..24, |urn, leaf| {
            let place = scattering(leaf).normalize() * xyz(10, 10, 6) + xyz(0, 0, 36);
            urn.ball(place, 5, Leaf.at(66)).ball(place * xyz(1.4, 1.4, 1.08), 2, Rose.at(92))
        })
}

fn brazier(age: f64) -> Model {
    model()
        .cone(Vec3::ZERO, xyz(0, 0, 24), (9, 2.5), IRON)
        .cone(xyz(0, 0, 23), xyz(0, 0, 33), (4, 13), BRASS)
        .each(0..9, |fire, tongue| {
            let luck = scattering(tongue + (age * 90.0) as i32);
            let root = (heading(f64::from(tongue) / 9.0) * 5.5).extend(33.0);
            let tip = root * xyz(0.6, 0.6, 1) + xyz(luck.x * 3.0, 0, 19.0 + luck.z * 8.0);
            fire.cone(root, tip, (5, 0.3), Fire.at(70).lighter(luck.y * 0.2))
        })
}

fn orrery(age: f64) -> Model {
    let centre = xyz(0, 0, 50);
    model()
        .cone(Vec3::ZERO, xyz(0, 0, 26), (11, 6), IVORY)
        .rod(xyz(0, 0, 26), xyz(0, 0, 34), 2, BRASS)
        .ball(centre, 6, Fire.at(84))
        .ring(centre, xyz(0, 17, 0), 1.3, BRASS)
        .pair(|orrery, side| orrery.ring(centre, xyz(side * 7.0, 6.0 * age, 12), 1, COPPER))
}

/// The exploding barrel.
fn boiler(heat: f64) -> Model {
    model()
        .rod(Vec3::ZERO, xyz(0, 0, 34), 11, Red.at(60))
        .egg(xyz(0, 0, 34), xyz(10.5, 10.5, 6), COPPER)
        .each([3, 32], |boiler, z| boiler.ring(xyz(0, 0, z), xyz(0, 0, 11), 1.4, BRASS))
        .ring(xyz(0, 10.5, 19), xyz(0, 5, 0), 1.3, BRASS)
        .egg(xyz(0, 10.5, 19), xyz(4.6, 1.6, 4.6), Fire.at(45).lighter(heat * 0.3))
}

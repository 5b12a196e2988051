//! Shots, sparks and explosions.

use super::{BRASS, STEEL, Sheet};
use crate::art::model::{Model, model, scattering};
use crate::art::palette::Ramp::{self, *};
use crate::art::{Vec3, heading, xyz};

pub fn add(sheet: &mut Sheet) {
    for (sprite, glow) in [("BAL1", Fire), ("BAL2", Dusk), ("BAL7", Spark)] {
        sheet.sequence(sprite, "AB", |age| {
            burst(10.0, 0.3, glow).ball(Vec3::ZERO, 7, glow.at(88)).turned(Vec3::Y, age * 140.0)
        });
        sheet.sequence(sprite, "CDE", |age| burst(14.0, 0.3 + age * 0.6, glow));
    }
    sheet.rotations("MISL", 'A', &rocket().with(flash(5.0).moved(xyz(0, -14, 0))));
    sheet.sequence("MISL", "BCD", |age| burst(44.0, age * 0.85, Fire));
    sheet.sequence("PUFF", "ABCD", |age| {
        burst(6.0, age * 0.8, if age < 0.3 { Fire } else { Slate })
    });
    // Automata shed sparks, not blood. Doom plays these frames backwards.
    sheet.sequence("BLUD", "CBA", |age| {
        model().each(0..10, |sparks, spark| {
            sparks.ball(
                scattering(spark) * (3.0 + age * 7.0),
                1.1,
                Fire.at(100).lighter(-age * 0.4),
            )
        })
    });
    sheet.sequence("TFOG", "ABCDEFGHIJ", |age| whirl(22.0, age));
    sheet.sequence("IFOG", "ABCDE", |age| whirl(10.0, age));
}

/// A ball of billows that swells, and by `age` 1 has broken up.
pub fn burst(radius: f64, age: f64, ramp: Ramp) -> Model {
    model().each(0..18, |burst, billow| {
        let luck = scattering(billow + 40);
        let place = luck.normalize() * radius * (0.25 + 0.7 * age) * (0.6 + 0.4 * luck.length());
        let size = radius * (0.52 - 0.42 * age) * (1.0 + 0.3 * luck.x);
        burst.ball(place, size.max(0.9), ramp.at(98).lighter(-0.6 * age + 0.12 * luck.y))
    })
}

/// The star of flame at a muzzle that points along y.
pub fn flash(radius: f64) -> Model {
    model().ball(Vec3::ZERO, radius * 0.55, Fire.at(98)).each(0..7, |flash, point| {
        let tip = heading(f64::from(point) / 7.0) * radius * (1.1 + 0.25 * scattering(point).x);
        flash.cone(Vec3::ZERO, xyz(tip.x, radius * 0.2, tip.y), (radius * 0.4, 0.05), Fire.at(72))
    })
}

pub fn rocket() -> Model {
    model()
        .rod(xyz(0, -10, 0), xyz(0, 5, 0), 3.4, STEEL)
        .cone(xyz(0, 5, 0), xyz(0, 13, 0), (4, 0.5), Red.at(70))
        .cone(xyz(0, -12, 0), xyz(0, -6, 0), (5, 3.2), BRASS)
}

/// A rising spiral of sparks.
fn whirl(radius: f64, age: f64) -> Model {
    model().each(0..24, |whirl, spark| {
        let height = f64::from(spark) / 24.0;
        let around = heading(height * 3.3 + age) * radius * (0.4 + 0.6 * age);
        let size = radius * 0.22 * (1.25 - age);
        let place = around.extend(radius * (0.2 + 2.6 * height));
        whirl.ball(place, size.max(0.9), Spark.at(100).lighter(-0.5 * age))
    })
}

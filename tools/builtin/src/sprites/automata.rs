//! The clockwork people of the island, and the player.

use super::effects::{burst, flash};
use super::{BRASS, COPPER, IRON, IVORY, STEEL, Sheet, WOOD};
use crate::art::model::{Model, model};
use crate::art::palette::Color;
use crate::art::palette::Ramp::*;
use crate::art::{Vec3, heading, wave, xyz};

#[derive(Clone, Copy, PartialEq)]
enum Pose {
    /// A quarter of the walk, from 0 to 3.
    Walk(u8),
    Ready,
    Raised,
    Strike,
    Hurt,
}
use Pose::*;

impl Pose {
    /// How far through the walk, in turns.
    fn phase(self) -> f64 {
        if let Walk(quarter) = self { f64::from(quarter) / 4.0 + 0.06 } else { 0.04 }
    }

    fn lean(self) -> f64 {
        match self {
            Hurt => 16.0,
            Raised => 6.0,
            Walk(_) | Ready | Strike => -2.0,
        }
    }
}

pub fn add(sheet: &mut Sheet) {
    let walk = [Walk(0), Walk(1), Walk(2), Walk(3)];
    let shooter = [&walk[..], &[Ready, Strike, Hurt]].concat();
    let thrower = [&walk[..], &[Ready, Raised, Strike, Hurt]].concat();
    let flier = [Walk(0), Ready, Raised, Strike, Hurt, Hurt];
    figure(sheet, "PLAY", &shooter, ["HIJKLMN", "OPQRSTUVW"], winder);
    figure(sheet, "POSS", &shooter, ["HIJKL", "MNOPQRSTU"], |pose| guard(pose, Blue.at(66), 1.3));
    figure(sheet, "SPOS", &shooter, ["HIJKL", "MNOPQRSTU"], |pose| guard(pose, Red.at(66), 3.6));
    figure(sheet, "TROO", &thrower, ["IJKLM", "NOPQRSTU"], stoker);
    figure(sheet, "SARG", &thrower, ["IJKLMN", ""], snapper);
    figure(sheet, "HEAD", &flier, ["GHIJKL", ""], watcher);
    let giant = [&walk[..], &[Raised, Raised, Strike, Hurt]].concat();
    figure(sheet, "BOSS", &giant, ["IJKLMNO", ""], regulator);
}

/// Adds the poses as frames from A on, then a plain death and a violent one.
fn figure(
    sheet: &mut Sheet,
    sprite: &str,
    poses: &[Pose],
    deaths: [&str; 2],
    build: impl Fn(Pose) -> Model,
) {
    for (frame, &pose) in ('A'..).zip(poses) {
        sheet.rotations(sprite, frame, &build(pose));
    }
    for (frames, scatter, stages) in [(deaths[0], 15.0, 5.0), (deaths[1], 26.0, 3.0)] {
        sheet.sequence(sprite, frames, |age| {
            // Frames share pictures, to keep the file small.
            let age = (age * stages).ceil() / stages;
            let wreck = build(Hurt).wrecked(age, scatter);
            let fire = burst(scatter, age * 1.3, Fire).moved(xyz(0, 10, 36));
            if age < 0.7 { wreck.with(fire) } else { wreck }
        });
    }
}

fn legs(pose: Pose, hip: Vec3, radius: f64, cloth: Color, boot: Color) -> Model {
    model().pair(|legs, side| {
        let swing = heading(pose.phase()) * side;
        let lift = if matches!(pose, Walk(_)) { swing.x.max(0.0) * hip.z * 0.2 } else { 0.0 };
        let ankle = xyz(hip.x * side * 1.1, swing.y * hip.z * 0.38, radius + lift);
        let top = hip.with_x(hip.x * side);
        legs.limb([top, top.midpoint(ankle) + xyz(0, 1.5 + lift, 0), ankle], radius, cloth).block(
            ankle + xyz(0, radius * 0.6, 0),
            xyz(2.5, 3.8, 2) * radius,
            boot,
        )
    })
}

/// The key in an automaton's back, which turns as it walks.
fn winding_key(pose: Pose, at: Vec3) -> Model {
    model()
        .rod(Vec3::ZERO, xyz(0, -9, 0), 1.4, BRASS)
        .pair(|key, side| key.ring(xyz(side * 4.6, -10, 0), xyz(0, 0, 3.6), 1.4, BRASS))
        .turned(Vec3::Y, pose.phase() * 180.0 + 45.0)
        .moved(at)
}

/// Two arms and a long gun, carried across the chest or aimed.
fn gun_arms(pose: Pose, sleeve: Color, bore: f64) -> Model {
    let aiming = matches!(pose, Ready | Strike);
    let (grip, along) = if aiming {
        (xyz(3, 10, 43), Vec3::Y)
    } else {
        (xyz(6, 9, 32), xyz(-0.75, 0.25, 0.6 + 0.08 * wave(pose.phase())))
    };
    let arms = model()
        .rod(grip - along * 6.0, grip + along * 10.0, 2.3, WOOD)
        .cone(
            grip + along * 8.0,
            grip + along * 25.0,
            (1.4, bore + 0.4),
            if bore > 2.0 { BRASS } else { STEEL },
        )
        .pair(|arms, side| {
            let hand = grip + along * (5.0 - 5.0 * side);
            arms.limb([xyz(side * 11.0, 0, 46), xyz(side * 13.0, 5, 37), hand], 2.8, sleeve)
                .ball(hand, 3, IVORY)
        });
    if pose == Strike { arms.with(flash(6.0 + bore).moved(grip + along * 29.0)) } else { arms }
}

/// A tin soldier.
fn guard(pose: Pose, coat: Color, bore: f64) -> Model {
    let body = model()
        .cone(xyz(0, 0, 29), xyz(0, 0, 49), (7, 9.5), coat)
        .cone(xyz(0, 0, 23), xyz(0, 0, 31), (9.5, 7), coat)
        .ring(xyz(0, 0, 31), xyz(0, 0, 6.8), 1.5, BRASS)
        .pair(|body, side| {
            body.rod(xyz(side * 6.0, 6.8, 48), xyz(side * -4.0, 6.6, 33), 1.3, IVORY)
                .egg(xyz(side * 11.0, 0, 48), xyz(5, 4.5, 2.8), BRASS)
                .ball(xyz(side * 2.7, 5.4, 54.5), 1.7, Fire.at(55))
        })
        .ball(xyz(0, 0, 54), 6.4, STEEL)
        .cone(xyz(0, 0, 57), xyz(0, -0.5, 68), (6.2, 7.4), Slate.at(26))
        .egg(xyz(0, 4, 57.5), xyz(6, 5.5, 1), BRASS)
        .ball(xyz(0, 6, 63), 2, BRASS)
        .egg(xyz(0, 4, 70), xyz(2, 2, 4), coat)
        .with(winding_key(pose, xyz(0, -7, 41)))
        .with(gun_arms(pose, coat, bore));
    legs(pose, xyz(4.5, 0, 26), 3.1, IVORY, IRON).with(body.leaning(26, pose.lean()))
}

/// The player. Doom recolours the green for the second, third and fourth.
fn winder(pose: Pose) -> Model {
    let coat = Leaf.at(72);
    let body = model()
        .block(xyz(0, 0, 39), xyz(19, 13, 22), coat)
        .cone(xyz(0, 0, 20), xyz(0, 0, 31), (11, 8), coat)
        .block(xyz(0, 0, 31), xyz(20, 15, 3), WOOD)
        .pair(|body, side| {
            body.ball(xyz(side * 11.0, 0, 47), 4.6, coat)
                .rod(xyz(side * 4.0, -9, 33), xyz(side * 4.0, -9, 50), 3.8, COPPER)
                .egg(xyz(side * 2.6, 7.3, 57.5), xyz(1.4, 1, 1.9), Spark.at(85))
        })
        .ball(xyz(0, 0, 57), 8, BRASS)
        .egg(xyz(0, 4, 57), xyz(6.3, 4.2, 5), Slate.at(16))
        .with(gun_arms(pose, coat, 1.6));
    legs(pose, xyz(4.8, 0, 26), 3.5, IRON, WOOD).with(body.leaning(26, pose.lean()))
}

/// Arms that swing, or wind up and throw a ball of light with the right hand.
fn throwing_arms(pose: Pose, shoulder: Vec3, radius: f64, shot: Color) -> Model {
    model().pair(|arms, side| {
        let swing = -side * wave(pose.phase());
        let (elbow, hand) = match pose {
            Ready if side > 0.0 => (xyz(8, -2, -3), xyz(10, 2, 9)),
            Raised if side > 0.0 => (xyz(6, -3, 8), xyz(3, -5, 19)),
            Strike if side > 0.0 => (xyz(1, 10, 0), xyz(-8, 21, -2)),
            Hurt => (xyz(7, 2, -3), xyz(11, 6, 6)),
            _ => (xyz(5, swing * 4.0, -9), xyz(4, 5.0 + swing * 9.0, -18)),
        };
        let joints =
            [Vec3::ZERO, elbow, hand].map(|at| (shoulder + at * radius / 2.6) * xyz(side, 1, 1));
        let arms = arms.limb(joints, radius, IRON).ball(joints[0], radius * 1.8, BRASS);
        if side > 0.0 && matches!(pose, Ready | Raised) {
            arms.ball(joints[2], radius * 2.6, shot)
        } else {
            arms.ball(joints[2], radius * 1.7, COPPER)
        }
    })
}

/// A walking stove that throws its own coals.
fn stoker(pose: Pose) -> Model {
    let body = model()
        .egg(xyz(0, 0, 33), xyz(15, 13.5, 16), COPPER)
        .ring(xyz(0, 0, 43), xyz(0, 0, 11), 1.6, IRON)
        .egg(xyz(0, 10, 31), xyz(8, 4.5, 8), Fire.at(68))
        .ring(xyz(0, 12, 31), xyz(0, 8, 0), 1.7, IRON)
        .each([-3, 0, 3], |body, x| body.rod(xyz(x, 14.4, 24), xyz(x, 14.4, 38), 0.7, IRON))
        .egg(xyz(0, 1, 50), xyz(9, 8.5, 8), IRON)
        .pair(|body, side| body.egg(xyz(side * 3.8, 8, 52), xyz(2.4, 1.5, 1.7), Fire.at(85)))
        .rod(xyz(0, 0, 55), xyz(0, -1, 64), 3.4, COPPER)
        .cone(xyz(0, -1, 63), xyz(0, -1.3, 67), (3.4, 5.6), BRASS)
        .egg(xyz(wave(pose.phase()), -1.5, 68.5), xyz(3, 3, 4), Fire.at(60))
        .with(winding_key(pose, xyz(0, -12, 35)))
        .with(throwing_arms(pose, xyz(14, 0, 42), 2.4, Fire.at(72)));
    legs(pose, xyz(7, 0, 21), 3.0, IRON, COPPER).with(body.leaning(22, pose.lean()))
}

/// A pair of wind-up jaws on legs.
fn snapper(pose: Pose) -> Model {
    let gape = match pose {
        Walk(quarter) => 14.0 + 12.0 * f64::from(quarter % 2),
        Ready | Hurt => 34.0,
        Raised => 52.0,
        Strike => 5.0,
    };
    let jaw = |up: f64| {
        model()
            .egg(xyz(0, 15, up * 6.0), xyz(20, 22, 7.5 + up * 1.5), Red.at(68))
            .ring(xyz(0, 16, up * 3.0), xyz(0, 0, 18.5), 2, BRASS)
            .each(-4..=4, |jaw, tooth| {
                let around = heading(0.25 + (f64::from(tooth) + up * 0.25) * 0.058) * 17.5;
                let root = xyz(around.x, 16.0 + around.y, up * 2.0);
                jaw.cone(root, root - xyz(0, 0, up * 8.0), (3, 0.5), IVORY)
            })
    };
    let skull = jaw(1.0).pair(|skull, side| {
        skull.ball(xyz(side * 9.0, 21, 14), 5.5, BRASS).ball(
            xyz(side * 9.3, 24.5, 14),
            3.4,
            Fire.at(80),
        )
    });
    let head = skull
        .turned(Vec3::X, gape * 0.6)
        .with(jaw(-1.0).turned(Vec3::X, gape * -0.4))
        .egg(xyz(0, 9, 0), xyz(14, 12, 6), Slate.at(12))
        .pair(|head, side| head.gear(xyz(side * 17.0, 2, 0), xyz(7, 0, 0), 4, STEEL))
        .with(winding_key(pose, xyz(0, -6, 2)));
    legs(pose, xyz(10, -2, 25), 3.6, IRON, BRASS)
        .with(head.moved(xyz(0, -13, 35)).leaning(25, pose.lean()))
}

/// A flying eye in a ring of teeth.
fn watcher(pose: Pose) -> Model {
    let (iris, glare) = match pose {
        Ready => (9.5, 70),
        Raised => (10.5, 82),
        Strike => (12.5, 100),
        Hurt => (5.0, 40),
        Walk(_) => (8.5, 58),
    };
    model()
        .ball(Vec3::ZERO, 23, Teal.at(70))
        .gear(xyz(0, -2, 0), xyz(0, 28, 0), 5, BRASS)
        .ball(xyz(0, 9, 0), 17, IVORY)
        .ring(xyz(0, 17, 0), xyz(0, 15.5, 0), 2.2, BRASS)
        .egg(xyz(0, 23, 0), xyz(iris, 5, iris), Dusk.at(glare))
        .egg(xyz(0, 27, 0), xyz(2.4, 2, iris * 0.65), Slate.at(8))
        .ring(xyz(0, -2, 35), xyz(0, 4, 0), 1.5, STEEL)
        .with(winding_key(pose, xyz(0, -22, 0)))
        .turned(Vec3::X, pose.lean())
        .moved(xyz(0, 0, 34))
}

/// A long-case clock that has got up and walked.
fn regulator(pose: Pose) -> Model {
    let bob = xyz(5.0 * wave(pose.phase()), 10, 42);
    let body = model()
        .block(xyz(0, 0, 50), xyz(30, 18, 36), Slate.at(34))
        .block(xyz(0, 8, 49), xyz(19, 3, 26), Spark.at(25))
        .rod(xyz(0, 10, 62), bob, 1, BRASS)
        .egg(bob, xyz(4.5, 1.5, 4.5), BRASS)
        .each([33, 66], |body, z| body.block(xyz(0, 0, z), xyz(35, 22, 4), BRASS))
        .rod(xyz(0, -8, 79), xyz(0, 8, 79), 13, Red.at(56))
        .ring(xyz(0, 8, 79), xyz(0, 12, 0), 2, BRASS)
        .egg(xyz(0, 8, 79), xyz(11.5, 2, 11.5), IVORY)
        .pair(|body, side| {
            body.rod(xyz(0, 10.5, 79), xyz(side * 8.0, 10, 85), 1.1, Slate.at(12))
                .ball(xyz(side * 4.8, 9.5, 78), 2.3, Fire.at(30))
                .egg(xyz(side * 11.0, 0, 91), xyz(6.5, 6.5, 4.5), BRASS)
                .rod(xyz(side * 13.0, 9, 35), xyz(side * 13.0, 9, 64), 2, COPPER)
        })
        .with(winding_key(pose, xyz(0, -9, 52)))
        .with(throwing_arms(pose, xyz(19, 0, 62), 3.6, Spark.at(80)));
    legs(pose, xyz(9, 0, 33), 4.6, IRON, BRASS).with(body.leaning(33, pose.lean() * 0.7))
}

//! The mixer.

use std::f64::consts::FRAC_PI_2;

use tictape::doom::audio::Mixer;
use tictape::doom::render::{Camera, Viewpoint};

use crate::studio::{self, Take};

const RATE: usize = 22_050;

/// A mixer that has just heard a pistol shot at the origin.
fn after_a_shot(listener: Viewpoint, speed: f64) -> Mixer {
    let mut take = Take::new(&[&studio::iwad(&studio::room())], "22 fire");
    let mut mixer = Mixer::new(take.game.content().clone(), RATE as u32);
    mixer.set_speed(speed);
    for _ in 0..22 {
        mixer.hear(&take.play(1).game, listener);
    }
    mixer
}

fn levels(mut mixer: Mixer) -> [i16; 2] {
    let mut pair = [1; 2];
    mixer.mix(&mut pair);
    pair
}

fn heard_from(x: f64, yaw: f64) -> [i16; 2] {
    levels(after_a_shot(Viewpoint::Free(Camera { x, yaw, ..Camera::default() }), 1.0))
}

#[test]
fn sounds_fade_with_distance() {
    let [own, _] = levels(after_a_shot(Viewpoint::Player(0), 1.0));
    assert!(own > 10_000);
    assert_eq!(heard_from(-150.0, 0.0), [own; 2]);
    assert_eq!(heard_from(-700.0, 0.0), [own / 2; 2]);
    assert_eq!(heard_from(-1300.0, 0.0), [0; 2]);
}

#[test]
fn a_sound_on_the_left_is_louder_in_the_left_ear() {
    let [left, right] = heard_from(300.0, FRAC_PI_2);
    assert!(left > 4 * right && right > 0, "{left} {right}");
    assert_eq!(heard_from(300.0, -FRAC_PI_2), [right, left]);
}

#[test]
fn slow_motion_stretches_sounds_and_fast_play_does_not_squeeze_them() {
    let tenths_of_a_second = |speed| {
        let mut samples = vec![0; 2 * 2 * RATE];
        after_a_shot(Viewpoint::Player(0), speed).mix(&mut samples);
        (samples.iter().filter(|&&sample| sample != 0).count() * 10 + RATE) / (2 * RATE)
    };
    assert_eq!([1.0, 4.0, 0.5, 0.01].map(tenths_of_a_second), [5, 5, 10, 10]);
    assert_eq!([20.0, f64::INFINITY, 0.0, -1.0, f64::NAN].map(tenths_of_a_second), [0; 5]);
}

#[test]
fn a_reset_or_no_volume_is_silence() {
    let (mut reset, mut muted) = [1.0; 2].map(|x| after_a_shot(Viewpoint::Player(0), x)).into();
    reset.reset();
    muted.set_volume(0.0);
    assert_eq!([levels(reset), levels(muted)], [[0; 2]; 2]);
}

//! The free camera. It flies in real time, through walls, whatever the game is doing.

use std::f64::consts::TAU;

use super::keys::Control;
use super::steering::{MOUSE_TURN, Steering};
use crate::doom::render::Camera;

/// Map units a second: about as fast as a player runs.
const SPEED: f64 = 500.0;
const BOOST: f64 = 3.0;
/// Radians a second.
const KEY_TURN: f64 = 2.5;
/// The picture is sheared, not turned, to look up and down, which only looks right this far.
const MOST_PITCH: f64 = 0.6;
/// Maps end here.
const EDGE: f64 = 32_000.0;

pub fn steer(camera: &mut Camera, steering: &mut Steering, seconds: f64) {
    let axis = |positive, negative| f64::from(steering.axis(positive, negative)) * seconds;
    let speed = if steering.is_on(Control::Run) { SPEED * BOOST } else { SPEED };
    let ahead = axis(Control::Forward, Control::Back) * speed;
    let left = axis(Control::StrafeLeft, Control::StrafeRight) * speed;
    let up = axis(Control::Rise, Control::Sink) * speed / 2.0;
    let key_turn = axis(Control::TurnLeft, Control::TurnRight) * KEY_TURN;
    let (right, down) = steering.take_mouse();
    let radians = |counts: f64| counts * MOUSE_TURN / 65_536.0 * TAU;
    camera.yaw += key_turn - radians(right);
    camera.pitch = (camera.pitch - radians(down)).clamp(-MOST_PITCH, MOST_PITCH);
    let (sin, cos) = camera.yaw.sin_cos();
    camera.x = (camera.x + ahead * cos - left * sin).clamp(-EDGE, EDGE);
    camera.y = (camera.y + ahead * sin + left * cos).clamp(-EDGE, EDGE);
    camera.z = (camera.z + up + ahead * camera.pitch).clamp(-EDGE, EDGE);
}

#[test]
fn it_flies_where_it_looks() {
    let mut steering = Steering::new(true);
    steering.press(super::keys::Button::WheelUp, Control::Forward);
    steering.move_mouse(-2048.0, 0.0);
    let mut camera = Camera { x: 0.0, y: 0.0, z: 0.0, yaw: 0.0, pitch: 0.0 };
    steer(&mut camera, &mut steering, 0.5);
    assert_eq!([camera.x, camera.y, camera.z].map(f64::round), [0.0, 250.0, 0.0]);
}

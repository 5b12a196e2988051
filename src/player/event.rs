//! What the user does to the window.

use std::path::PathBuf;

use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::mouse::MouseWheelDirection;

use super::keys::{Button, Modifier, key_named};

/// A key or a button going down.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    /// By its place on the keyboard.
    pub button: Button,
    /// By what is written on it, which differs on other layouts than the US one.
    pub label: Button,
    pub modifier: Option<Modifier>,
    /// Whether it has been down for a while.
    pub is_repeat: bool,
}

impl Press {
    pub fn of(button: Button) -> Self {
        Self { button, label: button, modifier: None, is_repeat: false }
    }
}

/// One thing that happened to the window.
#[derive(Clone, Debug)]
pub enum Event {
    Press(Press),
    Release(Button),
    Typed(char),
    /// Where the pointer is, in pixels, and how far the mouse went.
    Motion {
        to: (i32, i32),
        by: (i32, i32),
    },
    PointerLeft,
    FocusLost,
    /// What was drawn is gone, or is of the wrong size.
    Exposed,
    Dropped(PathBuf),
    Closed,
}

/// Adds what one of SDL's events comes to.
pub fn translate(event: SdlEvent, events: &mut Vec<Event>) {
    match event {
        SdlEvent::KeyDown { scancode: Some(place), keycode, keymod, repeat, .. } => {
            events.push(Event::Press(Press {
                button: Button::Key(place),
                label: Button::Key(label(place, keycode)),
                modifier: modifier(keymod),
                is_repeat: repeat,
            }));
        }
        SdlEvent::KeyUp { scancode: Some(place), .. } => {
            events.push(Event::Release(Button::Key(place)))
        }
        SdlEvent::TextInput { text, .. } => events.extend(text.chars().map(Event::Typed)),
        SdlEvent::MouseMotion { x, y, xrel, yrel, .. } => {
            events.push(Event::Motion { to: (x, y), by: (xrel, yrel) });
        }
        SdlEvent::MouseButtonDown { mouse_btn, x, y, .. } => events.extend([
            Event::Motion { to: (x, y), by: (0, 0) },
            Event::Press(Press::of(Button::Mouse(mouse_btn as u8))),
        ]),
        SdlEvent::MouseButtonUp { mouse_btn, .. } => {
            events.push(Event::Release(Button::Mouse(mouse_btn as u8)))
        }
        SdlEvent::MouseWheel { y, direction, .. } if y != 0 => {
            let is_up = (y > 0) != (direction == MouseWheelDirection::Flipped);
            let wheel = if is_up { Button::WheelUp } else { Button::WheelDown };
            events.extend([Event::Press(Press::of(wheel)), Event::Release(wheel)]);
        }
        SdlEvent::Window { win_event, .. } => events.push(match win_event {
            WindowEvent::FocusLost | WindowEvent::Minimized => Event::FocusLost,
            WindowEvent::Leave => Event::PointerLeft,
            _ => Event::Exposed,
        }),
        SdlEvent::DropFile { filename, .. } => events.push(Event::Dropped(filename.into())),
        SdlEvent::Quit { .. } => events.push(Event::Closed),
        _ => {}
    }
}

/// The US key that has the same writing. Letters of other scripts go by their place.
fn label(place: Scancode, writing: Option<Keycode>) -> Scancode {
    writing.and_then(|writing| key_named(&writing.name())).unwrap_or(place)
}

fn modifier(held: Mod) -> Option<Modifier> {
    let modifiers = [
        (Mod::LALTMOD | Mod::RALTMOD, Modifier::Alt),
        (Mod::LCTRLMOD | Mod::RCTRLMOD, Modifier::Ctrl),
        (Mod::LSHIFTMOD | Mod::RSHIFTMOD, Modifier::Shift),
    ];
    modifiers.into_iter().find(|(bits, _)| held.intersects(*bits)).map(|(_, modifier)| modifier)
}

#[test]
fn a_key_is_labelled_by_its_writing_where_a_us_keyboard_has_that() {
    assert_eq!(label(Scancode::A, Some(Keycode::Q)), Scancode::Q);
    assert_eq!(label(Scancode::A, Keycode::from_i32('ф' as i32)), Scancode::A);
    assert_eq!(label(Scancode::A, Keycode::from_name("AudioRewind")), Scancode::A);
}

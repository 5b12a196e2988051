//! From keys and the mouse to one command a tic.

use super::keys::{Button, Control};
use crate::doom::demo::Command;
use crate::doom::math::Angle;
use crate::doom::rules::Weapon;
use crate::doom::sim::Player;

/// Walking, then running.
const FORWARD: [i32; 2] = [25, 50];
const SIDEWAYS: [i32; 2] = [24, 40];
const TURN: [i32; 2] = [640, 1280];
/// A turn by key starts slowly, for aiming.
const FIRST_TURN: i32 = 320;
const SLOW_TURN_TICS: u32 = 6;
/// The most that vanilla's input can ask for in either direction.
const MOST_THRUST: i32 = 50;
/// In 65,536ths of a circle for each count of the mouse, as vanilla has it.
pub const MOUSE_TURN: f64 = 8.0;
const MOUSE_STRAFE: f64 = 2.0;

/// The state of the controls.
#[derive(Default)]
pub struct Steering {
    held: Vec<(Button, Control)>,
    /// Pressed since the last command, so that a tap between two tics is not lost.
    tapped: Vec<Control>,
    /// Counts of the mouse, rightwards and downwards, that are not yet in a command.
    mouse: (f64, f64),
    turning_tics: u32,
    /// What rounding took from turns by key, to be made up later.
    key_remainder: i32,
    /// The keys' part in the last command's turn.
    key_turn: i16,
    always_run: bool,
}

impl Steering {
    pub fn new(always_run: bool) -> Self {
        Self { always_run, ..Self::default() }
    }

    /// A key that repeats counts once.
    pub fn press(&mut self, button: Button, control: Control) {
        if !self.held.contains(&(button, control)) {
            self.held.push((button, control));
            self.tapped.push(control);
        }
    }

    pub fn release(&mut self, button: Button) {
        self.held.retain(|(held, _)| *held != button);
    }

    /// Forgets everything, as the keys may be let go where we cannot see it.
    pub fn release_all(&mut self) {
        *self = Self::new(self.always_run);
    }

    pub fn move_mouse(&mut self, right: f64, down: f64) {
        self.mouse = (self.mouse.0 + right, self.mouse.1 + down);
    }

    /// Takes the mouse's movement and forgets the taps: the free camera's turn at the controls.
    pub fn take_mouse(&mut self) -> (f64, f64) {
        self.tapped.clear();
        std::mem::take(&mut self.mouse)
    }

    pub fn is_on(&self, control: Control) -> bool {
        self.tapped.contains(&control) || self.held.iter().any(|(_, held)| *held == control)
    }

    /// 1, 0 or -1.
    pub fn axis(&self, positive: Control, negative: Control) -> i32 {
        i32::from(self.is_on(positive)) - i32::from(self.is_on(negative))
    }

    /// The command for the next tic, as a demo can hold it.
    pub fn command(&mut self, player: &Player, longtics: bool) -> Command {
        let gait = usize::from(self.is_on(Control::Run) != self.always_run);
        let leftwards = self.axis(Control::TurnLeft, Control::TurnRight);
        self.turning_tics = if leftwards == 0 { 0 } else { self.turning_tics.saturating_add(1) };
        let mut side = self.axis(Control::StrafeRight, Control::StrafeLeft) * SIDEWAYS[gait];
        self.key_turn = 0;
        if self.is_on(Control::Strafe) {
            let slide = (std::mem::take(&mut self.mouse.0) * MOUSE_STRAFE) as i32;
            side = slide.saturating_add(side - leftwards * SIDEWAYS[gait]);
        } else if leftwards != 0 {
            let speed = if self.turning_tics < SLOW_TURN_TICS { FIRST_TURN } else { TURN[gait] };
            let wanted = leftwards * speed + self.key_remainder;
            self.key_turn = recordable(wanted.into(), longtics);
            self.key_remainder = wanted - i32::from(self.key_turn);
        }
        let mouse_turn = self.mouse_turn(longtics);
        self.mouse = (self.mouse.0 + f64::from(mouse_turn) / MOUSE_TURN, 0.0);
        let command = Command {
            forward: (self.axis(Control::Forward, Control::Back) * FORWARD[gait]) as i8,
            side: side.clamp(-MOST_THRUST, MOST_THRUST) as i8,
            turn: self.key_turn.wrapping_add(mouse_turn),
            buttons: self.buttons(player),
        };
        self.tapped.clear();
        command
    }

    /// What to add to the player's newest angle, `fraction` of the way through a tic. The mouse is
    /// shown as it is at this moment, ahead of the game, and a turn by key is spread over its tic.
    pub fn view_lead(&self, fraction: f64, longtics: bool) -> Angle {
        let lead =
            f64::from(self.mouse_turn(longtics)) - f64::from(self.key_turn) * (1.0 - fraction);
        Angle((lead * 65_536.0) as i32 as u32)
    }

    fn mouse_turn(&self, longtics: bool) -> i16 {
        let counts = if self.is_on(Control::Strafe) { 0.0 } else { self.mouse.0 };
        recordable(-counts * MOUSE_TURN, longtics)
    }

    fn buttons(&self, player: &Player) -> u8 {
        let bit = |control, bit| if self.is_on(control) { bit } else { 0 };
        let change = |key: usize| Command::CHANGE_WEAPON | (key as u8) << Command::WEAPON_SHIFT;
        bit(Control::Fire, Command::FIRE)
            | bit(Control::Use, Command::USE)
            | self.weapon_key(player).map_or(0, change)
    }

    /// Only a fresh press counts: held, a key with two weapons would swap them for ever.
    fn weapon_key(&self, player: &Player) -> Option<usize> {
        let keys = Control::WEAPONS.len();
        let in_hand = key_of(player.next_weapon.unwrap_or(player.weapon));
        let has_weapon =
            |key: &usize| Weapon::ALL.iter().any(|&it| player.owns(it) && key_of(it) == *key);
        let mut others = (1..keys).map(|distance| (in_hand + distance) % keys).filter(has_weapon);
        self.tapped.iter().rev().find_map(|control| match control {
            Control::NextWeapon => others.next(),
            Control::PreviousWeapon => others.next_back(),
            _ => Control::WEAPONS.iter().position(|weapon| weapon == control),
        })
    }
}

/// The number that asks for a weapon: its key, less one.
fn key_of(weapon: Weapon) -> usize {
    match weapon {
        Weapon::Chainsaw => Weapon::Fist as usize,
        Weapon::SuperShotgun => Weapon::Shotgun as usize,
        other => other as usize,
    }
}

/// The nearest turn that fits a command. Under half a circle, so that it keeps its direction.
fn recordable(turn: f64, longtics: bool) -> i16 {
    let turn = turn.round().clamp(-28_672.0, 28_672.0) as i16;
    Command { turn, ..Command::default() }.as_recorded(longtics).turn
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holding(controls: &[Control]) -> Steering {
        let mut steering = Steering::new(true);
        for (number, control) in (0..).zip(controls) {
            steering.press(Button::Mouse(number), *control);
        }
        steering
    }

    fn next(steering: &mut Steering) -> Command {
        steering.command(&Player::default(), false)
    }

    #[test]
    fn thrust_is_vanillas() {
        use Control::*;
        for (controls, thrust) in [
            (&[Forward, StrafeLeft][..], (50, -40)),
            (&[Back, StrafeRight, Run], (-25, 24)),
            (&[Forward, Back], (0, 0)),
            (&[Forward, StrafeRight, Strafe, TurnRight], (50, 50)),
        ] {
            let command = next(&mut holding(controls));
            assert_eq!(((command.forward, command.side), command.turn), (thrust, 0));
        }
    }

    #[test]
    fn a_tap_between_two_tics_counts_once() {
        let mut steering = holding(&[Control::Fire]);
        steering.release(Button::Mouse(0));
        assert_eq!([next(&mut steering).buttons, next(&mut steering).buttons], [Command::FIRE, 0]);
    }

    #[test]
    fn rounding_loses_none_of_a_turn() {
        let (mut by_mouse, mut by_key) = (holding(&[]), holding(&[Control::TurnLeft]));
        let mut totals = (0, 0);
        for _ in 0..64 {
            by_mouse.move_mouse(3.0, 0.0);
            let lead = by_mouse.view_lead(1.0, false);
            let turn = next(&mut by_mouse).turn;
            assert_eq!((turn % 256, i32::from(turn) << 16), (0, lead.signed()));
            totals = (totals.0 + i32::from(turn), totals.1 + i32::from(next(&mut by_key).turn));
        }
        assert_eq!(totals.0, -64 * 3 * 8);
        assert!((totals.1 - (5 * 320 + 59 * 1280)).abs() <= 128);
    }

    #[test]
    fn the_wheel_goes_to_weapons_that_are_owned() {
        let mut player = Player { weapon: Weapon::Pistol, ..Player::default() };
        for weapon in [Weapon::Fist, Weapon::Pistol, Weapon::SuperShotgun, Weapon::Bfg] {
            player.weapons[weapon as usize] = true;
        }
        let asked = |control| holding(&[control]).weapon_key(&player);
        assert_eq!(asked(Control::NextWeapon), Some(2));
        assert_eq!(asked(Control::PreviousWeapon), Some(0));
        assert_eq!(asked(Control::Weapon7), Some(6));
    }
}

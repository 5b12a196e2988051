//! A scripted player: follows a route, and stops to fight what it sees.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use glam::DVec2;
use tictape::doom::demo::Command;
use tictape::doom::game::Game;
use tictape::doom::rules::Weapon;
use tictape::doom::sim::{Actor, Player, SectorState};

use crate::routes::{Route, Step};
use crate::senses::{Senses, place};

/// A step that takes longer than this has gone wrong.
const PATIENCE_TICS: u32 = 700;
/// Radians a tic.
const FASTEST_TURN: f64 = 0.2;

pub struct Pilot {
    slot: usize,
    /// What is left of the route.
    route: VecDeque<Step>,
    /// Tics spent on its first step.
    tics_on_step: u32,
    /// Tics before setting off.
    delay: u32,
    /// Tics in each sidestep of a fight.
    dodge_tics: u32,
    last_seen: Option<(DVec2, SectorState)>,
}

impl Pilot {
    pub fn new(slot: usize, route: Route, seed: u32) -> Self {
        let delay = 15 + seed % 19 + slot as u32 * 24;
        let route = route.concat().into();
        Self { slot, route, tics_on_step: 0, delay, dodge_tics: 14 + seed % 11, last_seen: None }
    }

    pub fn has_arrived(&self) -> bool {
        self.route.is_empty()
    }

    /// The next tic's input, or `None` if it is stuck.
    pub fn command(&mut self, game: &Game) -> Option<Command> {
        let (level, map) = game.level()?;
        let senses = Senses { level, map, body: game.body(self.slot)? };
        let time = level.time() as u32;
        let Some(&step) = self.route.front().filter(|_| time >= self.delay) else {
            return Some(Command::default());
        };
        self.tics_on_step += 1;
        let command = match senses.enemy().filter(|_| !matches!(step, Step::Dash(..))) {
            Some(enemy) => self.fight(&senses, game.player(self.slot), enemy, step.point()),
            // Teleporting kills whoever is still at the other end.
            None if matches!(step, Step::Pad(..)) && self.tics_on_step < self.slot as u32 * 140 => {
                steer(&senses, step.point() - senses.here(), DVec2::ZERO)
            }
            None => self.travel(&senses, step),
        };
        self.note_progress(&senses, step, command);
        (self.tics_on_step < PATIENCE_TICS).then_some(command.as_recorded(false))
    }

    fn note_progress(&mut self, senses: &Senses, step: Step, command: Command) {
        let distance = senses.here().distance(step.point());
        let done = match step {
            Step::To(..) | Step::Dash(..) => {
                distance < 28.0 && !senses.is_barred(senses.sector_at(step.point()))
            }
            Step::Pad(..) => {
                self.last_seen.is_some_and(|(was, _)| was.distance(senses.here()) > 64.0)
            }
            Step::Lever(..) => command.buttons & Command::USE != 0,
        };
        self.last_seen = Some((senses.here(), senses.sector_at(step.point())));
        if done {
            self.route.pop_front();
            self.tics_on_step = 0;
        }
    }

    fn travel(&self, senses: &Senses, step: Step) -> Command {
        let way = step.point() - senses.here();
        let ahead = senses.sector_at(step.point());
        let (pushes, reach) = match step {
            Step::Lever(..) => (true, 52.0),
            _ => (
                senses.is_barred(ahead) && self.last_seen.is_some_and(|(_, was)| was == ahead),
                84.0,
            ),
        };
        let presses = pushes
            && way.length() < reach
            && senses.facing().angle_to(way).abs() < 0.3
            && self.tics_on_step.is_multiple_of(4);
        let speed = (way.length() / 14.0).clamp(5.0, 11.0);
        let buttons = if presses { Command::USE } else { 0 };
        Command { buttons, ..steer(senses, way, way.normalize_or_zero() * speed) }
    }

    fn fight(&self, senses: &Senses, player: &Player, enemy: &Actor, goal: DVec2) -> Command {
        let target = place(enemy.position) - senses.here();
        let (range, towards) = (target.length(), target.normalize_or_zero());
        let dodge = if (senses.level.time() as u32 / self.dodge_tics).is_multiple_of(2) {
            1.0
        } else {
            -1.0
        };
        let advance = match range {
            ..130.0 => towards * -5.0,
            ..260.0 => DVec2::ZERO,
            _ => (goal - senses.here()).normalize_or_zero() * 5.0,
        };
        let aimed =
            senses.facing().angle_to(target).abs() < (enemy.radius.to_f64() / range).max(0.03);
        let weapon = best_weapon(player, enemy, range);
        let buttons = if weapon != player.next_weapon.unwrap_or(player.weapon) {
            Command::CHANGE_WEAPON | (weapon as u8) << Command::WEAPON_SHIFT
        } else if aimed && !senses.friend_in_the_way(range) {
            Command::FIRE
        } else {
            0
        };
        let aim = target - place(senses.body.velocity);
        Command { buttons, ..steer(senses, aim, advance + towards.perp() * dodge * 3.5) }
    }
}

/// Turns towards `look`, and pushes towards a velocity.
fn steer(senses: &Senses, look: DVec2, velocity: DVec2) -> Command {
    let turn = (senses.facing().angle_to(look) * 0.55).clamp(-FASTEST_TURN, FASTEST_TURN);
    let facing = DVec2::from_angle(turn).rotate(senses.facing());
    // Three units of thrust hold one unit of speed against friction.
    let thrust = velocity * 3.0 + (velocity - place(senses.body.velocity)) * 8.0;
    Command {
        forward: facing.dot(thrust).clamp(-50.0, 50.0) as i8,
        side: (-facing.perp_dot(thrust)).clamp(-40.0, 40.0) as i8,
        turn: (turn / TAU * 65536.0) as i16,
        buttons: 0,
    }
}

fn best_weapon(player: &Player, enemy: &Actor, range: f64) -> Weapon {
    let [bullets, shells, _, rockets] = player.ammo;
    let keeps_rockets = player.weapon == Weapon::RocketLauncher && range > 170.0;
    let keeps_chaingun = player.weapon == Weapon::Chaingun && bullets > 20;
    let choices = [
        (
            Weapon::RocketLauncher,
            rockets > 0 && (keeps_rockets || range > 250.0) && enemy.health > 160,
        ),
        (Weapon::Chaingun, keeps_chaingun || bullets > 80 || bullets > 0 && shells == 0),
        (Weapon::Shotgun, shells > 0),
        (Weapon::Pistol, bullets > 0),
    ];
    let usable = choices.into_iter().find(|&(weapon, suits)| suits && player.owns(weapon));
    usable.map_or(Weapon::Fist, |(weapon, _)| weapon)
}

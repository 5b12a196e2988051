//! How a run was played, in the terms that decide its category.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Level;
use super::category::Stakes;
use crate::doom::game::Game;
use crate::doom::rules::{Flags, Kind, Weapon};
use crate::doom::sim::{Actor, Event, Party};

const TELEFRAG_DAMAGE: i32 = 10_000;

/// How a run was played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Analysis {
    /// No player hurt a monster, even by way of a barrel. Telefrags do not count.
    pub pacifist: bool,
    /// Pacifist, and nobody ran or strafed.
    pub stroller: bool,
    /// No player was hurt.
    pub reality: bool,
    /// Players were hurt, but only by floors.
    pub almost_reality: bool,
    /// A player died and started afresh.
    pub reborn: bool,
    /// The kills had reached the total at every exit.
    pub all_kills: bool,
    /// Every secret had been found at every exit.
    pub all_secrets: bool,
    /// Monsters left alive, summed over exits.
    pub missed_monsters: i64,
    /// Secrets not found, summed over exits.
    pub missed_secrets: i64,
    /// There were weapons to pick up, and none was left at any exit.
    pub weapon_collector: bool,
    /// Only the fist, chainsaw and pistol were used.
    pub tyson_weapons: bool,
    /// Somebody moved faster than a run.
    pub turbo: bool,
}

/// What the players have done so far that rules out a category.
#[derive(Default)]
pub(super) struct Conduct {
    hurt_a_monster: bool,
    was_hurt: bool,
    was_hurt_by_more_than_floors: bool,
    reborn: bool,
    used_a_big_weapon: bool,
    met_monsters: bool,
    met_weapons: bool,
    left_weapons: bool,
    /// The serials of barrels that a player is to blame for.
    primed_barrels: BTreeSet<u32>,
    after_crusher: bool,
    /// Whether the hit that is being dealt comes from a floor.
    floor_is_hurting: bool,
}

impl Conduct {
    pub fn watch(&mut self, event: &Event, game: &Game) {
        let after_crusher = std::mem::replace(&mut self.after_crusher, *event == Event::Crushed);
        match *event {
            Event::LevelStarted => {
                self.primed_barrels.clear();
                self.met_monsters |= has_actor(game, is_monster);
                self.met_weapons |= has_actor(game, |actor| is_weapon(actor.kind));
            }
            Event::LevelEnded => {
                self.left_weapons |= has_actor(game, |actor| is_weapon(actor.kind))
            }
            Event::Hit { victim, weapon, attacker, damage } => {
                self.floor_is_hurting = weapon.is_none() && !after_crusher;
                let by_barrel =
                    weapon.is_some_and(|weapon| self.primed_barrels.contains(&weapon.serial));
                let by_player = attacker.is_some_and(|attacker| attacker.player.is_some());
                if (by_player || by_barrel) && damage != TELEFRAG_DAMAGE {
                    self.blame_players_for(victim);
                }
            }
            Event::Wounded(_) => {
                self.was_hurt = true;
                self.was_hurt_by_more_than_floors |= !self.floor_is_hurting;
            }
            // These two drop their guns.
            Event::Killed { victim, .. } => {
                self.met_weapons |= matches!(victim.kind, Kind::SHOTGUN_GUY | Kind::CHAINGUNNER)
            }
            Event::Summoned(_) => self.met_monsters = true,
            Event::Fired(_, weapon) => {
                self.used_a_big_weapon |=
                    !matches!(weapon, Weapon::Fist | Weapon::Chainsaw | Weapon::Pistol);
            }
            Event::Reborn(_) => self.reborn = true,
            _ => {}
        }
    }

    fn blame_players_for(&mut self, victim: Party) {
        if victim.kind == Kind::BARREL {
            self.primed_barrels.insert(victim.serial);
        } else if victim.player.is_none() {
            self.hurt_a_monster = true;
        }
    }

    pub fn analysis(&self, levels: &[Level], only_walks: bool, turbo: bool) -> Analysis {
        let missed_secrets =
            |level: &Level| i64::from(level.secrets.total - level.secrets.got).max(0);
        Analysis {
            pacifist: !self.hurt_a_monster,
            stroller: !self.hurt_a_monster && only_walks,
            reality: !self.was_hurt,
            almost_reality: self.was_hurt && !self.was_hurt_by_more_than_floors,
            reborn: self.reborn,
            all_kills: levels.iter().all(|level| level.all_kills),
            all_secrets: levels.iter().all(|level| missed_secrets(level) == 0),
            missed_monsters: levels.iter().map(|level| level.missed_monsters as i64).sum(),
            missed_secrets: levels.iter().map(missed_secrets).sum(),
            weapon_collector: self.met_weapons && !self.left_weapons,
            tyson_weapons: !self.used_a_big_weapon,
            turbo,
        }
    }

    pub fn stakes(&self, levels: &[Level]) -> Stakes {
        Stakes {
            monsters: self.met_monsters,
            counted_monsters: levels.iter().any(|level| level.kills.total > 0),
            secrets: levels.iter().any(|level| level.secrets.total > 0),
        }
    }
}

fn has_actor(game: &Game, test: impl Fn(&Actor) -> bool) -> bool {
    game.level().is_some_and(|(level, _)| level.actors.iter().any(|(_, actor)| test(actor)))
}

fn is_monster(actor: &Actor) -> bool {
    actor.has(Flags::COUNTS_AS_KILL) || matches!(actor.kind, Kind::LOST_SOUL | Kind::BOSS_BRAIN)
}

/// The seven pickups stand together in the table of kinds.
fn is_weapon(kind: Kind) -> bool {
    (Kind::BFG.0..=Kind::SUPER_SHOTGUN.0).contains(&kind.0)
}

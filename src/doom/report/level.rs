//! A finished level's figures, by the archives' way of counting and by the game's.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::doom::demo::{GameTime, Mode};
use crate::doom::game::{Game, Score};
use crate::doom::rules::Flags;
use crate::doom::sim::{Actor, Event, Party};

/// How much was got, of how much.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Count {
    /// By all players.
    pub got: i32,
    /// What the map starts with.
    pub total: i32,
    /// By each player who is present, in order of slot.
    pub by_player: Vec<i32>,
}

/// One finished level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Level {
    /// `MAP07` or `E1M7`.
    pub map: String,
    /// Whether it was left by a secret exit.
    pub secret_exit: bool,
    /// How long it took, pauses aside.
    pub tics: u32,
    /// The same, as `1:30.51`.
    pub time: String,
    /// The demo's tic in which the exit was taken.
    pub exit_tic: usize,
    /// As archives count them: without monsters that a boss spawned, less one for each that an
    /// arch-vile raised, and with those that died in co-op by no player's hand.
    pub kills: Count,
    /// As the intermission screen counts them, which can pass the total.
    pub game_kills: Count,
    /// Whether the kills reach the total if none is left out.
    pub all_kills: bool,
    /// Items taken.
    pub items: Count,
    /// Secrets found.
    pub secrets: Count,
    /// Each player's kills of others, less kills of themselves.
    pub frags: Vec<i32>,
    /// Monsters left alive, those that a boss spawned aside.
    pub missed_monsters: usize,
}

/// Counts one level's kills as dsda-doom does, since that is what archives go by.
#[derive(Default)]
pub(super) struct KillLedger {
    /// The serials of monsters that a boss spawned.
    summoned: BTreeSet<u32>,
    /// By a monster's serial, the player that it was drawn away from.
    abandoned: BTreeMap<u32, Party>,
    /// By slot.
    kills: [i32; 4],
    /// By slot, how many of those are left out.
    left_out: [i32; 4],
}

impl KillLedger {
    pub fn watch(&mut self, event: &Event, game: &Game) {
        match *event {
            Event::LevelStarted => *self = Self::default(),
            Event::Summoned(monster) => self.summoned.extend([monster.serial]),
            Event::Respawned { corpse, monster } if self.summoned.remove(&corpse.serial) => {
                self.summoned.insert(monster.serial);
            }
            Event::Provoked { victim, was_after: Some(enemy @ Party { player: Some(_), .. }) }
                if self.last_enemy(victim, game).is_none() =>
            {
                self.abandoned.insert(victim.serial, enemy);
            }
            Event::Killed { victim, counted_for, .. } => {
                let slot = counted_for.map(usize::from).or_else(|| self.heir(victim, game));
                if let Some(slot) = slot {
                    self.kills[slot] += 1;
                    self.left_out[slot] += i32::from(self.summoned.contains(&victim.serial));
                }
            }
            Event::Raised(monster)
                if counts(monster, game) && !self.summoned.contains(&monster.serial) =>
            {
                // Whoever killed it, the first player with a kill loses one.
                if let Some(slot) = self.kills.iter().position(|&kills| kills > 0) {
                    self.left_out[slot] += 1;
                }
            }
            _ => {}
        }
    }

    /// Who gets a kill in co-op that no player made. The game itself gives it to nobody.
    fn heir(&self, victim: Party, game: &Game) -> Option<usize> {
        let slot = self.last_enemy(victim, game).or(game.options().slots().next());
        slot.filter(|_| game.options().mode == Mode::Cooperative && counts(victim, game))
    }

    /// The slot of the player that a monster was drawn away from, if that player still lives.
    fn last_enemy(&self, monster: Party, game: &Game) -> Option<usize> {
        let body =
            game.level()?.0.actors.with_serial(self.abandoned.get(&monster.serial)?.serial)?;
        body.player.filter(|_| body.health > 0).map(usize::from)
    }

    /// The figures of the level that is running.
    pub fn level(&self, game: &Game) -> Option<Level> {
        let (result, (level, _)) = game.result().zip(game.level())?;
        let slots = || game.options().slots();
        let count = |total, share: &dyn Fn(usize, &Score) -> i32| {
            let by_player: Vec<_> = slots().map(|slot| share(slot, &result.scores[slot])).collect();
            Count { got: by_player.iter().sum(), total, by_player }
        };
        let is_missed = |actor: &Actor| {
            actor.has(Flags::COUNTS_AS_KILL)
                && actor.health > 0
                && !self.summoned.contains(&actor.serial)
        };
        Some(Level {
            map: result.map.to_string(),
            secret_exit: result.secret_exit,
            tics: result.tics,
            time: GameTime(result.tics.into()).to_string(),
            exit_tic: game.tic(),
            kills: count(result.totals.kills, &|slot, _| self.kills[slot] - self.left_out[slot]),
            game_kills: count(result.totals.kills, &|_, score| score.kills),
            all_kills: self.kills.iter().sum::<i32>() >= result.totals.kills,
            items: count(result.totals.items, &|_, score| score.items),
            secrets: count(result.totals.secrets, &|_, score| score.secrets),
            frags: slots().map(|slot| game.player(slot).net_frags(slot)).collect(),
            missed_monsters: level.actors.iter().filter(|(_, actor)| is_missed(actor)).count(),
        })
    }
}

fn counts(monster: Party, game: &Game) -> bool {
    game.rules()[monster.kind].flags.contains(Flags::COUNTS_AS_KILL)
}

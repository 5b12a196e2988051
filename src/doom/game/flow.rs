//! One tic of a game, and the way from each level to the next.

use std::sync::Arc;

use super::{Ending, Game, GameError, Intermission, LevelResult, Phase};
use crate::doom::demo::{Command, Options, TicInput};
use crate::doom::rules::{Edition, MapId, Rules};
use crate::doom::sim::{self, Campaign, Context, Event, Level, Life, Origin, Setting};
use crate::doom::wad::Wads;

/// The map that a header's episode and map numbers come to.
pub(super) fn first_map(options: &Options, rules: &Rules) -> MapId {
    let episode = match (rules.edition, options.episode) {
        (Edition::Doom2, _) => return MapId { episode: 0, number: options.map.max(1) },
        (Edition::Shareware, _) => 1,
        (_, episode) if !rules.quirks.fourth_episode => episode.clamp(1, 3),
        (_, 0) => 4,
        (_, episode) => episode,
    };
    MapId { episode, number: options.map.clamp(1, 9) }
}

/// The number of the map that an exit leads to, or none if vanilla forgets to choose.
fn next_map(map: MapId, secret_exit: bool) -> Option<u8> {
    Some(match (map.episode, map.number, secret_exit) {
        (0, 15, true) => 31,
        (0, 31, true) => 32,
        (0, _, true) => return None,
        (0, 31 | 32, false) => 16,
        (_, _, true) => 9,
        (episode @ 1.., 9, false) => *[4, 6, 7, 3].get(usize::from(episode) - 1)?,
        (_, number, false) => number.wrapping_add(1),
    })
}

impl Game {
    /// Plays one tic. After an error the game is of no further use.
    pub fn play(&mut self, input: &TicInput) -> Result<(), GameError> {
        self.scratch.begin_tic();
        self.settle_last_tic()?;
        let campaign = &mut self.state.campaign;
        for slot in self.options.slots() {
            campaign.paused ^= input[slot].buttons & (Command::SPECIAL | 3) == Command::PAUSE;
        }
        match &mut self.state.phase {
            Phase::Level(_) => self.in_level(input, sim::run_tic)?,
            Phase::Intermission(intermission) => {
                let play = |sound| self.scratch.emit(Event::Sound(sound, Origin::Everywhere));
                if intermission.tick((&self.rules, &self.options), campaign, input, play) {
                    let story = Ending::follows(campaign.map, intermission.result.secret_exit);
                    self.state.phase =
                        if story { Phase::Ending(Ending::default()) } else { Phase::Loading };
                }
            }
            Phase::Ending(ending) => {
                if ending.tick(campaign.map, input) {
                    self.state.phase = Phase::Loading;
                }
            }
            Phase::Loading => {}
        }
        if self.state.phase.level().is_some_and(|level| level.exit.is_some()) && !self.restarts() {
            self.scratch.emit(Event::LevelEnded);
        }
        self.state.campaign.tic += 1;
        Ok(())
    }

    fn anyone_returning(&self) -> bool {
        self.options.slots().any(|slot| self.player(slot).life == Life::Returning)
    }

    /// Whether the level is to begin again. That outranks an exit in the same tic.
    fn restarts(&self) -> bool {
        !sim::is_netgame(&self.options) && self.anyone_returning()
    }

    /// Does what the last tic asked for: a rebirth, a level's end or a level's start.
    fn settle_last_tic(&mut self) -> Result<(), GameError> {
        let exited = match &self.state.phase {
            Phase::Level(level) => level.exit.is_some(),
            Phase::Loading => {
                self.state.campaign.map.number = self.state.campaign.next_map;
                return self.load_level();
            }
            _ => return Ok(()),
        };
        if self.anyone_returning() {
            let returning = self
                .options
                .slots()
                .filter(|&slot| self.state.campaign.players[slot].life == Life::Returning);
            returning.for_each(|slot| self.scratch.emit(Event::Reborn(slot as u8)));
            if self.restarts() {
                return self.load_level();
            }
            self.in_level(&TicInput::default(), sim::bring_players_back)?;
        }
        if let Some(result) = exited.then(|| self.result()).flatten() {
            self.finish_level(result);
        }
        Ok(())
    }

    pub(super) fn load_level(&mut self) -> Result<(), GameError> {
        // The old level goes first, so that two are never held at once.
        (self.state.phase, self.map) = (Phase::Loading, None);
        let map = self.content.map(self.map_id())?;
        self.state.phase = Phase::Level(Box::new(Level::new(&map)));
        self.map = Some(map);
        self.scratch.emit(Event::LevelStarted);
        self.in_level(&TicInput::default(), sim::populate)
    }

    fn finish_level(&mut self, result: LevelResult) {
        let campaign: &mut Campaign = &mut self.state.campaign;
        campaign.players.iter_mut().for_each(sim::leave_level);
        self.state.phase = if result.map.episode != 0 && result.map.number == 8 {
            Phase::Ending(Ending::default())
        } else {
            campaign.next_map =
                next_map(result.map, result.secret_exit).unwrap_or(campaign.next_map);
            Phase::Intermission(Box::new(Intermission::new(result, campaign, &self.options)))
        };
    }

    #[inline]
    fn in_level(&mut self, input: &TicInput, act: fn(&mut Context)) -> Result<(), GameError> {
        let id = self.map_id();
        let Phase::Level(level) = &mut self.state.phase else { return Ok(()) };
        let map: &Arc<_> = match &mut self.map {
            Some(map) => map,
            missing => missing.insert(self.content.map(id)?),
        };
        let wads: &Wads = self.content.wads();
        let setting = Setting {
            rules: &self.rules,
            map,
            wads,
            options: self.options,
            overrun_base: self.content.overrun_base,
        };
        act(&mut Context::new(setting, level, &mut self.state.campaign, &mut self.scratch, input));
        self.scratch.fault().map_or(Ok(()), |fault| Err(GameError::Fault(id, fault)))
    }
}

//! Replaying a demo to see what happens in it.

use std::mem::discriminant;
use std::sync::Arc;

use serde::Serialize;

use super::analysis::Conduct;
use super::category::category;
use super::input::only_walks;
use super::level::KillLedger;
use super::{Analysis, Level, Suspect};
use crate::doom::demo::{Demo, GameTime};
use crate::doom::game::{Content, Game, GameError, Phase};
use crate::doom::rules::MapId;
use crate::doom::sim::{Event, Life, Oddity};
use crate::replay::Trail;

/// What happened in a replay.
#[derive(Clone, Debug, Serialize)]
pub struct Run {
    /// Whether it exits at least one level.
    pub finished: bool,
    /// Its category at the Doom Speed Demo Archive, if it finished.
    pub category: Option<&'static str>,
    /// The finished levels' times added up, as `1:30.51`.
    pub total_time: String,
    /// Where the input runs out.
    pub end: End,
    /// The levels that it finished.
    pub levels: Vec<Level>,
    /// Places where other ports may play on differently.
    pub overruns: Vec<Overrun>,
    /// How it was played.
    pub analysis: Analysis,
    /// Where it leaves the hashes that it was held to. From there on it is not the recorded run.
    pub first_bad_tic: Option<usize>,
}

/// Where a demo's input runs out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct End {
    /// The map that is being played or, between levels, the one before.
    pub map: String,
    /// `level`, `dead`, `intermission` or `ending`.
    pub phase: &'static str,
}

/// One kind of vanilla's faults, on one map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Overrun {
    /// What happened the first time.
    pub what: String,
    /// Where.
    pub map: String,
    /// In how many tics it happened.
    pub count: usize,
    /// The first hundred of those tics.
    pub tics: Vec<usize>,
}

/// A short REJECT lump can be overrun in every tic of a run.
const MAX_LISTED_TICS: usize = 100;

impl Run {
    /// Replays a demo, holding it to `trail` if there is one. An error comes with its tic.
    pub fn replay(
        demo: &Demo,
        content: Arc<Content>,
        trail: Option<&Trail>,
    ) -> Result<Self, (usize, GameError)> {
        let mut game = Game::new(content, demo.options()).map_err(|cause| (0, cause))?;
        let mut watcher = Watcher::default();
        watcher.watch(&game, trail);
        for (input, tic) in demo.inputs().zip(1..) {
            game.play(&input).map_err(|cause| (tic, cause))?;
            watcher.watch(&game, trail);
        }
        let Watcher { conduct, levels, overruns, first_bad_tic, .. } = watcher;
        let analysis =
            conduct.analysis(&levels, only_walks(demo), Suspect::find(demo).turbo.count > 0);
        let finished = !levels.is_empty();
        let cut_short = trail.filter(|trail| trail.tics() > demo.tics()).map(|_| demo.tics() + 1);
        Ok(Self {
            finished,
            category: finished
                .then(|| category(&analysis, *game.options(), conduct.stakes(&levels))),
            total_time: GameTime(levels.iter().map(|level| u64::from(level.tics)).sum())
                .to_string(),
            end: End::of(&game),
            levels,
            overruns: overruns.into_iter().map(|seen| seen.overrun).collect(),
            analysis,
            first_bad_tic: first_bad_tic.or(cut_short),
        })
    }
}

impl End {
    fn of(game: &Game) -> Self {
        let all_dead = game.options().slots().all(|slot| game.player(slot).life != Life::Alive);
        let phase = match game.phase() {
            _ if game.events().contains(&Event::LevelEnded) => "intermission",
            Phase::Level(_) if all_dead => "dead",
            Phase::Level(_) => "level",
            Phase::Intermission(_) | Phase::Loading => "intermission",
            Phase::Ending(_) => "ending",
        };
        Self { map: game.map_id().to_string(), phase }
    }
}

struct Seen {
    oddity: Oddity,
    map: MapId,
    last_tic: Option<usize>,
    overrun: Overrun,
}

#[derive(Default)]
struct Watcher {
    conduct: Conduct,
    kills: KillLedger,
    levels: Vec<Level>,
    overruns: Vec<Seen>,
    first_bad_tic: Option<usize>,
}

impl Watcher {
    fn watch(&mut self, game: &Game, trail: Option<&Trail>) {
        if let (Some(trail), None) = (trail, self.first_bad_tic) {
            let matches = trail.hashes().get(game.tic()) == Some(&Trail::hash_of(game));
            self.first_bad_tic = (!matches).then(|| game.tic());
        }
        for event in game.events() {
            self.conduct.watch(event, game);
            self.kills.watch(event, game);
            match *event {
                Event::LevelEnded => self.levels.extend(self.kills.level(game)),
                Event::Oddity(oddity) => self.note(oddity, game.map_id(), game.tic()),
                _ => {}
            }
        }
    }

    fn note(&mut self, oddity: Oddity, map: MapId, tic: usize) {
        let alike = |seen: &Seen| match oddity {
            Oddity::TooMany(_) => seen.oddity == oddity,
            _ => discriminant(&seen.oddity) == discriminant(&oddity),
        };
        let known = self.overruns.iter().rposition(|seen| seen.map == map && alike(seen));
        let index = known.unwrap_or_else(|| {
            let overrun = Overrun {
                what: oddity.to_string(),
                map: map.to_string(),
                count: 0,
                tics: Vec::new(),
            };
            self.overruns.push(Seen { oddity, map, last_tic: None, overrun });
            self.overruns.len() - 1
        });
        let Seen { last_tic, overrun, .. } = &mut self.overruns[index];
        if last_tic.replace(tic) != Some(tic) {
            overrun.count += 1;
            overrun.tics.extend((overrun.count <= MAX_LISTED_TICS).then_some(tic));
        }
    }
}

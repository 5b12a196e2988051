//! The screen that counts up a level's scores. It takes input, so it must keep vanilla's time.

use serde::{Deserialize, Serialize};

use super::LevelResult;
use crate::doom::demo::{Command, Mode, Options, TicInput};
use crate::doom::rules::{MapId, Rules, SECOND, Sound};
use crate::doom::sim::{self, Campaign, Digest};

/// What an intermission is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    /// Counting kills.
    Kills,
    /// Counting items.
    Items,
    /// Counting secrets.
    Secrets,
    /// Counting time and par, for one player.
    Time,
    /// Counting frags.
    Frags,
    /// Showing the totals until a press.
    Totals,
    /// Showing Doom 1's map of the episode.
    NextMap,
    /// Naming the next level, just before it.
    Leaving,
}

/// One player's figures on the screen. A percentage of -1 is not shown yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// Kills, items and secrets, in percent.
    pub percents: [i32; 3],
    /// In co-op: kills of other players, less kills of oneself.
    pub net_frags: i32,
    /// In deathmatch: kills of each player.
    pub frags: [i32; 4],
}

/// The screen between two levels.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Intermission {
    /// The level that was finished.
    pub result: LevelResult,
    /// The level that follows.
    pub next: MapId,
    /// What is being done.
    pub stage: Stage,
    /// How long the screen has been up.
    pub tics: u32,
    /// By player slot.
    pub counts: [Counts; 4],
    /// The time and par on the screen, in seconds, or -1.
    pub seconds: [i32; 2],
    /// Whether co-op has a column of frags.
    pub shows_frags: bool,
    /// Tics before the stage begins or, for the last two, ends.
    wait: i32,
}

/// Adds `step` to a figure, up to `goal`. Returns whether it is there.
fn count_up(figure: &mut i32, step: i32, goal: i32) -> bool {
    *figure = figure.saturating_add(step).min(goal);
    *figure == goal
}

impl Intermission {
    pub(super) fn new(result: LevelResult, campaign: &mut Campaign, options: &Options) -> Self {
        let netgame = sim::is_netgame(options);
        let cooperative = netgame && options.mode == Mode::Cooperative;
        if cooperative {
            let frags: i32 =
                options.slots().map(|slot| campaign.players[slot].net_frags(slot)).sum();
            campaign.counts_frags = i32::from(campaign.counts_frags) + frags != 0;
        }
        Self {
            result,
            next: MapId { number: campaign.next_map, ..campaign.map },
            stage: if options.mode == Mode::Cooperative { Stage::Kills } else { Stage::Frags },
            tics: 0,
            counts: [Counts { percents: [if netgame { 0 } else { -1 }; 3], ..Counts::default() };
                4],
            seconds: [-1; 2],
            shows_frags: cooperative && campaign.counts_frags,
            wait: SECOND,
        }
    }

    /// Returns whether it is over.
    pub(super) fn tick(
        &mut self,
        (rules, options): (&Rules, &Options),
        campaign: &mut Campaign,
        input: &TicInput,
        mut play: impl FnMut(Sound),
    ) -> bool {
        self.tics += 1;
        let pressed = any_new_press(campaign, options, input);
        match self.stage {
            Stage::Totals if pressed && self.wait == 0 => {
                play(Sound::SHOTGUN_PUMP);
                let has_map = self.result.map.episode != 0;
                (self.stage, self.wait) =
                    if has_map { (Stage::NextMap, 4 * SECOND) } else { LEAVING };
            }
            Stage::Totals if self.wait == 0 => {}
            Stage::NextMap if pressed || self.wait == 1 => (self.stage, self.wait) = LEAVING,
            Stage::Leaving if self.wait == 1 => return true,
            Stage::NextMap | Stage::Leaving => self.wait -= 1,
            _ if pressed => self.finish_counting(rules, options, campaign, &mut play),
            _ if self.wait > 0 => self.wait -= 1,
            stage => {
                if self.count(stage, false, rules, options, campaign) {
                    play(Sound::EXPLOSION);
                    (self.stage, self.wait) = (self.stage_after(stage, options), SECOND);
                } else if self.tics.is_multiple_of(4) {
                    play(Sound::PISTOL);
                }
            }
        }
        false
    }

    fn finish_counting(
        &mut self,
        rules: &Rules,
        options: &Options,
        campaign: &Campaign,
        play: &mut impl FnMut(Sound),
    ) {
        while self.stage != Stage::Totals {
            self.count(self.stage, true, rules, options, campaign);
            self.stage = self.stage_after(self.stage, options);
        }
        self.wait = 0;
        play(Sound::EXPLOSION);
    }

    fn stage_after(&self, stage: Stage, options: &Options) -> Stage {
        match stage {
            Stage::Kills => Stage::Items,
            Stage::Items => Stage::Secrets,
            Stage::Secrets if !sim::is_netgame(options) => Stage::Time,
            Stage::Secrets if self.shows_frags => Stage::Frags,
            _ => Stage::Totals,
        }
    }

    /// Moves a stage's figures one step, or all the way. Returns whether all are done.
    fn count(
        &mut self,
        stage: Stage,
        all: bool,
        rules: &Rules,
        options: &Options,
        campaign: &Campaign,
    ) -> bool {
        let step = |usual: i32| if all { i32::MAX } else { usual };
        if stage == Stage::Time {
            let par = rules.par_seconds(self.result.map).wrapping_mul(SECOND) / SECOND;
            let [time_shown, par_shown] = &mut self.seconds;
            return count_up(time_shown, step(3), self.result.tics as i32 / SECOND)
                & count_up(par_shown, step(3), par);
        }
        let mut done = true;
        for slot in options.slots().take(if sim::is_netgame(options) || stage == Stage::Frags {
            4
        } else {
            1
        }) {
            let (counts, score, totals) =
                (&mut self.counts[slot], self.result.scores[slot], self.result.totals);
            if stage != Stage::Frags {
                let (got, total) = [
                    (score.kills, totals.kills),
                    (score.items, totals.items),
                    (score.secrets, totals.secrets),
                ][stage as usize];
                done &= count_up(
                    &mut counts.percents[stage as usize],
                    step(2),
                    got.wrapping_mul(100) / total.max(1),
                );
            } else if options.mode == Mode::Cooperative {
                done &= count_up(
                    &mut counts.net_frags,
                    step(1),
                    campaign.players[slot].net_frags(slot),
                );
            } else {
                // The table stops at 99, so with more it counts until a press.
                done &= counts.frags == score.frags;
                for (shown, goal) in counts.frags.iter_mut().zip(score.frags) {
                    count_up(shown, step(1), if all { goal } else { goal.min(99) });
                }
            }
        }
        done
    }

    pub(super) fn digest(&self) -> Digest {
        let Self { result, next, stage, tics, counts, seconds, shows_frags, wait } = *self;
        let LevelResult { map, tics: time, secret_exit, totals, scores } = result;
        let digest = Digest::NEW
            .add([map.episode.into(), map.number.into(), next.episode.into(), next.number.into()])
            .add([time as i32, totals.kills, totals.items, totals.secrets])
            .add([stage as i32, tics as i32, wait, secret_exit.into()])
            .add([seconds[0], seconds[1], shows_frags.into(), 0]);
        scores.iter().zip(counts).fold(digest, |digest, (score, counts)| {
            let [kills, items, secrets] = counts.percents;
            digest
                .add([score.kills, score.items, score.secrets, 0])
                .add(score.frags)
                .add([kills, items, secrets, counts.net_frags])
                .add(counts.frags)
        })
    }
}

const LEAVING: (Stage, i32) = (Stage::Leaving, 10);

/// The "held" flags are the ones that play uses, so they carry in and out.
fn any_new_press(campaign: &mut Campaign, options: &Options, input: &TicInput) -> bool {
    let mut pressed = false;
    for slot in options.slots() {
        let player = &mut campaign.players[slot];
        for (button, held) in
            [(Command::FIRE, &mut player.fire_held), (Command::USE, &mut player.use_held)]
        {
            let down = input[slot].buttons & button != 0;
            pressed |= down & !std::mem::replace(held, down);
        }
    }
    pressed
}

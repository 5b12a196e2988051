//! Whether a run that went astray still ends its levels as it did.

use std::fmt;

use crate::doom::demo::GameTime;
use crate::doom::game::{LevelResult, Score};
use crate::doom::sim::Totals;

/// How a replay's finished levels compare with the sealed ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// How many levels the sealed run finished.
    pub sealed_exits: usize,
    /// How many of those the replay still finishes, in the same order.
    pub reached_exits: usize,
    /// The first level that ends otherwise, in words.
    pub difference: Option<String>,
}

impl Outcome {
    pub(super) fn of(sealed: &[LevelResult], replayed: &[LevelResult]) -> Self {
        let pairs = sealed.iter().zip(replayed);
        let reached_exits = pairs.clone().take_while(|(old, new)| old.map == new.map).count();
        let lost = || sealed.get(reached_exits).map(|old| format!("{} is not finished", old.map));
        let gained =
            || replayed.get(reached_exits).map(|new| format!("{} is finished too", new.map));
        let changed = pairs.take(reached_exits).find_map(|(old, new)| difference(old, new));
        let difference = changed.or_else(lost).or_else(gained);
        Self { sealed_exits: sealed.len(), reached_exits, difference }
    }

    /// Whether there are levels that end, and all at the same times with the same counts.
    pub fn is_unchanged(&self) -> bool {
        self.sealed_exits > 0 && self.difference.is_none()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.reached_exits, self.sealed_exits) {
            (_, 0) => write!(formatter, "the sealed run reaches no exit"),
            (0, 1) => write!(formatter, "the run no longer reaches its exit"),
            (0, all) => write!(formatter, "the run reaches none of its {all} exits"),
            (1, 1) => write!(formatter, "the run still reaches its exit"),
            (now, all) if now == all => write!(formatter, "the run still reaches its {all} exits"),
            (now, all) => write!(formatter, "the run reaches only {now} of its {all} exits"),
        }?;
        match &self.difference {
            Some(difference) => write!(formatter, ": {difference}"),
            None if self.is_unchanged() => write!(formatter, ", with the same times and counts"),
            None => Ok(()),
        }
    }
}

fn difference(old: &LevelResult, new: &LevelResult) -> Option<String> {
    let mut parts = Vec::new();
    if old.tics != new.tics {
        let [now, was] = [new, old].map(|level| GameTime(level.tics.into()));
        parts.push(format!("time {now}, was {was}"));
    }
    if old.secret_exit != new.secret_exit {
        parts.push("by the other exit".to_owned());
    }
    for ((name, was, was_of), (_, now, now_of)) in counts(old).into_iter().zip(counts(new)) {
        // A map may gain what the run never meets, unless the run was there to get all of it.
        let fell_short = was_of > 0 && was >= was_of && now < now_of;
        if now != was || fell_short {
            parts.push(format!("{name} {now}/{now_of}, was {was}/{was_of}"));
        }
    }
    if parts.is_empty() && old.scores != new.scores {
        parts.push("with other scores for each player".to_owned());
    }
    (!parts.is_empty()).then(|| format!("{} {}", old.map, parts.join("; ")))
}

/// What all players got of each thing, and how many there were.
fn counts(level: &LevelResult) -> [(&'static str, i64, i64); 3] {
    let got = |count: fn(&Score) -> i32| level.scores.iter().map(count).map(i64::from).sum();
    let Totals { kills, items, secrets } = level.totals;
    [
        ("kills", got(|score| score.kills), kills.into()),
        ("items", got(|score| score.items), items.into()),
        ("secrets", got(|score| score.secrets), secrets.into()),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doom::rules::MapId;

    fn level(number: u8, tics: u32, (kills, of): (i32, i32)) -> LevelResult {
        let mut scores = [Score::default(); 4];
        scores[0].kills = kills;
        let (map, totals) =
            (MapId { episode: 0, number }, Totals { kills: of, ..Totals::default() });
        LevelResult { map, tics, secret_exit: false, totals, scores }
    }

    #[test]
    fn the_first_level_that_ends_otherwise_is_named() {
        let (first, second) = (level(1, 35, (2, 5)), level(2, 70, (3, 3)));
        let said = |replayed: &[LevelResult]| Outcome::of(&[first, second], replayed).difference;
        assert_eq!(said(&[first, second]), None);
        assert_eq!(said(&[level(1, 35, (2, 6)), second]), None);
        for (replayed, expected) in [
            (&[first, level(2, 70, (3, 4))][..], "MAP02 kills 3/4, was 3/3"),
            (&[level(1, 36, (1, 5))], "MAP01 time 0:01.03, was 0:01.00; kills 1/5, was 2/5"),
            (&[first], "MAP02 is not finished"),
            (&[first, second, level(3, 1, (0, 0))], "MAP03 is finished too"),
        ] {
            assert_eq!(said(replayed).unwrap(), expected);
        }
    }

    #[test]
    fn a_run_with_no_exit_has_no_outcome_to_keep() {
        assert!(!Outcome::of(&[], &[]).is_unchanged());
    }
}

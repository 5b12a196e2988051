//! The traced state at one tic, and which of its records stand for the same thing in another.

use std::collections::BTreeMap;

use super::{Object, words};
use crate::doom::game::Game;
use crate::doom::game::trace::{self, ACTOR_FIELDS, PLAYER_FIELDS, SECTOR_FIELDS};
use crate::doom::rules::Rules;

/// How many actors can come or go in one place before those after them are taken for others.
const LOOK_AHEAD: usize = 256;
/// Farther than anything moves in a tic, in 16.16 units.
const NEAR: u32 = 64 << 16;

pub(super) type ActorRecord = [i32; ACTOR_FIELDS.len()];

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Records {
    pub players: BTreeMap<usize, [i32; PLAYER_FIELDS.len()]>,
    pub actors: Vec<ActorRecord>,
    pub sectors: Vec<[i32; SECTOR_FIELDS.len()]>,
}

impl Records {
    pub fn of(game: &Game) -> Self {
        Self {
            players: trace::players(game).collect(),
            actors: trace::actors(game).collect(),
            sectors: trace::sectors(game).collect(),
        }
    }

    /// Everything that is not as in `other`.
    pub fn against(&self, other: &Self, rules: &Rules) -> Vec<Object> {
        let players = (0..4).filter_map(|slot| {
            let pair = [self, other].map(|side| side.players.get(&slot));
            words::record(|| format!("player {}", slot + 1), &PLAYER_FIELDS, pair, rules)
        });
        let actors = pair_actors(&self.actors, &other.actors).filter_map(|places| {
            let [own, theirs] = [(self, places[0]), (other, places[1])]
                .map(|(side, place)| place.map(|place| (place, &side.actors[place])));
            let (place, record) = own.or(theirs)?;
            let pair = [own, theirs].map(|side| side.map(|(_, record)| record));
            words::record(|| words::actor(place, record, rules), &ACTOR_FIELDS, pair, rules)
        });
        let sectors = (0..self.sectors.len().max(other.sectors.len())).filter_map(|number| {
            let pair = [self, other].map(|side| side.sectors.get(number));
            words::record(|| format!("sector {number}"), &SECTOR_FIELDS, pair, rules)
        });
        players.chain(actors).chain(sectors).collect()
    }
}

/// The places of each actor on both sides. One actor more or less does not upset all that follow.
fn pair_actors(
    own: &[ActorRecord],
    other: &[ActorRecord],
) -> impl Iterator<Item = [Option<usize>; 2]> {
    let mut next = [0, 0];
    std::iter::from_fn(move || {
        let (own, other) = (&own[next[0]..], &other[next[1]..]);
        let taken = match (own.first(), other.first()) {
            (None, None) => return None,
            (Some(left), Some(right)) => match (find(left, other), find(right, own)) {
                // Neither is anywhere else, so one was moved or changed.
                (None, None) => [true, true],
                (Some(ours), Some(theirs)) => [ours >= theirs, ours <= theirs],
                (ours, theirs) => [ours.is_none(), theirs.is_none()],
            },
            (left, right) => [left.is_some(), right.is_some()],
        };
        let places = [0, 1].map(|side| taken[side].then_some(next[side]));
        next = [0, 1].map(|side| next[side] + usize::from(taken[side]));
        Some(places)
    })
}

/// How far off the nearest actor of this kind is in space, and then in `others`.
fn find(actor: &ActorRecord, others: &[ActorRecord]) -> Option<(u32, usize)> {
    let [kind, _, _, x, y, ..] = *actor;
    let distance = |&[other_kind, _, _, other_x, other_y, ..]: &ActorRecord| {
        Some(x.abs_diff(other_x).max(y.abs_diff(other_y)))
            .filter(|&d| other_kind == kind && d <= NEAR)
    };
    if others.first().and_then(distance) == Some(0) {
        return Some((0, 0));
    }
    let nearby = others.iter().take(LOOK_AHEAD).enumerate();
    nearby.filter_map(|(place, other)| Some((distance(other)?, place))).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Actors of one kind at these distances east, paired as `01` for both and `-1` for one side.
    fn paired(own: &[i32], other: &[i32]) -> String {
        let actor = |x: &i32| std::array::from_fn(|field| if field == 3 { x << 16 } else { 0 });
        let [own, other] = [own, other].map(|side| side.iter().map(actor).collect::<Vec<_>>());
        let digit = |place: Option<usize>| place.map_or("-".into(), |place| place.to_string());
        let pairs = pair_actors(&own, &other).map(|places| places.map(digit).concat());
        pairs.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn actors_keep_their_partners_when_others_come_go_or_move() {
        assert_eq!(paired(&[0, 500, 900], &[0, 900]), "00 1- 21");
        assert_eq!(paired(&[0, 900], &[0, 500, 900, 950]), "00 -1 12 -3");
        assert_eq!(paired(&[0, 300, 900], &[8, 500, 900]), "00 11 22");
        assert_eq!(paired(&[0, 32, 64], &[32, 64]), "0- 10 21");
        assert_eq!(paired(&[0, 32, 64], &[0, 33, 64]), "00 11 22");
    }
}

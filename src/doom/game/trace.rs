//! A game's state as plain numbers, for comparing with other engines. `docs/trace.md` defines it.

use std::fmt;

use super::Game;
use crate::doom::rules::MapId;

/// The columns of a [`Line`].
pub const COLUMNS: [&str; 12] = [
    "tic",
    "map",
    "phase",
    "rng",
    "x",
    "y",
    "z",
    "angle",
    "actors",
    "player_crc",
    "actor_crc",
    "sector_crc",
];

/// The fields of a player's record.
pub const PLAYER_FIELDS: [&str; 13] = [
    "health",
    "armor",
    "armor_class",
    "weapon",
    "next_weapon",
    "bullets",
    "shells",
    "cells",
    "rockets",
    "items",
    "secrets",
    "weapon_state",
    "weapon_tics",
];

/// The fields of an actor's record.
pub const ACTOR_FIELDS: [&str; 18] = [
    "kind",
    "state",
    "tics",
    "x",
    "y",
    "z",
    "angle",
    "vx",
    "vy",
    "vz",
    "floor",
    "ceiling",
    "health",
    "flags",
    "move_dir",
    "move_count",
    "reaction",
    "threshold",
];

/// The fields of a sector's record.
pub const SECTOR_FIELDS: [&str; 3] = ["floor", "ceiling", "light"];

/// Ports differ on the "just hit" flag where it has no effect.
const TRACED_FLAGS: u32 = 0x0fff_ffbf;

/// The slot and record of each present player. There are none between levels.
pub fn players(game: &Game) -> impl Iterator<Item = (usize, [i32; 13])> {
    game.options().slots().filter(|_| game.level().is_some()).map(|slot| {
        let player = game.player(slot);
        let [bullets, shells, cells, rockets] = player.ammo;
        let next_weapon = player.next_weapon.map_or(10, |weapon| weapon as i32);
        let gun = player.sprites[0];
        #[rustfmt::skip]
        let record = [
            player.health, player.armor, player.armor_class, player.weapon as i32, next_weapon,
            bullets, shells, cells, rockets, player.items, player.secrets, gun.state.0.into(),
            gun.tics,
        ];
        (slot, record)
    })
}

/// The record of each actor, in creation order.
pub fn actors(game: &Game) -> impl Iterator<Item = [i32; 18]> {
    game.level().into_iter().flat_map(move |(level, _)| {
        level.actors.iter().map(move |(id, actor)| {
            let (state, tics) = level.actors.state(id, game.rules());
            #[rustfmt::skip]
            let record = [
                actor.kind.0.into(), state.0.into(), tics, actor.position.x.0, actor.position.y.0,
                actor.z.0, actor.angle.signed(), actor.velocity.x.0, actor.velocity.y.0,
                actor.climb.0, actor.floor.0, actor.ceiling.0, actor.health,
                (actor.flags.bits() & TRACED_FLAGS) as i32, actor.heading.0.into(),
                actor.steps_left, actor.reaction, actor.grudge,
            ];
            record
        })
    })
}

/// The record of each sector.
pub fn sectors(game: &Game) -> impl Iterator<Item = [i32; 3]> {
    let sectors = game.level().into_iter().flat_map(|(level, _)| level.sectors());
    sectors.map(|sector| [sector.floor.0, sector.ceiling.0, sector.light.into()])
}

/// One tic of a trace. It is displayed with tabs between its [`COLUMNS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// How many commands have been played.
    pub tic: usize,
    /// The present or last map.
    pub map: MapId,
    /// The random cursor.
    pub rng: u8,
    /// The rest, unless the game is between levels.
    pub level: Option<LevelSummary>,
}

/// The columns that only a level has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelSummary {
    /// The x, y, z and angle of the lowest-numbered player's body.
    pub pose: [i32; 4],
    /// How many actors there are.
    pub actors: usize,
    /// The CRC-32 of the players', the actors' and the sectors' records.
    pub checksums: [u32; 3],
}

impl Line {
    /// The line for the tic that a game has just played.
    pub fn of(game: &Game) -> Self {
        let body = game.options().slots().next().and_then(|slot| game.body(slot));
        let level = game.level().zip(body).map(|((level, _), body)| LevelSummary {
            pose: [body.position.x.0, body.position.y.0, body.z.0, body.angle.signed()],
            actors: level.actors.count(),
            checksums: [
                checksum(players(game).map(|(_, record)| record)),
                checksum(actors(game)),
                checksum(sectors(game)),
            ],
        });
        Self { tic: game.tic(), map: game.map_id(), rng: game.state.campaign.random.cursor, level }
    }
}

fn checksum<const N: usize>(records: impl Iterator<Item = [i32; N]>) -> u32 {
    // The CRC is far faster over a long run of bytes than a record at a time.
    let (mut hasher, mut batch, mut filled) = (crc32fast::Hasher::new(), [[[0; 4]; N]; 64], 0);
    records.for_each(|record| {
        batch[filled] = record.map(i32::to_le_bytes);
        filled = (filled + 1) % batch.len();
        if filled == 0 {
            hasher.update(batch.as_flattened().as_flattened());
        }
    });
    hasher.update(batch[..filled].as_flattened().as_flattened());
    hasher.finalize()
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tic, map, rng, level } = self;
        let Some(LevelSummary { pose: [x, y, z, angle], actors, checksums: [a, b, c] }) = level
        else {
            return write!(out, "{tic}\t{map}\tbetween\t{rng}");
        };
        write!(
            out,
            "{tic}\t{map}\tlevel\t{rng}\t{x}\t{y}\t{z}\t{angle}\t{actors}\t{a:08x}\t{b:08x}\t{c:08x}"
        )
    }
}

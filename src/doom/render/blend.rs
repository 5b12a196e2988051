//! Moments between two tics.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use super::view::radians;
use super::{Camera, View};
use crate::doom::game::Game;
use crate::doom::map::{Map, SectorId};
use crate::doom::math::{Fixed, Vector};
use crate::doom::rules::MapId;
use crate::doom::sim::{Actor, Event, Level, Life};

/// Nothing travels this far in a tic, so what has moved further was put there.
const LONGEST_STRIDE: f64 = 128.0;

/// A weapon that moves further in a tic has been swapped or reset.
const LONGEST_SWING: f64 = 12.0;

/// Where everything that moves was at one tic.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    /// The game's tic, its map and the level's time, if a level was running.
    when: Option<(usize, MapId, i32)>,
    /// In order of serial.
    actors: Vec<(u32, [Fixed; 3])>,
    sectors: Vec<[Fixed; 2]>,
    eyes: [Option<Eyes>; 4],
    teleported: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Eyes {
    body: u32,
    camera: Camera,
    weapon: Vector,
}

impl Pose {
    /// Becomes the pose of this game, in the memory that it already has.
    pub fn capture(&mut self, game: &Game) {
        self.when = game.level().map(|(level, _)| (game.tic(), game.map_id(), level.time()));
        let Some((level, _)) = game.level() else { return };
        self.actors.clear();
        self.actors.extend(level.actors.iter().map(|(_, actor)| (actor.serial, place_of(actor))));
        self.sectors.clear();
        self.sectors.extend(level.sectors().iter().map(|sector| [sector.floor, sector.ceiling]));
        self.eyes = std::array::from_fn(|slot| {
            let (camera, body) = (Camera::of_player(game, slot)?, game.body(slot)?.serial);
            Some(Eyes { body, camera, weapon: game.player(slot).weapon_offset })
        });
        self.teleported.clear();
        self.teleported.extend(teleported(game));
    }
}

fn place_of(actor: &Actor) -> [Fixed; 3] {
    [actor.position.x, actor.position.y, actor.z]
}

/// The serials of the actors that jumped in the last tic.
pub(super) fn teleported(game: &Game) -> impl Iterator<Item = u32> {
    game.events().iter().filter_map(|event| match event {
        Event::Teleported(party) => Some(party.serial),
        _ => None,
    })
}

/// A moment between a game and its pose one tic earlier or later. Any other pose is ignored.
#[derive(Clone, Copy, Debug)]
pub struct Blend<'a> {
    /// The other tic.
    pub from: &'a Pose,
    /// From 0, the pose, to 1, the game.
    pub fraction: f64,
}

/// A level as it is to be drawn.
pub(super) struct Moment<'a> {
    pub game: &'a Game,
    pub level: &'a Level,
    pub map: &'a Arc<Map>,
    /// The player through whose eyes it is seen.
    pub viewer: Option<usize>,
    pub camera: Camera,
    /// Where the viewer's weapon is.
    pub weapon_offset: [f64; 2],
    /// How many tics later than the level's time it is: from -1 to 1.
    pub lead: f64,
    blend: Option<Blend<'a>>,
    teleported: Vec<u32>,
}

impl<'a> Moment<'a> {
    pub fn new(game: &'a Game, view: &View<'a>) -> Option<Self> {
        let (level, map) = game.level()?;
        let mut moment = Self {
            game,
            level,
            map,
            viewer: view.viewpoint.slot_in(game),
            camera: view.viewpoint.camera(game).unwrap_or_default(),
            weapon_offset: [0.0; 2],
            lead: 0.0,
            blend: None,
            teleported: Vec::new(),
        };
        if let Some(Blend { from, fraction }) = view.blend
            && let Some((tic, map_id, time)) = from.when
            && (tic.abs_diff(game.tic()), map_id) == (1, game.map_id())
            && time.abs_diff(level.time()) <= 1
            && from.sectors.len() == level.sectors().len()
            && (0.0..1.0).contains(&fraction)
        {
            moment.blend = view.blend;
            moment.lead = f64::from(time - level.time()) * (1.0 - fraction);
            moment.teleported =
                if tic < game.tic() { teleported(game).collect() } else { from.teleported.clone() };
        }
        if let Some(slot) = moment.viewer {
            moment.follow(slot, view);
        }
        Some(moment)
    }

    fn follow(&mut self, slot: usize, view: &View) {
        let (player, now) = (self.game.player(slot), self.camera);
        let pair = |vector: Vector| [vector.x.to_f64(), vector.y.to_f64()];
        self.weapon_offset = pair(player.weapon_offset);
        if let Some(then) = self.blend.and_then(|blend| blend.from.eyes[slot])
            && self.game.body(slot).is_some_and(|body| body.serial == then.body)
            && !self.teleported.contains(&then.body)
        {
            let Camera { x, y, z, yaw, .. } = then.camera;
            let nearest_yaw = now.yaw + (yaw - now.yaw + PI).rem_euclid(TAU) - PI;
            let [x, y, z, yaw] =
                self.mix([x, y, z, nearest_yaw], [now.x, now.y, now.z, now.yaw], LONGEST_STRIDE);
            self.camera = Camera { x, y, z, yaw, ..now };
            self.weapon_offset = self.mix(pair(then.weapon), self.weapon_offset, LONGEST_SWING);
        }
        if let Some(turn) = view.turn.filter(|_| player.life == Life::Alive) {
            self.camera.yaw = now.yaw + radians(turn);
        }
    }

    /// The height of a sector's floor, and of its ceiling.
    pub fn heights(&self, id: SectorId) -> [f64; 2] {
        let sector = &self.level.sectors()[id.index()];
        let now = [sector.floor, sector.ceiling];
        match self.blend.map(|blend| blend.from.sectors[id.index()]) {
            Some(then) if then != now => self.mix_fixed(then, now),
            _ => now.map(Fixed::to_f64),
        }
    }

    /// Where an actor's feet are.
    pub fn place(&self, actor: &Actor) -> [f64; 3] {
        let then = self.blend.filter(|_| !self.teleported.contains(&actor.serial));
        let then = then.and_then(|Blend { from, .. }| {
            let index = from.actors.binary_search_by_key(&actor.serial, |entry| entry.0).ok()?;
            Some(from.actors[index].1)
        });
        self.mix_fixed(then.unwrap_or(place_of(actor)), place_of(actor))
    }

    fn mix_fixed<const N: usize>(&self, then: [Fixed; N], now: [Fixed; N]) -> [f64; N] {
        self.mix(then.map(Fixed::to_f64), now.map(Fixed::to_f64), LONGEST_STRIDE)
    }

    fn mix<const N: usize>(&self, then: [f64; N], now: [f64; N], longest: f64) -> [f64; N] {
        let jumped = (0..N).any(|axis| (then[axis] - now[axis]).abs() > longest);
        let share = self.blend.filter(|_| !jumped).map_or(0.0, |blend| 1.0 - blend.fraction);
        std::array::from_fn(|axis| now[axis] + (then[axis] - now[axis]) * share)
    }
}

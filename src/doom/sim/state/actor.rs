//! One monster, item, missile, decoration or player's body.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::digest::{Digest, bytes, halves};
use crate::doom::map::{SectorId, Thing};
use crate::doom::math::{Angle, Fixed, Vector};
use crate::doom::rules::{Flags, Kind, StateId, Traits};

/// Where an actor is kept. It holds only until the next tic; [`Actor::serial`] lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ActorId(NonZeroU32);

impl ActorId {
    /// Slot 0 holds a blank, so that "no actor" can be read like any other.
    #[inline]
    pub(super) fn in_slot(slot: usize) -> Option<Self> {
        NonZeroU32::new(slot as u32).map(Self)
    }

    #[inline]
    pub(super) fn slot(self) -> usize {
        self.0.get() as usize
    }

    #[inline]
    pub(super) fn slot_of(id: Option<Self>) -> usize {
        id.map_or(0, Self::slot)
    }
}

/// One of the eight ways that a monster walks, from 0 (east) anticlockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Heading(pub u8);

impl Heading {
    pub const NONE: Self = Self(8);
}

/// Where a map puts something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub x: i16,
    pub y: i16,
    pub degrees: i16,
    pub ambush: bool,
}

impl Spot {
    pub fn of(thing: &Thing) -> Self {
        Self { x: thing.x, y: thing.y, degrees: thing.degrees, ambush: thing.flags & 8 != 0 }
    }

    pub fn position(self) -> Vector {
        Vector::units(self.x, self.y)
    }

    pub fn angle(self) -> Angle {
        Angle::from_map(self.degrees)
    }

    #[inline(always)]
    pub(super) fn words(self) -> [i32; 2] {
        [halves(self.x, self.y), halves(self.degrees, self.ambush.into())]
    }
}

/// Something in the level that has a position.
// The order is that of the hash, so that it can be read eight bytes at a time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[repr(C, align(64))]
pub struct Actor {
    /// Its number in the level, from 1 in creation order.
    pub serial: u32,
    /// The level time at which its state ends. Reach it through [`Actors`](super::Actors).
    pub(super) due: i32,
    /// Its centre.
    pub position: Vector,
    /// The height of its feet.
    pub z: Fixed,
    /// Which way it faces.
    pub angle: Angle,
    /// How far it slides in a tic.
    pub velocity: Vector,
    /// How far it rises in a tic.
    pub climb: Fixed,
    /// Its properties.
    pub flags: Flags,
    /// The highest floor under it, when it last moved.
    pub floor: Fixed,
    /// The lowest ceiling over it, when it last moved.
    pub ceiling: Fixed,
    /// Half its width.
    pub radius: Fixed,
    /// From its feet to its head.
    pub height: Fixed,
    /// It dies at 0.
    pub health: i32,
    /// Steps before a monster picks a new heading; for a corpse, tics toward respawning.
    pub(crate) steps_left: i32,
    /// How long before a monster may shoot, a player may move, or a cube lands.
    pub(crate) reaction: i32,
    /// How long before a monster may turn on someone else.
    pub(crate) grudge: i32,
    pub(crate) home: Spot,
    /// The sector at its centre, when it last moved.
    pub sector: SectorId,
    pub(crate) heading: Heading,
    /// The player slot that a monster looks for next.
    pub(crate) look_cursor: u8,
    /// What it is.
    pub kind: Kind,
    pub(crate) removed: bool,
    /// Whom a monster is after, or who fired a missile.
    pub(crate) target: Option<ActorId>,
    /// What a missile or flame follows, or an arch-vile's flame.
    pub(crate) quarry: Option<ActorId>,
    /// The last state that it entered. In an idle loop the present one is worked out from this.
    pub(super) state: StateId,
    /// The slot of the player whose body it is. One player can have several.
    pub player: Option<u8>,
    /// Whether `state` is in an idle loop.
    #[serde(skip)]
    pub(super) idling: bool,
    /// Whether it is known that no line touches it, and that `sector` is not stale.
    #[serde(skip)]
    pub(crate) clear_of_lines: bool,
    /// What blocked its view last time.
    #[serde(skip)]
    pub(super) sight_hint: [u32; 2],
}

/// The `due` of a state that lasts for ever.
pub(super) const NEVER: i32 = i32::MAX;

impl Actor {
    /// An actor with none of these is passed through by everything.
    pub(crate) const OBSTACLE: Flags = Flags::SOLID.union(Flags::ITEM).union(Flags::SHOOTABLE);

    pub(crate) fn new(kind: Kind, traits: &Traits) -> Self {
        let &Traits { radius, height, flags, health, reaction, .. } = traits;
        Self { kind, radius, height, flags, health, reaction, ..Self::default() }
    }

    /// Whether it has any of these flags.
    #[inline]
    pub fn has(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// The height of its head.
    pub fn top(&self) -> Fixed {
        self.z + self.height
    }

    /// The direction from this actor to another.
    pub fn bearing_to(&self, other: &Self) -> Angle {
        Angle::of(other.position - self.position)
    }

    pub(crate) fn distance_to(&self, other: &Self) -> Fixed {
        (other.position - self.position).rough_length()
    }

    /// Whether something of this radius at `position` would overlap it, at some height.
    #[inline]
    pub(crate) fn would_touch(&self, position: Vector, radius: Fixed) -> bool {
        (self.position - position).longer_axis() < self.radius + radius
    }

    pub(crate) fn stop(&mut self) {
        (self.velocity, self.climb) = (Vector::ZERO, Fixed::ZERO);
    }

    /// Whether the movement part of its turn could change anything.
    #[inline]
    pub(crate) fn may_move(&self) -> bool {
        let pushed = (self.velocity.x.0 | self.velocity.y.0 | self.climb.0) != 0;
        pushed | self.has(Flags::CHARGING) || (self.z != self.floor && !self.hangs_still())
    }

    fn hangs_still(&self) -> bool {
        self.has(Flags::WEIGHTLESS)
            && self.z > self.floor
            && self.top() <= self.ceiling
            && !(self.has(Flags::FLOATS) && self.target.is_some())
    }

    /// Whether it is a monster in a state that never ends.
    pub(crate) fn awaits_respawn(&self) -> bool {
        self.due == NEVER && self.has(Flags::COUNTS_AS_KILL)
    }

    #[inline(always)]
    pub(super) fn hash(&self, all: &[Self]) -> u64 {
        let serial_of = |id| all[ActorId::slot_of(id)].serial as i32;
        let Self {
            serial,
            due,
            position,
            z,
            angle,
            velocity,
            climb,
            flags,
            floor,
            ceiling,
            radius,
            height,
            health,
            steps_left,
            reaction,
            grudge,
            home,
            sector,
            heading,
            look_cursor,
            kind,
            removed,
            target,
            quarry,
            state,
            player,
            idling: _,
            clear_of_lines: _,
            sight_hint: _,
        } = *self;
        let small = bytes([heading.0, look_cursor, kind.0, removed.into()]);
        let [home_place, home_pose] = home.words();
        Digest::NEW
            .add([serial as i32, due, position.x.0, position.y.0])
            .add([z.0, angle.signed(), velocity.x.0, velocity.y.0])
            .add([climb.0, flags.bits() as i32, floor.0, ceiling.0])
            .add([radius.0, height.0, health, steps_left])
            .add([reaction, grudge, home_place, home_pose])
            .add([sector.0 as i32, small, serial_of(target), serial_of(quarry)])
            .add([state.0.into(), player.map_or(-1, i32::from), 0, 0])
            .value()
    }
}

//! The parts of sectors that change.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::digest::{Digest, halves, reweigh, weight};
use super::{ActorId, Actors};
use crate::doom::map::{Map, SectorId};
use crate::doom::math::Fixed;

const NOISE: i32 = 4;

/// A sector as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SectorState {
    /// The floor's height.
    pub floor: Fixed,
    /// The ceiling's height.
    pub ceiling: Fixed,
    /// From 0 to 255.
    pub light: i16,
    /// Its type: a hazard, or a secret that is yet to be found.
    pub special: i16,
    /// The sector whose first floor flat it has. So new art leaves the hash alone.
    pub(crate) flat_from: SectorId,
    /// The serial of the effect that moves its floor or ceiling, or 0.
    pub(super) mover: u32,
}

impl SectorState {
    /// The serial of the effect that keeps it busy. One slot serves floor and ceiling.
    pub(crate) fn mover(&self) -> Option<u32> {
        Some(self.mover).filter(|&serial| serial != 0)
    }

    pub(crate) fn set_mover(&mut self, serial: Option<u32>) {
        self.mover = serial.unwrap_or(0);
    }

    #[inline(always)]
    fn hash(&self, id: SectorId) -> u64 {
        let Self { floor, ceiling, light, special, flat_from, mover } = *self;
        Digest::NEW
            .add([id.0 as i32, flat_from.0 as i32, floor.0, ceiling.0])
            .add([mover as i32, 0, halves(light, special), 0])
            .value()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sectors {
    states: Vec<SectorState>,
    /// Who was last heard in each.
    noise: Vec<Option<ActorId>>,
    #[serde(skip)]
    sum: u64,
}

impl Sectors {
    /// They are left to be rebuilt.
    pub(super) fn new(map: &Map) -> Self {
        let states = map.sectors.iter().zip(0..).map(|(sector, number)| SectorState {
            floor: sector.floor,
            ceiling: sector.ceiling,
            light: sector.light,
            special: sector.special,
            flat_from: SectorId(number),
            mover: 0,
        });
        Self { states: states.collect(), noise: vec![None; map.sectors.len()], sum: 0 }
    }

    pub(super) fn all(&self) -> &[SectorState] {
        &self.states
    }

    /// The only way to change a sector.
    #[inline(always)]
    pub fn update(&mut self, id: SectorId, change: impl FnOnce(&mut SectorState)) {
        let state = &mut self.states[id.index()];
        let before = state.hash(id);
        change(state);
        self.sum = self.sum.wrapping_add(state.hash(id).wrapping_sub(before));
    }

    #[inline]
    pub fn noise_maker(&self, id: SectorId) -> Option<ActorId> {
        self.noise[id.index()]
    }

    #[inline]
    pub fn hear(&mut self, id: SectorId, maker: ActorId, actors: &Actors) {
        let old = self.noise[id.index()].replace(maker);
        if old != Some(maker) {
            reweigh(
                &mut self.sum,
                weight(NOISE, id.0),
                actors.or_blank(old).serial,
                actors[maker].serial,
            );
        }
    }

    pub(super) fn references(&mut self) -> impl Iterator<Item = &mut ActorId> {
        self.noise.iter_mut().flatten()
    }

    pub(super) fn rebuild(&mut self, actors: &Actors) {
        self.sum = 0;
        for ((state, &maker), number) in self.states.iter().zip(&self.noise).zip(0..) {
            self.sum = self.sum.wrapping_add(state.hash(SectorId(number)));
            reweigh(&mut self.sum, weight(NOISE, number), 0, actors.or_blank(maker).serial);
        }
    }

    pub(super) fn sum(&self) -> u64 {
        self.sum
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&self.states[..]) + size_of_val(&self.noise[..])
    }
}

impl Index<SectorId> for Sectors {
    type Output = SectorState;
    #[inline]
    fn index(&self, id: SectorId) -> &SectorState {
        &self.states[id.index()]
    }
}

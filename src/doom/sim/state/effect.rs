//! Moving floors and ceilings, and changing lights.

use serde::{Deserialize, Serialize};

use super::Actors;
use super::digest::Digest;
use super::roster::Roster;
use crate::doom::map::SectorId;
use crate::doom::math::Fixed;
use crate::doom::rules::special::{CeilingJob, DoorCycle};

/// Something that works on a sector. It takes its turn among the actors, in creation order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Effect {
    /// Its number in the level, from 1 in creation order.
    pub serial: u32,
    /// The serial of the last actor that was created before it.
    follows: u32,
    pub sector: SectorId,
    pub machine: Machine,
    /// The first actor slot whose turn comes after its own.
    #[serde(skip)]
    pub precedes_slot: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Machine {
    Finished,
    Door(Door),
    Lift(Lift),
    Floor(Floor),
    Ceiling(Ceiling),
    Light(Lamp),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Motion {
    Down,
    Waiting,
    Up,
}

/// What a plane does about something in its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Crush {
    /// Backs off.
    #[default]
    No,
    /// Hurts it and goes on.
    Yes,
    /// Hurts it and backs off. Stairs do this, as vanilla never sets their flag.
    Pinch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Door {
    pub cycle: DoorCycle,
    pub motion: Motion,
    /// Whether it is waiting out its first five minutes.
    pub dormant: bool,
    pub speed: Fixed,
    pub top: Fixed,
    pub wait: i32,
    pub countdown: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lift {
    pub motion: Motion,
    pub stopped: bool,
    pub perpetual: bool,
    pub tag: i16,
    pub speed: Fixed,
    pub low: Fixed,
    pub high: Fixed,
    pub wait: i32,
    pub countdown: i32,
}

/// The look and type that a floor takes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Refit {
    pub flat_from: SectorId,
    pub special: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Floor {
    pub motion: Motion,
    pub crush: Crush,
    pub speed: Fixed,
    pub goal: Fixed,
    pub on_arrival: Option<Refit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ceiling {
    pub job: CeilingJob,
    pub motion: Motion,
    pub stopped: bool,
    pub tag: i16,
    pub speed: Fixed,
    pub low: Fixed,
    pub high: Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Light {
    Flash,
    Fire,
    FastStrobe,
    SlowStrobe,
    Dimming,
    Brightening,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Lamp {
    pub pattern: Light,
    pub dim: i16,
    pub bright: i16,
    /// The level time of its next change.
    pub due: i32,
}

impl Effect {
    #[inline]
    fn hash(&self) -> u64 {
        let Self { serial, follows, sector, machine, precedes_slot: _ } = *self;
        let start = |kind| Digest::NEW.add([serial as i32, follows as i32, sector.0 as i32, kind]);
        match machine {
            Machine::Finished => return 0,
            Machine::Door(Door { cycle, motion, dormant, speed, top, wait, countdown }) => start(1)
                .add([cycle as i32, motion as i32, dormant.into(), speed.0])
                .add([top.0, wait, countdown, 0]),
            Machine::Lift(Lift {
                motion,
                stopped,
                perpetual,
                tag,
                speed,
                low,
                high,
                wait,
                countdown,
            }) => start(2)
                .add([motion as i32, stopped.into(), perpetual.into(), tag.into()])
                .add([speed.0, low.0, high.0, wait])
                .add([countdown, 0, 0, 0]),
            Machine::Floor(Floor { motion, crush, speed, goal, on_arrival }) => start(3)
                .add([motion as i32, crush as i32, speed.0, goal.0])
                .add(on_arrival.map_or([0; 4], |refit| {
                    [1, refit.flat_from.0 as i32, refit.special.into(), 0]
                })),
            Machine::Ceiling(Ceiling { job, motion, stopped, tag, speed, low, high }) => start(4)
                .add([job as i32, motion as i32, stopped.into(), tag.into()])
                .add([speed.0, low.0, high.0, 0]),
            Machine::Light(Lamp { pattern, dim, bright, due }) => {
                start(5).add([pattern as i32, dim.into(), bright.into(), due])
            }
        }
        .value()
    }
}

/// A level's effects, in creation order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Effects {
    roster: Roster<Effect>,
    created: u32,
    #[serde(skip)]
    finished: usize,
}

impl Effects {
    pub(super) fn new() -> Self {
        Self { roster: Roster::new(), created: 0, finished: 0 }
    }

    #[inline]
    pub fn all(&self) -> &[Effect] {
        self.roster.members()
    }

    /// Gives the new effect's serial.
    pub fn add(&mut self, sector: SectorId, machine: Machine, actors: &Actors) -> u32 {
        self.created = self.created.wrapping_add(1);
        let (serial, follows, precedes_slot) = (self.created, actors.created(), actors.slots());
        self.roster.push(Effect { serial, follows, sector, machine, precedes_slot });
        serial
    }

    #[inline]
    pub fn edit(&mut self, index: usize) -> &mut Machine {
        &mut self.roster.edit(index).machine
    }

    pub fn finish(&mut self, index: usize) {
        *self.edit(index) = Machine::Finished;
        self.finished += 1;
    }

    pub fn index_of(&self, serial: u32) -> Option<usize> {
        self.all().binary_search_by_key(&serial, |effect| effect.serial).ok()
    }

    /// The first effect from `index` on that may need a turn.
    #[inline]
    pub fn next_turn(&self, index: usize) -> Option<usize> {
        self.roster.next_marked(index, usize::MAX)
    }

    pub(super) fn settle(&mut self, now: i32) {
        self.roster.settle(
            now,
            |_, effect| effect.hash(),
            |effect| match effect.machine {
                Machine::Light(Lamp { due, .. }) => Some(due.wrapping_sub(now).max(0) as u32),
                Machine::Finished => None,
                _ => Some(0),
            },
        );
    }

    pub(super) fn is_littered(&self) -> bool {
        2 * self.finished > self.all().len() + 64
    }

    /// Drops the finished effects, and leaves the rest to be settled.
    pub(super) fn rebuild(&mut self, actors: &Actors) {
        self.finished = 0;
        self.roster.rebuild(|effect| {
            effect.precedes_slot = actors.slots_through(effect.follows);
            !matches!(effect.machine, Machine::Finished)
        });
    }

    pub(super) fn digest(&self, digest: Digest) -> Digest {
        digest.mix(self.created.into(), self.roster.sum())
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.roster.memory_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn choices_keep_the_numbers_that_seals_were_hashed_with() {
        use {CeilingJob as C, DoorCycle as D, Light as L};
        let ceilings =
            [C::LowerToFloor, C::LowerNearFloor, C::RaiseToHighest, C::Crush, C::CrushFast];
        let lights = [L::Flash, L::Fire, L::FastStrobe, L::SlowStrobe, L::Dimming, L::Brightening];
        assert_eq!([Motion::Down, Motion::Waiting, Motion::Up].map(|it| it as u8), [0, 1, 2]);
        assert_eq!([Crush::No, Crush::Yes, Crush::Pinch].map(|it| it as u8), [0, 1, 2]);
        let cycles = [D::Open, D::Close, D::OpenThenClose, D::CloseThenOpen];
        assert_eq!(cycles.map(|it| it as u8), [0, 1, 2, 3]);
        assert_eq!((ceilings.map(|it| it as u8), C::CrushSilently as u8), ([0, 1, 2, 3, 4], 5));
        assert_eq!(lights.map(|it| it as u8), [0, 1, 2, 3, 4, 5]);
    }
}

//! Everything that behaviour can read and write during a tic.

use std::ops::Index;

use super::combat::splash::Splash;
use super::monster::noise::Flood;
use super::motion::check::Check;
use super::query::sight::Stack;
use super::query::trace::Intercept;
use super::query::vicinity::Vicinity;
use super::query::visits::Visits;
use super::sector::plane::Squeeze;
use super::state::Purpose;
use super::{Actor, ActorId, Campaign, Event, Fault, Level, Oddity, Origin, Player, SectorState};
use crate::doom::demo::{Options, Skill, TicInput};
use crate::doom::map::{Map, SectorId};
use crate::doom::math::Fixed;
use crate::doom::rules::{Rules, Sound, Traits};
use crate::doom::wad::Wads;

/// Whether the multiplayer rules apply. Vanilla looks only at the second slot.
pub(crate) fn is_netgame(options: &Options) -> bool {
    options.players[1] || options.solo_net
}

/// Whether monsters are sped up, and attack without pause.
pub(crate) fn monsters_are_fast(options: &Options) -> bool {
    options.fast || options.skill == Skill::Nightmare
}

pub(crate) fn monsters_respawn(options: &Options) -> bool {
    options.respawn || options.skill == Skill::Nightmare
}

/// Working storage. Nothing in it carries meaning from one tic to the next.
///
/// Vanilla keeps several of these records in one place for all callers, so a nested call
/// overwrites its caller's, and play depends on that.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    events: Vec<Event>,
    fault: Option<Fault>,
    /// How many state actions are running, one inside another.
    pub(super) depth: u32,
    /// How many more states may be entered in this tic.
    pub(super) fuel: usize,
    pub(super) check: Check,
    pub(super) splash: Splash,
    pub(super) squeeze: Squeeze,
    pub(super) bullet_slope: Fixed,
    pub(super) intercepts: Vec<Intercept>,
    pub(super) visits: Visits,
    pub(super) vicinity: Vicinity,
    pub(super) flood: Flood,
    pub(super) branches: Stack,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self { events: self.events.clone(), fault: self.fault, ..Self::default() }
    }
}

impl Scratch {
    pub fn begin_tic(&mut self) {
        self.events.clear();
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    #[inline]
    pub fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    #[inline]
    pub fn fault(&self) -> Option<Fault> {
        self.fault
    }
}

/// What stays the same all through a level.
pub(crate) struct Setting<'a> {
    pub rules: &'a Rules,
    pub map: &'a Map,
    pub wads: &'a Wads,
    pub options: Options,
    pub overrun_base: u32,
}

/// One tic's view of the game. Index it by [`ActorId`] or [`SectorId`] to read.
pub(crate) struct Context<'a> {
    pub(super) rules: &'a Rules,
    pub(super) map: &'a Map,
    pub(super) wads: &'a Wads,
    pub(super) options: Options,
    pub(super) overrun_base: u32,
    pub(super) monsters_respawn: bool,
    /// For each player slot, the first from there on that is present.
    pub(super) next_present: [u8; 4],
    pub(super) level: &'a mut Level,
    pub(super) campaign: &'a mut Campaign,
    pub(super) scratch: &'a mut Scratch,
    /// The commands, which a player's state can override.
    pub(super) input: TicInput,
}

impl<'a> Context<'a> {
    #[inline]
    pub fn new(
        Setting { rules, map, wads, options, overrun_base }: Setting<'a>,
        level: &'a mut Level,
        campaign: &'a mut Campaign,
        scratch: &'a mut Scratch,
        input: &TicInput,
    ) -> Self {
        scratch.fuel =
            if scratch.fault.is_some() { 0 } else { 100_000 + 16 * level.actors.slots() };
        scratch.visits.fit(map.lines.len());
        scratch.vicinity.prepare(map, level.actors.grid());
        let present = u32::from_le_bytes(options.players.map(u8::from));
        let next_present = [0, 1, 2, 3]
            .map(|slot| ((slot + present.rotate_right(8 * slot).trailing_zeros() / 8) % 4) as u8);
        Self {
            rules,
            map,
            wads,
            options,
            overrun_base,
            monsters_respawn: monsters_respawn(&options),
            next_present,
            level,
            campaign,
            scratch,
            input: *input,
        }
    }

    #[inline]
    pub(super) fn edit(&mut self, id: ActorId) -> &mut Actor {
        self.level.actors.edit(id)
    }

    #[inline]
    pub(super) fn traits(&self, id: ActorId) -> &'a Traits {
        &self.rules[self[id].kind]
    }

    #[inline]
    pub(super) fn player(&mut self, slot: usize) -> &mut Player {
        &mut self.campaign.players[slot]
    }

    #[inline]
    pub(super) fn draw(&mut self, purpose: Purpose) -> i32 {
        self.campaign.random.draw(purpose)
    }

    #[inline]
    pub(super) fn spread(&mut self, purpose: Purpose) -> i32 {
        self.campaign.random.spread(purpose)
    }

    #[inline]
    pub(super) fn die(&mut self, sides: i32) -> i32 {
        self.campaign.random.die(sides)
    }

    pub(super) fn is_netgame(&self) -> bool {
        is_netgame(&self.options)
    }

    #[inline]
    pub(super) fn emit(&mut self, event: Event) {
        self.scratch.emit(event);
    }

    pub(super) fn play(&mut self, sound: Sound, origin: Origin) {
        if sound != Sound::NONE {
            self.emit(Event::Sound(sound, origin));
        }
    }

    /// Plays a sound at an actor.
    pub(super) fn sound(&mut self, id: ActorId, sound: Sound) {
        self.play(sound, Origin::Actor(self[id].serial, self[id].position));
    }

    #[cold]
    pub(super) fn note(&mut self, oddity: Oddity) {
        self.emit(Event::Oddity(oddity));
    }

    /// Ends the game when this tic is over. From now on no state runs its action.
    #[cold]
    pub(super) fn fail(&mut self, fault: Fault) {
        self.scratch.fault.get_or_insert(fault);
        self.scratch.fuel = 0;
    }

    /// Whole-number division, which crashes vanilla if `what` is zero.
    pub(super) fn divide(&mut self, dividend: i32, divisor: i32, what: &'static str) -> i32 {
        if divisor == 0 {
            self.fail(Fault::DivisionByZero(what));
            return 0;
        }
        dividend.wrapping_div(divisor)
    }
}

impl Index<ActorId> for Context<'_> {
    type Output = Actor;
    #[inline]
    fn index(&self, id: ActorId) -> &Actor {
        &self.level.actors[id]
    }
}

impl Index<SectorId> for Context<'_> {
    type Output = SectorState;
    #[inline]
    fn index(&self, id: SectorId) -> &SectorState {
        &self.level.sectors[id]
    }
}

//! The frames that actors and weapons step through.

use serde::{Deserialize, Serialize};

use super::Action;

/// A state's number, as in DeHackEd.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StateId(pub u16);

impl StateId {
    /// No state. An actor that enters it is removed.
    pub const NONE: Self = Self(0);
    pub(crate) const CHAINGUN_FIRE: Self = Self(52);
    pub(crate) const CHAINSAW_IDLE: Self = Self(67);
    pub(crate) const MEDIUM_BLOOD: Self = Self(91);
    pub(crate) const SMALL_BLOOD: Self = Self(92);
    pub(crate) const SPARKLESS_PUFF: Self = Self(95);
    pub(crate) const PLAYER_STAND: Self = Self(149);
    pub(crate) const PLAYER_RUN: Self = Self(150);
    pub(crate) const PLAYER_AIM: Self = Self(154);
    pub(crate) const PLAYER_FLASH: Self = Self(155);
    pub(crate) const VILE_HEAL: Self = Self(266);
    pub(crate) const DEMON_RUN: Self = Self(477);
    pub(crate) const DEMON_LAST_PAIN: Self = Self(489);
    pub(crate) const BRAIN_BURST: Self = Self(799);
    pub(crate) const GIBS: Self = Self(895);

    /// Whether this is a real state.
    pub fn exists(self) -> bool {
        self != Self::NONE
    }
}

/// A sprite's number, as in DeHackEd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite(pub u8);

/// One frame of an actor or weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// The set of pictures.
    pub sprite: Sprite,
    /// The picture in that set: 0 is `A`.
    pub frame: u16,
    /// Whether it is drawn at full brightness.
    pub bright: bool,
    /// How long it lasts, or -1 for ever.
    pub tics: i32,
    /// What follows it.
    pub next: StateId,
    pub(crate) action: Action,
    /// Where a weapon is moved to on the screen, unless x is 0.
    pub(crate) weapon_offset: [i32; 2],
    /// The length of the closed loop that the state is in, if nothing in that loop acts; else 0.
    pub(crate) idle_loop_tics: i32,
}

impl State {
    /// The bit of a frame number that marks it bright.
    pub(crate) const BRIGHT: u16 = 0x8000;
}

pub(super) const fn row(sprite: u8, frame: u16, tics: i32, action: Action, next: u16) -> State {
    State {
        sprite: Sprite(sprite),
        frame: frame & !State::BRIGHT,
        bright: frame & State::BRIGHT != 0,
        tics,
        next: StateId(next),
        action,
        weapon_offset: [0; 2],
        idle_loop_tics: 0,
    }
}

/// Finds the loops that only animate, such as a torch's. The simulation never steps them.
pub(super) fn mark_idle_loops(states: &mut [State]) {
    const LONGEST_LOOP: usize = 16;
    const LONGEST_STATE_TICS: i32 = 1 << 20;
    let loop_tics = |states: &[State], first: usize| {
        let (mut at, mut total) = (first, 0);
        for _ in 0..LONGEST_LOOP {
            let State { action, tics, next, .. } = states[at];
            if at == 0 || action != Action::Nothing || !(1..LONGEST_STATE_TICS).contains(&tics) {
                break;
            }
            (at, total) = (next.0.into(), total + tics);
            if at == first {
                return total;
            }
        }
        0
    };
    for first in 0..states.len() {
        states[first].idle_loop_tics = loop_tics(states, first);
    }
}

//! Turns and countdowns.
//!
//! An actor stores when its state ends, so that it need not be visited until then.

use super::Actors;
use crate::doom::rules::{Rules, State, StateId};
use crate::doom::sim::state::ActorId;
use crate::doom::sim::state::actor::NEVER;

impl Actors {
    /// The level time of the actor's next countdown step.
    #[inline]
    fn next_step(&self, id: ActorId) -> i32 {
        self.now + i32::from(id.slot() < self.cursor)
    }

    /// Puts an actor in a state, without running its action.
    #[inline(always)]
    pub(crate) fn start_state(&mut self, id: ActorId, number: StateId, state: &State) {
        let due = self.due_after(id, state.tics);
        let actor = self.edit(id);
        (actor.due, actor.state, actor.idling) = (due, number, state.idle_loop_tics != 0);
    }

    #[inline(always)]
    fn due_after(&self, id: ActorId, tics: i32) -> i32 {
        if tics == -1 { NEVER } else { tics.wrapping_add(self.next_step(id) - 1) }
    }

    #[inline(always)]
    pub(crate) fn has_no_time_left(&self, id: ActorId) -> bool {
        self[id].due == self.next_step(id) - 1
    }

    /// Leaves an actor in no state, with its countdown as it was.
    pub(crate) fn forget_state(&mut self, id: ActorId) {
        let actor = self.edit(id);
        (actor.state, actor.idling) = (StateId::NONE, false);
    }

    /// Whether an actor is in a state. That is quick to tell unless the state is in an idle loop.
    #[inline]
    pub(crate) fn is_in(&self, id: ActorId, state: StateId, rules: &Rules) -> bool {
        if rules[state].idle_loop_tics == 0 {
            self[id].state == state
        } else {
            self.state(id, rules).0 == state
        }
    }

    /// The tics left of a state that has just been entered.
    #[inline]
    pub(crate) fn countdown(&self, id: ActorId) -> i32 {
        match self[id].due {
            NEVER => -1,
            due => due.wrapping_sub(self.next_step(id) - 1),
        }
    }

    #[inline]
    pub(crate) fn set_countdown(&mut self, id: ActorId, tics: i32) {
        self.edit(id).due = self.due_after(id, tics);
    }

    #[inline]
    pub(crate) fn has_turns_before(&self, slot: usize) -> bool {
        self.cursor < slot
    }

    /// Begins the turn of the next actor before slot `until` that may need one.
    #[inline]
    pub(crate) fn next_turn(&mut self, until: usize) -> Option<ActorId> {
        let slot = self.roster.next_marked(self.cursor, until);
        self.cursor = slot.unwrap_or(until);
        ActorId::in_slot(slot?)
    }

    /// Ends the movement part of a turn. Gives the state that has run out, if one has.
    #[inline]
    pub(crate) fn step_countdown(&mut self, id: ActorId) -> Option<StateId> {
        self.cursor = id.slot() + 1;
        let actor = &self[id];
        let runs = !(actor.idling | actor.removed);
        if runs && actor.due == self.now {
            return Some(actor.state);
        }
        // A countdown that starts at zero steps past it, to "for ever".
        if runs && actor.due == self.now - 1 {
            self.edit(id).due = NEVER;
        }
        None
    }

    /// Actors that are added from now on wait for the next tic.
    pub(crate) fn end_turns(&mut self) {
        self.cursor = usize::MAX;
    }
}

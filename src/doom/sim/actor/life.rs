//! Spawning actors, changing their states and removing them.

use super::{action, respawn};
use crate::doom::demo::Skill;
use crate::doom::math::{Fixed, Vector};
use crate::doom::rules::{Action, Flags, Kind, Sound, StateId};
use crate::doom::sim::state::{Purpose, Spot};
use crate::doom::sim::{Actor, ActorId, Context, Fault, MAX_ACTORS};

/// Heights to spawn at that mean "on the floor" and "under the ceiling".
pub(crate) const ON_FLOOR: Fixed = Fixed::MIN;
const ON_CEILING: Fixed = Fixed::MAX;

/// Real patches nest actions a few deep.
const DEEPEST_ACTIONS: u32 = 256;

/// Makes an actor. Its first state's action is not run.
pub(crate) fn spawn(cx: &mut Context, kind: Kind, position: Vector, z: Fixed) -> ActorId {
    let traits = &cx.rules[kind];
    let mut actor = Actor::new(kind, traits);
    if cx.options.skill == Skill::Nightmare {
        actor.reaction = 0;
    }
    actor.look_cursor = (cx.draw(Purpose::Spawn) % 4) as u8;
    actor.position = position;
    actor.sector = cx.map.sector_at(position);
    (actor.floor, actor.ceiling) = (cx[actor.sector].floor, cx[actor.sector].ceiling);
    actor.z = match z {
        ON_FLOOR => actor.floor,
        ON_CEILING => actor.ceiling - actor.height,
        z => z,
    };
    if cx.level.actors.count() >= MAX_ACTORS || cx.level.actors.slots() >= 4 * MAX_ACTORS {
        cx.fail(Fault::TooManyActors);
    }
    let id = cx.level.actors.add(actor);
    cx.level.actors.start_state(id, traits.spawn_state, &cx.rules[traits.spawn_state]);
    id
}

/// Makes an actor where a map puts one, and where it will come back.
pub(crate) fn spawn_at_home(cx: &mut Context, kind: Kind, home: Spot) -> ActorId {
    let z = if cx.rules[kind].flags.contains(Flags::HANGING) { ON_CEILING } else { ON_FLOOR };
    let id = spawn(cx, kind, home.position(), z);
    let actor = cx.edit(id);
    (actor.home, actor.angle) = (home, home.angle());
    id
}

/// Makes a flash of fog, with its sound.
pub(crate) fn spawn_fog(cx: &mut Context, kind: Kind, position: Vector, z: Fixed) {
    let fog = spawn(cx, kind, position, z);
    cx.sound(fog, if kind == Kind::ITEM_FOG { Sound::ITEM_RESPAWN } else { Sound::TELEPORT });
}

/// Takes an actor out of play. It keeps its values for those that still refer to it.
pub(crate) fn remove(cx: &mut Context, id: ActorId) {
    respawn::remember_item(cx, id);
    cx.level.actors.remove(id);
}

/// Enters a state and runs its action, then does the same for those that follow in no time.
#[inline(never)]
pub(crate) fn enter_state(cx: &mut Context, id: ActorId, mut state: StateId) {
    while let Some(next) = enter_one_state(cx, id, state) {
        state = next;
    }
}

/// Gives the state to go on to, if this one takes no time.
#[inline(always)]
pub(crate) fn enter_one_state(cx: &mut Context, id: ActorId, state: StateId) -> Option<StateId> {
    if !state.exists() {
        cx.level.actors.forget_state(id);
        remove(cx, id);
        return None;
    }
    let entered = &cx.rules[state];
    cx.level.actors.start_state(id, state, entered);
    if entered.action == Action::Nothing && entered.tics != 0 {
        return None;
    }
    let acted = guarded(cx, state, |cx| action::run(cx, id, entered.action));
    // The action may have changed the state. Its countdown then counts, but not its successor.
    (acted && cx.level.actors.has_no_time_left(id)).then_some(entered.next)
}

/// Runs a state's action, unless a patch has made states loop or recurse without end.
#[inline(always)]
pub(crate) fn guarded(cx: &mut Context, state: StateId, act: impl FnOnce(&mut Context)) -> bool {
    if cx.scratch.fuel == 0 || cx.scratch.depth == DEEPEST_ACTIONS {
        cx.fail(Fault::EndlessStates(state));
        return false;
    }
    cx.scratch.fuel -= 1;
    cx.scratch.depth += 1;
    act(cx);
    cx.scratch.depth -= 1;
    true
}

/// The state that an actor is in.
pub(crate) fn state_of(cx: &Context, id: ActorId) -> StateId {
    cx.level.actors.state(id, cx.rules).0
}

#[inline]
pub(crate) fn is_in(cx: &Context, id: ActorId, state: StateId) -> bool {
    cx.level.actors.is_in(id, state, cx.rules)
}

/// Cuts up to `most` tics off a state that has just been entered, leaving at least one.
pub(crate) fn hasten(cx: &mut Context, id: ActorId, most: i32) {
    let tics = cx.level.actors.countdown(id).wrapping_sub(cx.draw(Purpose::Duration) & most);
    cx.level.actors.set_countdown(id, tics.max(1));
}

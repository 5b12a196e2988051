//! One tic of a level.

use super::{Context, actor, player, sector};

pub(crate) fn run_tic(cx: &mut Context) {
    let respawn = cx.monsters_respawn;
    if cx.campaign.paused {
        // A player may have come back just before.
        return cx.level.settle(respawn);
    }
    cx.level.actors.prepare_index();
    for slot in cx.options.slots() {
        player::control::act(cx, slot);
    }
    take_turns(cx);
    sector::trigger::release_buttons(cx);
    actor::respawn::restore_item(cx);
    if cx.level.end_tic(cx.campaign, respawn) {
        cx.scratch.flood.forget();
    }
}

/// Gives actors and effects their turns in one creation order. Those created on the way get theirs.
fn take_turns(cx: &mut Context) {
    let mut from = 0;
    loop {
        let effects = cx.level.effects.all();
        let (count, slots) = (effects.len(), cx.level.actors.slots());
        let effect = cx.level.effects.next_turn(from);
        let until = effect.map_or(slots, |index| effects[index].precedes_slot);
        if cx.level.actors.has_turns_before(until) {
            take_actors_turns(cx, until);
        }
        if let Some(index) = effect {
            sector::run_effect(cx, index);
            from = index + 1;
        } else if slots == cx.level.actors.slots() && count == cx.level.effects.all().len() {
            return cx.level.actors.end_turns();
        }
    }
}

#[inline(never)]
fn take_actors_turns(cx: &mut Context, until: usize) {
    while let Some(id) = cx.level.actors.next_turn(until) {
        actor::turn::take(cx, id);
    }
}

//! Monsters that come back in Nightmare, and items that come back in the second deathmatch.

use super::life::{self, ON_FLOOR};
use crate::doom::demo::Mode;
use crate::doom::rules::{Flags, Kind, SECOND};
use crate::doom::sim::motion::check;
use crate::doom::sim::state::{Purpose, TakenItem};
use crate::doom::sim::{ActorId, Context, Event};

/// Vanilla's ring has 128 places, one of them always free.
const MOST_TAKEN_ITEMS: usize = 127;

/// A corpse's timer is the count of steps that it had left when it died.
pub(crate) fn wait_to_return(cx: &mut Context, corpse: ActorId) {
    let actor = cx.edit(corpse);
    actor.steps_left = actor.steps_left.wrapping_add(1);
    if actor.steps_left < 12 * SECOND || cx.level.time() % 32 != 0 || cx.draw(Purpose::Decision) > 4
    {
        return;
    }
    let home = cx[corpse].home;
    if !check::fits(cx, corpse, home.position()) {
        return;
    }
    life::spawn_fog(cx, Kind::TELEPORT_FOG, cx[corpse].position, cx[cx[corpse].sector].floor);
    life::spawn_fog(cx, Kind::TELEPORT_FOG, home.position(), ON_FLOOR);
    let id = life::spawn_at_home(cx, cx[corpse].kind, home);
    let monster = cx.edit(id);
    monster.reaction = 18;
    if home.ambush {
        monster.flags |= Flags::AMBUSH;
    }
    cx.emit(Event::Respawned { corpse: (&cx[corpse]).into(), monster: (&cx[id]).into() });
    life::remove(cx, corpse);
}

#[inline]
pub(crate) fn remember_item(cx: &mut Context, id: ActorId) {
    let item = &cx[id];
    if cx.options.mode != Mode::AltDeathmatch
        || item.flags & (Flags::ITEM | Flags::DROPPED) != Flags::ITEM
        || [Kind::INVULNERABILITY, Kind::INVISIBILITY].contains(&item.kind)
    {
        return;
    }
    let taken = TakenItem { kind: item.kind, home: item.home, taken_at: cx.level.time() };
    if cx.level.taken_items.len() == MOST_TAKEN_ITEMS {
        cx.level.taken_items.pop_front();
    }
    cx.level.taken_items.push_back(taken);
}

/// Brings back one item a tic.
#[inline]
pub(crate) fn restore_item(cx: &mut Context) {
    let Some(&TakenItem { kind, home, taken_at }) = cx.level.taken_items.front() else { return };
    if cx.level.time() - taken_at >= 30 * SECOND {
        cx.level.taken_items.pop_front();
        life::spawn_fog(cx, Kind::ITEM_FOG, home.position(), ON_FLOOR);
        life::spawn_at_home(cx, kind, home);
    }
}

//! Finding a player to attack.

use super::voice;
use crate::doom::math::Angle;
use crate::doom::rules::Flags;
use crate::doom::sim::actor::life;
use crate::doom::sim::combat::hitscan::MELEE_RANGE;
use crate::doom::sim::query::sight;
use crate::doom::sim::{ActorId, Context};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    Ahead,
    AllAround,
}

/// An idle monster wakes at a noise, or at the sight of a player.
#[inline]
pub(crate) fn watch(cx: &mut Context, id: ActorId) {
    if cx[id].grudge != 0 {
        cx.edit(id).grudge = 0;
    }
    if hears_someone(cx, id) || find_player(cx, id, Field::Ahead) {
        wake(cx, id);
    }
}

#[inline(never)]
fn wake(cx: &mut Context, id: ActorId) {
    let traits = cx.traits(id);
    voice::cry(cx, id, traits.see_sound, &voice::SIGHTINGS);
    life::enter_state(cx, id, traits.see_state);
}

/// A monster in ambush takes the noise maker as its target even when it stays asleep.
#[inline]
fn hears_someone(cx: &mut Context, id: ActorId) -> bool {
    let heard = cx.level.sectors.noise_maker(cx[id].sector);
    let Some(maker) = heard.filter(|&maker| cx[maker].has(Flags::SHOOTABLE)) else { return false };
    cx.edit(id).target = Some(maker);
    !cx[id].has(Flags::AMBUSH) || sight::can_see(cx, id, maker)
}

/// Tries up to two players, going on from where the last look stopped.
pub(crate) fn find_player(cx: &mut Context, id: ActorId, field: Field) -> bool {
    let start = cx[id].look_cursor;
    let mut slot = cx.next_present[usize::from(start % 4)];
    let mut found = false;
    for _ in 0..2 {
        if slot == (start + 3) % 4 {
            break;
        }
        found = spots(cx, id, usize::from(slot % 4), field);
        let next = cx.next_present[usize::from((slot + 1) % 4)];
        // Vanilla tries a lone player a second time, to the same effect.
        if found || next == slot {
            break;
        }
        slot = next;
    }
    if slot != start {
        cx.edit(id).look_cursor = slot;
    }
    found
}

#[inline]
fn spots(cx: &mut Context, id: ActorId, slot: usize, field: Field) -> bool {
    let player = cx.player(slot);
    let Some(body) = player.body.filter(|_| player.health > 0) else { return false };
    // The cheaper tests come first. None has an effect.
    let seen = sight::may_see(cx, id, body)
        && (field == Field::AllAround || !is_out_of_view(cx, id, body))
        && sight::has_line_of_sight(cx, id, body);
    if seen {
        cx.edit(id).target = Some(body);
    }
    seen
}

#[inline]
fn is_out_of_view(cx: &Context, id: ActorId, body: ActorId) -> bool {
    let aside = cx[id].bearing_to(&cx[body]) - cx[id].angle;
    aside > Angle::QUARTER && aside < -Angle::QUARTER && cx[id].distance_to(&cx[body]) > MELEE_RANGE
}

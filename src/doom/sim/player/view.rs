//! The height of a player's eyes, and the bob of a walk.

use crate::doom::math::{Fixed, tables};
use crate::doom::sim::{ActorId, Context, Life, Player};

pub(crate) const EYE_HEIGHT: Fixed = Fixed::units(41);
const DEAD_EYE_HEIGHT: Fixed = Fixed::units(6);
const GREATEST_BOB: Fixed = Fixed::units(16);
const STRIDE_TICS: usize = 20;

/// The bob also swings the weapon, and so decides how long it takes to lower.
#[inline]
pub(crate) fn update(cx: &mut Context, slot: usize, body: ActorId) {
    let (actor, time) = (&cx.level.actors[body], cx.level.time() as usize);
    let player = &mut cx.campaign.players[slot];
    let speed = actor.velocity;
    player.bob = ((speed.x * speed.x + speed.y * speed.y) >> 2).min(GREATEST_BOB);
    if !cx.campaign.on_ground {
        player.view_z = actor.z + player.eye_height;
        return;
    }
    if player.life == Life::Alive {
        straighten_up(player);
    }
    let sway = player.bob / 2
        * tables::sine((tables::TURN / STRIDE_TICS).wrapping_mul(time) % tables::TURN);
    player.view_z = (actor.z + player.eye_height + sway).min(actor.ceiling - Fixed::units(4));
}

/// Recovers from a landing or a step up.
fn straighten_up(player: &mut Player) {
    player.eye_height += player.eye_speed;
    if player.eye_height > EYE_HEIGHT {
        (player.eye_height, player.eye_speed) = (EYE_HEIGHT, Fixed::ZERO);
    } else if player.eye_height < EYE_HEIGHT / 2 {
        (player.eye_height, player.eye_speed) = (EYE_HEIGHT / 2, player.eye_speed.max(Fixed(1)));
    }
    if player.eye_speed != Fixed::ZERO {
        // A speed of zero would mean "at rest".
        let faster = player.eye_speed + Fixed::ONE / 4;
        player.eye_speed = if faster == Fixed::ZERO { Fixed(1) } else { faster };
    }
}

/// A dead player's eyes drop to the floor.
pub(crate) fn sink(cx: &mut Context, slot: usize, body: ActorId) {
    let player = cx.player(slot);
    player.eye_height = (player.eye_height - Fixed::ONE).max(DEAD_EYE_HEIGHT);
    player.eye_speed = Fixed::ZERO;
    update(cx, slot, body);
}

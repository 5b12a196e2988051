//! The face on the status bar.

use super::{Recent, is_within};
use crate::doom::game::Game;
use crate::doom::math::Angle;
use crate::doom::rules::{Power, SECOND};
use crate::doom::sim::Player;

const GRIN_TICS: usize = 2 * SECOND as usize;
const WINCE_TICS: usize = SECOND as usize;
const RAMPAGE_AFTER_TICS: usize = 2 * SECOND as usize;
const GLANCE_TICS: usize = SECOND as usize / 2;

/// The name of its lump.
pub(super) fn lump(game: &Game, slot: usize, recent: &Recent) -> String {
    let player = game.player(slot);
    let hurt = (100 - player.health.clamp(0, 100)) * 5 / 101;
    let is_rampaging =
        recent.began_firing.is_some_and(|tic| tic + RAMPAGE_AFTER_TICS <= game.tic());
    if player.health <= 0 {
        "STFDEAD0".to_owned()
    } else if is_within(game, recent.got_weapon, GRIN_TICS) {
        format!("STFEVL{hurt}")
    } else if player.damage_flash > 0 || is_within(game, recent.wounded, WINCE_TICS) {
        match attacker_bearing(game, slot, player).map(Angle::signed) {
            Some(left) if left > Angle::EIGHTH.signed() => format!("STFTL{hurt}0"),
            Some(right) if right < -Angle::EIGHTH.signed() => format!("STFTR{hurt}0"),
            _ => format!("STFKILL{hurt}"),
        }
    } else if is_rampaging {
        format!("STFKILL{hurt}")
    } else if player.has_power(Power::Invulnerability) {
        "STFGOD0".to_owned()
    } else {
        // Glances come from the tic, so that a seek finds the same face as straight play.
        let glance = crc32fast::hash(&((game.tic() / GLANCE_TICS) as u32).to_le_bytes()) % 3;
        format!("STFST{hurt}{glance}")
    }
}

/// How far to the left the last attacker is.
fn attacker_bearing(game: &Game, slot: usize, player: &Player) -> Option<Angle> {
    let attacker = player.attacker.filter(|&attacker| Some(attacker) != player.body)?;
    let ((level, _), body) = (game.level()?, game.body(slot)?);
    Some(body.bearing_to(&level.actors[attacker]) - body.angle)
}

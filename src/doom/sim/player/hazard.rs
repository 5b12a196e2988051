//! What a floor does to a player who stands on it.

use crate::doom::rules::Power;
use crate::doom::sim::combat::damage::{self, Hit};
use crate::doom::sim::state::Purpose;
use crate::doom::sim::{ActorId, Context, Event, Exit, Oddity};

pub(crate) const SECRET: i16 = 9;
/// Hurts until the player is nearly dead, then ends the level. No one can die in it.
pub(crate) const ENDS_LEVEL: i16 = 11;

#[inline]
pub(crate) fn stand(cx: &mut Context, slot: usize, body: ActorId) {
    let sector = cx[body].sector;
    let special = cx[sector].special;
    if special == 0 || cx[body].z != cx[sector].floor {
        return;
    }
    let suited = cx.player(slot).has_power(Power::RadiationSuit);
    let (harm, exposed) = match special {
        7 => (5, !suited),
        5 => (10, !suited),
        4 | 16 => (20, !suited || cx.draw(Purpose::Damage) < 5),
        ENDS_LEVEL => (20, true),
        SECRET => {
            cx.player(slot).secrets += 1;
            cx.level.sectors.update(sector, |sector| sector.special = 0);
            return cx.emit(Event::SecretFound(slot as u8));
        }
        unknown => return cx.note(Oddity::UnknownSectorType(unknown)),
    };
    if exposed && cx.level.time() % 32 == 0 {
        damage::inflict(cx, body, Hit::by_the_level(harm));
    }
    if special == ENDS_LEVEL && cx.player(slot).health <= 10 {
        cx.level.exit = Some(Exit::Normal);
    }
}

//! Starting the effects that move a sector.

use crate::doom::map::SectorId;
use crate::doom::rules::Sound;
use crate::doom::sim::state::Machine;
use crate::doom::sim::{Context, Oddity, Origin};

/// How many lifts, and how many ceilings, vanilla can keep track of.
const VANILLA_SLOTS: usize = 30;

/// Gives a sector to a machine, whether or not another has it.
pub(crate) fn start(cx: &mut Context, sector: SectorId, machine: Machine) {
    let serial = cx.level.effects.add(sector, machine, &cx.level.actors);
    cx.level.sectors.update(sector, |sector| sector.set_mover(Some(serial)));
}

/// Calls `begin` for each tagged sector that is not busy. Returns whether there was one.
pub(crate) fn for_idle(
    cx: &mut Context,
    tag: i16,
    mut begin: impl FnMut(&mut Context, SectorId),
) -> bool {
    let mut any = false;
    for sector in cx.map.tagged(tag) {
        if cx[sector].mover().is_none() {
            begin(cx, sector);
            any = true;
        }
    }
    any
}

/// Calls `change` on each machine that `is_wanted`.
pub(crate) fn adjust(
    cx: &mut Context,
    is_wanted: impl Fn(&Machine) -> bool,
    change: impl Fn(&mut Machine),
) {
    for index in 0..cx.level.effects.all().len() {
        if is_wanted(&cx.level.effects.all()[index].machine) {
            change(cx.level.effects.edit(index));
        }
    }
}

/// Notes it if there are more of some machines than vanilla could run.
pub(crate) fn count_against_vanilla(
    cx: &mut Context,
    what: &'static str,
    counts: impl Fn(&Machine) -> bool,
) {
    if cx.level.effects.all().iter().filter(|effect| counts(&effect.machine)).count()
        > VANILLA_SLOTS
    {
        cx.note(Oddity::TooMany(what));
    }
}

pub(crate) fn sound(cx: &mut Context, sector: SectorId, sound: Sound) {
    cx.play(sound, Origin::Sector(sector));
}

/// The sound of stone on stone, for a plane that is moving.
pub(crate) fn grind(cx: &mut Context, sector: SectorId) {
    if cx.level.time() % 8 == 0 {
        sound(cx, sector, Sound::GRIND);
    }
}

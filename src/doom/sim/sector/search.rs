//! The heights and light levels around a sector. Each search starts from vanilla's own value.

use crate::doom::map::SectorId;
use crate::doom::math::Fixed;
use crate::doom::sim::{Context, Oddity, SectorState};

const VANILLA_CANDIDATES: usize = 20;

pub(crate) fn around<'a>(
    cx: &'a Context,
    sector: SectorId,
) -> impl Iterator<Item = &'a SectorState> {
    cx.map.neighbours(sector).map(|other| &cx[other])
}

pub(crate) fn lowest_floor(cx: &Context, sector: SectorId) -> Fixed {
    around(cx, sector).map(|other| other.floor).fold(cx[sector].floor, Ord::min)
}

pub(crate) fn highest_floor(cx: &Context, sector: SectorId) -> Fixed {
    around(cx, sector).map(|other| other.floor).fold(Fixed::units(-500), Ord::max)
}

pub(crate) fn lowest_ceiling(cx: &Context, sector: SectorId) -> Fixed {
    around(cx, sector).map(|other| other.ceiling).fold(Fixed::MAX, Ord::min)
}

pub(crate) fn highest_ceiling(cx: &Context, sector: SectorId) -> Fixed {
    around(cx, sector).map(|other| other.ceiling).fold(Fixed::ZERO, Ord::max)
}

pub(crate) fn dimmest_light(cx: &Context, sector: SectorId) -> i16 {
    around(cx, sector).map(|other| other.light).fold(cx[sector].light, Ord::min)
}

/// The lowest floor that is higher than the sector's own, or else its own.
pub(crate) fn next_floor(cx: &mut Context, sector: SectorId) -> Fixed {
    let (mut above, mut lowest, mut found) = (cx[sector].floor, None::<Fixed>, 0);
    for floor in around(cx, sector).map(|other| other.floor) {
        if floor > above {
            found += 1;
            lowest = Some(lowest.map_or(floor, |lowest| lowest.min(floor)));
            // This one lands on the height that the rest are compared with.
            if found == VANILLA_CANDIDATES + 2 {
                above = floor;
            }
        }
    }
    if found > VANILLA_CANDIDATES {
        cx.note(Oddity::FloorSearchOverrun);
    }
    lowest.unwrap_or(cx[sector].floor)
}

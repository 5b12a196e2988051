//! Lights. Those that flicker draw from the gameplay stream, so they are part of play.

use super::search;
use crate::doom::map::SectorId;
use crate::doom::rules::special::LightJob;
use crate::doom::sim::Context;
use crate::doom::sim::state::{Lamp, Light, Machine, Purpose};

const GLOW_STEP: i16 = 8;
const FIRE_TICS: i32 = 4;
const STROBE_BRIGHT_TICS: i32 = 5;

pub(crate) fn start(cx: &mut Context, sector: SectorId, pattern: Light) {
    let tics = match pattern {
        Light::Flash => flash_tics(cx, true),
        Light::Fire => FIRE_TICS,
        Light::FastStrobe | Light::SlowStrobe => (cx.draw(Purpose::Light) & 7) + 1,
        Light::Dimming | Light::Brightening => 1,
    };
    add(cx, sector, pattern, tics);
}

pub(crate) fn start_in_step(cx: &mut Context, sector: SectorId, pattern: Light) {
    add(cx, sector, pattern, 1);
}

fn add(cx: &mut Context, sector: SectorId, pattern: Light, tics: i32) {
    let (dimmest, bright) = (search::dimmest_light(cx, sector), cx[sector].light);
    let dim = match pattern {
        Light::Fire => dimmest.wrapping_add(16),
        Light::FastStrobe | Light::SlowStrobe if dimmest == bright => 0,
        _ => dimmest,
    };
    // It has a turn in this very tic, which counts as the first.
    let lamp = Lamp { pattern, dim, bright, due: cx.level.time() + tics - 1 };
    cx.level.effects.add(sector, Machine::Light(lamp), &cx.level.actors);
}

/// The bright time is masked where a range was meant, so it is 1 or 65.
fn flash_tics(cx: &mut Context, bright: bool) -> i32 {
    (cx.draw(Purpose::Light) & if bright { 64 } else { 7 }) + 1
}

#[inline]
pub(crate) fn run(cx: &mut Context, sector: SectorId, mut lamp: Lamp) -> Lamp {
    let Lamp { pattern, dim, bright, due } = lamp;
    if due != cx.level.time() {
        return lamp;
    }
    let now = cx[sector].light;
    let (light, tics) = match pattern {
        Light::Dimming | Light::Brightening => {
            let dimming = matches!(pattern, Light::Dimming);
            let next = now.wrapping_add(if dimming { -GLOW_STEP } else { GLOW_STEP });
            let turns = if dimming { next <= dim } else { next >= bright };
            lamp.pattern = if dimming != turns { Light::Dimming } else { Light::Brightening };
            (if turns { now } else { next }, 1)
        }
        Light::Flash if now == bright => (dim, flash_tics(cx, false)),
        Light::Flash => (bright, flash_tics(cx, true)),
        Light::Fire => {
            let dip = (cx.draw(Purpose::Light) & 3) as i16 * 16;
            (if now.saturating_sub(dip) < dim { dim } else { bright.wrapping_sub(dip) }, FIRE_TICS)
        }
        Light::FastStrobe | Light::SlowStrobe if now == dim => (bright, STROBE_BRIGHT_TICS),
        Light::FastStrobe => (dim, 15),
        Light::SlowStrobe => (dim, 35),
    };
    cx.level.sectors.update(sector, |sector| sector.light = light);
    Lamp { due: due + tics, ..lamp }
}

pub(crate) fn switch(cx: &mut Context, tag: i16, job: LightJob) {
    // Once a brightest neighbour is found, that level serves for all the later sectors.
    let mut brightest = 0;
    for sector in cx.map.tagged(tag) {
        let light = match job {
            LightJob::Set(light) => light,
            LightJob::MatchDarkest => search::dimmest_light(cx, sector),
            LightJob::MatchBrightest => {
                if brightest == 0 {
                    brightest =
                        search::around(cx, sector).map(|other| other.light).fold(0, Ord::max);
                }
                brightest
            }
            LightJob::Strobe => {
                if cx[sector].mover().is_none() {
                    start(cx, sector, Light::SlowStrobe);
                    cx.level.sectors.update(sector, |sector| sector.special = 0);
                }
                continue;
            }
        };
        cx.level.sectors.update(sector, |sector| sector.light = light);
    }
}

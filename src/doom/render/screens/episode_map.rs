//! The picture behind an intermission: for Doom's first three episodes, a map of the episode.

use crate::doom::render::painter::{Painter, SCREEN_HEIGHT, SCREEN_WIDTH};
use crate::doom::rules::MapId;

/// Where each level lies on its episode's picture.
#[rustfmt::skip]
const SITES: [[[i32; 2]; 9]; 3] = [
    [[185, 164], [148, 143], [69, 122], [209, 102], [116, 89], [166, 55], [71, 56], [135, 29], [71, 24]],
    [[254, 25], [97, 50], [188, 64], [128, 78], [214, 92], [133, 130], [208, 136], [148, 140], [235, 158]],
    [[156, 168], [48, 154], [174, 95], [265, 75], [130, 48], [279, 23], [198, 48], [140, 25], [281, 136]],
];

/// Where each episode's loops of three frames are.
#[rustfmt::skip]
const LOOPS: [&[[i32; 2]]; 3] = [
    &[[224, 104], [184, 160], [112, 136], [72, 112], [88, 96], [64, 48], [192, 40], [136, 16], [80, 16], [64, 24]],
    &[],
    &[[104, 168], [40, 136], [160, 96], [104, 80], [120, 32], [40, 0]],
];

const TICS_PER_FRAME: u32 = 11;
const SECRET_LEVEL: u8 = 9;

/// The episode's place in the tables, if it has a map.
fn mapped(map: MapId) -> Option<usize> {
    usize::from(map.episode).checked_sub(1).filter(|&episode| episode < SITES.len())
}

pub(super) fn draw_backdrop(painter: &mut Painter, next: MapId, tics: u32) {
    let Some(episode) = mapped(next) else { return painter.backdrop("INTERPIC") };
    painter.backdrop(&format!("WIMAP{episode}"));
    for (&[x, y], number) in LOOPS[episode].iter().zip(0..) {
        let frame = (tics + 4 * number) / TICS_PER_FRAME % 3;
        painter.lump(&format!("WIA{episode}{number:02}{frame:02}"), x, y);
    }
    // The second episode has a tower that grows with each level, and a secret level that appears.
    if episode == 1 && next.number == SECRET_LEVEL {
        painter.lump("WIA10400", 128, 136);
        painter.lump(&format!("WIA107{:02}", (tics / TICS_PER_FRAME).min(2)), 192, 144);
    } else if episode == 1 && next.number >= 2 {
        painter.lump(&format!("WIA1{:02}00", next.number - 2), 128, 136);
    }
}

/// Marks the levels that are done, and points at the next.
pub(super) fn draw_progress(painter: &mut Painter, [last, next]: [MapId; 2], shows_pointer: bool) {
    let Some(episode) = mapped(next) else { return };
    let done =
        if last.number == SECRET_LEVEL { next.number.saturating_sub(1) } else { last.number };
    let site = |number: u8| SITES[episode].get(usize::from(number).wrapping_sub(1));
    let done = (1..=done).chain((last.number == SECRET_LEVEL).then_some(SECRET_LEVEL));
    for &site in done.filter_map(site) {
        mark(painter, &["WISPLAT"], site);
    }
    if let Some(&site) = site(next.number).filter(|_| shows_pointer) {
        mark(painter, &["WIURH0", "WIURH1"], site);
    }
}

/// Draws the first of some lumps that stays on the screen.
fn mark(painter: &mut Painter, names: &[&str], [x, y]: [i32; 2]) {
    let fitting = names.iter().filter_map(|name| painter.art.named(name)).find(|picture| {
        (0..SCREEN_WIDTH - picture.width as i32).contains(&(x - picture.left))
            && (0..SCREEN_HEIGHT - picture.height as i32).contains(&(y - picture.top))
    });
    if let Some(picture) = fitting {
        painter.picture(&picture, x, y);
    }
}

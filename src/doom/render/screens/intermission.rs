//! The scores between levels: for one player, for co-op, and for deathmatch.

use super::episode_map;
use crate::doom::demo::Mode;
use crate::doom::game::{Game, Intermission, Stage};
use crate::doom::render::painter::{Painter, SCREEN_HEIGHT, SCREEN_WIDTH};
use crate::doom::rules::MapId;
use crate::doom::sim;

const DIGITS: &str = "WINUM";
const TITLE_Y: i32 = 2;
const PLAYER_ROW_HEIGHT: i32 = 33;

/// A longer time does not fit, and is mocked instead.
const LONGEST_SECONDS: i32 = 61 * 59;

pub fn draw(painter: &mut Painter, game: &Game, scores: &Intermission, viewer: Option<usize>) {
    let (last, next) = (scores.result.map, scores.next);
    episode_map::draw_backdrop(painter, next, scores.tics);
    if scores.stage >= Stage::NextMap {
        let shows_pointer = scores.stage == Stage::Leaving || scores.tics % 32 < 20;
        episode_map::draw_progress(painter, [last, next], shows_pointer);
        // After Doom II's last level there is nothing to enter.
        if (last.episode, last.number) != (0, 30) {
            draw_title(painter, "WIENTER", &level_name(next));
        }
        return;
    }
    draw_title(painter, &level_name(last), "WIF");
    if game.options().mode != Mode::Cooperative {
        draw_deathmatch(painter, game, scores, viewer);
    } else if sim::is_netgame(game.options()) {
        draw_cooperative(painter, game, scores, viewer);
    } else {
        draw_single(painter, game, scores);
    }
}

/// The tic in which a level is about to be loaded.
pub fn draw_loading(painter: &mut Painter, game: &Game) {
    let next = game.entry().map_or(game.map_id(), |entry| entry.map());
    episode_map::draw_backdrop(painter, next, 0);
    episode_map::draw_progress(painter, [game.map_id(), next], true);
    draw_title(painter, "WIENTER", &level_name(next));
}

fn level_name(map: MapId) -> String {
    let level = map.number.wrapping_sub(1);
    match map.episode {
        0 => format!("CWILV{level:02}"),
        episode => format!("WILV{}{level}", episode - 1),
    }
}

fn draw_title(painter: &mut Painter, first: &str, second: &str) {
    let height = painter.centred(first, TITLE_Y);
    painter.centred(second, TITLE_Y + height * 5 / 4);
}

fn draw_single(painter: &mut Painter, game: &Game, scores: &Intermission) {
    const MARGIN: i32 = 50;
    const TIME_MARGIN: i32 = 16;
    let counts = &scores.counts[game.options().slots().next().unwrap_or(0)];
    let row_height = painter.size("WINUM0")[1] * 3 / 2;
    for (row, label) in ["WIOSTK", "WIOSTI", "WISCRT2"].into_iter().enumerate() {
        let y = MARGIN + row as i32 * row_height;
        painter.lump(label, MARGIN, y);
        percent(painter, counts.percents[row], SCREEN_WIDTH - MARGIN, y);
    }
    // The fourth episode has no par times.
    let labels = if scores.next.episode < 4 { &["WITIME", "WIPAR"][..] } else { &["WITIME"] };
    for ((label, seconds), left) in labels.iter().zip(scores.seconds).zip([0, SCREEN_WIDTH / 2]) {
        painter.lump(label, left + TIME_MARGIN, SCREEN_HEIGHT - 32);
        time(painter, seconds, left + SCREEN_WIDTH / 2 - TIME_MARGIN, SCREEN_HEIGHT - 32);
    }
}

fn draw_cooperative(
    painter: &mut Painter,
    game: &Game,
    scores: &Intermission,
    viewer: Option<usize>,
) {
    const TOP: i32 = 50;
    let left = painter.size("STFST01")[0] / 2 + if scores.shows_frags { 32 } else { 64 };
    let column_end = |column: usize| left + 64 * (column as i32 + 1);
    let labels = ["WIOSTK", "WIOSTI", "WIOSTS", "WIFRGS"];
    for (column, label) in labels.iter().enumerate().take(3 + usize::from(scores.shows_frags)) {
        painter.lump_before(label, column_end(column), TOP);
    }
    let [sign_width, _] = painter.size("WIPCNT");
    for (slot, row) in game.options().slots().zip(0..) {
        let y = TOP + painter.size(labels[0])[1] + row * PLAYER_ROW_HEIGHT;
        let x = painter.lump_before(&format!("STPB{slot}"), left, y);
        if viewer == Some(slot) {
            painter.lump("STFST01", x, y);
        }
        for (column, value) in scores.counts[slot].percents.into_iter().enumerate() {
            percent(painter, value, column_end(column) - sign_width, y + 10);
        }
        if scores.shows_frags {
            signed(painter, scores.counts[slot].net_frags, column_end(3) - sign_width, y + 10);
        }
    }
}

/// A table with killers down the side and victims along the top.
fn draw_deathmatch(
    painter: &mut Painter,
    game: &Game,
    scores: &Intermission,
    viewer: Option<usize>,
) {
    const CORNER: [i32; 2] = [42, 68];
    const TOTALS_X: i32 = 269;
    let column = |slot: usize| CORNER[0] + 40 * (slot as i32 + 1);
    let [width, _] = painter.size("WIMSTT");
    painter.lump("WIMSTT", TOTALS_X - width / 2, CORNER[1] - PLAYER_ROW_HEIGHT + 10);
    painter.lump("WIKILRS", 10, 100);
    painter.lump("WIVCTMS", 5, 50);
    let [digit_width, _] = painter.size("WINUM0");
    for slot in game.options().slots() {
        let (badge, y) = (format!("STPB{slot}"), CORNER[1] + slot as i32 * PLAYER_ROW_HEIGHT);
        let half = painter.size(&badge)[0] / 2;
        let as_victim = (column(slot), CORNER[1] - PLAYER_ROW_HEIGHT, "STFDEAD0");
        for (x, y, face) in [as_victim, (CORNER[0], y, "STFST01")] {
            painter.lump(&badge, x - half, y);
            if viewer == Some(slot) {
                painter.lump(face, x - half, y);
            }
        }
        let frags = scores.counts[slot].frags.map(|count| count.clamp(-99, 99));
        for victim in game.options().slots() {
            signed(painter, frags[victim], column(victim) + digit_width, y + 10);
        }
        let total = frags.iter().sum::<i32>() - 2 * frags[slot];
        signed(painter, total.clamp(-99, 99), TOTALS_X + digit_width, y + 10);
    }
}

fn signed(painter: &mut Painter, value: i32, right: i32, y: i32) {
    let left = painter.number(DIGITS, value.unsigned_abs(), 1, right, y);
    if value < 0 {
        painter.lump("WIMINUS", left - 8, y);
    }
}

/// A negative figure is not shown yet.
fn percent(painter: &mut Painter, value: i32, right: i32, y: i32) {
    if value >= 0 {
        painter.lump("WIPCNT", right, y);
        signed(painter, value, right, y);
    }
}

fn time(painter: &mut Painter, seconds: i32, right: i32, y: i32) {
    if seconds > LONGEST_SECONDS {
        painter.lump_before("WISUCKS", right, y);
    } else if let Ok(seconds) = u32::try_from(seconds) {
        let left = painter.number(DIGITS, seconds % 60, 2, right, y);
        let left = painter.lump_before("WICOLON", left, y);
        painter.number(DIGITS, seconds / 60, 1, left, y);
    }
}

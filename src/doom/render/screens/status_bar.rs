//! The status bar.

use super::{Memory, face};
use crate::doom::demo::Mode;
use crate::doom::game::Game;
use crate::doom::render::painter::{Painter, SCREEN_WIDTH, STATUS_BAR_TOP};
use crate::doom::rules::Edition;
use crate::doom::sim::{self, Player};
use crate::doom::wad::Name;

const FIGURES_Y: i32 = 171;
const FACE_X: i32 = 143;

/// The rows of the small counts: bullets, shells, cells and rockets.
const AMMO_ROWS: [i32; 4] = [173, 179, 191, 185];

pub fn draw(painter: &mut Painter, game: &Game, slot: usize, memory: &Memory) {
    let (player, first_row) = (game.player(slot), painter.layout.status_bar_row());
    let painter = &mut painter.within(painter.layout.with_row_at(STATUS_BAR_TOP, first_row));
    let border = if game.rules().edition == Edition::Doom2 { "GRNROCK" } else { "FLOOR7_2" };
    painter.tile(Name::new(border), first_row..painter.frame.height());
    if let Some(bar) = painter.art.named("STBAR") {
        // A bar made for wide screens is centred.
        let x = (SCREEN_WIDTH - bar.width as i32).min(0) / 2;
        painter.picture(&bar, if x < 0 { x + bar.left } else { 0 }, STATUS_BAR_TOP);
    }

    if let Some(&ammo) = player.ammo.get(usize::from(game.rules()[player.weapon].ammo.0)) {
        large_number(painter, ammo, 44);
    }
    for (value, right) in [(player.health, 90), (player.armor, 221)] {
        large_number(painter, value.max(0), right);
        painter.lump("STTPRCNT", right, FIGURES_Y);
    }
    if game.options().mode == Mode::Cooperative {
        draw_arms(painter, player);
    } else {
        large_number(painter, player.net_frags(slot).clamp(-9, 99), 138);
    }
    if sim::is_netgame(game.options()) {
        painter.lump(&format!("STFB{slot}"), FACE_X, STATUS_BAR_TOP + 1);
    }
    painter.lump(&face::lump(game, slot, &memory.players[slot]), FACE_X, STATUS_BAR_TOP);
    for (color, y) in [171, 181, 191].into_iter().enumerate() {
        if player.skull_keys[color] || player.keycards[color] {
            let icon = color + 3 * usize::from(player.skull_keys[color]);
            painter.lump(&format!("STKEYS{icon}"), 239, y);
        }
    }
    for (ammo, y) in AMMO_ROWS.into_iter().enumerate() {
        for (count, right) in [(player.ammo[ammo], 288), (player.max_ammo[ammo], 314)] {
            painter.number("STYSNUM", count.clamp(0, 999) as u32, 1, right, y);
        }
    }
}

fn large_number(painter: &mut Painter, value: i32, right: i32) {
    let value = value.clamp(-99, 999);
    let left = painter.number("STTNUM", value.unsigned_abs(), 1, right, FIGURES_Y);
    if value < 0 {
        painter.lump("STTMINUS", left - 8, FIGURES_Y);
    }
}

/// The keys 2 to 7, lit for the weapons that are owned.
fn draw_arms(painter: &mut Painter, player: &Player) {
    painter.lump("STARMS", 104, STATUS_BAR_TOP);
    for (&is_owned, place) in player.weapons[1..7].iter().zip(0..) {
        let name = format!("{}{}", if is_owned { "STYSNUM" } else { "STGNUM" }, place + 2);
        painter.lump(&name, 111 + place % 3 * 12, 172 + place / 3 * 10);
    }
}

//! The status bar.

use super::{Memory, face};
use crate::doom::demo::Mode;
use crate::doom::game::Game;
use crate::doom::render::painter::{Painter, SCREEN_WIDTH, STATUS_BAR_TOP};
use crate::doom::rules::Edition;
use crate::doom::sim;
use crate::doom::wad::Name;

const FIGURES_Y: i32 = 171;
const FACE_X: i32 = 143;

/// The rows of the small counts: bullets, shells, cells and rockets.
const AMMO_ROWS: [i32; 4] = [173, 179, 191, 185];

/// All that the status bar shows. It is drawn again only when this changes.
#[derive(Debug, PartialEq, Eq)]
pub struct Readout {
    border: Name,
    ready_ammo: Option<i32>,
    health: i32,
    armor: i32,
    /// In deathmatch they take the place of the weapons.
    frags: Option<i32>,
    weapons: [bool; 9],
    /// The slot whose colour is behind the face.
    badge: Option<usize>,
    face: String,
    /// Cards, and then skulls.
    keys: [[bool; 3]; 2],
    /// What is carried, and the most that can be.
    ammo: [[i32; 4]; 2],
}

impl Readout {
    pub fn new(game: &Game, slot: usize, memory: &Memory) -> Self {
        let (player, rules) = (game.player(slot), game.rules());
        Self {
            border: Name::new(if rules.edition == Edition::Doom2 { "GRNROCK" } else { "FLOOR7_2" }),
            ready_ammo: player.ammo.get(usize::from(rules[player.weapon].ammo.0)).copied(),
            health: player.health,
            armor: player.armor,
            frags: (game.options().mode != Mode::Cooperative).then(|| player.net_frags(slot)),
            weapons: player.weapons,
            badge: sim::is_netgame(game.options()).then_some(slot),
            face: face::lump(game, slot, &memory.players[slot]),
            keys: [player.keycards, player.skull_keys],
            ammo: [player.ammo, player.max_ammo],
        }
    }

    pub fn draw(&self, painter: &mut Painter) {
        let first_row = painter.layout.status_bar_row();
        let painter = &mut painter.within(painter.layout.with_row_at(STATUS_BAR_TOP, first_row));
        painter.tile(self.border, first_row..painter.frame.height());
        if let Some(bar) = painter.art.named("STBAR") {
            // A bar made for wide screens is centred.
            let x = (SCREEN_WIDTH - bar.width as i32) / 2;
            painter.picture(&bar, if x < 0 { x + bar.left } else { 0 }, STATUS_BAR_TOP);
        }
        if let Some(ammo) = self.ready_ammo {
            large_number(painter, ammo, 44);
        }
        for (value, right) in [(self.health, 90), (self.armor, 221)] {
            large_number(painter, value.max(0), right);
            painter.lump("STTPRCNT", right, FIGURES_Y);
        }
        match self.frags {
            Some(frags) => large_number(painter, frags.clamp(-9, 99), 138),
            None => draw_arms(painter, self.weapons),
        }
        if let Some(slot) = self.badge {
            painter.lump(&format!("STFB{slot}"), FACE_X, STATUS_BAR_TOP + 1);
        }
        painter.lump(&self.face, FACE_X, STATUS_BAR_TOP);
        for (color, y) in [171, 181, 191].into_iter().enumerate() {
            if let Some(kind) = self.keys.iter().rposition(|held| held[color]) {
                painter.lump(&format!("STKEYS{}", color + 3 * kind), 239, y);
            }
        }
        for (counts, right) in self.ammo.into_iter().zip([288, 314]) {
            for (count, y) in counts.into_iter().zip(AMMO_ROWS) {
                painter.number("STYSNUM", count.clamp(0, 999) as u32, 1, right, y);
            }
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
fn draw_arms(painter: &mut Painter, weapons: [bool; 9]) {
    painter.lump("STARMS", 104, STATUS_BAR_TOP);
    for (&is_owned, place) in weapons[1..7].iter().zip(0..) {
        let name = format!("{}{}", if is_owned { "STYSNUM" } else { "STGNUM" }, place + 2);
        painter.lump(&name, 111 + place % 3 * 12, 172 + place / 3 * 10);
    }
}

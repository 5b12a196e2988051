//! Every line special and sector type, each against the same map without it.

use mapkit::{Map, Sector, rect};
use tictape::doom::map::LineId;

use super::data::*;
use super::pilot::*;
use super::scenario::Scenario;

const SCROLLER: u16 = 48;
const UNUSED: [u16; 2] = [78, 85];
const FOR_MONSTERS_ONLY: [u16; 2] = [125, 126];
const LOCKED: [u16; 12] = [26, 27, 28, 32, 33, 34, 99, 133, 134, 135, 136, 137];

pub fn all() -> Vec<Scenario> {
    let mut all = Vec::new();
    for number in (1..=141).filter(|n| *n != SCROLLER && !UNUSED.contains(n)) {
        all.push(line(number, number).unlike(line(number, 0)));
    }
    all.extend([SCROLLER, UNUSED[0], UNUSED[1], 142].map(|number| line(number, number)));
    for number in [1, 4, 10, 39, 46, 88, 97] {
        all.push(by_monster(number, number).unlike(by_monster(number, 0)));
    }
    all.extend([2, 32, 117].map(|number| by_monster(number, number)));
    for number in (1..=17).filter(|n| ![6, 15].contains(n)) {
        all.push(sector(number, number).unlike(sector(number, 0)));
    }
    all
}

/// Tagged sectors with things on them, and neighbours of every height for them to seek.
fn machinery(map: &mut Map) {
    let plain = |floor, ceiling| Sector::new(floor, ceiling).floor_flat("OTHER");
    map.sector(rect(512, 32, 768, 224), plain(8, 176).light(208).special(7));
    map.sector(rect(592, 80, 688, 176), plain(32, 136).light(112).tag(1).riser("SHORT"));
    map.thing(BARREL, (616, 104), 0);
    map.thing(ZOMBIE, (664, 152), 0).flags |= 8;

    map.sector(rect(448, 320, 512, 448), plain(-48, 256).light(64).special(5));
    for (step, floor) in (0..).zip([16, 56, 72]) {
        let x = 512 + 96 * step;
        map.sector(rect(x, 320, x + 96, 448), plain(floor, 160).tag(u16::from(step == 0)));
        map.line((x + 96, 448), (x + 96, 320));
    }
    map.thing(LANDING, (560, 384), 180);
    map.thing(2014, (540, 340), 0);
}

fn line(number: u16, special: u16) -> Scenario {
    if FOR_MONSTERS_ONLY.contains(&number) {
        return by_monster(number, special).with(|this| this.name = format!("line-{number}"));
    }
    let mut map = hall();
    machinery(&mut map);
    map.sector(rect(112, 192, 176, 320), Sector::new(0, 96));
    map.line((112, 320), (112, 192)).special(special, 1).texture("SW1COMP");
    match number {
        54 | 89 => tripwire(&mut map, 80, 87, 1),
        57 | 74 => tripwire(&mut map, 80, 73, 1),
        _ => {}
    }
    // These lie behind the player, who finds the lock shut the first time.
    for key in KEYCARDS {
        map.thing(key, (20, 256), 0);
    }
    let there_and_back = [(16, WAIT), (8, FIRE), (2, USE), (22, WALK), (40, BACK), (4, WALK)];
    let tics = if [16, 76].contains(&number) { 1250 } else { 400 };
    Scenario::on(format!("line-{number}"), &map)
        .map("MAP02", &hall().build())
        .patched(TOUGH)
        .played(tics, script(&[&there_and_back[..], &[(30, WAIT)]].concat()))
        .expecting(if LOCKED.contains(&number) { "key" } else { "start" })
}

/// The line stands between two monsters and the player.
fn by_monster(number: u16, special: u16) -> Scenario {
    let mut map = hall();
    machinery(&mut map);
    let ceiling = if [1, 32, 117].contains(&number) { 0 } else { 128 };
    map.sector(rect(256, 0, 272, 512), Sector::new(0, ceiling).border(special, 1));
    map.sector(rect(256, 0, 272, 16), ROOM);
    map.thing(DEMON, (340, 256), 180);
    map.thing(9, (400, 280), 180);
    Scenario::on(format!("line-{number}-monster"), &map)
        .patched(TOUGH)
        .played(350, script(&[(20, select(1)), (40, WAIT), (2, FIRE), (300, WAIT)]))
}

fn sector(number: u16, special: u16) -> Scenario {
    let mut map = hall();
    let ceiling = if number == 14 { 64 } else { 128 };
    map.sector(rect(0, 128, 512, 384), Sector::new(0, ceiling).light(224).special(special));
    map.thing(2025, (240, 256), 0);
    let tics = match number {
        10 => 1400,
        14 => 10_800,
        _ => 500,
    };
    Scenario::on(format!("sector-{number}"), &map)
        .played(tics, script(&[(70, WAIT), (30, WALK), (tics, WAIT)]))
}

/// No trace shows a wall's offset.
#[test]
fn a_scrolling_wall_moves_one_unit_a_tic() {
    let offset = |special| {
        let game = line(SCROLLER, special).run().game;
        let (level, map) = game.level().unwrap();
        let offsets = (0..map.lines.len() as u32).map(|id| level.front_side(map, LineId(id)));
        offsets.map(|side| i64::from(side.offset.x.0 >> 16)).sum::<i64>()
    };
    assert_eq!(offset(SCROLLER) - offset(0), 400);
}

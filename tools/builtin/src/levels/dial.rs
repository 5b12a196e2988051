//! MAP03. A great dial laid out on the sea, a garden that hides the red key, and the mainspring.

use mapkit::{Map, Point, Sector, Shape, octagon, rect};

use super::kit::*;
use super::things::Skill::*;
use super::things::*;
use crate::art::heading;

const LOOKOUT_TAG: u16 = 1;
const DIAL_TAG: u16 = 2;
const NICHE_TAG: u16 = 3;
const ISLET_TAG: u16 = 4;
const GARDEN_TAG: u16 = 5;
const GATE_TAGS: [u16; 2] = [6, 7];

const CENTRE: Point = (0, 512);

pub fn draw(map: &mut Map) {
    causeways(map);
    dial(map);
    garden(map);
    islet(map);
    building(map, [-576, 1280, 576, 2880], 288);
    mainspring(map);
    starts(map, (0, -304), [(0, 1180), (-900, 300), (300, 512), (0, 1440)]);
}

/// The place at an hour of the dial, on the 8 grid.
fn hour(hour: f64, radius: f64) -> Point {
    let offset = (heading(0.25 - hour / 12.0) * radius / 8.0).round() * 8.0;
    (CENTRE.0 + offset.x as i32, CENTRE.1 + offset.y as i32)
}

fn circle(radius: f64) -> Shape {
    (0..12).map(|n| hour(f64::from(n) + 0.5, radius)).collect()
}

fn causeways(map: &mut Map) {
    let quay = outdoors(16, "FLAGS");
    map.sector(octagon(-192, -448, 192, -160, 64), quay);
    stairs(map, [-96, -192, 96, -128], (0, 1), quay.floor_flat("FLOOR"), 32);
    let road = outdoors(32, "FLOOR");
    let roads = map.sector(rect(-96, -128, 96, 1152), road);
    map.extend(roads, rect(-704, 448, 0, 576));
    map.extend(roads, octagon(-320, 1088, 320, 1408, 64));
    place_pairs(map, BRAZIER, &[(124, -200), (104, 1248)]);
    place_pairs(map, CYPRESS, &[(272, 1220)]);
    place_pairs(map, SHELLS, &[(140, -320)]);
    place(map, BLUNDERBUSS, &[(0, -216)]);
    place_pairs(map, REPAIR_KIT, &[(200, 1150)]);
}

fn dial(map: &mut Map) {
    map.sector(circle(528.0), outdoors(32, "MOSAIC"));
    map.sector(circle(368.0), outdoors(24, "FLOOR").wall("TRIM"));
    let hand = outdoors(32, "BRASS").riser("TRIM");
    for (time, length) in [(10.0, 220.0), (1.6, 320.0)] {
        map.sector(vec![hour(time - 3.0, 32.0), hour(time, length), hour(time + 3.0, 32.0)], hand);
    }
    map.sector(round(CENTRE, 64), hand.heights(40, hand.ceiling));
    for mark in [1, 2, 3, 4, 5, 7, 8, 10, 11] {
        let foot = hour(mark.into(), 440.0);
        shadow(map, foot, 20, 176);
        block(map, square(foot, 20), 160, "COLUMN");
        block(map, square(foot, 8), 190, "LIGHT");
    }
    place(map, ORRERY, &[CENTRE]);
    place(map, BULLET_CASE, &[hour(3.5, 440.0)]);
    place(map, SHELL_CASE, &[hour(2.5, 440.0)]);
    place(map, SMALL_KIT, &[hour(4.5, 440.0), hour(7.5, 440.0), hour(10.5, 440.0)]);
    guards(map, SENTRY, NORTH, &[(-150, 330, Easy), (170, 360, Medium)]);
    guards(map, STOKER, NORTH, &[(-200, 760, Easy), (220, 700, Easy), (0, 900, Hard)]);
    guards(map, WATCHER, NORTH, &[(0, 1100, Medium)]);
}

fn garden(map: &mut Map) {
    let lawn = outdoors(32, "GRASS");
    map.sector(octagon(-1536, 128, -704, 1024, 128), lawn);
    let path = map.sector(rect(-1280, 448, -704, 576), lawn.floor_flat("COBBLES"));
    map.extend(path, rect(-1280, 448, -1152, 768));
    for hedge in [[-1088, 608, -832, 640], [-1088, 384, -832, 416], [-1408, 256, -1376, 640]] {
        map.sector(shape(hedge), outdoors(96, "GRASS").riser("HEDGE"));
    }
    let lookout = outdoors(128, "MOSAIC");
    map.sector(rect(-1344, 832, -1088, 1088), lookout.riser("CORNICE"));
    lift(map, [-1280, 768, -1152, 832], lookout, LOOKOUT_TAG, [(-1280, 864), (-1152, 864)]);
    teleporter(map, (-1120, 1056), lookout, DIAL_TAG, (0, 256));
    place(map, RED_KEY, &[(-1216, 1000)]);
    place(map, MORTAR, &[(-1216, 512)]);
    place(map, ROCKET, &[(-1260, 470), (-1260, 550)]);
    place(map, ROCKET_CASE, &[(-1300, 1040)]);
    place(map, REPEATER, &[(-800, 512)]);
    place(map, REPAIR_KIT, &[(-960, 200), (-1300, 900)]);
    place(map, TONIC, &[(-1470, 400), (-1470, 500), (-1470, 600)]);
    for foot in [(-900, 850), (-1200, 280), (-1440, 800)] {
        shade_tree(map, foot);
    }
    place(map, LAMP, &[(-730, 420), (-730, 604)]);
    guards(map, SNAPPER, EAST, &[(-1000, 720, Easy), (-1050, 300, Medium), (-1300, 380, Hard)]);
    guards(map, GRENADIER, EAST, &[(-1320, 620, Easy), (-960, 940, Hard)]);
    guards(map, STOKER, SOUTH, &[(-1120, 870, Medium)]);
}

/// The clock's own island, reached by a pad behind the garden's far hedge.
fn islet(map: &mut Map) {
    let terrace = outdoors(32, "MOSAIC");
    map.sector(octagon(800, 704, 1248, 1248, 64), terrace);

    clock_tower(map, (1024, 1024), 128);
    map.sector(square((1024, 800), 64), terrace.special(IS_SECRET));
    teleporter(map, (-1440, 288), outdoors(32, "GRASS"), ISLET_TAG, (896, 800));
    teleporter(map, (1184, 800), terrace, GARDEN_TAG, (-1216, 672));
    place(map, TEMPERED_PLATE, &[(1024, 800)]);
}

fn mainspring(map: &mut Map) {
    door(map, [-64, 1280, 64, 1344], 32, "DOORRED", (RED_DOOR, 0));
    let room = Sector::new(32, 160).datum(32).wall("SLATE").floor_flat("FLAGS").light(160);
    map.sector(rect(-128, 1344, 128, 1536), room.wall("BANNER").floor_flat("CHECKER").light(192));
    map.sector(octagon(-448, 1536, 448, 2304, 192), room.wall("PANEL").light(176));
    let vault = room.heights(32, 256).wall("SFALL1").datum(288).floor_flat("CHECKER").light(208);
    map.sector(round((0, 1920), 288), vault.heights(32, 288));
    map.sector(
        round((0, 1920), 128),
        vault.heights(40, 288).floor_flat("BRASS").riser("TRIM").special(PULSES).light(255),
    );
    for side in [-1, 1] {
        for y in [1680, 2160] {
            map.solid(round((side * 240, y), 30), "LIGHT");
        }
        let niche = room.wall("PIPES").light(192).special(FLICKERS);
        map.sector(rect(side * 464, 1856, side * 560, 1984), niche);
        map.sector(
            rect(side * 448, 1856, side * 464, 1984),
            niche.special(0).lintel("PANEL").door(REMOTE_DOOR).tag(NICHE_TAG),
        );
        guards(map, STOKER, SOUTH, &[(side * 512, 1890, Medium)]);
        guards(map, SNAPPER, SOUTH, &[(side * 512, 1950, Hard)]);
    }
    map.line((-128, 1520), (128, 1520)).special(CROSSING_OPENS, NICHE_TAG);
    // The way out has two gates, and each niche holds the lever for one.
    map.sector(rect(-64, 2304, 64, 2448), room);
    for (side, y, tag) in [(-1, 2304, GATE_TAGS[0]), (1, 2384, GATE_TAGS[1])] {
        door(map, [-64, y, 64, y + 64], 32, "DOOR", (REMOTE_DOOR, tag));
        map.line((side * 560, 1920 + side * 32), (side * 560, 1920 - side * 32))
            .special(SWITCH_OPENS, tag)
            .texture("SW1COMP");
    }
    map.sector(
        octagon(-192, 2448, 192, 2688, 48),
        room.heights(32, 288).wall("SFALL1").floor_flat("MOSAIC").light(224),
    );
    exit(map, (-64, 2688), 32);
    place_pairs(map, ROCKET, &[(90, 1400), (90, 1460)]);
    place_pairs(map, REPAIR_KIT, &[(390, 1780)]);
    place_pairs(map, SHELL_CASE, &[(390, 2060)]);
    guards(map, REGULATOR, SOUTH, &[(0, 2180, Easy)]);
}

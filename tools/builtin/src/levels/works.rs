//! MAP02. A foundry with three ways off it: the tape room's lever opens the wharf, and the wharf's
//! gold key opens the way out.

use mapkit::{Map, Sector, octagon, rect};

use super::kit::*;
use super::things::Skill::*;
use super::things::*;

const WHARF_TAG: u16 = 1;
const CRANE_TAG: u16 = 2;
const FOUNDRY_TAG: u16 = 3;
const STORE_TAG: u16 = 4;
const HOIST_TAG: u16 = 5;

const WORKSHOP: Sector =
    Sector::new(0, 128).wall("PANEL").floor_flat("PLATE").ceiling_flat("PLATE").light(160);
const BRICKWORK: Sector = WORKSHOP.wall("BRICK").floor_flat("FLAGS").ceiling_flat("PLANKS");

pub fn draw(map: &mut Map) {
    map.sector(octagon(512, 256, 1472, 1472, 128), outdoors(0, "COBBLES"));
    building(map, [-1920, -320, 704, 2176], 256);
    foundry(map);
    wheel_passage(map);
    tape_room(map);
    wharf(map);
    hoist(map);
    starts(map, (0, -32), [(-480, 1100), (1300, 480), (-1560, 640), (0, 1440)]);
}

fn foundry(map: &mut Map) {
    map.sector(round((0, 0), 192), WORKSHOP.light(176));
    ceiling_lamp(map, (32, 32));
    place_pairs(map, SHELLS, &[(120, 80)]);
    door(map, [-64, 192, 64, 256], 0, "DOOR", (PLAIN_DOOR, 0));

    map.sector(octagon(-640, 256, 640, 1280, 192), BRICKWORK.heights(0, 160).light(176));
    let vault =
        BRICKWORK.heights(0, 288).floor_flat("COBBLES").wall("WINDOWS").datum(288).light(208);
    map.sector(octagon(-448, 416, 448, 1120, 128), vault.special(FIRELIT));
    let melt = vault.heights(-8, 288).floor_flat("LAVA1").wall("TRIM").light(255).special(SCALDS);
    map.sector(octagon(-320, 544, 320, 992, 96), melt);
    let walkway = vault.floor_flat("PLATE").riser("TRIM").light(224);
    let cross = map.sector(rect(-320, 720, 320, 816), walkway);
    map.extend(cross, round((0, 768), 160));
    map.sector(round((0, 768), 80), melt.heights(32, 144).riser("TRIM").lintel("PIPES"));
    map.solid(round((0, 768), 40), "BFALL1");
    for side in [-1, 1] {
        for y in [448, 1088] {
            map.solid(square((side * 416, y), 32), "PIPES");
        }
        ceiling_lamp(map, (side * 544, 544));
        ceiling_lamp(map, (side * 544, 992));
    }
    place_pairs(map, BOILER, &[(300, 300), (520, 1090), (340, 1230)]);
    place_pairs(map, SMALL_KIT, &[(590, 480)]);
    place_pairs(map, BRAZIER, &[(104, 1248)]);
    place(map, BLUNDERBUSS, &[(0, 128)]);
    place(map, BREASTPLATE, &[(0, 890)]);
    place(map, SHELL_CASE, &[(0, 648)]);
    guards(
        map,
        STOKER,
        SOUTH,
        &[(-220, 768, Easy), (220, 768, Easy), (-260, 1180, Medium), (260, 1180, Hard)],
    );
    guards(map, SENTRY, SOUTH, &[(540, 900, Easy), (-540, 960, Medium)]);
    guards(map, GRENADIER, SOUTH, &[(0, 1180, Hard)]);
}

fn wheel_passage(map: &mut Map) {
    map.sector(rect(-1216, 672, -640, 864), WORKSHOP.light(128));
    for x in [-896, -1152] {
        let bay = WORKSHOP.wall("SFALL1").light(208).special(FLICKERS);
        map.sector(rect(x, 608, x + 128, 928), bay.floor_flat("BRASS"));
    }
    stairs(map, [-1344, 704, -1216, 832], (-1, 0), WORKSHOP.heights(0, 192).wall("PIPES"), 64);
    place(map, BULLETS, &[(-832, 640), (-1088, 896)]);
    place(map, REPAIR_KIT, &[(-1088, 640)]);
    guards(map, SNAPPER, EAST, &[(-1088, 780, Easy), (-832, 892, Hard)]);
    guards(map, SENTRY, EAST, &[(-1180, 710, Medium)]);
}

fn tape_room(map: &mut Map) {
    let room = Sector::new(64, 192).datum(64).wall("TILED").floor_flat("PLANKS").light(176);
    map.sector(rect(-1792, 512, -1344, 1024), room);
    map.sector(round((-1568, 768), 96), room.floor_flat("MOSAIC").light(208));
    tape_frieze(map, round((-1568, 768), 176));
    tape_frieze(map, round((-1568, 768), 112));
    map.line((-1792, 736), (-1792, 800)).special(SWITCH_OPENS, WHARF_TAG).texture("SW1COMP");
    teleporter(map, (-1760, 992), room, FOUNDRY_TAG, (480, 768));
    place(map, REPEATER, &[(-1568, 768)]);
    place(map, ORRERY, &[(-1760, 680), (-1760, 856)]);
    place(map, BULLET_CASE, &[(-1390, 560), (-1390, 976)]);
    place(map, SMALL_KIT, &[(-1750, 560)]);
    guards(map, GRENADIER, EAST, &[(-1690, 620, Easy), (-1660, 920, Medium)]);
    guards(map, STOKER, EAST, &[(-1480, 960, Medium), (-1480, 570, Hard)]);

    hidden_door(map, [-1600, 496, -1536, 512], [(-1536, 512), (-1600, 512)], room, "BANNER");
    map.sector(round((-1568, 416), 80), room.light(224).special(IS_SECRET));
    place(map, ORB, &[(-1568, 408)]);
}

fn wharf(map: &mut Map) {
    door(map, [640, 704, 704, 832], 0, "DOOR", (REMOTE_DOOR, WHARF_TAG));
    // Whoever starts a deathmatch out here must be able to get in.
    map.line((680, 704), (680, 832)).special(PUSH_TO_OPEN, 0);
    arcade(map, (896, 384), (1, 0), 3, 0);
    for (corner, height) in [((864, 560), 64), ((928, 528), 40), ((1120, 640), 64)] {
        block(map, square(corner, 32), height, "PANEL");
    }
    let stage = outdoors(96, "PLANKS");
    map.sector(rect(1024, 1024, 1344, 1344), stage.riser("CORNICE"));
    lift(map, [1120, 960, 1248, 1024], stage, CRANE_TAG, [(1120, 1056), (1248, 1056)]);
    map.line((1024, 1152), (1344, 1152)).special(CROSSING_OPENS, STORE_TAG);
    place(map, GOLD_KEY, &[(1184, 1250)]);
    place(map, LAMP, &[(1056, 1312), (1312, 1312), (736, 664), (736, 872), (1440, 768)]);
    place(map, BOILER, &[(1000, 900), (1250, 560)]);
    place(map, SHELL_CASE, &[(1400, 900)]);
    place(map, REPAIR_KIT, &[(760, 320), (1100, 1250)]);
    place(map, COG, &[(960, 310), (1088, 310), (1216, 310)]);
    guards(map, WATCHER, WEST, &[(1340, 720, Easy)]);
    guards(map, STOKER, SOUTH, &[(1070, 1070, Easy), (1300, 1070, Medium)]);
    guards(map, SENTRY, WEST, &[(1200, 460, Medium), (900, 1180, Hard)]);

    // The store opens behind whoever goes for the key.
    door(map, [640, 1280, 704, 1408], 0, "DOOR", (REMOTE_DOOR, STORE_TAG));
    map.sector(rect(480, 1280, 640, 1472), BRICKWORK);
    guards(map, SNAPPER, EAST, &[(590, 1344, Medium), (530, 1420, Hard)]);
}

fn hoist(map: &mut Map) {
    door(map, [-64, 1280, 64, 1344], 0, "DOORGOLD", (GOLD_DOOR, 0));
    let shaft = BRICKWORK.heights(0, 320).wall("SLATE").light(176);
    map.sector(octagon(-256, 1344, 256, 1728, 64), shaft);
    for side in [-1, 1] {
        let channel =
            shaft.heights(-16, 320).floor_flat("LAVA1").wall("BFALL1").special(SCALDS).light(255);
        map.sector(rect(side * 256, 1472, side * 304, 1600), channel);
    }
    let top = shaft.heights(128, 320).floor_flat("PLATE").wall("PANEL").riser("SFALL1").light(192);
    map.sector(rect(-192, 1728, 192, 1984), top);
    lift(map, [-64, 1664, 64, 1728], top, HOIST_TAG, [(-64, 1760), (64, 1760)]);
    exit(map, (-64, 1984), 128);
    place_pairs(map, SHELLS, &[(170, 1400)]);
    place(map, REPAIR_KIT, &[(-150, 1940)]);
    place_pairs(map, BRAZIER, &[(96, 1956)]);
    guards(map, SNAPPER, SOUTH, &[(-120, 1600, Easy), (120, 1600, Medium)]);
    guards(map, STOKER, SOUTH, &[(-140, 1770, Easy), (150, 1770, Hard)]);
    guards(map, WATCHER, SOUTH, &[(60, 1890, Hard)]);
}

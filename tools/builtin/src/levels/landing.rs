//! MAP01. From the jetty to the plaza, through the gallery to the blue key, and out by the baths.

use mapkit::{Map, Sector, octagon, rect};

use super::kit::*;
use super::things::Skill::*;
use super::things::*;

const PORTER_TAG: u16 = 1;
const LIFT_TAG: u16 = 2;
const PLAZA_TAG: u16 = 3;

const TILED_ROOM: Sector = Sector::new(0, 128).wall("TILED").floor_flat("CHECKER").light(176);

pub fn draw(map: &mut Map) {
    jetty(map);
    plaza(map);
    building(map, [-1024, 1152, 1024, 2304], 256);
    gallery(map);
    gear_room(map);
    porters_lodge(map);
    baths(map);
    starts(map, (0, -352), [(-512, 960), (512, 192), (-640, 2080), (448, 1760)]);
}

fn jetty(map: &mut Map) {
    let deck = outdoors(-16, "PLANKS");
    let jetty = map.sector(rect(-128, -400, 128, -160), deck);
    map.extend(jetty, octagon(-192, -576, 192, -320, 64));
    place_pairs(map, LAMP, &[(104, -200), (160, -448)]);
    place(map, TONIC, &[(-128, -530), (0, -544), (128, -530)]);
}

fn plaza(map: &mut Map) {
    let paving = outdoors(0, "FLOOR");
    map.sector(octagon(-640, -96, 640, 1344, 128), paving);
    map.sector(rect(-128, -160, 128, -96), paving.riser("STEP"));
    map.sector(rect(-64, -96, 64, 512), paving.floor_flat("MOSAIC"));
    for side in [-1, 1] {
        let lawn = outdoors(8, "GRASS").riser("STEP");
        map.sector(octagon(side * 256 - 112, 64, side * 256 + 112, 400, 40), lawn);
        arcade(map, (side * 512, 256), (0, 1), 6, 0);
    }
    map.sector(octagon(-256, 512, 256, 1024, 96), outdoors(12, "MOSAIC").riser("STEP"));
    map.sector(octagon(-232, 536, 232, 1000, 82), outdoors(-8, "FWATER1").wall("TRIM"));

    shadow(map, (0, 768), 144, 416);
    block(map, rect(-48, 616, 48, 624), 64, "WFALL1");
    clock_tower(map, (0, 768), 96);

    for x in [-272, 272] {
        shade_tree(map, (x, 300));
    }

    place_pairs(map, CYPRESS, &[(256, 110), (208, 1100), (560, 1100)]);
    place_pairs(map, LAMP, &[(104, 460), (288, 1120), (480, 1120)]);
    place_pairs(map, URN, &[(168, -64), (480, -56)]);
    place_pairs(map, COG, &[(576, 448), (576, 576), (576, 704)]);
    place(map, BULLETS, &[(0, 192), (-400, 520), (400, 520)]);
    place(map, SMALL_KIT, &[(-576, 960), (576, 960)]);
    guards(
        map,
        SENTRY,
        NORTH,
        &[(-80, 88, Easy), (380, 640, Easy), (-380, 800, Medium), (400, 900, Hard)],
    );
    guards(map, STOKER, NORTH, &[(16, 72, Easy), (-330, 1000, Medium), (320, 960, Hard)]);
}

fn gallery(map: &mut Map) {
    door(map, [-448, 1152, -320, 1216], 0, "DOOR", (PLAIN_DOOR, 0));
    map.sector(rect(-768, 1216, -128, 1728), TILED_ROOM);
    tape_frieze(map, rect(-640, 1344, -256, 1600));
    let open_to_the_sky =
        outdoors(8, "MOSAIC").heights(8, 224).riser("STEP").wall("CORNICE").datum(224);
    map.sector(octagon(-576, 1392, -320, 1552, 48), open_to_the_sky);
    for corner in [(-656, 1328), (-240, 1328), (-656, 1616), (-240, 1616)] {
        map.solid(square(corner, 16), "COLUMN");
    }
    place(map, BLUNDERBUSS, &[(-448, 1472)]);
    place(map, URN, &[(-736, 1248), (-160, 1248), (-736, 1696), (-160, 1696)]);
    place(map, SHELLS, &[(-176, 1440), (-176, 1504)]);
    place(map, REPAIR_KIT, &[(-256, 1690)]);
    guards(map, SENTRY, SOUTH, &[(-580, 1660, Easy), (-200, 1560, Medium)]);
    guards(map, GRENADIER, EAST, &[(-710, 1560, Hard)]);
    guards(map, STOKER, SOUTH, &[(-330, 1660, Easy)]);

    // A banner hangs where the wall opens.
    hidden_door(map, [-784, 1408, -768, 1472], [(-768, 1408), (-768, 1472)], TILED_ROOM, "BANNER");
    map.sector(octagon(-944, 1360, -784, 1520, 32), TILED_ROOM.light(208).special(IS_SECRET));
    place(map, BREASTPLATE, &[(-872, 1440)]);
    place(map, SHELL_CASE, &[(-872, 1490)]);
}

fn gear_room(map: &mut Map) {
    let room =
        Sector::new(64, 256).wall("SLATE").floor_flat("FLAGS").ceiling_flat("PLATE").light(160);
    stairs(map, [-512, 1728, -384, 1856], (0, 1), room.heights(0, 176).light(160), 64);
    map.sector(rect(-768, 1856, -192, 2176), room);
    let showcase = room.heights(96, 224).datum(224).riser("TRIM").light(224).special(FLICKERS);
    map.sector(rect(-640, 2176, -384, 2208), showcase.wall("SFALL1"));
    map.adjust(vec![(-640, 2176), (-384, 2176), (-336, 2048), (-688, 2048)], |sector| {
        sector.light(192).special(FLICKERS)
    });
    brighten(map, vec![(-192, 1984), (-192, 2112), (-320, 2144), (-320, 1952)], 32);
    map.line((-768, 1920), (-768, 2112)).texture("PIPES");
    place(map, BRAZIER, &[(-736, 1888), (-736, 2144)]);
    place(map, BOILER, &[(-600, 2130), (-300, 2140)]);
    place(map, SMALL_KIT, &[(-660, 1890), (-260, 1890)]);
    guards(map, STOKER, SOUTH, &[(-540, 2120, Easy), (-680, 2010, Medium)]);
    guards(map, SNAPPER, SOUTH, &[(-400, 2110, Hard)]);

    let loft = room.heights(160, 288).datum(160).wall("PANEL").floor_flat("PLANKS").light(176);
    map.sector(rect(-64, 1856, 256, 2176), loft);
    lift(map, [-192, 1984, -64, 2112], loft.light(208), LIFT_TAG, [(-32, 1984), (-32, 2112)]);
    ceiling_lamp(map, (160, 2080));
    let plinth =
        loft.heights(176, 288).floor_flat("BRASS").ceiling_flat("LAMP").riser("TRIM").light(255);
    map.sector(square((160, 2080), 32), plinth);
    map.line((64, 1856), (64, 2176)).special(CROSSING_OPENS, PORTER_TAG);
    teleporter(map, (160, 1888), loft, PLAZA_TAG, (0, 416));
    place(map, BLUE_KEY, &[(160, 2080)]);
    place(map, SHELLS, &[(20, 1900)]);
    guards(map, GRENADIER, WEST, &[(200, 1980, Medium)]);
}

/// Opens on the plaza while the key is being fetched.
fn porters_lodge(map: &mut Map) {
    door(map, [-64, 1152, 64, 1216], 0, "DOOR", (REMOTE_DOOR, PORTER_TAG));
    map.sector(
        rect(-96, 1216, 96, 1408),
        TILED_ROOM.wall("BRICK").floor_flat("COBBLES").special(FIRELIT),
    );
    place(map, BULLET_CASE, &[(0, 1376)]);
    guards(map, SNAPPER, SOUTH, &[(0, 1256, Easy)]);
    guards(map, SENTRY, SOUTH, &[(-56, 1340, Medium), (56, 1340, Hard)]);
}

fn baths(map: &mut Map) {
    door(map, [320, 1152, 448, 1216], 0, "DOORBLUE", (BLUE_DOOR, 0));
    let hall = TILED_ROOM.floor_flat("FLOOR");
    map.sector(rect(192, 1216, 704, 1664), hall);
    let nave = hall.heights(0, 256).wall("WINDOWS").light(208);
    map.sector(rect(320, 1280, 576, 1664), nave);
    map.sector(
        octagon(352, 1344, 544, 1600, 32),
        nave.heights(-16, 256).floor_flat("FWATER1").wall("TRIM"),
    );
    for y in [1280, 1408, 1536] {
        map.solid(square((304, y), 16), "COLUMN");
        map.solid(square((592, y), 16), "COLUMN");
    }
    let head = nave.wall("BANNER").floor_flat("MOSAIC").datum(64).heights(0, 256);
    stairs(map, [320, 1664, 576, 1920], (0, 1), head, 16);
    stairs(map, [320, 1696, 576, 1792], (0, 1), head.heights(16, 256), 64);
    map.sector(rect(320, 1792, 576, 1920), head.heights(64, 256));
    exit(map, (384, 1920), 64);
    place(map, BRAZIER, &[(348, 1890), (548, 1890)]);
    place(map, REPAIR_KIT, &[(664, 1256)]);
    place(map, SHELLS, &[(232, 1620), (664, 1620)]);
    guards(map, STOKER, SOUTH, &[(400, 1840, Easy), (500, 1840, Medium)]);
    guards(map, SENTRY, SOUTH, &[(650, 1560, Easy), (240, 1560, Medium)]);
    guards(map, GRENADIER, SOUTH, &[(448, 1630, Hard)]);
}

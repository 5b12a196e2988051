//! Styles and fittings that the maps share.

use mapkit::records::line_flags::{BLOCKING, LOWER_UNPEGGED, SECRET, UNMAPPED};
use mapkit::records::{NO_SIDE, Records};
use mapkit::{Map, Point, Sector, Shape, octagon, rect};

use super::things::{CHERRY_TREE, TELEPORT_TARGET, place};

/// West, south, east and north edges.
pub type Area = [i32; 4];

// Line specials.
pub const PLAIN_DOOR: u16 = 1;
pub const BLUE_DOOR: u16 = 32;
pub const RED_DOOR: u16 = 33;
pub const GOLD_DOOR: u16 = 34;
pub const REMOTE_DOOR: u16 = 0;
pub const SWITCH_OPENS: u16 = 103;
pub const CROSSING_OPENS: u16 = 109;
pub const PUSH_TO_OPEN: u16 = 31;
const PUSH_FOR_LIFT: u16 = 62;
const CROSSING_CALLS_LIFT: u16 = 88;
const CROSSING_TELEPORTS: u16 = 97;
const SWITCH_EXITS: u16 = 11;
const SCROLLS: u16 = 48;

// Sector specials.
pub const FLICKERS: u16 = 1;
pub const SCALDS: u16 = 7;
pub const PULSES: u16 = 8;
pub const IS_SECRET: u16 = 9;
pub const FIRELIT: u16 = 17;

const SKY_HEIGHT: i16 = 768;
const SEA_LEVEL: i16 = -64;

pub fn shape([west, south, east, north]: Area) -> Shape {
    rect(west, south, east, north)
}

pub fn square((x, y): Point, half: i32) -> Shape {
    rect(x - half, y - half, x + half, y + half)
}

pub fn round((x, y): Point, radius: i32) -> Shape {
    octagon(x - radius, y - radius, x + radius, y + radius, radius * 3 / 5)
}

pub const fn outdoors(floor: i16, flat: &'static str) -> Sector {
    Sector::new(floor, SKY_HEIGHT).ceiling_flat("F_SKY1").floor_flat(flat).light(224)
}

/// Water out to the horizon, where the sky comes down to meet it.
pub fn sea(map: &mut Map) {
    let water = outdoors(SEA_LEVEL, "NUKAGE1");
    map.sector(square((0, 768), 3264), water.heights(SEA_LEVEL, SEA_LEVEL));
    map.sector(square((0, 768), 3200), water);
}

/// Puts a railing wherever a player could walk into the sea, and leaves the horizon off the automap.
pub fn fence_the_shore(records: &mut Records) {
    for line in &mut records.lines {
        let sides = line.sides.into_iter().filter(|&side| side != NO_SIDE).map(usize::from);
        let sector = |side: usize| records.sectors[usize::from(records.sides[side].sector)];
        let sectors: Vec<_> = sides.clone().map(sector).collect();
        if sectors.iter().any(|sector| sector.ceiling == SEA_LEVEL) {
            line.flags |= UNMAPPED;
        } else if let [a, b] = sectors[..]
            && (a.floor == SEA_LEVEL) != (b.floor == SEA_LEVEL)
        {
            line.flags |= BLOCKING | LOWER_UNPEGGED;
            for side in sides {
                (records.sides[side].middle, records.sides[side].y_offset) = ("RAIL", 0);
            }
        }
    }
}

/// Something outdoors that has sky above it: a wall, a pillar, a storey of a tower.
pub fn block(map: &mut Map, shape: Shape, top: i16, texture: &'static str) {
    map.sector(shape, outdoors(top, "MARBLE").riser(texture));
}

/// The long shadow that the low sun throws from a square foot. It does not show on the sea.
pub fn shadow(map: &mut Map, (x, y): Point, half: i32, length: i32) {
    let (east, south) = (x + length / 2, y - length);
    let outline = vec![
        (x - half, y - half),
        (x + half, y + half),
        (east + half, south + half),
        (east + half, south - half),
        (east - half, south - half),
    ];
    map.adjust(outline, |sector| if sector.floor > SEA_LEVEL { sector.light(176) } else { sector });
}

pub fn shade_tree(map: &mut Map, (x, y): Point) {
    shadow(map, (x + 3, y - 6), 2, 44);
    map.adjust(round((x + 40, y - 80), 40), |sector| sector.light(176));
    place(map, CHERRY_TREE, &[(x, y)]);
}

/// A solid building to hollow rooms out of. The sky is lowered around it to make its roof line.
pub fn building(map: &mut Map, area @ [west, south, east, north]: Area, roof: i16) {
    map.adjust(rect(west - 4, south - 4, east + 4, north + 4), move |sector| {
        sector.heights(sector.floor, roof).wall("WINDOWS").datum(roof)
    });
    map.solid(shape(area), None);
}

/// The great clock. Its centre must be on the 256 grid, to which textures are aligned.
pub fn clock_tower(map: &mut Map, centre: Point, base: i16) {
    block(map, square(centre, 144), base, "CORNICE");
    block(map, square(centre, 130), base + 128, "CLOCKLOW");
    block(map, square(centre, 129), base + 256, "CLOCKTOP");
    for (tier, half) in (1..).zip([116, 88, 60, 32]) {
        block(map, square(centre, half), base + 260 + tier * 30, "ROOF");
    }
    block(map, square(centre, 6), base + 440, "LIGHT");
}

/// Open arches between pillars, running north or east from a point on the 128 grid.
pub fn arcade(map: &mut Map, (x, y): Point, (east, north): Point, bays: i32, floor: i16) {
    let post = |bay: i32| (x + east * bay * 128, y + north * bay * 128);
    for bay in 0..bays {
        let (from, to) = (post(bay), post(bay + 1));
        map.line((from.0 + east * 12, from.1 + north * 12), (to.0 - east * 12, to.1 - north * 12))
            .screen("ARCH");
    }
    for bay in 0..=bays {
        shadow(map, post(bay), 12, 160);
    }
    for bay in 0..=bays {
        block(map, square(post(bay), 12), floor + 136, "COLUMN");
    }
}

/// Steps of 16 or less that rise towards a compass direction, from above `base`'s floor to `top`.
pub fn stairs(
    map: &mut Map,
    [west, south, east, north]: Area,
    (x, y): Point,
    base: Sector,
    top: i16,
) {
    let count = (top - base.floor + 15) / 16;
    for step in 0..count {
        let inset = |span: i32, moves: bool| {
            if moves { span * i32::from(step) / i32::from(count) } else { 0 }
        };
        let (width, depth) = (east - west, north - south);
        let tread = rect(
            west + inset(width, x > 0),
            south + inset(depth, y > 0),
            east - inset(width, x < 0),
            north - inset(depth, y < 0),
        );
        let floor = base.floor + (top - base.floor) * (step + 1) / count;
        map.sector(tread, base.heights(floor, base.ceiling).riser("STEP"));
    }
}

/// A door 128 wide in the middle of a passage through a wall 64 thick.
pub fn door(
    map: &mut Map,
    area: Area,
    floor: i16,
    texture: &'static str,
    (special, tag): (u16, u16),
) {
    let [west, south, east, north] = area;
    let frame =
        Sector::new(floor, floor + 128).floor_flat("BRASS").ceiling_flat("BRASS").datum(floor);
    map.sector(shape(area), frame.wall("LIGHT").light(208));
    let (x, y) = if east - west == 128 { (0, 24) } else { (24, 0) };
    let leaf = frame.wall("TRACK").lintel(texture).door(special).tag(tag);
    map.sector(rect(west + x, south + y, east - x, north - y), leaf);
}

/// A stretch of `room`'s wall, from `face[0]` to `face[1]` with the room on the right, that opens.
pub fn hidden_door(
    map: &mut Map,
    area: Area,
    face: [Point; 2],
    room: Sector,
    texture: &'static str,
) {
    map.sector(shape(area), room.wall("TRACK").lintel(texture).door(PUSH_TO_OPEN));
    map.line(face[0], face[1]).flags(SECRET);
}

/// A platform that comes down when pushed, or when approached across `call` from the top.
pub fn lift(map: &mut Map, area: Area, top: Sector, tag: u16, call: [Point; 2]) {
    map.sector(
        shape(area),
        top.floor_flat("BRASS").riser("LIFT").tag(tag).border(PUSH_FOR_LIFT, tag),
    );
    map.line(call[0], call[1]).special(CROSSING_CALLS_LIFT, tag);
}

/// A pad, centred in a square of the 64 grid, that sends to a place on the floor drawn so far.
pub fn teleporter(map: &mut Map, pad: Point, room: Sector, tag: u16, target: Point) {
    let glowing = room.heights(room.floor + 8, room.ceiling).light(255).special(PULSES);
    map.sector(
        square(pad, 32),
        glowing.floor_flat("PAD").riser("TRIM").border(CROSSING_TELEPORTS, tag),
    );
    map.adjust(square(target, 32), move |sector| sector.floor_flat("BRASS").tag(tag));
    place(map, TELEPORT_TARGET, &[target]);
}

/// The way out: an alcove 128 wide that goes north from a point.
pub fn exit(map: &mut Map, (x, y): Point, floor: i16) {
    let alcove =
        Sector::new(floor, floor + 160).floor_flat("BRASS").datum(floor).wall("PANEL").light(224);
    map.sector(rect(x, y, x + 128, y + 16), alcove.wall("LIGHT"));
    let inner = alcove.heights(floor, floor + 128).ceiling_flat("LAMP");
    map.line((x, y + 16), (x + 128, y + 16)).texture("EXIT");
    map.sector(rect(x, y + 16, x + 128, y + 128), inner);
    map.line((x + 32, y + 128), (x + 96, y + 128)).special(SWITCH_EXITS, 0).texture("SW1EXIT");
}

/// Raises the ceiling inside a clockwise shape by 32, with punched tape running round the step.
pub fn tape_frieze(map: &mut Map, shape: Shape) {
    for (index, &from) in shape.iter().enumerate() {
        map.line(from, shape[(index + 1) % shape.len()]).special(SCROLLS, 0).texture("TAPE");
    }
    map.adjust(shape, |sector| sector.heights(sector.floor, sector.ceiling + 32));
}

pub fn brighten(map: &mut Map, shape: Shape, by: i16) {
    map.adjust(shape, move |sector| sector.light((sector.light + by).min(255)));
}

/// A lamp in the ceiling, centred in a square of the 64 grid, and its pool of light.
pub fn ceiling_lamp(map: &mut Map, centre: Point) {
    brighten(map, round(centre, 80), 32);
    map.adjust(square(centre, 32), |sector| sector.ceiling_flat("LAMP"));
}

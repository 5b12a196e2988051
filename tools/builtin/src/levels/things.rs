//! What stands in the maps, by Doom's editor numbers.

use mapkit::{Map, Point};

pub const EAST: i16 = 0;
pub const NORTH: i16 = 90;
pub const WEST: i16 = 180;
pub const SOUTH: i16 = 270;

pub const SENTRY: u16 = 3004;
pub const GRENADIER: u16 = 9;
pub const STOKER: u16 = 3001;
pub const SNAPPER: u16 = 3002;
pub const WATCHER: u16 = 3005;
pub const REGULATOR: u16 = 3003;

pub const BLUNDERBUSS: u16 = 2001;
pub const REPEATER: u16 = 2002;
pub const MORTAR: u16 = 2003;
pub const BULLETS: u16 = 2007;
pub const BULLET_CASE: u16 = 2048;
pub const SHELLS: u16 = 2008;
pub const SHELL_CASE: u16 = 2049;
pub const ROCKET: u16 = 2010;
pub const ROCKET_CASE: u16 = 2046;
pub const TONIC: u16 = 2014;
pub const COG: u16 = 2015;
pub const SMALL_KIT: u16 = 2011;
pub const REPAIR_KIT: u16 = 2012;
pub const ORB: u16 = 2013;
pub const BREASTPLATE: u16 = 2018;
pub const TEMPERED_PLATE: u16 = 2019;
pub const BLUE_KEY: u16 = 5;
pub const GOLD_KEY: u16 = 6;
pub const RED_KEY: u16 = 13;

pub const LAMP: u16 = 85;
pub const CYPRESS: u16 = 43;
pub const CHERRY_TREE: u16 = 54;
pub const URN: u16 = 31;
pub const BRAZIER: u16 = 70;
pub const ORRERY: u16 = 41;
pub const BOILER: u16 = 2035;
pub const TELEPORT_TARGET: u16 = 14;

/// The lowest skill at which a monster appears.
#[derive(Clone, Copy)]
pub enum Skill {
    Easy = 7,
    Medium = 6,
    Hard = 4,
}

pub fn place(map: &mut Map, kind: u16, points: &[Point]) {
    for &point in points {
        map.thing(kind, point, SOUTH);
    }
}

/// Places things, and their mirror images across x = 0.
pub fn place_pairs(map: &mut Map, kind: u16, points: &[Point]) {
    for &(x, y) in points {
        place(map, kind, &[(-x, y), (x, y)]);
    }
}

/// Places monsters that hold their post until they see a player.
pub fn guards(map: &mut Map, kind: u16, facing: i16, posts: &[(i32, i32, Skill)]) {
    const DEAF: u16 = 8;
    for &(x, y, skill) in posts {
        map.thing(kind, (x, y), facing).flags = skill as u16 | DEAF;
    }
}

/// Four starts facing north, the first at a point, and four more for deathmatch.
pub fn starts(map: &mut Map, (x, y): Point, deathmatch: [Point; 4]) {
    for (player, (east, north)) in (1..).zip([(0, 0), (64, -32), (-64, -32), (0, -72)]) {
        map.thing(player, (x + east, y + north), NORTH);
    }
    place(map, 11, &deathmatch);
}

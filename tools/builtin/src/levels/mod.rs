//! The maps. North is +y, and each shape covers those drawn before it.

mod dial;
mod kit;
mod landing;
mod sundown;
mod things;
mod works;

use mapkit::{Map, Wad};

/// A title, and what draws the map.
type Level = (&'static str, fn(&mut Map));

pub const LEVELS: [Level; 4] = [
    ("THE LANDING", landing::draw),
    ("THE WORKS", works::draw),
    ("THE GREAT DIAL", dial::draw),
    // Doom II's rules show no ending before map 6, so ours is a map with no way out.
    ("SUNDOWN", sundown::draw),
];

/// Engines take an IWAD for Doom II only if it has this many maps.
const MAP_SLOTS: usize = 30;

/// Adds the maps, and the ending again in every spare slot.
pub fn add(wad: &mut Wad) {
    let maps = LEVELS.map(|(_, draw)| {
        let mut map = Map::default();
        kit::sea(&mut map);
        draw(&mut map);
        let mut records = map.build();
        kit::fence_the_shore(&mut records);
        records
    });
    for slot in 1..=MAP_SLOTS {
        wad.map(&format!("MAP{slot:02}"), &maps[slot.min(maps.len()) - 1]);
    }
}

//! The maps. North is +y, and each shape covers those drawn before it.

mod dial;
mod kit;
mod landing;
mod sundown;
mod things;
mod works;

use mapkit::{Map, Records, Wad};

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
    let maps = LEVELS.map(build);
    for slot in 1..=MAP_SLOTS {
        wad.map(&format!("MAP{slot:02}"), &maps[slot.min(maps.len()) - 1]);
    }
}

fn build((_, draw): Level) -> Records {
    let mut map = Map::default();
    kit::sea(&mut map);
    draw(&mut map);
    let mut records = map.build();
    kit::fence_the_shore(&mut records);
    records
}

#[cfg(test)]
mod tests {
    use mapkit::records::{Line, Thing, line_flags};

    use super::things::*;
    use super::*;

    /// Half the width of a thing that takes up room.
    fn radius(thing: &Thing) -> Option<i32> {
        match thing.kind {
            CHERRY_TREE | WATCHER | SNAPPER => Some(32),
            REGULATOR | SENTRY | GRENADIER | STOKER => Some(24),
            1..=4 | 11 | TELEPORT_TARGET | LAMP | CYPRESS | URN | BRAZIER | ORRERY | BOILER => {
                Some(16)
            }
            _ => None,
        }
    }

    fn is_obstacle(map: &Records, line: &Line) -> bool {
        let floor = |side: u16| map.sectors[usize::from(map.sides[usize::from(side)].sector)].floor;
        line.flags & line_flags::BLOCKING != 0
            || floor(line.sides[0]).abs_diff(floor(line.sides[1])) > 24
    }

    #[test]
    fn nothing_starts_stuck_in_a_wall_or_in_another_thing() {
        let mut stuck = Vec::new();
        for level in LEVELS {
            let map = build(level);
            let bodies: Vec<_> = map
                .things
                .iter()
                .filter_map(|thing| {
                    Some(((i32::from(thing.x), i32::from(thing.y)), radius(thing)?))
                })
                .collect();
            let obstacles = map.lines.iter().filter(|line| is_obstacle(&map, line));
            let wall_points = obstacles.map(|line| map.ends(line)).flat_map(|[a, b]| {
                let steps = (b.0 - a.0).abs().max((b.1 - a.1).abs());
                (0..steps).map(move |n| {
                    ((a.0 + (b.0 - a.0) * n / steps, a.1 + (b.1 - a.1) * n / steps), 0)
                })
            });
            let everything: Vec<_> = bodies.iter().copied().chain(wall_points).collect();
            for (index, &(at, reach)) in bodies.iter().enumerate() {
                let mut later = everything[index + 1..].iter();
                if later
                    .any(|&((x, y), other)| (x - at.0).abs().max((y - at.1).abs()) < reach + other)
                {
                    stuck.push((level.0, at));
                }
            }
        }
        assert_eq!(stuck, []);
    }
}

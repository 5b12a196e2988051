//! Places where vanilla reads or writes past an array, and play depends on what is there.

use mapkit::records::{NO_SIDE, line_flags};
use mapkit::{Map, Sector, rect};
use tictape::doom::demo::Command;

use super::data::*;
use super::pilot::*;
use super::scenario::Scenario;

pub fn all() -> Vec<Scenario> {
    let mut all = Vec::from([9, 10, 11, 12].map(special_lines));
    all.extend([129, 131, 132, 143, 149, 150].map(intercepts));
    all.extend([0, 1, 2, 5].map(short_reject));
    all.extend([20, 21, 22].map(next_floor));
    all.extend([ammo(5), missing_back_side(), door_on_lift(), respawn_fog()]);
    all
}

/// So many special lines lie side by side that one move touches them all. They lie at 450 because
/// the addresses that spill into the mover's box come to 448 units.
pub fn special_lines(count: i32) -> Scenario {
    let mut map = hall();
    for index in 0..count {
        map.line((450 + 2 * index, 512), (450 + 2 * index, 0)).special(88, 9);
    }
    map.solid(rect(480, 280, 550, 340), None);
    map.thing(DEMON, (700, 200), 180);
    Scenario::on(format!("overrun-special-lines-{count}"), &map)
        .patched(TOUGH)
        .played(300, script(&[(40, RUN), (14, Command { side: -24, ..WALK }), (40, BACK)]))
        .expecting(format!("special-line overrun ({} lines)", count.min(12)))
}

/// A shot passes so many things, and the player then backs toward a wall that may be gone.
fn intercepts(count: i32) -> Scenario {
    let mut map = hall();
    map.thing(2001, (64, 256), 0);
    for index in 1..count {
        map.thing(2014, (300 + 2 * index, 256), 0);
    }
    let steps = [(1, WALK), (45, WAIT), (2, FIRE), (20, WAIT), (60, Command { side: 40, ..BACK })];
    Scenario::on(format!("overrun-intercepts-{count}"), &map)
        .played(128, script(&steps))
        .expecting("intercepts overrun")
}

/// Twelve strips of floor have monsters that see the player or not, as the missing bytes say.
fn short_reject(bytes: usize) -> Scenario {
    let mut map = hall();
    for x in (200..970).step_by(70) {
        map.sector(rect(x, 32, x + 64, 480), ROOM);
        map.thing(ZOMBIE, (x + 32, 64 + x / 3), 180);
    }
    let mut records = map.build();
    records.reject.truncate(bytes);
    Scenario::new(format!("overrun-reject-{bytes}"))
        .map("MAP01", &records)
        .patched(TOUGH)
        .played(250, script(&[(30, WAIT), (220, WALK)]))
        .expecting("REJECT overrun")
}

/// A floor has so many higher neighbours, and the lowest of them is met last.
pub fn next_floor(count: i32) -> Scenario {
    let mut map = hall();
    tripwire(&mut map, 100, 119, 1);
    map.sector(rect(0, 600, 32 * count, 664), ROOM.tag(1));
    for index in 0..count {
        let floor = 100 - 2 * index as i16;
        map.sector(rect(32 * index, 664, 32 * index + 32, 700), Sector::new(floor, 192));
    }
    Scenario::on(format!("overrun-next-floor-{count}"), &map)
        .played(130, script(&[(1, WALK)]))
        .expecting(if count > 20 { "next-floor overrun" } else { "!overrun" })
}

/// The pistol spends from a limit, which shows when ammunition is next picked up.
pub fn ammo(kind: u8) -> Scenario {
    let mut map = hall();
    for item in [2048, 2049, 17, 2046].repeat(12) {
        map.thing(item, (200, 256), 0);
    }
    Scenario::on(format!("overrun-ammo-{kind}"), &map)
        .patched(&format!("Weapon 1\nAmmo type = {kind}"))
        .played(160, script(&[(120, FIRE), (40, WALK)]))
        .expecting("ammunition overrun")
}

/// The ring round the pillar has only walls on its outside.
pub fn donut() -> Scenario {
    let mut map = hall();
    tripwire(&mut map, 100, 9, 1);
    map.sector(rect(0, 600, 256, 856), Sector::new(-24, 192));
    map.sector(rect(96, 696, 160, 760), Sector::new(40, 192).tag(1).border(0, 0));
    Scenario::on("overrun-donut", &map)
        .played(150, script(&[(2, WAIT), (2, USE), (150, WAIT)]))
        .expecting("donut overrun")
}

fn missing_back_side() -> Scenario {
    let mut map = hall();
    map.sector(rect(300, 0, 400, 512), Sector::new(16, 120));
    map.thing(ZOMBIE, (800, 256), 180);
    let mut records = map.build();
    for line in records.lines.iter_mut().filter(|line| line.sides[1] == NO_SIDE) {
        line.flags |= line_flags::TWO_SIDED;
    }
    Scenario::new("overrun-missing-back-side")
        .map("MAP01", &records)
        .patched(TOUGH)
        .played(400, script(&[(60, FIRE), (40, Command { turn: 512, ..FIRE }), (30, RUN)]))
        .expecting("missing back side")
}

/// Using a door whose sector is a moving lift strands the lift.
fn door_on_lift() -> Scenario {
    let mut map = hall();
    tripwire(&mut map, 80, 10, 1);
    map.sector(rect(128, 192, 192, 320), Sector::new(96, 192).tag(1).border(1, 0));
    Scenario::on("overrun-door-on-lift", &map)
        .played(300, script(&[(12, WALK), (2, USE), (300, WAIT)]))
        .expecting("no door")
}

/// Players come back at starts that face every way, for which the fog is placed from the wrong table.
fn respawn_fog() -> Scenario {
    let mut map = Map::default();
    map.sector(rect(0, 0, 1024, 512), ROOM.special(16));
    for (index, angle) in (0..).zip((0..360).step_by(45)) {
        map.thing(11, (64 + 120 * index, 256), angle);
    }
    Scenario::on("overrun-respawn-fog", &map)
        .with(|this| this.options.mode = tictape::doom::demo::Mode::Deathmatch)
        .with(|this| this.options.players = [true; 4])
        .patched("Misc 0\nInitial Health = 1")
        .played(500, script(&[(3, WAIT), (1, USE)]))
        .expecting("reborn")
}

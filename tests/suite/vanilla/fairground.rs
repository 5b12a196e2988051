//! Seeded maps in which any special, thing and patch may meet any other.

use mapkit::{Map, Sector, octagon, rect};
use tictape::doom::demo::{Mode, Skill};
use tictape::doom::rules::Edition;
use tictape::doom::sim::Oddity;

use super::data::*;
use super::pilot::{Dice, restless};
use super::scenario::Scenario;

/// How many are in `checksums.tsv`.
pub const KEPT: u32 = 40;

const CELL: i32 = 192;
const SIDE: i32 = 5;

pub fn one(seed: u32) -> Scenario {
    let dice = &mut Dice(u64::from(seed) << 40);
    let mut scenario = Scenario::on(format!("fairground-{seed}"), &map(dice))
        .rules(Edition::Doom2, dice.pick(&[2, 2, 3, 4]))
        .played(1000, restless(seed));
    let (options, players) = (&mut scenario.options, dice.pick(&[1, 1, 2, 4]));
    options.skill = Skill::from_number(dice.pick(&[1, 3, 4, 4, 5])).unwrap();
    options.players = [0, 1, 2, 3].map(|slot| slot < players);
    (options.fast, options.respawn) = (dice.one_in(6), dice.one_in(6));
    if players > 1 {
        options.mode = dice.pick(&[Mode::Cooperative, Mode::Deathmatch, Mode::AltDeathmatch]);
    }
    // A random patch may well hang vanilla, which ends the demo too.
    (scenario.stops_at, scenario.expected) = (ports_disagree, Vec::new());
    let health = format!("Misc 0\nInitial Health = {}", dice.pick(&[100, 900, 9000]));
    let edits = if seed % 2 == 1 { 40 } else { 0 };
    (0..edits).fold(scenario.patched(&health), |scenario, _| scenario.patched(&edit(dice)))
}

fn ports_disagree(oddity: Oddity) -> bool {
    use Oddity::*;
    matches!(
        oddity,
        DoorOnBusySector
            | DonutOverrun
            | TooMany(_)
            | SpecialLinesOverrun(13..)
            | InterceptsOverrun(144..)
    )
}

fn map(dice: &mut Dice) -> Map {
    let mut map = Map::default();
    let mut starts = [1, 2, 3, 4, 11, 11, 11, 11].into_iter();
    for cell in 0..SIDE * SIDE {
        let (x, y) = (cell % SIDE * CELL, cell / SIDE * CELL);
        let sector =
            Sector::new(dice.pick(&[0, 0, 8, 16, 24, -8, -40]), dice.pick(&[96, 128, 200]))
                .light(dice.pick(&[96, 160, 255]))
                .tag(dice.below(12) as u16 + 1)
                .special(
                    dice.pick(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 7, 8, 9, 12, 13, 16, 17]),
                )
                .floor_flat(dice.pick(&["FLOOR", "OTHER"]))
                .ceiling_flat(dice.pick(&["CEILING", "F_SKY1"]))
                .riser(dice.pick(&["WALL", "SHORT"]));
        map.sector(rect(x, y, x + CELL, y + CELL), sector);
        if dice.one_in(4) {
            map.solid(octagon(x + 16, y + 16, x + 56, y + 56, 12), None);
        }
        for ends in [[(x, y), (x + CELL, y)], [(x, y), (x, y + CELL)]] {
            let (special, first) = (dice.below(141) as u16 + 1, dice.below(2));
            // Exits would end it, and a manual door in the outer wall crashes vanilla.
            if ![11, 51, 52, 124].contains(&special) && x > 0 && y > 0 {
                let line = map.line(ends[first], ends[1 - first]);
                line.special(special, dice.below(12) as u16 + 1)
                    .flags(dice.pick(&[0, 0, 2, 32, 64]));
            }
        }
        let facing = 45 * dice.below(8) as i16;
        map.thing(LANDING, (x + 96, y + 96), facing);
        let start = if cell % 3 == 0 { starts.next() } else { None };
        let (monster, other) = (dice.pick(&MONSTERS), dice.pick(&[BARREL, 2028, 49, 2015]));
        let thing = start.unwrap_or(if dice.one_in(2) { monster } else { other });
        map.thing(thing, (x + 120, y + 120), facing);
        map.thing(dice.pick(&PICKUPS), (x + 150, y + 50), 0);
        map.thing(dice.pick(&WEAPONS), (x + 80, y + 140), 0);
    }
    map
}

/// One block of a patch, within what both vanilla and dsda-doom survive.
fn edit(dice: &mut Dice) -> String {
    const MOVERS: [usize; 22] =
        [2, 3, 4, 6, 9, 11, 12, 13, 15, 16, 18, 19, 21, 23, 24, 31, 32, 33, 34, 35, 36, 37];
    const ACTIONS: [&str; 16] = [
        "Chase",
        "Look",
        "FaceTarget",
        "PosAttack",
        "CPosRefire",
        "TroopAttack",
        "SkullAttack",
        "Explode",
        "Fall",
        "PainAttack",
        "VileChase",
        "SkelMissile",
        "BspiAttack",
        "KeenDie",
        "SargAttack",
        "NULL",
    ];
    // The states of the monsters from the zombieman to the pain elemental.
    let (thing, state) = (dice.pick(&MOVERS), 174 + dice.below(552));
    let walker = dice.pick(&MOVERS[..15]);
    match dice.below(11) {
        0 => format!("Thing {thing}\nWidth = {}", (1 + dice.below(70)) << 16),
        1 => format!("Thing {thing}\nHeight = {}", dice.below(130) << 16),
        2 => format!("Thing {thing}\nMass = {}", dice.pick(&[1, 7, 100, -100, 1 << 30])),
        3 => format!("Thing {thing}\nMissile damage = {}", dice.below(40)),
        4 => format!("Thing {walker}\nSpeed = {}", dice.below(40)),
        5 => format!("Thing {walker}\nPain chance = {}\nHit points = 40", dice.below(300)),
        6 => {
            let odd = ["FLOAT+NOGRAVITY", "DROPOFF", "NOCLIP", "SHADOW+NOBLOOD", "SPAWNCEILING"];
            format!("Thing {walker}\nBits = SOLID+SHOOTABLE+COUNTKILL+{}", dice.pick(&odd))
        }
        7 => format!("Frame {state}\nDuration = {}", dice.pick(&[1, 2, 3, 20, -1])),
        8 => format!("Frame {state}\nNext frame = {}", 174 + dice.below(140)),
        9 => format!("Frame {}\nUnknown 1 = 5\nUnknown 2 = {}", 2 + dice.below(88), dice.below(99)),
        _ => format!("[CODEPTR]\nFrame {state} = {}", dice.pick(&ACTIONS)),
    }
}

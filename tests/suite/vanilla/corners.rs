//! Rules that ordinary play seldom reaches.

use std::sync::Arc;

use mapkit::{Map, Sector, rect};
use tictape::doom::demo::{Command, Mode, Skill};
use tictape::doom::game::{Game, Phase, Stage};

use super::data::*;
use super::flow::exit_ahead;
use super::pilot::*;
use super::scenario::Scenario;

pub fn all() -> Vec<Scenario> {
    let cast = Scenario::new("corner-cast").map("MAP30", &exit_ahead(52));
    vec![
        falling_forward(),
        deaf_monsters_respawn(),
        too_many_items_to_respawn(),
        wedge(),
        charge_ends_in_a_step(),
        attacks_with_no_target(),
        undead_player(),
        first_bullets(),
        frag_in_coop(),
        cast.played(200, script(&[(3, RUN), (1, USE)])).expecting("ending of MAP30"),
    ]
}

/// Shot from below, a monster may topple toward the shooter. Other skills' things stay away.
fn falling_forward() -> Scenario {
    let mut map = hall();
    map.sector(rect(400, 0, 1024, 512), Sector::new(80, 300));
    for (x, flags) in (420..800).step_by(44).zip([7, 7, 7, 3, 7, 7, 23, 7, 7]) {
        map.thing(ZOMBIE, (x, 256), 0).flags = flags;
    }
    Scenario::on("corner-fall-forward", &map)
        .patched(&format!("{TOUGH}Thing 2\nHit points = 1\nSpeed = 0\nHeight = 9000000"))
        .played(300, script(&[(1, FIRE)]))
}

fn deaf_monsters_respawn() -> Scenario {
    let mut map = hall();
    map.sector(rect(200, 600, 1024, 700), Sector::new(0, 60).tag(1));
    tripwire(&mut map, 80, 6, 1);
    for x in (240..1000).step_by(48) {
        map.thing(ZOMBIE, (x, 650), 0).flags |= 8;
    }
    Scenario::on("corner-deaf-respawn", &map)
        .with(|this| this.options.skill = Skill::Nightmare)
        .patched("Thing 2\nHeight = 655360\nHit points = 1")
        .played(1500, script(&[(8, WALK), (1500, WAIT)]))
        .expecting("respawned")
}

fn too_many_items_to_respawn() -> Scenario {
    let mut map = hall();
    for index in 0..140 {
        map.thing(if index < 4 { 11 } else { 2014 }, (64 + 6 * index, 256), 0);
    }
    Scenario::on("corner-item-queue", &map)
        .with(|this| (this.options.solo_net, this.options.mode) = (true, Mode::AltDeathmatch))
        .played(1300, script(&[(1, RUN)]))
}

/// A player who runs into a sharp corner is turned from wall to wall until the slide gives up.
fn wedge() -> Scenario {
    let mut map = Map::default();
    map.sector(vec![(0, 0), (0, 512), (512, 256)], ROOM);
    map.thing(1, (64, 256), 0);
    let steps = [(60, RUN), (60, Command { side: 40, turn: 256, ..RUN })];
    Scenario::on("corner-wedge", &map).played(600, script(&steps))
}

/// A charging soul kills the player with a walking step, and then finds that same way clear.
fn charge_ends_in_a_step() -> Scenario {
    let mut map = hall();
    map.thing(3006, (28, 256), 0);
    Scenario::on("corner-charge-step", &map)
        .patched("Misc 0\nInitial Health = 1\n\nFrame 587\nDuration = 0")
        .patched("[CODEPTR]\nFrame 587 = SkullAttack")
        .played(40, script(&[(1, WAIT)]))
}

/// A barrel goes through attacks, with nobody to aim them at.
fn attacks_with_no_target() -> Scenario {
    let mut map = hall();
    map.thing(BARREL, (300, 256), 0);
    let attacks = "PosAttack SkelMissile BspiAttack TroopAttack SkullAttack PainAttack VileTarget \
        VileAttack SkelWhoosh Fire";
    let pointers = (526..).zip(attacks.split(' ')).map(|(state, attack)| {
        format!(
            "Frame {state}\nDuration = 2\nNext frame = {}\n\n[CODEPTR]\nFrame {state} = {attack}",
            state + 1
        )
    });
    let scenario = Scenario::on("corner-no-target", &map).played(30, script(&[(1, WAIT)]));
    let scenario = scenario.patched("Frame 806\nNext frame = 526\n\nFrame 807\nNext frame = 526");
    pointers.fold(scenario, |scenario, pointer| scenario.patched(&pointer))
}

/// Harm to a second body takes the player's health to zero while both bodies still live.
fn undead_player() -> Scenario {
    let mut map = Map::default();
    map.sector(rect(0, 0, 1024, 512), ROOM);
    map.sector(rect(0, 192, 96, 320), ROOM.special(16));
    map.sector(rect(0, 600, 128, 728), Sector::new(0, 60).tag(1));
    map.thing(1, (64, 664), 0);
    map.thing(1, (64, 256), 0);
    tripwire(&mut map, 128, 25, 1);
    Scenario::on("corner-undead", &map).played(260, script(&[(100, WAIT), (160, WALK)]))
}

/// A player with only a fist changes to the pistol on finding bullets.
fn first_bullets() -> Scenario {
    let mut map = hall();
    map.thing(2007, (200, 256), 0);
    Scenario::on("corner-first-bullets", &map)
        .patched("Misc 0\nInitial Bullets = 0")
        .played(140, script(&[(60, FIRE), (80, WALK)]))
        .expecting("message")
}

/// One player kills the other and leaves, so the count has frags and the victim starts afresh.
fn frag_in_coop() -> Scenario {
    let mut map = hall();
    map.thing(2, (200, 256), 0);
    tripwire(&mut map, 100, 52, 0);
    let pilot = |game: &Game, slot| match game.phase() {
        Phase::Intermission(screen) if screen.stage == Stage::Totals && game.tic() > 330 => {
            if game.tic().is_multiple_of(4) { USE } else { WAIT }
        }
        Phase::Level(_) if slot == 0 => {
            if game.tic() < 60 {
                FIRE
            } else {
                RUN
            }
        }
        _ => WAIT,
    };
    Scenario::on("corner-coop-frag", &map)
        .map("MAP02", &map.build())
        .with(|this| this.options.players[1] = true)
        .patched("Misc 0\nInitial Health = 5")
        .played(400, Arc::new(pilot))
        .expecting("start of MAP02")
}

//! Where Chocolate Doom and dsda-doom disagree, so that no checksum can stand for both.
//! `docs/compatibility.md` lists the choices.

use mapkit::{Sector, rect};
use tictape::doom::demo::{Command, Mode, Skill};
use tictape::doom::game::{Phase, trace};
use tictape::doom::rules::{Edition, MapId};

use super::data::*;
use super::flow::exit_ahead;
use super::overruns::{ammo, donut, next_floor, special_lines};
use super::pilot::*;
use super::scenario::{Run, Scenario};

#[track_caller]
fn proven(scenario: Scenario) -> Run {
    let run = scenario.run();
    assert_eq!(scenario.unproven(&run), None, "{}", scenario.name);
    run
}

/// The x and y, in whole units, of each actor of a kind.
fn places(run: &Run, kind: i32) -> Vec<[i32; 2]> {
    let actors = trace::actors(&run.game).filter(|record| record[0] == kind);
    actors.map(|record| [record[3] >> 16, record[4] >> 16]).collect()
}

fn floor(run: &Run, sector: usize) -> i32 {
    trace::sectors(&run.game).nth(sector).unwrap()[0] >> 16
}

#[test]
fn waking_again_does_not_reset_which_cubes_the_boss_skips() {
    const CUBE: i32 = 28;
    let mut map = hall();
    map.thing(89, (900, 20), 180);
    map.thing(87, (900, 5000), 0);
    let cubes = |skill| {
        let waking = Scenario::on("cubes", &map)
            .with(|this| this.options.skill = skill)
            .patched("Frame 785\nDuration = 10\n\nFrame 786\nDuration = 10\nNext frame = 785");
        places(&proven(waking.played(210, script(&[(1, WAIT)]))), CUBE).len()
    };
    assert_eq!([Skill::Hard, Skill::Easy].map(cubes), [10, 5]);
}

#[test]
fn a_doom2_monster_ends_a_doom1_maps_things() {
    let mut map = hall();
    for (x, thing) in [(300, BARREL), (400, 66), (500, BARREL)] {
        map.thing(thing, (x, 256), 0);
    }
    let scenario = Scenario::new("things").map("E1M1", &map.build()).rules(Edition::Registered, 2);
    assert_eq!(places(&proven(scenario.expecting("Doom II thing 66")), 30), [[300, 256]]);
}

#[test]
fn play_goes_on_past_vanillas_fatal_limits() {
    assert!(floor(&proven(next_floor(30)), 1) > 0);
    assert_eq!(proven(special_lines(40)).game.tic(), 300);
    for (special, what) in [(87, "lifts"), (73, "ceilings")] {
        let mut map = hall();
        tripwire(&mut map, 100, special, 1);
        for x in (0..32).map(|index| 32 * index) {
            map.sector(rect(x, 16, x + 16, 32), Sector::new(24, 128).tag(1));
        }
        let scenario = Scenario::on(what, &map).played(30, script(&[(1, WALK)]));
        proven(scenario.expecting("than vanilla has room for"));
    }
    let mut map = hall();
    map.sector(rect(0, 0, 1024, 512), ROOM.special(15));
    for x in (0..65).map(|index| 8 * index) {
        map.line((x, 0), (x + 8, 0)).special(48, 0);
    }
    proven(Scenario::on("limits", &map).expecting("sector type 15").expecting("scrolling lines"));
}

#[test]
fn what_would_crash_vanilla_to_no_purpose_is_reported_and_skipped() {
    let mut map = hall();
    map.line((0, 192), (0, 320)).special(1, 0);
    map.thing(BARREL, (300, 256), 0);
    let steps = script(&[(1, Command { turn: i16::MIN, ..WAIT }), (9, WALK), (20, USE)]);
    let scenario = Scenario::on("skipped", &map).played(30, steps);
    proven(scenario.clone().expecting("door used on a one-sided line"));
    for pointer in ["Frame 807 = FirePistol", "Frame 10 = Chase"] {
        proven(scenario.clone().patched(&format!("[CODEPTR]\n{pointer}")).expecting("mixed up"));
    }
}

#[test]
fn using_a_door_leaves_a_moving_floor_alone() {
    let mut map = hall();
    tripwire(&mut map, 80, 38, 1);
    map.sector(rect(128, 192, 192, 320), Sector::new(96, 192).tag(1).border(1, 0));
    let steps = script(&[(12, WALK), (2, USE), (200, WAIT)]);
    assert_eq!(
        floor(&proven(Scenario::on("door", &map).played(150, steps).expecting("no door")), 1),
        0
    );
}

#[test]
fn the_fog_at_a_start_that_faces_360_degrees_is_not_moved_east() {
    const FOG: i32 = 39;
    let mut map = mapkit::Map::default();
    map.sector(rect(0, 0, 1024, 512), ROOM.special(16));
    map.thing(1, (200, 256), 360);
    let scenario = Scenario::on("fog", &map)
        .with(|this| (this.options.solo_net, this.options.mode) = (true, Mode::Cooperative))
        .patched("Misc 0\nInitial Health = 1")
        .played(20, script(&[(9, WAIT), (1, USE), (10, WAIT)]));
    let fogs = places(&proven(scenario.expecting("reborn")), FOG);
    assert_eq!(fogs.iter().map(|[x, _]| *x).collect::<Vec<_>>(), [200]);
}

#[test]
fn an_episodes_last_map_leads_straight_to_its_ending() {
    let scenario =
        Scenario::new("ending").map("E1M8", &exit_ahead(52)).rules(Edition::Shareware, 2);
    let run = proven(scenario.played(30, script(&[(1, RUN)])).expecting("!E1M8 to"));
    assert!(matches!(run.game.phase(), Phase::Ending(_)));
}

#[test]
fn a_donut_with_nothing_outside_it_moves_to_height_zero() {
    let run = proven(donut());
    assert_eq!([floor(&run, 1), floor(&run, 2)], [0, 0]);
}

#[test]
fn ammunition_past_the_real_types_spends_from_the_limits_in_order() {
    let limits = [4, 6, 7].map(|kind| proven(ammo(kind)).game.player(0).max_ammo);
    assert_eq!(limits, [[192, 50, 300, 50], [200, 50, 292, 50], [200, 50, 300, 42]]);
}

#[test]
fn the_save_button_is_read_as_use_between_levels_and_by_the_dead() {
    let saving = script(&[(3, RUN), (1, Command { buttons: Command::SPECIAL | 2, ..RUN })]);
    let levels = Scenario::new("save").map("MAP01", &exit_ahead(52)).map("MAP02", &hall().build());
    proven(levels.played(50, saving.clone()).expecting("start of MAP02"));
    let mut deadly = hall();
    deadly.sector(rect(0, 0, 1024, 512), ROOM.special(16));
    proven(Scenario::on("save", &deadly).played(200, saving).expecting("reborn"));
}

#[test]
fn a_two_sided_line_with_no_back_blocks_sight() {
    let mut map = hall();
    map.solid(rect(600, 128, 640, 384), None);
    map.thing(ZOMBIE, (800, 256), 180);
    let mut records = map.build();
    records.lines.iter_mut().for_each(|line| line.flags |= mapkit::records::line_flags::TWO_SIDED);
    let run =
        proven(Scenario::new("glass").map("MAP01", &records).played(60, script(&[(1, WAIT)])));
    assert_eq!(places(&run, 1), [[800, 256]]);
}

#[test]
fn episode_4_has_the_par_times_of_map02_onward() {
    let game =
        Scenario::new("pars").map("E4M1", &hall().build()).rules(Edition::Ultimate, 3).start();
    let par = |number| game.rules().par_seconds(MapId { episode: 4, number });
    assert_eq!([1, 2, 8, 9].map(par), [90, 120, 270, 90]);
}

//! `info`: what a demo is, and what happened in it.

use mapkit::{Map, Sector, rect};
use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::hallway::{self, DATA, RUN, demo};

const ZOMBIEMAN: u16 = 3004;
const ARCH_VILE: u16 = 64;
const BLOCKS_ALL: u16 = 1;
const BARREL: u16 = 2035;
const HEALTH_BONUS: u16 = 2014;

/// A folder with `run.lmp` on the hallway, as `furnish` changes it.
fn playing(lines: &str, furnish: impl FnOnce(&mut Map)) -> Sandbox {
    let mut map = hallway::map();
    furnish(&mut map);
    let sandbox = Sandbox::new();
    sandbox.write("hall.wad", hallway::wad(&map.build())).write("run.lmp", demo(lines, DATA));
    sandbox
}

fn report(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.run("info --json run.lmp").expect(0, "").out).unwrap()
}

/// A bonus and a secret on the way, and a deaf zombie with its back turned, past the exit.
fn with_things(map: &mut Map) {
    map.thing(HEALTH_BONUS, (200, 128), 0);
    map.sector(rect(256, 64, 384, 192), Sector::new(0, 128).special(9));
    map.thing(ZOMBIEMAN, (700, 128), 0).flags |= 8;
}

#[test]
fn a_finished_run_has_levels_and_a_category() {
    let sandbox = playing(RUN, with_things);
    let run = sandbox.run("info run.lmp");
    for line in [
        "MAP01, skill 4",
        "0:01.43 (50 tics)",
        "complevel 2",
        "Category  Pacifist",
        "at the intermission after MAP01",
    ] {
        run.expect(0, line);
    }
    assert_eq!(report(&sandbox)["mode"], "single");
    let level = &report(&sandbox)["run"]["levels"][0];
    assert_eq!((&level["map"], &level["exit_tic"]), (&json!("MAP01"), &json!(37)));
    assert_eq!(level["items"], json!({"got": 1, "total": 1, "by_player": [1]}));
}

#[test]
fn levelstat_and_analysis_are_dsda_dooms() {
    let sandbox = playing(RUN, with_things);
    let expected = "MAP01 - 0:01.06 (0:01)  K: 0/1  I: 1/1  S: 1/1 \r\n\
        skill 4\nnomonsters 0\nrespawn 0\nfast 0\npacifist 1\nstroller 0\nreality 1\nalmost_reality 0\n\
        reborn 0\n100k 0\n100s 1\nmissed_monsters 1\nmissed_secrets 0\nweapon_collector 0\n\
        tyson_weapons 1\nturbo 0\nsolo_net 0\ncoop_spawns 0\ncategory Pacifist\nsignature 0\n";
    assert_eq!(sandbox.run("info run.lmp --levelstat --analysis").out, expected);

    let pair = playing("players yes yes no no\n50 MF50 | idle", with_things);
    let expected = "MAP01 - 0:01.06 (0:01)  K: 0/1 (0+0)  I: 1/1 (1+0)  S: 1/1  (1+0)\r\n";
    assert_eq!(pair.run("info run.lmp --levelstat").out, expected);
}

#[test]
fn a_run_that_never_exits_has_no_category() {
    let sandbox = playing("9 MF50", with_things);
    sandbox.run("info run.lmp").expect(0, "no, it never exits; it ends on MAP01");
    sandbox.run("info run.lmp --analysis").expect(0, "category none\n");
    assert_eq!(report(&sandbox)["run"]["category"], Value::Null);
}

#[test]
fn a_barrel_that_a_player_sets_off_ends_a_pacifist_run() {
    let run = &report(&playing(&format!("20 idle\n30 fire\n40 idle\n{RUN}"), with_a_barrel))["run"];
    assert_eq!((&run["analysis"]["pacifist"], &run["category"]), (&json!(false), &json!("UV Max")));
}

#[test]
fn floors_leave_almost_reality_and_crushers_do_not() {
    let almost = |sandbox| report(&sandbox)["run"]["analysis"]["almost_reality"].clone();
    let slime = playing("40 idle", |map| {
        map.sector(rect(0, 0, 256, 256), Sector::new(0, 128).special(5));
    });
    let crusher = playing("8 MF25\n60 idle", |map| {
        map.sector(rect(0, 0, 256, 256), Sector::new(0, 64).tag(1));
        map.line((72, 0), (72, 256)).special(6, 1);
    });
    assert_eq!((almost(slime), almost(crusher)), (json!(true), json!(false)));
}

/// A barrel in the line of fire, with a zombie in its blast.
fn with_a_barrel(map: &mut Map) {
    map.thing(BARREL, (300, 128), 0);
    map.thing(ZOMBIEMAN, (340, 180), 0).flags |= 8;
}

/// The first level's kills by the game's count, then by the archives'.
fn kills(sandbox: &Sandbox) -> [Value; 2] {
    let level = &report(sandbox)["run"]["levels"][0];
    ["game_kills", "kills"].map(|count| level[count]["by_player"].clone())
}

#[test]
fn a_monster_that_was_raised_is_one_kill_less_for_archives() {
    let sandbox = playing(&format!("20 idle\n30 fire\n120 idle\n{RUN}"), |map| {
        with_a_barrel(map);
        // A pen that hides the two from the player, and keeps them together.
        map.solid(rect(200, 150, 260, 400), None);
        for (from, to) in
            [((260, 150), (440, 150)), ((440, 150), (440, 300)), ((440, 300), (260, 300))]
        {
            map.line(from, to).flags(BLOCKS_ALL);
        }
        map.thing(ARCH_VILE, (400, 260), 0);
    });
    assert_eq!(kills(&sandbox), [json!([1]), json!([0])]);
}

#[test]
fn archives_count_a_death_in_coop_that_no_player_caused() {
    let sandbox =
        playing("players yes yes no no\n8 MF25 | idle\n60 idle | idle\n50 MF50 | idle", |map| {
            map.line((72, 0), (72, 256)).special(6, 1);
            map.sector(rect(600, 300, 728, 428), Sector::new(0, 64).tag(1));
            map.thing(ZOMBIEMAN, (664, 364), 0).flags |= 8;
        });
    assert_eq!(kills(&sandbox), [json!([0, 0]), json!([1, 0])]);
}

#[test]
fn overruns_and_suspect_input_come_with_their_tics() {
    let sandbox = playing("3 MF50\n2 MF90\n1 SR50 TL1\n20 MF50", |map| {
        for x in 200..210 {
            map.line((x, 0), (x, 256)).special(88, 7);
        }
    });
    let run = sandbox.run("info run.lmp");
    run.expect(0, "turbo in 2 tics: 4-5").expect(0, "strafe-50 while turning in 1 tic: 6");
    run.expect(0, "special-line overrun");
    assert_eq!(report(&sandbox)["run"]["overruns"][0]["tics"][0], json!(15));
}

#[test]
fn without_its_data_a_demo_is_described_from_the_file_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("run.lmp", demo(RUN, DATA)).write("bare.lmp", demo(RUN, ""));
    sandbox.run("info run.lmp").expect(0, "hall.wad (not found)").expect(0, "50 tics");
    sandbox.run("info bare.lmp").expect(0, "does not name its IWAD");
    sandbox.run("info run.lmp --levelstat").expect(2, "run.lmp: cannot find the PWAD hall.wad");
    let report = report(&sandbox);
    assert_eq!((&report["status"], &report["run"]), (&json!("no-data"), &Value::Null));
}

#[test]
fn results_on_other_data_than_was_sealed_are_not_passed_off_as_the_run() {
    let sandbox = playing(RUN, with_things);
    sandbox.run("seal run.lmp").expect(0, "");
    sandbox.run("info run.lmp").expect(0, "every tic matches");
    sandbox.write("hall.wad", hallway::wad(&hallway::map().build()));
    sandbox.run("info run.lmp --levelstat").expect(1, "from tic 0 this is not the sealed run");
}

#[test]
fn a_folder_gives_a_row_for_each_demo_bad_ones_included() {
    let sandbox = playing(RUN, with_things);
    sandbox.write("empty.lmp", "");
    let csv = sandbox.run("info --csv .");
    csv.expect(2, "empty.lmp: the file is empty");
    let rows: Vec<_> = csv::Reader::from_reader(csv.out.as_bytes()).records().flatten().collect();
    assert_eq!((rows.len(), &rows[0][1], &rows[1][1]), (2, "error", "ok"));
    assert!(csv.out.ends_with("true,Pacifist,1,0:01.06,0,1,1,1,1,1,0\n"), "{}", csv.out);
    assert_eq!(sandbox.run("info --json .").out.lines().count(), 2);
}

#[test]
fn text_from_a_footer_stays_text() {
    let sandbox = playing(&format!("{RUN}\nlump PORTNAME '=cmd,\"x' 1b '[2J' 0a c29b 'y'"), |_| {});
    for form in ["", "--json", "--csv"] {
        let out = sandbox.run(&format!("info run.lmp {form}")).out;
        assert!(out.contains("cmd") && !out.contains(['\x1b', '\u{9b}']), "{out:?}");
    }
    sandbox.run("info run.lmp --csv").expect(0, r#","'=cmd,""x\u{1b}[2J\n\u{9b}y","#);
    assert_eq!(report(&sandbox)["port"], "=cmd,\"x\x1b[2J\n\u{9b}y");
}

//! How a demo's IWAD, PWADs, patches and rules are chosen and found.

use mapkit::Wad;
use serde_json::Value;

use crate::common::{Run, Sandbox, zip};
use crate::hallway::{self, DATA, RUN, demo};

const PATCH: &[u8] = b"Patch File for DeHackEd v3.0\n";

fn hall() -> Vec<u8> {
    hallway::wad(&hallway::map().build())
}

/// An IWAD whose maps are all the hallway.
fn iwad(maps: &[&str]) -> Vec<u8> {
    let mut wad = Wad::iwad();
    for name in maps {
        wad.map(name, &hallway::map().build());
    }
    wad.textures(&[]).bytes()
}

/// The paths that `info --json` found, then the complevel.
fn chosen(run: Run) -> String {
    let report: Value = serde_json::from_str(&run.expect(0, "").out).unwrap();
    let paths =
        report["data"].as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap_or("?"));
    let paths: Vec<_> = paths.map(|path| path.replace('\\', "/").replace("./", "")).collect();
    format!("{} {}", paths.join(" "), report["complevel"]).to_lowercase()
}

#[test]
fn names_are_found_in_any_letter_case_beside_the_demo() {
    let sandbox = Sandbox::new();
    let launch = r#"-iwad "doom2.wad" -file "É Map.WAD" -deh "MOD.DEH" -complevel 4"#;
    sandbox
        .write("my runs/RUN.LMP", demo(RUN, launch))
        .write("my runs/DOOM2.WAD", iwad(&["MAP01"]));
    sandbox.write("my runs/é mAp.wad", hall()).write("my runs/mod.deh", PATCH);
    let run = Run::of(sandbox.command().args(["info", "--json", "my runs/run.lmp"]));
    assert_eq!(chosen(run), "my runs/doom2.wad my runs/é map.wad my runs/mod.deh 4");
}

#[test]
fn data_is_sought_beside_the_demo_before_where_other_ports_look() {
    let sandbox = Sandbox::new();
    sandbox.write("runs/run.lmp", demo(RUN, DATA));
    let find = || {
        chosen(Run::of(
            sandbox.command().env("DOOMWADPATH", "path").args(["info", "--json", "runs"]),
        ))
    };
    assert_eq!(find(), "builtin ? 2");
    for place in ["home/games/doom/hall.wad", "path/hall.wad", "runs/hall.wad"] {
        sandbox.write(place, hall());
        assert!(find().ends_with(&format!("{place} 2")), "{place}: {}", find());
    }
}

#[test]
fn each_option_replaces_its_own_part_of_the_footer() {
    let sandbox = Sandbox::new();
    sandbox.write("run.lmp", demo(RUN, &format!("{DATA} -deh \"mod.deh\" -complevel 2")));
    sandbox.write("hall.wad", hall()).write("new/other.wad", hall()).write("mod.deh", PATCH);
    let with = |options| chosen(sandbox.run(&format!("info --json {options} run.lmp")));
    assert_eq!(with("-cl 4"), "builtin hall.wad mod.deh 4");
    assert_eq!(with("--deh none --file NEW/OTHER hall"), "builtin new/other.wad hall.wad 2");
    sandbox.run("info run.lmp --file gone.wad").expect(2, "cannot find the PWAD gone.wad");
}

#[test]
fn zips_hold_data_too() {
    let sandbox = Sandbox::new();
    let (hall, named, bare) = (hall(), demo(RUN, DATA), demo(RUN, ""));
    sandbox.write(
        "hall.zip",
        zip(&[("maps/HALL.WAD", &hall), ("extra.wad", &hall), ("mod.deh", PATCH)]),
    );
    sandbox.write("games.zip", zip(&[("a.wad", &iwad(&["E1M1"])), ("b.wad", &iwad(&["MAP01"]))]));
    sandbox.write("all.zip", zip(&[("run.lmp", &named), ("hall.wad", &hall)]));
    sandbox.write("named.lmp", named).write("bare.lmp", bare);
    let with = |arguments| chosen(sandbox.run(&format!("info --json {arguments}")));
    assert_eq!(with("all.zip"), "builtin all.zip/hall.wad 2");
    assert_eq!(with("named.lmp"), "builtin hall.zip/maps/hall.wad 2");
    assert_eq!(with("named.lmp --file hall.zip"), "builtin hall.zip/maps/hall.wad 2");
    assert_eq!(
        with("bare.lmp --iwad games.zip --file hall.zip"),
        "games.zip/b.wad hall.zip/extra.wad hall.zip/maps/hall.wad hall.zip/mod.deh 2"
    );
}

#[test]
fn an_iwad_that_fits_is_guessed_and_gives_the_complevel() {
    let sandbox = Sandbox::new();
    sandbox.write("tnt.wad", iwad(&["MAP01"])).write("doom.wad", iwad(&["E1M1", "E2M1", "E4M1"]));
    sandbox.write("episode.wad", Wad::pwad().map("E1M1", &hallway::map().build()).bytes());
    let guess = |header: &str, options: &str| {
        sandbox.write("run.lmp", demo(&format!("{header}\n1 idle"), ""));
        chosen(sandbox.run(&format!("info --json run.lmp {options}")))
    };
    assert_eq!(guess("", "--file episode.wad"), "doom.wad episode.wad 3");
    assert_eq!(guess("episode 2", ""), "doom.wad 3");
    assert_eq!(guess("version 106", ""), "tnt.wad 1");
    assert_eq!(guess("", ""), "tnt.wad 4");
    sandbox.run("info run.lmp").expect(0, "a guess");
}

#[test]
fn a_name_in_a_footer_never_leads_out_of_the_search_folders() {
    let sandbox = Sandbox::new();
    sandbox.write("private/hall.wad", hall());
    for name in [
        "../private/hall.wad",
        "private/hall.wad",
        sandbox.path("private/hall.wad").to_str().unwrap(),
    ] {
        sandbox.write("runs/run.lmp", demo(RUN, &format!("-iwad builtin -file \"{name}\"")));
        sandbox.run("trace runs/run.lmp").expect(2, "cannot find the PWAD hall.wad");
    }
}

#[test]
fn rules_that_the_engine_lacks_are_refused_by_name() {
    let sandbox = Sandbox::new();
    for option in ["-coop_spawns", "-complevel 5"] {
        sandbox.write("run.lmp", demo(RUN, &format!("-iwad builtin {option}")));
        sandbox.run("trace run.lmp").expect(2, &format!("{} is not supported", &option[1..]));
    }
    sandbox.run("trace run.lmp --complevel 9").expect(2, "4 (Final) are supported");
}

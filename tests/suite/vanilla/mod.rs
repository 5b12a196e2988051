//! Holds the engine to vanilla: each scenario's trace must have the checksum of dsda-doom's.
//!
//! After adding or changing a scenario, run `tools/refresh-checksums`.

mod choices;
mod data;
mod faults;
mod pilot;
mod scenario;

mod actions;
mod corners;
mod fairground;
mod flow;
mod formats;
mod overruns;
mod specials;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use rayon::prelude::*;
use scenario::Scenario;
use tictape::replay::self_test;

const CHECKSUMS: &str = include_str!("checksums.tsv");

fn all(fairgrounds: u32) -> Vec<Scenario> {
    let groups =
        [specials::all, actions::all, overruns::all, flow::all, formats::all, corners::all];
    groups.iter().flat_map(|group| group()).chain((0..fairgrounds).map(fairground::one)).collect()
}

#[test]
fn every_scenario_plays_as_in_dsda_doom_and_reaches_what_it_is_for() {
    let scenarios = all(fairground::KEPT);
    let names = CHECKSUMS.lines().map(|line| line.split('\t').next().unwrap());
    assert!(names.eq(scenarios.iter().map(|one| &one.name)), "run tools/refresh-checksums");
    let expected: Vec<_> = CHECKSUMS.lines().collect();
    let check = |(scenario, expected): (&Scenario, &str)| {
        let run = scenario.run();
        let in_sync = expected.ends_with(&format!("\t{:08x}", run.trace_checksum));
        let flaw = if in_sync { scenario.unproven(&run) } else { Some("its trace differs".into()) };
        flaw.map(|flaw| format!("{}: {flaw}", scenario.name))
    };
    let failures: Vec<_> = scenarios.par_iter().zip(expected).filter_map(check).collect();
    assert!(failures.is_empty(), "{}\ntools/refresh-checksums shows where", failures.join("\n"));
}

#[test]
fn a_clone_or_a_saved_state_goes_on_to_the_same_hashes_from_every_tic() {
    flow::every_phase_and_mode().par_iter().for_each(|scenario| {
        let inputs: Vec<_> = scenario.run().demo.inputs().collect();
        for span in [1, 47] {
            if let Err(finding) = self_test(&scenario.start(), inputs.iter().copied(), span) {
                panic!("{}: {finding}", scenario.name);
            }
        }
        // Only clones play here, so whatever a clone leaves out is lost on every tic.
        let (mut original, mut clone) = (scenario.start(), scenario.start());
        for input in &inputs {
            clone = clone.clone();
            let hashes = [&mut original, &mut clone].map(|game| {
                game.play(input).unwrap();
                tictape::replay::Game::state_hash(game)
            });
            assert_eq!(hashes[0], hashes[1], "{} at tic {}", scenario.name, original.tic());
        }
    });
}

#[test]
#[ignore = "writes the scenarios as files, for tools/refresh-checksums"]
fn export() {
    let folder = PathBuf::from(env::var_os("SCENARIO_FOLDER").expect("SCENARIO_FOLDER is set"));
    let fairgrounds = env::var("FAIRGROUNDS").map_or(fairground::KEPT, |n| n.parse().unwrap());
    fs::create_dir_all(&folder).unwrap();
    let write = |name: String, bytes: &[u8]| {
        fs::write(folder.join(&name), bytes).unwrap();
        name
    };
    let mut iwads = BTreeMap::new();
    let mut table = String::from("name\tdemo\tiwad\tfiles\tdeh\tcomplevel\n");
    for scenario in all(fairgrounds) {
        let Scenario { name, edition, complevel, .. } = &scenario;
        let run = scenario.run();
        if let Some(flaw) = scenario.unproven(&run) {
            eprintln!("{name}: {flaw}");
        }
        let secret = scenario.has_secret_maps();
        let iwad = iwads.entry(format!("{edition:?}-{secret}.wad")).or_insert_with_key(|file| {
            write(file.clone(), &data::iwad_for_other_ports(*edition, secret))
        });
        let demo = write(format!("{name}.lmp"), &run.demo.to_bytes());
        let pwad = write(format!("{name}.wad"), &scenario.pwad.bytes());
        let patch = write(format!("{name}.deh"), scenario.patch.as_bytes());
        writeln!(table, "{name}\t{demo}\t{iwad}\t{pwad}\t{patch}\t{complevel}").unwrap();
    }
    write("cases.tsv".into(), table.as_bytes());
}

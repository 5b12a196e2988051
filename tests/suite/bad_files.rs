//! Bad demos, WADs and zips get a message with the file and the cause, and exit status 2.

use std::sync::Arc;

use mapkit::Records;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use tictape::doom::demo::Demo;
use tictape::doom::game::{Content, Game};
use tictape::doom::rules::Executable;
use tictape::doom::wad::{Wad, Wads};

use crate::common::{Sandbox, zip};
use crate::hallway::{self, DATA, RUN, demo};

fn changed(mut bytes: Vec<u8>, offset: usize, new: &[u8]) -> Vec<u8> {
    bytes[offset..][..new.len()].copy_from_slice(new);
    bytes
}

fn hall_with(change: impl FnOnce(&mut Records)) -> Vec<u8> {
    let mut map = hallway::map();
    map.solid(mapkit::rect(600, 200, 640, 240), None);
    let mut records = map.build();
    change(&mut records);
    hallway::wad(&records)
}

#[test]
fn every_command_refuses_a_bad_demo() {
    let good = || demo(RUN, "-iwad builtin");
    let sandbox = Sandbox::new();
    for (bytes, cause) in [
        (Vec::new(), "the file is empty"),
        (good()[..7].to_vec(), "cut short"),
        (b"<html>404</html>".to_vec(), "not a demo"),
        (b"PWAD: hall.wad\nTime: 0:01".to_vec(), "not a demo: it does not start"),
        (hall_with(|_| {}), "not a demo: it is a WAD"),
        (changed(good(), 9, &[0]), "damaged header: it has no players"),
        (changed(good(), 1, &[5]), "damaged header: skill 6 does not exist"),
        (changed(good(), 4, &[3]), "deathmatch mode 3"),
        (changed(good(), 0, b"\xca\x1dBoom\xe6"), "Boom demos are not supported"),
    ] {
        sandbox.write("bad.lmp", bytes);
        for command in ["info", "verify", "seal", "trace", "convert"] {
            sandbox.run(&format!("{command} bad.lmp")).expect(2, &format!("bad.lmp: {cause}"));
        }
    }
}

#[test]
fn a_map_or_a_start_that_does_not_exist_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("map.lmp", changed(demo(RUN, "-iwad builtin"), 3, &[77]));
    sandbox
        .write("start.lmp", demo("players no no yes no", DATA))
        .write("hall.wad", hall_with(|_| {}));
    sandbox.run("info map.lmp").expect(2, "map.lmp: there is no MAP77");
    sandbox.run("info start.lmp").expect(2, "no start for player 3");
}

#[test]
fn a_bad_wad_is_named_with_its_fault() {
    let good = || hall_with(|_| {});
    let things = u32::from_le_bytes(*good()[8..].first_chunk().unwrap()) as usize + 16;
    let loop_in_nodes = |records: &mut Records| {
        let root = records.nodes.len() - 1;
        records.nodes[root][12] = root as u16;
    };
    let sandbox = Sandbox::new();
    sandbox.write("run.lmp", demo(RUN, DATA));
    for (bytes, cause) in [
        (Vec::new(), "not a WAD"),
        (good()[..good().len() - 1].to_vec(), "directory lies past the end"),
        (changed(good(), 4, &[0xff; 4]), "claims 4294967295 lumps"),
        (changed(good(), things, &[0xff; 4]), "lump THINGS lies past the end"),
        (hall_with(|records| records.lines[0].ends[0] = 999), "out of range"),
        (hall_with(|records| records.sides[0].sector = 999), "out of range"),
        (hall_with(loop_in_nodes), "cycle"),
    ] {
        sandbox.write("hall.wad", bytes);
        sandbox.run("info run.lmp").expect(2, "hall.wad").expect(2, cause);
    }
}

#[test]
fn a_bad_zip_is_named_with_its_fault() {
    let good = zip(&[("hall.wad", &hall_with(|_| {}))]);
    let sandbox = Sandbox::new();
    sandbox.write("run.lmp", demo(RUN, DATA));
    for (bytes, cause) in [
        (good[..good.len() / 2].to_vec(), "mod.zip: damaged or unsupported zip"),
        (changed(good.clone(), 60, &[0xaa; 8]), "hall.wad: damaged or unsupported zip"),
        (zip(&[("readme.txt", b"")]), "mod.zip: the zip holds no PWAD"),
    ] {
        sandbox.write("mod.zip", bytes);
        sandbox.run("info run.lmp --file mod.zip").expect(2, cause);
    }
}

#[test]
fn harmless_damage_to_a_demos_end_changes_nothing() {
    let whole = demo(RUN, "");
    let unmarked = &whole[..whole.len() - 1];
    let sandbox = Sandbox::new();
    let trace = |bytes: Vec<u8>| {
        let run = sandbox.write("run.lmp", bytes).run("trace run.lmp --iwad builtin");
        run.expect(0, "\n50\t").out.clone()
    };
    let expected = trace(whole.clone());
    for ending in [&b""[..], b"\x32\0", b"\x80\x1a\x1a\x1a", b"\x80Played on a PWAD.\r\n"] {
        assert_eq!(trace([unmarked, ending].concat()), expected);
    }
}

/// Some bytes changed, most often to values at the edge of a range.
fn damaged(whole: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let byte =
        prop_oneof![prop::sample::select(&[0, 1, 0x7f, 0x80, 0xff, b'9', b'\n']), any::<u8>()];
    prop::collection::vec((any::<Index>(), byte), 1..8).prop_map(move |edits| {
        let mut bytes = whole.clone();
        edits.into_iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = byte);
        bytes
    })
}

fn furnished_game() -> Vec<u8> {
    let mut map = hallway::map();
    map.sector(mapkit::rect(256, 0, 272, 256), mapkit::Sector::new(0, 0).door(1));
    map.sector(mapkit::rect(100, 300, 200, 400), mapkit::Sector::new(24, 128).tag(1).special(1));
    map.line((128, 0), (128, 256)).special(88, 1);
    map.thing(3001, (200, 450), 270);
    mapkit::Wad::iwad().map("MAP01", &map.build()).textures(&[]).bytes()
}

fn play(wad: Vec<u8>) -> Result<(), Box<dyn std::error::Error>> {
    let wads = Wads::new(Wad::from_bytes("game.wad", wad)?, []);
    let demo = Demo::parse(&demo("40 MF50 fire use\n40 MF50 SL40 TL2 fire", ""))?;
    let content = Arc::new(Content::new(wads, &[], Executable::Doom19)?);
    let mut game = Game::new(content, demo.options())?;
    Ok(demo.inputs().try_for_each(|input| game.play(&input))?)
}

#[test]
fn the_game_that_gets_damaged_plays_when_it_is_whole() {
    play(furnished_game()).unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_wad_plays_or_is_refused_in_one_line(wad in damaged(furnished_game())) {
        if let Err(error) = play(wad) {
            prop_assert!(!error.to_string().contains(char::is_control), "{error}");
        }
    }

    #[test]
    fn damaged_text_is_refused_by_line_or_is_a_demo_that_comes_back(
        text in damaged(Demo::parse(&demo("3 MF50 TL1 weapon2\n1 pause", DATA)).unwrap().to_text().into_bytes())
    ) {
        match Demo::from_text(&text) {
            Ok(demo) => prop_assert_eq!(Demo::from_text(demo.to_text().as_bytes()), Ok(demo)),
            Err(error) => prop_assert!(error.line <= text.split(|byte| b"\r\n".contains(byte)).count()),
        }
    }
}

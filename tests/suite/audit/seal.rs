use std::fs;

use tictape::doom::audit::{Aids, Seal};
use tictape::doom::demo::Launch;

use super::*;
use crate::common::{Run, zip};

#[test]
fn sealing_keeps_the_demo_and_names_the_data() {
    let sandbox = unsealed();
    sandbox
        .run(&format!("verify run.lmp {DATA}"))
        .expect(1, "seal it: tictape seal run.lmp --iwad");
    sandbox.run(&format!("seal run.lmp {DATA}")).expect(0, "sealed    run.lmp");
    let first = sandbox.read("run.lmp");
    assert!(first.starts_with(&run_of(TICS).to_bytes()));
    sandbox
        .run("verify run.lmp")
        .expect(0, "ok        run.lmp  MAP01-MAP04, 3 exits, 0:34.29, hash");
    sandbox.run("seal run.lmp").expect(0, "already sealed");
    assert_eq!(sandbox.read("run.lmp"), first);
}

#[test]
fn another_ports_footer_is_kept_even_where_it_names_other_data() {
    let (sandbox, mut demo) = (unsealed(), run_of(TICS));
    demo.footer_mut().set_lump(Name::new("FEATURES"), b"none");
    demo.footer_mut().set_port("dsda-doom 0.29");
    demo.footer_mut().set_launch(&Launch::parse("-iwad doom2.wad -file old.wad"));
    sandbox.write("run.lmp", demo.to_bytes());
    sandbox.run(&format!("seal run.lmp {DATA}")).expect(0, "sealed");
    let sealed = sandbox.demo("run.lmp");
    for name in ["FEATURES", "PORTNAME", "CMDLINE"].map(Name::new) {
        assert_eq!(sealed.footer().lump(name), demo.footer().lump(name));
    }
    sandbox.run("verify run.lmp").expect(0, "ok");
}

#[test]
fn a_seal_holds_no_path() {
    let sandbox = unsealed();
    sandbox.write("home/ann/maps.wad", sandbox.read("maps.wad"));
    sandbox.write("home/ann/a.deh", "Patch File for DeHackEd v3.0\n");
    let [wad, patch] = ["home/ann/maps.wad", "home/ann/a.deh"].map(|name| sandbox.path(name));
    let mut command = sandbox.command();
    command
        .args(["seal", "run.lmp", "--iwad", "builtin", "--file"])
        .arg(wad)
        .arg("--deh")
        .arg(patch);
    Run::of(&mut command).expect(0, "with no options, put a.deh beside it");
    let footer = String::from_utf8_lossy(sandbox.demo("run.lmp").footer().as_bytes()).into_owned();
    assert!(footer.contains("a.deh") && !footer.contains("ann") && !footer.contains("home"));
}

#[test]
fn a_seal_that_no_longer_matches_is_replaced_only_by_force() {
    let sandbox = sealed();
    let edited = sandbox.turned("run.lmp", 100).read("run.lmp");
    sandbox.run("seal run.lmp").expect(1, "run.lmp: it no longer matches its seal");
    assert_eq!(sandbox.read("run.lmp"), edited);
    sandbox.run("seal run.lmp --force").expect(0, "sealed");
    sandbox.run("verify run.lmp").expect(0, "ok");
    assert_eq!(Seal::of(&sandbox.demo("run.lmp")).unwrap().unwrap().aids, Aids::EDITED);
}

#[test]
fn no_other_file_is_touched() {
    let sandbox = unsealed();
    let original = sandbox.read("run.lmp");
    sandbox.write("taken.lmp", "mine").write("runs.zip", zip(&[("a.lmp", &original)]));
    let seal = |arguments: &str| sandbox.run(&format!("seal {arguments} {DATA}"));
    seal("run.lmp -o taken.lmp").expect(2, "taken.lmp already exists");
    seal("run.lmp -o no/folder.lmp").expect(2, "no/folder.lmp: cannot write it");
    seal("run.lmp taken.lmp -o new.lmp").expect(2, "-o takes one demo");
    seal("runs.zip").expect(2, "name a copy with -o");
    seal("taken.lmp --force").expect(2, "taken.lmp: not a demo");
    seal("runs.zip -o new.lmp").expect(0, "sealed    new.lmp");
    assert_eq!((sandbox.read("run.lmp"), sandbox.read("taken.lmp")), (original, b"mine".into()));
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 5);
}

#[test]
fn a_guessed_iwad_is_not_vouched_for_without_an_exit() {
    let sandbox = Sandbox::new();
    sandbox.write("run.lmp", run_of(10).to_bytes());
    sandbox.run("seal run.lmp").expect(2, "run.lmp: nothing names its IWAD");
    sandbox.run("seal run.lmp --iwad builtin").expect(0, "note: it reaches no exit");
}

#[test]
fn a_copy_that_lost_its_whole_seal_is_not_taken_for_a_whole_demo() {
    let sandbox = sealed();
    sandbox.write("cut.lmp", &sandbox.read("run.lmp")[..1000]);
    sandbox.run(&format!("verify cut.lmp {DATA}")).expect(1, "this copy may be cut short");
}

#[test]
fn damaged_and_newer_seals_neither_pass_nor_are_replaced() {
    let sandbox = sealed();
    let (whole, demo) = (sandbox.read("run.lmp"), sandbox.demo("run.lmp"));
    let flipped = |place: usize| {
        let mut bytes = whole.clone();
        bytes[place] ^= 0x80;
        bytes
    };
    for (bytes, message) in [
        (flipped(whole.len() - 500), "damaged seal: its checksum is wrong"),
        (flipped(whole.len() - 4), "damaged seal: the file is cut short, or its footer is broken"),
        (flipped(Header::SIZE + 4 * TICS), "damaged seal"),
        (whole[..whole.len() - 500].to_vec(), "damaged seal: the file is cut short"),
        (forged(&demo, |seal| seal[19] = 0xff).to_bytes(), "damaged seal: its contents make no"),
        (forged(&demo, |seal| seal[8] = 2).to_bytes(), "its seal is from a newer release"),
    ] {
        sandbox.write("bad.lmp", &bytes);
        for command in ["verify", "seal"] {
            sandbox
                .run(&format!("{command} bad.lmp {DATA}"))
                .expect(2, &format!("bad.lmp: {message}"));
        }
        assert_eq!(sandbox.read("bad.lmp"), bytes);
    }
    sandbox.write("bad.lmp", &whole[..whole.len() - 500]);
    sandbox.run(&format!("seal bad.lmp --force {DATA}")).expect(0, "sealed");
    assert_eq!(sandbox.object("verify bad.lmp")["hash"], sandbox.object("verify run.lmp")["hash"]);
}

#[test]
fn a_ten_hour_demo_seals_in_four_bytes_a_tic_and_verifies() {
    let (sandbox, tics) = (unsealed(), 10 * 60 * 60 * 35);
    let mut demo = run_of(TICS);
    (TICS..tics).for_each(|_| _ = demo.push(&Default::default()));
    sandbox.write("run.lmp", demo.to_bytes());
    sandbox.run(&format!("seal run.lmp {DATA}")).expect(0, "600:00.00");
    assert!(sandbox.read("run.lmp").len() < 8 * tics + 10_000);
    sandbox.run("verify run.lmp").expect(0, "3 exits, 600:00.00");
}

#[test]
fn a_footer_with_no_room_for_a_seal_is_left_alone() {
    let (sandbox, mut demo) = (unsealed(), run_of(TICS));
    (0..1022).for_each(|lump| demo.footer_mut().set_lump(Name::new(&lump.to_string()), b""));
    sandbox.write("fits.lmp", demo.to_bytes());
    sandbox.run(&format!("seal fits.lmp {DATA}")).expect(0, "sealed");
    sandbox.run("verify fits.lmp").expect(0, "ok");
    demo.footer_mut().set_lump(Name::new("ONE_MORE"), b"");
    sandbox.write("full.lmp", demo.to_bytes());
    sandbox.run(&format!("seal full.lmp {DATA}")).expect(2, "too many lumps");
    assert_eq!(sandbox.read("full.lmp"), demo.to_bytes());
}

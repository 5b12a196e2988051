//! `convert`: a demo as text, and back.

use crate::common::Sandbox;
use crate::hallway::{DATA, RUN, demo};

#[test]
fn a_sealed_demo_comes_back_byte_for_byte_and_an_edit_shows_in_verify() {
    let sandbox = Sandbox::new();
    sandbox.write("run.lmp", demo(RUN, "-iwad builtin")).run("seal run.lmp").expect(0, "");
    sandbox.run("convert run.lmp run.txt").expect(0, "");
    sandbox.run("convert run.txt BACK.LMP").expect(0, "");
    assert_eq!(sandbox.read("BACK.LMP"), sandbox.read("run.lmp"));

    let text = sandbox.run("convert run.lmp").out;
    sandbox.write("run.txt", text.replace("50   MF50", "9 MF50\n41 MF50 TL1"));
    sandbox.run("convert run.txt edited.lmp").expect(0, "");
    sandbox.run("verify edited.lmp").expect(1, "tic 10 ");
}

#[test]
fn nothing_is_replaced_unasked_or_by_a_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("run.lmp", demo(RUN, DATA)).write("run.txt", "tictape demo 1\nskill 9\n");
    sandbox.run("convert run.lmp run.txt").expect(2, "run.txt already exists");
    sandbox
        .run("convert run.txt run.lmp --force")
        .expect(2, "run.txt: line 2: `skill` takes 1 to 5");
    assert_eq!(sandbox.read("run.lmp"), demo(RUN, DATA));
    sandbox.run("convert run.lmp gone/run.txt").expect(2, "run.txt: cannot write it");
    sandbox.run("convert run.lmp run.txt --force").expect(0, "");
    sandbox.run("info run.txt").expect(2, "`tictape convert` it first");
}

#[test]
fn text_is_not_passed_off_as_a_video() {
    let sandbox = Sandbox::new();
    sandbox.write("run.lmp", demo(RUN, DATA));
    sandbox
        .run("convert run.lmp run.MP4")
        .expect(2, "run.MP4: this would be text; `tictape export`");
    assert!(!sandbox.path("run.MP4").exists());
}

//! Live play, and the ways in which it can end.

use std::process::Command;

use tictape::doom::audit::{Aids, Seal};
use tictape::doom::demo::Command as Input;

use super::desktop::{Desktop, eventually};
use super::{DATA, demo, final_hash, run_unseen, with_hall};
use crate::common::Sandbox;
use crate::hallway;

/// Waits until some tic that is on disk is one that `fits`.
#[track_caller]
fn recorded(sandbox: &Sandbox, name: &str, fits: fn(Input) -> bool) {
    eventually(|| {
        demo(sandbox, name).inputs().find(|input| fits(input[0])).ok_or("no such input".into())
    });
}

#[test]
fn keys_and_mouse_are_recorded_and_verify() {
    let (desktop, sandbox) = (Desktop::new(), with_hall());
    sandbox.write("run.lmp", "precious");
    let window = desktop.open(&sandbox, &format!("--record run {DATA}"));
    window.shows("run-2.lmp - recording").send("keydown s keydown a click 1 key e key 1");
    recorded(&sandbox, "run-2.lmp", |input| (input.forward, input.side) == (-50, -40));
    eventually(|| {
        window.send("mousemove_relative 64 0");
        demo(&sandbox, "run-2.lmp").inputs().find(|input| input[0].turn < 0).ok_or("no turn".into())
    });

    // The keys are let go while another window has the keyboard.
    window.send("search --maxdepth 0 --name .* windowfocus");
    let paused_at = window.number_after("paused at tic ", |_| true);
    window.send("keyup s keyup a windowfocus --sync WINDOW").keys("Escape");
    window.number_after("recording 0:", |seconds| seconds > paused_at / 35);
    window.keys("q").shows("paused").keys("q");

    let run = window.ended();
    run.expect(0, "run.lmp exists, so recording to run-2.lmp");
    sandbox.run("verify run-2.lmp").expect(0, final_hash(&run));
    assert_eq!(sandbox.read("run.lmp"), b"precious");
    let demo = demo(&sandbox, "run-2.lmp");
    let pressed = demo.inputs().fold(0, |all, input| all | input[0].buttons);
    assert_eq!(pressed, Input::FIRE | Input::USE | Input::CHANGE_WEAPON);
    assert!(demo.inputs().skip(paused_at).all(|input| input[0].forward == 0));
    assert_eq!(Seal::of(&demo).unwrap().unwrap().aids, Aids::empty());
}

#[test]
fn signals_finish_the_file() {
    let (desktop, sandbox) = (Desktop::new(), with_hall());
    for name in ["INT", "TERM"] {
        let window = desktop.open(&sandbox, &format!("--record {name}.lmp {DATA}"));
        recorded(&sandbox, &format!("{name}.lmp"), |_| true);
        let run = window.signal(name).ended();
        sandbox.run(&format!("verify {name}.lmp")).expect(0, final_hash(run.expect(0, "recorded")));
    }
}

#[test]
fn a_killed_recording_loses_under_a_second_and_seal_completes_it() {
    let (desktop, sandbox) = (Desktop::new(), with_hall());
    for (name, options) in [("a.lmp", ""), ("b.lmp", "--longtics"), ("c.lmp", "--nomonsters")] {
        let window = desktop.open(&sandbox, &format!("--record {name} {DATA} {options}"));

        let seconds = window.number_after("recording 0:", |seconds| seconds >= 2);
        window.signal("KILL").ended();
        assert!(
            demo(&sandbox, name).has_end_marker()
                && demo(&sandbox, name).tics() >= (seconds - 1) * 35
        );
        sandbox.run(&format!("verify {name}")).expect(1, "interrupted");
        sandbox.run(&format!("seal {name}")).expect(0, name);
        sandbox.run(&format!("verify {name}")).expect(0, name);
    }
}

#[test]
fn rewinding_and_slow_motion_are_owned_up_to() {
    let (desktop, sandbox) = (Desktop::new(), with_hall());
    let window = desktop.open(&sandbox, &format!("--record run.lmp --speed 0.75 {DATA}"));
    recorded(&sandbox, "run.lmp", |_| true);
    window.keys("Escape").shows("paused").keys("r").shows("paused at tic 0 of");
    window.keys("period t").shows("run-2.lmp - recording").keys("q q");
    window.ended().expect(0, "run-2.lmp: recorded");
    sandbox.run("verify run.lmp run-2.lmp").expect(0, "run-2.lmp");
    let aids = |name| Seal::of(&demo(&sandbox, name)).unwrap().unwrap().aids;
    assert_eq!(aids("run.lmp"), Aids::SLOW_MOTION);
    assert_eq!(aids("run-2.lmp"), Aids::SLOW_MOTION | Aids::REWIND | Aids::TAKE_OVER);
}

#[test]
fn an_unwritable_place_is_reported_before_play() {
    let sandbox = with_hall();
    sandbox.write("old.lmp", hallway::demo(hallway::RUN, ""));
    for demo in ["play", "old.lmp"] {
        run_unseen(&sandbox, &format!("{demo} {DATA} --record nowhere/run.lmp"))
            .expect(2, "nowhere/run.lmp");
    }
}

#[test]
fn a_run_outlasts_a_disk_with_no_room() {
    let (desktop, sandbox) = (Desktop::new(), with_hall());
    let no_room = "trap '' XFSZ; ulimit -S -f 1";
    let window =
        desktop.open_with(&sandbox, no_room, &format!("--record run.lmp --speed 8 {DATA}"));
    let tics = window.shows("Not on disk").keys("q").number_after("paused at tic ", |_| true);
    window.keys("q").shows("waiting for room");
    let room = ["--fsize=unlimited:".into(), format!("--pid={}", window.process_id())];
    assert!(Command::new("prlimit").args(room).status().unwrap().success());
    window.ended().expect(2, "the whole run is in run-2.lmp");
    sandbox.run("verify run-2.lmp").expect(0, "run-2.lmp");
    assert_eq!(demo(&sandbox, "run-2.lmp").tics(), tics);
    assert!(demo(&sandbox, "run.lmp").has_end_marker());
}

//! The transport, the timeline and taking over.

use tictape::doom::audit::{Aids, Seal};
use tictape::doom::demo::Header;

use super::desktop::{Desktop, eventually};
use super::{DATA, demo, final_hash, run_unseen, with_hall};
use crate::common::Sandbox;
use crate::hallway;

const TICS: usize = 5000;

/// Runs through the hall, hurries the intermission, and spins on the next map, whose first tic it gives.
fn with_demo() -> (Sandbox, usize) {
    let sandbox = with_hall();
    let hurry = "1 use\n9 TL1\n".repeat(10);
    sandbox.write("old.lmp", hallway::demo(&format!("200 fire\n100 MF50\n{hurry}4600 TL1"), ""));
    sandbox.run(&format!("seal old.lmp {DATA}")).expect(0, "old.lmp");
    let (second_level, _) =
        Seal::of(&demo(&sandbox, "old.lmp")).unwrap().unwrap().level_starts().next().unwrap();
    (sandbox, second_level)
}

#[test]
fn the_transport_keys_move_through_the_demo() {
    let (desktop, (sandbox, second_level)) = (Desktop::new(), with_demo());
    let window = desktop.open(&sandbox, "old.lmp --paused --from MAP02");
    window.pauses_at(second_level);
    for (keys, tic) in [
        ("Home", 0),
        ("period period period comma", 2),
        ("Right Right Left", 177),
        ("Up shift+Right Down", 2277),
        ("Prior", second_level),
        ("Prior", 0),
        ("Next", second_level),
        ("End", TICS),
        ("comma", TICS - 1),
        ("space", TICS),
    ] {
        window.keys(keys).pauses_at(tic);
    }
    window.keys("bracketleft bracketleft bracketleft bracketleft r").shows("reversing at 1/16x");
    window.keys(&format!("BackSpace{}", " bracketright".repeat(7))).pauses_at(0);
    window.keys("l Right l space").shows("playing at max in a loop").keys("space");
    window.number_after("paused at tic ", |tic| tic <= 175);
    window.keys("l space").pauses_at(TICS);
    // Escape closes the list of keys first, so it does not quit.
    window.keys("question Escape Home").pauses_at(0).keys("q");
    window.ended().expect(0, "old.lmp: ");
}

#[test]
fn the_timeline_is_clicked_and_dragged() {
    let (desktop, (sandbox, _)) = (Desktop::new(), with_demo());
    let window = desktop.open(&sandbox, "old.lmp --paused");
    window.send("mousemove --window WINDOW 160 210 click 1").pauses_at(TICS / 2);
    window.send("mousedown 1 mousemove --window WINDOW 319 100").pauses_at(TICS);
    window.send("mousemove --window WINDOW 1 100 mouseup 1").pauses_at(0);
    // The step has the window drawn at its new size.
    window.send("windowsize --sync WINDOW 500 375").keys("period").pauses_at(1);
    window.send("mousemove --window WINDOW 250 340 click 1").pauses_at(TICS / 2);
    window.signal("TERM").ended().expect(0, "left at tic 2500 of 5000");
}

#[test]
fn a_take_over_shares_the_start_and_says_so() {
    let (desktop, (sandbox, _)) = (Desktop::new(), with_demo());
    let window = desktop.open(&sandbox, "old.lmp --record new.lmp --paused --from 1000");
    window.pauses_at(1000).keys("t").shows("new.lmp - recording").send("keydown d");
    eventually(|| {
        demo(&sandbox, "new.lmp").inputs().find(|input| input[0].side == 40).ok_or("no step".into())
    });
    window.keys("q q");
    let run = window.ended();
    sandbox.run("verify new.lmp").expect(0, final_hash(&run));
    let [old, new] = ["old.lmp", "new.lmp"].map(|name| demo(&sandbox, name));
    assert_eq!(old.inputs().zip(new.inputs()).position(|(old, new)| old != new), Some(1000));
    assert_eq!(Seal::of(&new).unwrap().unwrap().aids, Aids::TAKE_OVER);
}

#[test]
fn a_desync_is_announced_once_it_is_passed() {
    let (desktop, (sandbox, _)) = (Desktop::new(), with_demo());
    let mut bytes = sandbox.read("old.lmp");
    bytes[Header::SIZE + 175 * 4 + 2] = 9;
    sandbox.write("old.lmp", bytes);
    let window = desktop.open(&sandbox, "old.lmp --paused");
    window.keys("Right").shows("paused at tic 175 of 5000 - tictape");
    window.keys("period").shows("Desync at 0:05.03 (tic 176)").keys("q");
    window.ended().expect(1, "old.lmp: desync at tic 176");
}

#[test]
fn every_main_loop_plays_to_the_hash_that_verify_finds() {
    let sandbox = with_hall();
    sandbox.write("run.lmp", hallway::demo(hallway::RUN, hallway::DATA)).run("seal run.lmp");
    for pacing in ["spare-time", "retrace", "sleep-rest", "accumulate", "decay"] {
        let run =
            run_unseen(&sandbox, &format!("run.lmp --quit-at-end --speed max --pacing {pacing}"));
        sandbox.run("verify run.lmp").expect(0, final_hash(run.expect(0, "in sync")));
    }
}

#[test]
fn a_start_that_the_demo_never_comes_to_is_refused() {
    let (sandbox, _) = with_demo();
    run_unseen(&sandbox, "old.lmp --from MAP03").expect(2, "never reaches MAP03");
    run_unseen(&sandbox, "old.lmp --from 9:00").expect(2, "it ends at tic 5000");
}

use tictape::doom::audit::{self, Aids, Seal};

use super::*;

#[test]
fn a_recording_is_the_demo_that_sealing_would_make() {
    let sandbox = sealed();
    let Loaded { demo, data, .. } = sandbox.loaded("run.lmp");
    let mut recorder = audit::record(sandbox.path("run.lmp"), &data, *demo.header()).unwrap();
    demo.inputs().for_each(|input| recorder.step(&input).unwrap());
    assert_eq!(recorder.finish().unwrap().path, sandbox.path("run-2.lmp"));
    let recorded = sandbox.demo("run-2.lmp");
    assert_eq!(Seal::of(&recorded), Seal::of(&demo));
    assert!(recorded.footer().port().unwrap().starts_with("tictape "));
    sandbox.run("verify run-2.lmp").expect(0, "3 exits");
}

#[test]
fn a_take_over_plays_what_it_wrote_and_owns_up_to_its_aids() {
    let sandbox = sealed();
    let Loaded { demo, data, .. } = sandbox.loaded("run.lmp");
    let mut recorder = audit::take_over(sandbox.path("new.lmp"), &data, &demo, 500).unwrap();
    let unwritable = Command { forward: i8::MIN, turn: 1000, ..Command::default() };
    (0..50).for_each(|_| recorder.step(&[unwritable; 4]).unwrap());
    recorder.form_mut().note(Aids::SLOW_MOTION);
    recorder.finish().unwrap();
    sandbox.run("verify new.lmp").expect(0, "MAP01-MAP02, 1 exit");
    sandbox.run("diff new.lmp run.lmp").expect(1, "at tic 501 ");
    sandbox.run("seal new.lmp --force").expect(0, "sealed");
    let aids = Seal::of(&sandbox.demo("new.lmp")).unwrap().unwrap().aids;
    assert_eq!(aids, Aids::TAKE_OVER | Aids::SLOW_MOTION);
}

#[test]
fn an_interrupted_recording_is_reported_and_sealing_completes_it() {
    let sandbox = sealed();
    let Loaded { demo, data, .. } = sandbox.loaded("run.lmp");
    let recorder = audit::take_over(sandbox.path("new.lmp"), &data, &demo, TICS).unwrap();
    sandbox.run("seal new.lmp").expect(2, "new.lmp: it is still being recorded");
    drop(recorder);
    // A crash while the real ending is being written leaves a part of that behind.
    sandbox.write("new.lmp", [&sandbox.read("new.lmp"), &demo.footer().as_bytes()[20..]].concat());
    sandbox.run("verify new.lmp").expect(1, "was interrupted; seal it to complete it");
    sandbox.run("seal new.lmp").expect(0, "its interrupted recording is now complete");
    assert_eq!(sandbox.object("verify new.lmp")["hash"], sandbox.object("verify run.lmp")["hash"]);
    let completed = sandbox.demo("new.lmp");
    assert_eq!(Seal::of(&completed).unwrap().unwrap().aids, Aids::TAKE_OVER);
    assert!(completed.to_bytes().ends_with(b"TICTAPE\0") && !audit::is_interrupted(&completed));
}

#[test]
fn an_interrupted_recording_owns_up_to_an_aid_that_came_later() {
    let sandbox = sealed();
    let Loaded { demo, data, .. } = sandbox.loaded("run.lmp");
    let mut recorder = audit::record(sandbox.path("new.lmp"), &data, *demo.header()).unwrap();
    recorder.step(&demo.input(0)).unwrap();
    recorder.form_mut().note(Aids::SLOW_MOTION);
    recorder.step(&demo.input(1)).unwrap();
    drop(recorder);
    sandbox.run("seal new.lmp").expect(0, "its interrupted recording is now complete");
    assert_eq!(Seal::of(&sandbox.demo("new.lmp")).unwrap().unwrap().aids, Aids::SLOW_MOTION);
}

use super::*;

#[test]
fn two_demos_differ_in_words_and_map_units() {
    let sandbox = sealed();
    sandbox.run("diff run.lmp run.lmp").expect(0, "is the same as run.lmp at every tic");
    let run = sandbox.turned("b.lmp", 1).run("diff b.lmp run.lmp");
    run.expect(1, "b.lmp first differs from run.lmp at tic 1 (0:00.03), on MAP01\n");
    run.expect(1, "  player's body 0 at (65, 128): x ").expect(1, "; angle 1.41°, was 0°; vx ");
    assert_eq!(sandbox.object("diff b.lmp run.lmp")["first_bad_tic"], 1);
    sandbox.write("short.lmp", run_of(50).to_bytes());
    let run = sandbox.run(&format!("diff short.lmp run.lmp {DATA}"));
    run.expect(1, "for 50 tics, and then run.lmp goes on for 1150 more");
    sandbox.run("diff run.lmp").expect(2, "required");
    sandbox.run("diff run.lmp gone.lmp").expect(2, "gone.lmp: no such file");
}

#[test]
fn other_data_shows_what_an_edit_changed() {
    let sandbox = sealed();
    let against =
        |wad: Wad| sandbox.write("old.wad", wad.bytes()).run("diff run.lmp --against-file old.wad");
    against(maps(|_| {})).expect(0, "is the same");
    let run = against(maps(|map| map.things[IMP].x += 8));
    run.expect(1, " into MAP02\n  imp 2 at (128, 448): x 128, was 136\n");
    against(maps(|map| _ = map.things.remove(BONUS)))
        .expect(1, "(512, 128): is present, was absent");
    against(maps(|map| map.lines[0].ends[0] = 999)).expect(2, "MAP02 in old.wad cannot be played");
}

#[test]
fn a_difference_that_no_trace_shows_is_still_found() {
    let sandbox = sealed();
    let mut bytes = sandbox.read("run.lmp");
    bytes[Header::SIZE + 4 * 9 + 3] = 0;
    let run = sandbox.write("b.lmp", bytes).run("diff b.lmp run.lmp");
    run.expect(1, "at tic 10 ").expect(1, "players[0].use_held false, was true");
}

#[test]
fn another_engines_trace_gives_the_tic_and_its_state_the_object() {
    let sandbox = sealed();
    let trace = |arguments: &str| sandbox.run(&format!("trace {arguments}")).out;
    let against = |text: String, tic: &str| {
        sandbox.write("t.tsv", text).run(&format!("diff run.lmp --against t.tsv {tic}"))
    };
    sandbox.turned("b.lmp", 70);
    against(format!("\u{feff}{}", trace("run.lmp")), "").expect(0, "is the same");
    against(trace("run.lmp --tic 70"), "--tic 70").expect(0, "is the same as t.tsv at tic 70");
    let run = against(trace("b.lmp"), "");
    run.expect(1, "at tic 70 ").expect(1, "angle 0°, was 1.41°").expect(1, "STATE --tic 70");
    against(trace("b.lmp --tic 70"), "--tic 70").expect(1, "player's body 0 at ");
    let start = trace("run.lmp").lines().take(11).collect::<Vec<_>>().join("\n");
    against(start.clone(), "").expect(1, "for 10 tics, and then run.lmp goes on");
    against(start + "\n11\tMAP", "").expect(2, "t.tsv: line 12: it has 2 columns");
    against(String::new(), "--tic 5").expect(2, "t.tsv: it has no players");
    against(String::new(), "").expect(2, "t.tsv: not a trace");
}

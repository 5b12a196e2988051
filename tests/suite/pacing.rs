//! `tictape pacing`.

use serde_json::Value;

use crate::common::Sandbox;

fn trials(arguments: &str) -> Vec<Value> {
    let run = Sandbox::new().run(arguments);
    let report: Value = serde_json::from_str(&run.expect(0, "overshoot_p50_ms").out).unwrap();
    report["trials"].as_array().unwrap().clone()
}

#[test]
fn the_table_has_every_loop_under_every_load() {
    let run = Sandbox::new().run("pacing");
    run.expect(0, "Sleep overshoot").expect(0, "144hz: a 144 Hz display");
    let rows = |ending| run.out.lines().filter(|line| line.ends_with(ending)).count();
    assert_eq!(rows("  same") + rows("  differs"), 64);
}

#[test]
fn json_shows_that_a_variable_step_diverges_and_a_fixed_one_does_not() {
    let trials = trials("pacing --json --loop delta-time,spare-time --load slow-drawing");
    let outcome =
        |trial: &Value| format!("{} {} {}", trial["loop"], trial["load"], trial["same_state"]);
    assert_eq!(
        trials.iter().map(outcome).collect::<Vec<_>>(),
        [r#""spare-time" "slow-drawing" true"#, r#""delta-time" "slow-drawing" false"#]
    );
}

#[test]
fn the_real_clock_gives_the_same_game() {
    let trials = trials("pacing --json --real --seconds 1 --loop spare-time --load steady,spikes");
    assert_eq!(trials.iter().filter(|trial| trial["same_state"] == true).count(), 2);
}

#[test]
fn the_chart_replaces_a_file_only_when_forced() {
    let sandbox = Sandbox::new();
    sandbox.write("loops.svg", "mine");
    sandbox.run("pacing --svg loops.svg").expect(2, "already exists");
    assert_eq!(sandbox.read("loops.svg"), b"mine");
    sandbox.run("pacing --svg loops.svg --force").expect(0, "spare-time");
    let svg = String::from_utf8(sandbox.read("loops.svg")).unwrap();
    assert!(svg.starts_with("<svg") && svg.matches(">spare-time<").count() == 8);
}

#[test]
fn an_unknown_loop_is_answered_with_the_known_ones() {
    Sandbox::new().run("pacing --loop fastest").expect(2, "spare-time, retrace");
}

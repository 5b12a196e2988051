//! Many demos in one call, and what is written for other programs.

use super::*;
use crate::common::{Run, zip};

fn objects(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn mixed_folder() -> Sandbox {
    let sandbox = sealed();
    let good = sandbox.read("run.lmp");
    sandbox.write("demos/a.lmp", "").turned("demos/b/EDITED.LMP", 9);
    sandbox.write("demos/c.zip", zip(&[("good.lmp", &good), ("bare.lmp", &run_of(9).to_bytes())]));
    sandbox
}

#[test]
fn one_bad_file_never_stops_the_rest_and_an_error_outranks_a_desync() {
    let sandbox = mixed_folder();
    let run = sandbox.run("verify demos gone.lmp --json");
    run.expect(2, "5 demos, 0:01:08 of play: 1 ok, 1 desync, 1 unsealed, 2 error");
    let said = |object: &Value| format!("{} {}", object["status"], object["demo"]).replace('"', "");
    let expected = [
        "error demos/a.lmp",
        "desync demos/b/EDITED.LMP",
        "unsealed demos/c.zip/bare.lmp",
        "ok demos/c.zip/good.lmp",
        "error gone.lmp",
    ];
    assert_eq!(objects(&run).iter().map(said).collect::<Vec<_>>(), expected);
    sandbox.run("verify demos/b demos/c.zip").expect(1, "3 demos");
}

#[test]
fn shards_share_out_a_thousand_demos_in_a_stable_order() {
    let sandbox = unsealed();
    sandbox.write("run.lmp", run_of(5).to_bytes()).run(&format!("seal run.lmp {DATA}"));
    let (demo, name) = (sandbox.read("run.lmp"), |number| format!("demos/{number:03}.lmp"));
    (0..1000).for_each(|number| _ = sandbox.write(&name(number), &demo));
    for shard in 1..=3 {
        let run = sandbox.run(&format!("verify demos --json --shard {shard}/3"));
        let names = objects(run.expect(0, " ok")).into_iter().map(|object| object["demo"].clone());
        assert!(names.eq((shard - 1..1000).step_by(3).map(name)));
    }
    sandbox.run("verify demos --shard 0/3").expect(2, "K from 1 to N");
}

#[test]
fn a_junit_report_replaces_an_earlier_one_and_nothing_else() {
    let sandbox = mixed_folder();
    sandbox.run("verify run.lmp --junit report.xml").expect(0, "ok");
    sandbox.run("verify demos --junit report.xml").expect(2, "4 demos");
    let report = String::from_utf8(sandbox.read("report.xml")).unwrap();
    assert!(report.contains(r#"tests="4" failures="2" errors="1""#), "{report}");
    assert!(report.contains(r#"<failure message="first differs at tic 9 "#), "{report}");
    let before = sandbox.read("run.lmp");
    sandbox.run("verify --junit run.lmp demos").expect(2, "run.lmp already exists");
    assert_eq!(sandbox.read("run.lmp"), before);
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_cannot_be_written_is_a_failure() {
    sealed().run("verify run.lmp --junit /dev/full").expect(2, "/dev/full: cannot write it");
}

#[cfg(unix)]
#[test]
fn a_name_stays_text_everywhere() {
    let (sandbox, name) = (sealed(), "d/é <b>&\"x' $(y) 5%,a:b\n::error::\x1b[2J\u{ffff}.lmp");
    sandbox.turned(name, 9);
    assert_eq!(sandbox.object("verify d")["demo"], name);
    let mut command = sandbox.command();
    let run =
        Run::of(command.env("GITHUB_ACTIONS", "true").args(["verify", "d", "--junit", "j.xml"]));
    run.expect(1, "::error file=d/é <b>&\"x' $(y) 5%25%2Ca%3Ab\\n%3A%3Aerror%3A%3A\\u{1b}[2J");
    assert_eq!(run.out.lines().filter(|line| line.trim_start().starts_with("::")).count(), 1);
    let report = String::from_utf8(sandbox.read("j.xml")).unwrap();
    assert!(report.contains("é &lt;b&gt;&amp;&quot;x&apos;"), "{report}");
    assert!(!run.out.contains('\x1b') && !report.contains(['\x1b', '\u{ffff}']));

    let name = "-it's $(here).lmp";
    let run = Run::of(sandbox.turned(name, 9).command().args(["verify", "--json", "--", name]));
    let words = shlex::split(objects(&run)[0]["watch"].as_str().unwrap()).unwrap();
    assert_eq!(words, ["tictape", "play", &format!("./{name}"), "--from", "0"]);
}

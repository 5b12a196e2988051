//! The recordings in demos/, which pin the file format and the built-in game for later releases.

use std::path::Path;

use serde_json::Value;

use crate::common::{Run, Sandbox};

#[test]
fn the_shipped_recordings_verify_with_no_other_file_present() {
    let sandbox = Sandbox::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("demos");
    let run = Run::of(sandbox.command().args(["verify", "--json"]).arg(folder));
    run.expect(0, "run.lmp").expect(0, "nightmare.lmp").expect(0, "coop.lmp");
    for line in run.out.lines() {
        assert_eq!(serde_json::from_str::<Value>(line).unwrap()["status"], "ok", "{line}");
    }
}

#[test]
fn the_run_reaches_the_ending() {
    let sandbox = Sandbox::new();
    sandbox.write("run.lmp", include_bytes!("../../demos/run.lmp"));
    sandbox.run("verify run.lmp").expect(0, "MAP01-MAP04, 3 exits");
}

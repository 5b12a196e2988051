//! Finding demos, and writing files.

use std::fs;
use std::io::Write;

use tictape::doom::setup::{Existing, NewFile, WriteError, find_demo, find_demos};

use crate::common::{Sandbox, zip};

/// Each demo's path inside the sandbox, or the error.
fn found(sandbox: &Sandbox, names: &[&str]) -> Vec<String> {
    let paths: Vec<_> = names.iter().map(|name| sandbox.path(name)).collect();
    let root = sandbox.path("").display().to_string();
    find_demos(&paths)
        .map(|demo| demo.map_or_else(|error| error.to_string(), |demo| demo.to_string()))
        .map(|line| line.replace(&root, "").replace('\\', "/"))
        .collect()
}

#[test]
fn folders_and_zips_are_walked_in_order_of_name() {
    let sandbox = Sandbox::new();
    let members =
        ["z.lmp", "notes.txt", "__MACOSX/._z.lmp", "/../A.LMP"].map(|name| (name, &b""[..]));
    sandbox.write("runs/b.zip", zip(&members));
    for name in ["c é.lmp", "a/deep/RUN.LMP", "._c.lmp", ".tictape-x1.lmp", "c.txt"] {
        sandbox.write(&format!("runs/{name}"), "");
    }
    let expected = ["runs/a/deep/RUN.LMP", "runs/b.zip/A.LMP", "runs/b.zip/z.lmp", "runs/c é.lmp"];
    assert_eq!(found(&sandbox, &["runs"]), expected);
    assert_eq!(
        found(&sandbox, &["runs/A/deep/run", "runs/b.zip/a.lmp"]).join(" ").to_lowercase(),
        expected[..2].join(" ").to_lowercase()
    );
    let several = find_demo(&sandbox.path("runs/b.zip")).unwrap_err().to_string();
    assert!(several.contains("holds several demos"), "{several}");
}

#[test]
fn a_path_with_no_demo_is_an_error_that_stops_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("empty/notes.txt", "").write("bad.zip", "PK").write("run.lmp", "");
    let lines = found(&sandbox, &["gone.lmp", "empty", "bad.zip", "run.lmp"]);
    let starts = ["gone.lmp: no such file", "empty: no demo found", "bad.zip: damaged", "run.lmp"];
    assert_eq!(lines.len(), starts.len());
    assert!(lines.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{lines:?}");
}

#[test]
fn a_file_is_replaced_only_when_asked_and_only_when_whole() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("out.lmp");
    let late = NewFile::create(&path, Existing::Keep).unwrap();
    sandbox.write("out.lmp", "old");
    assert!(matches!(late.finish(), Err(WriteError::Exists(_))));
    assert!(matches!(NewFile::create(&path, Existing::Keep), Err(WriteError::Exists(_))));
    NewFile::create(&path, Existing::Replace).unwrap().write_all(b"abandoned").unwrap();
    assert_eq!(sandbox.read("out.lmp"), b"old");

    NewFile::save(&path, Existing::Replace, b"new").unwrap();
    assert_eq!(sandbox.read("out.lmp"), b"new");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

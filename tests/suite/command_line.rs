//! What every command shares: help, exit status and output.

use std::fs::File;
use std::process::Command;

use crate::common::Sandbox;

#[test]
fn help_has_examples_and_a_misspelt_command_is_named() {
    let sandbox = Sandbox::new();
    sandbox.run("--help").expect(0, "tictape verify demos/");
    sandbox.run("completion bash").expect(2, "'completions'");
}

#[test]
fn completions_and_manual_pages_are_printed() {
    let sandbox = Sandbox::new();
    sandbox.run("completions bash").expect(0, "--jobs");
    sandbox.run("man").expect(0, ".TH tictape 1");
    sandbox.run("man completions").expect(0, ".TH tictape-completions 1");
    sandbox.run("man nothing").expect(2, "no command `nothing`");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_an_error() {
    for argument in ["--help", "man"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tictape"));
        let output =
            command.arg(argument).stdout(File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("cannot write to standard output")
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        Command::new(env!("CARGO_BIN_EXE_tictape")).arg("man").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(2), 0));
}

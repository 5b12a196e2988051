//! `play`, in a real window.

mod desktop;
mod recording;
mod watching;

use tictape::doom::demo::Demo;

use crate::common::{Run, Sandbox};
use crate::hallway;

const DATA: &str = "--iwad builtin --file hall.wad";

fn with_hall() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("hall.wad", hallway::wad(&hallway::map().build()));
    sandbox
}

fn demo(sandbox: &Sandbox, name: &str) -> Demo {
    Demo::parse(&sandbox.read(name)).unwrap()
}

fn final_hash(run: &Run) -> &str {
    &run.out.split_once("final hash ").unwrap().1[..16]
}

/// Runs the program with SDL's invisible window.
fn run_unseen(sandbox: &Sandbox, arguments: &str) -> Run {
    let mut command = sandbox.command();
    command.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "none");
    Run::of(command.args(arguments.split(' ')).args(["--size", "320x200"]))
}

#[test]
fn with_no_display_nothing_is_recorded() {
    let sandbox = with_hall();
    let mut command = sandbox.command();
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"] {
        command.env_remove(name);
    }
    // On a machine with a screen of its own, SDL could still draw straight to that.
    if !std::path::Path::new("/dev/dri").exists() {
        Run::of(command.args(["--iwad", "builtin", "--record", "run.lmp"]))
            .expect(2, "there is no display");
        assert!(!sandbox.path("run.lmp").exists());
    }
}

#[test]
fn bad_options_and_settings_are_refused() {
    let sandbox = with_hall();
    sandbox.run("--speed 0").expect(2, "a number above 0");
    sandbox.run("--pacing delta-time").expect(2, "spare-time, retrace");
    sandbox.run("--size 10x10").expect(2, "the width is 10");
    sandbox.run("run.lmp --skill 4").expect(2, "cannot be used with");
    sandbox.write("home/tictape/player.toml", "\u{feff}volume = 5\r\n");
    sandbox.run("--print-config").expect(0, "volume = 5\n");
    sandbox.write("home/tictape/player.toml", "volume = 5\n[keys]\nquit = 'Kew'");
    sandbox.run("play").expect(2, "player.toml: line 3: no key is called \"Kew\"");
}

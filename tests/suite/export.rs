//! `tictape export`.

use std::process::Command;

use mapkit::{Map, Sector, rect};

use crate::common::{Run, Sandbox};
use crate::{hallway, studio};

/// `run.lmp` fires, runs through the exits of two levels and waits in a third.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    write_game(&sandbox, &studio::room());
    let level = format!("20 fire\n40 MF50\n{}30 idle\n", "1 use\n1 idle\n".repeat(3));
    let lines = level.repeat(2) + "100 idle";
    sandbox.write("run.lmp", hallway::demo(&lines, r#"-iwad "game.wad""#));
    sandbox
}

fn write_game(sandbox: &Sandbox, first: &Map) {
    let mut map = studio::room();
    map.line((200, 512), (200, -512)).special(52, 0);
    let (records, mut wad) = (map.build(), studio::iwad(first));
    wad.lumps[0].0 = "MAP03".into();
    wad.map("MAP01", &records).map("MAP02", &records);
    sandbox.write("game.wad", wad.lump("DEHACKED", "[STRINGS]\nHUSTR_1 = <b>&\x07\n").bytes());
}

fn files(sandbox: &Sandbox) -> usize {
    std::fs::read_dir(sandbox.path("")).unwrap().count()
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

fn tool(sandbox: &Sandbox, line: &str) -> Vec<u8> {
    let words: Vec<_> = line.split(' ').collect();
    let mut command = Command::new(words[0]);
    let output = command.current_dir(sandbox.path("")).args(&words[1..]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn a_png_is_the_same_by_a_shortcut_as_by_straight_play() {
    let sandbox = sandbox();
    sandbox.run("seal run.lmp -o sealed.lmp").expect(0, "2 exits");
    for at in ["0", "30", "70", "MAP02", "MAP03", "8s"] {
        for demo in ["run", "sealed"] {
            let line = format!("export {demo}.lmp -o {demo}.png --at {at} --size 80x60 --force");
            sandbox.run(&line).expect(0, "wrote");
        }
        assert!(sandbox.read("run.png") == sandbox.read("sealed.png"), "at {at}");
    }
    let mut reader = png::Decoder::new(std::io::Cursor::new(sandbox.read("run.png"))).read_info();
    let mut pixels = vec![0; 80 * 60 * 3];
    reader.as_mut().unwrap().next_frame(&mut pixels).unwrap();
    let middle = [0, 24, 45].map(|row| pixels[(row * 80 + 40) * 3]);
    assert_eq!(middle, [studio::CEILING, studio::WALL, studio::FLOOR]);
}

#[test]
fn a_part_of_the_sound_is_that_part_of_the_whole() {
    const HEADER: usize = 44;
    const TIC: usize = 1260 * 4;
    let sandbox = sandbox();
    sandbox.run("export run.lmp -o whole.wav --to 60").expect(0, "wrote whole.wav");
    sandbox.run("export run.lmp -o part.wav --from 25 --to 50").expect(0, "wrote");
    let (whole, part) = (sandbox.read("whole.wav"), sandbox.read("part.wav"));
    assert_eq!(whole.len(), HEADER + 60 * TIC);
    assert!(part[HEADER..] == whole[HEADER + 25 * TIC..HEADER + 50 * TIC]);
    // The pistol has to be raised first.
    assert_eq!(whole[HEADER..].iter().position(|&byte| byte != 0), Some(19 * TIC));
}

#[test]
fn picture_and_sound_are_equally_long() {
    let sandbox = sandbox();
    for (name, fps) in [("-a:b.mp4", 60), ("run.webm", 24)] {
        let line =
            format!("export run.lmp --output={name} --from 9 --to 60 --size 64x48 --fps {fps}");
        sandbox.run(&line).expect(0, "wrote");
        let decoded =
            |form| tool(&sandbox, &format!("ffmpeg -i file:{name} {form} -")).len() as f64;
        let picture = decoded("-pix_fmt gray -f rawvideo") / f64::from(64 * 48 * fps);
        let sound = if name.ends_with("mp4") {
            let show = "-select_streams a -show_entries stream=duration -of csv=p=0";
            let said = tool(&sandbox, &format!("ffprobe {show} file:{name}"));
            String::from_utf8(said).unwrap().trim().parse().unwrap()
        } else {
            decoded("-ac 1 -ar 8000 -f u8") / 8000.0
        };
        for length in [picture, 51.0 / 35.0] {
            assert!((sound - length).abs() < 1.0 / f64::from(fps), "{name}: {sound} and {length}");
        }
    }
    assert_eq!(files(&sandbox), 4);
}

#[test]
fn a_gif_has_the_exact_frames() {
    let sandbox = sandbox();
    sandbox.run("export run.lmp -o run.gif --from 25 --to 32 --fps 35 --size 65x49").expect(0, "");
    sandbox.run("export run.lmp -o run.png --at 31 --size 65x49").expect(0, "");
    let [film, last] = ["gif", "png"].map(|form| {
        tool(&sandbox, &format!("ffmpeg -i run.{form} -vsync 0 -pix_fmt rgb24 -f rawvideo -"))
    });
    assert!(film.len() == 7 * last.len() && film.ends_with(&last) && !film.starts_with(&last));
}

#[test]
fn a_chart_has_the_route_its_deaths_and_its_desync() {
    let sandbox = sandbox();
    sandbox.run("export run.lmp -o first.svg").expect(0, "wrote");
    let chart = text(&sandbox, "first.svg");
    assert!(chart.contains("<title>&lt;b&gt;&amp; </title>"), "{chart}");
    assert!(chart.contains("MAP01, 0:00.00 to 0:01.") && chart.contains("no deaths"), "{chart}");
    assert!(chart.contains(r#"class="route p0" d="M530 580 "#), "{chart}");

    sandbox.run("seal run.lmp").expect(0, "");
    let mut deadly = studio::room();
    deadly.sector(rect(-64, -64, 64, 64), Sector::new(0, 128).special(16));
    deadly.thing(16, (200, 0), 180);
    write_game(&sandbox, &deadly);
    sandbox.run("export run.lmp -o last.svg --at MAP03").expect(1, "out of sync by tic");
    let chart = text(&sandbox, "last.svg");
    assert!(chart.contains("1 death,") && chart.contains(r#"<path class="death""#), "{chart}");
    assert!(chart.contains(r#"<circle class="desync""#), "{chart}");
}

#[test]
fn bad_requests_are_explained_and_leave_nothing_behind() {
    let sandbox = sandbox();
    for (options, message) in [
        ("-o run.avi", "run.avi: end its name in .mp4"),
        ("-o run.png --at 9999", "run.lmp: it has no tic 9999; its last is 292"),
        ("-o run.png --at MAP09", "run.lmp: it never reaches MAP09"),
        ("-o run.png --from 3", "--from (use --at) does not apply"),
        ("-o run.mp4 --at 3", "--at (use --from and --to) does not apply"),
        ("-o run.wav --from 9 --to 3", "nothing from tic 9 to tic 3"),
        ("-o run.svg --from 9 --to 3", "nothing from tic 9 to tic 3"),
        ("-o run.png --size 9000x10", "from 1 to 8192"),
        ("-o run.mp4 --size 33x32", "odd width"),
        ("-o run.mp4 --fps 0", "1 to 240"),
        ("-o run.gif --fps 60", "over 50"),
        ("-o run.png --player 2", "it has no player 2"),
        ("-o nowhere/run.png", "cannot write it"),
    ] {
        sandbox.run(&format!("export run.lmp {options}")).expect(2, message);
    }
    assert_eq!(files(&sandbox), 2);
    sandbox.write("run.png", "mine").run("export run.lmp -o run.png").expect(2, "already exists");
    assert_eq!(sandbox.read("run.png"), b"mine");
}

#[cfg(unix)]
#[test]
fn a_missing_or_failing_ffmpeg_is_named() {
    let sandbox = sandbox();
    let export = || {
        let arguments = ["export", "run.lmp", "-o", "run.mp4"];
        Run::of(sandbox.command().env("PATH", sandbox.path("bin")).args(arguments))
    };
    export().expect(2, "run.mp4: video needs the ffmpeg program");
    // Installed by another process, so that no thread of ours holds it open as it is run.
    sandbox.write("script", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 1\n");
    tool(&sandbox, "mkdir bin");
    tool(&sandbox, "install script bin/ffmpeg");
    export().expect(2, "run.mp4: ffmpeg failed: Unknown encoder");
    assert_eq!(files(&sandbox), 4);
}

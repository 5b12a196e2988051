//! The smallest level that can be finished, and demos on it, for tests of files and reports.

use mapkit::{Map, Records, Sector, Wad, rect};
use tictape::doom::demo::Demo;

/// Runs east through the exit.
pub const RUN: &str = "50 MF50";
/// What a footer says of the built-in game with the hallway over it.
pub const DATA: &str = r#"-iwad "builtin" -file "hall.wad""#;

/// A room with two player starts in the west that face an exit line in the east.
pub fn map() -> Map {
    let mut map = Map::default();
    map.sector(rect(0, 0, 768, 512), Sector::new(0, 128));
    map.line((512, 0), (512, 512)).special(52, 0);
    map.thing(1, (64, 128), 0);
    map.thing(2, (64, 384), 0);
    map
}

/// A PWAD with these records as MAP01.
pub fn wad(records: &Records) -> Vec<u8> {
    Wad::pwad().map("MAP01", records).bytes()
}

/// A demo on MAP01 at skill 4, from lines of the text form, with `launch` in its footer if not empty.
pub fn demo(lines: &str, launch: &str) -> Vec<u8> {
    let footer = if launch.is_empty() { String::new() } else { format!("lump CMDLINE '{launch}'") };
    let text = format!("tictape demo 1\nskill 4\nmap 1\n{lines}\n{footer}");
    Demo::from_text(text.as_bytes()).unwrap().to_bytes()
}

//! An IWAD for each edition, and the pieces that scenarios build their maps from.

use mapkit::{Map, Picture, Sector, Texture, Wad, rect};
use tictape::doom::rules::Edition;

pub const ROOM: Sector = Sector::new(0, 192).light(160);

/// Editor numbers.
pub const ZOMBIE: u16 = 3004;
pub const IMP: u16 = 3001;
pub const DEMON: u16 = 3002;
pub const BARREL: u16 = 2035;
pub const LANDING: u16 = 14;
pub const KEYCARDS: [u16; 3] = [5, 6, 13];
pub const WEAPONS: [u16; 7] = [2001, 82, 2002, 2003, 2004, 2005, 2006];
pub const MONSTERS: [u16; 19] =
    [3004, 9, 65, 3001, 3002, 58, 3006, 3005, 69, 3003, 68, 71, 66, 67, 64, 7, 16, 84, 72];
pub const PICKUPS: [u16; 36] = [
    2011, 2012, 2014, 2015, 2018, 2019, 2013, 83, 5, 6, 13, 38, 39, 40, 2007, 2048, 2008, 2049,
    2010, 2046, 2047, 17, 8, 2001, 82, 2002, 2003, 2004, 2005, 2006, 2022, 2023, 2024, 2025, 2026,
    2045,
];

/// A patch under which the player outlives any scenario.
pub const TOUGH: &str = "Misc 0\nInitial Health = 60000\n\n";

/// An empty hall, with the player at its west end, facing east.
pub fn hall() -> Map {
    let mut map = Map::default();
    map.sector(rect(0, 0, 1024, 512), ROOM);
    map.thing(1, (64, 256), 0);
    map
}

/// Lays a line across the hall just ahead of the player, and facing the player.
pub fn tripwire(map: &mut Map, x: i32, special: u16, tag: u16) {
    map.line((x, 320), (x, 192)).special(special, tag);
}

fn map_names(edition: Edition) -> Vec<String> {
    let episodes = match edition {
        Edition::Doom2 => return (1..=30).map(|map| format!("MAP{map:02}")).collect(),
        Edition::Shareware => 1,
        Edition::Registered => 3,
        Edition::Ultimate => 4,
    };
    (0..9 * episodes).map(|index| format!("E{}M{}", index / 9 + 1, index % 9 + 1)).collect()
}

fn blank_picture() -> Vec<u8> {
    Picture { width: 8, pixels: vec![Some(0); 64], origin: (0, 0) }.bytes()
}

/// All that a simulation reads. The maps are only names: each scenario brings its own.
pub fn iwad(edition: Edition, has_secret_maps: bool) -> Wad {
    let mut wad = Wad::iwad();
    let skies = ["SKY1", "SKY2", "SKY3", "SKY4"].map(|name| (name, 128));
    let walls = [("FIRST", 40), ("WALL", 128), ("SHORT", 24), ("SW1COMP", 72), ("SW2COMP", 72)];
    let texture = |&(name, height): &(&str, u16)| Texture {
        name: name.into(),
        size: (8, height),
        patch: "BLANK".into(),
    };
    wad.textures(&walls.iter().chain(&skies).map(texture).collect::<Vec<_>>());
    wad.lump("BLANK", blank_picture()).lump("F_START", []);
    for flat in ["FLOOR", "CEILING", "OTHER", "F_SKY1"] {
        wad.lump(flat, [0; 4096]);
    }
    wad.lump("F_END", []);
    for name in map_names(edition) {
        wad.lump(&name, []);
    }
    if has_secret_maps {
        wad.lump("MAP31", []).lump("MAP32", []);
    }
    wad
}

/// The same, with the pictures and tunes that ports will not start without.
pub fn iwad_for_other_ports(edition: Edition, has_secret_maps: bool) -> Vec<u8> {
    let builtin = include_bytes!("../../../src/doom/setup/builtin.wad");
    let word = |bytes: &[u8]| u32::from_le_bytes(bytes[..4].try_into().unwrap()) as usize;
    let (mut wad, mut in_flats) = (iwad(edition, has_secret_maps), false);
    for entry in builtin[word(&builtin[8..])..].chunks_exact(16) {
        let name = str::from_utf8(&entry[8..]).unwrap().trim_end_matches('\0');
        let has_rules =
            ["MAP", "TEXTURE", "PNAMES", "DEHACKED"].iter().any(|n| name.starts_with(n));
        in_flats |= name == "F_START";
        if !in_flats && !has_rules {
            wad.lump(name, &builtin[word(entry)..][..word(&entry[4..])]);
        }
        in_flats &= name != "F_END";
    }
    let animations = (0..90).map(|n| format!("WIA{}0{}0{}", n / 30, n / 3 % 10, n % 3));
    let titles = (0..36).map(|n| format!("WILV{}{}", n / 9, n % 9));
    let others = ["WIMAP0", "WIMAP1", "WIMAP2", "WIURH0", "WIURH1", "WISPLAT"].map(String::from);
    for name in animations.chain(titles).chain(others) {
        wad.lump(&name, blank_picture());
    }
    let tunes = map_names(Edition::Registered).into_iter();
    for tune in tunes.chain(["INTER", "VICTOR", "BUNNY"].map(String::from)) {
        wad.lump(&format!("D_{tune}"), []);
    }
    wad.bytes()
}

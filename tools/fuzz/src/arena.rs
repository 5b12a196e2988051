//! A small game in which nearly everything happens within seconds.

use std::sync::{Arc, LazyLock};

use mapkit::{Map, Picture, Records, Sector, Texture, Wad, rect};
use tictape::doom::demo::Launch;
use tictape::doom::game::{Content, ContentError};
use tictape::doom::rules::{Executable, Patch};
use tictape::doom::setup::Data;
use tictape::doom::wad::{self, Wads};

const MONSTERS: [u16; 23] = [
    3004, 9, 65, 3001, 3002, 3005, 3003, 3006, 64, 66, 67, 68, 71, 16, 72, 88, 89, 87, 2035, 2035,
    84, 58, 2028,
];
const PICKUPS: [u16; 20] = [
    2022, 8, 2001, 82, 2002, 2003, 2004, 2005, 2006, 17, 2013, 83, 2014, 2015, 2018, 2019, 2023,
    2024, 2011, 5,
];
/// Movers and lights of each sort, for the alcove of the same number.
const SPECIALS: [u16; 12] = [88, 77, 90, 8, 30, 37, 87, 95, 94, 17, 9, 46];
const SECTOR_TYPES: [u16; 12] = [1, 2, 3, 4, 5, 8, 9, 10, 12, 14, 17, 7];
const TELEPORT_TAG: u16 = 20;

/// One of each monster round four players, who start among weapons and triggers.
pub static BUSY: LazyLock<Records> = LazyLock::new(|| {
    let mut map = Map::default();
    map.sector(rect(-384, -384, 384, 384), Sector::new(0, 160).ceiling_flat("F_SKY1"));
    map.sector(rect(384, -64, 400, 64), Sector::new(0, 0).door(1));
    map.sector(
        rect(400, -64, 528, 64),
        Sector::new(0, 128).floor_flat("NUKAGE1").tag(TELEPORT_TAG),
    );
    map.solid(rect(128, 128, 160, 192), "SW1COMP");
    map.thing(14, (464, 0), 180);
    map.line((96, -64), (96, 64)).special(97, TELEPORT_TAG).screen("WALL");
    map.line((-96, -32), (-96, 32)).special(52, 0);
    for (index, (special, sector_type)) in (0..).zip(SPECIALS.into_iter().zip(SECTOR_TYPES)) {
        let (x, tag) = (index * 64 - 384, index as u16 + 1);
        let alcove = Sector::new(index as i16 % 3 * 16 - 16, 112).tag(tag).special(sector_type);
        map.sector(rect(x, 256, x + 64, 384), alcove);
        map.line((index * 4 + 4, -48), (index * 4 + 4, 48)).special(special, tag);
    }
    for kind in PICKUPS {
        map.thing(kind, (8, 0), 0);
    }
    for (kind, place) in (1..).zip([(0, 0), (0, 40), (0, -40), (-40, 0)]) {
        map.thing(kind, place, 0);
        map.thing(11, place, 0);
    }
    // Last, since the first Doom reads no things after one of Doom II's monsters.
    for (index, kind) in (0..).zip(MONSTERS) {
        let y = [310, -320, -170][index as usize / 8];
        map.thing(kind, (index % 8 * 92 - 330, y), if y > 0 { 270 } else { 90 });
    }
    map.build()
});

/// Thirty-two maps, each with its exit a step east of the start.
pub static SHORT_LEVELS: LazyLock<Data> = LazyLock::new(|| {
    let mut map = Map::default();
    map.sector(rect(0, 0, 256, 256), Sector::new(0, 128));
    map.line((48, 0), (48, 256)).special(52, 0);
    for (kind, y) in (1..).zip([32, 96, 160, 224]) {
        map.thing(kind, (32, y), 0);
        map.thing(11, (32, y), 0);
    }
    map.thing(2001, (40, 32), 0);
    map.thing(3004, (200, 32), 180);
    let (mut game, records) = (art(), map.build());
    for number in 1..=32 {
        game.map(&format!("MAP{number:02}"), &records);
    }
    let iwad = wad::Wad::from_bytes("short.wad", game.bytes()).unwrap();
    let content = content(iwad.into(), &[], Executable::Doom19).unwrap();
    let launch = Launch::parse("-iwad short.wad -complevel 2");
    Data { content, launch, iwad_is_a_guess: false }
});

pub fn content(
    iwad: Arc<wad::Wad>,
    patches: &[Patch],
    executable: Executable,
) -> Result<Arc<Content>, ContentError> {
    Content::new(Wads::new(iwad, []), patches, executable).map(Arc::new)
}

/// An IWAD with no maps, and a few tiny lumps of each sort that is seen or heard.
pub fn art() -> Wad {
    let pixels = (0..16).map(|index| (index % 7 != 3).then_some(index)).collect();
    let picture = Picture { width: 4, pixels, origin: (2, 4) }.bytes();
    let sound = [&[3, 0, 0x11, 0x2b, 64, 0, 0, 0][..], &[200; 64]].concat();
    let flat = vec![1; 4096];
    let textures = ["FIRST", "WALL", "SKY1", "SW1COMP", "SW2COMP"].map(|name| Texture {
        name: name.into(),
        size: (8, 8),
        patch: "PATCH".into(),
    });
    let mut wad = Wad::iwad();
    wad.textures(&textures).lump("PLAYPAL", [7; 768]).lump("COLORMAP", [7; 256]);
    for (names, bytes) in [
        ("PATCH STBAR STTNUM0 STCFN069 STFST01 INTERPIC WINUM0 WIF", &picture),
        ("DSPISTOL DSITEMUP DSWPNUP", &sound),
        ("S_START", &Vec::new()),
        ("PISGA0 BFGGA0 PLAYA0 POSSA1 POSSA2A8 SARGA0 TFOGA0 BAL1A0", &picture),
        ("S_END F_START", &Vec::new()),
        ("FLOOR F_SKY1 NUKAGE1 NUKAGE3", &flat),
        ("F_END", &Vec::new()),
    ] {
        for name in names.split(' ') {
            wad.lump(name, bytes.clone());
        }
    }
    wad
}

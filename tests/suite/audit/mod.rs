//! `seal`, `verify`, `diff` and the recorder, on a run through three corridors.

mod diff;
mod levels;
mod record;
mod reports;
mod seal;
mod verify;

use mapkit::{Map, Records, Sector, Wad, rect};
use serde_json::Value;
use tictape::doom::demo::{Command, Demo, Header, Options, Version};
use tictape::doom::setup::{Loaded, Loader};
use tictape::doom::wad::Name;

use crate::common::Sandbox;

const TICS: usize = 1200;
const DATA: &str = "--iwad builtin --file maps.wad";
const SEAL: Name = Name::new("TICTAPE");

/// The places of a corridor's things.
const BONUS: usize = 1;
const IMP: usize = 2;

/// A straight run past a bonus to an exit, and an imp that is walled off.
fn corridor(exit_special: u16) -> Records {
    let mut map = Map::default();
    map.sector(rect(0, 0, 5120, 256), Sector::new(0, 128));
    map.sector(rect(0, 320, 256, 576), Sector::new(0, 128));
    map.line((5000, 0), (5000, 256)).special(exit_special, 0);
    map.thing(1, (64, 128), 0);
    map.thing(2014, (512, 128), 0);
    map.thing(3001, (128, 448), 0);
    map.build()
}

/// Three corridors with exits and one without, after `change` to the second.
fn maps(change: impl FnOnce(&mut Records)) -> Wad {
    let (plain, mut second, mut wad) = (corridor(52), corridor(52), Wad::pwad());
    change(&mut second);
    wad.map("MAP01", &plain).map("MAP02", &second).map("MAP03", &plain).map("MAP04", &corridor(0));
    wad.lump("TITLEPIC", *b"art");
    wad
}

/// Runs forward, and taps use to get through the intermissions.
fn run_of(tics: usize) -> Demo {
    let mut demo = Demo::new(Header::new(Options::default(), Version::V1_9));
    for tic in 0..tics {
        let buttons = if tic % 2 == 0 { 0 } else { Command::USE };
        demo.push(&[Command { forward: 50, buttons, ..Command::default() }; 4]);
    }
    demo
}

/// Holds `maps.wad`, and `run.lmp` with no footer.
fn unsealed() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("maps.wad", maps(|_| {}).bytes()).write("run.lmp", run_of(TICS).to_bytes());
    sandbox
}

fn sealed() -> Sandbox {
    let sandbox = unsealed();
    sandbox.run(&format!("seal run.lmp {DATA}")).expect(0, "MAP01-MAP04, 3 exits, 0:34.29");
    sandbox
}

impl Sandbox {
    fn demo(&self, name: &str) -> Demo {
        Demo::parse(&self.read(name)).unwrap()
    }

    fn loaded(&self, name: &str) -> Loaded {
        Loader::default().open(&self.path(name)).unwrap()
    }

    /// Copies `run.lmp` with a slight turn in the input that leads to `tic`.
    fn turned(&self, name: &str, tic: usize) -> &Self {
        let mut bytes = self.read("run.lmp");
        bytes[Header::SIZE + 4 * (tic - 1) + 2] ^= 1;
        self.write(name, bytes)
    }

    /// The one JSON object that a command prints.
    fn object(&self, arguments: &str) -> Value {
        let run = self.run(&format!("{arguments} --json"));
        serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:#?}"))
    }
}

/// The demo with its seal's bytes changed, under a checksum that is right.
fn forged(demo: &Demo, change: impl FnOnce(&mut [u8])) -> Demo {
    let (mut demo, mut lump) = (demo.clone(), demo.footer().lump(SEAL).unwrap().to_vec());
    let (guarded, checksum) = lump.split_last_chunk_mut().unwrap();
    change(guarded);
    *checksum = crc32fast::hash(guarded).to_le_bytes();
    demo.footer_mut().set_lump(SEAL, &lump);
    demo
}

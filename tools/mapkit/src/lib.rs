//! Builds Doom maps and WADs from readable descriptions, byte for byte the same on every platform.
//!
//! A map is painted: each shape covers what was drawn before it, and lines appear wherever two
//! different sectors meet. A mistake in a description is a bug in its program, so it panics.
//!
//! ```
//! use mapkit::{Map, Sector, Wad, rect};
//!
//! let mut map = Map::default();
//! map.sector(rect(0, 0, 512, 256), Sector::new(0, 128));
//! map.sector(rect(256, 0, 272, 256), Sector::new(0, 0).door(1));
//! map.sector(rect(64, 64, 128, 128), Sector::new(64, 128).tag(7));
//! // A line's front is on its right. This one is a switch on the west wall.
//! map.line((0, 96), (0, 160)).special(62, 7).texture("SW1COMP");
//! map.thing(1, (32, 32), 90);
//!
//! let mut records = map.build();
//! records.reject.truncate(1); // Any record can be made as odd as a test needs.
//! let mut wad = Wad::pwad();
//! wad.map("MAP01", &records);
//! assert!(wad.bytes().starts_with(b"PWAD"));
//! ```

mod blockmap;
mod layout;
mod map;
mod nodes;
mod outline;
pub mod records;
mod wad;

pub use map::{Line, Map, Sector, SectorId};
pub use outline::{Point, Shape, octagon, rect};
pub use records::Records;
pub use wad::{Picture, Texture, Wad};

#[cfg(test)]
mod tests;

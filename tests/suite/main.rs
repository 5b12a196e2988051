//! Tests of the public interfaces, in one program so that they link once.

mod common;
mod hallway;
mod studio;

mod audio;
mod audit;
mod bad_files;
mod command_line;
mod convert;
mod demos;
mod export;
mod files;
mod game_data;
mod info;
mod limits;
mod pacing;
mod render;
mod state_hash;
mod vanilla;
#[cfg(all(feature = "player", target_os = "linux"))]
mod window;

//! Tests of the public interfaces, in one program so that they link once.

mod common;

mod command_line;
mod files;
mod pacing;

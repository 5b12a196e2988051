//! The options that name game data, the same on every command.

use std::path::PathBuf;

use super::terminal;
use super::wording::path_word;
use crate::doom::setup::{Data, DataOptions};
use crate::doom::wad::Source;

/// Which game data to use.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Game data (by default, what the demo's footer names)")]
pub struct DataArguments {
    /// The game: a WAD, a zip, or `builtin`
    #[arg(long, value_name = "FILE")]
    iwad: Option<PathBuf>,

    /// PWADs or zips in load order, or `none`
    #[arg(long, value_name = "FILE", num_args = 1..)]
    file: Option<Vec<PathBuf>>,

    /// DeHackEd patches in load order, or `none`
    #[arg(long, value_name = "FILE", num_args = 1..)]
    deh: Option<Vec<PathBuf>>,

    /// The rules: 1 Doom 1.666, 2 Doom II 1.9, 3 Ultimate Doom, 4 Final Doom
    #[arg(long, value_name = "N", value_parser = complevel)]
    complevel: Option<u8>,
}

impl DataArguments {
    /// The same choices, for the library.
    pub fn options(&self) -> DataOptions {
        DataOptions {
            iwad: self.iwad.clone(),
            files: self.file.as_deref().map(listed),
            patches: self.deh.as_deref().map(listed),
            complevel: self.complevel,
        }
    }

    /// The same choices, as arguments for another command.
    pub fn words(&self) -> Vec<String> {
        let iwad = self.iwad.iter().map(|path| ("--iwad", path_word(path)));
        let files = self.file.iter().flatten().map(|path| ("--file", path_word(path)));
        let patches = self.deh.iter().flatten().map(|path| ("--deh", path_word(path)));
        let complevel = self.complevel.map(|level| ("--complevel", level.to_string()));
        let pairs = iwad.chain(files).chain(patches).chain(complevel);
        pairs.flat_map(|(option, value)| [option.to_owned(), value]).collect()
    }
}

/// The files of a list, where `none` stands for no file.
pub fn listed(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().filter(|path| path.as_os_str() != "none").cloned().collect()
}

/// Reads a complevel that the engine has.
pub fn complevel(text: &str) -> Result<u8, &'static str> {
    let level = text.parse().ok().filter(|level| (1..=4).contains(level));
    level.ok_or("only 1 (Doom 1.666), 2 (Doom II 1.9), 3 (Ultimate) and 4 (Final) are supported")
}

/// Says so, if a demo is about to be shown on an IWAD that nothing named.
pub fn note_guessed_iwad(source: &Source, data: &Data) {
    if let Some(iwad) = data.launch.iwad.as_ref().filter(|_| data.iwad_is_a_guess) {
        terminal::note(format_args!(
            "{source} names no IWAD; trying {iwad} (--iwad names another)"
        ));
    }
}

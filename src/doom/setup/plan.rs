//! What data is asked for, and what a game turns out to need.

use std::fmt;
use std::path::PathBuf;

use crate::doom::demo::Launch;
use crate::doom::wad::Source;

/// The game data that the user asks for. Whatever is `None` comes from the demo's footer.
///
/// A path may differ in letter case, or lack its extension. A bare name is also sought beside the
/// demo and where other ports look. A zip stands for the files in it.
#[derive(Clone, Debug, Default)]
pub struct DataOptions {
    /// The game, or [`BUILTIN`](super::BUILTIN).
    pub iwad: Option<PathBuf>,
    /// PWADs in load order.
    pub files: Option<Vec<PathBuf>>,
    /// DeHackEd patches in load order.
    pub patches: Option<Vec<PathBuf>>,
    /// The executable: 1 is Doom 1.666, 2 Doom II 1.9, 3 The Ultimate Doom and 4 Final Doom.
    pub complevel: Option<u8>,
}

/// What a data file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// The game.
    Iwad,
    /// An add-on WAD.
    Pwad,
    /// A DeHackEd patch.
    Patch,
}

impl Role {
    /// The command-line option that names such a file.
    pub fn option(self) -> &'static str {
        match self {
            Self::Iwad => "--iwad",
            Self::Pwad => "--file",
            Self::Patch => "--deh",
        }
    }

    pub(super) fn extensions(self) -> &'static [&'static str] {
        if self == Self::Patch { &["deh", "bex"] } else { &["wad"] }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Iwad => "IWAD",
            Self::Pwad => "PWAD",
            Self::Patch => "patch",
        })
    }
}

/// One data file that a game needs.
#[derive(Clone, Debug)]
pub struct Need {
    /// What it is for.
    pub role: Role,
    /// What the user or the footer calls it.
    pub name: String,
    /// Where it is, unless it was not found.
    pub found: Option<Source>,
}

impl Need {
    pub(super) fn met(role: Role, file: Source) -> Self {
        Self { role, name: file.name().to_owned(), found: Some(file) }
    }
}

/// The data that a game needs, sought but not yet loaded.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The IWAD, then PWADs, then patches, in load order.
    pub needs: Vec<Need>,
    /// Nothing named the IWAD, so the first one that fits was taken.
    pub iwad_is_a_guess: bool,
    /// `None` if it depends on an IWAD that was not found.
    pub complevel: Option<u8>,
    /// What the footer says.
    pub recorded: Launch,
}

//! The folders where other ports look for WADs.

use std::env;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use etcetera::base_strategy::Xdg;

const SHARED_DATA: &str = "/usr/local/share:/usr/share";
const UNDER_DATA: [&str; 3] = ["games/doom", "doom", "games/doom3bfg/base/wads"];
const UNDER_HOME: [&str; 3] = [".dsda-doom", "Library/Application Support/dsda-doom", "doom"];
const UNDER_STEAM: [&str; 6] = [
    "Doom 2/base",
    "Doom 2/finaldoombase",
    "Master Levels of Doom/doom2",
    "Ultimate Doom/base",
    "Final Doom/base",
    "DOOM 3 BFG Edition/base/wads",
];

/// The folders to search, in order, without those that do not exist.
pub(super) fn usual_folders() -> Vec<PathBuf> {
    let mut folders = vec![PathBuf::from(".")];
    folders.extend(env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned())));
    folders.extend(env::var_os("DOOMWADDIR").map(PathBuf::from));
    folders.extend(env::var_os("DOOMWADPATH").iter().flat_map(env::split_paths));

    let user = Xdg::new().ok();
    let shared = env::var_os("XDG_DATA_DIRS").filter(|list| !list.is_empty());
    let shared = shared.unwrap_or_else(|| SHARED_DATA.into());
    for data in user.iter().map(Xdg::data_dir).chain(env::split_paths(&shared)) {
        folders.extend(under(&data, &UNDER_DATA));
    }
    if let Some(user) = user {
        folders.push(user.data_dir().join("dsda-doom"));
        folders.extend(under(user.home_dir(), &UNDER_HOME));
        folders.extend(steam_games(&user.home_dir().join(".steam/root")));
    }
    if let Some(programs) = env::var_os("ProgramFiles(x86)") {
        folders.extend(steam_games(&Path::new(&programs).join("Steam")));
    }
    folders.retain(|folder| folder.is_dir());
    folders
}

fn steam_games(steam: &Path) -> Vec<PathBuf> {
    if steam.is_dir() { under(&steam.join("steamapps/common"), &UNDER_STEAM) } else { Vec::new() }
}

fn under(parent: &Path, children: &[&str]) -> Vec<PathBuf> {
    children.iter().map(|child| parent.join(child)).collect()
}

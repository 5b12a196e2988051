//! Finding the demos in files, folders and zips.

use std::io;
use std::iter;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::SetupError;
use super::new_file::TEMPORARY_PREFIX;
use super::search::{as_typed, same_name};
use crate::doom::wad::{Source, WadError};

type Found = Result<Source, SetupError>;

/// The demos that `paths` stand for, in a stable order, found as they are asked for.
///
/// A file is taken as a demo whatever its name. A folder or a zip stands for the `.lmp` files in
/// it, at any depth and in order of name, and a folder also for those in its zips. One member of a
/// zip is named as `runs.zip/run.lmp`. A path that gives no demo gives an error, and the rest go on.
pub fn find_demos(paths: &[PathBuf]) -> impl Iterator<Item = Found> + Send {
    paths.iter().flat_map(|path| {
        let mut demos = demos_at(path).peekable();
        let none = demos.peek().is_none().then(|| Err(SetupError::NoDemos(path.clone())));
        demos.chain(none)
    })
}

/// The one demo that a path stands for. See [`find_demos`].
pub fn find_demo(path: &Path) -> Found {
    let mut demos = demos_at(path);
    let first = demos.next().ok_or_else(|| SetupError::NoDemos(path.to_owned()))??;
    match demos.next() {
        Some(_) => Err(SetupError::SeveralDemos(path.to_owned(), first.path().to_owned())),
        None => Ok(first),
    }
}

fn demos_at(typed: &Path) -> Box<dyn Iterator<Item = Found> + Send> {
    match as_typed(typed, "lmp").map(Source::file) {
        Some(folder) if folder.path().is_dir() => Box::new(demos_under(folder.path())),
        Some(zip) if zip.has_extension("zip") => Box::new(demos_in_zip(zip.path()).into_iter()),
        Some(file) => Box::new(iter::once(Ok(file))),
        None => Box::new(iter::once(zip_member(typed))),
    }
}

fn demos_under(folder: &Path) -> impl Iterator<Item = Found> + Send + use<> {
    let root = folder.to_owned();
    WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().flat_map(move |entry| {
        match entry {
            Ok(entry) if entry.file_type().is_file() => demos_in_file(Source::file(entry.path())),
            Ok(_) => Vec::new(),
            Err(error) => walk_error(error, &root).map(Err).into_iter().collect(),
        }
    })
}

/// A link back to a folder above, or a broken link that is not named like a demo, hides no demo.
fn walk_error(error: walkdir::Error, root: &Path) -> Option<SetupError> {
    let file = Source::file(error.path().unwrap_or(root));
    let cause = error.into_io_error()?;
    let matters = cause.kind() != io::ErrorKind::NotFound || file.has_extension("lmp");
    matters.then(|| WadError::Unreadable(file.path().to_owned(), cause).into())
}

fn demos_in_file(file: Source) -> Vec<Found> {
    match file {
        _ if file.is_shadow() || file.name().starts_with(TEMPORARY_PREFIX) => Vec::new(),
        zip if zip.has_extension("zip") => demos_in_zip(zip.path()),
        demo if demo.has_extension("lmp") => vec![Ok(demo)],
        _ => Vec::new(),
    }
}

fn demos_in_zip(zip: &Path) -> Vec<Found> {
    match Source::unzip(zip) {
        Ok(members) => {
            members.into_iter().filter(|file| file.has_extension("lmp")).map(Ok).collect()
        }
        Err(error) => vec![Err(error.into())],
    }
}

fn zip_member(path: &Path) -> Found {
    let missing = || SetupError::NoSuchPath(path.to_owned());
    let is_zip = |above: &&Path| Source::file(above).has_extension("zip") && above.is_file();
    let zip = path.ancestors().find(is_zip).ok_or_else(missing)?;
    let alike = |member: &Source| same_name(&member.to_string(), &path.to_string_lossy());
    let members = Source::unzip(zip)?.into_iter().filter(alike);
    members.min_by_key(|member| member.path() != path).ok_or_else(missing)
}

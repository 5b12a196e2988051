//! Finding a file by its name, in any letter case, in folders and zips.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::cache::Cache;
use super::folders::usual_folders;
use crate::doom::wad::{Source, WadError};

/// A folder or a zip to look in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Folder(PathBuf),
    Zip(PathBuf),
}

impl Place {
    /// The zip that holds a file, if any, and the folder that holds either.
    pub fn around(file: &Source) -> impl Iterator<Item = Self> + use<> {
        let folder = Self::Folder(folder_of(file.zip().unwrap_or(file.path())).to_owned());
        file.zip().map(|zip| Self::Zip(zip.to_owned())).into_iter().chain([folder])
    }
}

/// The files in a place, by their names in lower case.
pub(super) type Listing = BTreeMap<String, Vec<Source>>;

/// Looks for data files, and remembers the folders and zips that it had to list.
#[derive(Default)]
pub(super) struct Search {
    usual: OnceLock<Vec<Place>>,
    listings: Cache<Place, Listing, 64>,
}

impl Search {
    /// The first file with one of the bare `names` that `accept` takes, looking `near` first.
    ///
    /// A folder of demos can be huge, so folders are listed only when the usual spellings fail.
    pub fn find(
        &self,
        names: &[&str],
        near: &[Place],
        mut accept: impl FnMut(&Source) -> bool,
    ) -> Option<Source> {
        [false, true].into_iter().find_map(|listing| {
            let mut look = |place| {
                let mut found = names.iter().filter_map(|name| self.look(place, name, listing));
                found.find(&mut accept)
            };
            near.iter().find_map(&mut look).or_else(|| self.usual().iter().find_map(look))
        })
    }

    /// A file of this bare name, or else that file in a zip of the same name, as archives ship it.
    pub fn find_named(&self, name: &str, near: &[Place]) -> Option<Source> {
        self.find(&[name], near, |_| true).or_else(|| {
            let zip = Path::new(name).with_extension("zip");
            let zip = self.find(&[zip.to_str()?], near, |file| file.zip().is_none())?;
            self.look(&Place::Zip(zip.path().to_owned()), name, true)
        })
    }

    /// The files in a place, demos aside.
    pub fn list(&self, place: &Place) -> Result<Arc<Listing>, WadError> {
        self.listings.get(place.clone(), || {
            let is_data = |file: &Source| !file.has_extension("lmp");
            let files = match place {
                Place::Folder(folder) => list_folder(folder, is_data),
                Place::Zip(zip) => Source::unzip(zip)?.into_iter().filter(is_data).collect(),
            };
            let mut listing = Listing::new();
            for file in files {
                listing.entry(file.name().to_lowercase()).or_default().push(file);
            }
            Ok(listing)
        })
    }

    fn usual(&self) -> &[Place] {
        self.usual.get_or_init(|| usual_folders().into_iter().map(Place::Folder).collect())
    }

    fn look(&self, place: &Place, name: &str, listing: bool) -> Option<Source> {
        if let (Place::Folder(folder), false) = (place, listing) {
            let mut spellings = vec![name.to_owned(), name.to_lowercase(), name.to_uppercase()];
            spellings.dedup();
            let mut paths = spellings.into_iter().map(|spelling| folder.join(spelling));
            return paths.find(|path| path.is_file()).map(Source::file);
        }
        let files = self.list(place).ok()?;
        let is_there = |file: &&Source| file.zip().is_some() || file.path().is_file();
        files.get(&name.to_lowercase())?.iter().find(is_there).cloned()
    }
}

/// A path as someone typed it: perhaps in the wrong letter case, or without its extension.
pub(super) fn as_typed(path: &Path, extension: &str) -> Option<PathBuf> {
    if path.exists() {
        return Some(path.to_owned());
    }
    let name = path.file_name()?.to_str()?;
    let folder = match path.parent()? {
        parent if parent.as_os_str().is_empty() => PathBuf::new(),
        parent => as_typed(parent, "")?,
    };
    let longer = format!("{name}.{extension}");
    let matches = |file: &Source| same_name(file.name(), name) || same_name(file.name(), &longer);
    let found = list_folder(&Path::new(".").join(&folder), matches);
    let best = found.iter().min_by_key(|file| file.name() != name && file.name() != longer)?;
    Some(folder.join(best.name()))
}

pub(super) fn same_name(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

/// The folder that holds a path, which for a bare name is the current one.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Sorted, so that the result does not depend on the file system. A folder that cannot be read is empty.
fn list_folder(folder: &Path, keep: impl Fn(&Source) -> bool) -> Vec<Source> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| Source::file(entry.path())).filter(keep).collect();
    files.sort_by(|one, other| one.name().cmp(other.name()));
    files
}

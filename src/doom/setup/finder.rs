//! Working out which files a game needs, and where they are.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::Cache;
use super::search::{Place, Search, as_typed, same_name};
use super::{BUILTIN, DataOptions, Need, Plan, Role, SetupError, Start, iwad};
use crate::doom::demo::{Demo, Launch, Version};
use crate::doom::wad::{Source, Wad, WadError};

/// A footer has room to name one file thousands of times.
pub(super) const MAX_FILES: usize = 100;

/// Finds game data. One finder serves many demos and threads, and opens each WAD once.
#[derive(Default)]
pub(super) struct Finder {
    options: DataOptions,
    search: Search,
    wads: Cache<PathBuf, Wad, 12>,
}

impl Finder {
    /// A finder that obeys these options.
    pub fn new(options: DataOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// What a demo needs. `file` is where it was read from, since data is sought beside it.
    pub fn plan_demo(&self, demo: &Demo, file: &Source) -> Result<Plan, SetupError> {
        let (header, options) = (demo.header(), demo.header().options());
        let start = Start::Either { episode: options.episode, map: options.map };
        self.plan(demo.footer().launch(), Place::around(file).collect(), start, header.version())
    }

    /// What a new game needs.
    pub fn plan_new_game(&self, start: Start) -> Result<Plan, SetupError> {
        self.plan(Launch::default(), Vec::new(), start, Version::V1_9)
    }

    fn plan(
        &self,
        recorded: Launch,
        mut near: Vec<Place>,
        start: Start,
        version: Version,
    ) -> Result<Plan, SetupError> {
        let mut given = |role, paths: Option<&[PathBuf]>, recorded: &[String]| {
            paths.map(|paths| self.given(role, paths, recorded, &mut near)).transpose()
        };
        let DataOptions { iwad, files, patches, complevel } = &self.options;
        let files = given(Role::Pwad, files.as_deref(), &recorded.files)?;
        let patches = given(Role::Patch, patches.as_deref(), &recorded.patches)?;
        let iwads =
            given(Role::Iwad, iwad.as_ref().map(std::slice::from_ref), recorded.iwad.as_slice())?;

        let pwads = files.unwrap_or_else(|| self.named(Role::Pwad, &recorded.files, &near));
        let patches = match patches {
            Some(patches) => patches,
            None if recorded.iwad.is_some() || !recorded.patches.is_empty() => {
                self.named(Role::Patch, &recorded.patches, &near)
            }
            None => self.zipped_with(&pwads)?,
        };
        check_limits(&[iwads.as_deref().unwrap_or_default(), &pwads, &patches].concat())?;
        let iwad = match (iwads, &recorded.iwad) {
            (Some(mut iwads), _) => {
                let fitting = iwads.iter().position(|need| {
                    need.found.as_ref().is_some_and(|file| self.fits(file, &pwads, start))
                });
                iwads.swap_remove(fitting.unwrap_or(0))
            }
            (None, Some(name)) => self.seek(Role::Iwad, name, &near),
            (None, None) => {
                let installed = self
                    .search
                    .find(&iwad::KNOWN_NAMES, &near, |file| self.fits(file, &pwads, start));
                Need::met(Role::Iwad, installed.unwrap_or_else(|| Source::file(BUILTIN)))
            }
        };
        let opened = iwad.found.as_ref().map(|file| self.open(file)).transpose()?;
        let usual = || opened.map(|wad| iwad::usual_complevel(&wad, version));
        Ok(Plan {
            needs: [vec![iwad], pwads, patches].concat(),
            iwad_is_a_guess: self.options.iwad.is_none() && recorded.iwad.is_none(),
            complevel: complevel.or(recorded.complevel).or_else(usual),
            recorded,
        })
    }

    pub fn open(&self, file: &Source) -> Result<Arc<Wad>, WadError> {
        let is_builtin = file.path() == Path::new(BUILTIN);
        self.wads.get(file.path().to_owned(), || {
            if is_builtin { iwad::builtin() } else { Wad::open(file) }
        })
    }

    fn fits(&self, iwad: &Source, pwads: &[Need], start: Start) -> bool {
        let pwads: Vec<_> =
            pwads.iter().filter_map(|need| self.open(need.found.as_ref()?).ok()).collect();
        self.open(iwad).is_ok_and(|iwad| iwad::fits(&iwad, &pwads, start))
    }

    /// The files that the user gave. Their folders and zips join `near`, for the footer's sake.
    fn given(
        &self,
        role: Role,
        paths: &[PathBuf],
        recorded: &[String],
        near: &mut Vec<Place>,
    ) -> Result<Vec<Need>, SetupError> {
        let mut files = Vec::new();
        for path in paths {
            let missing = || SetupError::NotFound(role, path.display().to_string());
            let file = self.typed(role, path, near).ok_or_else(missing)?;
            if file.has_extension("zip") {
                files.extend(self.pick_from_zip(role, file.path(), recorded)?);
            } else {
                files.push(file);
            }
        }
        near.extend(files.iter().flat_map(Place::around));
        Ok(files.into_iter().map(|file| Need::met(role, file)).collect())
    }

    fn typed(&self, role: Role, path: &Path, near: &[Place]) -> Option<Source> {
        let extension = role.extensions()[0];
        let is_bare = path.components().count() == 1;
        match path.to_str() {
            Some(name) if role == Role::Iwad && same_name(name, BUILTIN) => {
                Some(Source::file(BUILTIN))
            }
            Some(name) if is_bare && !path.is_file() => {
                let name = if name.contains('.') {
                    name.to_owned()
                } else {
                    format!("{name}.{extension}")
                };
                self.search.find_named(&name, near)
            }
            _ => as_typed(path, extension).map(Source::file),
        }
    }

    /// The members that the footer names, in its order, or else all that could play the role.
    fn pick_from_zip(
        &self,
        role: Role,
        zip: &Path,
        recorded: &[String],
    ) -> Result<Vec<Source>, SetupError> {
        let members = self.members(role, zip)?;
        if members.is_empty() {
            return Err(SetupError::NoneInZip(zip.to_owned(), role));
        }
        let member = |name: &String| members.iter().find(|member| same_name(member.name(), name));
        let named: Vec<_> = recorded.iter().filter_map(member).cloned().collect();
        Ok(if named.is_empty() { members } else { named })
    }

    /// A mod's zip holds its patch, which is needed unless a footer says otherwise.
    fn zipped_with(&self, pwads: &[Need]) -> Result<Vec<Need>, WadError> {
        let mut zips: Vec<_> = pwads.iter().filter_map(|need| need.found.as_ref()?.zip()).collect();
        zips.dedup();
        let mut patches = Vec::new();
        for zip in zips {
            patches.extend(self.members(Role::Patch, zip)?);
        }
        Ok(patches.into_iter().map(|file| Need::met(Role::Patch, file)).collect())
    }

    fn members(&self, role: Role, zip: &Path) -> Result<Vec<Source>, WadError> {
        let suits =
            |member: &&Source| role.extensions().iter().any(|own| member.has_extension(own));
        Ok(self
            .search
            .list(&Place::Zip(zip.to_owned()))?
            .values()
            .flatten()
            .filter(suits)
            .cloned()
            .collect())
    }

    fn named(&self, role: Role, names: &[String], near: &[Place]) -> Vec<Need> {
        names.iter().map(|name| self.seek(role, name, near)).collect()
    }

    /// `name` is from a footer, and has no folder.
    fn seek(&self, role: Role, name: &str, near: &[Place]) -> Need {
        let found = match role {
            Role::Iwad if name == BUILTIN => Some(Source::file(BUILTIN)),
            _ => self.search.find_named(name, near),
        };
        Need { role, name: name.to_owned(), found }
    }
}

fn check_limits(needs: &[Need]) -> Result<(), SetupError> {
    if needs.len() > MAX_FILES {
        return Err(SetupError::TooManyFiles(needs.len()));
    }
    Ok(Source::check_unpacked_size(needs.iter().filter_map(|need| need.found.as_ref()))?)
}

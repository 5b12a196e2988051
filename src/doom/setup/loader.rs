//! From a demo or a new game's options to content that the engine can run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::Cache;
use super::finder::Finder;
use super::{DataOptions, Need, Plan, Role, SetupError, Start, find_demo};
use crate::doom::demo::{Demo, Launch};
use crate::doom::game::Content;
use crate::doom::rules::{Executable, Patch};
use crate::doom::wad::{Source, Wads};

/// Options of dsda-doom that change the rules, and leave no trace in the header.
const UNSUPPORTED_OPTIONS: [&str; 2] = ["-coop_spawns", "-chain_episodes"];

/// Game data that is ready to play.
#[derive(Clone)]
pub struct Data {
    /// The rules and the maps.
    pub content: Arc<Content>,
    /// The files and rules in use, as a footer names them.
    pub launch: Launch,
    /// Nothing named the IWAD, so the first one that fits was taken.
    pub iwad_is_a_guess: bool,
}

/// A demo, with all that it needs.
#[derive(Clone)]
pub struct Loaded {
    /// Where the demo was read from.
    pub source: Source,
    /// The demo.
    pub demo: Demo,
    /// Its game data.
    pub data: Data,
}

/// Everything that content depends on.
#[derive(PartialEq)]
struct Recipe {
    files: Vec<PathBuf>,
    executable: Executable,
    spechit: Option<u32>,
}

/// Loads game data. One loader serves many demos and threads.
///
/// It keeps the last few sets of files, so demos that share their data share one copy of each map,
/// and memory does not grow with the number of demos.
#[derive(Default)]
pub struct Loader {
    finder: Finder,
    contents: Cache<Recipe, Content, 8>,
}

impl Loader {
    /// A loader that obeys these options.
    pub fn new(options: DataOptions) -> Self {
        Self { finder: Finder::new(options), ..Self::default() }
    }

    /// Finds and reads one demo, and loads its data.
    pub fn open(&self, path: &Path) -> Result<Loaded, SetupError> {
        self.open_source(find_demo(path)?)
    }

    /// Reads a demo that is already found, and loads its data.
    pub fn open_source(&self, source: Source) -> Result<Loaded, SetupError> {
        let demo = Demo::read(&source)?;
        let data = self.for_demo(&demo, &source)?;
        Ok(Loaded { source, demo, data })
    }

    /// The data for a demo that was read from `file`. An error names that file.
    pub fn for_demo(&self, demo: &Demo, file: &Source) -> Result<Data, SetupError> {
        (self.plan(demo, file).and_then(|plan| self.load(&plan)))
            .map_err(|cause| SetupError::ForDemo(file.path().to_owned(), Box::new(cause)))
    }

    /// The data for a new game.
    pub fn for_new_game(&self, start: Start) -> Result<Data, SetupError> {
        self.load(&self.finder.plan_new_game(start)?)
    }

    /// What a demo needs and where that is, whether or not it is all there.
    pub fn plan(&self, demo: &Demo, file: &Source) -> Result<Plan, SetupError> {
        self.finder.plan_demo(demo, file)
    }

    /// Loads what a plan lists. A file that was not found is an error.
    pub fn load(&self, plan: &Plan) -> Result<Data, SetupError> {
        let files: Vec<(Role, &Source)> = plan.needs.iter().map(found).collect::<Result<_, _>>()?;
        let of = |role| files.iter().filter(move |(own, _)| *own == role).map(|(_, file)| *file);
        let (iwad, executable) = (files[0].1, executable(plan)?);
        let spechit = plan.recorded.spechit;
        let paths = files.iter().map(|(_, file)| file.path().to_owned()).collect();
        let content = self.contents.get(Recipe { files: paths, executable, spechit }, || {
            let pwads: Result<Vec<_>, _> =
                of(Role::Pwad).map(|file| self.finder.open(file)).collect();
            let wads = Wads::new(self.finder.open(iwad)?, pwads?);
            let patches = of(Role::Patch).map(read_patch).collect::<Result<Vec<_>, _>>()?;
            let content = Content::new(wads, &patches, executable)?;
            Ok::<_, SetupError>(spechit.into_iter().fold(content, Content::with_spechit_base))
        })?;
        let names = |role| of(role).map(|file| file.name().to_owned()).collect();
        let launch = Launch {
            iwad: Some(iwad.name().to_owned()),
            files: names(Role::Pwad),
            patches: names(Role::Patch),
            complevel: Some(executable.complevel()),
            ..plan.recorded.clone()
        };
        Ok(Data { content, launch, iwad_is_a_guess: plan.iwad_is_a_guess })
    }
}

fn found(need: &Need) -> Result<(Role, &Source), SetupError> {
    let missing = || SetupError::NeededNotFound(need.role, need.name.clone());
    Ok((need.role, need.found.as_ref().ok_or_else(missing)?))
}

/// Refuses rules that we do not have, since playing on would report a run that never happened.
fn executable(plan: &Plan) -> Result<Executable, SetupError> {
    if let Some(option) =
        plan.recorded.other.iter().find(|option| UNSUPPORTED_OPTIONS.contains(&option.as_str()))
    {
        return Err(SetupError::Unsupported(option.clone()));
    }
    if plan.needs[0].name.eq_ignore_ascii_case("chex.wad") {
        return Err(SetupError::Unsupported("Chex Quest".into()));
    }
    let complevel = plan.complevel.unwrap_or_default();
    Executable::from_complevel(complevel)
        .ok_or_else(|| SetupError::Unsupported(format!("complevel {complevel}")))
}

fn read_patch(file: &Source) -> Result<Patch, SetupError> {
    Ok(Patch { name: file.name().to_owned(), bytes: file.read(Patch::MAX_BYTES)? })
}

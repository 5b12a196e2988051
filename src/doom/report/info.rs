//! All that can be said of one demo.

use serde::Serialize;

use super::{Features, Run, Suspect};
use crate::doom::audit::{Seal, SealError, is_interrupted};
use crate::doom::demo::{Demo, GameTime, Mode};
use crate::doom::game::GameError;
use crate::doom::setup::{BUILTIN, Loader, Need, Plan, Role, SetupError};
use crate::doom::wad::Source;

/// What a demo is and, if its data is at hand, what happened in it.
#[derive(Clone, Debug, Serialize)]
pub struct Info {
    /// The release of Doom that it is for, such as `Doom 1.9`.
    pub format: String,
    /// Its first byte.
    pub version: u8,
    /// The port that recorded it, if the footer says.
    pub port: Option<String>,
    /// The aids that dsda-doom noted.
    pub features: Option<Features>,
    /// 1 to 5.
    pub skill: u8,
    /// The first episode.
    pub episode: u8,
    /// The first map.
    pub map: u8,
    /// `single`, `cooperative`, `deathmatch` or `altdeath`.
    pub mode: String,
    /// Which of `-respawn`, `-fast`, `-nomonsters` and `-solo-net` are on, then the footer's others.
    pub options: Vec<String>,
    /// The players, from 1.
    pub players: Vec<usize>,
    /// The player who recorded, from 1.
    pub viewer: usize,
    /// Its length.
    pub tics: usize,
    /// The same, as `1:30.51`.
    pub length: String,
    /// Whether it has no end marker, or its recording was never finished.
    pub cut_off: bool,
    /// The files that it needs, in load order.
    pub data: Vec<DataFile>,
    /// Nothing names the IWAD, so the results hold only if the one that was found is right.
    pub iwad_is_a_guess: bool,
    /// The rules that it is played by, if they are known.
    pub complevel: Option<u8>,
    /// Its seal, if it has one that can be read.
    pub seal: Option<SealInfo>,
    /// Input that vanilla's controls cannot produce.
    pub suspect: Suspect,
    /// What happened in it, if it could be replayed.
    pub run: Option<Run>,
}

/// A file that a demo needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DataFile {
    /// What it is for.
    pub role: Role,
    /// Its bare name.
    pub name: String,
    /// Where it is, unless it was not found.
    pub path: Option<String>,
}

/// What a seal says of itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SealInfo {
    /// The release that wrote it.
    pub writer: String,
    /// The final hash, as `verify` prints it.
    pub hash: String,
    /// Whether the header or the input has changed since.
    pub inputs_edited: bool,
    /// The aids used while recording.
    pub aids: Vec<&'static str>,
}

/// Why an [`Info`] is not complete. The message does not name the demo.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    /// Nothing says which game the demo is for, and no IWAD that fits was found.
    #[error("it does not name its IWAD, and none that fits was found; name it with --iwad")]
    NoIwad,
    /// The data could not be loaded.
    #[error(transparent)]
    Data(#[from] SetupError),
    /// The seal could not be read.
    #[error(transparent)]
    Seal(#[from] SealError),
    /// The replay could not start, or go on in this tic.
    #[error("{}{}", if *.0 > 0 { format!("at tic {}: ", .0) } else { String::new() }, .1)]
    Replay(usize, GameError),
}

impl Trouble {
    /// Whether all is well with the files, except that some data is not on this machine.
    pub fn is_missing_data(&self) -> bool {
        matches!(self, Self::NoIwad | Self::Data(SetupError::NeededNotFound(..)))
    }
}

impl Info {
    /// Says as much as can be said of a demo that was read from `file`, and why not more.
    pub fn gather(demo: &Demo, file: &Source, loader: &Loader) -> (Self, Option<Trouble>) {
        let mut info = Self::from_file_alone(demo);
        let (seal, damage) =
            Seal::of(demo).map_or_else(|damage| (None, Some(damage.into())), |seal| (seal, None));
        info.seal = seal.as_ref().map(|seal| SealInfo {
            writer: seal.writer.clone(),
            hash: format!("{:016x}", seal.trail.final_hash()),
            inputs_edited: !seal.covers(demo),
            aids: seal.aids.names().collect(),
        });
        let replayed = loader.plan(demo, file).map_err(Trouble::from).and_then(|plan| {
            info.take_plan(&plan)?;
            let trail = seal.as_ref().map(|seal| &seal.trail);
            let run = Run::replay(demo, loader.load(&plan)?.content, trail);
            info.run = Some(run.map_err(|(tic, cause)| Trouble::Replay(tic, cause))?);
            Ok(())
        });
        (info, damage.or(replayed.err()))
    }

    fn take_plan(&mut self, plan: &Plan) -> Result<(), Trouble> {
        // Our own recordings name their game, so a demo that names none is not for the built-in one.
        if plan.iwad_is_a_guess && plan.needs[0].name == BUILTIN {
            self.data = plan.needs[1..].iter().map(DataFile::of).collect();
            return Err(Trouble::NoIwad);
        }
        self.data = plan.needs.iter().map(DataFile::of).collect();
        (self.iwad_is_a_guess, self.complevel) = (plan.iwad_is_a_guess, plan.complevel);
        Ok(())
    }

    fn from_file_alone(demo: &Demo) -> Self {
        let (header, options, launch) = (demo.header(), demo.options(), demo.footer().launch());
        let flags = [
            (options.respawn, "-respawn"),
            (options.fast, "-fast"),
            (options.no_monsters, "-nomonsters"),
            (options.solo_net, "-solo-net"),
        ];
        let flags = flags.into_iter().filter(|(on, _)| *on).map(|(_, name)| name.to_owned());
        let is_single =
            options.mode == Mode::Cooperative && options.slots().count() == 1 && !options.solo_net;
        let spechit = launch.spechit.map(|base| format!("-spechit {base}"));
        Self {
            format: header.version().to_string(),
            version: header.version().byte(),
            port: demo.footer().port(),
            features: Features::of(demo),
            skill: options.skill.number(),
            episode: options.episode,
            map: options.map,
            mode: if is_single { "single".into() } else { options.mode.to_string() },
            options: flags.chain(spechit).chain(launch.other).collect(),
            players: options.slots().map(|slot| slot + 1).collect(),
            viewer: header.viewer() + 1,
            tics: demo.tics(),
            length: GameTime(demo.tics() as u64).to_string(),
            cut_off: !demo.has_end_marker() || is_interrupted(demo),
            data: Vec::new(),
            iwad_is_a_guess: false,
            complevel: launch.complevel,
            seal: None,
            suspect: Suspect::find(demo),
            run: None,
        }
    }
}

impl DataFile {
    fn of(need: &Need) -> Self {
        Self {
            role: need.role,
            name: need.name.clone(),
            path: need.found.as_ref().map(Source::to_string),
        }
    }
}

//! `seal`: adding the hashes to a demo from another port.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::batch::{Found, for_each_demo};
use super::data::DataArguments;
use super::terminal::{self, Output, safe};
use super::wording::{command_line, run_in_brief};
use super::{Error, Outcome, Status};
use crate::doom::audit::{self, Resealed};
use crate::doom::demo::Demo;
use crate::doom::setup::{Existing, Loader, NewFile, find_demo};
use crate::doom::wad::Source;

/// On another release of its WAD a demo desyncs, and is sealed all the same.
const NO_EXIT: &str = "it reaches no exit; if it should, seal it on the right data with --force";

/// Replay demos and add the hash of every tic, so that they can be verified
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictape seal old.lmp --iwad doom2.wad --file hr.wad    from now on it needs no options
  tictape seal old.lmp -o sealed.lmp                     leave the original alone
  tictape seal demos/ --force                            accept how they play now

The demo itself and other ports' footers are kept, and it still plays in those ports.")]
pub struct Seal {
    /// Demos or folders; with -o, one demo, which may be in a zip
    #[arg(required = true, value_name = "DEMO")]
    paths: Vec<PathBuf>,

    /// Write the sealed demo here, and leave the original alone
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace a seal that no longer matches, and the output file if it exists
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    data: DataArguments,
}

/// What became of one demo.
struct Done {
    source: Source,
    resealed: Resealed,
    notes: Vec<String>,
}

impl Seal {
    pub fn run(self, out: &mut Output) -> Outcome {
        let loader = Loader::new(self.data.options());
        let work = |found| self.seal(found, &loader);
        match (&self.output, &self.paths[..]) {
            (Some(_), [path]) => Ok(self.report(work(find_demo(path)), out)?),
            (Some(_), _) => Err("-o takes one demo; without it each is sealed where it is".into()),
            (None, paths) => {
                let mut status = Status::Yes;
                for_each_demo(
                    paths,
                    |_| true,
                    out,
                    work,
                    |done, out| {
                        status = status.max(self.report(done, out)?);
                        Ok(())
                    },
                )?;
                Ok(status)
            }
        }
    }

    fn seal(&self, found: Found, loader: &Loader) -> Result<Done, Error> {
        let source = found?;
        let (path, existing) = match &self.output {
            Some(path) => (&**path, if self.force { Existing::Replace } else { Existing::Keep }),
            None => (in_place(&source)?, Existing::Replace),
        };
        let mut demo = Demo::read(&source)?;
        let data = loader.for_demo(&demo, &source)?;
        let iwad = data.content.wads().iwad_name();
        let was_interrupted = audit::is_interrupted(&demo);
        let notes = [
            was_interrupted.then(|| "its interrupted recording is now complete".into()),
            (!demo.has_end_marker()).then(|| "it was cut off, and now has an end marker".into()),
            data.iwad_is_a_guess.then(|| format!("nothing named its IWAD, so {iwad} was taken")),
        ];
        let resealed = match self.force {
            true => audit::seal(&mut demo, &data).map(Resealed::Sealed),
            false => audit::reseal(&mut demo, &data),
        };
        let resealed = resealed.map_err(|cause| format!("{source}: {cause}"))?;
        if let (Resealed::Sealed(_), _) | (Resealed::Unchanged(_), Some(_)) =
            (&resealed, &self.output)
        {
            NewFile::save(path, existing, &demo.to_bytes())?;
        }
        let is_doubtful = !was_interrupted
            && matches!(&resealed, Resealed::Sealed(seal) if seal.levels.is_empty());
        let later = [is_doubtful.then(|| NO_EXIT.into()), out_of_reach(&demo, path)];
        Ok(Done { source, resealed, notes: notes.into_iter().chain(later).flatten().collect() })
    }

    fn report(&self, done: Result<Done, Error>, out: &mut Output) -> io::Result<Status> {
        let (status, complaint) = match done {
            Ok(Done { source, resealed: Resealed::Sealed(seal), notes }) => {
                return self.print("sealed", &source, &seal, &notes, out);
            }
            Ok(Done { source, resealed: Resealed::Unchanged(seal), .. }) => {
                return self.print("already sealed", &source, &seal, &[], out);
            }
            Ok(Done { source, resealed: Resealed::Refused, .. }) => {
                let verify = command_line("verify", source.path(), &[], &self.data);
                let advice = format!("see why with `{verify}`, or replace the seal with --force");
                (Status::No, format!("{source}: it no longer matches its seal; {advice}"))
            }
            Err(error) => (Status::CouldNotTell, error.to_string()),
        };
        out.flush()?;
        terminal::error(complaint);
        Ok(status)
    }

    fn print(
        &self,
        word: &str,
        source: &Source,
        seal: &audit::Seal,
        notes: &[String],
        out: &mut Output,
    ) -> io::Result<Status> {
        let path = safe(self.output.as_deref().unwrap_or(source.path()).display());
        let (maps, trail) = (seal.maps(), &seal.trail);
        let brief = run_in_brief(&maps, seal.levels.len(), trail.tics(), Some(trail.final_hash()));
        writeln!(out, "{word:8}  {path}  {brief}")?;
        notes.iter().try_for_each(|note| writeln!(out, "{:10}note: {}", "", safe(note)))?;
        Ok(Status::Yes)
    }
}

/// The demo's own path, if a new file can take its place.
fn in_place(source: &Source) -> Result<&Path, String> {
    let path = source.path();
    if !path.is_file() {
        return Err(format!(
            "{source}: only a file on disk is sealed in place; name a copy with -o"
        ));
    }
    // The rest of that run would go to a file that no longer has a name.
    match File::open(path).map(|file| file.try_lock_shared()) {
        Ok(Err(TryLockError::WouldBlock)) => {
            Err(format!("{source}: it is still being recorded, and is sealed when that ends"))
        }
        _ => Ok(path),
    }
}

/// A seal holds no folders, so data that was given by its path may not be found again.
fn out_of_reach(demo: &Demo, path: &Path) -> Option<String> {
    let plan = Loader::default().plan(demo, &Source::file(path)).ok()?;
    let lost = plan.needs.iter().filter(|need| need.found.is_none());
    let names = lost.map(|need| need.name.as_str()).collect::<Vec<_>>().join(", ");
    (!names.is_empty())
        .then(|| format!("to verify it with no options, put {names} beside it or in DOOMWADPATH"))
}

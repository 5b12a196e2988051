//! `convert`: a demo as editable text, and back.

use std::io::Write;
use std::path::PathBuf;

use super::terminal::Output;
use super::{Force, Outcome, Status, export};
use crate::doom::demo::Demo;
use crate::doom::setup::{NewFile, find_demo};
use crate::doom::wad::Source;

/// Turn a demo into text that can be edited, and back
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictape convert run.lmp run.txt       one line for each run of equal input
  tictape convert run.txt edited.lmp    and back, byte for byte if nothing was changed
  tictape convert run.lmp               print the text")]
pub struct Convert {
    /// A demo, or a demo's text
    input: PathBuf,

    /// The file to write: a demo if its name ends in .lmp, or else text [default: print the text]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: Force,
}

impl Convert {
    pub fn run(self, out: &mut Output) -> Outcome {
        let demo = Demo::read_any_form(&find_demo(&self.input)?)?;
        match self.output.filter(|path| path.as_os_str() != "-") {
            Some(path) if export::writes(&path) => {
                let advice = "`tictape export` writes video, pictures and sound";
                return Err(format!("{}: this would be text; {advice}", path.display()).into());
            }
            Some(path) => {
                let as_demo = Source::file(&path).has_extension("lmp");
                let bytes = if as_demo { demo.to_bytes() } else { demo.to_text().into_bytes() };
                NewFile::save(&path, self.force.existing(), &bytes)?;
            }
            None => out.write_all(demo.to_text().as_bytes())?,
        }
        Ok(Status::Yes)
    }
}

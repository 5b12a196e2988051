//! Recording a game as a vanilla demo with a seal.

use std::path::Path;

use super::ledger::inputs;
use super::seal::LUMP;
use super::sealing::{Draft, known_aids, own_footer};
use super::{Aids, AuditError};
use crate::doom::demo::{Demo, DemoError, END_MARKER, Header, Launch, MAX_TICS, Options, TicInput};
use crate::doom::game::Game;
use crate::doom::setup::Data;
use crate::doom::wad::Name;
use crate::replay::{self, Fault, FileForm, Trail};

/// Stands in for the seal until a recording is finished, and holds the aids so far.
const UNFINISHED: Name = Name::new("TICOPEN");

/// Plays a game and keeps it on disk. At every moment the file is a demo that other ports play.
pub type Recorder = replay::Recorder<Game, DemoForm>;

/// Starts a game and its recording, at `path` or at the next free name.
///
/// A header cannot say `solo_net`, so that comes from the data's [`Launch`].
pub fn record(path: impl AsRef<Path>, data: &Data, header: Header) -> Result<Recorder, AuditError> {
    start(path.as_ref(), data, header, Aids::empty())
}

/// Starts a recording with the first `tics` tics of `demo`, and stands ready to play on from there.
pub fn take_over(
    path: impl AsRef<Path>,
    data: &Data,
    demo: &Demo,
    tics: usize,
) -> Result<Recorder, AuditError> {
    let aids = known_aids(demo) | Aids::TAKE_OVER;
    let mut recorder = start(path.as_ref(), data, *demo.header(), aids)?;
    inputs(demo, 0..tics).try_for_each(|input| recorder.step(&input))?;
    Ok(recorder)
}

fn start(path: &Path, data: &Data, header: Header, aids: Aids) -> Result<Recorder, AuditError> {
    let options = Options { solo_net: data.launch.solo_net, ..header.options() };
    let game = Game::new(data.content.clone(), options)?;
    let mut draft = Draft::new(data, &game)?;
    draft.aids = aids;
    let form = DemoForm { header, launch: data.launch.clone(), draft, tics: 0 };
    Ok(Recorder::create(path, game, form)?)
}

/// Whether this is a recording of ours that was never finished. Sealing it completes it.
pub fn is_interrupted(demo: &Demo) -> bool {
    aids_when_interrupted(demo).is_some()
}

pub(super) fn aids_when_interrupted(demo: &Demo) -> Option<Aids> {
    let bits = demo.footer().lump(UNFINISHED)?.first_chunk()?;
    Some(Aids::from_bits_retain(u32::from_le_bytes(*bits)))
}

/// How a [`Recorder`] writes its file.
#[derive(Debug)]
pub struct DemoForm {
    header: Header,
    launch: Launch,
    draft: Draft,
    tics: usize,
}

impl DemoForm {
    /// Has the seal say that the player had this help.
    pub fn note(&mut self, aids: Aids) {
        self.draft.aids |= aids;
    }

    fn ending_with(&self, name: Name, lump: &[u8]) -> Vec<u8> {
        let mut footer = own_footer(&self.launch);
        footer.set_lump(name, lump);
        [&[END_MARKER], footer.as_bytes()].concat()
    }
}

impl FileForm<Game> for DemoForm {
    fn header(&mut self, _start: &Game) -> Result<Vec<u8>, Fault> {
        Ok(self.header.as_bytes().to_vec())
    }

    fn encode(&mut self, input: &TicInput, bytes: &mut Vec<u8>) -> Result<TicInput, Fault> {
        if self.tics == MAX_TICS {
            return Err(DemoError::TooLong.into());
        }
        self.tics += 1;
        Ok(self.header.encode_tic(input, bytes))
    }

    fn stepped(&mut self, game: &Game, _hash: u32, _bytes: &mut Vec<u8>) {
        self.draft.ledger.observe_for_seal(game);
    }

    fn interrupted_ending(&self) -> Vec<u8> {
        self.ending_with(UNFINISHED, &self.draft.aids.bits().to_le_bytes())
    }

    fn ending(&mut self, game: &Game, trail: &Trail, body: &[u8]) -> Vec<u8> {
        let seal = self.draft.seal(game, &self.header, &body[Header::SIZE..], trail.clone());
        self.ending_with(LUMP, &seal.to_bytes())
    }
}

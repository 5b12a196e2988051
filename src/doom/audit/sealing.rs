//! Making a seal, and putting it in a demo's footer.

use super::ledger::Ledger;
use super::seal::{LUMP, Part, WRITER};
use super::{Aids, AuditError, Seal, SealedFile, record};
use crate::doom::demo::{Demo, Footer, Header, Launch};
use crate::doom::game::Game;
use crate::doom::setup::{Data, Role};
use crate::doom::wad::WadError;
use crate::replay::{Trail, trail_of};

/// Replays a demo and seals it as it plays now, in place of any seal that it has.
///
/// The header, the inputs and other ports' lumps stay as they are. The footer comes to name the
/// data, so that the demo needs no options from now on.
pub fn seal(demo: &mut Demo, data: &Data) -> Result<Seal, AuditError> {
    let seal = replay(demo, data)?;
    attach(&seal, demo, &data.launch)?;
    Ok(seal)
}

/// What [`reseal`] did.
#[derive(Clone, Debug)]
pub enum Resealed {
    /// The demo had no seal, or one for the same play on other data, and now has this one.
    Sealed(Seal),
    /// It had this very seal already, and is left alone.
    Unchanged(Seal),
    /// Its seal is for another run, and it is left alone. [`verify`](super::verify) says more.
    Refused,
}

/// As [`seal`], but never hides that a run has changed, and never vouches for a guess.
pub fn reseal(demo: &mut Demo, data: &Data) -> Result<Resealed, AuditError> {
    let old = Seal::of(demo)?;
    let new = replay(demo, data)?;
    match old {
        Some(old) if old.trail != new.trail || !old.covers(demo) => return Ok(Resealed::Refused),
        Some(old) if new == Seal { writer: WRITER.into(), ..old.clone() } => {
            return Ok(Resealed::Unchanged(old));
        }
        None if data.iwad_is_a_guess && data.launch.files.is_empty() && new.levels.is_empty() => {
            return Err(AuditError::DoubtfulIwad(data.content.wads().iwad_name().into()));
        }
        _ => attach(&new, demo, &data.launch)?,
    }
    Ok(Resealed::Sealed(new))
}

fn replay(demo: &Demo, data: &Data) -> Result<Seal, AuditError> {
    let mut game = Game::new(data.content.clone(), demo.options())?;
    let mut draft = Draft::new(data, &game)?;
    let trail = trail_of(&mut game, demo.inputs(), |_, game| draft.ledger.observe_for_seal(game))?;
    draft.aids = known_aids(demo);
    Ok(draft.seal(&game, demo.header(), demo.input_bytes(), trail))
}

/// The aids that a demo owns up to. They outlive its seal.
pub(super) fn known_aids(demo: &Demo) -> Aids {
    match Seal::of(demo) {
        Ok(Some(old)) if old.covers(demo) => old.aids,
        Ok(Some(old)) => old.aids | Aids::EDITED,
        _ => record::aids_when_interrupted(demo).unwrap_or_default(),
    }
}

fn attach(seal: &Seal, demo: &mut Demo, launch: &Launch) -> Result<(), AuditError> {
    // A crash can leave spare bytes, which are no part of the recording.
    let mut footer =
        if record::is_interrupted(demo) { own_footer(launch) } else { demo.footer().clone() };
    footer.set_sealed_launch(launch);
    footer.set_lump(LUMP, &seal.to_bytes());
    if footer.is_overfull() {
        return Err(AuditError::FullFooter);
    }
    *demo.footer_mut() = footer;
    Ok(())
}

/// The footer of our own recordings, before it has a seal.
pub(super) fn own_footer(launch: &Launch) -> Footer {
    let mut footer = Footer::default();
    footer.set_port(WRITER);
    footer.set_launch(launch);
    footer
}

/// A seal in the making.
#[derive(Debug)]
pub(super) struct Draft {
    pub ledger: Ledger,
    pub aids: Aids,
    files: Vec<SealedFile>,
    spechit: Option<u32>,
}

impl Draft {
    /// Reads the data files now, so that nothing can fail at the end of a recording.
    pub fn new(data: &Data, start: &Game) -> Result<Self, WadError> {
        let (ledger, spechit) = (Ledger::starting_at(start), data.launch.spechit);
        Ok(Self { ledger, aids: Aids::empty(), files: files(data)?, spechit })
    }

    pub fn seal(&self, game: &Game, header: &Header, input: &[u8], trail: Trail) -> Seal {
        let content = game.content();
        Seal {
            writer: WRITER.into(),
            aids: self.aids,
            complevel: content.rules().executable.complevel(),
            solo_net: game.options().solo_net,
            spechit: self.spechit,
            header: *header.as_bytes(),
            input_checksum: crc32fast::hash(input),
            files: self.files.clone(),
            patches: content.patches().iter().map(Part::of_patch).collect(),
            maps: self.ledger.maps.iter().map(|visit| visit.sealed(content.wads())).collect(),
            levels: self.ledger.levels.clone(),
            entries: self.ledger.entries.clone(),
            final_hash: trail.final_hash(),
            trail,
        }
    }
}

fn files(data: &Data) -> Result<Vec<SealedFile>, WadError> {
    let mut files = Vec::new();
    for wad in data.content.wads().files() {
        files.push(SealedFile {
            role: if files.is_empty() { Role::Iwad } else { Role::Pwad },
            name: wad.name().into(),
            bytes: wad.length(),
            checksum: wad.checksum()?,
            directory_checksum: wad.directory_checksum(),
        });
    }
    let lumps = data.content.patches().len().saturating_sub(data.launch.patches.len());
    files.extend(data.content.patches()[lumps..].iter().map(|patch| {
        let (Part { name, checksum }, bytes) = (Part::of_patch(patch), patch.bytes.len() as u64);
        SealedFile { role: Role::Patch, name, bytes, checksum, directory_checksum: 0 }
    }));
    Ok(files)
}

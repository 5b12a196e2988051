//! The file form for games that have none of their own. `docs/library.md` gives its bytes.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::{Failure, Fault, FileForm, Game, Tape, Trail, codec, verify};

const MAGIC: &[u8; 8] = b"TICTAPE\x1a";
const VERSION: u8 = 1;
const TIC_TAG: u8 = 1;
const INTERRUPTED: &[u8] = b"\0";
const FINISHED: &[u8] = b"\0THE END";

/// The file form for any game: the starting state, then each tic's input and hash.
///
/// [`Recording::load`] reads it.
#[derive(Clone, Copy, Debug)]
pub struct Native;

impl<G: Game> FileForm<G> for Native {
    fn header(&mut self, start: &G) -> Result<Vec<u8>, Fault> {
        let mut state = Vec::new();
        codec::append(start.state(), &mut state)?;
        // Some serde attributes write what bincode cannot read. Now is the time to hear of it.
        codec::take::<G::State>(&mut &state[..])
            .map_err(|cause| format!("the game's state could not be read back: {cause}"))?;
        Ok([&MAGIC[..], &[VERSION], &state, &Trail::hash_of(start).to_le_bytes()].concat())
    }

    fn encode(&mut self, input: &G::Input, bytes: &mut Vec<u8>) -> Result<G::Input, Fault> {
        bytes.push(TIC_TAG);
        let start = bytes.len();
        codec::append(input, bytes)?;
        Ok(codec::take(&mut &bytes[start..])?)
    }

    fn stepped(&mut self, _: &G, hash: u32, bytes: &mut Vec<u8>) {
        bytes.extend(hash.to_le_bytes());
    }

    fn interrupted_ending(&self) -> Vec<u8> {
        INTERRUPTED.to_vec()
    }

    fn ending(&mut self, _: &G, _: &Trail, body: &[u8]) -> Vec<u8> {
        [FINISHED, &crc32fast::hash(body).to_le_bytes()].concat()
    }
}

/// A recording could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", path.display())]
pub struct LoadError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong. Its kind is `InvalidData` when the contents are at fault.
    pub cause: io::Error,
}

/// A file in the [`Native`] form, read back.
pub struct Recording<G: Game> {
    /// The game at tic 0.
    pub start: G,
    /// One input for each step.
    pub inputs: Vec<G::Input>,
    /// The hash of every tic, as recorded.
    pub trail: Trail,
    /// Whether the recorder never finished the file. The tics that it holds are still good.
    pub interrupted: bool,
}

impl<G: Game> Recording<G> {
    /// Reads a recording. `game` brings the constant data, and the file replaces its state.
    pub fn load(path: impl AsRef<Path>, game: G) -> Result<Self, LoadError> {
        let path = path.as_ref();
        File::open(path)
            .and_then(|file| Self::read(file, game))
            .map_err(|cause| LoadError { path: path.to_owned(), cause })
    }

    fn read(mut file: impl Read, mut start: G) -> io::Result<Self> {
        let invalid = |cause| io::Error::new(io::ErrorKind::InvalidData, cause);
        let mut bytes = Vec::new();
        file.by_ref().take(MAGIC.len() as u64 + 1).read_to_end(&mut bytes)?;
        match bytes.strip_prefix(MAGIC) {
            Some([VERSION]) => file.read_to_end(&mut bytes)?,
            Some([_]) => return Err(invalid("it is from a newer release; upgrade to read it")),
            _ => return Err(invalid("it is not a recording")),
        };

        let finished = bytes
            .split_last_chunk()
            .and_then(|(rest, checksum)| Some((rest.strip_suffix(FINISHED)?, checksum)));
        if finished.is_some_and(|(body, sum)| crc32fast::hash(body).to_le_bytes() != *sum) {
            return Err(invalid("it is damaged (its checksum is wrong); use another copy"));
        }
        let body = finished.map_or(&bytes[..], |(body, _)| body);
        let mut rest = body.get(MAGIC.len() + 1..).unwrap_or_default();

        let misfit = || invalid("it is cut short, or from another game or version of this one");
        let (state, hash) = take_hashed(&mut rest).ok_or_else(misfit)?;
        start.restore(state);
        let (mut inputs, mut hashes) = (Vec::new(), vec![hash]);
        while let Some(mut tic) = rest.strip_prefix(&[TIC_TAG])
            && let Some((input, hash)) = take_hashed(&mut tic)
        {
            inputs.push(input);
            hashes.push(hash);
            rest = tic;
        }
        if finished.is_some() && !rest.is_empty() {
            return Err(misfit());
        }
        Ok(Self { start, inputs, trail: hashes.into(), interrupted: finished.is_none() })
    }

    /// Replays it and checks every tic. Returns the game as it ends.
    pub fn verify(&self) -> Result<G, Failure> {
        let mut game = self.start.clone();
        verify(&mut game, self.inputs.iter().cloned(), &self.trail, |_, _| {})?;
        Ok(game)
    }

    /// Makes it ready for a [`Playhead`](super::Playhead).
    pub fn into_tape(self) -> Tape<G>
    where
        G::Input: Send + Sync + 'static,
    {
        let Self { start, inputs, trail, .. } = self;
        Tape::new(start, inputs.len(), move |index| inputs[index].clone()).with_trail(trail)
    }
}

/// Reads a value and the hash that follows it.
fn take_hashed<T: serde::de::DeserializeOwned>(bytes: &mut &[u8]) -> Option<(T, u32)> {
    let value = codec::take(bytes).ok()?;
    let (hash, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some((value, u32::from_le_bytes(*hash)))
}

#[cfg(test)]
mod tests {
    use super::{
        super::{
            Recorder,
            toy::{self, Toy},
        },
        *,
    };

    fn recorded(start: Toy, inputs: &[u8]) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        let mut recorder = Recorder::create(folder.path().join("run"), start, Native).unwrap();
        inputs.iter().for_each(|input| recorder.step(input).unwrap());
        std::fs::read(recorder.finish().unwrap().path).unwrap()
    }

    fn read(bytes: &[u8]) -> io::Result<Recording<Toy>> {
        Recording::read(bytes, Toy::default())
    }

    #[test]
    fn a_recording_brings_its_own_start() {
        let recording = read(&recorded(toy::at(3), &[3, 4])).unwrap();
        assert!(!recording.interrupted);
        assert_eq!(recording.verify().unwrap(), toy::at(5));
    }

    #[test]
    fn version_one_keeps_its_bytes() {
        let pinned =
            b"TICTAPE\x1a\x01\x00\x96\x65\x3d\x99\x01\x07\xd2\x0c\x1f\xc6\0THE END\xde\x4d\x8e\x4d";
        assert_eq!(recorded(Toy::default(), &[7]), pinned);
        assert_eq!(read(pinned).unwrap().inputs, [7]);
    }

    #[test]
    fn a_file_cut_anywhere_after_its_header_gives_its_whole_tics() {
        let bytes = recorded(Toy::default(), &toy::inputs(10));
        let (header, tic) = (14, 6);
        for length in 0..bytes.len() {
            let Ok(recording) = read(&bytes[..length]) else {
                assert!(length < header);
                continue;
            };
            assert!(recording.interrupted);
            assert_eq!(recording.verify().unwrap(), toy::at(((length - header) / tic).min(10)));
        }
    }

    #[test]
    fn no_changed_bit_passes_for_a_finished_recording() {
        let bytes = recorded(Toy::default(), &toy::inputs(10));
        for bit in 0..bytes.len() * 8 {
            let mut damaged = bytes.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(read(&damaged).map_or(true, |recording| recording.interrupted));
        }
    }

    #[test]
    fn other_files_are_named_for_what_they_are() {
        let message = |bytes: &[u8]| read(bytes).err().unwrap().to_string();
        assert!(message(b"").contains("not a recording"));
        assert!(message(b"TICTAPE\x1a\x02").contains("newer release"));
        assert!(message(b"TICTAPE\x1a\x01").contains("cut short"));
    }
}

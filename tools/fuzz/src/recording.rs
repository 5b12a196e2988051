//! The library's own file form, for a game whose state holds values of every shape.

use std::collections::BTreeMap;
use std::fs;

use serde::{Deserialize, Serialize};
use tictape::replay::{Fault, Game, Native, Playhead, Recorder, Recording, diff};

use crate::Outcome;

pub const MAGIC: &[u8] = b"TICTAPE\x1a";
const FINISHED: &[u8] = b"THE END";

#[derive(Clone, Default, Serialize, Deserialize)]
struct Notebook {
    notes: Vec<Note>,
    counts: BTreeMap<String, u64>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Note {
    Blank,
    Word(String),
    Figures(Vec<f32>, Option<char>),
}

impl Game for Notebook {
    type Input = Note;
    type State = Self;

    fn step(&mut self, note: &Note) -> Result<(), Fault> {
        match note {
            Note::Word(word) => drop(self.counts.insert(word.clone(), self.notes.len() as u64)),
            _ => self.notes.push(note.clone()),
        }
        Ok(())
    }

    fn state(&self) -> &Self {
        self
    }

    fn restore(&mut self, state: Self) {
        *self = state;
    }
}

/// A finished file is given its checksum, so that changes get past it.
pub fn run(input: &[u8]) -> Outcome {
    let mut bytes = input.to_vec();
    if let Some((rest, checksum)) = bytes.split_last_chunk_mut()
        && let Some([body @ .., 0]) = rest.strip_suffix(FINISHED)
    {
        *checksum = crc32fast::hash(body).to_le_bytes();
    }
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, bytes)?;
    let recording = Recording::load(&file, Notebook::default())?;
    let (start, end) = (recording.start.clone(), recording.verify());
    let mut playhead = Playhead::new(recording.into_tape());
    playhead.seek(usize::MAX);
    diff(&start, playhead.game());
    Ok(end.map(drop)?)
}

pub fn seeds() -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let notes = [Note::Blank, Note::Word("é".into()), Note::Figures(vec![0.5, -1.0], Some('x'))];
    let start = Notebook { notes: notes.to_vec(), counts: [("a".into(), 1 << 40)].into() };
    let mut recorder = Recorder::create(folder.path().join("seed"), start, Native).unwrap();
    notes.iter().for_each(|note| recorder.step(note).unwrap());
    let finished = fs::read(recorder.finish().unwrap().path).unwrap();
    let interrupted = finished[..finished.len() - FINISHED.len() - 4].to_vec();
    vec![finished, interrupted]
}

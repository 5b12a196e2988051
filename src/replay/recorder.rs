//! Playing a game and writing it to disk as it goes.

use std::{
    fmt, io,
    mem::take,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use super::{Failure, Fault, Game, Trail, journal::Journal, verify::step_to};

/// How often new tics go to disk, and so about how much of a run a crash can cost.
const COMMIT_INTERVAL: Duration = Duration::from_millis(250);

/// The bytes of a recording: a header, something for each tic, and an ending.
///
/// [`Native`](super::Native) suits any game. Implement this to write an existing format.
pub trait FileForm<G: Game> {
    /// What comes before the first tic.
    fn header(&mut self, start: &G) -> Result<Vec<u8>, Fault>;

    /// Appends an input to `bytes`, and returns it as a reader will decode it.
    fn encode(&mut self, input: &G::Input, bytes: &mut Vec<u8>) -> Result<G::Input, Fault>;

    /// Sees the game after each step, with its hash in the trail, and may append more bytes.
    fn stepped(&mut self, _game: &G, _hash: u32, _bytes: &mut Vec<u8>) {}

    /// What follows the last tic on disk until the recording is finished. It is asked for at the
    /// start, and again at the first step after [`Recorder::form_mut`].
    ///
    /// A crash leaves this ending, perhaps with spare bytes after it that a reader must ignore.
    fn interrupted_ending(&self) -> Vec<u8>;

    /// What follows `body`, the header and all the tics, in a finished recording.
    fn ending(&mut self, game: &G, trail: &Trail, body: &[u8]) -> Vec<u8>;
}

/// A recording could not be written.
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    /// The file.
    pub path: PathBuf,
    /// What the system said.
    pub cause: Arc<io::Error>,
}

impl WriteError {
    fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: path.to_owned(), cause: cause.into() }
    }
}

/// A finished recording, on disk.
#[derive(Debug)]
pub struct Saved {
    /// The name that it got.
    pub path: PathBuf,
    /// The hash of every tic.
    pub trail: Trail,
}

/// A finished recording that could not be written, and is still whole in memory.
#[derive(thiserror::Error)]
#[error("{error}")]
pub struct Unsaved {
    /// What went wrong.
    pub error: WriteError,
    bytes: Vec<u8>,
    trail: Trail,
}

impl Unsaved {
    /// Writes it to a new file at `path`, or at the next free name.
    pub fn save_as(&self, path: impl AsRef<Path>) -> Result<Saved, WriteError> {
        let (path, _) = Journal::create(path.as_ref(), &self.bytes, &[])
            .map_err(|cause| WriteError::new(path.as_ref(), cause))?;
        Ok(Saved { path, trail: self.trail.clone() })
    }
}

impl fmt::Debug for Unsaved {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Unsaved").field("error", &self.error).finish_non_exhaustive()
    }
}

/// Steps a game and keeps its inputs and hashes in a file that survives a crash.
///
/// A thread does the writing, four times a second, so a slow disk never holds up a step. If a write
/// fails the run is kept in memory, [`Recorder::write_error`] says so, and the thread keeps trying.
/// A recorder that is dropped unfinished leaves an interrupted recording of every tic.
pub struct Recorder<G, F> {
    game: G,
    form: F,
    form_may_have_changed: bool,
    trail: Trail,
    path: PathBuf,
    fault: Option<Failure>,
    writer: Writer,
}

impl<G: Game, F: FileForm<G>> Recorder<G, F> {
    /// Starts a recording of `game` in a new file.
    ///
    /// No file is ever replaced: if `run.rec` exists, this takes `run-2.rec`, and so on.
    /// [`Recorder::path`] tells which.
    pub fn create(path: impl AsRef<Path>, game: G, mut form: F) -> Result<Self, WriteError> {
        let failed = |cause| WriteError::new(path.as_ref(), cause);
        let header = form.header(&game).map_err(io::Error::other).map_err(failed)?;
        let (path, journal) =
            Journal::create(path.as_ref(), &header, &form.interrupted_ending()).map_err(failed)?;
        Ok(Self::new(path, journal, game, form))
    }

    fn new(path: PathBuf, journal: Journal, game: G, form: F) -> Self {
        let mut trail = Trail::default();
        trail.push(&game);
        let writer = Writer::spawn(journal, form.interrupted_ending());
        Self { game, form, form_may_have_changed: false, trail, path, fault: None, writer }
    }

    /// Plays one input, as the file will give it back, and records it.
    ///
    /// An input that faults is left out, and no more are taken. What came before can be finished.
    pub fn step(&mut self, input: &G::Input) -> Result<(), Failure> {
        if self.fault.is_none() {
            self.fault = self.record(input).err();
        }
        self.fault.clone().map_or(Ok(()), Err)
    }

    fn record(&mut self, input: &G::Input) -> Result<(), Failure> {
        let tic = self.tic() + 1;
        let mut bytes = Vec::new();
        let decoded = self.form.encode(input, &mut bytes);
        let decoded = decoded.map_err(|cause| Failure::Fault { tic, cause: cause.into() })?;
        step_to(&mut self.game, &decoded, tic)?;
        let hash = self.trail.push(&self.game);
        self.form.stepped(&self.game, hash, &mut bytes);
        let ending = take(&mut self.form_may_have_changed).then(|| self.form.interrupted_ending());
        // Together, so that no tic reaches the disk under an ending that is out of date.
        let mailbox = &mut *lock(&self.writer.mailbox);
        mailbox.unwritten.extend(bytes);
        if let Some(ending) = ending {
            mailbox.ending = ending;
        }
        Ok(())
    }

    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The number of inputs recorded.
    pub fn tic(&self) -> usize {
        self.trail.tics()
    }

    /// The file being written.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file form, for telling it what belongs in the ending.
    pub fn form_mut(&mut self) -> &mut F {
        self.form_may_have_changed = true;
        &mut self.form
    }

    /// Why the latest write failed, until one succeeds. Cheap enough to ask every frame.
    pub fn write_error(&self) -> Option<WriteError> {
        let cause = lock(&self.writer.mailbox).error.clone()?;
        Some(WriteError { path: self.path.clone(), cause })
    }

    /// Writes the ending and waits until all of the file is on disk.
    pub fn finish(mut self) -> Result<Saved, Unsaved> {
        let mut journal = self.writer.stop().expect("the writing thread does not panic");
        let ending = self.form.ending(&self.game, &self.trail, &journal.body);
        match journal.commit(&ending) {
            Ok(()) => Ok(Saved { path: self.path, trail: self.trail }),
            Err(cause) => Err(Unsaved {
                error: WriteError::new(&self.path, cause),
                bytes: [journal.body, ending].concat(),
                trail: self.trail,
            }),
        }
    }
}

/// What passes between the game's thread and the writing thread.
#[derive(Default)]
struct Mailbox {
    unwritten: Vec<u8>,
    ending: Vec<u8>,
    error: Option<Arc<io::Error>>,
}

/// Locks data that is whole between any two statements, so that a panic elsewhere cannot spoil it.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Writer {
    mailbox: Arc<Mutex<Mailbox>>,
    /// Dropping the sender tells the thread to commit once more and end.
    thread: Option<(Sender<()>, JoinHandle<Journal>)>,
}

impl Writer {
    fn spawn(journal: Journal, ending: Vec<u8>) -> Self {
        let mailbox = Arc::new(Mutex::new(Mailbox { ending, ..Mailbox::default() }));
        let shared = Arc::clone(&mailbox);
        let (keep_going, stop) = mpsc::channel();
        let thread = thread::spawn(move || commit_until(&stop, journal, &shared));
        Self { mailbox, thread: Some((keep_going, thread)) }
    }

    fn stop(&mut self) -> Option<Journal> {
        let (keep_going, thread) = self.thread.take()?;
        drop(keep_going);
        thread.join().ok()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.stop();
    }
}

fn commit_until(stop: &Receiver<()>, mut journal: Journal, mailbox: &Mutex<Mailbox>) -> Journal {
    loop {
        let is_last = stop.recv_timeout(COMMIT_INTERVAL) != Err(RecvTimeoutError::Timeout);
        let ending = {
            let mailbox = &mut *lock(mailbox);
            journal.body.append(&mut mailbox.unwritten);
            mailbox.ending.clone()
        };
        if !journal.is_committed() {
            let error = journal.commit(&ending).err().map(Arc::new);
            lock(mailbox).error = error;
        }
        if is_last {
            return journal;
        }
    }
}

#[cfg(test)]
mod tests;

//! A growing file that is whole at every moment.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

/// Where a journal is kept: a file, or in tests one that fails on demand.
pub(super) trait Storage: Send + 'static {
    /// Writes, and waits until the bytes would survive a power cut.
    fn write_durably(&mut self, offset: usize, bytes: &[u8]) -> io::Result<()>;
    fn cut_to(&mut self, length: usize) -> io::Result<()>;
}

impl Storage for File {
    fn write_durably(&mut self, offset: usize, bytes: &[u8]) -> io::Result<()> {
        self.seek(SeekFrom::Start(offset as u64))?;
        self.write_all(bytes)?;
        self.sync_data()
    }

    fn cut_to(&mut self, length: usize) -> io::Result<()> {
        self.set_len(length as u64)
    }
}

/// A body that only grows, followed by an ending that each commit replaces.
pub(super) struct Journal {
    storage: Box<dyn Storage>,
    /// All of the body, committed or not.
    pub(super) body: Vec<u8>,
    committed_body: usize,
    committed_length: usize,
}

impl Journal {
    /// Writes a new file at `wanted`, or if that is taken at the first free numbered name.
    pub(super) fn create(wanted: &Path, body: &[u8], ending: &[u8]) -> io::Result<(PathBuf, Self)> {
        let (path, file) = create_at_free_name(wanted)?;
        // Tells other programs that the file is still growing, where the system has locks.
        file.try_lock().ok();
        let mut journal = Self::new(file, body);
        if let Err(cause) = journal.commit(ending) {
            drop(journal);
            fs::remove_file(&path).ok();
            return Err(cause);
        }
        // Makes the name durable too, on the systems that let a folder be synced.
        File::open(Path::new(".").join(&path).with_file_name("."))
            .and_then(|folder| folder.sync_all())
            .ok();
        Ok((path, journal))
    }

    pub(super) fn new(storage: impl Storage, body: &[u8]) -> Self {
        let storage = Box::new(storage);
        Self { storage, body: body.to_vec(), committed_body: 0, committed_length: 0 }
    }

    pub(super) fn is_committed(&self) -> bool {
        self.committed_body == self.body.len()
    }

    /// Puts the body on disk, with `ending` after it.
    ///
    /// The file grows first, and only then is the old ending overwritten, which needs no new room.
    /// So a crash or a full disk leaves the last commit, at worst with spare bytes after it.
    pub(super) fn commit(&mut self, ending: &[u8]) -> io::Result<()> {
        let fresh = [&self.body[self.committed_body..], ending].concat();
        let old_ending = self.committed_length - self.committed_body;
        let (in_place, growth) = fresh.split_at(old_ending.min(fresh.len()));
        if let Err(cause) = self.storage.write_durably(self.committed_length, growth) {
            self.storage.cut_to(self.committed_length).ok();
            return Err(cause);
        }
        if !in_place.is_empty() {
            self.storage.write_durably(self.committed_body, in_place)?;
        }
        let length = self.body.len() + ending.len();
        self.storage.cut_to(length)?;
        (self.committed_body, self.committed_length) = (self.body.len(), length);
        Ok(())
    }
}

/// Tries `run.lmp`, `run-2.lmp`, `run-3.lmp` and so on.
fn create_at_free_name(wanted: &Path) -> io::Result<(PathBuf, File)> {
    // A folder or a device is a mistake, not a name that is taken.
    let is_special = fs::metadata(wanted).is_ok_and(|found| !found.is_file());
    let Some(stem) = wanted.file_stem().filter(|_| !is_special) else {
        return Err(io::Error::other("it is not an ordinary file; give the name of a new one"));
    };
    let mut path = wanted.to_owned();
    let mut number = 1_u64;
    loop {
        match File::create_new(&path) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => number += 1,
            outcome => return Ok((path, outcome?)),
        }
        let mut name = stem.to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = wanted.extension() {
            name.push(".");
            name.push(extension);
        }
        path.set_file_name(name);
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::sync::{Arc, Mutex};

    use super::*;

    /// A disk of limited size that remembers what it held after every write.
    #[derive(Default)]
    pub(in crate::replay) struct Disk {
        pub(in crate::replay) bytes: Vec<u8>,
        pub(in crate::replay) room: usize,
        history: Vec<Vec<u8>>,
    }

    impl Disk {
        pub(in crate::replay) fn with_room(room: usize) -> Arc<Mutex<Self>> {
            Arc::new(Mutex::new(Self { room, ..Self::default() }))
        }
    }

    impl Storage for Arc<Mutex<Disk>> {
        fn write_durably(&mut self, offset: usize, bytes: &[u8]) -> io::Result<()> {
            let disk = &mut *self.lock().unwrap();
            let end = (offset + bytes.len()).min(disk.room);
            disk.bytes.resize(disk.bytes.len().max(end), 0);
            disk.bytes[offset..end].copy_from_slice(&bytes[..end - offset]);
            disk.history.push(disk.bytes.clone());
            if end - offset < bytes.len() { Err(ErrorKind::StorageFull.into()) } else { Ok(()) }
        }

        fn cut_to(&mut self, length: usize) -> io::Result<()> {
            self.lock().unwrap().bytes.truncate(length);
            Ok(())
        }
    }

    #[test]
    fn a_crash_or_a_full_disk_at_any_write_leaves_a_whole_commit() {
        for room in 8..30 {
            let disk = Disk::with_room(room);
            let mut journal = Journal::new(Arc::clone(&disk), b"head");
            let mut commits = Vec::new();
            for more in ["", "a", "bbbbbbbbbb", "cc", "dddd"] {
                journal.body.extend(more.bytes());
                if journal.commit(b"|end").is_ok() {
                    commits.push([&journal.body[..], b"|end"].concat());
                }
            }
            let disk = disk.lock().unwrap();
            assert_eq!(Some(&disk.bytes), commits.last());
            for moment in &disk.history {
                assert!(commits.iter().any(|commit| moment.starts_with(commit)), "{moment:?}");
            }
        }
    }

    #[test]
    fn a_shorter_ending_leaves_nothing_of_the_longer() {
        let disk = Disk::with_room(100);
        let mut journal = Journal::new(Arc::clone(&disk), b"head");
        journal.commit(b"|unfinished").unwrap();
        journal.commit(b"|end").unwrap();
        assert_eq!(disk.lock().unwrap().bytes, b"head|end");
    }

    #[test]
    fn an_existing_file_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let wanted = folder.path().join("e1.m1.lmp");
        for (body, name) in [("one", "e1.m1.lmp"), ("two", "e1.m1-2.lmp"), ("3", "e1.m1-3.lmp")] {
            let (path, _) = Journal::create(&wanted, body.as_bytes(), b"").unwrap();
            assert_eq!(path, folder.path().join(name));
        }
        assert_eq!(fs::read(wanted).unwrap(), b"one");
    }

    #[test]
    fn a_folder_or_a_special_file_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let refusal = |path: &Path| Journal::create(path, b"", b"").err().unwrap().to_string();
        assert!(refusal(folder.path()).contains("not an ordinary file"));
        #[cfg(unix)]
        {
            let special = folder.path().join("special");
            std::os::unix::net::UnixDatagram::bind(&special).unwrap();
            assert!(refusal(&special).contains("not an ordinary file"));
        }
    }
}

use std::fs;

use super::*;
use crate::replay::{
    journal::tests::Disk,
    toy::{FATAL, Toy},
    verify,
};

/// Stores an input in one byte, rounded down to a multiple of five.
struct Lossy;

impl FileForm<Toy> for Lossy {
    fn header(&mut self, _: &Toy) -> Result<Vec<u8>, Fault> {
        Ok(b"<".to_vec())
    }

    fn encode(&mut self, input: &u8, bytes: &mut Vec<u8>) -> Result<u8, Fault> {
        bytes.push(input / 5);
        Ok(input / 5 * 5)
    }

    fn interrupted_ending(&self) -> Vec<u8> {
        b"?".to_vec()
    }

    fn ending(&mut self, _: &Toy, _: &Trail, _: &[u8]) -> Vec<u8> {
        b">".to_vec()
    }
}

fn on_disk_with_room(room: usize) -> (Recorder<Toy, Lossy>, Arc<Mutex<Disk>>) {
    let disk = Disk::with_room(room);
    let mut journal = Journal::new(Arc::clone(&disk), b"<");
    journal.commit(b"?").unwrap();
    let mut recorder = Recorder::new("run".into(), journal, Toy::default(), Lossy);
    recorder.step(&7).unwrap();
    recorder.step(&14).unwrap();
    (recorder, disk)
}

fn wait_until(condition: impl Fn() -> bool) {
    let came_true = (0..3000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        condition()
    });
    assert!(came_true);
}

#[test]
fn the_game_is_played_with_the_input_that_the_file_holds() {
    let (recorder, disk) = on_disk_with_room(100);
    let saved = recorder.finish().unwrap();
    assert_eq!(lock(&disk).bytes, b"<\x01\x02>");
    verify(&mut Toy::default(), [5, 10], &saved.trail, |_, _| {}).unwrap();
}

#[test]
fn a_dropped_recorder_leaves_every_tic() {
    let (recorder, disk) = on_disk_with_room(100);
    drop(recorder);
    assert_eq!(lock(&disk).bytes, b"<\x01\x02?");
}

#[test]
fn a_fault_ends_the_recording_at_the_tic_before() {
    let (mut recorder, disk) = on_disk_with_room(100);
    assert_eq!(recorder.step(&FATAL).unwrap_err().tic(), 3);
    assert_eq!(recorder.step(&0).unwrap_err().tic(), 3);
    assert_eq!(recorder.finish().unwrap().trail.tics(), 2);
    assert_eq!(lock(&disk).bytes, b"<\x01\x02>");
}

#[test]
fn a_full_disk_is_reported_and_caught_up_with_when_there_is_room() {
    let (recorder, disk) = on_disk_with_room(2);
    wait_until(|| recorder.write_error().is_some());
    assert_eq!(recorder.write_error().unwrap().cause.kind(), io::ErrorKind::StorageFull);
    lock(&disk).room = 100;
    wait_until(|| recorder.write_error().is_none());
    assert_eq!(lock(&disk).bytes, b"<\x01\x02?");
}

#[test]
fn a_run_that_does_not_fit_can_be_saved_elsewhere() {
    let (recorder, disk) = on_disk_with_room(2);
    let unsaved = recorder.finish().unwrap_err();
    assert_eq!(lock(&disk).bytes, b"<?");
    let folder = tempfile::tempdir().unwrap();
    let saved = unsaved.save_as(folder.path().join("rescued")).unwrap();
    assert_eq!(fs::read(saved.path).unwrap(), b"<\x01\x02>");
}

#[test]
fn an_unwritable_place_is_reported_before_play() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("missing/run");
    let error = Recorder::create(&path, Toy::default(), Lossy).err().unwrap();
    assert_eq!((error.path, error.cause.kind()), (path, io::ErrorKind::NotFound));
}

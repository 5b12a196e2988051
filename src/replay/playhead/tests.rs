use std::sync::{
    atomic::{AtomicUsize, Ordering::Relaxed},
    mpsc,
};

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::replay::{
    Trail,
    toy::{self, FATAL, Toy},
};

const TICS: usize = 3000;

/// A tape with shortcuts, one of them wrong, whose input 1500 is `middle`.
fn tape(middle: u8) -> Tape<Toy> {
    let input_at = move |index| if index == 1500 { middle } else { toy::input(index) };
    Tape::new(Toy::default(), TICS, input_at)
        .with_trail(toy::trail(TICS))
        .with_shortcut(2000, || Some(toy::at(2000)))
        .with_shortcut(700, || Some(toy::at(700)))
        .with_shortcut(1200, || Some(toy::at(5)))
}

/// A tape, and the number of steps that have been played from it.
fn counting_tape(tics: usize) -> (Tape<Toy>, impl Fn() -> usize) {
    let steps = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&steps);
    let tape = Tape::new(Toy::default(), tics, move |index| {
        counter.fetch_add(1, Relaxed);
        toy::input(index)
    });
    (tape, move || steps.swap(0, Relaxed))
}

fn finish_index(playhead: &Playhead<Toy>) {
    while !playhead.progress().done {
        std::thread::sleep(Duration::from_millis(1));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_seeks_and_steps_land_on_the_hash_of_straight_play(
        budget in prop::option::of(0..5000_usize),
        moves in prop::collection::vec((0..6, 0..TICS + 100), 1..60),
    ) {
        let (tape, straight) = (tape(toy::input(1500)), toy::trail(TICS));
        let mut playhead = match budget {
            Some(budget) => Playhead::indexed(tape, budget, |_, _| {}),
            None => Playhead::new(tape),
        };
        for (kind, amount) in moves {
            let from = playhead.tic();
            let nearby = (from + amount % 100).saturating_sub(70);
            let expected = match kind {
                0 => { playhead.step(); from + 1 }
                1 | 2 => { playhead.step_back(); from.saturating_sub(1) }
                3 => { playhead.seek(nearby); nearby }
                4 => { while !playhead.seek_within(amount, Duration::ZERO) {} amount }
                _ => { playhead.seek(amount); amount }
            };
            prop_assert_eq!(playhead.tic(), expected.min(TICS));
            prop_assert_eq!(Trail::hash_of(playhead.game()), straight.hashes()[playhead.tic()]);
            prop_assert!(playhead.progress().bytes <= budget.unwrap_or(0));
        }
    }
}

#[test]
fn reverse_play_replays_a_few_tics_for_each_step() {
    let (tape, steps) = counting_tape(10_000);
    let mut playhead = Playhead::new(tape);
    playhead.seek(10_000);
    while playhead.step_back() {}
    assert!(steps() < 10_000 * 20);
}

#[test]
fn keyframes_and_shortcuts_spare_the_replay_from_the_start() {
    let (tape, steps) = counting_tape(TICS);
    let mut playhead = Playhead::indexed(tape, 1 << 20, |_, _| {});
    finish_index(&playhead);
    assert_eq!(steps(), TICS);
    playhead.seek(2900);
    assert!(steps() < 1000);

    let (tape, steps) = counting_tape(TICS);
    let tape = tape.with_trail(toy::trail(TICS)).with_shortcut(2000, || Some(toy::at(2000)));
    Playhead::new(tape).seek(2900);
    assert_eq!(steps(), 900);
}

#[test]
fn a_shortcut_past_a_desync_is_given_up_once_the_index_finds_it() {
    let (release, held) = mpsc::channel::<()>();
    let mut playhead = Playhead::indexed(tape(0), 1 << 20, move |_, _| _ = held.recv());
    playhead.seek(2500);
    assert_eq!(playhead.in_sync(), Some(true));
    drop(release);
    finish_index(&playhead);
    assert_eq!(playhead.progress().desync, Some(1501));
    playhead.step();
    assert_eq!((playhead.tic(), playhead.in_sync()), (2501, Some(false)));
}

#[test]
fn a_fault_ends_the_tape_at_the_last_whole_tic() {
    let mut playhead = Playhead::new(tape(FATAL));
    assert_eq!(playhead.seek(1800), 1500);
    assert_eq!(playhead.game(), &toy::at(1500));
    assert!(!playhead.step());
    assert_eq!(playhead.fault().unwrap().tic(), 1501);

    let playhead = Playhead::indexed(tape(FATAL), 1 << 20, |_, _| {});
    finish_index(&playhead);
    assert_eq!(playhead.last_tic(), 1500);
}

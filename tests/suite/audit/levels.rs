//! The level entries in a seal, which let levels be checked at once and must not be trusted.

use tictape::doom::audit::{self, AuditError, Checks, Verdict};
use tictape::doom::game::Game;
use tictape::replay::{Playhead, Trail, trail_of};

use super::*;

/// Where the seal holds the entry to MAP02, and that entry's tic.
fn first_entry(Loaded { demo, data, .. }: &Loaded) -> (std::ops::Range<usize>, usize) {
    let mut game = Game::new(data.content.clone(), demo.options()).unwrap();
    let mut inputs = demo.inputs();
    let entry = inputs.find_map(|input| game.play(&input).ok().and(game.entry())).unwrap();
    let bytes = bincode::serde::encode_to_vec(&entry, bincode::config::legacy()).unwrap();
    let seal = demo.footer().lump(SEAL).unwrap();
    let start = seal.windows(bytes.len()).position(|window| window == bytes).unwrap();
    (start..start + bytes.len(), entry.tic())
}

#[test]
fn the_first_bad_tic_is_the_same_on_any_number_of_threads() {
    let sandbox = sealed();
    let (_, entry_tic) = first_entry(&sandbox.loaded("run.lmp"));
    for tic in [1100, 800, entry_tic + 1, 30] {
        sandbox.turned("run.lmp", tic);
        let [one, many] = [1, 4].map(|jobs| sandbox.object(&format!("verify run.lmp -j {jobs}")));
        assert_eq!((&one["first_bad_tic"], &one), (&tic.into(), &many));
    }
}

#[test]
fn a_forged_entry_neither_passes_nor_panics_even_with_hashes_to_match() {
    let sandbox = sealed();
    let loaded = sandbox.loaded("run.lmp");
    let ((entry, tic), Loaded { demo, data, .. }) = (first_entry(&loaded), loaded);
    let trail = audit::Seal::of(&demo).unwrap().unwrap().trail;
    let mut played = 0;
    for (place, mask) in entry.clone().flat_map(|place| [(place, 1), (place, 0x7f)]) {
        let forgery = forged(&demo, |seal| seal[place] ^= mask);
        let result = audit::verify(&forgery, &data, &Checks::default());
        assert!(matches!(result, Err(AuditError::Seal(_))), "{place}: {result:?}");

        // A forger who rewrites the hashes too gets the engine to play on from the entry.
        let bytes = &forgery.footer().lump(SEAL).unwrap()[entry.clone()];
        let decoded = bincode::serde::decode_from_slice(bytes, bincode::config::legacy());
        let Ok((entry, _)): Result<(tictape::doom::game::LevelEntry, _), _> = decoded else {
            continue;
        };
        if entry.is_sound(data.content.rules()) && entry.tic() == tic {
            let mut game = Game::entering(data.content.clone(), demo.options(), entry);
            let own = trail_of(&mut game, demo.inputs().skip(tic).take(80), |_, _| {});
            played += usize::from(own.is_ok_and(|own| own.hashes()[0] != trail.hashes()[tic]));
        }
    }
    assert!(played > 200, "{played}");
    let forgery = forged(&demo, |seal| seal[entry.start + 15] ^= 1).to_bytes();
    sandbox.write("run.lmp", forgery).run("verify run.lmp").expect(2, "its record of the levels");
}

#[test]
fn an_edit_that_changes_nothing_passes_with_a_note() {
    let sandbox = sealed();
    let (_, entry_tic) = first_entry(&sandbox.loaded("run.lmp"));
    let Loaded { demo, data, .. } = sandbox.turned("run.lmp", entry_tic - 1).loaded("run.lmp");
    let report = audit::verify(&demo, &data, &Checks::default()).unwrap();
    assert!(matches!(report.verdict, Verdict::Ok));
    assert_eq!(report.notes, ["the inputs were edited, but play is the same"]);
}

#[test]
fn a_seek_by_way_of_an_entry_lands_on_the_sealed_state() {
    let Loaded { demo, data, .. } = sealed().loaded("run.lmp");
    let trail = audit::Seal::of(&demo).unwrap().unwrap().trail;
    let mut playhead = Playhead::new(audit::tape(demo, &data).unwrap());
    for tic in [1100, 400, TICS, 0] {
        playhead.seek(tic);
        assert_eq!(Trail::hash_of(playhead.game()), trail.hashes()[tic]);
    }
}

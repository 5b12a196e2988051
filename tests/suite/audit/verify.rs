use tictape::doom::audit::{self, Checks, Seal, Verdict};
use tictape::doom::game::{Game, GameError, trace};
use tictape::doom::setup::Data;
use tictape::replay::Trail;

use super::*;

#[test]
fn one_turn_byte_fails_at_the_tic_where_the_traces_first_differ() {
    let sandbox = sealed();
    let [old, new] = ["run.lmp", "edited.lmp"]
        .map(|name| sandbox.turned("edited.lmp", 500).run(&format!("trace {name}")).out);
    let first = old.lines().zip(new.lines()).position(|(old, new)| old != new);
    assert_eq!(first, Some(500));
    let run = sandbox.run("verify edited.lmp");
    run.expect(1, "tic 500 (0:14.29), ").expect(1, " into MAP02: the inputs were edited\n");
    run.expect(1, "watch it: tictape play edited.lmp --from 395\n");
    let object = sandbox.object("verify edited.lmp");
    assert_eq!((&object["first_bad_tic"], &object["cause"]), (&500.into(), &"inputs".into()));
}

fn trace_of(demo: &Demo, data: &Data) -> Result<Vec<trace::Line>, GameError> {
    let mut game = Game::new(data.content.clone(), demo.options())?;
    demo.inputs().map(|input| game.play(&input).map(|()| trace::Line::of(&game))).collect()
}

#[test]
fn no_one_bit_edit_that_shows_in_the_trace_gets_past_its_tic() {
    let sandbox = sealed();
    let (Loaded { data, demo, .. }, whole) = (sandbox.loaded("run.lmp"), sandbox.read("run.lmp"));
    let (original, mut shown) = (trace_of(&demo, &data).unwrap(), 0);
    for bit in (0..32 * TICS).step_by(191) {
        let mut bytes = whole.clone();
        bytes[Header::SIZE + bit / 8] ^= 1 << (bit % 8);
        let edited = Demo::parse(&bytes).unwrap();
        let trace = trace_of(&edited, &data).unwrap();
        let Some(index) = (0..TICS).find(|&index| trace.get(index) != original.get(index)) else {
            continue;
        };
        let verdict = audit::verify(&edited, &data, &Checks::default()).unwrap().verdict;
        let Verdict::Desync(desync) = verdict else { panic!("bit {bit}: {verdict:?}") };
        assert!((bit / 32 + 1..=index + 1).contains(&desync.at.tic), "bit {bit}: {desync:?}");
        assert_eq!(desync.cause.name(), "inputs");
        shown += 1;
    }
    assert!(shown > 100, "{shown}");
}

#[test]
fn a_one_bit_edit_of_a_map_that_shows_in_the_trace_is_blamed_on_its_lump() {
    const WAD_HEADER_BYTES: usize = 12;
    const BITS_PER_LUMP: usize = 20;
    let sandbox = sealed();
    let (Loaded { data, demo, .. }, whole) = (sandbox.loaded("run.lmp"), sandbox.read("maps.wad"));
    let (original, mut shown) = (trace_of(&demo, &data).unwrap(), 0);
    let mut start = WAD_HEADER_BYTES;
    for (name, lump) in corridor(52).lumps() {
        for bit in (0..BITS_PER_LUMP).filter_map(|step| (step * 131).checked_rem(8 * lump.len())) {
            let mut bytes = whole.clone();
            bytes[start + bit / 8] ^= 1 << (bit % 8);
            let data = sandbox.write("maps.wad", bytes).loaded("run.lmp").data;
            let verdict = audit::verify(&demo, &data, &Checks::default()).map(|all| all.verdict);
            let Ok(trace) = trace_of(&demo, &data) else {
                assert!(!matches!(verdict, Ok(Verdict::Ok)), "{name} bit {bit}");
                continue;
            };
            let Some(index) = (0..TICS).find(|&index| trace[index] != original[index]) else {
                continue;
            };
            let Ok(Verdict::Desync(desync)) = verdict else { panic!("{name} {bit}: {verdict:?}") };
            assert!(desync.at.tic <= index + 1, "{name} bit {bit}: {desync:?}");
            assert_eq!(desync.cause.data, [format!("MAP01 {name} in maps.wad")]);
            shown += 1;
        }
        start += lump.len();
    }
    assert!(shown > 20, "{shown}");
}

#[test]
fn a_demo_that_was_cut_lengthened_or_given_another_header_fails() {
    let sandbox = sealed();
    let (mut shorter, mut longer) = (sandbox.demo("run.lmp"), sandbox.demo("run.lmp"));
    shorter.truncate(700);
    longer.push(&Default::default());
    let mut no_monsters = sandbox.read("run.lmp");
    no_monsters[7] = 1;
    for (bytes, tic, message) in [
        (shorter.to_bytes(), 701, "the inputs were edited (700 tics, sealed with 1200)"),
        (longer.to_bytes(), 1201, "the inputs were edited (1201 tics, sealed with 1200)"),
        (no_monsters, 0, "the start of MAP01: the inputs were edited (in the header)"),
    ] {
        let run = sandbox.write("edited.lmp", bytes).run("verify edited.lmp");
        run.expect(1, &format!("first differs at tic {tic} ")).expect(1, message);
    }
}

#[test]
fn changed_data_is_named() {
    let sandbox = sealed();
    sandbox.write("maps.wad", maps(|map| map.things[IMP].x += 8).bytes());
    let run = sandbox.run("verify run.lmp");
    run.expect(1, "into MAP02: the data differs: MAP02 THINGS in maps.wad\n");
    run.expect(1, "the run still reaches its 3 exits, with the same times and counts");
    sandbox.run("verify run.lmp --file none").expect(1, "differs: maps.wad is not loaded; MAP01 ");
    sandbox.write("maps.wad", maps(|_| {}).bytes());
}

#[test]
fn with_the_same_inputs_and_data_the_engine_is_blamed() {
    let (sandbox, mut art) = (sealed(), maps(|_| {}).bytes());
    let mut demo = sandbox.demo("run.lmp");
    let mut hashes = Seal::of(&demo).unwrap().unwrap().trail.hashes().to_vec();
    hashes[900] ^= 1;
    let final_hash = Trail::from(hashes).final_hash().to_le_bytes();
    demo = forged(&demo, |seal| {
        let (before, last) = seal.split_last_chunk_mut().unwrap();
        before[before.len() - 4 * (TICS + 1 - 900)] ^= 1;
        *last = final_hash;
    });
    let place = art.windows(3).position(|window| window == b"art").unwrap();
    art[place] = b'A';
    let run =
        sandbox.write("run.lmp", demo.to_bytes()).write("maps.wad", art).run("verify run.lmp");
    run.expect(1, "tic 900").expect(1, "so the engine or platform differs");
}

#[test]
fn changes_that_leave_play_alone_pass_with_a_note() {
    let sandbox = sealed();
    assert!(!sandbox.run("verify run.lmp").out.contains("note"));
    let mut repainted = sandbox.read("maps.wad");
    let place = repainted.windows(3).position(|window| window == b"art").unwrap();
    repainted[place] = b'A';
    for (name, bytes, note) in [
        ("new.wad", sandbox.read("maps.wad"), "maps.wad is now named new.wad"),
        ("maps.wad", repainted, "maps.wad"),
        ("maps.wad", maps(|_| {}).lump("D_RUNNIN", *b"music").bytes(), "maps.wad"),
        ("maps.wad", maps(|map| map.things[IMP].flags ^= 1).bytes(), "MAP02 THINGS in maps.wad"),
    ] {
        let run = sandbox.write(name, bytes).run(&format!("verify run.lmp --file {name}"));
        run.expect(0, &format!("note: the data changed, but play did not: {note}\n"));
    }
}

#[test]
fn outcome_passes_while_levels_end_as_they_did() {
    let sandbox = sealed();
    let outcome = |wad: Wad| sandbox.write("maps.wad", wad.bytes()).run("verify run.lmp --outcome");
    outcome(maps(|map| map.things[IMP].x += 8)).expect(0, "the outcome is the same, but play");
    outcome(maps(|map| map.things[BONUS].y = 8)).expect(1, "MAP02 items 0/1, was 1/1");
    outcome(maps(|map| map.things[0].x += 200)).expect(1, "its 3 exits: MAP02 time 0:");
    outcome(maps(|map| *map = corridor(0)))
        .expect(1, "only 1 of its 3 exits: MAP02 is not finished");
}

#[test]
fn a_final_hash_stands_in_for_a_seal() {
    let hash = sealed().object("verify run.lmp")["hash"].as_str().unwrap().to_uppercase();
    let sandbox = unsealed();
    let verify = |arguments: String| sandbox.run(&format!("verify {DATA} {arguments}"));
    verify(format!("run.lmp --hash {hash} --stress")).expect(0, "every rollback replayed the same");
    sandbox.turned("edited.lmp", 5);
    verify(format!("edited.lmp --hash {hash}")).expect(1, "its final hash is not");
    verify("run.lmp --hash 12".into()).expect(2, "16 hexadecimal digits");
}

#[test]
fn missing_and_damaged_data_is_an_error_and_no_desync() {
    let sandbox = sealed();
    sandbox.write("maps.wad", maps(|map| map.lines[0].ends[0] = 999).bytes());
    let run = sandbox.run("verify run.lmp");
    run.expect(2, "MAP02 in maps.wad cannot be played");
    run.expect(2, "the data differs: MAP02 LINEDEFS in maps.wad\n");
    std::fs::remove_file(sandbox.path("maps.wad")).unwrap();
    sandbox.run("verify run.lmp").expect(2, "run.lmp: cannot find the PWAD maps.wad");
}

#[test]
fn a_patch_is_data_too() {
    let sandbox = sealed();
    sandbox.write("a.deh", "Patch File for DeHackEd v3.0\n\nThing 12\nHit points = 1\n");
    sandbox.run("verify run.lmp --deh a.deh").expect(1, "the data differs: a.deh is new\n");
    sandbox
        .run("diff run.lmp --against-deh a.deh")
        .expect(1, "imp 2 at (128, 448): health 60, was 1");
    sandbox.write("a.deh", "Patch File for DeHackEd v3.0\n\nFrame 817\nDuration = 9\n");
    sandbox.run("diff run.lmp --against-deh a.deh").expect(1, "(512, 128): tics 6, was 9");
}

#[test]
fn a_demo_that_cannot_be_played_is_neither_judged_nor_sealed() {
    let (sandbox, mut lost) = (unsealed(), run_of(TICS).to_bytes());
    lost[3] = 77;
    let patch = "Patch File for DeHackEd v3.0\n\nFrame 817\nDuration = 0\nNext frame = 817\n";
    sandbox.write("lost.lmp", lost).write("loop.deh", patch);
    for command in ["verify", "seal"] {
        let run = |arguments: &str| sandbox.run(&format!("{command} {arguments} {DATA}"));
        run("lost.lmp").expect(2, "lost.lmp: there is no MAP77");
        run("run.lmp --deh loop.deh").expect(2, "run.lmp: ").expect(2, "state 817 loops");
    }
    assert_eq!(sandbox.read("run.lmp"), run_of(TICS).to_bytes());
}

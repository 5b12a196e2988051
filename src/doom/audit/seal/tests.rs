//! Version 1 of the seal, written out from `docs/format.md`. These bytes must always be read.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;

fn words(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(i32::to_le_bytes).collect()
}

fn count(length: u64) -> Vec<u8> {
    length.to_le_bytes().into()
}

fn text(text: &str) -> Vec<u8> {
    [count(text.len() as u64), text.into()].concat()
}

#[rustfmt::skip]
fn player() -> Vec<u8> {
    [
        words([1]), vec![0, 0], words(1..=11),
        vec![1], vec![1, 1, 0, 0, 0, 0, 0, 0, 1], vec![1, 0, 0], vec![0, 0, 1], words(12..=17),
        words([8]), vec![1], words([2]), vec![18, 0], words([19]), vec![20, 0], words(21..=33),
        vec![2, 1, 0], words(34..=37),
    ].concat()
}

#[rustfmt::skip]
fn payload() -> Vec<u8> {
    let header = vec![109, 3, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0];
    let file = [words([1]), text("hr.wad"), count(1000), words([0x11, 0x22])].concat();
    let patch = [text("a.deh"), words([0x33])].concat();
    let map = [vec![1, 2], count(1), text("THINGS"), words([0x44])].concat();
    let level = [vec![1, 2], words([70]), vec![1], words([9, 8, 7]), words(1..=28)].concat();
    let entry = [
        words([2]), vec![200, 1, 2, 9, 0], player().repeat(4), [1, 0, 2, 0, 90, 0, 1].repeat(4),
        words([64]), vec![1, 0, 1],
    ].concat();
    [
        text("tictape 0.1.0"), words([5]), vec![3, 0, 1], words([0x55]), header, words([0x66]),
        count(1), file, count(1), patch, count(1), map, count(1), level, count(1), entry,
        count(3), words([1, 2, 3]), count(0x4621_364d_d0a6_6f0f),
    ].concat()
}

fn lump(version: i32, payload: &[u8]) -> Vec<u8> {
    let guarded = [b"TICSEAL\x1a", &words([version])[..], payload].concat();
    [&guarded[..], &crc32fast::hash(&guarded).to_le_bytes()].concat()
}

#[test]
fn version_one_is_read_and_written_as_documented() {
    let bytes = lump(1, &payload());
    let seal = Seal::decode(&bytes).unwrap();
    assert_eq!(seal.to_bytes(), bytes);
    assert_eq!(seal.aids.names().collect::<Vec<_>>(), ["take-over", "slow motion"]);
    assert_eq!((seal.complevel, seal.solo_net, seal.spechit), (3, false, Some(0x55)));
    assert_eq!((seal.input_checksum, seal.trail.hashes()), (0x66, &[1, 2, 3][..]));
    let file = json!({
        "role": "pwad", "name": "hr.wad", "bytes": 1000, "checksum": 0x11, "directory_checksum": 0x22
    });
    assert_eq!(json!(seal.files[0]), file);
    assert_eq!((&*seal.patches[0].name, &*seal.maps[0].lumps[0].name), ("a.deh", "THINGS"));
    let level = seal.levels[0];
    assert_eq!((level.map.to_string(), level.tics, level.secret_exit), ("E1M2".into(), 70, true));
    assert_eq!(json!(level.totals), json!({ "kills": 9, "items": 8, "secrets": 7 }));
    let score = json!({ "kills": 8, "items": 9, "secrets": 10, "frags": [11, 12, 13, 14] });
    assert_eq!(json!(level.scores[1]), score);
}

#[test]
fn a_level_entry_is_read_as_documented() {
    let mut entry = json!(Seal::decode(&lump(1, &payload())).unwrap().entries[0]);
    let [players, starts] = ["players", "starts"].map(|key| entry[key].take());
    let (yes, no) = (true, false);
    let campaign = json!({
        "tic": 2, "random": { "cursor": 200 }, "map": { "episode": 1, "number": 2 }, "next_map": 9,
        "paused": no, "players": null, "starts": null, "attack_range": 64, "on_ground": yes,
        "cube_parity": no, "counts_frags": yes,
    });
    let player = json!({
        "life": "Dead", "body": null, "attacker": null, "health": 1, "armor": 2, "armor_class": 3,
        "ammo": [4, 5, 6, 7], "max_ammo": [8, 9, 10, 11], "backpack": yes,
        "weapons": [yes, yes, no, no, no, no, no, no, yes], "keycards": [yes, no, no],
        "skull_keys": [no, no, yes], "powers": [12, 13, 14, 15, 16, 17], "weapon": "SuperShotgun",
        "next_weapon": "Shotgun", "sprites": [{ "state": 18, "tics": 19 }, { "state": 20, "tics": 21 }],
        "weapon_offset": { "x": 22, "y": 23 }, "kills": 24, "items": 25, "secrets": 26,
        "frags": [27, 28, 29, 30], "view_z": 31, "damage_flash": 32, "pickup_flash": 33,
        "gun_light": 2, "fire_held": yes, "use_held": no, "repeat_shots": 34, "eye_height": 35,
        "eye_speed": 36, "bob": 37,
    });
    assert_eq!((entry, &players[3]), (campaign, &player));
    assert_eq!(starts[3], json!({ "x": 1, "y": 2, "degrees": 90, "ambush": yes }));
}

#[test]
fn every_flipped_bit_and_every_cut_is_damage() {
    let bytes = lump(1, &payload());
    for place in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[place] ^= 1 << (place % 8);
        assert!(matches!(Seal::decode(&flipped), Err(SealError::Damaged(_))), "{place}");
        assert!(matches!(Seal::decode(&bytes[..place]), Err(SealError::Damaged(_))), "{place}");
    }
    assert_eq!(Seal::decode(&lump(2, b"anything")), Err(SealError::Newer(2)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn nonsense_under_a_good_checksum_is_refused_or_read_exactly(place: usize, byte: u8) {
        let mut payload = payload();
        let place = place % payload.len();
        payload[place] = byte;
        let bytes = lump(1, &payload);
        if let Ok(seal) = Seal::decode(&bytes) {
            prop_assert_eq!(seal.to_bytes(), bytes);
        }
    }
}

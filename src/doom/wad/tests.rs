use super::*;

fn wad(name: &str, lumps: &[(&str, &[u8])]) -> Wad {
    let mut builder = WadBuilder::default();
    for (name, bytes) in lumps {
        builder.lump(name, bytes);
    }
    Wad::from_bytes(name, builder.pwad()).unwrap()
}

fn describe(wads: &Wads, lumps: impl IntoIterator<Item = LumpId>) -> Vec<String> {
    lumps.into_iter().map(|id| format!("{}:{}", wads.file_name(id), wads.name(id))).collect()
}

#[test]
fn names_ignore_case_and_junk_after_the_nul() {
    assert_eq!(Name::from_bytes(*b"map01\0xy"), Name::new("MAP01"));
    assert_eq!(Name::new("longer than eight").as_bytes(), b"LONGER T");
    assert_eq!(Name::new("\x1b[2J").to_string(), "\\x1b[2J");
}

#[test]
fn the_last_lump_of_a_name_wins() {
    let iwad = wad("a", &[("MAP01", b""), ("THINGS", b"old")]);
    let wads = Wads::new(iwad, [wad("b", &[("THINGS", b"new"), ("EXTRA", b"")])]);
    let things = Name::new("things");
    assert_eq!(wads.read(wads.find(things).unwrap()).unwrap(), b"new");
    assert_eq!(describe(&wads, wads.find_all(things)), ["a:THINGS", "b:THINGS"]);
    assert!(wads.iwad_has(things) && !wads.iwad_has(Name::new("EXTRA")));

    let map = wads.find(Name::new("MAP01")).unwrap();
    assert_eq!(wads.read(wads.following(map, 1).unwrap()).unwrap(), b"old");
    assert_eq!(wads.following(map, 2), None);
}

#[test]
fn flats_and_sprites_are_merged_across_files() {
    let flat = &[0; 4096][..];
    let iwad = wad("a", &[("F_START", b""), ("F1_START", b""), ("ONE", flat), ("F_END", b"")]);
    let pwads = [
        wad("b", &[("FF_START", b""), ("ONE", flat), ("F_END", b""), ("ONE", b"no flat")]),
        wad("c", &[("SS_START", b""), ("TROOA0", b"never closed")]),
        wad("d", &[("README", b"text"), ("TWO", flat), ("F_END", b"")]),
    ];
    let wads = Wads::new(iwad, pwads);
    assert_eq!(describe(&wads, wads.flats()), ["a:ONE", "b:ONE", "d:TWO"]);
    assert_eq!(describe(&wads, wads.sprites()), ["c:TROOA0"]);
    assert_eq!(wads.find_flat(Name::new("ONE")), Some(wads.flats()[1]));
}

#[test]
fn a_bad_entry_fails_only_when_it_is_read() {
    let mut bytes = WadBuilder::default().lump("MARKER", []).lump("BAD", [1]).pwad();
    let directory = HEADER_BYTES + 1;
    bytes[directory + 3] = 0xff;
    bytes[directory + ENTRY_BYTES + 3] = 0xff;
    let wads = Wads::new(Wad::from_bytes("odd.wad", bytes).unwrap(), []);
    let read = |name| wads.read(wads.find(Name::new(name)).unwrap());
    assert!(read("MARKER").unwrap().is_empty());
    let message = read("BAD").unwrap_err().to_string();
    assert!(message.starts_with("odd.wad: damaged WAD: lump BAD"), "{message}");
}

#[test]
fn a_wad_cut_anywhere_is_refused() {
    let bytes = WadBuilder::default().lump("A", [1, 2, 3]).iwad();
    for length in 0..bytes.len() {
        assert!(Wad::from_bytes("cut.wad", bytes[..length].to_vec()).is_err());
    }
}

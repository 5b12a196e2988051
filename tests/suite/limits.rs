//! The limits of `docs/format.md`: what is within them works, and what is past them is refused.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use flate2::Compression;
use flate2::read::ZlibEncoder;
use mapkit::Wad;

use crate::common::{Sandbox, zip};
use crate::hallway::{self, DATA, RUN, demo};

const DAY_TICS: u64 = 24 * 60 * 60 * 35;
const MIB: u32 = 1 << 20;

fn hall() -> Wad {
    let mut wad = Wad::pwad();
    wad.map("MAP01", &hallway::map().build());
    wad
}

fn lump_of<'a>(wad: &'a mut Wad, name: &str) -> &'a mut Vec<u8> {
    &mut wad.lumps.iter_mut().find(|(own, _)| own == name).unwrap().1
}

fn with_run(wad: &Wad) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("run.lmp", demo(RUN, DATA)).write("hall.wad", wad.bytes());
    sandbox
}

/// What is skipped over takes no room on disk.
fn reopened(sandbox: &Sandbox, name: &str, length: u64) -> File {
    let file = File::options().write(true).open(sandbox.path(name)).unwrap();
    file.set_len(length).unwrap();
    file
}

/// Changes a field of each entry in a zip's central directory.
fn with_field(mut zip: Vec<u8>, offset: usize, field: &[u8]) -> Vec<u8> {
    for entry in memchr::memmem::find_iter(&zip.clone(), b"PK\x01\x02") {
        zip[entry + offset..][..field.len()].copy_from_slice(field);
    }
    zip
}

fn claiming(bytes: u32, files: &[(&str, &[u8])]) -> Vec<u8> {
    with_field(zip(files), 24, &bytes.to_le_bytes())
}

#[test]
fn a_demo_may_last_a_day_and_no_longer() {
    let sandbox = Sandbox::new();
    for (bytes, status, text) in [
        (13 + 4 * DAY_TICS, 0, "\"tics\":3024000"),
        (13 + 4 * (DAY_TICS + 1), 2, "24 hours"),
        ((128 << 20) + 1, 2, "over the limit of 128 MiB"),
    ] {
        reopened(sandbox.write("long.lmp", &demo("", "")[..13]), "long.lmp", bytes);
        sandbox.run("info --json long.lmp").expect(status, text);
    }
    sandbox.write("long.txt", format!("tictape demo 1\nskill 4\nmap 1\n{} MF50", DAY_TICS + 1));
    sandbox.run("convert long.txt new.lmp").expect(2, "long.txt").expect(2, "24 hours");
}

#[test]
fn a_level_may_hold_a_million_actors_and_no_more() {
    let mut wad = hall();
    let candle = [300, 300, 0, 34, 7].map(u16::to_le_bytes).concat();
    lump_of(&mut wad, "THINGS").extend(candle.repeat(999_999));
    let sandbox = with_run(&wad);
    sandbox
        .write("run.lmp", demo("1 idle", DATA))
        .write("two.lmp", demo("players yes yes no no", DATA));
    sandbox.run("trace run.lmp").expect(0, "\t1000000\t");
    sandbox.run("trace two.lmp").expect(2, "MAP01, the level is past the limit of 1000000 actors");
}

#[cfg(unix)]
#[test]
fn a_wad_may_be_larger_than_two_gigabytes_but_a_lump_may_not() {
    const FAR: u32 = 3 << 30;
    let sandbox = with_run(&hall());
    let near = sandbox.run("trace run.lmp");
    let mut bytes = sandbox.read("hall.wad");
    let directory = u32::from_le_bytes(*bytes[8..].first_chunk().unwrap());
    for offset in [8].into_iter().chain((directory as usize..bytes.len()).step_by(16)) {
        let field = bytes[offset..].first_chunk_mut().unwrap();
        *field = (u32::from_le_bytes(*field) + FAR).to_le_bytes();
    }
    let mut file = reopened(sandbox.write("hall.wad", &bytes[..12]), "hall.wad", FAR.into());
    file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(&bytes)).unwrap();
    sandbox.run("trace run.lmp").expect(0, &near.expect(0, "\n50\t").out);

    file.seek(SeekFrom::Start((FAR + directory + 16).into())).unwrap();
    file.write_all(&[0, FAR].map(u32::to_le_bytes).concat()).unwrap();
    sandbox.run("trace run.lmp").expect(2, "hall.wad").expect(2, "THINGS is past the limit");
}

#[test]
fn a_zip_that_would_fill_memory_is_not_unpacked() {
    let (sandbox, wad) = (with_run(&hall()), hall().bytes());
    let too_large = "mod.zip: it unpacks to over the limit of 512 MiB";
    for (bytes, cause) in [
        (claiming(513 * MIB, &[("a.wad", &wad)]), too_large),
        (claiming(200 * MIB, &[("a.wad", &wad), ("b.wad", &wad), ("c.wad", &wad)]), too_large),
        (claiming(100, &[("a.wad", &wad)]), "unpacks to more than its stated size"),
    ] {
        sandbox.write("mod.zip", bytes).run("verify run.lmp --file mod.zip").expect(2, cause);
    }
    sandbox.write("mod.zip", claiming(129 * MIB, &[("a.lmp", b""), ("a.deh", b"")]));
    sandbox.run("verify mod.zip").expect(2, "a.lmp: it is over the limit of 128 MiB");
    sandbox.run("verify run.lmp --deh mod.zip").expect(2, "a.deh: it is over the limit of 16 MiB");
}

#[test]
fn a_small_wad_or_footer_cannot_stand_for_a_huge_one() {
    let mut repeated = hall();
    repeated.lumps.extend(vec![("DEHACKED".into(), vec![b'\n'; MIB as usize]); 17]);
    let sandbox = with_run(&repeated);
    sandbox.run("verify run.lmp").expect(2, "hall.wad: its DEHACKED is over the limit of 16 MiB");

    let (mut packed, zeros) = (hall(), io::repeat(0).take((65 * MIB).into()));
    *lump_of(&mut packed, "NODES") = b"ZNOD".to_vec();
    ZlibEncoder::new(zeros, Compression::fast())
        .read_to_end(lump_of(&mut packed, "NODES"))
        .unwrap();
    sandbox.write("hall.wad", packed.bytes());
    sandbox.run("verify run.lmp").expect(2, "its ZNOD nodes are past the limit");

    sandbox.write("run.lmp", demo(RUN, &format!("{DATA}{}", " hall.wad".repeat(100))));
    sandbox.run("verify run.lmp").expect(2, "run.lmp: 101 data files are over the limit of 100");
}

#[cfg(target_os = "linux")]
#[test]
fn a_frame_of_huge_pictures_is_drawn_in_bounded_memory() {
    const PATCHES: u16 = 100;
    let words =
        |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let mut table = [&words(&[1, 0, 8, 0])[..], b"WALL\0\0\0\0"].concat();
    table.extend(words(&[0, 0, 64, 64, 0, 0, PATCHES]));
    let (mut wad, mut names) = (hall(), words(&[PATCHES, 0]));
    for patch in 0..PATCHES {
        let name = format!("HUGE{patch:04}");
        table.extend(words(&[0, 0, patch, 0, 0]));
        names.extend(name.bytes());
        wad.lump(&name, [words(&[4096, 4096, 0, 0]), vec![0xff; 4 * 4096]].concat());
    }
    let sandbox = with_run(wad.lump("TEXTURE1", table).lump("PNAMES", names));
    let capped = "ulimit -v 800000 && exec \"$0\" export run.lmp -o run.png --size 64x40 --jobs 1";
    let mut shell = sandbox.process("sh");
    shell.args(["-c", capped, env!("CARGO_BIN_EXE_tictape")]);
    crate::common::Run::of(&mut shell.into()).expect(0, "wrote run.png");
}

#[test]
fn a_name_in_a_zip_never_leads_out_of_it() {
    let sandbox = with_run(&hall());
    let on_disk = sandbox.path("hall.wad");
    for name in ["../../hall.wad", "..\\..\\hall.wad", on_disk.to_str().unwrap()] {
        sandbox.write("runs/all.zip", zip(&[("run.lmp", &demo(RUN, DATA)), (name, b"packed")]));
        sandbox.run("trace runs/all.zip").expect(2, "hall.wad: not a WAD");
    }
}

#[test]
fn a_name_in_a_zip_may_be_utf8_without_saying_so() {
    let run = demo(RUN, "-iwad builtin -file caf\u{e9}.wad");
    let marked = zip(&[("run.lmp", &run), ("caf\u{e9}.wad", &hall().bytes())]);
    let sandbox = Sandbox::new();
    sandbox.write("all.zip", with_field(marked, 8, &[0, 0]));
    sandbox.run("trace all.zip").expect(0, "\n50\t");
}

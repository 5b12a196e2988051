//! A WAD or a zip of one, and then play on it.
//!
//! Most changes to a WAD's bytes only spoil its directory. So an input that starts with a zero
//! byte is a [`Setting`], a form of nodes, and a list of edits to the lumps of a good WAD.

use std::fs;
use std::io::{Cursor, Read, Write};
use std::sync::{Arc, LazyLock};

use mapkit::Records;
use tictape::doom::game::Content;
use tictape::doom::wad::{Wad, WadBuilder, Wads};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::Outcome;
use crate::arena::{self, BUSY};
use crate::play::Setting;

const TICS: usize = 80;
const EDGES: [u16; 8] = [0, 1, 0x7ffe, 0x7fff, 0x8000, 0x8001, 0xfffe, 0xffff];
const MAP_LUMPS: usize = 10;
const SEGS: usize = 4;
const SUBSECTORS: usize = 5;
const NODES: usize = 6;
const BLOCKMAP: usize = 9;

type Lumps = Vec<(String, Vec<u8>)>;

/// The map's lumps and then the art: as vanilla has them, with no blockmap, DeePBSP, XNOD, ZNOD.
static FORMS: LazyLock<[Lumps; 5]> = LazyLock::new(|| {
    let map = BUSY.lumps().map(|(name, bytes)| (name.to_owned(), bytes));
    let mut forms = [(); 5].map(|()| [&map[..], &arena::art().lumps].concat());
    forms[1][BLOCKMAP].1.clear();
    let [deep, extended] = [deep_nodes(&BUSY), extended_nodes(&BUSY)];
    for (form, lumps) in forms[2..].iter_mut().zip([&deep, &extended, &extended]) {
        for (place, bytes) in [SEGS, SUBSECTORS, NODES].into_iter().zip(lumps) {
            form[place].1.clone_from(bytes);
        }
    }
    forms
});

pub fn run(input: &[u8]) -> Outcome {
    let open = |bytes| Wad::from_bytes("fuzz.wad", bytes).map(|wad| Wads::new(wad, []));
    let (setting, wads, tics) = match *input {
        [0, setting, form, ref edits @ ..] => {
            (Setting(setting), open(edited(Setting(setting), form, edits))?, TICS)
        }
        [b'P', b'K', ..] => {
            let file = tempfile::Builder::new().suffix(".zip").tempfile()?;
            fs::write(&file, input)?;
            (Setting(0), Wads::open(&file, &[])?, 0)
        }
        _ => (Setting(0), open(input.to_vec())?, TICS / 4),
    };
    setting.play(Arc::new(Content::new(wads, &[], setting.executable())?), tics)
}

fn edited(setting: Setting, form: u8, edits: &[u8]) -> Vec<u8> {
    let form = usize::from(form) % FORMS.len();
    let mut lumps = FORMS[form].clone();
    for &[lump, ref change @ ..] in edits.as_chunks::<6>().0 {
        let among = if lump < 128 { MAP_LUMPS } else { lumps.len() };
        edit(&mut lumps[usize::from(lump) % among].1, *change);
    }
    if let (4, Some(body)) = (form, lumps[NODES].1.strip_prefix(b"XNOD")) {
        let mut packed = b"ZNOD".to_vec();
        let mut packer = flate2::read::ZlibEncoder::new(body, flate2::Compression::none());
        packer.read_to_end(&mut packed).unwrap();
        lumps[NODES].1 = packed;
    }
    let mut wad = WadBuilder::default();
    wad.lump(setting.first_map(), []).lump(setting.map_name(), []);
    for (name, bytes) in &lumps {
        wad.lump(name, bytes);
    }
    wad.iwad()
}

/// Nearly every field of these lumps is a 16-bit word, or two.
fn edit(lump: &mut Vec<u8>, [sort, a, b, c, d]: [u8; 5]) {
    let (index, value) = (usize::from(u16::from_le_bytes([a, b])), u16::from_le_bytes([c, d]));
    let words = lump.as_chunks_mut().0;
    let Some(place) = index.checked_rem(words.len()) else { return };
    let old = u16::from_le_bytes(words[place]);
    let new = match sort % 16 {
        0..=2 => value,
        3..=7 => EDGES[usize::from(c) % EDGES.len()],
        8..=10 => value % [16, 142][usize::from(sort >> 7)],
        11 | 12 => old.wrapping_add_signed((c as i8 / 8).into()),
        13 => old ^ 1 << (c % 16),
        14 => u16::from_le_bytes(words[usize::from(value) % words.len()]),
        _ => return lump.truncate(2 * place + usize::from(c % 2)),
    };
    words[place] = new.to_le_bytes();
}

/// The words as bytes, with those at the `wide` places made 32 bits long.
fn widened(words: &[u16], wide: &[usize]) -> Vec<u8> {
    let bytes = |(place, &word): (usize, &u16)| {
        // The top bit marks a leaf, and stays on top.
        let long = u32::from(word & 0x7fff) | u32::from(word & 0x8000) << 16;
        if wide.contains(&place) {
            long.to_le_bytes().to_vec()
        } else {
            word.to_le_bytes().to_vec()
        }
    };
    words.iter().enumerate().flat_map(bytes).collect()
}

fn wide_nodes(records: &Records) -> Vec<u8> {
    records.nodes.iter().flat_map(|node| widened(node, &[12, 13])).collect()
}

fn deep_nodes(records: &Records) -> [Vec<u8>; 3] {
    [
        records.segs.iter().flat_map(|seg| widened(seg, &[0, 1])).collect(),
        records.subsectors.iter().flat_map(|subsector| widened(subsector, &[1])).collect(),
        [b"xNd4\0\0\0\0".to_vec(), wide_nodes(records)].concat(),
    ]
}

fn extended_nodes(records: &Records) -> [Vec<u8>; 3] {
    let count = |count: usize| (count as u32).to_le_bytes().to_vec();
    let seg = |&[start, end, _, line, side, _]: &[u16; 6]| {
        [widened(&[start, end, line], &[0, 1]), vec![side as u8]].concat()
    };
    let parts = [
        b"XNOD".to_vec(),
        [count(records.vertices.len()), count(1), vec![0; 8]].concat(),
        count(records.subsectors.len()),
        records.subsectors.iter().flat_map(|&[segs, _]| count(segs.into())).collect(),
        count(records.segs.len()),
        records.segs.iter().flat_map(seg).collect(),
        count(records.nodes.len()),
        wide_nodes(records),
    ];
    [Vec::new(), Vec::new(), parts.concat()]
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut room = mapkit::Map::default();
    room.sector(mapkit::rect(0, 0, 64, 64), mapkit::Sector::new(0, 128));
    room.thing(1, (32, 32), 0);
    let plain = mapkit::Wad::iwad().map("MAP01", &room.build()).textures(&[]).bytes();
    let zipped = |method, is_large| {
        let options = SimpleFileOptions::default().compression_method(method).large_file(is_large);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("a/Room.wad", options).unwrap();
        zip.write_all(&plain).unwrap();
        zip.finish().unwrap().into_inner()
    };
    let zips =
        [zipped(CompressionMethod::Stored, true), zipped(CompressionMethod::Deflated, false)];
    let listed = (0..10).map(|form| vec![0, form * 9, form, 8, 0, 0, 0, 0, 0]);
    listed.chain(zips).chain([plain]).collect()
}

//! Maps past vanilla's limits, in later formats, or with parts missing.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};
use mapkit::{Map, Records, Sector, octagon, rect};

use super::data::*;
use super::pilot::*;
use super::scenario::Scenario;

pub fn all() -> Vec<Scenario> {
    let records = courtyard(Map::default()).build();
    let visit = |name: &str, records: &Records| {
        Scenario::new(format!("format-{name}"))
            .map("MAP01", records)
            .patched(TOUGH)
            .played(700, restless(5))
    };
    let edited = |name, edit: fn(&mut Records)| {
        let mut records = records.clone();
        edit(&mut records);
        visit(name, &records)
    };
    let with_nodes = |name, lumps: [Vec<u8>; 3]| {
        visit(name, &records).with(|this| {
            for (name, bytes) in ["NODES", "SSECTORS", "SEGS"].into_iter().zip(lumps) {
                this.pwad.lumps.iter_mut().find(|lump| lump.0 == name).unwrap().1 = bytes;
            }
        })
    };
    let mut packed = ZlibEncoder::new(b"ZNOD".to_vec(), Compression::fast());
    packed.write_all(&extended_nodes(&records)).unwrap();
    let mut wide = Map::default();
    wide.sector(rect(-30_000, 0, 30_000, 64), ROOM);
    vec![
        visit("vanilla", &records),
        with_nodes("xnod", [[b"XNOD", &extended_nodes(&records)[..]].concat(), vec![], vec![]]),
        with_nodes("znod", [packed.finish().unwrap(), vec![], vec![]]),
        with_nodes("deepbsp", deep_nodes(&records)),
        edited("no-blockmap", |records| records.blockmap.clear()),
        edited("oversized-blockmap", |records| records.blockmap.resize(0x1_0000, 0)),
        edited("blockmap-past-32k", push_lists_past_the_signed_range),
        edited("empty-reject", |records| records.reject.clear()),
        edited("blind-reject", |records| records.reject.fill(0xff)),
        edited("missing-textures", |records| {
            records.sides.iter_mut().for_each(|side| (side.lower, side.middle) = ("NONE", "NONE"));
        }),
        edited("missing-flats", |records| {
            for (sector, flat) in records.sectors.iter_mut().zip(["NONE1", "NONE2"].repeat(9)) {
                (sector.floor_flat, sector.ceiling_flat) = (flat, flat);
            }
        }),
        edited("unknown-things", |records| {
            let things =
                [0, 9999, 0xffff].map(|kind| mapkit::records::Thing { kind, ..records.things[0] });
            records.things.splice(1..1, things);
        })
        .expecting("unknown thing 9999"),
        edited("two-starts", |records| {
            records.things.insert(0, mapkit::records::Thing { x: 300, ..records.things[0] });
        }),
        visit("wide", &courtyard(wide).build()),
        visit("far-east", &courtyard(distant(-32_000, 0)).build()),
        visit("far-north", &courtyard(distant(0, -32_000)).build()),
    ]
}

/// A cupboard so far away that the middle of the map is where offsets in the blockmap wrap.
fn distant(x: i32, y: i32) -> Map {
    let mut map = Map::default();
    map.sector(rect(x - 500, y - 500, x - 436, y - 436), ROOM);
    map
}

/// Slanted walls, a sky, steps and monsters, with lines that build stairs and raise by texture.
fn courtyard(mut map: Map) -> Map {
    map.sector(rect(0, 0, 1024, 512), ROOM.ceiling_flat("F_SKY1"));
    map.thing(1, (64, 256), 0);
    map.solid(octagon(400, 200, 500, 300, 30), None);
    map.sector(octagon(640, 64, 896, 320, 70), Sector::new(16, 100).ceiling_flat("F_SKY1").tag(2));
    for step in 0..3 {
        let x = 192 + 64 * step;
        map.sector(rect(x, 384, x + 64, 448), Sector::new(8, 192).tag(u16::from(step == 0)));
        map.line((x + 64, 448), (x + 64, 384));
    }
    map.line((70, 0), (70, 512)).special(8, 1);
    map.line((140, 0), (140, 512)).special(30, 2);
    for (index, thing) in (0..).zip([IMP, ZOMBIE, DEMON, 3005, 2003, BARREL]) {
        map.thing(thing, (560 + 80 * index, 420), 180);
    }
    map
}

fn push_lists_past_the_signed_range(records: &mut Records) {
    const GAP: u16 = 0x8000;
    let lists = 4 + usize::from(records.blockmap[2] * records.blockmap[3]);
    records.blockmap[4..lists].iter_mut().for_each(|offset| *offset += GAP);
    records.blockmap.splice(lists..lists, vec![0xffff; GAP.into()]);
}

fn bytes(words: impl IntoIterator<Item = u16>) -> Vec<u8> {
    words.into_iter().flat_map(u16::to_le_bytes).collect()
}

fn wide_nodes(records: &Records) -> Vec<u8> {
    let child = |child: u16| [child & 0x7fff, child & 0x8000];
    let widen = |node: &[u16; 14]| [&node[..12], &child(node[12]), &child(node[13])].concat();
    bytes(records.nodes.iter().flat_map(widen))
}

fn extended_nodes(records: &Records) -> Vec<u8> {
    let count = |length: usize| (length as u32).to_le_bytes().to_vec();
    let segment = |&[from, to, _, line, side, _]: &[u16; 6]| {
        [bytes([from, 0, to, 0, line]), vec![side as u8]].concat()
    };
    [
        [count(records.vertices.len()), count(0), count(records.subsectors.len())].concat(),
        bytes(records.subsectors.iter().flat_map(|&[segments, _]| [segments, 0])),
        count(records.segs.len()),
        records.segs.iter().flat_map(segment).collect(),
        count(records.nodes.len()),
        wide_nodes(records),
    ]
    .concat()
}

fn deep_nodes(records: &Records) -> [Vec<u8>; 3] {
    let segment = |seg: &[u16; 6]| [seg[0], 0, seg[1], 0, seg[2], seg[3], seg[4], seg[5]];
    [
        [b"xNd4\0\0\0\0", &wide_nodes(records)[..]].concat(),
        bytes(records.subsectors.iter().flat_map(|&[count, first]| [count, first, 0])),
        bytes(records.segs.iter().flat_map(segment)),
    ]
}

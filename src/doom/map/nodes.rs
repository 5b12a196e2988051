//! Reads the BSP tree in its vanilla, DeePBSP, XNOD and ZNOD forms.

use std::io::Read;
use std::ops::Range;

use zerocopy::little_endian::{I16, I32, U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout};

use super::error::{Flaw, in_range};
use super::load::records;
use super::{Ascent, Branch, Line, LineId, Node, Segment, Tree};
use crate::doom::math::{Bounds, Fixed, Ray, Vector};

/// Several times the nodes of a map with all the lines that it can have.
const MOST_INFLATED_BYTES: u64 = 64 << 20;

/// An index that is 16 bits wide in vanilla's form and 32 in the others.
trait Width: FromBytes + Immutable + KnownLayout + Copy {
    const LEAF: u32;
    fn wide(self) -> u32;
}

impl Width for U16 {
    const LEAF: u32 = 1 << 15;
    fn wide(self) -> u32 {
        self.get().into()
    }
}

impl Width for U32 {
    const LEAF: u32 = 1 << 31;
    fn wide(self) -> u32 {
        self.get()
    }
}

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct RawNode<W> {
    partition: [I16; 4],
    /// Top, bottom, left and right.
    bounds: [[I16; 4]; 2],
    children: [W; 2],
}

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct RawSubsector<W> {
    count: U16,
    first: W,
}

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct RawSegment<W> {
    vertices: [W; 2],
    _angle: U16,
    line: U16,
    side: U16,
    _offset: U16,
}

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct ExtendedSegment {
    vertices: [U32; 2],
    line: U16,
    side: u8,
}

/// Reads the NODES, SSECTORS and SEGS lumps. Extended nodes add to the vertices.
pub(super) fn load(
    [nodes, subsectors, segments]: [&[u8]; 3],
    vertices: &mut Vec<Vector>,
    lines: &[Line],
) -> Result<Tree, Flaw> {
    if let Some(nodes) = nodes.strip_prefix(b"xNd4\0\0\0\0") {
        load_separate::<U32>([nodes, subsectors, segments], vertices, lines)
    } else if let Some(body) = nodes.strip_prefix(b"XNOD") {
        load_extended(body, vertices, lines)
    } else if let Some(packed) = nodes.strip_prefix(b"ZNOD") {
        let mut body = Vec::new();
        let mut inflater = flate2::read::ZlibDecoder::new(packed).take(MOST_INFLATED_BYTES);
        inflater.read_to_end(&mut body).map_err(|cause| format!("its ZNOD nodes: {cause}"))?;
        if inflater.limit() == 0 {
            return Err(format!(
                "its ZNOD nodes are past the limit of {MOST_INFLATED_BYTES} bytes"
            ));
        }
        load_extended(&body, vertices, lines)
    } else if [b"XGL", b"ZGL"].iter().any(|magic| subsectors.starts_with(*magic)) {
        Err("it has only GL nodes; run a node builder on it".into())
    } else {
        load_separate::<U16>([nodes, subsectors, segments], vertices, lines)
    }
}

fn load_separate<W: Width>(
    [nodes, subsectors, segments]: [&[u8]; 3],
    vertices: &[Vector],
    lines: &[Line],
) -> Result<Tree, Flaw> {
    let spans = records::<RawSubsector<W>>(subsectors).iter();
    let spans = spans.map(|raw| span(raw.first.wide(), raw.count.wide())).collect();
    let segments = records::<RawSegment<W>>(segments).iter();
    let segments = segments.map(|raw| (raw.vertices.map(W::wide), raw.line, raw.side.get() != 0));
    let segments = read_segments(segments, vertices, lines)?;
    Tree::new(read_nodes::<W>(records(nodes)), spans, segments, lines)
}

fn load_extended(body: &[u8], vertices: &mut Vec<Vector>, lines: &[Line]) -> Result<Tree, Flaw> {
    let cut_short = || Flaw::from("its extended nodes are cut short");
    let (kept, mut rest) = U32::read_from_prefix(body).map_err(|_| cut_short())?;
    if kept.get() as usize > vertices.len() {
        return Err("its extended nodes were built for more vertices than it has".into());
    }
    vertices.truncate(kept.get() as usize);
    let added = counted::<[I32; 2]>(&mut rest).ok_or_else(cut_short)?;
    vertices.extend(added.iter().map(|[x, y]| Vector::new(Fixed(x.get()), Fixed(y.get()))));
    let mut next = 0..0;
    let spans = counted::<U32>(&mut rest).ok_or_else(cut_short)?.iter().map(|count| {
        next = span(next.end, count.get());
        next.clone()
    });
    let spans = spans.collect();
    let segments = counted::<ExtendedSegment>(&mut rest).ok_or_else(cut_short)?.iter();
    let segments = segments.map(|raw| (raw.vertices.map(U32::wide), raw.line, raw.side != 0));
    let segments = read_segments(segments, vertices, lines)?;
    Tree::new(read_nodes::<U32>(counted(&mut rest).ok_or_else(cut_short)?), spans, segments, lines)
}

fn span(first: u32, count: u32) -> Range<u32> {
    first..first.saturating_add(count)
}

/// Takes a count and that many records off the front of `bytes`.
fn counted<'a, T: FromBytes + Immutable>(bytes: &mut &'a [u8]) -> Option<&'a [T]> {
    let (count, rest) = U32::read_from_prefix(bytes).ok()?;
    let (records, rest) = <[T]>::ref_from_prefix_with_elems(rest, count.get() as usize).ok()?;
    *bytes = rest;
    Some(records)
}

fn read_segments(
    raw: impl ExactSizeIterator<Item = ([u32; 2], U16, bool)>,
    vertices: &[Vector],
    lines: &[Line],
) -> Result<Vec<Segment>, Flaw> {
    let mut segments = Vec::with_capacity(raw.len());
    for (number, ([start, end], line, is_back)) in raw.enumerate() {
        let holder = ("segment", number);
        let vertex = |index: u32| {
            in_range(index as usize, vertices.len(), holder, "vertex")
                .map(|_| vertices[index as usize])
        };
        let line = LineId(in_range(line.get().into(), lines.len(), holder, "line")?);
        let is_back = is_back && lines[line.index()].back.is_some();
        segments.push(Segment { start: vertex(start)?, end: vertex(end)?, line, is_back });
    }
    Ok(segments)
}

fn read_nodes<W: Width>(raw: &[RawNode<W>]) -> (Vec<Node>, Vec<[Bounds; 2]>) {
    let point = |x: I16, y: I16| Vector::units(x.get(), y.get());
    let branch = |child: W| match child.wide() {
        // Vanilla reads -1 as subsector 0.
        all_ones if all_ones == W::LEAF | (W::LEAF - 1) => Branch(Branch::LEAF),
        leaf if leaf >= W::LEAF => Branch(Branch::LEAF | (leaf - W::LEAF)),
        node => Branch(node),
    };
    let read = |&RawNode { partition: [x, y, run, rise], bounds, children }: &RawNode<W>| {
        let partition = Ray { start: point(x, y), delta: point(run, rise) };
        let bounds = bounds.map(|[top, bottom, left, right]| Bounds {
            low: point(left, bottom),
            high: point(right, top),
        });
        (Node { partition, children: children.map(branch), ascent: Ascent::NONE }, bounds)
    };
    raw.iter().map(read).unzip()
}

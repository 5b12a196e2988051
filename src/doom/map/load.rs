//! Reads a map from its lumps.

use std::collections::BTreeMap;

use zerocopy::little_endian::{I16, U16};
use zerocopy::{FromBytes, Immutable, KnownLayout};

use super::error::{Flaw, in_range};
use super::locator::Locator;
use super::reject::Reject;
use super::{
    Blockmap, CellRange, Grid, Line, LineFlags, LineId, Lists, Map, MapError, Passage, Sector,
    SectorId, Side, SideId, TextureTable, Thing, nodes, other_switch_position,
};
use crate::doom::math::{Bounds, Fixed, Ray, Vector};
use crate::doom::rules::MapId;
use crate::doom::rules::special::{FloorJob, Job, Special};
use crate::doom::wad::{LumpId, Name, Wads};

const LUMPS: [&str; 10] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT",
    "BLOCKMAP",
];

/// The lumps' references are 16 bits wide, so no map can use more of anything.
const MOST_RECORDS: usize = 1 << 16;
/// The REJECT of a map with 32,768 sectors.
const MOST_LUMP_BYTES: usize = 1 << 27;
const NO_SIDE: u16 = 0xffff;

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct RawLine {
    vertices: [U16; 2],
    flags: U16,
    special: U16,
    tag: I16,
    sides: [U16; 2],
}

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct RawSide {
    offset: [I16; 2],
    upper: [u8; 8],
    lower: [u8; 8],
    middle: [u8; 8],
    sector: U16,
}

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct RawSector {
    heights: [I16; 2],
    flats: [[u8; 8]; 2],
    light: I16,
    special: I16,
    tag: I16,
}

/// The whole records in a lump.
pub(super) fn records<T: FromBytes + Immutable>(lump: &[u8]) -> &[T] {
    <[T]>::ref_from_prefix(lump).map_or(&[], |(records, _)| records)
}

impl Map {
    /// Reads a map from the last file that has it.
    pub(crate) fn load(wads: &Wads, id: MapId) -> Result<Self, MapError> {
        let marker = wads.find(id.lump()).ok_or(MapError::Missing(id))?;
        let damaged =
            |cause| MapError::Damaged { map: id, file: wads.file_name(marker).into(), cause };
        let ids = find_lumps(wads, marker).map_err(damaged)?;
        let mut lumps: [Vec<u8>; 10] = Default::default();
        let mut checksums = Vec::new();
        for (lump, id) in lumps.iter_mut().zip(ids) {
            let Some(id) = id else { continue };
            *lump = wads.read(id)?;
            checksums.push((id, crc32fast::hash(lump)));
        }
        let mut map = Self::from_lumps(wads, id, lumps).map_err(damaged)?;
        map.lumps = checksums;
        if map.can_raise_by_texture() {
            map.measure_lower_textures(&TextureTable::read(wads)?);
        }
        Ok(map)
    }

    fn from_lumps(wads: &Wads, id: MapId, lumps: [Vec<u8>; 10]) -> Result<Self, Flaw> {
        let [things, lines, sides, vertices, segs, subsectors, nodes, sectors, reject, blockmap] =
            lumps;
        let point = |[x, y]: &[I16; 2]| Vector::units(x.get(), y.get());
        let mut vertices: Vec<Vector> = records(&vertices).iter().map(point).collect();
        let (sides, sectors) = (records::<RawSide>(&sides), records::<RawSector>(&sectors));
        let lines = read_lines(records(&lines), &vertices, sides, sectors.len())?;
        if lines.is_empty() {
            return Err("it has no lines".into());
        }
        if lines.len().max(sectors.len()) > MOST_RECORDS {
            return Err(format!("it is past the limit of {MOST_RECORDS} lines or sectors"));
        }
        let blockmap = Blockmap::load(&blockmap, &lines, &vertices)?;
        let tree = nodes::load([&nodes, &subsectors, &segs], &mut vertices, &lines)?;
        let sector_lines = Lists::dealt(sectors.len(), borders(&lines));
        let has_unbacked_line = lines.iter().any(|line| line.is_two_sided() && line.back.is_none());
        let sectors: Vec<Sector> = (sectors.iter().enumerate())
            .map(|(index, raw)| {
                let bounds = loose_bounds(sector_lines.of(index), &lines);
                read_sector(raw, wads, bounds, &blockmap.grid)
            })
            .collect();
        let mut by_tag: Vec<_> =
            sectors.iter().map(|sector| sector.tag).zip((0..).map(SectorId)).collect();
        by_tag.sort_unstable();
        Ok(Self {
            id,
            things: records(&things).iter().map(read_thing).collect(),
            sides: sides.iter().take(MOST_RECORDS).map(read_side).collect(),
            lumps: Vec::new(),
            // Which line noise tests last shows only at an unbacked line.
            passages: passages(&sector_lines, &lines, sectors.len(), has_unbacked_line),
            texture_heights: BTreeMap::new(),
            reject: Reject::new(reject, sectors.len(), sector_lines.all().len()),
            locator: Locator::new(&blockmap.grid),
            lines,
            sectors,
            tree,
            blockmap,
            has_unbacked_line,
            sector_lines,
            by_tag,
        })
    }

    fn can_raise_by_texture(&self) -> bool {
        let raises = |line: &Line| {
            Special::numbered(line.special)
                .is_some_and(|special| special.job == Job::Floor(FloorJob::RaiseByTexture))
        };
        self.id == MapId::BOSS_ARENA || self.lines.iter().any(raises)
    }

    /// A texture that is absent or unknown counts as the first in the table.
    fn measure_lower_textures(&mut self, table: &TextureTable) {
        let first = table.definitions().next().map_or(0, |texture| texture.height);
        let thrown = self.sides.iter().filter_map(|&side| other_switch_position(side));
        let lowers = self.sides.iter().copied().chain(thrown).map(|side| (side.lower, None));
        let mut heights: BTreeMap<Name, Option<i16>> = lowers.collect();
        for texture in
            table.definitions().filter(|texture| !texture.name.as_bytes().starts_with(b"-"))
        {
            if let Some(height @ None) = heights.get_mut(&texture.name) {
                *height = Some(texture.height);
            }
        }
        let heights =
            heights.into_iter().map(|(name, height)| (name, height.unwrap_or(first).into()));
        self.texture_heights = heights.collect();
        self.lumps.extend(table.lumps.iter().map(|(id, lump)| (*id, crc32fast::hash(lump))));
    }
}

/// Finds the lumps after a map's marker. Those that a node builder makes may be absent.
fn find_lumps(wads: &Wads, marker: LumpId) -> Result<[Option<LumpId>; 10], Flaw> {
    let mut found = [None; 10];
    for lump in (1..).map_while(|place| wads.following(marker, place)) {
        let name = wads.name(lump);
        match LUMPS.iter().position(|known| known.as_bytes() == name.as_bytes()) {
            Some(_) if wads.size(lump) > MOST_LUMP_BYTES => {
                return Err(format!("its {name} is past the limit of {MOST_LUMP_BYTES} bytes"));
            }
            Some(place) if found[place].is_none() => found[place] = Some(lump),
            _ if name == Name::new("TEXTMAP") => return Err("it is a UDMF map".into()),
            _ if name == Name::new("BEHAVIOR") => return Err("it is a Hexen-format map".into()),
            _ => break,
        }
    }
    match [0, 1, 2, 3, 7].into_iter().find(|&place| found[place].is_none()) {
        Some(place) => Err(format!("it has no {} lump", LUMPS[place])),
        None => Ok(found),
    }
}

fn read_thing(raw: &[I16; 5]) -> Thing {
    let [x, y, degrees, editor_number, flags] = raw.map(I16::get);
    Thing { x, y, degrees, editor_number, flags: flags as u16 }
}

fn read_side(raw: &RawSide) -> Side {
    Side {
        offset: Vector::units(raw.offset[0].get(), raw.offset[1].get()),
        upper: Name::from_bytes(raw.upper),
        middle: Name::from_bytes(raw.middle),
        lower: Name::from_bytes(raw.lower),
    }
}

fn read_lines(
    raw: &[RawLine],
    vertices: &[Vector],
    sides: &[RawSide],
    sectors: usize,
) -> Result<Vec<Line>, Flaw> {
    let mut lines = Vec::with_capacity(raw.len());
    for (number, raw) in raw.iter().enumerate() {
        let holder = ("line", number);
        let vertex = |index: U16| {
            in_range(index.get().into(), vertices.len(), holder, "vertex")
                .map(|at| vertices[at as usize])
        };
        let side = |index: u16| {
            let side = SideId(in_range(index.into(), sides.len(), holder, "side")?);
            let sector = sides[side.index()].sector.get().into();
            Ok::<_, Flaw>((
                side,
                SectorId(in_range(sector, sectors, ("side", side.index()), "sector")?),
            ))
        };
        let [front, back] =
            raw.sides.map(|index| Some(index.get()).filter(|&index| index != NO_SIDE));
        // Editors leave stray lines with no side at all, and ports lend them side 0.
        let (front_side, front) = side(front.unwrap_or(0))?;
        let (back_side, back) = back.map(side).transpose()?.unzip();
        lines.push(Line {
            ray: Ray::between(vertex(raw.vertices[0])?, vertex(raw.vertices[1])?),
            flags: LineFlags::from_bits_truncate(raw.flags.get()),
            special: raw.special.get(),
            tag: raw.tag.get(),
            front,
            back,
            front_side,
            back_side,
        });
    }
    Ok(lines)
}

/// Each line with each sector that it borders.
fn borders(lines: &[Line]) -> impl Iterator<Item = (usize, LineId)> + Clone {
    lines.iter().zip((0..).map(LineId)).flat_map(|(line, id)| {
        let sectors = [Some(line.front), line.back.filter(|&back| back != line.front)];
        sectors.into_iter().flatten().map(move |sector| (sector.index(), id))
    })
}

/// A point may extend the low or the high end of an axis, never both, so the box can be too small.
fn loose_bounds(sector_lines: &[LineId], lines: &[Line]) -> Bounds {
    let extend = |low: &mut Fixed, high: &mut Fixed, value: Fixed| {
        if value < *low {
            *low = value;
        } else if value > *high {
            *high = value;
        }
    };
    let (mut low, mut high) =
        (Vector::new(Fixed::MAX, Fixed::MAX), Vector::new(Fixed::MIN, Fixed::MIN));
    for ray in sector_lines.iter().map(|line| lines[line.index()].ray) {
        for point in [ray.start, ray.end()] {
            extend(&mut low.x, &mut high.x, point.x);
            extend(&mut low.y, &mut high.y, point.y);
        }
    }
    Bounds { low, high }
}

fn read_sector(raw: &RawSector, wads: &Wads, bounds: Bounds, grid: &Grid) -> Sector {
    // Stairs compare flats, and to ports that put up with missing ones those are all alike.
    let flat = |bytes| {
        let name = Name::from_bytes(bytes);
        if wads.find_flat(name).is_some() { name } else { Name::new("-") }
    };
    let cells: CellRange = grid.under(bounds.widened(Fixed::units(32)));
    Sector {
        floor: raw.heights[0].get().into(),
        ceiling: raw.heights[1].get().into(),
        floor_flat: flat(raw.flats[0]),
        ceiling_flat: flat(raw.flats[1]),
        light: raw.light.get(),
        special: raw.special.get(),
        tag: raw.tag.get(),
        centre: bounds.low.map(|low| low / 2) + bounds.high.map(|high| high / 2),
        cells,
    }
}

fn passages(
    sector_lines: &Lists<LineId>,
    lines: &[Line],
    count: usize,
    repeats: bool,
) -> Lists<Passage> {
    let mut passages = Lists::new();
    let mut listed_for = vec![[None; 2]; count];
    for sector in (0..count as u32).map(SectorId) {
        for line in sector_lines.of(sector.index()).iter().map(|line| &lines[line.index()]) {
            let (Some(to), Some(_)) = (line.across_from(sector), line.back) else { continue };
            let muffles = line.flags.contains(LineFlags::MUFFLES);
            if listed_for[to.index()][usize::from(muffles)].replace(sector) != Some(sector)
                || repeats
            {
                passages.push(Passage { to, muffles });
            }
        }
        passages.end_list();
    }
    passages
}

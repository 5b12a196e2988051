//! Pictures with holes: patches, sprites and the textures that are made of them.

use std::ops::Range;

use zerocopy::little_endian::{I16, U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout};

use crate::doom::render::column::nearest;

/// A picture that is wider or taller than this is taken for damaged.
const LONGEST_SIDE: usize = 4096;

/// One more than this ends a column.
const LAST_ROW: u8 = 254;

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Head {
    width: U16,
    height: U16,
    left: I16,
    top: I16,
}

/// Palette indexes by column, and the runs of each column that are solid. It is never empty.
#[derive(Debug)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// How far its anchor is from its left edge.
    pub left: i32,
    /// How far its anchor is below its top.
    pub top: i32,
    texels: Vec<u8>,
    runs: Vec<[u16; 2]>,
    /// For each column, its first run; and then the end of the last.
    first_runs: Vec<u32>,
}

impl Picture {
    /// Reads Doom's picture format. A column that is cut short ends there.
    pub fn decode(lump: &[u8]) -> Option<Self> {
        let (head, rest) = Head::ref_from_prefix(lump).ok()?;
        let mut collage = Collage::new(head.width.get().into(), head.height.get().into())?;
        let (offsets, _) = <[U32]>::ref_from_prefix_with_elems(rest, collage.width).ok()?;
        for (x, offset) in offsets.iter().enumerate() {
            let mut posts = lump.get(offset.get() as usize..).unwrap_or_default();
            let mut y = -1;
            for _ in 0..=collage.height {
                let &[row @ ..=LAST_ROW, length, _, ref rest @ ..] = posts else { break };
                // Tall pictures get past row 254 by counting on from the post before.
                y = if i32::from(row) <= y { y + i32::from(row) } else { row.into() };
                collage.put(x, y, rest.get(..length.into()).unwrap_or(rest));
                posts = rest.get(usize::from(length) + 1..).unwrap_or_default();
            }
        }
        Some(Self { left: head.left.get().into(), top: head.top.get().into(), ..collage.finish() })
    }

    /// One column from top to bottom, holes included.
    #[inline]
    pub fn texels(&self, x: usize) -> Texels<'_> {
        let stride = self.height + Texels::OVERLAP;
        Texels(&self.texels[x * stride..][..stride])
    }

    /// The column at a distance along a surface that the picture is repeated on.
    #[inline]
    pub fn wrap(&self, along: f64) -> usize {
        let whole = nearest(along - 0.5) as i32;
        match self.width {
            width if width.is_power_of_two() => whole as usize & (width - 1),
            width => whole.rem_euclid(width as i32) as usize,
        }
    }

    #[inline]
    pub fn runs(&self, x: usize) -> impl Iterator<Item = Range<usize>> {
        let runs = &self.runs[self.first_runs[x] as usize..self.first_runs[x + 1] as usize];
        runs.iter().map(|&[start, end]| start.into()..end.into())
    }

    pub fn memory_bytes(&self) -> usize {
        self.texels.len() + size_of_val(&self.runs[..]) + size_of_val(&self.first_runs[..])
    }
}

/// A column of a picture. It is followed by its own start, so that a batch may cross its end.
#[derive(Clone, Copy)]
pub struct Texels<'a>(&'a [u8]);

impl<'a> Texels<'a> {
    /// The largest batch.
    pub const OVERLAP: usize = 8;

    #[inline]
    pub fn height(self) -> usize {
        self.0.len() - Self::OVERLAP
    }

    #[inline]
    pub fn all(self) -> &'a [u8] {
        &self.0[..self.height()]
    }

    /// The texels from `next` on, going round. It moves `next` past them.
    #[inline]
    pub fn batch<const BATCH: usize>(self, next: &mut usize) -> &'a [u8; BATCH] {
        const { assert!(BATCH <= Self::OVERLAP) };
        if *next >= self.height() {
            *next = go_round(*next, self.height());
        }
        let batch = self.0[*next..].first_chunk().expect("the overlap holds a batch");
        *next += BATCH;
        batch
    }
}

#[cold]
#[inline]
fn go_round(texel: usize, height: usize) -> usize {
    (texel as u32 % height as u32) as usize
}

/// A picture in the making.
pub struct Collage {
    width: usize,
    height: usize,
    texels: Vec<u8>,
    solid: Vec<bool>,
}

impl Collage {
    pub fn new(width: usize, height: usize) -> Option<Self> {
        [width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)).then(|| Self {
            width,
            height,
            texels: vec![0; width * height],
            solid: vec![false; width * height],
        })
    }

    /// Lays texels down a column from row `y`, as far as they fit.
    pub fn put(&mut self, x: usize, y: i32, texels: &[u8]) {
        let texels = texels.get(y.min(0).unsigned_abs() as usize..).unwrap_or_default();
        let y = (y.max(0) as usize).min(self.height);
        let count = texels.len().min(self.height - y);
        let place = x * self.height + y..x * self.height + y + count;
        self.texels[place.clone()].copy_from_slice(&texels[..count]);
        self.solid[place].fill(true);
    }

    pub fn paste(&mut self, patch: &Picture, left: i32, top: i32) {
        let width = self.width as i32;
        for (column, x) in (0..patch.width).zip(left..width).filter(|&(_, x)| x >= 0) {
            for run in patch.runs(column) {
                self.put(x as usize, top + run.start as i32, &patch.texels(column).all()[run]);
            }
        }
    }

    pub fn finish(self) -> Picture {
        let (mut runs, mut first_runs) = (Vec::new(), vec![0]);
        for column in self.solid.chunks(self.height) {
            let mut y = 0;
            for run in column.chunk_by(bool::eq) {
                let end = y + run.len() as u16;
                runs.extend(run[0].then_some([y, end]));
                y = end;
            }
            first_runs.push(runs.len() as u32);
        }
        let Self { width, height, .. } = self;
        let mut texels = Vec::with_capacity(width * (height + Texels::OVERLAP));
        for column in self.texels.chunks(height) {
            texels.extend_from_slice(column);
            texels.extend(column.iter().cycle().take(Texels::OVERLAP));
        }
        Picture { width, height, left: 0, top: 0, texels, runs, first_runs }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_column(height: u16, posts: &[u8]) -> Vec<u8> {
        [&[1, 0], &height.to_le_bytes()[..], &[3, 0, 255, 255, 12, 0, 0, 0], posts].concat()
    }

    #[test]
    fn posts_become_runs() {
        let lump = one_column(6, &[1, 2, 0, 7, 8, 0, 5, 3, 0, 9, 9, 9, 0, 255]);
        let picture = Picture::decode(&lump).unwrap();
        assert_eq!((picture.left, picture.top), (3, -1));
        assert_eq!(picture.texels(0).all(), [0, 7, 8, 0, 0, 9]);
        assert_eq!(picture.runs(0).collect::<Vec<_>>(), [1..3, 5..6]);
        for length in 0..lump.len() {
            assert_eq!(Picture::decode(&lump[..length]).is_some(), length >= 12);
        }
    }

    #[test]
    fn tall_pictures_count_on_from_the_post_before() {
        let picture = Picture::decode(&one_column(400, &[254, 0, 0, 0, 100, 1, 0, 7, 0, 255]));
        assert_eq!(picture.unwrap().runs(0).next(), Some(354..355));
    }
}

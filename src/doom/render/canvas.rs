//! The caller's pixels, and the pass that fills them from the frame.

use wide::bytemuck::cast;
use wide::{u8x16, u64x2};

use super::art::Palette;
use super::frame::Frame;

/// The caller's pixels, as `0xFFRRGGBB`, row by row.
#[derive(Debug)]
pub struct Canvas<'a> {
    pixels: &'a mut [u32],
    width: usize,
    height: usize,
    pitch: usize,
}

impl<'a> Canvas<'a> {
    /// `pitch` is the number of pixels from the start of one row to the next.
    ///
    /// # Panics
    /// If the pitch is less than the width, or the rows do not fit in `pixels`.
    pub fn new(pixels: &'a mut [u32], width: usize, height: usize, pitch: usize) -> Self {
        let needed = height.checked_sub(1).map_or(0, |last| last * pitch + width);
        assert!(width <= pitch && needed <= pixels.len(), "the canvas does not fit its pixels");
        Self { pixels, width, height, pitch }
    }

    /// The number of pixels in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// One row, counted from the top.
    pub fn row(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.pitch..][..self.width]
    }
}

/// How many rows are turned together: as many indexes as one load brings.
const TILE_ROWS: usize = 16;

/// Few enough that a tile stays in the nearest cache.
const TILE_COLUMNS: usize = 64;

const OPAQUE: u64 = 0xff00_0000_ff00_0000;

/// The indexes of two pixels side by side, in each row of a tile.
type Twins = [u16; TILE_ROWS];

/// Turns columns of indexes into rows of colours, two pixels to a look-up.
#[derive(Debug)]
pub(super) struct Presenter {
    palette: Palette,
    /// The colours of any two indexes. Neighbours are alike, so little of it is in use at once.
    colors: Box<[[u32; 2]; 1 << 16]>,
}

impl Default for Presenter {
    fn default() -> Self {
        let colors = vec![[0; 2]; 1 << 16].try_into().expect("it has that length");
        Self { palette: [0; 256], colors }
    }
}

impl Presenter {
    /// Writes a frame's colours to a canvas of the same size.
    #[inline(never)] // The benchmark tells it from drawing by its symbol.
    pub fn present(&mut self, frame: &Frame, palette: &Palette, canvas: &mut Canvas) {
        self.adopt(palette);
        let mut tile = [Twins::default(); TILE_COLUMNS / 2];
        for top in (0..canvas.height).step_by(TILE_ROWS) {
            let load = |column: &[u8]| u8x16::from(&column[top..top + TILE_ROWS]);
            let mut pairs = frame.column_pairs().map(|(left, right)| (load(left), load(right)));
            for x in (0..canvas.width).step_by(TILE_COLUMNS) {
                for (twins, (left, right)) in tile.iter_mut().zip(&mut pairs) {
                    *twins =
                        cast([u8x16::unpack_low(left, right), u8x16::unpack_high(left, right)]);
                }
                let columns = x..canvas.width.min(x + TILE_COLUMNS);
                for y in 0..TILE_ROWS.min(canvas.height - top) {
                    self.color(&mut canvas.row(top + y)[columns.clone()], &tile, y);
                }
            }
        }
    }

    fn adopt(&mut self, palette: &Palette) {
        if self.palette != *palette {
            self.palette = *palette;
            for (row, &high) in self.colors.chunks_exact_mut(256).zip(palette) {
                for (colors, &low) in row.iter_mut().zip(palette) {
                    // Either byte order puts the colours as it put their indexes.
                    *colors = cast(u64::from(high) << 32 | u64::from(low));
                }
            }
        }
    }

    /// Fills pixels from a row of a tile.
    #[inline]
    fn color(&self, pixels: &mut [u32], tile: &[Twins; TILE_COLUMNS / 2], y: usize) {
        let colors = |twins: &Twins| self.colors[usize::from(twins[y])];
        let (whole, rest) = pixels.as_chunks_mut::<16>();
        for (pixels, twins) in whole.iter_mut().zip(tile.as_chunks::<8>().0) {
            let fours = pixels.as_chunks_mut::<4>().0;
            for (four, [left, right]) in fours.iter_mut().zip(twins.as_chunks().0) {
                let both: u64x2 = cast([colors(left), colors(right)]);
                // They are opaque already, but after a vector operation they share one store.
                *four = cast(both | u64x2::splat(OPAQUE));
            }
        }
        for (x, pixel) in (whole.len() * 16..).zip(rest) {
            *pixel = colors(&tile[x / 2])[x % 2];
        }
    }
}

#[test]
fn every_pixel_has_its_colour_at_any_size_and_after_a_change_of_palette() {
    const UNTOUCHED: u32 = 7;
    let mut presenter = Presenter::default();
    for (tint, (width, height)) in (0..).zip([(1, 1), (2, 17), (15, 16), (64, 65), (147, 33)]) {
        let palette = std::array::from_fn(|index| 0xff00_0000 | tint << 8 | index as u32);
        let index = |x: usize, y: usize| (x * 7 + y * 31) as u8;
        let mut frame = Frame::default();
        frame.resize(width, height);
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            frame.column(x)[y] = index(x, y);
        }
        let pitch = width + 3;
        let mut pixels = vec![UNTOUCHED; pitch * height];
        presenter.present(&frame, &palette, &mut Canvas::new(&mut pixels, width, height, pitch));
        for (at, &pixel) in pixels.iter().enumerate() {
            let (x, y) = (at % pitch, at / pitch);
            let wanted = if x < width { palette[usize::from(index(x, y))] } else { UNTOUCHED };
            assert_eq!(pixel, wanted, "{x}, {y} of {width}x{height}");
        }
    }
}

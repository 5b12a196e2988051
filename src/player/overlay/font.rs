//! The overlay's letters: Noto Sans Mono, resampled to any size.

use std::collections::HashMap;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

const WEIGHT: FontWeight = FontWeight::Bold;
const MASTER: RasterHeight = RasterHeight::Size32;
const MASTER_WIDTH: usize = get_raster_width(WEIGHT, MASTER);

/// Dragging a window's edge goes through many sizes.
const MOST_KEPT: usize = 2048;

/// The width of every letter on a line of this height.
pub fn advance(line: i32) -> i32 {
    (line * MASTER_WIDTH as i32 + MASTER.val() as i32 * 3 / 4) / MASTER.val() as i32
}

/// Letters that have been drawn before.
#[derive(Default)]
pub struct Font(HashMap<(char, i32), Vec<u8>>);

impl Font {
    /// How much of each pixel a letter covers, in rows of [`advance`] pixels.
    pub fn glyph(&mut self, letter: char, line: i32) -> &[u8] {
        if self.0.len() > MOST_KEPT {
            self.0.clear();
        }
        self.0.entry((letter, line)).or_insert_with(|| resample(letter, line))
    }
}

fn resample(letter: char, line: i32) -> Vec<u8> {
    let raster = |letter| get_raster(letter, WEIGHT, MASTER);
    let master = raster(letter).or(raster('\u{fffd}')).expect("the font has a replacement mark");
    let (width, height) = (advance(line) as usize, line as usize);
    let pixel = |index: usize| {
        let row = |y: usize| {
            let columns = shares(index % width, width, MASTER_WIDTH);
            columns
                .map(|(x, share)| share * f32::from(master.pixels()[y * MASTER_WIDTH + x]))
                .sum::<f32>()
        };
        shares(index / width, height, MASTER.val()).map(|(y, share)| share * row(y)).sum::<f32>()
            as u8
    };
    (0..width * height).map(pixel).collect()
}

/// The master's pixels under pixel `index` of `size`, each with the share of it that they fill.
fn shares(index: usize, size: usize, master: usize) -> impl Iterator<Item = (usize, f32)> {
    let (start, end) = (index * master, (index + 1) * master);
    (start / size..end.div_ceil(size)).map(move |under| {
        (under, (end.min((under + 1) * size) - start.max(under * size)) as f32 / master as f32)
    })
}

#[test]
fn a_letter_keeps_its_ink_at_every_size() {
    let ink = |letter, line| {
        let glyph = resample(letter, line);
        glyph.iter().map(|&cover| f32::from(cover)).sum::<f32>() / glyph.len() as f32
    };
    assert!((8..70).all(|line| (ink('é', line) - ink('é', 32)).abs() < 1.0));
    assert!(ink('\u{1b}', 16) > 0.0 && ink(' ', 16) == 0.0);
}

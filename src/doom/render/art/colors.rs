//! The palettes, and the tables that darken them.

/// The colour of each index, as `0xFFRRGGBB`.
pub type Palette = [u32; 256];

/// What each index becomes under one light.
pub type Shade = [u8; 256];

/// The shade that changes nothing.
pub const UNSHADED: Shade = {
    let (mut shade, mut index) = ([0; 256], 0);
    while index < shade.len() {
        shade[index] = index as u8;
        index += 1;
    }
    shade
};

/// 32 lights, and invulnerability.
pub const SHADES: usize = 33;

/// The PLAYPAL and COLORMAP lumps. Without them there are greys, and no darkness.
#[derive(Debug)]
pub struct Colors {
    palettes: Vec<Palette>,
    pub shades: Box<[Shade; SHADES]>,
    pub black: u8,
}

impl Colors {
    pub fn new(playpal: &[u8], colormap: &[u8]) -> Self {
        let pack = |[red, green, blue]: [u8; 3]| u32::from_be_bytes([255, red, green, blue]);
        let (palettes, _) = playpal.as_chunks::<3>().0.as_chunks::<256>();
        let mut palettes: Vec<_> = palettes.iter().map(|palette| palette.map(pack)).collect();
        if palettes.is_empty() {
            palettes.push(UNSHADED.map(|grey| pack([grey; 3])));
        }
        let (shades, _) = colormap.as_chunks();
        let shades = Box::new(std::array::from_fn(|n| shades.get(n).copied().unwrap_or(UNSHADED)));
        let colors = Self { palettes, shades, black: 0 };
        Self { black: colors.nearest(0), ..colors }
    }

    /// A tinted palette or, if the lump is too short for it, the plain one.
    pub fn palette(&self, number: usize) -> &Palette {
        self.palettes.get(number).unwrap_or(&self.palettes[0])
    }

    /// The index that looks most like `0xRRGGBB`.
    pub fn nearest(&self, wanted: u32) -> u8 {
        let distance = |&index: &u8| -> u32 {
            let color = self.palettes[0][usize::from(index)].to_le_bytes();
            let channels = color.into_iter().zip(wanted.to_le_bytes()).take(3);
            channels.map(|(have, want)| u32::from(have.abs_diff(want)).pow(2)).sum()
        };
        (0..=255).min_by_key(distance).unwrap_or(0)
    }
}

/// A shade in which the green of a player's suit is grey (1), brown (2) or red (3).
pub fn with_suit(shade: &Shade, colors: u32) -> Shade {
    const RAMPS: [usize; 4] = [0x70, 0x60, 0x40, 0x20];
    let mut dyed = *shade;
    dyed[RAMPS[0]..][..16].copy_from_slice(&shade[RAMPS[colors as usize]..][..16]);
    dyed
}

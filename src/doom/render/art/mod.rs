//! A game's pictures, read when first asked for. What cannot be read counts as absent.

mod animation;
mod colors;
mod picture;

use std::collections::HashMap;
use std::sync::Arc;

pub(super) use colors::{Colors, Palette, SHADES, Shade, UNSHADED, with_suit};
pub(super) use picture::{Collage, Picture, Texels};

use crate::doom::game::Content;
use crate::doom::map::TextureTable;
use crate::doom::rules::State;
use crate::doom::wad::{LumpId, Name};
use animation::Animations;

/// Past this, pictures are dropped and read again as they are needed.
const BUDGET_BYTES: usize = 64 << 20;

/// A few bytes can describe a huge picture. Past this, a frame does without any more.
const MOST_BYTES: usize = 3 * BUDGET_BYTES;

/// A texture's patches are pasted until they come to this many texels.
const MOST_PASTED: usize = 32 << 20;

pub(super) const FLAT_SIDE: usize = 64;

pub(super) const FLAT_AREA: usize = FLAT_SIDE * FLAT_SIDE;

/// A floor or ceiling, row by row.
type Flat = [u8; FLAT_AREA];

/// A flat in each of the shades, one after another.
pub(super) type LitFlat = [u8; SHADES * FLAT_AREA];

/// The lumps of one frame of a sprite from eight sides, each with whether it is mirrored.
type Turnaround = [Option<(LumpId, bool)>; 8];

#[derive(Debug)]
pub(super) struct Art {
    pub colors: Arc<Colors>,
    content: Arc<Content>,
    textures: TextureTable,
    patch_names: Vec<u8>,
    /// By the sprite's four letters and the frame's.
    turnarounds: HashMap<Name, Turnaround>,
    wall_animations: Animations,
    flat_animations: Animations,
    cache: Cache,
}

#[derive(Debug, Default)]
struct Cache {
    pictures: HashMap<LumpId, Option<Arc<Picture>>>,
    walls: HashMap<Name, Arc<Picture>>,
    flats: HashMap<Name, Arc<LitFlat>>,
    /// The few flats that are tiled behind the status bar and the story.
    flat_pictures: HashMap<Name, Arc<Picture>>,
    bytes: usize,
}

impl Art {
    pub fn new(content: Arc<Content>) -> Self {
        let wads = content.wads();
        let read = |name| wads.find(Name::new(name)).and_then(|lump| wads.read(lump).ok());
        let [playpal, colormap, patch_names] =
            ["PLAYPAL", "COLORMAP", "PNAMES"].map(|name| read(name).unwrap_or_default());
        let textures = TextureTable::read(wads).unwrap_or(TextureTable { lumps: Vec::new() });
        let walls: Vec<_> = textures.definitions().map(|texture| texture.name).collect();
        let flats: Vec<_> = wads.flats().into_iter().map(|lump| wads.name(lump)).collect();
        let mut turnarounds = HashMap::new();
        for lump in wads.sprites() {
            add_sprite(&mut turnarounds, wads.name(lump), lump);
        }
        Self {
            colors: Arc::new(Colors::new(&playpal, &colormap)),
            textures,
            patch_names,
            turnarounds,
            wall_animations: Animations::new(&walls, &animation::WALLS),
            flat_animations: Animations::new(&flats, &animation::FLATS),
            cache: Cache::default(),
            content,
        }
    }

    pub fn keep_within_budget(&mut self) {
        if self.cache.bytes > BUDGET_BYTES {
            self.cache = Cache::default();
        }
    }

    /// The picture in a lump.
    pub fn named(&mut self, name: &str) -> Option<Arc<Picture>> {
        self.picture(self.content.wads().find(Name::new(name))?)
    }

    /// A state's picture from one of eight sides, 0 being the front, and whether it is mirrored.
    pub fn sprite(&mut self, state: &State, side: usize) -> Option<(Arc<Picture>, bool)> {
        let letters = self.content.rules().sprite_name(state.sprite).as_bytes().first_chunk()?;
        let frame = u8::try_from(state.frame).ok()?.checked_add(b'A')?;
        let sides = self.turnarounds.get(&frame_name(*letters, frame))?;
        let (lump, mirrored) = sides[side].or_else(|| sides.iter().find_map(|&side| side))?;
        Some((self.picture(lump)?, mirrored))
    }

    /// A wall texture as it is at a level's time. The name `-` is none.
    pub fn wall(&mut self, name: Name, time: i32) -> Option<Arc<Picture>> {
        if !is_texture(name) {
            return None;
        }
        let name = self.wall_animations.frame(name, time);
        if let Some(known) = self.cache.walls.get(&name) {
            return Some(known.clone());
        }
        let wall = Arc::new(self.compose(name).unwrap_or_else(|| upright(&checks(&self.colors))));
        self.cache.bytes += wall.memory_bytes();
        self.cache.walls.insert(name, wall.clone());
        Some(wall)
    }

    /// A flat as it is at a level's time. Shading it ahead saves a look-up for each pixel.
    pub fn flat(&mut self, name: Name, time: i32) -> Arc<LitFlat> {
        let name = self.flat_animations.frame(name, time);
        if let Some(known) = self.cache.flats.get(&name) {
            return known.clone();
        }
        let flat = self.read_flat(name);
        let in_shade = |shade: &Shade| flat.map(|texel| shade[usize::from(texel)]);
        let lit: Vec<_> = self.colors.shades.iter().map(in_shade).collect();
        let lit: Arc<LitFlat> = Arc::<[u8]>::from(lit.as_flattened()).try_into().expect("it fits");
        if self.cache.bytes < MOST_BYTES {
            self.cache.bytes += lit.len();
            self.cache.flats.insert(name, lit.clone());
        }
        lit
    }

    /// A flat as a picture, in no shade.
    pub fn flat_picture(&mut self, name: Name) -> Arc<Picture> {
        if let Some(known) = self.cache.flat_pictures.get(&name) {
            return known.clone();
        }
        let picture = Arc::new(upright(&self.read_flat(self.flat_animations.frame(name, 0))));
        self.cache.flat_pictures.insert(name, picture.clone());
        picture
    }

    fn read_flat(&self, name: Name) -> Flat {
        let wads = self.content.wads();
        let read = || wads.read(wads.find_flat(name)?).ok()?.first_chunk().copied();
        read().unwrap_or_else(|| checks(&self.colors))
    }

    fn picture(&mut self, lump: LumpId) -> Option<Arc<Picture>> {
        let load = || {
            let read = || self.content.wads().read(lump).ok();
            let picture = Picture::decode(&(self.cache.bytes < MOST_BYTES).then(read)??)?;
            self.cache.bytes += picture.memory_bytes();
            Some(Arc::new(picture))
        };
        self.cache.pictures.entry(lump).or_insert_with(load).clone()
    }

    fn compose(&mut self, name: Name) -> Option<Picture> {
        if self.cache.bytes >= MOST_BYTES {
            return None;
        }
        let texture = self.textures.definitions().find(|texture| texture.name == name)?;
        let mut collage = Collage::new(texture.width as usize, texture.height as usize)?;
        let (names, _) = self.patch_names.get(4..)?.as_chunks();
        let pieces = texture.pieces.iter().filter_map(|piece| {
            let name = Name::from_bytes(*names.get(usize::from(piece.patch.get()))?);
            Some((self.content.wads().find(name)?, piece.x.get(), piece.y.get()))
        });
        let mut pasted = 0;
        for (lump, x, y) in pieces.collect::<Vec<_>>() {
            if let Some(patch) = self.picture(lump).filter(|_| pasted < MOST_PASTED) {
                pasted += patch.width * patch.height;
                collage.paste(&patch, x.into(), y.into());
            }
        }
        Some(collage.finish())
    }
}

fn upright(flat: &Flat) -> Picture {
    let mut collage = Collage::new(FLAT_SIDE, FLAT_SIDE).expect("a flat is small");
    for x in 0..FLAT_SIDE {
        collage.put(x, 0, &std::array::from_fn::<_, FLAT_SIDE, _>(|y| flat[y * FLAT_SIDE + x]));
    }
    collage.finish()
}

/// Whether a side names a texture.
pub(super) fn is_texture(name: Name) -> bool {
    !matches!(name.to_bytes()[0], b'-' | 0)
}

/// What stands in for a missing wall or flat, so that the shape of the level still shows.
fn checks(colors: &Colors) -> Flat {
    let greys = [0x606060, 0x787878].map(|grey| colors.nearest(grey));
    std::array::from_fn(|index| greys[(index / 32 + index / (32 * FLAT_SIDE)) % 2])
}

fn frame_name([a, b, c, d]: [u8; 4], frame: u8) -> Name {
    Name::from_bytes([a, b, c, d, frame, 0, 0, 0])
}

/// `TROOA2A8` is frame A from side 2 and, mirrored, from side 8. Side 0 stands for all.
fn add_sprite(turnarounds: &mut HashMap<Name, Turnaround>, name: Name, lump: LumpId) {
    let [a, b, c, d, frame, side, other_frame, other_side] = name.to_bytes();
    for (frame, side, mirrored) in [(frame, side, false), (other_frame, other_side, true)] {
        let sides = match side {
            b'0' => 0..8,
            b'1'..=b'8' => usize::from(side - b'1')..usize::from(side - b'0'),
            _ => continue,
        };
        let turnaround = turnarounds.entry(frame_name([a, b, c, d], frame)).or_default();
        turnaround[sides].fill(Some((lump, mirrored)));
    }
}

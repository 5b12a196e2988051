//! A game whose art is plain colours, for tests of pictures and sound.
//!
//! It has no palette and no light tables, so a pixel's grey is the index that was drawn.

use std::sync::Arc;

use mapkit::{Map, Picture, Sector, Texture, Wad, rect};
use tictape::doom::demo::Demo;
use tictape::doom::game::{Content, Game};
use tictape::doom::render::{Canvas, Renderer, View};
use tictape::doom::rules::Executable;
use tictape::doom::wad::{self, Wads};

pub const FLOOR: u8 = 10;
pub const CEILING: u8 = 20;
pub const WALL: u8 = 30;
pub const PILLAR: u8 = 40;
pub const GRATE: u8 = 50;
pub const SKY: u8 = 60;
/// The first of three frames.
pub const NUKAGE: u8 = 70;
/// An imp's front. Its seven other sides follow.
pub const IMP: u8 = 81;
pub const SUIT: u8 = 0x70;

/// Half a second of the highest level, at 11,025 Hz.
fn hum() -> Vec<u8> {
    [&[3, 0, 0x11, 0x2b][..], &5544u32.to_le_bytes(), &[255; 5544]].concat()
}

/// A picture of one colour that stands on the middle of its base.
pub fn block(color: u8, width: usize, height: usize) -> Vec<u8> {
    let origin = (width as i16 / 2, height as i16);
    Picture { width, pixels: vec![Some(color); width * height], origin }.bytes()
}

/// A room that reaches 512 units each way from a player who faces east.
pub fn room() -> Map {
    let mut map = Map::default();
    map.sector(rect(-512, -512, 512, 512), Sector::new(0, 128));
    map.thing(1, (0, 0), 0);
    map
}

/// The game, with this as its first map.
pub fn iwad(map: &Map) -> Wad {
    let mut wad = Wad::iwad();
    let walls = [("UNUSED", 0), ("WALL", WALL), ("PILLAR", PILLAR), ("SKY1", SKY), ("GRATE", 0)];
    let textures =
        walls.map(|(name, _)| Texture { name: name.into(), size: (64, 128), patch: name.into() });
    wad.map("MAP01", &map.build()).textures(&textures);
    for (name, color) in &walls[..4] {
        wad.lump(name, block(*color, 64, 128));
    }
    // Bars that are two units wide, and as far apart.
    let pixels = (0..64 * 128).map(|index| (index % 4 < 2).then_some(GRATE)).collect();
    wad.lump("GRATE", Picture { width: 64, pixels, origin: (0, 0) }.bytes());
    wad.lump("F_START", []).lump("FLOOR", [FLOOR; 4096]).lump("CEILING", [CEILING; 4096]);
    for frame in 0..3 {
        wad.lump(&format!("NUKAGE{}", frame + 1), [NUKAGE + frame; 4096]);
    }
    wad.lump("F_SKY1", [0; 4096]).lump("F_END", []).lump("S_START", []);
    for side in 0..8 {
        wad.lump(&format!("TROOA{}", side + 1), block(IMP + side, 32, 56));
    }
    wad.lump("SARGA0", block(IMP, 32, 56)).lump("PLAYA0", block(SUIT, 32, 56)).lump("S_END", []);
    wad.lump("DSPISTOL", hum());
    wad
}

/// A game and the demo that it is played by.
pub struct Take {
    pub game: Game,
    pub demo: Demo,
    pub renderer: Renderer,
}

impl Take {
    /// `lines` are of the demo's text form, after its skill and map.
    pub fn new(wads: &[&Wad], lines: &str) -> Self {
        let mut files = wads.iter().map(|wad| wad::Wad::from_bytes("x.wad", wad.bytes()).unwrap());
        let wads = Wads::new(files.next().unwrap(), files);
        let content = Arc::new(Content::new(wads, &[], Executable::Doom19).unwrap());
        let demo = Demo::from_text(format!("tictape demo 1\nskill 4\nmap 1\n{lines}").as_bytes());
        Self::of(demo.unwrap(), content)
    }

    pub fn of(demo: Demo, content: Arc<Content>) -> Self {
        let game = Game::new(content.clone(), demo.options()).unwrap();
        Self { game, demo, renderer: Renderer::new(content) }
    }

    pub fn play(&mut self, tics: usize) -> &mut Self {
        for _ in 0..tics {
            self.game.play(&self.demo.input(self.game.tic())).unwrap();
            self.renderer.observe(&self.game);
        }
        self
    }

    pub fn shoot_at(&mut self, view: &View, width: usize, height: usize) -> Shot {
        let mut pixels = vec![0; width * height];
        self.renderer.draw(&self.game, view, &mut Canvas::new(&mut pixels, width, height, width));
        Shot { pixels, width }
    }

    /// A frame of 320 by 240, in which one unit that is 160 ahead takes one column and 1.2 rows.
    pub fn shoot(&mut self, view: View) -> Shot {
        self.shoot_at(&View { status_bar: false, ..view }, 320, 240)
    }
}

#[derive(PartialEq)]
pub struct Shot {
    pub pixels: Vec<u32>,
    pub width: usize,
}

impl Shot {
    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.pixels[y * self.width + x] as u8
    }

    /// Each grey down a column, and for how many rows it lasts.
    pub fn column(&self, x: usize) -> Vec<(u8, usize)> {
        let greys: Vec<_> = (0..self.pixels.len() / self.width).map(|y| self.at(x, y)).collect();
        greys.chunk_by(u8::eq).map(|run| (run[0], run.len())).collect()
    }

    /// How many pixels of a row have a grey.
    pub fn count_in_row(&self, y: usize, grey: u8) -> usize {
        (0..self.width).filter(|&x| self.at(x, y) == grey).count()
    }

    pub fn count(&self, grey: u8) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel as u8 == grey).count()
    }
}

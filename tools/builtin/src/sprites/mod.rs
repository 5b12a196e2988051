//! Sprites, under the names and frame letters that Doom's states ask for.

mod automata;
mod effects;
mod pickups;
mod scenery;
mod weapons;

use mapkit::Wad;

use crate::art::camera::portrait;
use crate::art::canvas::Canvas;
use crate::art::model::Model;
use crate::art::palette::Color;
use crate::art::palette::Ramp::*;
use crate::art::{Vec3, xyz};

pub use pickups::key;

const BRASS: Color = Brass.at(78);
const COPPER: Color = Copper.at(76);
const IRON: Color = Slate.at(36);
const STEEL: Color = Slate.at(70);
const IVORY: Color = Sand.at(98);
const WOOD: Color = Copper.at(52);

pub fn add(wad: &mut Wad) {
    wad.lump("S_START", []);
    let mut sheet = Sheet(wad);
    automata::add(&mut sheet);
    weapons::add(&mut sheet);
    effects::add(&mut sheet);
    pickups::add(&mut sheet);
    scenery::add(&mut sheet);
    wad.lump("S_END", []);
}

struct Sheet<'a>(&'a mut Wad);

impl Sheet<'_> {
    /// Adds one picture as each of some frames, the same from every side.
    fn picture(&mut self, sprite: &str, frames: &str, canvas: &Canvas) {
        for frame in frames.chars() {
            self.0.lump(&format!("{sprite}{frame}0"), canvas.picture());
        }
    }

    fn still(&mut self, sprite: &str, frames: &str, model: Model) {
        self.picture(sprite, frames, &standing(model));
    }

    /// Adds frames of a model at ages spread evenly above 0 and up to 1.
    fn sequence(&mut self, sprite: &str, frames: &str, model: impl Fn(f64) -> Model) {
        for (index, frame) in frames.char_indices() {
            let age = (index + 1) as f64 / frames.len() as f64;
            self.still(sprite, &frame.to_string(), model(age));
        }
    }

    /// Adds a frame from eight sides, three of which mirror others.
    fn rotations(&mut self, sprite: &str, frame: char, model: &Model) {
        for side in 1..=5 {
            let mirror = if (2..=4).contains(&side) {
                format!("{frame}{}", 10 - side)
            } else {
                String::new()
            };
            let turned = model.clone().turned(Vec3::Z, -45 * (side - 1));
            self.0.lump(&format!("{sprite}{frame}{side}{mirror}"), standing(turned).picture());
        }
    }
}

fn standing(model: Model) -> Canvas {
    portrait(model.moved(xyz(0, 0, 0.5)))
}

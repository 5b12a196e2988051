//! What to show, and from where.

use super::{Automap, Blend};
use crate::doom::game::Game;
use crate::doom::math::Angle;

const STANDING_EYE_HEIGHT: f64 = 41.0;

/// What a frame shows.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    /// Whose eyes.
    pub viewpoint: Viewpoint,
    /// A moment between two tics.
    pub blend: Option<Blend<'a>>,
    /// Mouse motion that no tic has taken yet. With it a living player faces the newest angle plus
    /// this, whatever the blend.
    pub turn: Option<Angle>,
    /// Whether a player's view has the status bar.
    pub status_bar: bool,
    /// Whether a player's view has the game's messages.
    pub messages: bool,
    /// The map, in place of the scene.
    pub automap: Option<Automap<'a>>,
}

impl Default for View<'_> {
    fn default() -> Self {
        Self {
            viewpoint: Viewpoint::Player(0),
            blend: None,
            turn: None,
            status_bar: true,
            messages: true,
            automap: None,
        }
    }
}

/// Where a game is seen and heard from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    /// The player in this slot or, if it is empty, the first player.
    Player(usize),
    /// Anywhere. It has no weapon, status bar or flashes.
    Free(Camera),
}

impl Viewpoint {
    /// The slot of the player who is followed.
    pub(crate) fn slot_in(self, game: &Game) -> Option<usize> {
        let Self::Player(wanted) = self else { return None };
        let slots = || game.options().slots();
        slots().find(|&slot| slot == wanted).or_else(|| slots().next())
    }

    /// Where it is, if a level is running.
    pub(crate) fn camera(self, game: &Game) -> Option<Camera> {
        match self {
            Self::Player(_) => Camera::of_player(game, self.slot_in(game)?),
            Self::Free(camera) => Some(camera),
        }
    }
}

/// A place and a direction, in map units and radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// East.
    pub x: f64,
    /// North.
    pub y: f64,
    /// Up.
    pub z: f64,
    /// Anticlockwise from east.
    pub yaw: f64,
    /// Upwards. Walls stay upright, so past about 0.8 the picture is badly stretched.
    pub pitch: f64,
}

impl Camera {
    /// A player's eyes, if that player is in a level.
    pub fn of_player(game: &Game, slot: usize) -> Option<Self> {
        let (level, _) = game.level()?;
        game.options().players.get(slot).filter(|&&present| present)?;
        let body = game.body(slot)?;
        // The game first works out the eyes' height in the level's first tic.
        let z = match level.time() {
            0 => body.z.to_f64() + STANDING_EYE_HEIGHT,
            _ => game.player(slot).view_z.to_f64(),
        };
        let (x, y) = (body.position.x.to_f64(), body.position.y.to_f64());
        Some(Self { x, y, z, yaw: radians(body.angle), pitch: 0.0 })
    }
}

pub(super) fn radians(angle: Angle) -> f64 {
    angle.to_degrees().to_radians()
}

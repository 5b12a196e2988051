//! How a game is seen and heard. Nothing here can change it.

use std::sync::Arc;
use std::time::Instant;

use super::camera;
use super::speaker::Speaker;
use super::steering::Steering;
use crate::doom::audio::Mixer;
use crate::doom::game::{Content, Game};
use crate::doom::math::Angle;
use crate::doom::render::{Automap, Blend, Camera, Canvas, Pose, Renderer, Route, View, Viewpoint};

const ZOOM_STEP: f64 = 1.25;
const MOST_ZOOM: f64 = 40.0;

/// After a longer wait than this, in seconds, the free camera does not make up the distance.
const LONGEST_FLIGHT: f64 = 0.1;

/// What there is to draw.
pub struct Scene<'a> {
    pub game: &'a Game,
    pub route: &'a Route,
    /// How far the last tic has come, from 0 to 1.
    pub fraction: f64,
    /// In live play, how far the view is from the player's angle. See [`Steering::view_lead`].
    pub lead: Option<Angle>,
}

pub struct Stage {
    /// The player who is followed.
    pub slot: usize,
    pub shows_map: bool,
    pub speaker: Speaker,
    renderer: Renderer,
    /// Where things were before the last tic.
    pose: Option<Pose>,
    /// The free camera, and when it was last steered.
    flight: Option<(Camera, Instant)>,
    zoom: f64,
}

impl Stage {
    pub fn new(content: &Arc<Content>, slot: usize, mut speaker: Speaker) -> Self {
        speaker.load(content);
        let renderer = Renderer::new(Arc::clone(content));
        Self { slot, shows_map: false, speaker, renderer, pose: None, flight: None, zoom: 1.0 }
    }

    fn viewpoint(&self) -> Viewpoint {
        self.flight.map_or(Viewpoint::Player(self.slot), |(camera, _)| Viewpoint::Free(camera))
    }

    /// Sees the game before the last tic ahead of a frame.
    pub fn leaving(&mut self, game: &Game) {
        self.pose.get_or_insert_default().capture(game);
    }

    /// Sees the game after each tic that is played forwards.
    pub fn arrived(&mut self, game: &Game) {
        self.renderer.observe(game);
        let viewpoint = self.viewpoint();
        self.speaker.with_mixer(|mixer| mixer.hear(game, viewpoint));
    }

    /// Sees the game after a seek, which is shown at once and in silence.
    pub fn cut_to(&mut self, game: &Game) {
        self.pose = None;
        self.renderer.observe(game);
        self.speaker.with_mixer(Mixer::reset);
    }

    pub fn zoom(&mut self, inwards: bool) {
        if self.shows_map {
            let factor = if inwards { ZOOM_STEP } else { ZOOM_STEP.recip() };
            self.zoom = (self.zoom * factor).clamp(1.0, MOST_ZOOM);
        }
    }

    pub fn is_flying(&self) -> bool {
        self.flight.is_some()
    }

    /// Frees the camera from the player's eyes, if a level is running.
    pub fn take_off(&mut self, game: &Game) {
        self.flight = Camera::of_player(game, self.slot).map(|camera| (camera, Instant::now()));
    }

    pub fn land(&mut self) {
        self.flight = None;
    }

    /// Steers the free camera up to this moment. Returns whether it moved.
    pub fn fly(&mut self, steering: &mut Steering) -> bool {
        let Some((camera, since)) = &mut self.flight else { return false };
        let (before, now) = (*camera, Instant::now());
        let seconds = (now - std::mem::replace(since, now)).as_secs_f64().min(LONGEST_FLIGHT);
        camera::steer(camera, steering, seconds);
        *camera != before
    }

    pub fn draw(&mut self, scene: &Scene, canvas: &mut Canvas) {
        let is_live = scene.lead.is_some();
        let automap = Automap { zoom: self.zoom, route: Some(scene.route), reveal: !is_live };
        let view = View {
            viewpoint: self.viewpoint(),
            blend: self.pose.as_ref().map(|from| Blend { from, fraction: scene.fraction }),
            turn: scene.lead,
            automap: self.shows_map.then_some(automap),
            ..View::default()
        };
        self.renderer.draw(scene.game, &view, canvas);
    }
}

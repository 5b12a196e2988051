//! What can be seen through: actors and grates, from far to near, and then the weapon.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use super::Scene;
use super::lens::Seen;
use crate::doom::render::art::{Picture, Shade, with_suit};
use crate::doom::render::blend::Moment;
use crate::doom::render::column::{Brush, Stretch};
use crate::doom::render::light::{self, Lighting};
use crate::doom::render::painter::{Layout, Painter, Placement, SCREEN_HEIGHT, STATUS_BAR_TOP};
use crate::doom::render::view::radians;
use crate::doom::rules::{Flags, Power};
use crate::doom::sim::{Actor, ActorId};

/// Nothing nearer is drawn.
const NEAREST: f64 = 4.0;

/// No sprite reaches further than this to the side of its actor.
const WIDEST_REACH: f64 = 512.0;

const SHADOW_SHADE: usize = 6;

/// One column of a see-through wall, waiting for what is behind it to be drawn.
#[derive(Debug)]
pub struct Veil {
    pub screen: usize,
    pub depth: f32,
    pub picture: usize,
    pub column: usize,
    pub stretch: Stretch,
    pub rows: Range<usize>,
    pub shade: usize,
}

struct Sprite {
    picture: Arc<Picture>,
    at: Seen,
    /// The heights of its bottom and top above the eye.
    heights: [f64; 2],
    placement: Placement,
    /// None for a shadow.
    shade: Option<usize>,
    colors: u32,
}

impl Scene<'_> {
    /// `is_seen` tells, by sector, whether the walk came to it.
    pub fn draw_sprites(&mut self, is_seen: &[bool]) {
        let moment = self.moment;
        let own_body = moment.viewer.and_then(|slot| moment.game.player(slot).body);
        let mut sprites: Vec<_> = (moment.level.actors.iter())
            .filter(|&(id, actor)| is_seen[actor.sector.index()] && Some(id) != own_body)
            .filter_map(|(id, actor)| self.sprite(id, actor))
            .collect();
        // Depths are positive, so their bits are in order. Only the keys are shuffled.
        sprites.sort_by_cached_key(|sprite| !sprite.at.ahead.to_bits());
        sprites.iter().for_each(|sprite| self.draw_sprite(sprite));
        (0..self.lens.width).for_each(|x| self.draw_veils(x, None));
    }

    fn sprite(&mut self, id: ActorId, actor: &Actor) -> Option<Sprite> {
        let (lens, level, rules) = (&self.lens, self.moment.level, self.moment.game.rules());
        let [x, y, z] = self.moment.place(actor);
        let at = lens.see([x, y]);
        let is_aside = at.right.abs() - WIDEST_REACH > at.ahead * lens.slant(lens.width);
        if at.ahead < NEAREST || is_aside || actor.has(Flags::HIDDEN) {
            return None;
        }
        let state = &rules[level.actors.state(id, rules).0];
        let towards_eye = (lens.camera.y - y).atan2(lens.camera.x - x) - radians(actor.angle);
        let side = (towards_eye / TAU * 8.0 + 16.5) as usize % 8;
        let (picture, mirrored) = self.art.sprite(state, side)?;
        let nearness = at.ahead.recip();
        let head = z + f64::from(picture.top) - lens.camera.z;
        let (across, down) = (lens.across * nearness, lens.down * nearness);
        let anchor = if mirrored { picture.width as i32 - picture.left } else { picture.left };
        let left = lens.project(at) - f64::from(anchor) * across;
        let stretch = Stretch::new(lens.horizon - head * down, down);
        let light = level.sectors()[actor.sector.index()].light;
        let gloom = if state.bright { 0 } else { self.lighting.gloom(light, 0) };
        Some(Sprite {
            at,
            heights: [z - lens.camera.z, head],
            placement: Placement { left, across, stretch, mirrored },
            shade: (!actor.has(Flags::SHADOW))
                .then(|| self.lighting.shade_upright(gloom, nearness)),
            colors: actor.flags.colors(),
            picture,
        })
    }

    fn draw_sprite(&mut self, sprite: &Sprite) {
        let (picture, stretch) = (&*sprite.picture, &sprite.placement.stretch);
        let shade = sprite.shade.map(|shade| with_suit(&self.colors.shades[shade], sprite.colors));
        let shadow = Shadow::new(self.layout, self.moment, &self.colors.shades[SHADOW_SHADE]);
        let mut brush = shade.as_ref().map(|shade| Brush::new(picture, *stretch, shade));
        for (x, texel) in sprite.placement.columns(picture, self.lens.width) {
            let rows = self.cover.visible(x, 0..self.lens.rows, sprite.at, sprite.heights);
            if rows.is_empty() {
                continue;
            }
            self.draw_veils(x, Some(sprite.at));
            match &mut brush {
                Some(brush) => brush.paste(self.frame, x, texel, rows),
                None => {
                    let column = &mut self.frame.column(x)[..self.lens.rows];
                    let runs = stretch.solid_rows(rows, picture, texel);
                    runs.for_each(|(rows, _)| shadow.darken(column, x, rows));
                }
            }
        }
    }

    /// Draws a column's veils that are behind a sprite, or all that are left.
    #[inline]
    fn draw_veils(&mut self, x: usize, sprite: Option<Seen>) {
        let screens = &self.cover.screens;
        let is_behind = |veil: &mut Veil| {
            sprite.is_none_or(|sprite| !screens[veil.screen].is_before(sprite, veil.depth))
        };
        while let Some(veil) = self.veils[x].pop_if(is_behind) {
            let source = (&*self.veil_pictures[veil.picture], veil.column);
            let shade = &self.colors.shades[veil.shade];
            veil.stretch.paste(self.frame.column_onwards(x), veil.rows, source, shade);
        }
    }
}

/// Draws the viewer's weapon and its flash, over a scene of so many rows.
pub fn draw_weapon(painter: &mut Painter, moment: &Moment, slot: usize, rows: usize) {
    let (player, colors) = (moment.game.player(slot), painter.art.colors.clone());
    let Some(body) = moment.game.body(slot) else { return };
    // The status bar moves the middle of the scene up by half of its height, and the weapon too.
    let has_bar = rows < painter.frame.height();
    let bottom = if has_bar { (STATUS_BAR_TOP + SCREEN_HEIGHT) / 2 } else { SCREEN_HEIGHT };
    let mut painter = painter.within(painter.layout.with_row_at(bottom, rows));
    let lighting = Lighting::of(player);
    let gloom = lighting.gloom(moment.level.sectors()[body.sector.index()].light, 0);
    for sprite in player.sprites.iter().filter(|sprite| sprite.state.exists()) {
        let state = &moment.game.rules()[sprite.state];
        let Some((picture, mirrored)) = painter.art.sprite(state, 0) else { continue };
        let place = painter.place(&picture, moment.weapon_offset, mirrored);
        if light::shows(player, Power::Invisibility) {
            let shadow = Shadow::new(painter.layout, moment, &colors.shades[SHADOW_SHADE]);
            for (x, texel) in place.columns(&picture, painter.frame.width()) {
                let column = &mut painter.frame.column(x)[..rows];
                let runs = place.stretch.solid_rows(0..rows, &picture, texel);
                runs.for_each(|(rows, _)| shadow.darken(column, x, rows));
            }
        } else {
            let shade = lighting.shade_upright(if state.bright { 0 } else { gloom }, 1.0);
            painter.paste(&picture, &place, rows, &colors.shades[shade]);
        }
    }
}

/// The shimmer of a spectre: each grain is the one above or below it, darker. Grains are the size
/// of Doom's pixels at any size of frame.
struct Shadow<'a> {
    shade: &'a Shade,
    grain: usize,
    seed: u32,
}

impl<'a> Shadow<'a> {
    fn new(layout: Layout, moment: &Moment, shade: &'a Shade) -> Self {
        let grain = (layout.across.round() as usize).max(1);
        Self { shade, grain, seed: moment.level.time() as u32 }
    }

    fn darken(&self, column: &mut [u8], x: usize, rows: Range<usize>) {
        const SCATTER: u32 = 0x9e37_79b9;
        let salt = (self.seed << 16 ^ (x / self.grain) as u32).wrapping_mul(SCATTER);
        for cell in rows.start / self.grain..rows.end.div_ceil(self.grain) {
            let noise = (salt ^ cell as u32).wrapping_mul(SCATTER);
            let from_above = (noise ^ noise >> 15).wrapping_mul(SCATTER) >> 31 == 0;
            let (top, bottom) = (cell * self.grain, (cell + 1) * self.grain);
            let source = if from_above { top.saturating_sub(1) } else { bottom };
            let index = self.shade[usize::from(column[source.min(column.len() - 1)])];
            column[top.max(rows.start)..bottom.min(rows.end)].fill(index);
        }
    }
}

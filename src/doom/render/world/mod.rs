//! The scene in perspective.
//!
//! The BSP tree gives walls from near to far. Each column of the frame has a window of rows that
//! are still to be drawn, which each wall narrows, so every solid pixel is written once.

mod cover;
mod face;
mod flat;
mod lens;
mod plane;
mod sprite;
mod wall;

use std::sync::Arc;

use super::art::{Art, Colors, Picture};
use super::blend::Moment;
use super::frame::Frame;
use super::light::Lighting;
use super::painter::{Layout, Painter};
use crate::doom::map::{Map, Tree};
use cover::Cover;
use face::Workings;
use lens::Lens;
pub(super) use lens::point;
use plane::Backdrop;
use sprite::Veil;
use wall::Footing;

/// What is kept from frame to frame.
#[derive(Debug, Default)]
pub(super) struct World {
    map: Option<Arc<Map>>,
    /// By segment.
    footings: Vec<Footing>,
    /// By line: whether any frame of this map has shown it.
    seen_lines: Vec<bool>,
    /// By sector: whether this frame may show it.
    seen_sectors: Vec<bool>,
    cover: Cover,
    backdrop: Backdrop,
    veils: Vec<Vec<Veil>>,
    workings: Workings,
}

/// One frame in the making.
struct Scene<'a> {
    moment: &'a Moment<'a>,
    lens: Lens,
    layout: Layout,
    lighting: Lighting,
    colors: &'a Colors,
    backdrop: &'a mut Backdrop,
    art: &'a mut Art,
    frame: &'a mut Frame,
    cover: &'a mut Cover,
    /// For each column, from near to far.
    veils: &'a mut [Vec<Veil>],
    veil_pictures: Vec<Arc<Picture>>,
    workings: &'a mut Workings,
}

impl World {
    pub fn prepare(&mut self, map: &Arc<Map>) {
        if self.map.as_ref().is_none_or(|known| !Arc::ptr_eq(known, map)) {
            let segments = map.tree.segments.iter();
            self.footings = segments.map(|segment| Footing::new(segment, map)).collect();
            self.seen_lines = vec![false; map.lines.len()];
            self.seen_sectors = vec![false; map.sectors.len()];
            self.map = Some(map.clone());
        }
    }

    pub fn seen_lines(&self) -> &[bool] {
        &self.seen_lines
    }

    /// Draws the first `rows` rows of the frame. The moment's map has been prepared.
    pub fn draw(&mut self, painter: &mut Painter, moment: &Moment, rows: usize) {
        let (width, layout) = (painter.frame.width(), painter.layout);
        let lens = Lens::new(moment.camera, layout, width, rows);
        let colors = painter.art.colors.clone();
        self.backdrop.prepare(&lens, painter.art, moment.game, layout.down);
        self.cover.reset(width, rows);
        self.veils.resize_with(width, Vec::new);
        self.seen_sectors.fill(false);
        let viewer = moment.viewer.map(|slot| moment.game.player(slot));
        let mut scene = Scene {
            moment,
            lens,
            layout,
            lighting: viewer.map(Lighting::of).unwrap_or_default(),
            colors: &colors,
            backdrop: &mut self.backdrop,
            art: painter.art,
            frame: painter.frame,
            cover: &mut self.cover,
            veils: &mut self.veils,
            veil_pictures: Vec::new(),
            workings: &mut self.workings,
        };
        let tree = &moment.map.tree;
        scene.walk(tree, |scene, index| {
            let subsector = &tree.subsectors[index];
            self.seen_sectors[subsector.sector.index()] = true;
            for index in subsector.segments.clone().map(|index| index as usize) {
                let segment = &tree.segments[index];
                self.seen_lines[segment.line.index()] |=
                    scene.draw_wall(segment, &self.footings[index], subsector.sector);
            }
        });
        scene.fill_void();
        scene.draw_sprites(&self.seen_sectors);
        if let Some(slot) = moment.viewer {
            sprite::draw_weapon(painter, moment, slot, rows);
        }
    }
}

impl Scene<'_> {
    /// Visits the subsectors that may show, from near to far.
    fn walk(&mut self, tree: &Tree, mut visit: impl FnMut(&mut Self, usize)) {
        let eye = self.lens.camera;
        let mut pending = vec![(tree.root, None)];
        while let Some((branch, bounds)) = pending.pop() {
            let columns = bounds.map_or(0..self.lens.width, |bounds| self.lens.sweep_box(bounds));
            if self.cover.first_open(columns).is_none() {
                continue;
            }
            if branch.is_subsector() {
                visit(self, branch.index());
                continue;
            }
            let (node, bounds) = (&tree.nodes[branch.index()], &tree.node_bounds[branch.index()]);
            let ([x, y], [dx, dy]) = (point(node.partition.start), point(node.partition.delta));
            let near = usize::from((eye.y - y) * dx >= (eye.x - x) * dy);
            pending.extend([1 - near, near].map(|side| (node.children[side], Some(&bounds[side]))));
        }
    }

    /// Blackens what no wall has closed, as when the camera is outside the level.
    fn fill_void(&mut self) {
        for x in 0..self.lens.width {
            let window = self.cover.window(x);
            if !window.is_empty() {
                self.frame.column(x)[window].fill(self.colors.black);
            }
        }
    }
}

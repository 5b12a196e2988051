//! The level from above.

use super::blend::Moment;
use super::frame::Frame;
use super::painter::{Layout, Painter, STATUS_BAR_TOP};
use super::view::radians;
use super::world::point;
use super::{Arrival, Route};
use crate::doom::game::Game;
use crate::doom::map::{Line, LineFlags, Map, SectorId};
use crate::doom::rules::{Executable, MapId, Power};

/// The colour of each player's route, by slot.
const PLAYER_COLORS: [u32; 4] = [0x5fdf57, 0x8f8fff, 0xffb37b, 0xff6bff];
const UNSEEN_COLOR: u32 = 0x6f6f6f;
const WHITE: u32 = 0xffffff;

/// How to draw the map.
#[derive(Clone, Copy, Debug)]
pub struct Automap<'a> {
    /// At 1 the whole level fits. Above that, the map follows the viewpoint.
    pub zoom: f64,
    /// A route, to be drawn up to the game's tic.
    pub route: Option<&'a Route>,
    /// Whether to show every line, and not only those that frames have shown.
    pub reveal: bool,
}

impl Default for Automap<'_> {
    fn default() -> Self {
        Self { zoom: 1.0, route: None, reveal: true }
    }
}

/// What a line is, on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    Overhang,
    Step,
    Wall,
}

impl Stroke {
    /// From the faintest.
    pub const ALL: [Self; 3] = [Self::Overhang, Self::Step, Self::Wall];

    /// None for a line that makes no difference in height.
    pub fn of(line: &Line, heights: impl Fn(SectorId) -> [f64; 2]) -> Option<Self> {
        let Some(back) = line.back else { return Some(Self::Wall) };
        let [[floor, ceiling], [other_floor, other_ceiling]] = [line.front, back].map(heights);
        if line.flags.contains(LineFlags::SECRET) {
            Some(Self::Wall)
        } else if floor != other_floor {
            Some(Self::Step)
        } else {
            (ceiling != other_ceiling).then_some(Self::Overhang)
        }
    }

    fn color(self) -> u32 {
        [0xc7c74f, 0x9b6b43, 0xe70000][self as usize]
    }
}

/// The south-west and north-east corners of the lines that the map does not hide, or else of all.
pub(super) fn extent(map: &Map) -> [[f64; 2]; 2] {
    let is_hidden = |line: &Line| line.flags.contains(LineFlags::UNMAPPED);
    let all_hidden = map.lines.iter().all(is_hidden);
    let lines = map.lines.iter().filter(|line| all_hidden || !is_hidden(line));
    let ends = lines.flat_map(|line| [line.ray.start, line.ray.end()]).map(point);
    ends.fold([[f64::MAX; 2], [f64::MIN; 2]], |[low, high], [x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}

/// A level's name in the data's own words, or else its lump's.
pub(super) fn title(game: &Game, map: MapId) -> String {
    let mnemonic = match map.episode {
        0 => format!("{}HUSTR_{}", final_doom_letter(game).unwrap_or_default(), map.number),
        _ => format!("HUSTR_{map}"),
    };
    game.rules().patched_text(&mnemonic).map_or_else(|| map.to_string(), str::to_owned)
}

/// What sets the names of TNT's and Plutonia's texts apart from Doom II's.
pub(super) fn final_doom_letter(game: &Game) -> Option<&'static str> {
    let iwad = game.content().wads().iwad_name().to_ascii_lowercase();
    let found = [("tnt", "T"), ("plutonia", "P")].into_iter().find(|(name, _)| iwad.contains(name));
    found.filter(|_| game.rules().executable == Executable::Final).map(|(_, letter)| letter)
}

pub(super) fn draw(
    painter: &mut Painter,
    moment: &Moment,
    automap: &Automap,
    seen_lines: &[bool],
    rows: usize,
) {
    let (game, colors) = (moment.game, painter.art.colors.clone());
    painter.clear();
    let mut pen = Pen::new(painter.frame, painter.layout, moment, automap.zoom, rows);
    let has_map = moment.viewer.is_some_and(|slot| game.player(slot).has_power(Power::ComputerMap));
    let inks = Stroke::ALL.map(|stroke| colors.nearest(stroke.color()));
    let unseen = has_map.then(|| colors.nearest(UNSEEN_COLOR));
    for (line, &is_seen) in moment.map.lines.iter().zip(seen_lines) {
        let is_known = automap.reveal || is_seen || line.flags.contains(LineFlags::MAPPED);
        if let Some(stroke) = Stroke::of(line, |id| moment.heights(id))
            && !line.flags.contains(LineFlags::UNMAPPED)
            && let Some(ink) = if is_known { Some(inks[stroke as usize]) } else { unseen }
        {
            pen.line(point(line.ray.start), point(line.ray.end()), ink);
        }
    }

    let (inks, white) = (PLAYER_COLORS.map(|color| colors.nearest(color)), colors.nearest(WHITE));
    let mut last_places = [None; 4];
    for waypoint in automap.route.map_or(&[][..], |route| route.on(game.map_id(), game.tic())) {
        let (slot, place) = (usize::from(waypoint.slot), waypoint.place.map(f64::from));
        let last = last_places[slot].replace(place);
        if let (Some(last), Arrival::Walked | Arrival::Died) = (last, waypoint.arrival) {
            pen.line(last, place, inks[slot]);
        }
        if waypoint.arrival == Arrival::Died {
            pen.figure(&CROSS, place, 0.0, white);
        }
    }
    for slot in game.options().slots().filter(|&slot| Some(slot) != moment.viewer) {
        if let Some(body) = game.body(slot) {
            let [x, y, _] = moment.place(body);
            pen.figure(&ARROW, [x, y], radians(body.angle), inks[slot]);
        }
    }
    pen.figure(&ARROW, [moment.camera.x, moment.camera.y], moment.camera.yaw, white);

    let corner = painter.layout.flush_left().with_row_at(STATUS_BAR_TOP, rows);
    painter.within(corner).text(&title(game, game.map_id()), 2, STATUS_BAR_TOP - 10);
}

/// Lines within a square from -1 to 1, facing east.
type Figure = [[[f64; 2]; 2]];

const ARROW: [[[f64; 2]; 2]; 3] =
    [[[-1.0, 0.0], [1.0, 0.0]], [[1.0, 0.0], [0.2, 0.6]], [[1.0, 0.0], [0.2, -0.6]]];
const CROSS: [[[f64; 2]; 2]; 2] = [[[-0.6, -0.6], [0.6, 0.6]], [[-0.6, 0.6], [0.6, -0.6]]];

/// Draws lines given in map units.
struct Pen<'a> {
    frame: &'a mut Frame,
    size: [f64; 2],
    centre: [f64; 2],
    pixels_per_unit: f64,
    thickness: usize,
    /// Half the length of a figure, in map units.
    figure_units: f64,
}

impl<'a> Pen<'a> {
    fn new(frame: &'a mut Frame, layout: Layout, moment: &Moment, zoom: f64, rows: usize) -> Self {
        const SHARE_FILLED: f64 = 0.9;
        let (size, [low, high]) = ([frame.width() as f64, rows as f64], extent(moment.map));
        let [across, down] = [0, 1].map(|axis| size[axis] / (high[axis] - low[axis]).max(1.0));
        let pixels_per_unit = across.min(down) * SHARE_FILLED * zoom;
        let centre = match zoom > 1.0 {
            true => [moment.camera.x, moment.camera.y],
            false => [0, 1].map(|axis| low[axis].midpoint(high[axis])),
        };
        let thickness = (layout.across / 2.5).round().max(1.0) as usize;
        let figure_units = (4.0 * layout.across / pixels_per_unit).max(16.0);
        Self { frame, size, centre, pixels_per_unit, thickness, figure_units }
    }

    fn figure(&mut self, figure: &Figure, [x, y]: [f64; 2], yaw: f64, ink: u8) {
        let (sin, cos) = (yaw.sin() * self.figure_units, yaw.cos() * self.figure_units);
        for line in figure {
            let [start, end] = line.map(|[u, v]| [x + u * cos - v * sin, y + u * sin + v * cos]);
            self.line(start, end, ink);
        }
    }

    fn line(&mut self, start: [f64; 2], end: [f64; 2], ink: u8) {
        let [start, end] = [start, end].map(|[x, y]| {
            let offset = [x - self.centre[0], self.centre[1] - y];
            [0, 1].map(|axis| self.size[axis] / 2.0 + offset[axis] * self.pixels_per_unit)
        });
        let delta = [end[0] - start[0], end[1] - start[1]];
        // The part of the line, from 0 to 1, that is in the frame.
        let (mut enters, mut leaves) = (0.0, 1.0);
        for axis in [0, 1] {
            let [a, b] = [0.0, self.size[axis]].map(|edge| (edge - start[axis]) / delta[axis]);
            (enters, leaves) = (a.min(b).max(enters), a.max(b).min(leaves));
        }
        let pixels = (leaves - enters) * delta[0].abs().max(delta[1].abs());
        if enters > leaves || !(0.0..=self.size[0] + self.size[1]).contains(&pixels) {
            return;
        }
        let steps = pixels as usize + 1;
        for step in 0..=steps {
            let along = enters + (leaves - enters) * step as f64 / steps as f64;
            self.dot([0, 1].map(|axis| (start[axis] + delta[axis] * along) as usize), ink);
        }
    }

    fn dot(&mut self, place: [usize; 2], ink: u8) {
        let [columns, rows] = [0, 1].map(|axis| {
            let limit = self.size[axis] as usize;
            let first = place[axis].min(limit);
            first..(first + self.thickness).min(limit)
        });
        columns.for_each(|x| self.frame.column(x)[rows.clone()].fill(ink));
    }
}

//! A level and the route through it, as SVG.

use std::fmt::{self, Write};

use super::automap::{Stroke, extent, title};
use super::world::point;
use super::{Arrival, Waypoint};
use crate::doom::demo::{GameTime, TICS_PER_SECOND};
use crate::doom::game::Game;
use crate::doom::map::{Map, SectorId};
use crate::doom::math::Fixed;

/// The longer side of the level, in the picture's units.
const SIDE: f64 = 1000.0;
const MARGIN: f64 = 30.0;
const HEADING: f64 = 80.0;
/// The heading needs this much.
const LEAST_WIDTH: f64 = 640.0;

/// The seconds between times written along the route: the first of these that gives few enough.
const TIME_STEPS: [u32; 8] = [5, 10, 30, 60, 120, 300, 900, 3600];
const MOST_TIMES: u32 = 16;
const LABEL_SIZE: [f64; 2] = [40.0, 16.0];

const STYLE: &str = "\
path,circle{fill:none;stroke-linecap:round;stroke-linejoin:round}
text{font:12px sans-serif;fill:#dfe3ea;stroke:#14171c;stroke-width:3;paint-order:stroke}
.title{font-size:22px;font-weight:bold}
.overhang{stroke:#2d333d}.step{stroke:#4b5463}.wall{stroke:#a7b0bf;stroke-width:1.4}
.p0{stroke:#5fdf57}.p1{stroke:#8fa8ff}.p2{stroke:#ffb37b}.p3{stroke:#ff8bff}
.route,.start{stroke-width:2}.teleport{stroke-dasharray:2 5;opacity:.7}.time{stroke-width:3}
.death{stroke:#ff4d4d;stroke-width:3}.desync{stroke:#ffe14d;stroke-width:3}";

/// A level with a route on it. It is displayed as an SVG document.
#[derive(Clone, Copy, Debug)]
pub struct Chart<'a> {
    /// Any tic of the game, for the level's name.
    pub game: &'a Game,
    /// The level, which is drawn as it is at the start.
    pub map: &'a Map,
    /// The route through it.
    pub waypoints: &'a [Waypoint],
    /// The first tic that differs from the seal.
    pub desync: Option<usize>,
}

/// From map units to the picture's.
struct Sheet {
    north_west: [f64; 2],
    scale: f64,
    size: [f64; 2],
}

impl Sheet {
    fn new(map: &Map) -> Self {
        let [low, high] = extent(map);
        let [wide, tall] = [0, 1].map(|axis| (high[axis] - low[axis]).max(1.0));
        let scale = SIDE / wide.max(tall);
        let width = (wide * scale).max(LEAST_WIDTH);
        let north_west = [low[0].midpoint(high[0]) - width / scale / 2.0, high[1]];
        let size = [width + 2.0 * MARGIN, tall * scale + HEADING + MARGIN].map(f64::ceil);
        Self { north_west, scale, size }
    }

    fn place(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let offset = [x - self.north_west[0], self.north_west[1] - y];
        let exact = [MARGIN + offset[0] * self.scale, HEADING + offset[1] * self.scale];
        exact.map(|part| (part * 10.0).round() / 10.0)
    }

    fn of(&self, waypoint: &Waypoint) -> [f64; 2] {
        self.place(waypoint.place.map(f64::from))
    }
}

impl fmt::Display for Chart<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sheet = Sheet::new(self.map);
        let ([width, height], name) = (sheet.size, escaped(&title(self.game, self.map.id)));
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(out, "<title>{name}</title>\n<style>\n{STYLE}\n</style>")?;
        writeln!(out, r##"<rect width="{width}" height="{height}" fill="#14171c"/>"##)?;
        writeln!(out, r#"<text class="title" x="{MARGIN}" y="36">{name}</text>"#)?;
        writeln!(out, r#"<text x="{MARGIN}" y="58">{}</text>"#, self.caption())?;
        self.write_lines(out, &sheet)?;
        for slot in self.game.options().slots() {
            self.write_route(out, &sheet, slot)?;
        }
        self.write_times(out, &sheet)?;
        self.write_marks(out, &sheet)?;
        writeln!(out, "</svg>")
    }
}

impl Chart<'_> {
    fn caption(&self) -> String {
        let mut parts = vec![self.map.id.to_string()];
        if let (Some(first), Some(last)) = (self.waypoints.first(), self.waypoints.last()) {
            parts.push(format!("{} to {}", time(first), time(last)));
        }
        parts.push(match self.deaths().count() {
            0 => "no deaths".to_owned(),
            1 => "1 death".to_owned(),
            deaths => format!("{deaths} deaths"),
        });
        parts.extend(self.desync.map(|tic| format!("out of sync from tic {tic}")));
        parts.join(", ")
    }

    fn deaths(&self) -> impl Iterator<Item = &Waypoint> {
        self.waypoints.iter().filter(|waypoint| waypoint.arrival == Arrival::Died)
    }

    fn of_slot(&self, slot: usize) -> impl Iterator<Item = &Waypoint> {
        self.waypoints.iter().filter(move |waypoint| usize::from(waypoint.slot) == slot)
    }

    fn write_lines(&self, out: &mut impl Write, sheet: &Sheet) -> fmt::Result {
        let heights = |id: SectorId| [self.map[id].floor, self.map[id].ceiling].map(Fixed::to_f64);
        for (stroke, class) in Stroke::ALL.into_iter().zip(["overhang", "step", "wall"]) {
            write!(out, r#"<path class="{class}" d=""#)?;
            let is_of_kind = |line: &&_| Stroke::of(line, heights) == Some(stroke);
            for line in self.map.lines.iter().filter(is_of_kind) {
                let [[x, y], [to_x, to_y]] =
                    [line.ray.start, line.ray.end()].map(|end| sheet.place(point(end)));
                write!(out, "M{x} {y} {to_x} {to_y}")?;
            }
            writeln!(out, r#""/>"#)?;
        }
        Ok(())
    }

    fn write_route(&self, out: &mut impl Write, sheet: &Sheet, slot: usize) -> fmt::Result {
        let (mut walks, mut jumps, mut last) = (String::new(), String::new(), None);
        for waypoint in self.of_slot(slot) {
            let [x, y] = sheet.of(waypoint);
            match (waypoint.arrival, last.replace([x, y])) {
                (Arrival::Walked | Arrival::Died, Some(_)) => write!(walks, " {x} {y}")?,
                (Arrival::Teleported, Some([from_x, from_y])) => {
                    write!(jumps, "M{from_x} {from_y} {x} {y}")?;
                    write!(walks, "M{x} {y}")?;
                }
                _ => {
                    writeln!(out, r#"<circle class="start p{slot}" cx="{x}" cy="{y}" r="6"/>"#)?;
                    write!(walks, "M{x} {y}")?;
                }
            }
        }
        writeln!(out, r#"<path class="teleport p{slot}" d="{jumps}"/>"#)?;
        writeln!(out, r#"<path class="route p{slot}" d="{walks}"/>"#)
    }

    /// Times along the first player's route, which also show its direction.
    fn write_times(&self, out: &mut impl Write, sheet: &Sheet) -> fmt::Result {
        let (Some(first), Some(last)) = (self.waypoints.first(), self.waypoints.last()) else {
            return Ok(());
        };
        let mut steps = TIME_STEPS.into_iter().map(|seconds| seconds * TICS_PER_SECOND);
        let step =
            steps.find(|step| (last.tic - first.tic) / step < MOST_TIMES).unwrap_or(u32::MAX);
        let (mut passed, mut labelled) = (first.tic / step, Vec::new());
        for waypoint in self.of_slot(first.slot.into()) {
            let place @ [x, y] = sheet.of(waypoint);
            let is_crowded = |&[other_x, other_y]: &[f64; 2]| {
                (x - other_x).abs() < LABEL_SIZE[0] && (y - other_y).abs() < LABEL_SIZE[1]
            };
            let is_due = std::mem::replace(&mut passed, waypoint.tic / step) < passed;
            if is_due && !labelled.iter().any(is_crowded) {
                let seconds = waypoint.tic / TICS_PER_SECOND;
                let label = format!("{}:{:02}", seconds / 60, seconds % 60);
                write_ring(out, place, (&format!("time p{}", first.slot), 1.5), &label)?;
                labelled.push(place);
            }
        }
        Ok(())
    }

    fn write_marks(&self, out: &mut impl Write, sheet: &Sheet) -> fmt::Result {
        for death in self.deaths() {
            let ([x, y], player, time) = (sheet.of(death), death.slot + 1, time(death));
            let cross = format!("M{x} {y}m-5-5l10 10m0-10l-10 10");
            let hint = format!("<title>player {player} dies at {time}</title>");
            writeln!(out, r#"<path class="death" d="{cross}">{hint}</path>"#)?;
        }
        let slot = self.waypoints.first().map_or(0, |first| first.slot.into());
        if let Some(tic) = self.desync
            && let Some(place) = self.of_slot(slot).take_while(|at| at.tic as usize <= tic).last()
        {
            write_ring(out, sheet.of(place), ("desync", 11.0), &format!("desync, tic {tic}"))?;
        }
        Ok(())
    }
}

fn write_ring(
    out: &mut impl Write,
    [x, y]: [f64; 2],
    (class, radius): (&str, f64),
    label: &str,
) -> fmt::Result {
    writeln!(out, r#"<circle class="{class}" cx="{x}" cy="{y}" r="{radius}"/>"#)?;
    let above = y - radius - 6.0;
    writeln!(out, r#"<text x="{x}" y="{above:.1}" text-anchor="middle">{label}</text>"#)
}

fn time(waypoint: &Waypoint) -> GameTime {
    GameTime(waypoint.tic.into())
}

/// Text from a patch, as the content of an element.
fn escaped(text: &str) -> String {
    let is_unfit = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unfit, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

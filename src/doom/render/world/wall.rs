//! What a segment looks like from the eye: its textures, and the floor and ceiling in front of it.

use super::Scene;
use super::cover::Screen;
use super::face::{Face, Hanging};
use super::lens::{Seen, point};
use crate::doom::map::{Line, LineFlags, Map, SKY_FLAT, SectorId, Segment, Side};
use crate::doom::math::Vector;
use crate::doom::render::art::is_texture;
use crate::doom::wad::Name;

/// Where a segment is, exactly on its line.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    start: [f64; 2],
    end: [f64; 2],
    /// Of length one.
    direction: [f64; 2],
    /// How far its start is along its side.
    offset: f64,
}

impl Footing {
    /// Node builders round the points where they split lines, which would leave cracks.
    pub fn new(segment: &Segment, map: &Map) -> Self {
        let ray = map[segment.line].ray;
        let (origin, far) = (point(ray.start), point(ray.end()));
        let length = (far[0] - origin[0]).hypot(far[1] - origin[1]).max(f64::MIN_POSITIVE);
        let direction = [0, 1].map(|axis| (far[axis] - origin[axis]) / length);
        let along = |vertex: Vector| {
            let [x, y] = point(vertex);
            (x - origin[0]) * direction[0] + (y - origin[1]) * direction[1]
        };
        let [start, end] = [segment.start, segment.end].map(|vertex| match vertex == ray.end() {
            true => far,
            false => [0, 1].map(|axis| origin[axis] + direction[axis] * along(vertex)),
        });
        let offset = along(segment.start);
        match segment.is_back {
            true => Self { start, end, direction: direction.map(|d| -d), offset: length - offset },
            false => Self { start, end, direction, offset },
        }
    }
}

/// A sector as it looks, with heights measured from the eye.
#[derive(Clone, Copy, PartialEq)]
pub struct Room {
    floor: f64,
    ceiling: f64,
    floor_flat: Name,
    ceiling_flat: Name,
    light: i16,
}

impl Scene<'_> {
    pub fn room(&self, id: SectorId) -> Room {
        let (moment, map) = (self.moment, self.moment.map);
        let [floor, ceiling] = moment.heights(id).map(|height| height - self.lens.camera.z);
        Room {
            floor,
            ceiling,
            floor_flat: moment.level.floor_flat(map, id),
            ceiling_flat: map[id].ceiling_flat,
            light: moment.level.sectors()[id.index()].light,
        }
    }

    /// Draws what can be seen of a segment. Returns whether anything can.
    pub fn draw_wall(&mut self, segment: &Segment, place: &Footing, front: SectorId) -> bool {
        let (start, end) = (self.lens.see(place.start), self.lens.see(place.end));
        if start.cross(end) >= 0.0 {
            return false;
        }
        let columns = self.lens.sweep(start, end);
        let Some(first) = self.cover.first_open(columns.clone()) else { return false };
        let Some(face) = self.face(segment, place, [start, end], self.room(front)) else {
            return true;
        };
        self.draw_face(&face, first..columns.end);
        true
    }

    /// How a segment's side looks now, and the room behind it.
    fn side(&self, segment: &Segment) -> (Side, Option<Room>) {
        let (map, line) = (self.moment.map, &self.moment.map[segment.line]);
        let (side, back) = match line.back_side.filter(|_| segment.is_back) {
            Some(side) => (map[side], Some(line.front)),
            None => (self.moment.level.front_side(map, segment.line), line.back),
        };
        (side, back.filter(|_| line.is_two_sided()).map(|id| self.room(id)))
    }

    /// None, if the wall makes no difference to the picture.
    fn face(
        &mut self,
        segment: &Segment,
        place: &Footing,
        [start, end]: [Seen; 2],
        mut front: Room,
    ) -> Option<Face> {
        let (line, (side, back)) = (&self.moment.map[segment.line], self.side(segment));
        if back == Some(front) && front.floor < front.ceiling && !is_texture(side.middle) {
            return None;
        }
        let [upper, lower, veil] = self.hang(line, &side, &front, back.as_ref());
        let behind = back.unwrap_or(Room { ceiling: front.floor, ..front });
        let is_solid = behind.ceiling <= front.floor || behind.floor >= front.ceiling;
        let (sill, lintel) = sill_and_lintel(&front, &behind);
        // Between two skies there is no upper wall, so that outdoor areas can differ in height.
        if back.is_some() && [front.ceiling_flat, behind.ceiling_flat] == [SKY_FLAT; 2] {
            front.ceiling = behind.ceiling;
        }
        let ends_both = is_solid || front.light != behind.light;
        let ends_floor = (front.floor, front.floor_flat) != (behind.floor, behind.floor_flat);
        let ends_ceiling =
            (front.ceiling, front.ceiling_flat) != (behind.ceiling, behind.ceiling_flat);
        let sees_ceiling = front.ceiling > 0.0 || front.ceiling_flat == SKY_FLAT;
        let direction = self.lens.turn(place.direction);
        let scrolls = line.special == Line::SCROLLER && !segment.is_back;
        let shift = side.offset.x.to_f64() + if scrolls { self.moment.lead } else { 0.0 };
        // Walls that run north and south are lighter, and those across them darker.
        let contrast = i32::from(line.ray.delta.x.0 == 0) - i32::from(line.ray.delta.y.0 == 0);
        Some(Face {
            screen: Screen { start, direction, farthest: start.ahead.max(end.ahead), sill, lintel },
            closeness: start.cross(direction).recip(),
            along: place.offset + shift - start.dot(direction),
            gloom: self.lighting.gloom(front.light, contrast),
            heights: [front.ceiling, behind.ceiling, behind.floor, front.floor],
            ceiling: (sees_ceiling && (ends_both || ends_ceiling))
                .then(|| self.plane(front.ceiling_flat, front.ceiling, front.light)),
            floor: (front.floor < 0.0 && (ends_both || ends_floor))
                .then(|| self.plane(front.floor_flat, front.floor, front.light)),
            parts: [upper, lower],
            veil,
            is_solid,
        })
    }

    /// The upper, lower and see-through textures, each where the line's flags put it.
    fn hang(
        &mut self,
        line: &Line,
        side: &Side,
        front: &Room,
        back: Option<&Room>,
    ) -> [Option<Hanging>; 3] {
        let stands = line.flags.contains(LineFlags::LOWER_UNPEGGED);
        let hangs = line.flags.contains(LineFlags::UPPER_UNPEGGED);
        let mut hang = |name, is_standing: bool, [bottom, top]: [f64; 2]| {
            let picture = self.art.wall(name, self.moment.level.time())?;
            let top = if is_standing { bottom + picture.height as f64 } else { top };
            Some(Hanging { picture, top: top + side.offset.y.to_f64() })
        };
        let Some(back) = back else {
            return [hang(side.middle, stands, [front.floor, front.ceiling]), None, None];
        };
        let is_outdoors = [front.ceiling_flat, back.ceiling_flat] == [SKY_FLAT; 2];
        let ceiling = if is_outdoors { back.ceiling } else { front.ceiling };
        let lower_top = if stands { ceiling } else { back.floor };
        let opening = [front.floor.max(back.floor), front.ceiling.min(back.ceiling)];
        let (has_upper, has_lower) = (back.ceiling < ceiling, back.floor > front.floor);
        [
            has_upper.then(|| hang(side.upper, !hangs, [back.ceiling, ceiling])).flatten(),
            has_lower.then(|| hang(side.lower, false, [front.floor, lower_top])).flatten(),
            hang(side.middle, stands, opening),
        ]
    }
}

/// See [`Screen`]. A step up that is seen from above hides nothing that stands on it.
fn sill_and_lintel(front: &Room, back: &Room) -> (f64, f64) {
    let sill = match back.floor {
        floor if floor < front.floor => front.floor,
        floor if floor > 0.0 => f64::MAX,
        _ => f64::MIN,
    };
    let lintel = match back.ceiling {
        ceiling if ceiling > front.ceiling => front.ceiling,
        ceiling if ceiling < 0.0 => f64::MIN,
        _ => f64::MAX,
    };
    (sill, lintel)
}

//! Renders a model by tracing rays to each of its parts.

use super::canvas::Canvas;
use super::model::{Model, Part};
use super::palette::{Color, Ramp};
use super::{PIXEL_ASPECT, Vec2, Vec3, xy, xyz};

/// Rays across each pixel.
const SAMPLES: i32 = 2;

/// An eye at the origin that looks along +y.
struct Camera {
    /// Pixels across for a slope of 1.
    focal_length: f64,
    /// The picture's top left corner, from the middle of the view.
    corner: Vec2,
    columns: i32,
    rows: i32,
}

#[derive(Clone, Copy)]
struct Hit {
    depth: f64,
    color: Color,
}

/// A model seen from the front and a little above, with its origin on the ground.
pub fn portrait(model: Model) -> Canvas {
    const DISTANCE: f64 = 300.0;
    let posed = model.turned(Vec3::Z, 180).turned(Vec3::X, 8).moved(xyz(0, DISTANCE, 0));
    photograph(&posed, DISTANCE, [xy(-128, -160), xy(128, 64)])
}

/// A model held by the player, placed as Doom places weapons: the view's middle is 160, 100 on a
/// screen whose top 32 rows are skipped, and some spare rows below allow for bobbing.
pub fn first_person(model: Model) -> Canvas {
    let canvas = photograph(&model, 200.0, [xy(-160, -60), xy(160, 102)]);
    let (x, y) = canvas.origin;
    canvas.with_origin(x - 159, y - 68)
}

fn photograph(model: &Model, focal_length: f64, [low, high]: [Vec2; 2]) -> Canvas {
    let boxes: Vec<_> = model.parts.iter().map(|part| screen_box(part, focal_length)).collect();
    let corner = boxes.iter().fold(high, |all, part| all.min(part[0])).max(low).floor();
    let size = boxes.iter().fold(low, |all, part| all.max(part[1])).min(high).ceil() - corner;
    let (width, height) = (size.x as i32, size.y as i32);
    let camera = Camera { focal_length, corner, columns: width * SAMPLES, rows: height * SAMPLES };
    let mut hits = vec![None; (camera.columns * camera.rows) as usize];
    for (part, bounds) in model.parts.iter().zip(boxes) {
        camera.trace(part, bounds, &mut hits);
    }
    let canvas = Canvas::clear(width, height).map(|point, _| camera.develop(&hits, point));
    canvas.with_origin(-corner.x as i32, -corner.y as i32).trimmed()
}

fn screen_box(part: &Part, focal_length: f64) -> [Vec2; 2] {
    (0..8).fold([Vec2::MAX, Vec2::MIN], |[low, high], corner| {
        let signs = xyz(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0 - 1.0;
        let point = part.place.transform_point3(part.solid.extent() * signs);
        let seen = xy(point.x, -point.z / PIXEL_ASPECT) * focal_length / point.y.max(0.5);
        [low.min(seen), high.max(seen)]
    })
}

impl Camera {
    fn trace(&self, part: &Part, bounds: [Vec2; 2], hits: &mut [Option<Hit>]) {
        let inverse = part.place.inverse();
        let (eye, extent) = (inverse.translation, part.solid.extent() + 0.01);
        let [first, last] = bounds.map(|at| ((at - self.corner) * f64::from(SAMPLES)).as_ivec2());
        for row in first.y.max(0)..self.rows.min(last.y + 1) {
            for column in first.x.max(0)..self.columns.min(last.x + 1) {
                let at = (xy(column, row) + 0.5) / f64::from(SAMPLES) + self.corner;
                let sight = xyz(at.x, self.focal_length, -at.y * PIXEL_ASPECT).normalize();
                let ray = inverse.transform_vector3(sight);
                let (near, far) = ((-extent - eye) / ray, (extent - eye) / ray);
                let hit = &mut hits[(row * self.columns + column) as usize];
                let limit = near.max(far).min_element().min(hit.map_or(f64::MAX, |hit| hit.depth));
                let (mut depth, pace) = (near.min(far).max_element().max(0.0), ray.length_recip());
                while depth < limit {
                    let gap = part.solid.distance(eye + ray * depth);
                    if gap < 0.02 {
                        *hit = Some(Hit { depth, color: lit(part, eye + ray * depth, sight) });
                        break;
                    }
                    depth += gap * pace;
                }
            }
        }
    }

    /// One pixel: its rays' commonest ramp and mean tone, darkened beside nearer parts and the rim.
    fn develop(&self, hits: &[Option<Hit>], point: Vec2) -> Option<Color> {
        let (left, top) = (point.x as i32 * SAMPLES, point.y as i32 * SAMPLES);
        let at = |dx: i32, dy: i32| {
            let (x, y) = (left + dx, (top + dy).min(self.rows - 1));
            ((0..self.columns).contains(&x) && y >= 0)
                .then(|| hits[(y * self.columns + x) as usize])?
        };
        let own: Vec<_> =
            (0..SAMPLES * SAMPLES).filter_map(|n| at(n % SAMPLES, n / SAMPLES)).collect();
        let votes = |ramp: Ramp| own.iter().filter(|hit| hit.color.ramp == ramp).count();
        let chosen = own.iter().max_by_key(|hit| (votes(hit.color.ramp), hit.color.ramp.glows()));
        let chosen = chosen.filter(|_| own.len() > 1)?;
        if chosen.color.ramp.glows() {
            return Some(chosen.color);
        }
        let tone = own.iter().map(|hit| hit.color.tone).sum::<f64>() / own.len() as f64;
        let step = 5.0 * chosen.depth / self.focal_length;
        let shadows =
            [(-2, 0), (3, 0), (0, -2), (0, 3), (-2, -4)].map(|(dx, dy)| match at(dx, dy) {
                Some(other) if other.depth < chosen.depth - step => 0.13,
                None if dy > -4 => 0.11,
                _ => 0.0,
            });
        Some(Color { tone: tone * (1.0 - shadows.iter().sum::<f64>()), ..chosen.color })
    }
}

fn lit(part: &Part, point: Vec3, sight: Vec3) -> Color {
    let slopes = Vec3::AXES.map(|axis| part.solid.distance(point + axis * 0.02));
    let slope = Vec3::from(slopes) - part.solid.distance(point);
    let normal = part.place.transform_vector3(slope).normalize_or(Vec3::Z);
    let facing = -normal.dot(sight);
    if part.color.ramp.glows() {
        return part.color.lighter(0.45 * (facing - 0.75));
    }
    let sun = xyz(-0.5, -0.55, 0.67);
    let mut glint = normal.dot((sun - sight).normalize()).max(0.0);
    for _ in 0..5 {
        glint *= glint;
    }
    let polish = if matches!(part.color.ramp, Ramp::Leaf | Ramp::Rose) { 0.05 } else { 0.28 };
    let bounce = 0.2 * normal.dot(xyz(0.85, 0.4, -0.1)).max(0.0);
    let light = 0.52 + 0.6 * normal.dot(sun).max(-0.1) + bounce;
    Color { tone: part.color.tone * light + polish * glint, ..part.color }
}

//! From the map to the screen.

use std::f64::consts::TAU;
use std::ops::Range;

use crate::doom::math::{Bounds, Vector};
use crate::doom::render::Camera;
use crate::doom::render::column::{centre_of, pixel_after};
use crate::doom::render::painter::Layout;

/// The screen's distance from the eye, in Doom's pixels: 90 degrees across a 4:3 frame.
const FOCAL_LENGTH: f64 = 160.0;

const STEEPEST_PITCH: f64 = 1.4;

/// A point or a direction as the camera has it.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub right: f64,
    pub ahead: f64,
}

impl Seen {
    /// Negative if `other` is clockwise from this.
    pub fn cross(self, other: Self) -> f64 {
        self.right * other.ahead - self.ahead * other.right
    }

    pub fn dot(self, other: Self) -> f64 {
        self.right * other.right + self.ahead * other.ahead
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub camera: Camera,
    pub width: usize,
    pub rows: usize,
    /// The row that is level with the eye.
    pub horizon: f64,
    /// Columns for each map unit, one unit ahead.
    pub across: f64,
    /// Rows for each map unit, one unit ahead.
    pub down: f64,
    /// One over that.
    pub units_per_row: f64,
    centre: f64,
    slant_per_column: f64,
    sin: f64,
    cos: f64,
}

impl Lens {
    pub fn new(camera: Camera, layout: Layout, width: usize, rows: usize) -> Self {
        let (across, down) = (FOCAL_LENGTH * layout.across, FOCAL_LENGTH * layout.down);
        let shear = camera.pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH).tan() * down;
        // On the edge between two rows, so that no row's floor is infinitely far.
        let horizon = (rows as f64 / 2.0 + shear).round();
        let (sin, cos) = camera.yaw.sin_cos();
        let (centre, slant_per_column) = (width as f64 / 2.0, across.recip());
        Self {
            camera,
            width,
            rows,
            horizon,
            across,
            down,
            units_per_row: down.recip(),
            centre,
            slant_per_column,
            sin,
            cos,
        }
    }

    #[inline]
    pub fn turn(&self, [x, y]: [f64; 2]) -> Seen {
        Seen { right: x * self.sin - y * self.cos, ahead: x * self.cos + y * self.sin }
    }

    #[inline]
    pub fn see(&self, [x, y]: [f64; 2]) -> Seen {
        self.turn([x - self.camera.x, y - self.camera.y])
    }

    /// How far a column's ray goes to the right for each unit ahead.
    #[inline]
    pub fn slant(&self, x: usize) -> f64 {
        (centre_of(x) - self.centre) * self.slant_per_column
    }

    /// How far a column's ray goes east and north for each unit ahead.
    #[inline]
    pub fn ray(&self, x: usize) -> [f64; 2] {
        let slant = self.slant(x);
        [self.cos + slant * self.sin, self.sin - slant * self.cos]
    }

    /// How much that changes from one column to the next.
    pub fn ray_step(&self) -> [f64; 2] {
        [self.sin, -self.cos].map(|part| part * self.slant_per_column)
    }

    /// The direction of a column's ray, in turns anticlockwise from east.
    pub fn bearing(&self, x: usize) -> f64 {
        (self.camera.yaw - self.slant(x).atan()) / TAU
    }

    /// Where a point that is ahead lies across the screen.
    #[inline]
    pub fn project(&self, point: Seen) -> f64 {
        self.centre + point.right / point.ahead * self.across
    }

    /// The columns swept from one point clockwise to another, by less than half a turn.
    #[inline]
    pub fn sweep(&self, left: Seen, right: Seen) -> Range<usize> {
        let column = |point| pixel_after(self.project(point).clamp(-1e9, 1e9), 0, self.width);
        match (left.ahead > 0.0, right.ahead > 0.0) {
            (true, true) => column(left)..column(right),
            (true, false) => column(left)..self.width,
            (false, true) => 0..column(right),
            (false, false) => 0..0,
        }
    }

    /// The columns in which anything in a box could show.
    pub fn sweep_box(&self, bounds: &Bounds) -> Range<usize> {
        // Node builders round their boxes.
        const MARGIN: f64 = 2.0;
        let (low, high) = (point(bounds.low), point(bounds.high));
        let (low, high) = (low.map(|low| low - MARGIN), high.map(|high| high + MARGIN));
        let [south_west, north_east] = [low, high];
        let [north_west, south_east] = [[low[0], high[1]], [high[0], low[1]]];
        let zone = |at: f64, axis: usize| i8::from(at > high[axis]) - i8::from(at < low[axis]);
        let (left, right) = match (zone(self.camera.x, 0), zone(self.camera.y, 1)) {
            (-1, -1) => (north_west, south_east),
            (-1, 0) => (north_west, south_west),
            (-1, 1) => (north_east, south_west),
            (0, 1) => (north_east, north_west),
            (1, 1) => (south_east, north_west),
            (1, 0) => (south_east, north_east),
            (1, -1) => (south_west, north_east),
            (0, -1) => (south_west, south_east),
            _ => return 0..self.width,
        };
        self.sweep(self.see(left), self.see(right))
    }
}

#[inline]
pub fn point(vector: Vector) -> [f64; 2] {
    [vector.x.to_f64(), vector.y.to_f64()]
}

//! Flat shapes, each a function from a point to its distance outside the edge.

use super::{Number, PIXEL_ASPECT, Vec2, heading, wave, xy};

pub trait Shape: Fn(Vec2) -> f64 + Copy {
    fn grown(self, by: impl Number) -> impl Shape {
        move |point| self(point) - by.into()
    }

    /// A band of this width along the edge.
    fn outline(self, width: impl Number) -> impl Shape {
        move |point| self(point).abs() - width.into() / 2.0
    }

    fn and(self, other: impl Shape) -> impl Shape {
        move |point| self(point).min(other(point))
    }

    fn within(self, other: impl Shape) -> impl Shape {
        move |point| self(point).max(other(point))
    }

    fn without(self, other: impl Shape) -> impl Shape {
        move |point| self(point).max(-other(point))
    }

    /// Copies of the part that lies in the first tile.
    fn tiled(self, width: impl Number, height: impl Number) -> impl Shape {
        move |point: Vec2| self(point.rem_euclid(xy(width, height)))
    }

    /// Moves a shape drawn about the origin, and flattens it so that tall pixels show it true.
    fn upright_at(self, centre: Vec2) -> impl Shape {
        move |point| self((point - centre) * xy(1, PIXEL_ASPECT))
    }

    /// Copies around the origin of the part that lies along the x axis, turned by `phase` places.
    fn around(self, copies: u8, phase: f64) -> impl Shape {
        move |point: Vec2| {
            let place = point.to_angle() / std::f64::consts::TAU * f64::from(copies);
            self(heading(-((place - phase).round() + phase) / f64::from(copies)).rotate(point))
        }
    }
}
impl<T: Fn(Vec2) -> f64 + Copy> Shape for T {}

pub fn everywhere(_: Vec2) -> f64 {
    -1000.0
}

pub fn slab(x1: impl Number, y1: impl Number, x2: impl Number, y2: impl Number) -> impl Shape {
    move |point: Vec2| {
        let outside = (xy(x1, y1) - point).max(point - xy(x2, y2));
        outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0)
    }
}

/// Some rows, across the whole picture.
pub fn band(top: impl Number, bottom: impl Number) -> impl Shape {
    slab(-2000, top, 2000, bottom)
}

pub fn disc(x: impl Number, y: impl Number, radius: impl Number) -> impl Shape {
    move |point: Vec2| point.distance(xy(x, y)) - radius.into()
}

pub fn diamond(x: impl Number, y: impl Number, radius: impl Number) -> impl Shape {
    move |point: Vec2| ((point - xy(x, y)).abs().element_sum() - radius.into()) * 0.707
}

pub fn stroke(from: Vec2, to: Vec2, width: impl Number) -> impl Shape {
    move |point: Vec2| {
        let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0))) - width.into() / 2.0
    }
}

/// A round-headed opening.
pub fn arch(centre: i32, top: i32, bottom: i32, radius: i32) -> impl Shape {
    let spring = f64::from(top) + f64::from(radius) / PIXEL_ASPECT;
    let shaft = stroke(Vec2::ZERO, xy(0, 1000), 2 * radius).upright_at(xy(centre, spring));
    shaft.within(band(-1000, bottom))
}

/// A toothed disc about the origin, turned by `phase` teeth.
pub fn cog(radius: impl Number, teeth: u8, phase: f64) -> impl Shape {
    move |point: Vec2| {
        let place = point.to_angle() / std::f64::consts::TAU * f64::from(teeth);
        let depth = radius.into() / f64::from(teeth) * 1.1;
        point.length() - radius.into() - depth * (2.0 * wave(place - phase)).clamp(-1.0, 1.0)
    }
}

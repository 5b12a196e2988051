//! Figures built from a few kinds of solid. They face +y, with +x on their right and +z up.

use glam::{DAffine3, DQuat, Vec3Swizzles};

use super::palette::{Color, Ramp};
use super::shape::cog;
use super::{Number, Vec3, random, xy, xyz};

/// A solid about its own origin. The round ones have their axis along z.
#[derive(Clone, Copy)]
pub enum Solid {
    Egg(Vec3),
    Block { half: Vec3, rounding: f64 },
    Rod { half_length: f64, radii: [f64; 2], rounding: f64 },
    Ring { radius: f64, thickness: f64 },
    Gear { radius: f64, half_length: f64 },
}

impl Solid {
    /// How far a point is outside the surface, or a little less.
    pub fn distance(self, point: Vec3) -> f64 {
        let extruded = |across: f64, along: f64| {
            xy(across.max(0.0), along.max(0.0)).length() + across.max(along).min(0.0)
        };
        match self {
            Self::Egg(radii) => ((point / radii).length() - 1.0) * radii.min_element(),
            Self::Block { half, rounding } => {
                let outside = point.abs() - half + rounding;
                outside.max(Vec3::ZERO).length() + outside.max_element().min(0.0) - rounding
            }
            Self::Rod { half_length, radii: [start, end], rounding } => {
                let slope = (end - start) / (2.0 * half_length);
                let radius = start + slope * (point.z + half_length);
                let across = (point.xy().length() - radius) / (1.0 + slope * slope).sqrt();
                extruded(across + rounding, point.z.abs() - half_length + rounding) - rounding
            }
            Self::Ring { radius, thickness } => {
                xy(point.xy().length() - radius, point.z).length() - thickness
            }
            Self::Gear { radius, half_length } => {
                let rim =
                    (cog(radius, 8, 0.0)(point.xy()) * 0.7).max(radius * 0.3 - point.xy().length());
                extruded(rim, point.z.abs() - half_length)
            }
        }
    }

    /// Half the size of a box that holds it.
    pub fn extent(self) -> Vec3 {
        let round = |radius: f64, half_length: f64| xyz(radius, radius, half_length);
        match self {
            Self::Egg(half) | Self::Block { half, .. } => half,
            Self::Rod { half_length, radii, .. } => round(radii[0].max(radii[1]), half_length),
            Self::Ring { radius, thickness } => round(radius + thickness, thickness),
            Self::Gear { radius, half_length } => round(radius * 1.2, half_length),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Part {
    pub solid: Solid,
    pub place: DAffine3,
    pub color: Color,
}

#[derive(Clone, Default)]
pub struct Model {
    pub parts: Vec<Part>,
}

pub fn model() -> Model {
    Model::default()
}

impl Model {
    fn part(mut self, solid: Solid, centre: Vec3, axis: Vec3, color: Color) -> Self {
        let turn = DQuat::from_rotation_arc(Vec3::Z, axis.normalize());
        let place = DAffine3::from_rotation_translation(turn, centre);
        self.parts.push(Part { solid, place, color });
        self
    }

    pub fn egg(self, centre: Vec3, radii: Vec3, color: Color) -> Self {
        self.part(Solid::Egg(radii), centre, Vec3::Z, color)
    }

    pub fn ball(self, centre: Vec3, radius: impl Number, color: Color) -> Self {
        self.egg(centre, Vec3::splat(radius.into()), color)
    }

    /// A box of this full size, with softened edges.
    pub fn block(self, centre: Vec3, size: Vec3, color: Color) -> Self {
        let solid = Solid::Block { half: size / 2.0, rounding: size.min_element() * 0.2 };
        self.part(solid, centre, Vec3::Z, color)
    }

    pub fn cone(
        self,
        from: Vec3,
        to: Vec3,
        radii: (impl Number, impl Number),
        color: Color,
    ) -> Self {
        let (half_length, radii) = (from.distance(to) / 2.0, [radii.0.into(), radii.1.into()]);
        let rounding = half_length.min(radii[0].max(radii[1])) * 0.25;
        self.part(Solid::Rod { half_length, radii, rounding }, from.midpoint(to), to - from, color)
    }

    pub fn rod(self, from: Vec3, to: Vec3, radius: impl Number, color: Color) -> Self {
        self.cone(from, to, (radius, radius), color)
    }

    /// A ring whose radius is the length of `axis`.
    pub fn ring(self, centre: Vec3, axis: Vec3, thickness: impl Number, color: Color) -> Self {
        let solid = Solid::Ring { radius: axis.length(), thickness: thickness.into() };
        self.part(solid, centre, axis, color)
    }

    /// A gear whose radius is the length of `axis`.
    pub fn gear(self, centre: Vec3, axis: Vec3, thickness: impl Number, color: Color) -> Self {
        let solid = Solid::Gear { radius: axis.length(), half_length: thickness.into() / 2.0 };
        self.part(solid, centre, axis, color)
    }

    /// An arm or a leg: two rods and a brass joint.
    pub fn limb(self, [root, joint, tip]: [Vec3; 3], radius: f64, color: Color) -> Self {
        self.rod(root, joint, radius, color).rod(joint, tip, radius * 0.9, color).ball(
            joint,
            radius * 1.15,
            Ramp::Brass.at(75),
        )
    }

    pub fn with(mut self, other: Self) -> Self {
        self.parts.extend(other.parts);
        self
    }

    /// Adds parts for each item, as for the left (-1) and the right (1).
    pub fn each<T>(
        self,
        items: impl IntoIterator<Item = T>,
        add: impl Fn(Self, T) -> Self,
    ) -> Self {
        items.into_iter().fold(self, add)
    }

    pub fn pair(self, add: impl Fn(Self, f64) -> Self) -> Self {
        self.each([-1.0, 1.0], add)
    }

    fn transformed(mut self, change: DAffine3) -> Self {
        self.parts.iter_mut().for_each(|part| part.place = change * part.place);
        self
    }

    pub fn moved(self, by: Vec3) -> Self {
        self.transformed(DAffine3::from_translation(by))
    }

    pub fn scaled(self, by: f64) -> Self {
        self.transformed(DAffine3::from_scale(Vec3::splat(by)))
    }

    /// Turns anticlockwise about an axis through the origin.
    pub fn turned(self, axis: Vec3, degrees: impl Number) -> Self {
        self.transformed(DAffine3::from_axis_angle(axis, degrees.into().to_radians()))
    }

    /// Tips backwards about a point at this height.
    pub fn leaning(self, height: impl Number, degrees: impl Number) -> Self {
        let pivot = xyz(0, 0, height);
        self.moved(-pivot).turned(Vec3::X, degrees).moved(pivot)
    }

    /// The figure flying to pieces, which lie on the ground with their lights out at `age` 1.
    pub fn wrecked(mut self, age: f64, scatter: f64) -> Self {
        for (index, part) in (0..).zip(&mut self.parts) {
            let (from, luck) = (part.place.translation, scattering(index));
            let size = part.solid.extent().length();
            let rest = (from * 0.5 + luck * scatter * 6.0 / (3.0 + size * 0.4)).with_z(1.5);
            let hop = age * (1.0 - age) * (from.z * 0.9 + scatter * (1.0 + luck.z));
            part.place.translation = from.lerp(rest, age) + xyz(0, 0, hop);
            let tumble = DAffine3::from_axis_angle(luck.with_z(0.1).normalize(), age * 1.45);
            part.place.matrix3 =
                tumble.matrix3 * part.place.matrix3 * (1.0 - age * (size / 60.0).min(0.55));
            if part.color.ramp.glows() && age > 0.3 {
                part.color = Ramp::Slate.at(25);
            }
            part.color = part.color.lighter(-0.1 * age);
        }
        self
    }
}

/// A repeatable random point in the cube from -1 to 1.
pub fn scattering(seed: i32) -> Vec3 {
    xyz(random(seed, 1), random(seed, 2), random(seed, 3))
}

//! Fixed-point numbers, angles and plane geometry, with vanilla's rounding and wrapping.

mod angle;
mod fixed;
mod ray;
pub(crate) mod tables;
mod vector;

pub use angle::Angle;
pub use fixed::Fixed;
pub use ray::Ray;
pub use vector::{Bounds, Vector};

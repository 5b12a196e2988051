//! A map as its author describes it.

use crate::layout;
use crate::outline::{Point, Shape};
use crate::records::{Records, Thing};

/// A sector's heights, light, behaviour and looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sector {
    /// Height of the floor.
    pub floor: i16,
    /// Height of the ceiling.
    pub ceiling: i16,
    /// Brightness, 0 to 255.
    pub light: i16,
    pub(crate) special: u16,
    pub(crate) tag: u16,
    pub(crate) floor_flat: &'static str,
    pub(crate) ceiling_flat: &'static str,
    pub(crate) wall: &'static str,
    pub(crate) datum: i16,
    pub(crate) riser: Option<&'static str>,
    pub(crate) lintel: Option<&'static str>,
    pub(crate) border: Option<(u16, u16)>,
    pub(crate) is_door: bool,
}

impl Sector {
    /// A plain lit room, in textures that the built-in game has.
    pub const fn new(floor: i16, ceiling: i16) -> Self {
        Self {
            floor,
            ceiling,
            light: 192,
            special: 0,
            tag: 0,
            floor_flat: "FLOOR",
            ceiling_flat: "CEILING",
            wall: "WALL",
            datum: 0,
            riser: None,
            lintel: None,
            border: None,
            is_door: false,
        }
    }

    /// The same sector at other heights.
    pub const fn heights(self, floor: i16, ceiling: i16) -> Self {
        Self { floor, ceiling, ..self }
    }

    /// Sets the brightness.
    pub const fn light(self, light: i16) -> Self {
        Self { light, ..self }
    }

    /// Sets the sector type: flickering, damaging, secret and so on.
    pub const fn special(self, special: u16) -> Self {
        Self { special, ..self }
    }

    /// Sets the tag by which lines find it.
    pub const fn tag(self, tag: u16) -> Self {
        Self { tag, ..self }
    }

    /// Sets the floor's picture.
    pub const fn floor_flat(self, floor_flat: &'static str) -> Self {
        Self { floor_flat, ..self }
    }

    /// Sets the ceiling's picture.
    pub const fn ceiling_flat(self, ceiling_flat: &'static str) -> Self {
        Self { ceiling_flat, ..self }
    }

    /// Sets the texture of the walls seen from inside.
    pub const fn wall(self, wall: &'static str) -> Self {
        Self { wall, ..self }
    }

    /// Sets a height at which the wall texture repeats, in place of 0.
    pub const fn datum(self, datum: i16) -> Self {
        Self { datum, ..self }
    }

    /// Sets the texture that hangs from the floor's edge, seen from lower ground.
    pub const fn riser(self, texture: &'static str) -> Self {
        Self { riser: Some(texture), ..self }
    }

    /// Sets the texture that stands on the ceiling's edge, seen from under a higher ceiling.
    pub const fn lintel(self, texture: &'static str) -> Self {
        Self { lintel: Some(texture), ..self }
    }

    /// Gives every opening into the sector a special and a tag, and turns it to face outwards.
    pub const fn border(self, special: u16, tag: u16) -> Self {
        Self { border: Some((special, tag)), ..self }
    }

    /// Makes it a shut door, with this special on its faces (0 for one opened from elsewhere).
    pub const fn door(self, special: u16) -> Self {
        Self { ceiling: self.floor, is_door: true, ..self.border(special, 0) }
    }
}

/// A sector's number in the built map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SectorId(pub usize);

/// What is particular to one stretch of line.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub(crate) from: Point,
    pub(crate) to: Point,
    pub(crate) action: Option<(u16, u16)>,
    pub(crate) flags: u16,
    pub(crate) texture: Option<&'static str>,
    pub(crate) screen: Option<&'static str>,
}

impl Line {
    /// Sets what the line does, and to the sectors of which tag.
    pub fn special(&mut self, special: u16, tag: u16) -> &mut Self {
        self.action = Some((special, tag));
        self
    }

    /// Adds flags, from [`crate::records::line_flags`].
    pub fn flags(&mut self, flags: u16) -> &mut Self {
        self.flags |= flags;
        self
    }

    /// Hangs a texture on the front, starting at the top left corner.
    pub fn texture(&mut self, texture: &'static str) -> &mut Self {
        self.texture = Some(texture);
        self
    }

    /// Stands a see-through texture, such as a railing, on the floor of an opening.
    pub fn screen(&mut self, texture: &'static str) -> &mut Self {
        self.screen = Some(texture);
        self
    }
}

pub(crate) enum Paint {
    Sector(SectorId),
    Solid(Option<&'static str>),
    Adjust(Box<dyn Fn(Sector) -> Sector>),
}

/// A map under construction. Each shape covers those drawn before it.
#[derive(Default)]
pub struct Map {
    pub(crate) sectors: Vec<Sector>,
    pub(crate) layers: Vec<(Shape, Paint)>,
    pub(crate) lines: Vec<Line>,
    pub(crate) things: Vec<Thing>,
}

impl Map {
    /// Draws a new sector. Sectors are numbered in the order drawn.
    pub fn sector(&mut self, shape: Shape, sector: Sector) -> SectorId {
        let id = SectorId(self.sectors.len());
        self.sectors.push(sector);
        self.extend(id, shape);
        id
    }

    /// Draws more of a sector, joined to the rest of it or not.
    pub fn extend(&mut self, sector: SectorId, shape: Shape) {
        self.layers.push((shape, Paint::Sector(sector)));
    }

    /// Fills a shape with wall, from floor to ceiling. With no texture, it takes each neighbour's.
    pub fn solid(&mut self, shape: Shape, texture: impl Into<Option<&'static str>>) {
        self.layers.push((shape, Paint::Solid(texture.into())));
    }

    /// Changes whatever lies under a shape, as a pool of light does. The changed parts become new
    /// sectors, numbered after all that are drawn.
    pub fn adjust(&mut self, shape: Shape, change: impl Fn(Sector) -> Sector + 'static) {
        self.layers.push((shape, Paint::Adjust(Box::new(change))));
    }

    /// Picks out a stretch of wall or border, or draws a line across open floor. Its front is on
    /// the right going from `from` to `to`, except that a wall always faces its sector.
    pub fn line(&mut self, from: Point, to: Point) -> &mut Line {
        self.lines.push(Line { from, to, ..Line::default() });
        self.lines.last_mut().expect("just pushed")
    }

    /// Places a thing, by its editor number, on every skill. The angle is in degrees from east.
    pub fn thing(&mut self, kind: u16, (x, y): Point, angle: i16) -> &mut Thing {
        self.things.push(Thing { x: narrow(x), y: narrow(y), angle, kind, flags: 7 });
        self.things.last_mut().expect("just pushed")
    }

    /// Makes the map's records, with nodes, a blockmap and an all-clear REJECT.
    pub fn build(&self) -> Records {
        let mut records = layout::lay_out(self);
        records.rebuild();
        records
    }
}

/// Fits a number to a record's field.
pub(crate) fn narrow<T: TryFrom<U>, U: Copy + std::fmt::Display>(value: U) -> T {
    T::try_from(value).unwrap_or_else(|_| panic!("{value} does not fit in a map record"))
}

//! Traced numbers as names, map units and degrees.

use std::fmt;

use super::records::ActorRecord;
use super::{Field, Object};
use crate::doom::game::trace::{COLUMNS, Line};
use crate::doom::math::Fixed;
use crate::doom::rules::{Flags, Kind, Rules, Weapon};

impl fmt::Display for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let said = |Field { name, value, was }: &Field| format!("{name} {value}, was {was}");
        let fields: Vec<_> = self.fields.iter().map(said).collect();
        write!(formatter, "{}: {}", self.name, fields.join("; "))
    }
}

fn object(name: impl FnOnce() -> String, fields: impl Iterator<Item = Field>) -> Option<Object> {
    let fields: Vec<_> = fields.collect();
    (!fields.is_empty()).then(|| Object { name: name(), fields })
}

fn field(name: &str, [value, was]: [String; 2]) -> Option<Field> {
    (value != was).then(|| Field { name: name.into(), value, was })
}

/// How a record differs from its partner, if it does.
pub(super) fn record<const N: usize>(
    name: impl FnOnce() -> String,
    names: &[&str; N],
    pair: [Option<&[i32; N]>; 2],
    rules: &Rules,
) -> Option<Object> {
    let [Some(own), Some(other)] = pair else {
        let presence = pair.map(|side| if side.is_some() { "present" } else { "absent" }.into());
        return object(name, field("is", presence).into_iter());
    };
    let fields = (0..N).filter(|&index| own[index] != other[index]).filter_map(|index| {
        let (name, value, was) = (names[index], own[index], other[index]);
        let words = match name {
            "kind" => [value, was].map(|kind| kind_name(kind, rules)),
            "flags" => [flags(value, was), flags(was, value)],
            _ => return number(name, [value, was]),
        };
        field(name, words).or_else(|| number(name, [value, was]))
    });
    object(name, fields)
}

/// `revenant 12 at (320, -64)`, numbered as in the trace.
pub(super) fn actor(place: usize, record: &ActorRecord, rules: &Rules) -> String {
    let [kind, _, _, x, y, ..] = *record;
    let name = if kind == i32::from(Kind::PLAYER.0) {
        "player's body".into()
    } else {
        kind_name(kind, rules)
    };
    format!("{name} {place} at ({}, {})", Fixed(x).whole(), Fixed(y).whole())
}

/// How two lines differ in what they say of the whole game.
pub(super) fn game(own: &Line, other: &Line) -> Vec<Object> {
    let both = |text: fn(&Line) -> String| [own, other].map(text);
    let fields = [
        field("map", both(|line| line.map.to_string())),
        field("phase", both(|line| if line.level.is_some() { "level" } else { "between" }.into())),
        field("rng", both(|line| line.rng.to_string())),
    ];
    object(|| "the game".into(), fields.into_iter().flatten()).into_iter().collect()
}

/// How two lines differ in what they say of a level, which is all that a trace has.
pub(super) fn summaries(own: &Line, other: &Line) -> Vec<Object> {
    let (Some(own), Some(other)) = (own.level, other.level) else { return Vec::new() };
    let [_, _, _, _, pose @ .., count, player_crc, actor_crc, sector_crc] = COLUMNS;
    let pose = (0..pose.len()).filter_map(|at| number(pose[at], [own.pose[at], other.pose[at]]));
    let checksum = |name, at: usize| {
        field(name, [own, other].map(|side| format!("{:08x}", side.checksums[at]))).into_iter()
    };
    let count = field(count, [own, other].map(|side| side.actors.to_string()));
    let objects = [
        object(|| "the first player's body".into(), pose),
        object(|| "the players".into(), checksum(player_crc, 0)),
        object(|| "the actors".into(), count.into_iter().chain(checksum(actor_crc, 1))),
        object(|| "the sectors".into(), checksum(sector_crc, 2)),
    ];
    objects.into_iter().flatten().collect()
}

fn number(name: &str, pair: [i32; 2]) -> Option<Field> {
    let words = |decimals| {
        pair.map(|value| match name {
            "x" | "y" | "z" | "vx" | "vy" | "vz" | "floor" | "ceiling" => {
                rounded(Fixed(value).to_f64(), decimals)
            }
            "angle" => rounded(f64::from(value as u32) * 360.0 / 2_f64.powi(32), decimals) + "°",
            "weapon" | "next_weapon" => weapon_name(value),
            _ => value.to_string(),
        })
    };
    // No more decimals than it takes to tell them apart.
    [2, 5, 9].into_iter().find_map(|decimals| field(name, words(decimals)))
}

fn rounded(value: f64, decimals: i32) -> String {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    ((value * scale).round() / scale + 0.0).to_string()
}

fn kind_name(number: i32, rules: &Rules) -> String {
    rules.kind_name(number).map_or_else(|| format!("kind {number}"), str::to_owned)
}

fn weapon_name(number: i32) -> String {
    match usize::try_from(number).ok().and_then(|index| Weapon::ALL.get(index)) {
        Some(weapon) => format!("{weapon:?}"),
        None if number == 10 => "none".into(),
        None => number.to_string(),
    }
}

/// The bits, and the names of those that `other` lacks.
fn flags(bits: i32, other: i32) -> String {
    let extra = Flags::from_bits_retain((bits & !other) as u32);
    let names: Vec<_> = extra.iter_names().map(|(name, _)| name.to_lowercase()).collect();
    if names.is_empty() {
        format!("{bits:#x}")
    } else {
        format!("{bits:#x} ({})", names.join(", "))
    }
}

#[test]
fn numbers_have_the_decimals_that_tell_them_apart() {
    let said = |name, pair| number(name, pair).map(|field| [field.value, field.was].join(" "));
    assert_eq!(said("x", [320 << 16, -32768]).unwrap(), "320 -0.5");
    assert_eq!(said("vz", [-1, 0]).unwrap(), "-0.00002 0");
    assert_eq!(said("angle", [i32::MIN, 1 << 24]).unwrap(), "180° 1.41°");
    assert_eq!(said("angle", [1, 0]).unwrap(), "0.000000084° 0°");
    assert_eq!(said("health", [7, 7]), None);
}

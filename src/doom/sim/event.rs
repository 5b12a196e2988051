//! What a tic tells the world outside. Nothing in the game depends on it.

use std::fmt;

use super::Actor;
use crate::doom::map::SectorId;
use crate::doom::math::Vector;
use crate::doom::rules::{Kind, Message, Sound, Weapon};

/// An actor, as an event names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Party {
    /// Its [`Actor::serial`].
    pub serial: u32,
    /// What it is.
    pub kind: Kind,
    /// The slot of the player whose body it is.
    pub player: Option<u8>,
}

impl From<&Actor> for Party {
    fn from(actor: &Actor) -> Self {
        Self { serial: actor.serial, kind: actor.kind, player: actor.player }
    }
}

/// Where a sound comes from. A new sound from an actor or a sector cuts off its last one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An actor, by its serial, and where it was.
    Actor(u32, Vector),
    /// The centre of a sector.
    Sector(SectorId),
    /// Everyone hears it at full volume.
    Everywhere,
    /// Only this player hears it.
    Player(u8),
}

/// Something that happened in a tic. Players are named by slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A level was loaded, at the start of this tic. Serials begin again.
    LevelStarted,
    /// An exit was taken. The level is still there to be read until the next tic.
    LevelEnded,
    /// A sound began.
    Sound(Sound, Origin),
    /// A player is told something.
    Message(u8, &'static Message),
    /// An actor jumped to a new place, and should not be drawn on the way.
    Teleported(Party),
    /// A living actor was hit, before armor and invulnerability are counted.
    Hit {
        /// Who.
        victim: Party,
        /// The missile, barrel or attacker that did it. Floors and crushers are none.
        weapon: Option<Party>,
        /// Who is to blame.
        attacker: Option<Party>,
        /// How hard. A telefrag is 10,000.
        damage: i32,
    },
    /// The [`Event::Hit`] that comes next is a crusher's.
    Crushed,
    /// A hit got past a player's invulnerability, if any.
    Wounded(u8),
    /// An actor turned on whoever hurt it.
    Provoked {
        /// Who.
        victim: Party,
        /// Whom it was after until now.
        was_after: Option<Party>,
    },
    /// An actor died.
    Killed {
        /// Who.
        victim: Party,
        /// Who is to blame.
        attacker: Option<Party>,
        /// The player whose kill count went up.
        counted_for: Option<u8>,
    },
    /// An arch-vile brought a corpse back.
    Raised(Party),
    /// A boss's cube made a monster.
    Summoned(Party),
    /// A dead monster came back as a new one, as in Nightmare.
    Respawned {
        /// The corpse that is gone.
        corpse: Party,
        /// The new monster.
        monster: Party,
    },
    /// A player began an attack.
    Fired(u8, Weapon),
    /// A player found a secret.
    SecretFound(u8),
    /// A dead player started afresh.
    Reborn(u8),
    /// Play reached a place where ports may differ.
    Oddity(Oddity),
}

/// A fault of vanilla's that play ran into. Other ports may treat it differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Oddity {
    /// One move touched this many special lines, where vanilla has room for 8.
    SpecialLinesOverrun(u32),
    /// One trace met this many lines and actors, where vanilla has room for 128.
    InterceptsOverrun(u32),
    /// Sight read past the end of the REJECT lump, and found a bit set there.
    RejectOverrun,
    /// A donut's pillar or ring has a wall where a sector should be.
    DonutOverrun,
    /// A shot met a line that is flagged two-sided and has no back.
    MissingBackSide,
    /// A search for the next higher floor found over 20.
    FloorSearchOverrun,
    /// A weapon spent from a maximum, as its ammunition is no real type.
    AmmoOverrun,
    /// A manual door was used while something else was moving its sector.
    DoorOnBusySector,
    /// A manual door has no sector behind it.
    DoorWithoutBack,
    /// There are more of these than vanilla has room for.
    TooMany(&'static str),
    /// A player stood in a sector of this type, which vanilla does not know.
    UnknownSectorType(i16),
    /// A thing with this number, which no kind has, was left out.
    UnknownThing(i16),
    /// A Doom II monster in a Doom 1 map cut the list of things short.
    Doom2Thing(i16),
    /// A patch gave a weapon's action to an actor, or an actor's to a weapon. It was skipped.
    MisplacedAction,
}

impl fmt::Display for Oddity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::SpecialLinesOverrun(count) => write!(out, "special-line overrun ({count} lines)"),
            Self::InterceptsOverrun(count) => {
                write!(out, "intercepts overrun ({count} intercepts)")
            }
            Self::RejectOverrun => write!(out, "REJECT overrun"),
            Self::DonutOverrun => write!(out, "donut overrun"),
            Self::MissingBackSide => write!(out, "missing back side overrun"),
            Self::FloorSearchOverrun => write!(out, "next-floor overrun"),
            Self::AmmoOverrun => write!(out, "ammunition overrun"),
            Self::DoorOnBusySector => write!(out, "door used on a sector that is no door"),
            Self::DoorWithoutBack => write!(out, "door used on a one-sided line"),
            Self::TooMany(what) => write!(out, "more {what} than vanilla has room for"),
            Self::UnknownSectorType(number) => write!(out, "unknown sector type {number}"),
            Self::UnknownThing(number) => write!(out, "unknown thing {number} left out"),
            Self::Doom2Thing(number) => {
                write!(out, "Doom II thing {number} ends the list of things")
            }
            Self::MisplacedAction => write!(out, "a weapon's and an actor's action are mixed up"),
        }
    }
}

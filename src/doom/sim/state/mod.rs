//! Everything that a tic can change, and its hash.
//!
//! A field that serde skips is a cache: it is rebuilt on restoring and never changes a result.

mod actor;
mod actors;
mod campaign;
mod digest;
mod effect;
mod level;
mod lines;
mod occupancy;
mod player;
mod proximity;
mod random;
mod roster;
mod sectors;
mod sieve;

pub use actor::{Actor, ActorId};
pub(crate) use actor::{Heading, Spot};
pub use actors::Actors;
pub(crate) use campaign::Campaign;
pub(crate) use digest::Digest;
pub(crate) use effect::{
    Ceiling, Crush, Door, Effects, Floor, Lamp, Lift, Light, Machine, Motion, Refit,
};
pub(crate) use level::{Exit, Opening, TakenItem};
pub use level::{Level, Totals};
pub use player::{Life, Player, WeaponSprite};
pub(crate) use proximity::{MARGIN, Query, Touch};
pub(crate) use random::Purpose;
pub use sectors::SectorState;
pub(crate) use sectors::Sectors;

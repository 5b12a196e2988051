//! The simulation of a level.
//!
//! `state` holds the data and `query` asks questions of it. The six folders of behaviour are
//! functions over one [`Context`], and call each other freely.

mod context;
mod event;
mod fault;
mod query;
mod state;
mod tic;

mod actor;
mod combat;
mod monster;
mod motion;
mod player;
mod sector;

pub(crate) use actor::populate::populate;
pub(crate) use context::{
    Context, Scratch, Setting, is_netgame, monsters_are_fast, monsters_respawn,
};
pub use event::{Event, Oddity, Origin, Party};
pub use fault::{Fault, MAX_ACTORS};
pub(crate) use player::spawn::{bring_players_back, leave_level};
pub use state::{Actor, ActorId, Actors, Level, Life, Player, SectorState, Totals, WeaponSprite};
pub(crate) use state::{Campaign, Digest, Exit};
pub(crate) use tic::run_tic;

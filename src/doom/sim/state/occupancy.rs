//! Which actors are in which cell of the blockmap.
//!
//! These are true linked lists, newest first, because play depends on what vanilla's do when they
//! are changed during a search.

use serde::{Deserialize, Serialize};

use super::digest::{reweigh, weight};
use super::{Actor, ActorId};

const HEADS: i32 = 1;
const NEXT: i32 = 2;
const PREVIOUS: i32 = 3;

/// An actor's place in a list.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Link {
    pub next: Option<ActorId>,
    pub previous: Option<ActorId>,
    #[serde(skip)]
    serial: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Occupancy {
    heads: Vec<Option<ActorId>>,
    /// By slot.
    links: Vec<Link>,
    #[serde(skip)]
    sum: u64,
}

impl Occupancy {
    pub fn new(cells: usize) -> Self {
        Self { heads: vec![None; cells], links: Vec::new(), sum: 0 }
    }

    pub fn cells(&self) -> usize {
        self.heads.len()
    }

    #[inline]
    pub fn first_in(&self, cell: usize) -> Option<ActorId> {
        self.heads.get(cell).copied().flatten()
    }

    #[inline]
    pub fn link(&self, id: ActorId) -> &Link {
        &self.links[id.slot()]
    }

    /// Makes room for a new actor, in no list.
    pub fn push(&mut self, actor: &Actor) {
        self.links.push(Link { serial: actor.serial, ..Link::default() });
    }

    /// Whether leaving `cell` and entering it again would change nothing.
    #[inline(always)]
    pub fn is_first_in(&self, id: ActorId, cell: usize) -> bool {
        self.first_in(cell) == Some(id) && self.link(id).previous.is_none()
    }

    /// The actor keeps its own links, and a search that stands on it goes on from them.
    pub fn leave(&mut self, id: ActorId, cell: Option<usize>) {
        let Link { next, previous, .. } = *self.link(id);
        if let Some(next) = next {
            self.set_previous(next, previous);
        }
        match (previous, cell) {
            (Some(previous), _) => self.set_next(previous, next),
            (None, Some(cell)) => _ = self.replace_head(cell, next),
            (None, None) => {}
        }
    }

    pub fn enter(&mut self, id: ActorId, cell: Option<usize>) {
        let next = cell.and_then(|cell| self.replace_head(cell, Some(id)));
        self.set_previous(id, None);
        self.set_next(id, next);
        if let Some(next) = next {
            self.set_previous(next, Some(id));
        }
    }

    #[inline]
    fn serial_of(&self, id: Option<ActorId>) -> u32 {
        self.links[ActorId::slot_of(id)].serial
    }

    #[inline]
    fn account(&mut self, weight: u64, old: Option<ActorId>, new: Option<ActorId>) {
        let (old, new) = (self.serial_of(old), self.serial_of(new));
        reweigh(&mut self.sum, weight, old, new);
    }

    #[inline]
    fn replace_head(&mut self, cell: usize, new: Option<ActorId>) -> Option<ActorId> {
        let old = std::mem::replace(self.heads.get_mut(cell)?, new);
        self.account(weight(HEADS, cell as u32), old, new);
        old
    }

    #[inline]
    fn set_next(&mut self, id: ActorId, new: Option<ActorId>) {
        let link = &mut self.links[id.slot()];
        let (serial, old) = (link.serial, std::mem::replace(&mut link.next, new));
        self.account(weight(NEXT, serial), old, new);
    }

    #[inline]
    fn set_previous(&mut self, id: ActorId, new: Option<ActorId>) {
        let link = &mut self.links[id.slot()];
        let (serial, old) = (link.serial, std::mem::replace(&mut link.previous, new));
        self.account(weight(PREVIOUS, serial), old, new);
    }

    pub fn sum(&self) -> u64 {
        self.sum
    }

    /// One actor's part of the sum.
    fn share(&self, link: &Link) -> u64 {
        let mut share = 0;
        reweigh(&mut share, weight(NEXT, link.serial), 0, self.serial_of(link.next));
        reweigh(&mut share, weight(PREVIOUS, link.serial), 0, self.serial_of(link.previous));
        share
    }

    pub fn rebuild(&mut self, actors: &[Actor]) {
        for (link, actor) in self.links.iter_mut().zip(actors) {
            link.serial = actor.serial;
        }
        self.sum = self.links.iter().fold(0, |sum, link| self.share(link).wrapping_add(sum));
        for cell in 0..self.heads.len() {
            self.account(weight(HEADS, cell as u32), None, self.heads[cell]);
        }
    }

    pub fn heads(&mut self) -> impl Iterator<Item = &mut ActorId> {
        self.heads.iter_mut().flatten()
    }

    pub fn neighbours(&self, id: ActorId) -> [Option<ActorId>; 2] {
        [self.link(id).next, self.link(id).previous]
    }

    /// Drops the slots that have no new id, and returns their part of the sum.
    pub fn compact(&mut self, new_ids: &[Option<ActorId>]) -> u64 {
        let dropped = self.links.iter().zip(new_ids).filter(|(_, new)| new.is_none());
        let share = dropped.fold(0, |sum, (link, _)| self.share(link).wrapping_add(sum));
        self.sum = self.sum.wrapping_sub(share);
        let mut slots = 0..;
        self.links.retain_mut(|link| {
            link.next = new_ids[ActorId::slot_of(link.next)];
            link.previous = new_ids[ActorId::slot_of(link.previous)];
            slots.next().is_some_and(|slot| slot == 0 || new_ids[slot].is_some())
        });
        share
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.heads[..]) + size_of_val(&self.links[..])
    }
}

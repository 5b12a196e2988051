//! Keeping the last few things that were costly to load.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

type Slot<V> = Arc<Mutex<Option<Arc<V>>>>;

/// Holds the values of the `CAPACITY` keys that were used last.
pub(super) struct Cache<K, V, const CAPACITY: usize> {
    newest_first: Mutex<VecDeque<(K, Slot<V>)>>,
}

impl<K, V, const CAPACITY: usize> Default for Cache<K, V, CAPACITY> {
    fn default() -> Self {
        Self { newest_first: Mutex::default() }
    }
}

impl<K: PartialEq, V, const CAPACITY: usize> Cache<K, V, CAPACITY> {
    /// Threads that ask for the same key wait for one load. A failure is not kept.
    pub fn get<E>(&self, key: K, load: impl FnOnce() -> Result<V, E>) -> Result<Arc<V>, E> {
        let slot = self.slot(key);
        let mut value = slot.lock().unwrap_or_else(PoisonError::into_inner);
        match &*value {
            Some(value) => Ok(Arc::clone(value)),
            None => Ok(Arc::clone(value.insert(Arc::new(load()?)))),
        }
    }

    fn slot(&self, key: K) -> Slot<V> {
        let mut slots = self.newest_first.lock().unwrap_or_else(PoisonError::into_inner);
        let known = slots.iter().position(|(known, _)| *known == key);
        let slot =
            known.and_then(|index| slots.remove(index)).map(|(_, slot)| slot).unwrap_or_default();
        slots.truncate(CAPACITY - 1);
        slots.push_front((key, Arc::clone(&slot)));
        slot
    }
}

#[test]
fn the_value_used_longest_ago_is_dropped() {
    let cache = Cache::<char, (), 2>::default();
    let mut loaded = String::new();
    for key in "abacab".chars() {
        let load = || {
            loaded.push(key);
            Ok::<_, ()>(())
        };
        cache.get(key, load).unwrap();
    }
    assert_eq!(loaded, "abcb");
}

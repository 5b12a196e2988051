//! Working through many demos at once.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::Error;
use super::terminal::{Output, progress_bar};
use crate::doom::setup::{SetupError, find_demos};
use crate::doom::wad::Source;

/// A demo, or why a path gave none.
pub type Found = Result<Source, SetupError>;

/// Does `work` on the demos in `paths` in parallel, and gives the results to `report` in order.
///
/// Only the demos whose place in that order passes `select` are taken. Nothing is kept of a demo
/// once it is reported, and an error from `report` stops the rest.
pub fn for_each_demo<T: Send>(
    paths: &[PathBuf],
    select: impl Fn(usize) -> bool + Sync,
    out: &mut Output,
    work: impl Fn(Found) -> T + Sync,
    mut report: impl FnMut(T, &mut Output) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let selected =
        || find_demos(paths).enumerate().filter(|(index, _)| select(*index)).map(|(_, demo)| demo);
    let mut demos = selected().peekable();
    let Some(first) = demos.next() else { return Ok(()) };
    if demos.peek().is_none() {
        // Starting threads would be a good part of a short demo's time.
        return report(work(first), out);
    }
    let bar = if io::stderr().is_terminal() {
        progress_bar(selected().count() as u64, "demos")
    } else {
        ProgressBar::hidden()
    };
    let queue = Mutex::new((InOrder::default(), report, out));
    [first].into_iter().chain(demos).enumerate().par_bridge().try_for_each(|(index, demo)| {
        let result = work(demo);
        bar.inc(1);
        let (in_order, report, out) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
        bar.suspend(|| {
            in_order.add(index, result).try_for_each(|result| report(result, out))?;
            Ok(out.flush()?)
        })
    })
}

/// Holds results that are ready before their turn.
struct InOrder<T> {
    next: usize,
    early: BTreeMap<usize, T>,
}

impl<T> Default for InOrder<T> {
    fn default() -> Self {
        Self { next: 0, early: BTreeMap::new() }
    }
}

impl<T> InOrder<T> {
    /// Takes a result, and gives back all whose turn has come.
    fn add(&mut self, index: usize, result: T) -> impl Iterator<Item = T> {
        self.early.insert(index, result);
        std::iter::from_fn(|| self.early.remove(&self.next).inspect(|_| self.next += 1))
    }
}

#[test]
fn results_wait_for_their_turn() {
    let mut in_order = InOrder::default();
    let released = [2, 0, 1].map(|index| in_order.add(index, index).collect::<Vec<_>>());
    assert_eq!(released, [vec![], vec![0], vec![1, 2]]);
}

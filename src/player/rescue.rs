//! Finding room for recordings that could not be finished in their own file.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::{Report, Verdict};
use crate::doom::demo::GameTime;
use crate::replay::{Saved, Unsaved};

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// Finished recordings that exist only in memory.
#[derive(Default)]
pub struct Rescue {
    waiting: Vec<Unsaved>,
    last_try: Option<Instant>,
}

impl Rescue {
    pub fn add(&mut self, unsaved: Unsaved) {
        self.waiting.push(unsaved);
        self.last_try = None;
    }

    /// Why the first of them is not on disk.
    pub fn trouble(&self) -> Option<&Unsaved> {
        self.waiting.first()
    }

    /// Saves what it can, unless it has only just tried, and says where.
    pub fn attempt(&mut self) -> Vec<Report> {
        let mut reports = Vec::new();
        if self.waiting.is_empty()
            || self.last_try.is_some_and(|time| time.elapsed() < RETRY_INTERVAL)
        {
            return reports;
        }
        self.last_try = Some(Instant::now());
        self.waiting.retain(|unsaved| {
            let Some(saved) = places(unsaved).find_map(|path| unsaved.save_as(path).ok()) else {
                return true;
            };
            let text = format!("{unsaved}; the whole run is in {}", saved_report(&saved).text);
            reports.push(Report { verdict: Verdict::Failed, text });
            false
        });
        reports
    }

    /// Tries once more, and owns up to the rest.
    pub fn give_up(mut self) -> Vec<Report> {
        self.last_try = None;
        let mut reports = self.attempt();
        reports.extend(self.waiting.iter().map(|unsaved| Report {
            verdict: Verdict::Failed,
            text: format!(
                "{unsaved}, nor anywhere else; that file holds the run up to the failure"
            ),
        }));
        reports
    }
}

/// Beside the file, in case room has been made, and then folders that may be on other disks.
fn places(unsaved: &Unsaved) -> impl Iterator<Item = PathBuf> {
    let own = &unsaved.error.path;
    let home = etcetera::home_dir().ok();
    let elsewhere = home.into_iter().chain([std::env::temp_dir()]);
    let name = own.file_name().unwrap_or_default();
    [own.clone()].into_iter().chain(elsewhere.map(move |folder| folder.join(name)))
}

pub fn saved_report(saved: &Saved) -> Report {
    let (tics, hash) = (saved.trail.tics(), saved.trail.final_hash());
    let (path, time) = (saved.path.display(), GameTime(tics as u64));
    Report {
        verdict: Verdict::Fine,
        text: format!("{path}: recorded {tics} tics ({time}), final hash {hash:016x}"),
    }
}

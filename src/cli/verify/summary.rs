//! The count of verdicts at the end.

use std::fmt;

use super::entry::{Entry, Word};
use crate::cli::Status;
use crate::cli::wording::counted;
use crate::doom::demo::TICS_PER_SECOND;

#[derive(Default)]
pub struct Summary {
    by_word: [usize; 4],
    tics: usize,
}

impl Summary {
    pub fn add(&mut self, entry: &Entry) {
        self.by_word[entry.word() as usize] += 1;
        self.tics += entry.report.as_ref().map_or(0, |report| report.tics);
    }

    pub fn demos(&self) -> usize {
        self.by_word.iter().sum()
    }

    pub fn status(&self) -> Status {
        match self.by_word {
            [_, 0, 0, 0] => Status::Yes,
            [.., 0] => Status::No,
            _ => Status::CouldNotTell,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.tics / TICS_PER_SECOND as usize;
        let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
        let (demos, passed) = (counted(self.demos(), "demo"), self.by_word[Word::Ok as usize]);
        write!(formatter, "{demos}, {hours}:{minutes:02}:{seconds:02} of play: {passed} ok")?;
        for word in [Word::Desync, Word::Unsealed, Word::Error] {
            match self.by_word[word as usize] {
                0 => {}
                count => write!(formatter, ", {count} {}", word.text())?,
            }
        }
        Ok(())
    }
}

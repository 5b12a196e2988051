//! Game time, as runners write it.

use std::fmt;

use crate::doom::rules::SECOND;

/// How many tics the game runs in a second.
pub const TICS_PER_SECOND: u32 = SECOND as u32;

/// A number of tics, shown as minutes, seconds and hundredths: `1:30.51`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameTime(pub u64);

impl fmt::Display for GameTime {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let rate = u64::from(TICS_PER_SECOND);
        let (seconds, hundredths) = (self.0 / rate, (self.0 % rate * 100 + rate / 2) / rate);
        formatter.pad(&format!("{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60))
    }
}

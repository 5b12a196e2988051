//! A moment in a demo, as people write it.

use std::str::FromStr;

use crate::doom::demo::TICS_PER_SECOND;
use crate::doom::setup::Start;
use crate::doom::wad::Name;

/// A moment in a demo: `1:30.5`, `1:02:03`, `90s`, a tic number, or a map's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// After this many tics of input.
    Tic(usize),
    /// The first tic on this map.
    Map(Name),
}

impl FromStr for Position {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let tic = text.parse().ok().or_else(|| time_in_tics(text));
        let map = || Start::parse(text)?.name();
        (tic.map(Self::Tic).or_else(|| map().map(Self::Map)))
            .ok_or("write a time (1:30.5), a tic number (3168) or a map (MAP07, E1M3)")
    }
}

fn time_in_tics(text: &str) -> Option<usize> {
    let text = text.strip_suffix('s').unwrap_or(text);
    if !text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b':' | b'.')) {
        return None;
    }
    let number = |field: &str| field.parse::<u32>().ok().map(f64::from);
    let sixtieths = |value: Option<f64>| value.filter(|&value| value < 60.0);
    let seconds = match *text.split(':').collect::<Vec<_>>() {
        [seconds] => seconds.parse().ok()?,
        [minutes, seconds] => number(minutes)? * 60.0 + sixtieths(seconds.parse().ok())?,
        [hours, minutes, seconds] => {
            (number(hours)? * 60.0 + sixtieths(number(minutes))?) * 60.0
                + sixtieths(seconds.parse().ok())?
        }
        _ => return None,
    };
    Some((seconds * f64::from(TICS_PER_SECOND)).round() as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doom::demo::GameTime;

    #[test]
    fn times_tics_and_maps_are_told_apart() {
        for (text, tic) in
            [("7", 7), ("1:30.5", 3168), ("1:00:00", 126_000), ("2s", 70), ("0.2", 7)]
        {
            assert_eq!(text.parse(), Ok(Position::Tic(tic)), "{text}");
        }
        assert_eq!("map7".parse(), Ok(Position::Map(Name::new("MAP07"))));
        assert_eq!("e1m3".parse(), Ok(Position::Map(Name::new("E1M3"))));
        for text in ["", "-1", "1:75", "1.5:00", "1e3", "inf", "MAP", "1:2:3:4"] {
            assert!(text.parse::<Position>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_time_that_we_print_leads_back_to_its_tic() {
        for tic in 0..3000 {
            assert_eq!(GameTime(tic).to_string().parse(), Ok(Position::Tic(tic as usize)));
        }
    }
}

//! Telling apart the demos of other games and engines, so that none is misread as vanilla.

use std::fmt;

use super::{END_MARKER, Footer};

/// A kind of demo that we recognise and do not play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foreign {
    /// Doom 1.2 or earlier, with the seven-byte header.
    Doom12,
    /// Version 110, with the bytes of a command in another order.
    TasDoom,
    /// Versions 200 to 202.
    Boom,
    /// Version 203 with Boom's signature.
    LxDoom,
    /// Version 203.
    Mbf,
    /// Versions 210 to 214.
    PrBoom,
    /// Version 221.
    Mbf21,
    /// dsda-doom's wrapper for extra commands.
    DsdaExtended,
    /// PrBoom+'s wrapper for maps with UMAPINFO.
    Umapinfo,
    /// The Eternity Engine.
    Eternity,
    /// Doom Legacy.
    Legacy,
    /// ZDoom and its descendants.
    ZDoom,
    /// Heretic.
    Heretic,
    /// Hexen.
    Hexen,
    /// One of the two. Their demos can be alike in every byte.
    HereticOrHexen,
}

impl Foreign {
    pub(super) fn recognise(file: &[u8]) -> Option<Self> {
        let (&version, rest) = file.split_first()?;
        let signed = |signature: &[u8]| rest.starts_with(signature);
        Some(match version {
            0..=4 => return recognise_unversioned(file),
            b'F' if signed(b"ORM") && file.get(8..12) == Some(b"ZDEM") => Self::ZDoom,
            b'Z' if signed(b"DEM") || signed(b"CLD") => Self::ZDoom,
            110 if matches!(rest, [0..=4, ..]) => Self::TasDoom,
            112..=148 if matches!(rest, [0..=4, ..]) || signed(b"DL") => Self::Legacy,
            200..=202 if signed(b"\x1d") => Self::Boom,
            203 if signed(b"\x1dBoom") => Self::LxDoom,
            203 if signed(b"\x1d") => Self::Mbf,
            210..=214 if signed(b"\x1d") => Self::PrBoom,
            221 if signed(b"\x1d") => Self::Mbf21,
            255 if signed(b"\x1dDSDA") => Self::DsdaExtended,
            255 if signed(b"PR+UM") => Self::Umapinfo,
            255 if signed(b"ETERN") => Self::Eternity,
            _ => return None,
        })
    }

    /// A port that plays this kind.
    pub(super) fn port(self) -> &'static str {
        match self {
            Self::Eternity | Self::Legacy | Self::ZDoom => "the release that recorded it",
            _ => "dsda-doom",
        }
    }
}

impl fmt::Display for Foreign {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Doom12 => "Doom 1.2",
            Self::TasDoom => "TASDoom",
            Self::Boom => "Boom",
            Self::LxDoom => "LxDoom",
            Self::Mbf => "MBF",
            Self::PrBoom => "PrBoom",
            Self::Mbf21 => "MBF21",
            Self::DsdaExtended => "dsda-doom extended",
            Self::Umapinfo => "PrBoom+ UMAPINFO",
            Self::Eternity => "Eternity",
            Self::Legacy => "Doom Legacy",
            Self::ZDoom => "ZDoom",
            Self::Heretic => "Heretic",
            Self::Hexen => "Hexen",
            Self::HereticOrHexen => "Heretic and Hexen",
        })
    }
}

/// Doom 1.2, Heretic and Hexen all start with the skill, episode and map, and none signs itself.
fn recognise_unversioned(file: &[u8]) -> Option<Foreign> {
    let &[_, episode @ 1..=6, map @ 1..=99, ref after_map @ ..] = file else { return None };
    let (slots, input) = after_map.split_first_chunk::<4>()?;
    let players = slots.iter().filter(|&&present| present != 0).count();
    if players == 0 || slots[1..].iter().any(|&byte| byte > 2) {
        return None;
    }
    // Hexen has a presence byte and a class for each of eight players.
    let fits_hexen = episode == 1
        && after_map.first_chunk::<16>().is_some_and(|slots| slots[1..].iter().all(|&b| b <= 2));
    let iwad = Footer::parse(input).launch().iwad.unwrap_or_default().to_lowercase();
    let fits_doom = episode <= 3 && slots[0] <= 1;
    Some(if iwad.contains("hexen") || map > 9 || slots[1..].contains(&2) {
        Foreign::Hexen
    } else if iwad.contains("heretic") {
        Foreign::Heretic
    } else if fits_doom && fit(input, 4, players) >= fit(input, 6, players) {
        Foreign::Doom12
    } else if fits_hexen {
        Foreign::HereticOrHexen
    } else {
        Foreign::Heretic
    })
}

/// How well `input` reads as commands of this size: whether they lead to the end marker, and then
/// how many bytes repeat from one tic to the next, as held keys make them do.
fn fit(input: &[u8], command_bytes: usize, players: usize) -> (bool, usize) {
    let marker = input.iter().step_by(command_bytes).position(|&byte| byte == END_MARKER);
    let ends_well = marker.is_some_and(|commands| {
        let tail = &input[commands * command_bytes + 1..];
        tail.is_empty() || tail.starts_with(b"PWAD")
    });
    let next_tic = input.iter().skip(command_bytes * players);
    (ends_well, input.iter().zip(next_tic).filter(|(now, next)| now == next && **now != 0).count())
}

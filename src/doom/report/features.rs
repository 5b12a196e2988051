//! dsda-doom's record of the aids that a runner used.

use serde::Serialize;

use crate::doom::demo::Demo;
use crate::doom::wad::Name;

const LUMP: Name = Name::new("FEATURES");
/// What dsda-doom writes in place of an empty list.
const NO_AIDS: &str = "Tachyeres pteneres";

/// The `FEATURES` lump of a demo that dsda-doom recorded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Features {
    /// The names of the aids.
    pub aids: Vec<String>,
    /// Whether its checksum matches the demo. It has no key, and does not cover the names.
    pub checksum_matches: bool,
}

impl Features {
    /// `None` if the footer has no such lump.
    pub fn of(demo: &Demo) -> Option<Self> {
        let text = String::from_utf8_lossy(demo.footer().lump(LUMP)?);
        let (names, signature) = text.trim_end_matches('\0').split_once('\n').unwrap_or_default();
        let aids = names.split(", ").filter(|name| !name.is_empty() && *name != NO_AIDS);
        let checksum_matches = checksum_matches(demo, signature.trim()).unwrap_or(false);
        Some(Self { aids: aids.map(str::to_owned).collect(), checksum_matches })
    }
}

/// The signature is `0x`, a mask of the aids, `-`, and the MD5 of the demo and the mask's bytes.
fn checksum_matches(demo: &Demo, signature: &str) -> Option<bool> {
    let (mask, checksum) = signature.strip_prefix("0x")?.split_once('-')?;
    let mut signed = demo.to_bytes();
    signed.truncate(signed.len() - demo.footer().as_bytes().len());
    signed.extend(u128::from_str_radix(mask, 16).ok()?.to_le_bytes().get(..mask.len() / 2)?);
    Some(format!("{:x}", md5::compute(signed)).eq_ignore_ascii_case(checksum))
}

#[test]
fn the_checksum_covers_the_input() {
    let features = |input: &str| {
        let lump = "lump FEATURES 'Menu, Crosshair' 0a '0x0000000000000009-ef2a75830bff95666f62f6f9a045efa7' 0000";
        let text = format!("tictape demo 1\nskill 4\nmap 1\n{input}\n{lump}");
        Features::of(&Demo::from_text(text.as_bytes()).unwrap()).unwrap()
    };
    assert_eq!(features("1 MF50").aids, ["Menu", "Crosshair"]);
    assert!(features("1 MF50").checksum_matches && !features("1 MF49").checksum_matches);
}

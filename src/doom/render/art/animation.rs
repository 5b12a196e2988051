//! Flats and walls that cycle: all that lie between a first and a last name, in the WAD's order.

use std::collections::HashMap;
use std::sync::Arc;

use crate::doom::wad::Name;

const TICS_PER_FRAME: usize = 8;

pub const FLATS: [[&str; 2]; 9] = [
    ["NUKAGE1", "NUKAGE3"],
    ["FWATER1", "FWATER4"],
    ["SWATER1", "SWATER4"],
    ["LAVA1", "LAVA4"],
    ["BLOOD1", "BLOOD3"],
    ["RROCK05", "RROCK08"],
    ["SLIME01", "SLIME04"],
    ["SLIME05", "SLIME08"],
    ["SLIME09", "SLIME12"],
];

pub const WALLS: [[&str; 2]; 13] = [
    ["BLODGR1", "BLODGR4"],
    ["SLADRIP1", "SLADRIP3"],
    ["BLODRIP1", "BLODRIP4"],
    ["FIREWALA", "FIREWALL"],
    ["GSTFONT1", "GSTFONT3"],
    ["FIRELAV3", "FIRELAVA"],
    ["FIREMAG1", "FIREMAG3"],
    ["FIREBLU1", "FIREBLU2"],
    ["ROCKRED1", "ROCKRED3"],
    ["BFALL1", "BFALL4"],
    ["SFALL1", "SFALL4"],
    ["WFALL1", "WFALL4"],
    ["DBRAIN1", "DBRAIN4"],
];

/// For each name that cycles, its cycle and its phase.
#[derive(Debug)]
pub struct Animations(HashMap<Name, (Arc<[Name]>, usize)>);

impl Animations {
    /// `names` may repeat, where a PWAD replaces some frames or gives a longer cycle.
    pub fn new(names: &[Name], cycles: &[[&str; 2]]) -> Self {
        let mut found = HashMap::new();
        for [first, last] in cycles.iter().map(|ends| ends.map(Name::new)) {
            let (mut start, mut longest) = (None, 0..0);
            for (index, &name) in names.iter().enumerate() {
                if name == first {
                    start = Some(index);
                } else if let Some(start) = start.take_if(|_| name == last)
                    && index + 1 - start > longest.len()
                {
                    longest = start..index + 1;
                }
            }
            let frames: Arc<[Name]> = names[longest.clone()].into();
            found.extend(longest.map(|index| (names[index], (frames.clone(), index))));
        }
        Self(found)
    }

    /// What is shown for a name at a level's time.
    pub fn frame(&self, name: Name, time: i32) -> Name {
        let step = time as usize / TICS_PER_FRAME;
        self.0.get(&name).map_or(name, |(frames, phase)| frames[(phase + step) % frames.len()])
    }
}

#[test]
fn a_cycle_keeps_its_frames_when_some_are_replaced() {
    let names = ["LAVA1", "MIDDLE", "LAVA4", "STILL", "LAVA1", "LAVA4"].map(Name::new);
    let animations = Animations::new(&names, &FLATS);
    let shown = [0, 7, 8, 16, 24].map(|time| animations.frame(names[0], time));
    assert_eq!(shown, [0, 0, 1, 2, 0].map(|index| names[index]));
    assert_eq!(animations.frame(names[3], 8), names[3]);
}

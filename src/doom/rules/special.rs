//! What each line special does, and how it is set off.

use serde::{Deserialize, Serialize};

use super::KeyColor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Special {
    pub trigger: Trigger,
    pub repeats: bool,
    pub users: Users,
    pub lock: Option<KeyColor>,
    pub job: Job,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    Walk,
    Switch,
    /// Used, and acts on the sector behind the line in place of the tagged ones.
    Manual,
    Shot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Users {
    Players,
    Monsters,
    Anyone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    Door(DoorCycle, Pace),
    Lift(LiftJob),
    StopLifts,
    Floor(FloorJob),
    Stairs(Pace),
    Donut,
    Ceiling(CeilingJob),
    StopCeilings,
    Light(LightJob),
    Teleport,
    Exit,
    SecretExit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Pace {
    Slow,
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum DoorCycle {
    Open,
    Close,
    OpenThenClose,
    CloseThenOpen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LiftJob {
    DownThenUp(Pace),
    Perpetual,
    /// Rises by so many units and takes the flat in front of the line.
    RaiseBy(i32),
    /// Rises to the next floor, takes the flat in front of the line and stops hurting.
    RaiseToNext,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FloorJob {
    LowerToHighest,
    /// Fast, and stops 8 short.
    DropToHighest,
    LowerToLowest,
    /// On arrival, takes the flat and type of the floor that it joins.
    LowerAndMatch,
    RaiseToCeiling,
    RaiseAndCrush,
    RaiseToNext(Pace),
    RaiseBy(i32),
    /// Rises 24, and takes the flat and type in front of the line.
    RaiseAndMatch,
    RaiseByTexture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum CeilingJob {
    LowerToFloor,
    /// Stops 8 short and slows on contact like a crusher, but does no harm.
    LowerNearFloor,
    RaiseToHighest,
    Crush,
    CrushFast,
    CrushSilently,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LightJob {
    Set(i16),
    MatchBrightest,
    MatchDarkest,
    Strobe,
}

/// A job, and its numbers as walk once, walk, switch once and switch. 0 is none.
#[rustfmt::skip]
const TAGGED: [(Job, [u8; 4]); 42] = {
    use {CeilingJob as C, DoorCycle as D, FloorJob as F, Job::*, Pace::*};
    [
        (Door(D::OpenThenClose, Slow),     [  4,  90,  29,  63]),
        (Door(D::Open, Slow),              [  2,  86, 103,  61]),
        (Door(D::Close, Slow),             [  3,  75,  50,  42]),
        (Door(D::CloseThenOpen, Slow),     [ 16,  76,   0,   0]),
        (Door(D::OpenThenClose, Fast),     [108, 105, 111, 114]),
        (Door(D::Open, Fast),              [109, 106, 112, 115]),
        (Door(D::Close, Fast),             [110, 107, 113, 116]),
        (Lift(LiftJob::DownThenUp(Slow)),  [ 10,  88,  21,  62]),
        (Lift(LiftJob::DownThenUp(Fast)),  [121, 120, 122, 123]),
        (Lift(LiftJob::Perpetual),         [ 53,  87,   0,   0]),
        (Lift(LiftJob::RaiseBy(24)),       [  0,   0,  15,  66]),
        (Lift(LiftJob::RaiseBy(32)),       [  0,   0,  14,  67]),
        (Lift(LiftJob::RaiseToNext),       [ 22,  95,  20,  68]),
        (StopLifts,                        [ 54,  89,   0,   0]),
        (Floor(F::LowerToHighest),         [ 19,  83, 102,  45]),
        (Floor(F::DropToHighest),          [ 36,  98,  71,  70]),
        (Floor(F::LowerToLowest),          [ 38,  82,  23,  60]),
        (Floor(F::LowerAndMatch),          [ 37,  84,   0,   0]),
        (Floor(F::RaiseToCeiling),         [  5,  91, 101,  64]),
        (Floor(F::RaiseAndCrush),          [ 56,  94,  55,  65]),
        (Floor(F::RaiseToNext(Slow)),      [119, 128,  18,  69]),
        (Floor(F::RaiseToNext(Fast)),      [130, 129, 131, 132]),
        (Floor(F::RaiseBy(24)),            [ 58,  92,   0,   0]),
        (Floor(F::RaiseBy(512)),           [  0,   0, 140,   0]),
        (Floor(F::RaiseAndMatch),          [ 59,  93,   0,   0]),
        (Floor(F::RaiseByTexture),         [ 30,  96,   0,   0]),
        (Stairs(Slow),                     [  8,   0,   7,   0]),
        (Stairs(Fast),                     [100,   0, 127,   0]),
        (Donut,                            [  0,   0,   9,   0]),
        (Ceiling(C::LowerToFloor),         [  0,   0,  41,  43]),
        (Ceiling(C::LowerNearFloor),       [ 44,  72,   0,   0]),
        // 40 was meant to lower the floor too, but the ceiling has made the sector busy.
        (Ceiling(C::RaiseToHighest),       [ 40,   0,   0,   0]),
        (Ceiling(C::Crush),                [ 25,  73,  49,   0]),
        (Ceiling(C::CrushFast),            [  6,  77,   0,   0]),
        (Ceiling(C::CrushSilently),        [141,   0,   0,   0]),
        (StopCeilings,                     [ 57,  74,   0,   0]),
        (Light(LightJob::Set(35)),         [ 35,  79,   0, 139]),
        (Light(LightJob::Set(255)),        [ 13,  81,   0, 138]),
        (Light(LightJob::MatchBrightest),  [ 12,  80,   0,   0]),
        (Light(LightJob::MatchDarkest),    [104,   0,   0,   0]),
        (Light(LightJob::Strobe),          [ 17,   0,   0,   0]),
        (Teleport,                         [ 39,  97,   0,   0]),
    ]
};

impl Special {
    /// The special with this number, unless it does nothing when triggered.
    pub(crate) fn numbered(number: u16) -> Option<Self> {
        use {DoorCycle::*, Job::*, KeyColor::*, Pace::*, Trigger::*};
        let (trigger, repeats, job) = match number {
            0 => return None,
            1 | 26..=28 => (Manual, true, Door(OpenThenClose, Slow)),
            31..=34 => (Manual, false, Door(Open, Slow)),
            117 => (Manual, true, Door(OpenThenClose, Fast)),
            118 => (Manual, false, Door(Open, Fast)),
            133 | 135 | 137 => (Switch, false, Door(Open, Fast)),
            99 | 134 | 136 => (Switch, true, Door(Open, Fast)),
            24 => (Shot, false, Floor(FloorJob::RaiseToCeiling)),
            46 => (Shot, true, Door(Open, Slow)),
            47 => (Shot, false, Lift(LiftJob::RaiseToNext)),
            11 => (Switch, false, Exit),
            51 => (Switch, false, SecretExit),
            52 => (Walk, true, Exit),
            124 => (Walk, true, SecretExit),
            125 => (Walk, false, Teleport),
            126 => (Walk, true, Teleport),
            _ => TAGGED.iter().find_map(|(job, numbers)| {
                let column = numbers.iter().position(|&listed| u16::from(listed) == number)?;
                Some((if column < 2 { Walk } else { Switch }, column % 2 == 1, *job))
            })?,
        };
        let users = match number {
            1 | 4 | 10 | 32..=34 | 39 | 46 | 88 | 97 => Users::Anyone,
            125 | 126 => Users::Monsters,
            _ => Users::Players,
        };
        let lock = match number {
            26 | 32 | 99 | 133 => Some(Blue),
            27 | 34 | 136 | 137 => Some(Yellow),
            28 | 33 | 134 | 135 => Some(Red),
            _ => None,
        };
        Some(Self { trigger, repeats, users, lock, job })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_scroller_and_two_unused_numbers_do_nothing() {
        let idle: Vec<u16> = (1..=142).filter(|&n| Special::numbered(n).is_none()).collect();
        assert_eq!(idle, [48, 78, 85, 142]);
    }
}

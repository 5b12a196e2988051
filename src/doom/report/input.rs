//! What the input alone gives away.

use serde::Serialize;

use crate::doom::demo::{Command, Demo};

const WALK: u8 = 25;
const RUN: u8 = 50;
/// The strafe keys give no more. The rest comes from the turn keys, which then cannot turn.
const STRAFE_RUN: u8 = 40;

/// A set of tics, numbered as in the trace: the first input is tic 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tics {
    /// How many there are.
    pub count: usize,
    /// The first and last tic of each unbroken run, in order.
    pub ranges: Vec<[usize; 2]>,
}

impl Tics {
    fn add(&mut self, tic: usize) {
        self.count += 1;
        match self.ranges.last_mut() {
            Some([_, last]) if *last + 1 == tic => *last = tic,
            _ => self.ranges.push([tic, tic]),
        }
    }
}

/// Input that vanilla Doom's controls cannot produce without help.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Suspect {
    /// Moves faster than a run.
    pub turbo: Tics,
    /// Strafes faster than the strafe keys allow, in a tic that also turns.
    pub strafe50_turning: Tics,
}

impl Suspect {
    /// Looks at every command of every player.
    pub fn find(demo: &Demo) -> Self {
        let is_turbo = |command: &Command| {
            command.forward.unsigned_abs().max(command.side.unsigned_abs()) > RUN
        };
        let strafes_and_turns =
            |command: &Command| command.side.unsigned_abs() > STRAFE_RUN && command.turn != 0;
        let mut suspect = Self::default();
        for (input, tic) in demo.inputs().zip(1..) {
            if input.iter().any(is_turbo) {
                suspect.turbo.add(tic);
            }
            if input.iter().any(strafes_and_turns) {
                suspect.strafe50_turning.add(tic);
            }
        }
        suspect
    }
}

/// Whether nobody ever runs or strafes.
pub(super) fn only_walks(demo: &Demo) -> bool {
    demo.inputs()
        .flatten()
        .all(|command| command.side == 0 && command.forward.unsigned_abs() <= WALK)
}

#[test]
fn only_what_the_keys_cannot_do_is_suspect() {
    let text =
        "tictape demo 1\nskill 4\nmap 1\n2 MF50 SR50\n1 SL40 TL9\n2 SL41 TR1\n1 MB51\n1 SR50 TL1";
    let suspect = Suspect::find(&Demo::from_text(text.as_bytes()).unwrap());
    assert_eq!(suspect.turbo, Tics { count: 1, ranges: vec![[6, 6]] });
    assert_eq!(suspect.strafe50_turning, Tics { count: 3, ranges: vec![[4, 5], [7, 7]] });
}

//! The parts of lines that change.

use serde::{Deserialize, Serialize};

use super::digest::Digest;
use crate::doom::map::LineId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LineState {
    /// Whether its special has been used up.
    pub spent: bool,
    /// Whether its switch, if it has one, shows its other position.
    pub thrown: bool,
}

impl LineState {
    fn hash(self, id: LineId) -> u64 {
        if self == Self::default() {
            return 0;
        }
        Digest::NEW.add([id.0 as i32, 0, self.spent.into(), self.thrown.into()]).value()
    }
}

/// A switch that will spring back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Button {
    pub line: LineId,
    pub due: i32,
    pub was_thrown: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Lines {
    states: Vec<LineState>,
    /// In the order of their times.
    pub buttons: Vec<Button>,
    #[serde(skip)]
    sum: u64,
}

impl Lines {
    pub(super) fn new(count: usize) -> Self {
        Self { states: vec![LineState::default(); count], buttons: Vec::new(), sum: 0 }
    }

    #[inline]
    pub fn get(&self, id: LineId) -> LineState {
        self.states[id.index()]
    }

    /// The only way to change a line.
    pub fn update(&mut self, id: LineId, change: impl FnOnce(&mut LineState)) {
        let state = &mut self.states[id.index()];
        let before = state.hash(id);
        change(state);
        self.sum = self.sum.wrapping_add(state.hash(id).wrapping_sub(before));
    }

    /// Keeps a switch that was just thrown from staying so, unless it is already to spring back.
    pub fn spring_back(&mut self, line: LineId, due: i32) {
        if !self.buttons.iter().any(|button| button.line == line) {
            self.buttons.push(Button { line, due, was_thrown: !self.get(line).thrown });
        }
    }

    pub(super) fn rebuild(&mut self) {
        let hashes = self.states.iter().zip(0..).map(|(state, number)| state.hash(LineId(number)));
        self.sum = hashes.fold(0, u64::wrapping_add);
    }

    pub(super) fn digest(&self, digest: Digest, sectors_sum: u64) -> Digest {
        let button =
            |&Button { line, due, was_thrown }: &Button| [line.0 as i32, due, was_thrown.into(), 0];
        digest.mix(sectors_sum, self.sum).add_list(self.buttons.iter().map(button))
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&self.states[..])
    }
}

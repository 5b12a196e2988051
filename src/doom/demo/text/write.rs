//! From a demo to its text.

use std::fmt::{self, Write};

use super::footer::Pieces;
use super::{
    FORM_VERSION, NO_END_MARKER, PLAYER_SEPARATOR, TITLE, UNFINISHED, bytes, command, header,
};
use crate::doom::demo::{Demo, GameTime, TICS_PER_SECOND};

/// Comments give the time this often. One on every line would make a diff of every later line.
const SIGNPOST_TICS: usize = 10 * TICS_PER_SECOND as usize;

impl Demo {
    /// The demo as text, with one line for each run of equal input.
    ///
    /// [`Demo::from_text`] gives back the same demo, byte for byte.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        self.write_text(&mut text).expect("writing to a string cannot fail");
        text
    }

    fn write_text(&self, text: &mut String) -> fmt::Result {
        writeln!(text, "{TITLE} {FORM_VERSION}")?;
        header::write(self.header(), text)?;
        writeln!(
            text,
            "\n# Tics, then input: MF/MB move, SR/SL strafe, TL/TR turn (64 is a right angle)"
        )?;
        self.write_inputs(text)?;

        let mut ending = String::new();
        if !self.unfinished().is_empty() {
            ending.push_str(UNFINISHED);
            bytes::write(self.unfinished(), &mut ending)?;
        }
        if !self.has_end_marker() {
            writeln!(ending, "{NO_END_MARKER}")?;
        }
        Pieces::of(self.footer()).write(&mut ending)?;
        if ending.is_empty() { Ok(()) } else { write!(text, "\n{ending}") }
    }

    fn write_inputs(&self, text: &mut String) -> fmt::Result {
        let (mut done, mut next_signpost) = (0, SIGNPOST_TICS);
        while done < self.tics() {
            if done >= next_signpost {
                writeln!(text, "# after tic {done}, {}", GameTime(done as u64))?;
                next_signpost = (done + 1).next_multiple_of(SIGNPOST_TICS);
            }
            let input = self.input(done);
            let run = (done..self.tics()).take_while(|&index| self.input(index) == input).count();
            write!(text, "{run:<4}")?;
            for (place, slot) in self.header().options().slots().enumerate() {
                if place > 0 {
                    write!(text, " {PLAYER_SEPARATOR}")?;
                }
                command::write(input[slot], text)?;
            }
            text.push('\n');
            done += run;
        }
        Ok(())
    }
}

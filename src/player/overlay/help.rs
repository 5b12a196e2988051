//! The list of keys.

use super::super::config::Config;
use super::super::keys::{Action, Control};
use super::canvas::{Canvas, Colour, Rect};
use super::font::advance;

const WATCHING: &[(&[Action], &str)] = &[
    (&[Action::Pause], "pause"),
    (&[Action::Slower, Action::Faster], "slower, faster"),
    (&[Action::NormalSpeed], "normal speed"),
    (&[Action::Reverse], "reverse"),
    (&[Action::StepBack, Action::StepForward], "one tic"),
    (&[Action::JumpBack, Action::JumpForward], "5 seconds"),
    (&[Action::LeapBack, Action::LeapForward], "1 minute"),
    (&[Action::PreviousLevel, Action::NextLevel], "one level"),
    (&[Action::Start, Action::End], "start, end"),
    (&[Action::Loop], "loop: from, to, off"),
    (&[Action::TakeOver], "take over"),
    (&[Action::NextPlayer], "next player"),
    (&[Action::FreeCamera], "free camera"),
    (&[Action::Escape], "back, or quit"),
];

const PLAYING: &[(&[Control], &str)] = &[
    (&[Control::Forward, Control::Back], "forward, back"),
    (&[Control::StrafeLeft, Control::StrafeRight], "strafe"),
    (&[Control::TurnLeft, Control::TurnRight], "turn"),
    (&[Control::Strafe], "turns strafe"),
    (&[Control::Run], "walk or run"),
    (&[Control::Fire], "fire"),
    (&[Control::Use], "use"),
    (&[Control::Weapon1, Control::Weapon7], "first, last weapon"),
    (&[Control::NextWeapon], "next weapon"),
];

const WHILE_PLAYING: &[(&[Action], &str)] = &[
    (&[Action::Escape], "pause"),
    (&[Action::Reverse], "paused: rewind"),
    (&[Action::Slower, Action::Faster], "paused: speed"),
];

const ALWAYS: &[(&[Action], &str)] = &[
    (&[Action::Automap], "automap"),
    (&[Action::ZoomOut, Action::ZoomIn], "zoom the map"),
    (&[Action::Statistics], "time and score"),
    (&[Action::Inputs], "inputs"),
    (&[Action::Meter], "meter"),
    (&[Action::Quieter, Action::Louder], "volume"),
    (&[Action::Mute], "mute"),
    (&[Action::FullScreen], "full screen"),
    (&[Action::Help], "these keys"),
    (&[Action::Quit], "quit"),
];

/// What the marks on the timeline mean.
const LEGEND: [(&str, Colour); 3] =
    [("death", Colour::BAD), ("secret", Colour::GOLD), ("desync", Colour::DESYNC)];

/// Keys and what they do, under a heading.
#[derive(Clone, Debug, PartialEq)]
struct Column(&'static str, Vec<(String, &'static str)>);

/// The keys as they are configured.
#[derive(Clone, Debug, PartialEq)]
pub struct Help {
    columns: [Column; 2],
    has_legend: bool,
}

impl Help {
    pub fn new(config: &Config, is_live: bool) -> Self {
        let actions = |table| rows(table, |action| config.keys.label(action));
        let first = if is_live {
            let steering = rows(PLAYING, |control| config.controls.label(control));
            Column("Playing", [steering, actions(WHILE_PLAYING)].concat())
        } else {
            Column("Watching", actions(WATCHING))
        };
        Self { columns: [first, Column("Window", actions(ALWAYS))], has_legend: !is_live }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, usual_line: i32) {
        let letters: i32 = self.columns.iter().map(|column| column.widths().1 + 2).sum::<i32>() + 2;
        let lines = self.columns.iter().map(|column| column.1.len() as i32).max().unwrap_or(0) + 2;
        let fits =
            |line: &i32| letters * advance(*line) <= canvas.width && lines * line <= canvas.height;
        let line = (6..=usual_line).rfind(fits).unwrap_or(6);
        let letter = advance(line);
        let area =
            Rect::around((canvas.width / 2, canvas.height / 2), letters * letter, lines * line);
        canvas.rounded(area, line / 2, Colour::PANEL.with_opacity(0xec));
        let mut x = area.x + 2 * letter;
        for column in &self.columns {
            let (keys_width, width) = column.widths();
            canvas.text((x, area.y + line / 2), line, column.0, Colour::DIM);
            for (y, (keys, job)) in (area.y + line * 3 / 2..).step_by(line as usize).zip(&column.1)
            {
                canvas.text((x, y), line, keys, Colour::ACCENT);
                canvas.text((x + keys_width * letter, y), line, job, Colour::TEXT);
            }
            x += (width + 2) * letter;
        }
        if self.has_legend {
            let mut x = x - (self.columns[1].widths().1 + 2) * letter;
            canvas.text((x, area.bottom() - line * 5 / 2), line, "On the timeline", Colour::DIM);
            for (name, colour) in LEGEND {
                x = canvas.text((x, area.bottom() - line * 3 / 2), line, name, colour) + letter;
            }
        }
    }
}

impl Column {
    /// In letters: up to where the jobs start, and in all.
    fn widths(&self) -> (i32, i32) {
        let keys = self.1.iter().map(|(keys, _)| keys.chars().count()).max().unwrap_or(0) + 2;
        let jobs = self.1.iter().map(|(_, job)| job.len()).max().unwrap_or(0);
        (keys as i32, (keys + jobs) as i32)
    }
}

fn rows<J: Copy>(
    table: &[(&[J], &'static str)],
    label: impl Fn(J) -> String,
) -> Vec<(String, &'static str)> {
    let labels = |jobs: &[J]| jobs.iter().map(|job| label(*job)).collect::<Vec<_>>().join(" ");
    table.iter().map(|(jobs, meaning)| (labels(jobs), *meaning)).collect()
}

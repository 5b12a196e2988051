//! The timeline and its buttons.

use std::sync::Arc;

use super::super::keys::Action;
use super::super::marks::Marks;
use super::super::transport::{Repeat, Transport};
use super::canvas::{Canvas, Colour, Rect, Towards, width_of};
use super::{Line, line_height};
use crate::doom::demo::{GameTime, TICS_PER_SECOND};

const BUTTONS: [Action; 3] = [Action::PreviousLevel, Action::Pause, Action::NextLevel];

/// What is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    Track,
    Button(Action),
    /// The rest of the bar.
    Background,
}

/// Where the bar's parts are in a window.
pub struct Layout {
    line: i32,
    area: Rect,
    track: Rect,
}

impl Layout {
    pub fn new((width, height): (i32, i32)) -> Self {
        let line = line_height(width, height);
        let area = Rect::new(0, height - line * 3, width, line * 3);
        let track =
            Rect::around((width / 2, area.y + line * 3 / 4), width - 2 * line, line / 4 + 1);
        Self { line, area, track }
    }

    pub fn hit(&self, point: (i32, i32)) -> Option<Hit> {
        let button = (0..).zip(BUTTONS).find(|(place, _)| self.button(*place).contains(point));
        self.area.contains(point).then_some(match button {
            Some((_, action)) => Hit::Button(action),
            None if point.1 < self.button(0).y => Hit::Track,
            None => Hit::Background,
        })
    }

    /// The tic under a point of the track, in a demo of `tics`.
    pub fn tic_at(&self, x: i32, tics: usize) -> usize {
        let share = f64::from(x - self.track.x) / f64::from(self.track.width.max(1));
        (share.clamp(0.0, 1.0) * tics as f64).round() as usize
    }

    fn x_of(&self, tic: usize, tics: usize) -> i32 {
        self.track.x
            + (tic as f64 / tics.max(1) as f64 * f64::from(self.track.width)).round() as i32
    }

    fn button(&self, place: i32) -> Rect {
        let size = self.line * 3 / 2;
        Rect::new(self.line / 2 + place * size, self.area.bottom() - size, size, size)
    }
}

/// What the bar shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub tic: usize,
    pub tics: usize,
    /// How far seeking is quick.
    pub indexed: usize,
    /// The first tic that is not as recorded.
    pub desync: Option<usize>,
    pub marks: Arc<Marks>,
    pub transport: Transport,
    /// What is known about the seal.
    pub verdict: Line,
    pub pointer: Option<(i32, i32)>,
}

impl Bar {
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let layout = Layout::new((canvas.width, canvas.height));
        let hit = self.pointer.and_then(|pointer| layout.hit(pointer));
        canvas.fill(layout.area, Colour::PANEL.with_opacity(0xe4));
        self.draw_track(canvas, &layout);
        self.draw_marks(canvas, &layout);
        let knob = layout.line * if hit == Some(Hit::Track) { 3 } else { 2 } / 8 * 2;
        let centre = (layout.x_of(self.tic, self.tics), layout.track.centre().1);
        canvas.rounded(Rect::around(centre, knob, knob), knob, Colour::TEXT);
        for (place, action) in (0..).zip(BUTTONS) {
            let colour =
                if hit == Some(Hit::Button(action)) { Colour::ACCENT } else { Colour::TEXT };
            self.draw_button(canvas, layout.button(place), action, colour);
        }
        self.draw_text(canvas, &layout);
        if let (Some(Hit::Track), Some((x, _))) = (hit, self.pointer) {
            self.draw_tip(canvas, &layout, x);
        }
    }

    fn draw_track(&self, canvas: &mut Canvas, layout: &Layout) {
        let Rect { y, height, .. } = layout.track;
        let span = |from: usize, to: usize| {
            let left = layout.x_of(from, self.tics);
            Rect::new(left, y, layout.x_of(to, self.tics) - left, height)
        };
        let looped = match self.transport.repeat {
            Repeat::Off => None,
            Repeat::From(from) => Some(span(from.min(self.tic), from.max(self.tic))),
            Repeat::Between(from, to) => Some(span(from, to)),
        };
        if let Some(Rect { x, width, .. }) = looped {
            let band = Rect::new(x - 1, y - height, width + 2, height * 3);
            canvas.fill(band, Colour::GOOD.with_opacity(0x90));
        }
        canvas.fill(layout.track, Colour::FAINT);
        canvas.fill(span(0, self.indexed), Colour::FAINT);
        canvas.fill(span(0, self.tic), Colour::ACCENT);
        if let Some(desync) = self.desync {
            canvas.fill(span(desync, self.tics), Colour::DESYNC.with_opacity(0x90));
        }
    }

    fn draw_marks(&self, canvas: &mut Canvas, layout: &Layout) {
        let (middle, thickness) = (layout.track.centre().1, layout.track.height);
        let x_of = |tic| layout.x_of(tic, self.tics);
        let thin = layout.line / 10 + 1;
        for &(start, _) in self.marks.levels.iter().skip(1) {
            canvas.fill(Rect::around((x_of(start), middle), thin, thickness * 2), Colour::TEXT);
        }
        let dot = thickness + thickness % 2;
        let dots = [(&self.marks.secrets, Colour::GOLD, -1), (&self.marks.deaths, Colour::BAD, 1)];
        for (tics, colour, side) in dots {
            let mut places: Vec<_> = tics.iter().copied().map(x_of).collect();
            places.dedup();
            for x in places {
                canvas.rounded(
                    Rect::around((x, middle + side * (dot + thin)), dot, dot),
                    dot,
                    colour,
                );
            }
        }
        if let Some(desync) = self.desync {
            canvas
                .fill(Rect::around((x_of(desync), middle), thin + 1, layout.line), Colour::DESYNC);
        }
    }

    fn draw_button(&self, canvas: &mut Canvas, area: Rect, action: Action, colour: Colour) {
        let icon = Rect::around(area.centre(), area.width * 9 / 20, area.height / 2);
        let stroke = icon.width / 3;
        let upright = |x| Rect { x, width: stroke, ..icon };
        let narrow = |x| Rect { x, width: icon.width - stroke / 2, ..icon };
        match action {
            Action::PreviousLevel => {
                canvas.fill(upright(icon.x - stroke / 2), colour);
                canvas.triangle(narrow(icon.x + stroke / 2), Towards::Left, colour);
            }
            Action::NextLevel => {
                canvas.triangle(narrow(icon.x), Towards::Right, colour);
                canvas.fill(upright(icon.right() - stroke / 2), colour);
            }
            _ if !self.transport.paused => {
                canvas.fill(upright(icon.x), colour);
                canvas.fill(upright(icon.right() - stroke), colour);
            }
            _ if self.transport.reversed => canvas.triangle(icon, Towards::Left, colour),
            _ => canvas.triangle(icon, Towards::Right, colour),
        }
    }

    /// The time and the verdict are always there. The rest is left out if there is no room.
    fn draw_text(&self, canvas: &mut Canvas, layout: &Layout) {
        let line = layout.line;
        let last_button = layout.button(BUTTONS.len() as i32 - 1);
        let y = last_button.centre().1 - line / 2;
        let right = layout.track.right() - width_of(&self.verdict.0, line);
        canvas.text((right, y), line, &self.verdict.0, self.verdict.1);
        let now = GameTime(self.tic as u64).to_string();
        let mut x = canvas.text((last_button.right() + line / 2, y), line, &now, Colour::TEXT);
        let backwards = if self.transport.reversed { "-" } else { "" };
        for (text, colour) in [
            (format!(" / {}", GameTime(self.tics as u64)), Colour::DIM),
            (format!("  {backwards}{}", self.transport.speed), Colour::ACCENT),
            (format!("  {}", self.map_name(self.tic)), Colour::TEXT),
            (format!("  tic {}", self.tic), Colour::DIM),
        ] {
            if x + width_of(&text, line) + line / 2 <= right {
                x = canvas.text((x, y), line, &text, colour);
            }
        }
    }

    fn draw_tip(&self, canvas: &mut Canvas, layout: &Layout, x: i32) {
        let (line, tic) = (layout.line, layout.tic_at(x, self.tics));
        let is_near = |tic: &usize| (layout.x_of(*tic, self.tics) - x).abs() <= line / 4;
        let nearby = [
            (self.desync.as_slice(), "  desync"),
            (&self.marks.deaths, "  death"),
            (&self.marks.secrets, "  secret"),
        ];
        let mark =
            nearby.iter().find(|(tics, _)| tics.iter().any(is_near)).map_or("", |mark| mark.1);
        let text = format!("{}  {}{mark}", clock(tic), self.map_name(tic));
        let width = width_of(&text, line) + line;
        let left = (x - width / 2).min(canvas.width - width).max(0);
        let area = Rect::new(left, layout.area.y - line * 3 / 2, width, line * 5 / 4);
        canvas.rounded(area, line / 3, Colour::PANEL);
        canvas.text((left + line / 2, area.y + line / 8), line, &text, Colour::TEXT);
    }

    fn map_name(&self, tic: usize) -> String {
        self.marks.map_at(tic).map(|map| map.to_string()).unwrap_or_default()
    }
}

/// Minutes and whole seconds.
pub fn clock(tic: usize) -> String {
    let seconds = tic / TICS_PER_SECOND as usize;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[test]
fn a_click_leads_to_the_tic_that_is_drawn_there() {
    for size in [(320, 200), (1024, 768), (3840, 2160)] {
        let layout = Layout::new(size);
        assert_eq!(layout.hit(layout.track.centre()), Some(Hit::Track));
        assert_eq!(layout.hit(layout.button(1).centre()), Some(Hit::Button(Action::Pause)));
        assert_eq!(layout.hit((size.0 / 2, size.1 / 2)), None);
        assert!((0..=200).all(|tic| layout.tic_at(layout.x_of(tic, 200), 200) == tic));
        assert_eq!([-50, size.0].map(|x| layout.tic_at(x, 200)), [0, 200]);
    }
}

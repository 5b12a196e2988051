//! The boxes around the edge of the picture, and the one in its middle.

use super::canvas::{Canvas, Colour, Rect, Towards, width_of};
use super::font::advance;
use super::{Line, Row};
use crate::doom::demo::Command;

/// Wide enough for the usual values, so that a table does not twitch as they change.
const TABLE_LETTERS: i32 = 19;

/// A long error is cut here. All of it goes to the terminal.
const MOST_LINES: usize = 6;

fn panel(canvas: &mut Canvas, area: Rect, line: i32) {
    canvas.rounded(area, line / 3, Colour::PANEL);
}

/// Stacks the badge and the tables down the right edge, and then leftwards.
pub fn corner(canvas: &mut Canvas, line: i32, badge: Option<&Line>, tables: &[Vec<Row>]) {
    let gap = line / 2;
    let (mut right, mut top) = (canvas.width - gap, gap);
    if let Some(Line(text, colour)) = badge {
        let width = width_of(text, line) + 3 * gap + gap / 2;
        let area = Rect::new(right - width, top, width, line + gap / 2);
        canvas.rounded(area, line, Colour::PANEL);
        canvas.rounded(
            Rect::around((area.x + gap * 3 / 2, area.centre().1), gap, gap),
            line,
            *colour,
        );
        canvas.text((area.x + gap * 5 / 2, top + gap / 4), line, text, Colour::TEXT);
        top = area.bottom() + gap / 2;
    }
    let first_top = top;
    for rows in tables {
        let needed = |(name, value): &Row| width_of(name, line) + width_of(&value.0, line) + gap;
        let width = rows.iter().map(needed).fold(TABLE_LETTERS * advance(line), i32::max) + line;
        let height = rows.len() as i32 * line + gap;
        if top + height > canvas.height * 5 / 6 {
            (right, top) = (right - width - gap / 2, first_top);
        }
        let area = Rect::new(right - width, top, width, height);
        panel(canvas, area, line);
        for (y, (name, Line(value, colour))) in (top + gap / 2..).step_by(line as usize).zip(rows) {
            canvas.text((area.x + gap, y), line, name, Colour::DIM);
            canvas.text((right - gap - width_of(value, line), y), line, value, *colour);
        }
        top = area.bottom() + gap / 2;
    }
}

pub fn notices(canvas: &mut Canvas, line: i32, notices: &[Line]) {
    let mut top = line * 2;
    for notice in notices {
        let lines = wrap(std::slice::from_ref(notice), canvas.width, line);
        top = centred(canvas, line, top, &lines) + line / 4;
    }
}

pub fn banner(canvas: &mut Canvas, line: i32, lines: &[Line]) {
    if !lines.is_empty() {
        let lines = wrap(lines, canvas.width, line);
        centred(canvas, line, (canvas.height - lines.len() as i32 * line) * 2 / 5, &lines);
    }
}

/// Draws lines in a box, and returns its bottom.
fn centred(canvas: &mut Canvas, line: i32, top: i32, lines: &[Line]) -> i32 {
    let width = lines.iter().map(|text| width_of(&text.0, line)).max().unwrap_or(0) + line * 3 / 2;
    let area =
        Rect::new((canvas.width - width) / 2, top, width, lines.len() as i32 * line + line / 2);
    panel(canvas, area, line);
    for (y, Line(text, colour)) in (top + line / 4..).step_by(line as usize).zip(lines) {
        canvas.text(((canvas.width - width_of(text, line)) / 2, y), line, text, *colour);
    }
    area.bottom()
}

/// Breaks lines between words, or inside a word that fills a line, to fit a window.
fn wrap(lines: &[Line], window_width: i32, line: i32) -> Vec<Line> {
    let room = ((window_width - 2 * line) / advance(line)).clamp(1, 90) as usize;
    let mut wrapped = Vec::new();
    for Line(text, colour) in lines {
        let mut rest = text.as_str();
        for _ in 0..MOST_LINES {
            let Some((full, _)) = rest.char_indices().nth(room) else {
                wrapped.push(Line(rest.into(), *colour));
                break;
            };
            let (first, after) = rest.split_at(rest[..full].rfind(' ').unwrap_or(full));
            wrapped.push(Line(first.into(), *colour));
            rest = after.trim_start();
        }
    }
    wrapped
}

/// A pad of four arrows that fill with the thrust, the buttons, and the numbers as runners say them.
pub fn input(canvas: &mut Canvas, line: i32, command: Command) {
    let gap = line / 2;
    let text_width = 10 * advance(line);
    let area = Rect::new(
        gap,
        canvas.height * 3 / 4 - line * 5,
        line * 3 + text_width + 3 * gap,
        line * 4 + gap,
    );
    panel(canvas, area, line);
    let (x, y) = (area.x + gap + line * 3 / 2, area.y + gap / 2 + line * 3 / 2);
    let (forward, side) = (i32::from(command.forward), i32::from(command.side));
    for (centre, towards, thrust) in [
        ((x, y - line * 4 / 5), Towards::Up, forward),
        ((x, y + line * 4 / 5), Towards::Down, -forward),
        ((x - line * 4 / 5, y), Towards::Left, -side),
        ((x + line * 4 / 5, y), Towards::Right, side),
    ] {
        let lit = Colour::ACCENT.with_opacity((105 + 3 * thrust.clamp(0, 50)) as u8);
        let arrow = Rect::around(centre, line * 4 / 5, line * 4 / 5);
        canvas.triangle(arrow, towards, if thrust > 0 { lit } else { Colour::FAINT });
    }
    let turn = f64::from(command.turn) / 256.0;
    let amounts = [(forward.into(), "MF", "MB"), (side.into(), "SR", "SL"), (turn, "TL", "TR")];
    for (y, (amount, plus, minus)) in (area.y + gap / 2..).step_by(line as usize).zip(amounts) {
        let rounded = (amount.abs() * 100.0).round() / 100.0;
        let (text, colour) = match amount {
            0.0 => ("-".into(), Colour::FAINT),
            _ => (format!("{} {rounded}", if amount > 0.0 { plus } else { minus }), Colour::TEXT),
        };
        canvas.text((area.right() - gap - text_width, y), line, &text, colour);
    }
    let mut x = area.x + gap;
    for (name, is_down) in buttons(command.buttons) {
        let colour = if is_down { Colour::GOLD } else { Colour::FAINT };
        x = canvas.text((x, area.bottom() - gap / 2 - line), line, &name, colour) + advance(line);
    }
}

fn buttons(bits: u8) -> Vec<(String, bool)> {
    if bits & Command::SPECIAL != 0 {
        return vec![(if bits & 3 == 1 { "PAUSE" } else { "SAVE" }.into(), true)];
    }
    let changes = bits & Command::CHANGE_WEAPON != 0;
    let key = ((bits & Command::WEAPON_MASK) >> Command::WEAPON_SHIFT) + 1;
    vec![
        ("FIRE".into(), bits & Command::FIRE != 0),
        ("USE".into(), bits & Command::USE != 0),
        (if changes { format!("WEAPON {key}") } else { "WEAPON".into() }, changes),
    ]
}

#[test]
fn long_lines_are_broken_to_fit() {
    let wrapped = wrap(&[Line::plain("cannot write /ééééééééééé/run.lmp: full")], 32 + 14 * 7, 16);
    let texts: Vec<_> = wrapped.iter().map(|line| line.0.as_str()).collect();
    assert_eq!(texts, ["cannot write", "/ééééééééééé/r", "un.lmp: full"]);
}

//! Counts and draws over time, as SVG.

use super::{Trial, trial::CHARTED_SECONDS};

const COUNT_COLOUR: &str = "#1f5fbf";
const DRAW_COLOUR: &str = "#e08a1e";
const HEADER_HEIGHT: usize = 44;
const LABEL_WIDTH: usize = 104;
const PLOT_WIDTH: usize = 400;
const PANEL_WIDTH: usize = LABEL_WIDTH + PLOT_WIDTH + 24;
const ROW_HEIGHT: usize = 22;
const TITLE_HEIGHT: usize = 22;
const AXIS_HEIGHT: usize = 32;

/// A chart of the first two seconds of each trial: a panel for each load, a row for each loop.
pub fn chart(trials: &[Trial]) -> String {
    let groups: Vec<_> = trials.chunk_by(|one, next| one.load == next.load).collect();
    let rows = groups.iter().map(|group| group.len()).max().unwrap_or(0);
    let panel_height = TITLE_HEIGHT + rows * ROW_HEIGHT + AXIS_HEIGHT;
    let columns = groups.len().clamp(1, 2);
    let width = columns * PANEL_WIDTH;
    let height = HEADER_HEIGHT + groups.len().div_ceil(columns) * panel_height;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" fill="#222">
<title>Counts and draws over time</title>
<rect width="{width}" height="{height}" fill="#fff"/>
<path d="M14 13v12" stroke="{COUNT_COLOUR}"/><text x="22" y="23">a count</text>
<path d="M90 15h16v7h-16z" fill="{DRAW_COLOUR}"/><text x="112" y="23">a draw, as long as it took</text>
"##
    );
    for (place, group) in groups.into_iter().enumerate() {
        let (x, y) =
            (place % columns * PANEL_WIDTH, HEADER_HEIGHT + place / columns * panel_height);
        svg += &format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", panel(group));
    }
    svg + "</svg>\n"
}

fn x_of(seconds: f64) -> f64 {
    LABEL_WIDTH as f64 + seconds / CHARTED_SECONDS * PLOT_WIDTH as f64
}

fn panel(trials: &[Trial]) -> String {
    let title = format!("{}: {}", trials[0].load.name, trials[0].load.description);
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    let mut svg = format!("<text x=\"12\" y=\"12\" font-weight=\"bold\">{title}</text>\n");
    let bottom = TITLE_HEIGHT + trials.len() * ROW_HEIGHT;
    for quarter in 0..=4 {
        let seconds = CHARTED_SECONDS * f64::from(quarter) / 4.0;
        let (x, y) = (x_of(seconds), bottom + 13);
        svg += &format!(
            r##"<path d="M{x} {TITLE_HEIGHT}V{bottom}" stroke="#ddd"/><text x="{x}" y="{y}" text-anchor="middle" font-size="10" fill="#666">{seconds} s</text>
"##
        );
    }
    let rows = trials.iter().enumerate();
    svg.extend(rows.map(|(place, trial)| row(trial, TITLE_HEIGHT + place * ROW_HEIGHT)));
    svg
}

fn row(trial: &Trial, top: usize) -> String {
    let counts: String =
        trial.counts.iter().map(|&time| format!("M{:.1} 1v9", x_of(time))).collect();
    let draws = trial.draws.iter().map(|draw| (x_of(draw.start), x_of(draw.end)));
    let draws: String =
        draws.map(|(start, end)| format!("M{start:.1} 11v7H{end:.1}V11z")).collect();
    let name = trial.main_loop;
    format!(
        r#"<g transform="translate(0 {top})"><text x="12" y="14">{name}</text><path d="{counts}" stroke="{COUNT_COLOUR}"/><path d="{draws}" fill="{DRAW_COLOUR}"/></g>
"#
    )
}

//! `info --csv`: one row a demo.

use std::io::Write;

use super::Entry;
use crate::cli::Error;
use crate::cli::terminal::{Output, safe};
use crate::doom::report::{Count, Info, Level, Run};
use crate::doom::setup::Role;

/// A column's name and its cell.
type Column<T> = (&'static str, fn(&T) -> String);

const ALWAYS: [Column<Entry>; 3] = [
    ("demo", |entry| entry.demo.clone()),
    ("status", |entry| serde_json::json!(entry.status).as_str().unwrap_or_default().to_owned()),
    ("message", |entry| entry.message.clone().unwrap_or_default()),
];

const FROM_THE_FILE: [Column<Info>; 18] = [
    ("format", |info| info.format.clone()),
    ("port", |info| info.port.clone().unwrap_or_default()),
    ("skill", |info| info.skill.to_string()),
    ("episode", |info| info.episode.to_string()),
    ("map", |info| info.map.to_string()),
    ("mode", |info| info.mode.clone()),
    ("options", |info| info.options.join(" ").trim_start_matches('-').replace(" -", " ")),
    ("players", |info| info.players.len().to_string()),
    ("tics", |info| info.tics.to_string()),
    ("length", |info| info.length.clone()),
    ("iwad", |info| names(info, Role::Iwad)),
    ("iwad_is_a_guess", |info| info.iwad_is_a_guess.to_string()),
    ("files", |info| names(info, Role::Pwad)),
    ("patches", |info| names(info, Role::Patch)),
    ("complevel", |info| info.complevel.map(|level| level.to_string()).unwrap_or_default()),
    ("hash", |info| info.seal.as_ref().map(|seal| seal.hash.clone()).unwrap_or_default()),
    ("turbo_tics", |info| info.suspect.turbo.count.to_string()),
    ("strafe50_turning_tics", |info| info.suspect.strafe50_turning.count.to_string()),
];

const FROM_THE_RUN: [Column<Run>; 11] = [
    ("finished", |run| run.finished.to_string()),
    ("category", |run| run.category.unwrap_or_default().to_owned()),
    ("levels", |run| run.levels.len().to_string()),
    ("total_time", |run| run.total_time.clone()),
    ("kills", |run| sum(run, |level| &level.kills).0),
    ("total_kills", |run| sum(run, |level| &level.kills).1),
    ("items", |run| sum(run, |level| &level.items).0),
    ("total_items", |run| sum(run, |level| &level.items).1),
    ("secrets", |run| sum(run, |level| &level.secrets).0),
    ("total_secrets", |run| sum(run, |level| &level.secrets).1),
    ("overruns", |run| run.overruns.iter().map(|overrun| overrun.count).sum::<usize>().to_string()),
];

fn names(info: &Info, role: Role) -> String {
    let names = info.data.iter().filter(|file| file.role == role).map(|file| file.name.as_str());
    names.collect::<Vec<_>>().join("; ")
}

/// What was got over all finished levels, and what there was.
fn sum(run: &Run, count: fn(&Level) -> &Count) -> (String, String) {
    let sum = |part: fn(&Count) -> i32| {
        run.levels.iter().map(|level| i64::from(part(count(level)))).sum::<i64>()
    };
    (sum(|count| count.got).to_string(), sum(|count| count.total).to_string())
}

pub(super) fn write_header(out: &mut Output) -> Result<(), Error> {
    let (always, file, run) = (
        ALWAYS.map(|column| column.0),
        FROM_THE_FILE.map(|column| column.0),
        FROM_THE_RUN.map(|column| column.0),
    );
    Ok(writeln!(out, "{}", [&always[..], &file, &run].concat().join(","))?)
}

pub(super) fn write_row(entry: &Entry, out: &mut Output) -> Result<(), Error> {
    let info = entry.info.as_ref();
    let run = info.and_then(|info| info.run.as_ref());
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(
        cells(&ALWAYS, Some(entry))
            .chain(cells(&FROM_THE_FILE, info))
            .chain(cells(&FROM_THE_RUN, run)),
    )?;
    Ok(writer.flush()?)
}

fn cells<T>(columns: &[Column<T>], source: Option<&T>) -> impl Iterator<Item = String> {
    columns.iter().map(move |(_, cell)| source.map(cell).map(as_text).unwrap_or_default())
}

/// Keeps a spreadsheet from running a file's name as a formula.
fn as_text(cell: String) -> String {
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<i64>().is_err();
    safe(if is_formula { format!("'{cell}") } else { cell })
}

//! `info` for people.

use std::io::{self, Write};

use super::{Entry, Standing};
use crate::cli::terminal::{Output, safe};
use crate::cli::wording::counted;
use crate::doom::demo::{GameTime, Mode, Options};
use crate::doom::report::{Count, DataFile, Info, Level, Overrun, Run, Tics};
use crate::doom::rules::Executable;
use crate::doom::setup::Role;

/// How many tics or ranges of tics a line lists. The JSON has them all.
const LISTED: usize = 5;

pub(super) fn write(entry: &Entry, info: &Info, out: &mut Output) -> io::Result<()> {
    let mut lines = vec![
        ("Format", format(info)),
        ("Game", game(info, entry.options)),
        ("Length", length(info)),
    ];
    lines.extend(info.data.iter().map(|file| ("Data", data_file(file, info))));
    lines.extend(info.complevel.map(|level| ("Rules", rules(level))));
    lines.extend(seal(info, entry.status).map(|seal| ("Seal", seal)));
    lines.extend(aids(info).map(|aids| ("Aids", aids)));
    let suspect = [
        ("turbo", &info.suspect.turbo),
        ("strafe-50 while turning", &info.suspect.strafe50_turning),
    ];
    lines.extend(
        suspect
            .into_iter()
            .filter(|(_, tics)| tics.count > 0)
            .map(|(what, tics)| ("Suspect", suspect_input(what, tics))),
    );
    if let Some(run) = &info.run {
        lines.extend(run.overruns.iter().map(|seen| ("Overrun", overrun(seen))));
        lines.push(("Finished", finish(run)));
        lines.push(("Category", run.category.unwrap_or("none").to_owned()));
    } else if let (Standing::NoData, Some(why)) = (entry.status, &entry.message) {
        lines.push(("Results", format!("not known: {why}")));
    }
    let mut above = "";
    for (label, value) in lines {
        writeln!(out, "  {:<10}{}", if label == above { "" } else { label }, safe(value))?;
        above = label;
    }
    write_levels(info.run.as_ref().map_or(&[], |run| &run.levels), entry.options.mode, out)
}

fn format(info: &Info) -> String {
    let port = info.port.as_ref().map(|port| format!(", recorded with {port}")).unwrap_or_default();
    format!("{} (version {}){port}", info.format, info.version)
}

fn game(info: &Info, options: Options) -> String {
    // Only the data says whether the header's numbers mean E1M7 or MAP07.
    let first_map = |run: &Run| run.levels.first().map_or(&run.end.map, |level| &level.map).clone();
    let numbers = || format!("episode {} map {}", info.episode, info.map);
    let mut parts = vec![
        info.run.as_ref().map_or_else(numbers, first_map),
        format!("skill {} ({})", info.skill, options.skill),
    ];
    if info.players.len() > 1 || options.mode != Mode::Cooperative {
        parts.push(format!(
            "{} with {}, seen by player {}",
            info.mode,
            counted(info.players.len(), "player"),
            info.viewer
        ));
    }
    parts.extend((!info.options.is_empty()).then(|| info.options.join(" ")));
    parts.join(", ")
}

fn length(info: &Info) -> String {
    let cut_off = if info.cut_off { ", cut off before its end" } else { "" };
    format!("{} ({}){cut_off}", info.length, counted(info.tics, "tic"))
}

fn data_file(file: &DataFile, info: &Info) -> String {
    let is_guess = info.iwad_is_a_guess && file.role == Role::Iwad;
    let guess =
        if is_guess { " (a guess: the demo names none, so name it with --iwad)" } else { "" };
    match &file.path {
        Some(path) => format!("{:<6}{path}{guess}", file.role),
        None => format!("{:<6}{} (not found)", file.role, file.name),
    }
}

fn rules(complevel: u8) -> String {
    let name =
        Executable::from_complevel(complevel).map_or("not supported".into(), |own| own.to_string());
    format!("complevel {complevel} ({name})")
}

/// Nothing if the seal may be what is wrong with the file.
fn seal(info: &Info, status: Standing) -> Option<String> {
    let Some(seal) = &info.seal else { return (status != Standing::Error).then(|| "none".into()) };
    let standing = match info.run.as_ref().map(|run| run.first_bad_tic) {
        Some(Some(tic)) => format!("this replay leaves it at tic {tic}"),
        Some(None) => "every tic matches".into(),
        None => "not checked".into(),
    };
    let edited = if seal.inputs_edited { "; the inputs were edited since" } else { "" };
    Some(format!("{} by {}; {standing}{edited}", seal.hash, seal.writer))
}

fn aids(info: &Info) -> Option<String> {
    let mut aids: Vec<&str> = info.seal.iter().flat_map(|seal| seal.aids.iter().copied()).collect();
    if let Some(features) = &info.features {
        aids.extend(features.aids.iter().map(String::as_str));
        aids.extend((!features.checksum_matches).then_some("dsda-doom's checksum does not match"));
    }
    (!aids.is_empty()).then(|| aids.join(", "))
}

fn suspect_input(what: &str, tics: &Tics) -> String {
    let range = |&[first, last]: &[usize; 2]| {
        if first == last { first.to_string() } else { format!("{first}-{last}") }
    };
    format!(
        "{what} in {}: {}",
        counted(tics.count, "tic"),
        first_few(tics.ranges.iter().map(range))
    )
}

fn overrun(overrun: &Overrun) -> String {
    let Overrun { what, map, count, tics } = overrun;
    let moment = |&tic: &usize| format!("{tic} ({})", GameTime(tic as u64));
    format!(
        "{what} on {map}, in {}: {}",
        counted(*count, "tic"),
        first_few(tics.iter().map(moment))
    )
}

fn first_few(mut items: impl Iterator<Item = String>) -> String {
    let listed = items.by_ref().take(LISTED).collect::<Vec<_>>().join(", ");
    if items.next().is_some() { listed + ", ..." } else { listed }
}

fn finish(run: &Run) -> String {
    let end = match (run.end.phase, &run.end.map) {
        ("level", map) => format!("on {map}"),
        ("dead", map) => format!("in death on {map}"),
        (phase, map) => format!("at the {phase} after {map}"),
    };
    if run.finished {
        format!("yes, {} in {}; it ends {end}", counted(run.levels.len(), "level"), run.total_time)
    } else {
        format!("no, it never exits; it ends {end}")
    }
}

fn write_levels(levels: &[Level], mode: Mode, out: &mut Output) -> io::Result<()> {
    let mut row = |[map, time, kills, items, secrets, more]: [&str; 6]| {
        let line = format!("  {map:<6}{time:>10}{kills:>13}{items:>11}{secrets:>9}  {more}");
        writeln!(out, "{}", line.trim_end())
    };
    if !levels.is_empty() {
        row([""; 6])?;
        row(["Map", "Time", "Kills", "Items", "Secrets", ""])?;
    }
    for level in levels {
        let share = |count: &Count| format!("{}/{}", count.got, count.total);
        let [kills, items, secrets] = [&level.kills, &level.items, &level.secrets].map(share);
        let mut more =
            Vec::from_iter((mode != Mode::Cooperative).then(|| format!("frags {:?}", level.frags)));
        more.extend(level.secret_exit.then(|| "secret exit".to_owned()));
        row([&level.map, &level.time, &kills, &items, &secrets, &more.join(", ")])?;
    }
    Ok(())
}

//! Reading a trace that another engine or build wrote. `docs/trace.md` defines it.

use super::records::Records;
use crate::doom::game::trace::{COLUMNS, LevelSummary, Line};
use crate::doom::rules::MapId;

const RECORD_KINDS: [&str; 3] = ["player", "actor", "sector"];
const LONGEST_QUOTE: usize = 40;

/// Why some text is not a trace.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TraceError {
    /// It has no line of a trace.
    #[error("not a trace: it has no tics; `tictape trace` shows the form")]
    Empty,
    /// It has no record of this tic, at which a level is running.
    #[error("it has no players, actors or sectors; `tictape trace --tic {0}` shows the form")]
    NoState(usize),
    /// This line, counted from 1, has this mistake.
    #[error("line {0}: {1}")]
    Line(usize, String),
}

/// The cells of each line that has any, with its number. Spreadsheets change the separators.
fn rows(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let rows = lines.map(move |(number, line)| {
        (number, line.split(is_gap).filter(|cell| !cell.is_empty()).collect::<Vec<_>>())
    });
    rows.filter(|(_, cells)| !cells.is_empty())
}

/// A comment, or the fence around text that was pasted from a page.
fn is_remark(cells: &[&str]) -> bool {
    cells[0].starts_with(['#', '`'])
}

fn is_tic(cells: &[&str]) -> bool {
    matches!(cells, [tic, map, ..] if tic.starts_with(char::is_numeric) && map_id(map).is_some())
}

fn is_record(cells: &[&str]) -> bool {
    let is_kind = RECORD_KINDS.iter().any(|kind| kind.eq_ignore_ascii_case(cells[0]));
    is_kind && cells.get(2).is_some_and(|first| word(first).is_ok())
}

/// A line for each tic from the first. What an engine prints before that is passed over.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Result<Line, TraceError>> {
    let mut tics = 0;
    rows(text).filter_map(move |(number, cells)| {
        let has = |word: &str| cells.iter().any(|cell| cell.eq_ignore_ascii_case(word));
        let line = if has("phase") && has("rng") {
            Err(wrong_heading(&cells)?)
        } else if is_record(&cells) {
            Err("this is the state at one tic; say which with --tic".into())
        } else if is_remark(&cells) || tics == 0 && !is_tic(&cells) {
            return None;
        } else {
            tics += 1;
            line(&cells, tics)
        };
        Some(line.map_err(|mistake| TraceError::Line(number, mistake)))
    })
}

fn wrong_heading(cells: &[&str]) -> Option<String> {
    let (heading, columns) = (cells.join(" "), COLUMNS.join(" "));
    let is_right = heading.trim_start_matches(['#', ' ']).eq_ignore_ascii_case(&columns);
    (!is_right).then(|| format!("the columns must be {columns}"))
}

fn line(cells: &[&str], tic: usize) -> Result<Line, String> {
    let (stated, map, rng, level) = match *cells {
        [stated, map, phase, rng] if phase.eq_ignore_ascii_case("between") => {
            (stated, map, rng, None)
        }
        [stated, map, phase, rng, x, y, z, angle, actors, a, b, c]
            if phase.eq_ignore_ascii_case("level") =>
        {
            let pose = [word(x)?, word(y)?, word(z)?, word(angle)?];
            let checksums = [checksum(a)?, checksum(b)?, checksum(c)?];
            (stated, map, rng, Some(LevelSummary { pose, actors: count(actors)?, checksums }))
        }
        _ => {
            let rule = "a `level` line has 12 and a `between` line 4";
            return Err(format!("it has {} columns, where {rule}", cells.len()));
        }
    };
    if count(stated)? != tic {
        return Err(format!("expected tic {tic}, not {}; a trace has every tic", quote(stated)));
    }
    let map = map_id(map).ok_or_else(|| not(map, "a map such as MAP07 or E1M7"))?;
    Ok(Line { tic, map, rng: rng.parse().map_err(|_| not(rng, "from 0 to 255"))?, level })
}

/// The whole state at one tic. Between levels there is none.
pub(super) fn records(text: &str) -> Result<Records, TraceError> {
    let mut records = Records::default();
    let rows = rows(text).skip_while(|(_, cells)| !is_record(cells));
    for (number, cells) in rows.filter(|(_, cells)| !is_remark(cells)) {
        add_record(&cells, &mut records).map_err(|mistake| TraceError::Line(number, mistake))?;
    }
    Ok(records)
}

fn add_record(cells: &[&str], records: &mut Records) -> Result<(), String> {
    if !is_record(cells) {
        return Err("it is no player, actor or sector".into());
    }
    let (index, values) = (count(cells[1])?, &cells[2..]);
    match cells[0].to_lowercase().as_str() {
        "player" if index < 4 && !records.players.contains_key(&index) => {
            records.players.insert(index, fields(values)?);
        }
        "actor" if index == records.actors.len() => records.actors.push(fields(values)?),
        "sector" if index == records.sectors.len() => records.sectors.push(fields(values)?),
        kind => return Err(format!("{kind} {index} is out of order")),
    }
    Ok(())
}

fn fields<const N: usize>(cells: &[&str]) -> Result<[i32; N], String> {
    let words: Vec<_> = cells.iter().map(|cell| word(cell)).collect::<Result<_, _>>()?;
    words.try_into().map_err(|_| format!("it has {} fields, and needs {N}", cells.len()))
}

fn map_id(cell: &str) -> Option<MapId> {
    let name = cell.to_uppercase();
    let numbered = name.strip_prefix("MAP").map(|number| ("0", number));
    let (episode, number) = numbered.or_else(|| name.strip_prefix('E')?.split_once('M'))?;
    Some(MapId { episode: episode.parse().ok()?, number: number.parse().ok()? })
}

/// Engines that print angles and flags without a sign mean the same bits.
fn word(cell: &str) -> Result<i32, String> {
    let unsigned = || cell.parse::<u32>().map(|bits| bits as i32);
    cell.parse().or_else(|_| unsigned()).map_err(|_| not(cell, "a whole 32-bit number"))
}

fn count(cell: &str) -> Result<usize, String> {
    cell.parse().map_err(|_| not(cell, "a whole number"))
}

fn checksum(cell: &str) -> Result<u32, String> {
    u32::from_str_radix(cell, 16).map_err(|_| not(cell, "eight hexadecimal digits"))
}

fn not(cell: &str, wanted: &str) -> String {
    format!("{} is not {wanted}", quote(cell))
}

fn quote(cell: &str) -> String {
    format!("`{cell:.LONGEST_QUOTE$}`")
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRACE: &str = "1\tE1M7\tlevel\t160\t-3\t10\t0\t-1\t94\t0000000a\tffffffff\t1e000005\n\
                         2\tE1M7\tbetween\t161\n";

    fn read(text: &str) -> Result<String, String> {
        let lines = lines(text).map(|line| line.map(|line| format!("{line}\n")));
        lines.collect::<Result<_, _>>().map_err(|error| error.to_string())
    }

    #[test]
    fn a_trace_reads_the_same_as_editors_and_spreadsheets_save_it() {
        for variant in [
            TRACE.replace('\n', "\r\n"),
            TRACE.replace('\n', "\r"),
            TRACE.replace('\t', "   ").to_uppercase(),
            TRACE.replace('\t', "\";\"").replace('\n', ";;;\n"),
            TRACE.replace("\t-1\t", "\t4294967295\t").replace("0000000a", "a"),
            format!("Some Doom 1.0\n\n{}\n# a comment\n{TRACE}\n", COLUMNS.join(",")),
        ] {
            assert_eq!(read(&variant).as_deref(), Ok(TRACE), "{variant}");
        }
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, message) in [
            (TRACE.replace("2\tE", "3\tE"), "line 2: expected tic 2, not `3`"),
            (TRACE.replace("\t161", ""), "line 2: it has 3 columns"),
            (TRACE.replace("1e000005", "1.0E+05"), "line 1: `1.0E+05` is not eight"),
            (TRACE.replace("160", "256"), "line 1: `256` is not from 0 to 255"),
            (format!("#tic rng phase map\n{TRACE}"), "line 1: the columns must be tic map phase"),
            ("sector 0 0 128 255".into(), "line 1: this is the state at one tic"),
        ] {
            assert!(read(&text).unwrap_err().starts_with(message), "{:?}", read(&text));
        }
        let error = records("sector 0 0 1 2\nsector 2 0 1 2").unwrap_err();
        assert_eq!(error.to_string(), "line 2: sector 2 is out of order");
    }
}

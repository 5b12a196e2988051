//! The two reports that archives' scripts read from dsda-doom, to the byte.

use super::{Count, Features, Level, Run};
use crate::doom::demo::{GameTime, Options, TICS_PER_SECOND};

/// dsda-doom's `levelstat.txt`: a line for each finished level.
pub fn levelstat(levels: &[Level]) -> String {
    let mut total_seconds = 0;
    let rows: Vec<[String; 11]> = levels
        .iter()
        .map(|level| {
            total_seconds += level.tics / TICS_PER_SECOND;
            let [[a, b, c], [d, e, f], [g, h, i]] =
                [&level.kills, &level.items, &level.secrets].map(cells);
            let total = format!("{}:{:02}", total_seconds / 60, total_seconds % 60);
            [GameTime(level.tics.into()).to_string(), total, a, b, c, d, e, f, g, h, i]
        })
        .collect();
    let widths: [usize; 11] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let line = |(level, row): (&Level, &[String; 11])| {
        let right = |column: usize| format!("{:>1$}", row[column], widths[column]);
        let count = |column: usize| {
            format!("{}/{:<2$}", right(column), row[column + 1], widths[column + 1])
        };
        let (map, exit) = (&level.map, if level.secret_exit { "s" } else { "" });
        let [kills, items, secrets] = [2, 5, 8].map(count);
        let [time, total, by_kills, by_items, by_secrets] = [0, 1, 4, 7, 10].map(right);
        format!(
            "{map}{exit} - {time} ({total})  K: {kills}{by_kills}  I: {items}{by_items}  S: {secrets} {by_secrets}\r\n"
        )
    };
    levels.iter().zip(&rows).map(line).collect()
}

/// What was got, what there was, and each player's share if there are several.
fn cells(count: &Count) -> [String; 3] {
    let shares: Vec<String> = count.by_player.iter().map(i32::to_string).collect();
    let shares = if shares.len() > 1 { format!(" ({})", shares.join("+")) } else { String::new() };
    [count.got.to_string(), count.total.to_string(), shares]
}

/// dsda-doom's `analysis.txt`, except that a run that never exits has the category `none`.
pub fn analysis(run: &Run, options: Options, features: Option<&Features>) -> String {
    let flags = &run.analysis;
    let numbers: [(&str, i64); 18] = [
        ("skill", options.skill.number().into()),
        ("nomonsters", options.no_monsters.into()),
        ("respawn", options.respawn.into()),
        ("fast", options.fast.into()),
        ("pacifist", flags.pacifist.into()),
        ("stroller", flags.stroller.into()),
        ("reality", flags.reality.into()),
        ("almost_reality", flags.almost_reality.into()),
        ("reborn", flags.reborn.into()),
        ("100k", flags.all_kills.into()),
        ("100s", flags.all_secrets.into()),
        ("missed_monsters", flags.missed_monsters),
        ("missed_secrets", flags.missed_secrets),
        ("weapon_collector", flags.weapon_collector.into()),
        ("tyson_weapons", flags.tyson_weapons.into()),
        ("turbo", flags.turbo.into()),
        ("solo_net", options.solo_net.into()),
        // A demo with this option is refused before it gets here.
        ("coop_spawns", 0),
    ];
    let lines: String = numbers.iter().map(|(key, value)| format!("{key} {value}\n")).collect();
    let signature = features.map_or(0, |features| if features.checksum_matches { 1 } else { -1 });
    format!("{lines}category {}\nsignature {signature}\n", run.category.unwrap_or("none"))
}

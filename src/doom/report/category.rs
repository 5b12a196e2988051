//! The categories of the Doom Speed Demo Archive.

use super::Analysis;
use crate::doom::demo::{Options, Skill};

/// What the maps had to offer. A run is not "pacifist" for sparing monsters that were never there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stakes {
    /// Any monster, counted or not, in any map that was entered.
    pub monsters: bool,
    /// Any monster that counts as a kill, in a map that was finished.
    pub counted_monsters: bool,
    /// Any secret in a map that was finished.
    pub secrets: bool,
}

/// The best category that a finished run qualifies for.
pub(super) fn category(run: &Analysis, options: Options, stakes: Stakes) -> &'static str {
    let Options { skill, no_monsters, respawn, fast, .. } = options;
    let had_a_goal = stakes.secrets || stakes.counted_monsters;
    let max = run.missed_monsters == 0 && run.all_secrets && had_a_goal;
    let secret_run = stakes.secrets && run.all_secrets;
    match (skill, no_monsters, respawn, fast) {
        _ if run.turbo || options.solo_net || run.reborn => "Other",
        (Skill::Hard, true, false, false) if secret_run => "NoMo 100S",
        (Skill::Hard, true, false, false) => "NoMo",
        (Skill::Hard, false, true, false)
            if run.all_kills && run.all_secrets && stakes.monsters && had_a_goal =>
        {
            "UV Respawn"
        }
        (Skill::Hard, false, false, true) if max => "UV Fast",
        (Skill::Hard, false, false, false) => match () {
            () if max => "UV Max",
            () if run.missed_monsters == 0 && run.tyson_weapons && stakes.counted_monsters => {
                "UV Tyson"
            }
            () if run.stroller && stakes.monsters => "Stroller",
            () if run.pacifist && stakes.monsters => "Pacifist",
            () => "UV Speed",
        },
        (Skill::Nightmare, false, ..) if secret_run => "NM 100S",
        (Skill::Nightmare, false, ..) => "NM Speed",
        _ => "Other",
    }
}

#[test]
fn the_first_category_that_fits_is_given() {
    type Change = fn(&mut Analysis, &mut Options);
    let cases: [(Change, &str); 15] = [
        (|_, _| {}, "UV Max"),
        (|run, _| run.turbo = true, "Other"),
        (|run, _| run.reborn = true, "Other"),
        (|_, game| game.skill = Skill::Medium, "Other"),
        (|run, _| run.missed_monsters = 1, "UV Speed"),
        (|run, _| (run.all_secrets, run.tyson_weapons) = (false, true), "UV Tyson"),
        (|run, _| (run.missed_monsters, run.pacifist) = (1, true), "Pacifist"),
        (|run, _| (run.missed_monsters, run.pacifist, run.stroller) = (1, true, true), "Stroller"),
        (|_, game| game.fast = true, "UV Fast"),
        (|run, game| (game.respawn, run.missed_monsters) = (true, 1), "UV Respawn"),
        (|_, game| (game.fast, game.respawn) = (true, true), "Other"),
        (|_, game| game.no_monsters = true, "NoMo 100S"),
        (|run, game| (game.no_monsters, run.all_secrets) = (true, false), "NoMo"),
        (|_, game| game.skill = Skill::Nightmare, "NM 100S"),
        (|run, game| (game.skill, run.all_secrets) = (Skill::Nightmare, false), "NM Speed"),
    ];
    for (change, expected) in cases {
        let mut run = Analysis { all_kills: true, all_secrets: true, ..Analysis::default() };
        let mut options = Options { skill: Skill::Hard, ..Options::default() };
        change(&mut run, &mut options);
        let stakes = Stakes { monsters: true, counted_monsters: true, secrets: true };
        assert_eq!(category(&run, options, stakes), expected);
    }
}

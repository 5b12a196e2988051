//! From one level to the next: exits, bosses, intermissions, endings and modes.

use std::sync::Arc;

use mapkit::{Records, Sector, rect};
use tictape::doom::demo::{Command, Mode, Skill, Version};
use tictape::doom::game::{Game, Phase, Stage};
use tictape::doom::rules::Edition::{self, Doom2, Registered, Shareware, Ultimate};

use super::data::*;
use super::pilot::*;
use super::scenario::Scenario;

const EXIT: u16 = 52;
const SECRET_EXIT: u16 = 124;

pub fn all() -> Vec<Scenario> {
    [tours(), secret_exits(), bosses(), executables(), every_phase_and_mode()].concat()
}

pub fn exit_ahead(special: u16) -> Records {
    let mut map = hall();
    tripwire(&mut map, 100, special, 0);
    map.build()
}

fn hurried() -> Pilot {
    script(&[(3, RUN), (1, Command { forward: 50, ..USE })])
}

/// Presses on the first tic on which that ends the intermission or, if `early`, on the tic before.
/// A par time that is one tic of counting off puts the press on the other side of that edge.
fn timing_the_count(early: bool) -> Pilot {
    let leaves_after = |game: &Game, commands: &[Command]| {
        let mut game = game.clone();
        commands.iter().for_each(|&command| game.play(&[command; 4]).unwrap());
        matches!(game.phase(), Phase::Intermission(screen) if screen.stage > Stage::Totals)
    };
    Arc::new(move |game, _| match game.phase() {
        Phase::Intermission(screen) if !(Stage::Time..=Stage::Totals).contains(&screen.stage) => {
            WAIT
        }
        Phase::Intermission(_) => {
            let commands: &[_] = if early { &[WAIT, FIRE] } else { &[FIRE] };
            if !game.player(0).fire_held && leaves_after(game, commands) { FIRE } else { WAIT }
        }
        Phase::Ending(_) if game.map_id().number != 30 => USE,
        _ => RUN,
    })
}

/// Every map of every edition in turn, by way of the secret ones.
fn tours() -> Vec<Scenario> {
    let mut tours = Vec::new();
    let episodes = [(Shareware, 1, 1), (Registered, 2, 2), (Registered, 3, 2), (Ultimate, 4, 3)];
    for (early, when) in [(false, "on-time"), (true, "early")] {
        for (edition, episode, complevel) in episodes {
            // dsda-doom has longer par times for episode 4, and only an early press hides that.
            if episode == 4 && !early {
                continue;
            }
            let mut tour = Scenario::new(format!("tour-E{episode}-{when}"));
            for map in 1..=9 {
                let is_secret = map == [3, 5, 6, 2][episode - 1];
                let exit = exit_ahead(if is_secret { SECRET_EXIT } else { EXIT });
                tour = tour.map(&format!("E{episode}M{map}"), &exit);
            }
            let tour = tour.rules(edition, complevel).played(4200, timing_the_count(early));
            let tour = tour.expecting(format!("start of E{episode}M9"));
            tours.push(tour.expecting(format!("ending of E{episode}M8")));
        }
        let mut tour = Scenario::new(format!("tour-doom2-{when}"));
        for map in 1..=32 {
            let exit = exit_ahead(if [15, 31].contains(&map) { SECRET_EXIT } else { EXIT });
            tour = tour.map(&format!("MAP{map:02}"), &exit);
        }
        let tour = tour.rules(Doom2, if early { 4 } else { 2 });
        let tour = tour.played(10_000, timing_the_count(early));
        tours.push(tour.expecting("MAP32 to MAP16").expecting("ending of MAP30"));
    }
    let plain = Scenario::new("patch-pars").map("MAP01", &exit_ahead(EXIT));
    let plain = plain.map("MAP02", &hall().build()).played(400, timing_the_count(false));
    tours.push(plain.clone().patched("[PARS]\npar 1 200").unlike(plain));
    tours
}

fn secret_exits() -> Vec<Scenario> {
    let trip = |name: &str, exits: &[(&str, u16)], route: &str| {
        let start = Scenario::new(format!("exit-{name}")).played(200, hurried());
        let maps = exits.iter().fold(start, |one, &(map, exit)| one.map(map, &exit_ahead(exit)));
        maps.expecting(route)
    };
    let (secret, none) = (SECRET_EXIT, 0);
    vec![
        trip("no-map31", &[("MAP15", secret), ("MAP16", none)], "MAP15 to MAP16"),
        trip("map31", &[("MAP31", EXIT), ("MAP16", none)], "MAP31 to MAP16"),
        trip("stray", &[("MAP05", secret), ("MAP01", none), ("MAP31", none)], "MAP05 to MAP01"),
        trip("again", &[("MAP02", EXIT), ("MAP03", secret), ("MAP31", none)], "MAP03 to MAP03"),
        trip("map33", &[("MAP33", EXIT), ("MAP34", none)], "MAP33 to MAP34"),
        trip("any-to-9", &[("E2M1", secret), ("E2M9", none)], "E2M1 to E2M9").rules(Registered, 1),
    ]
}

/// Each boss dies on each map that has one, under the rules before and after Ultimate Doom.
fn bosses() -> Vec<Scenario> {
    let (baron, cyberdemon, spider, mancubus, arachnotron) = (3003, 16, 7, 67, 68);
    let mut cases = Vec::new();
    for boss in [baron, cyberdemon, spider] {
        for map in ["E1M8", "E2M8", "E3M8", "E1M7"] {
            cases.push((Registered, 2, map, boss));
        }
        for map in ["E1M8", "E2M8", "E3M8", "E4M6", "E4M8"] {
            cases.push((Ultimate, 3, map, boss));
        }
    }
    cases.extend([(Shareware, 1, "E1M8", baron), (Ultimate, 4, "E2M8", cyberdemon)]);
    for boss in [mancubus, arachnotron, baron] {
        cases.extend([
            (Doom2, 2, "MAP07", boss),
            (Doom2, 4, "MAP07", boss),
            (Doom2, 2, "MAP08", boss),
        ]);
    }
    let frail = [9, 16, 20, 21, 22].map(|thing| format!("Thing {thing}\nHit points = 1\n\n"));
    let fight = |(edition, complevel, name, boss): (Edition, u8, &str, u16)| {
        let mut map = hall();
        map.sector(rect(900, 32, 960, 96), Sector::new(64, 64).tag(666));
        map.sector(rect(900, 400, 960, 464), Sector::new(8, 192).tag(667).riser("SHORT"));
        map.thing(boss, (300, 256), 0).flags |= 8;
        map.thing(boss, (600, 256), 0).flags |= 8;
        Scenario::new(format!("boss-{boss}-{name}-cl{complevel}"))
            .map(name, &map.build())
            .rules(edition, complevel)
            .patched(&(frail.concat() + TOUGH))
            .played(330, script(&[(20, WAIT), (130, FIRE), (200, WAIT)]))
    };
    cases.into_iter().map(fight).collect()
}

/// What differs from one executable to the next: teleports, bouncing souls and episode numbers.
fn executables() -> Vec<Scenario> {
    let mut map = hall();
    map.sector(rect(512, 128, 768, 384), Sector::new(-96, 192).tag(1));
    map.thing(LANDING, (640, 256), 180);
    tripwire(&mut map, 100, 97, 1);
    for y in [64, 200, 330, 450] {
        map.thing(3006, (860, y), 180);
    }
    let under = |complevel| {
        Scenario::on(format!("complevel-{complevel}"), &map)
            .rules(Doom2, complevel)
            .patched(TOUGH)
            .played(500, script(&[(14, RUN), (2, FIRE), (500, WAIT)]))
    };
    let clamped = |edition, complevel, (episode, map), name: &str| {
        Scenario::new(format!("warp-{edition:?}-{episode}-{map}"))
            .map(name, &hall().build())
            .rules(edition, complevel)
            .with(|this| (this.options.episode, this.options.map) = (episode, map))
            .expecting(format!("start of {name}"))
    };
    vec![
        under(1).with(|this| this.version = Version::V1_666),
        under(2),
        under(3).unlike(under(2)),
        under(4).unlike(under(3)),
        clamped(Shareware, 2, (3, 12), "E1M9"),
        clamped(Registered, 2, (4, 1), "E3M1"),
    ]
}

/// Restless players in a small arena, through a story screen and on to a second level.
pub fn every_phase_and_mode() -> Vec<Scenario> {
    let arena = |has_exit: bool| {
        let mut map = hall();
        map.solid(rect(512, 0, 1024, 512), None);
        map.sector(rect(200, 200, 312, 312), ROOM.special(9));
        for (index, start) in (0..).zip([2, 3, 4, 11, 11, 11, 11, 11]) {
            map.thing(start, (64 + 54 * index, 448), 45 * index as i16);
        }
        for (index, thing) in (0..).zip([2001, 2003, 2014, 2002, 2018, ZOMBIE, IMP]) {
            map.thing(thing, (80 + 60 * index, 100 + 40 * index), 0);
        }
        // The patch makes this boss brain a timer, so the level always ends.
        if has_exit {
            map.sector(rect(600, 64, 700, 164), Sector::new(0, 64));
            map.thing(88, (650, 114), 0);
        }
        map.build()
    };
    let timer = "Thing 26\nInitial frame = 780\n\nFrame 780\nDuration = 700\nNext frame = 783";
    let session = |name: &str, players: [bool; 4], mode, seed| {
        Scenario::new(format!("mode-{name}"))
            .map("MAP06", &arena(true))
            .map("MAP07", &arena(false))
            .patched(&format!("Misc 0\nInitial Health = 25\n\n{timer}"))
            .with(|this| (this.options.players, this.options.mode) = (players, mode))
            .played(1100, restless(seed))
            .expecting("ending of MAP06")
            .expecting("start of MAP07")
    };
    let (one, two, four) = ([true, false, false, false], [true, true, false, false], [true; 4]);
    let alone = |name, seed| session(name, one, Mode::Cooperative, seed).patched(TOUGH);
    // With no presses, the counting has to finish by itself.
    let patient = |scenario: Scenario| {
        let (restless, name) = (scenario.pilot.clone(), format!("{}-patient", scenario.name));
        let pilot = move |game: &Game, slot| match game.phase() {
            Phase::Intermission(screen) if screen.stage < Stage::Totals => WAIT,
            _ => restless(game, slot),
        };
        Scenario { name, ..scenario }.played(1500, Arc::new(pilot))
    };
    let (pause, save) = (Command::PAUSE, Command::SPECIAL | 2);
    let press = |buttons| (1, Command { buttons, ..RUN });
    let buttons = [(9, RUN), press(pause), (5, FIRE), press(pause), (9, BACK), press(save)];
    let buttons = script(&buttons);
    let buttons: Pilot = Arc::new(move |game, slot| match game.tic() % 2 {
        _ if hears_special_buttons(game, slot) => buttons(game, slot),
        0 => USE,
        _ => WAIT,
    });
    let mut deadly = hall();
    deadly.sector(rect(0, 0, 1024, 512), ROOM.special(16));
    let episode = Scenario::new("mode-episode").map("E1M7", &exit_ahead(EXIT));
    vec![
        alone("single", 1),
        alone("longtics", 2).with(|this| this.version = Version::LONGTICS),
        alone("fast", 3).with(|this| this.options.fast = true),
        alone("respawn", 4).with(|this| this.options.respawn = true),
        alone("nomonsters", 5).with(|this| this.options.no_monsters = true),
        alone("nightmare", 6).with(|this| this.options.skill = Skill::Nightmare),
        alone("buttons", 0).played(1100, buttons.clone()).expecting("paused"),
        session("solo-net", one, Mode::Cooperative, 7).with(|this| this.options.solo_net = true),
        session("coop", two, Mode::Cooperative, 8).expecting("reborn"),
        session("coop-gap", [true, true, false, true], Mode::Cooperative, 9),
        session("deathmatch", four, Mode::Deathmatch, 10).expecting("reborn"),
        session("altdeath", four, Mode::AltDeathmatch, 11).expecting("reborn"),
        patient(alone("single", 12)),
        patient(session("coop", four, Mode::Cooperative, 13)),
        patient(session("deathmatch", four, Mode::Deathmatch, 14)),
        Scenario::on("mode-restart", &deadly).played(400, buttons).expecting("reborn"),
        (episode.map("E1M8", &exit_ahead(EXIT)).rules(Shareware, 2))
            .played(150, hurried())
            .expecting("ending of E1M8"),
    ]
}

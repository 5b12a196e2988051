//! The state hash sees every field, and keeping it up to date gives what working it out anew does.

use std::collections::BTreeMap;
use std::sync::Arc;

use mapkit::{Map, Sector, rect};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tictape::doom::demo::{Command, Mode, Options, Skill, TicInput};
use tictape::doom::game::{Content, Game, Phase};
use tictape::doom::rules::Executable;
use tictape::doom::wad::{Wad, Wads};
use tictape::replay::Game as _;

const MONSTERS: [u16; 12] = [3004, 9, 3001, 3002, 3005, 3006, 71, 64, 66, 67, 68, 2035];
const ITEMS: [u16; 8] = [2001, 2002, 2003, 2004, 2006, 8, 2013, 2019];

/// A hall where a few seconds of play leave something in every part of the state.
fn fairground() -> Map {
    let mut map = Map::default();
    map.sector(rect(0, 0, 1536, 1536), Sector::new(0, 192).special(1));
    for (place, special) in (0..).zip([90, 87, 84, 73, 97]) {
        let (x, tag) = (128 + 256 * place, place as u16 + 1);
        map.sector(rect(x, 640, x + 128, 768), Sector::new(16, 120).tag(tag).special(8));
        map.line((0, 100 + 8 * place), (1024, 100 + 8 * place)).special(special, tag);
    }
    for y in [320, 840] {
        map.line((1536, y), (0, y)).special(46, 1);
    }
    map.line((1200, 64), (1200, 256)).special(52, 0);
    map.thing(14, (1216, 704), 90);
    for (place, x) in (0..4).zip((100..).step_by(200)) {
        map.thing(place + 1, (x, 64), 90);
        map.thing(11, (x, 64), 90);
    }
    for (&item, x) in ITEMS.iter().cycle().zip((60..1000).step_by(20)) {
        map.thing(item, (x, 80), 0);
    }
    for (&monster, place) in MONSTERS.iter().cycle().zip(0..36) {
        map.thing(monster, (100 + place % 9 * 150, 900 + place / 9 * 150), 270);
    }
    map.thing(89, (768, 400), 270);
    map.thing(87, (400, 1450), 0);
    map
}

fn start(options: Options) -> Game {
    let records = fairground().build();
    let bytes = mapkit::Wad::iwad().map("MAP01", &records).map("MAP06", &records).bytes();
    let wads = Wads::new(Wad::from_bytes("fair.wad", bytes).unwrap(), []);
    let content = Content::new(wads, &[], Executable::Doom19).unwrap();
    Game::new(Arc::new(content), options).unwrap()
}

/// The same game with every cache and hash worked out from the serialised state.
fn restored(game: &Game, state: Value) -> Option<Game> {
    let mut copy = game.clone();
    copy.restore(serde_json::from_value(state).ok()?);
    Some(copy)
}

/// Each value in a state, under its path with the indexes left out.
fn leaves(value: &Value, path: &str, field: &str, found: &mut BTreeMap<String, String>) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(name, inner)| {
            leaves(inner, &format!("{path}/{name}"), &format!("{field}/{name}"), found);
        }),
        // Short arrays are fields in their own right; of a list, one member stands for all.
        Value::Array(items) => items.iter().enumerate().for_each(|(index, inner)| {
            let fixed = items.len() <= 9 && !field.contains("/Level");
            let field = if fixed { format!("{field}/{index}") } else { field.into() };
            leaves(inner, &format!("{path}/{index}"), &field, found);
        }),
        // A finished effect is dropped whenever it suits.
        finished if finished == "Finished" => {}
        _ => _ = found.entry(field.into()).or_insert(path.into()),
    }
}

fn other_values(value: &Value) -> Vec<Value> {
    let names = "Alive Dead Fist Pistol Up Down No Yes Open Close Crush CrushFast Flash Fire Normal \
                 Secret Kills Items";
    let names = names.split(' ').map(Value::from);
    let mut others: Vec<Value> = match value {
        Value::Bool(truth) => vec![json!(!truth)],
        Value::Number(number) => match number.as_u64() {
            Some(0 | 1) => vec![json!(2)],
            Some(number) => vec![json!(number - 1)],
            None => vec![json!(0)],
        },
        _ => names.chain([json!(1), json!({"flat_from": 0, "special": 0})]).collect(),
    };
    others.retain(|other| other != value);
    others
}

/// Changes each field that has not been tried yet, and checks that the hash changes with it.
fn try_new_fields(game: &Game, tried: &mut BTreeMap<String, String>) {
    let state = serde_json::to_value(game.state()).unwrap();
    let mut fields = BTreeMap::new();
    leaves(&state, "", "", &mut fields);
    for (field, path) in fields {
        if tried.insert(field, path.clone()).is_some() {
            continue;
        }
        let changed = other_values(state.pointer(&path).unwrap()).into_iter().find_map(|other| {
            let mut state = state.clone();
            *state.pointer_mut(&path).unwrap() = other;
            restored(game, state)
        });
        let changed = changed.unwrap_or_else(|| panic!("no other value fits {path}"));
        assert_ne!(changed.state_hash(), game.state_hash(), "the hash misses {path}");
    }
}

#[test]
fn the_hash_changes_with_any_one_field() {
    let options =
        Options { mode: Mode::AltDeathmatch, players: [true; 4], map: 6, ..Options::default() };
    let mut game = start(options);
    let mut tried = BTreeMap::new();
    for tic in 0..1500 {
        let buttons = [Command::FIRE, Command::USE][tic / 8 % 2];
        game.play(&[Command { forward: 25, side: 0, turn: 0, buttons }; 4]).unwrap();
        if tic % 45 == 20 {
            try_new_fields(&game, &mut tried);
        }
    }
    let mut game = start(options);
    while !matches!(game.phase(), Phase::Ending(_)) {
        let buttons = (game.tic() % 2) as u8 * Command::USE;
        game.play(&[Command { forward: 1, side: 40, turn: 0, buttons }; 4]).unwrap();
        if game.level().is_none() {
            try_new_fields(&game, &mut tried);
        }
        assert!(game.tic() < 1000, "the players never leave");
    }
    let parts = "Door/ Lift/ Floor/ on_arrival/ Ceiling/ Light/ buttons/ corpses taken_items/ cube_targets \
                 deathmatch_starts/ noise Intermission/ Ending/";
    for part in parts.split_whitespace() {
        assert!(tried.keys().any(|field| field.contains(part)), "play never filled {part}");
    }
}

fn commands() -> impl Strategy<Value = Vec<(TicInput, usize)>> {
    let command =
        (-50..=50i8, -40..=40i8, -5..=5i16, 0..64u8).prop_map(|(forward, side, turn, buttons)| {
            Command { forward, side, turn: turn << 8, buttons }
        });
    prop::collection::vec((prop::array::uniform4(command), 5..40usize), 60)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 0, ..ProptestConfig::default()
    })]

    /// The second game also loses every cache at every tic, so this holds those to account too.
    #[test]
    fn the_running_hash_equals_one_from_scratch_on_every_tic(
        runs in commands(),
        skill in prop_oneof![Just(Skill::Hard), Just(Skill::Nightmare)],
        mode in prop_oneof![Just(Mode::Cooperative), Just(Mode::AltDeathmatch)],
    ) {
        let options = Options { skill, mode, players: [true; 4], ..Options::default() };
        let (mut game, mut afresh) = (start(options), start(options));
        for input in runs.into_iter().flat_map(|(input, tics)| std::iter::repeat_n(input, tics)) {
            game.play(&input).unwrap();
            afresh.play(&input).unwrap();
            afresh.restore(afresh.state().clone());
            prop_assert_eq!(game.state_hash(), afresh.state_hash(), "at tic {}", game.tic());
            if game.level().is_none() {
                break;
            }
        }
    }
}

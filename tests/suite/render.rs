//! The renderer.

use std::f64::consts::PI;

use mapkit::{Map, Sector, Wad, rect};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use tictape::doom::game::Phase;
use tictape::doom::math::Angle;
use tictape::doom::render::{
    Automap, Blend, Camera, Canvas, Pose, Renderer, Route, View, Viewpoint,
};
use tictape::doom::setup::{DataOptions, Loaded, Loader};

use crate::studio::*;

fn still(map: &Map) -> Shot {
    Take::new(&[&iwad(map)], "").shoot(View::default())
}

fn built_in_run() -> Take {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/demos/run.lmp");
    let Loaded { demo, data, .. } =
        Loader::new(DataOptions::default()).open(path.as_ref()).unwrap();
    Take::of(demo, data.content)
}

fn seeded(cases: u32) -> TestRunner {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(7), None);
    TestRunner::new(ProptestConfig { cases, rng_seed, failure_persistence, ..Default::default() })
}

#[test]
fn heights_are_drawn_in_perspective() {
    // At 512 units, 87 above the eye are 33 rows and 41 below it 15.
    assert_eq!(still(&room()).column(160), [(CEILING, 87), (WALL, 48), (FLOOR, 105)]);
    let mut map = room();
    map.sector(rect(192, -512, 512, 512), Sector::new(21, 101));
    assert_eq!(
        still(&map).column(160),
        [
            (CEILING, 33),
            (WALL, 27),
            (CEILING, 38),
            (WALL, 30),
            (FLOOR, 12),
            (WALL, 21),
            (FLOOR, 79)
        ]
    );
}

#[test]
fn a_wider_or_taller_frame_sees_more_at_the_same_scale() {
    let mut map = room();
    map.solid(rect(160, -20, 200, 20), "PILLAR");
    let mut take = Take::new(&[&iwad(&map)], "");
    let view = View { status_bar: false, ..View::default() };
    for (width, height, columns) in
        [(320, 240, 40), (600, 240, 40), (320, 600, 40), (960, 720, 120)]
    {
        let shot = take.shoot_at(&view, width, height);
        assert_eq!(shot.count_in_row(height / 2, PILLAR), columns, "{width}x{height}");
    }
}

#[test]
fn between_two_skies_there_is_no_upper_wall() {
    let mut map = Map::default();
    map.sector(rect(-512, -512, 512, 512), Sector::new(0, 200).ceiling_flat("F_SKY1"));
    map.sector(rect(256, -512, 512, 512), Sector::new(0, 128).ceiling_flat("F_SKY1"));
    map.thing(1, (0, 0), 0);
    assert_eq!(still(&map).column(160), [(SKY, 87), (WALL, 48), (FLOOR, 105)]);
}

#[test]
fn light_fades_with_distance_and_flats_cycle() {
    let mut map = room();
    map.sector(rect(-512, -512, 512, 512), Sector::new(0, 128).floor_flat("NUKAGE1"));
    let mut take = Take::new(&[&iwad(&map)], "30 idle");
    let mut frames = [0; 3].map(|_| take.play(8).shoot(View::default()).at(160, 239));
    frames.sort();
    assert_eq!(frames, [NUKAGE, NUKAGE + 1, NUKAGE + 2]);

    let shade_numbers: Vec<u8> = (0..32).flat_map(|shade| [shade; 256]).collect();
    map.adjust(rect(-512, -512, 512, 512), |sector| sector.light(160));
    let shot = Take::new(&[iwad(&map).lump("COLORMAP", shade_numbers)], "").shoot(View::default());
    let shades: Vec<_> = shot.column(160).iter().map(|&(shade, _)| shade).collect();
    let (down_to_the_wall, from_the_wall) = ((12..=18).chain([14]), (2..=18).rev());
    assert_eq!(shades, down_to_the_wall.chain(from_the_wall).collect::<Vec<_>>());
}

#[test]
fn a_monster_shows_the_side_that_faces_the_eye() {
    for side in 0..8 {
        let mut map = room();
        map.thing(3001, (160, 0), 180 - 45 * i16::from(side));
        assert_eq!(still(&map).count_in_row(120, IMP + side), 32, "side {side}");
    }
}

#[test]
fn walls_steps_and_grates_hide_only_what_is_behind_them() {
    let imp_with = |add: fn(&mut Map)| {
        let mut map = room();
        map.thing(3001, (160, 0), 180);
        add(&mut map);
        let shot = still(&map);
        (shot.count_in_row(120, IMP), shot.count(IMP))
    };
    assert_eq!(imp_with(|_| ()), (32, 32 * 67));
    assert_eq!(imp_with(|map| map.solid(rect(100, 0, 110, 64), None)), (16, 16 * 67));
    assert_eq!(imp_with(|map| map.solid(rect(200, 0, 210, 64), None)), (32, 32 * 67));
    let ledge = |map: &mut Map| _ = map.sector(rect(64, -64, 96, 64), Sector::new(31, 128));
    assert_eq!(imp_with(ledge), (32, 32 * 38));
    assert_eq!(imp_with(|map| _ = map.line((80, 64), (80, -64)).screen("GRATE")), (16, 16 * 67));
    assert_eq!(imp_with(|map| _ = map.line((200, 64), (200, -64)).screen("GRATE")), (32, 32 * 67));
}

#[test]
fn other_players_wear_their_colours_and_spectres_only_darken() {
    let mut map = room();
    map.thing(2, (160, 0), 180);
    map.thing(58, (160, 64), 180);
    let darker: Vec<u8> =
        (0..32).flat_map(|n| (0..=255).map(move |i| i | u8::from(n == 6))).collect();
    let bright = |sector: Sector| sector.light(255);
    map.adjust(rect(-512, -512, 512, 512), bright);
    let mut take = Take::new(&[iwad(&map).lump("COLORMAP", darker)], "players yes yes no no");
    let shot = take.shoot(View::default());
    assert_eq!([0x60, IMP, WALL + 1].map(|grey| shot.count_in_row(120, grey)), [32, 0, 32]);
    let shot = take.shoot(View { viewpoint: Viewpoint::Player(1), ..View::default() });
    assert_eq!(shot.count_in_row(120, SUIT), 32);
}

#[test]
fn a_pwad_replaces_sprites_and_flats() {
    let (mut map, mut pwad) = (room(), Wad::pwad());
    map.thing(3001, (160, 0), 90);
    pwad.lump("SS_START", []).lump("TROOA0", block(200, 8, 56)).lump("SS_END", []);
    pwad.lump("FF_START", []).lump("FLOOR", [201; 4096]).lump("FF_END", []);
    let shot = Take::new(&[&iwad(&map), &pwad], "").shoot(View::default());
    assert_eq!((shot.count_in_row(120, 200), shot.at(0, 239)), (8, 201));
}

#[test]
fn damaged_art_is_drawn_as_far_as_it_goes() {
    let mut map = room();
    map.thing(3001, (160, 0), 180);
    map.line((80, 64), (80, -64)).screen("GRATE");
    let whole = iwad(&map);
    let first = whole.lumps.iter().position(|(name, _)| name == "TEXTURE1").unwrap();
    let harm = (first..whole.lumps.len(), 0..200usize, prop::option::of(any::<u8>()));
    let outcome = seeded(200).run(&prop::collection::vec(harm, 1..12), |harms| {
        let mut wad = whole.clone();
        for (lump, place, byte) in harms {
            let bytes = &mut wad.lumps[lump].1;
            match (bytes.get_mut(place), byte) {
                (Some(old), Some(new)) => *old = new,
                _ => bytes.truncate(place),
            }
        }
        let shot = Take::new(&[&wad], "").shoot_at(&View::default(), 64, 48);
        prop_assert!(shot.pixels.iter().all(|pixel| pixel >> 24 == 255));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn any_camera_fills_any_canvas_whatever_was_drawn_before() {
    let take = std::cell::RefCell::new(built_in_run());
    let eye = Camera::of_player(&take.borrow_mut().play(200).game, 0).unwrap();
    let odd = prop::sample::select(&[0.0, 1e-12, 1e30, -1e30, f64::INFINITY, f64::NAN]);
    let offset =
        prop_oneof![8 => -900.0..900.0, 3 => (-8..8).prop_map(|n| f64::from(n * 32)), 1 => odd];
    let camera = prop::array::uniform5(offset).prop_map(|[x, y, z, yaw, pitch]| Camera {
        x: (eye.x / 32.0).round() * 32.0 + x,
        y: (eye.y / 32.0).round() * 32.0 + y,
        z: z / 4.0,
        yaw: yaw * PI / 64.0,
        pitch: pitch / 500.0,
    });
    let zoom = prop::option::weighted(0.2, prop_oneof![0.0..30.0, any::<f64>()]);
    let cases = (prop::option::weighted(0.8, camera), zoom, 0..150usize, 0..150usize);
    let outcome = seeded(300).run(&cases, |(camera, zoom, width, height)| {
        let take = &mut *take.borrow_mut();
        take.shoot_at(&View::default(), width, height);
        let view = View {
            viewpoint: camera.map_or(Viewpoint::Player(3), Viewpoint::Free),
            automap: zoom.map(|zoom| Automap { zoom, ..Automap::default() }),
            messages: false,
            status_bar: width % 2 == 0,
            ..View::default()
        };
        let pitch = width + 3;
        let [mut used, mut fresh] = [(); 2].map(|()| vec![0; pitch * height]);
        take.renderer.draw(&take.game, &view, &mut Canvas::new(&mut used, width, height, pitch));
        let mut renderer = Renderer::new(take.game.content().clone());
        renderer.draw(&take.game, &view, &mut Canvas::new(&mut fresh, width, height, pitch));
        prop_assert!(used == fresh);
        prop_assert!(used.iter().enumerate().all(|(at, &p)| (p != 0) == (at % pitch < width)));
        Ok(())
    });
    outcome.unwrap();
}

/// The frames before a step and after it, and those blended at a fraction from before and from after.
fn around_a_step(take: &mut Take, fraction: f64) -> [Shot; 4] {
    let (earlier, mut before, mut after) = (take.game.clone(), Pose::default(), Pose::default());
    let blended = |from| View { blend: Some(Blend { from, fraction }), ..View::default() };
    before.capture(&take.game);
    let first = take.shoot(View::default());
    after.capture(&take.play(1).game);
    let (second, forwards) = (take.shoot(View::default()), take.shoot(blended(&before)));
    let later = std::mem::replace(&mut take.game, earlier);
    let backwards = take.shoot(blended(&after));
    take.game = later;
    [first, second, forwards, backwards]
}

#[test]
fn a_blend_moves_the_view_and_floors_between_tics_in_either_direction() {
    let mut map = room();
    map.solid(rect(300, -20, 340, 20), "PILLAR");
    map.sector(rect(200, 64, 264, 200), Sector::new(100, 128).tag(1));
    map.line((20, 64), (20, -64)).special(121, 1);
    let mut take = Take::new(&[&iwad(&map)], "12 MF50\n2 MF50 TL2");
    let [first, second, forwards, backwards] = around_a_step(take.play(12), 0.0);
    assert!(first != second && forwards == first && backwards == second);
    let [first, second, forwards, backwards] = around_a_step(&mut take, 0.5);
    assert!(forwards == backwards);
    let pillar = |shot: &Shot| (0..320).position(|x| shot.at(x, 120) == PILLAR).unwrap();
    assert!(pillar(&first) < pillar(&forwards) && pillar(&forwards) < pillar(&second));
}

#[test]
fn a_short_teleport_does_not_smear_and_a_stale_pose_is_ignored() {
    let mut map = room();
    map.sector(rect(32, 48, 96, 112), Sector::new(0, 128).tag(1));
    map.thing(14, (64, 80), 45);
    map.line((40, 32), (40, -32)).special(97, 1);
    let mut take = Take::new(&[&iwad(&map)], "30 MF50");
    let mut from = Pose::default();
    from.capture(&take.game);
    let [first, second, forwards, backwards] = loop {
        let shots = around_a_step(&mut take, 0.5);
        if Camera::of_player(&take.game, 0).unwrap().y == 80.0 {
            break shots;
        }
    };
    assert!(first != second && forwards == second && backwards == first);
    let blend = Some(Blend { from: &from, fraction: 0.5 });
    assert!(take.shoot(View { blend, ..View::default() }) == second);
}

#[test]
fn a_late_turn_shows_what_the_next_tic_will() {
    let mut map = room();
    map.solid(rect(300, -20, 340, 20), "PILLAR");
    let mut take = Take::new(&[&iwad(&map)], "1 idle\n1 TL8");
    let early = take.play(1).shoot(View { turn: Some(Angle(8 << 24)), ..View::default() });
    assert!(early != take.shoot(View::default()) && early == take.play(1).shoot(View::default()));
}

#[test]
fn the_automap_draws_the_route_so_far_and_can_keep_unseen_lines_back() {
    let (mut take, mut route) = (built_in_run(), Route::default());
    let start = take.game.clone();
    (0..300).for_each(|_| route.observe(&take.play(1).game));
    let inked = |take: &mut Take, route, reveal| {
        let shot = take
            .shoot(View { automap: Some(Automap { route, reveal, zoom: 1.0 }), ..View::default() });
        shot.pixels.iter().filter(|&&pixel| pixel != shot.pixels[319]).count()
    };
    let (whole, unseen) = (inked(&mut take, None, true), inked(&mut take, None, false));
    assert!(inked(&mut take, Some(&route), true) > whole + 30);
    take.shoot(View::default());
    assert!((unseen + 1..whole).contains(&inked(&mut take, None, false)));
    take.game = start;
    assert_eq!(inked(&mut take, Some(&route), true), inked(&mut take, None, true));

    let map = take.game.map_id();
    let first_part = route.on(map, 100).to_vec();
    route.truncate(100);
    assert_eq!(route.on(map, 300), first_part);
}

#[test]
fn a_whole_game_has_its_messages_status_bar_and_intermissions() {
    let (mut take, mut messages, mut screens) = (built_in_run(), 0, Vec::new());
    while take.game.tic() + 20 <= take.demo.tics() {
        let shot = take.play(20).shoot_at(&View::default(), 160, 120);
        let quiet = take.shoot_at(&View { messages: false, ..View::default() }, 160, 120);
        messages += usize::from(shot != quiet);
        assert_eq!(shot.pixels[160 * 10..], quiet.pixels[160 * 10..]);
        if let Phase::Intermission(_) = take.game.phase()
            && !screens.contains(&shot)
        {
            screens.push(shot);
        }
    }
    assert!(messages > 10 && screens.len() >= 3, "{messages} {}", screens.len());
}

/// The font's every letter is one block, so that letters can be counted.
#[test]
fn the_story_is_typed_in_the_words_of_the_data() {
    let mut map = room();
    map.line((20, 64), (20, -64)).special(52, 0);
    let mut wad = iwad(&map);
    wad.map("MAP06", &map.build()).lump("DEHACKED", "[STRINGS]\nC1TEXT = a b\\nba\n");
    let letter = mapkit::Picture { width: 5, pixels: vec![Some(222); 25], origin: (0, 0) }.bytes();
    wad.lump("STCFN065", letter.clone()).lump("STCFN066", letter);
    let mut take = Take::new(&[&wad], &format!("20 MF50\n{}90 idle", "1 use\n1 idle\n".repeat(3)));
    let options = tictape::doom::demo::Options { map: 6, ..take.demo.options() };
    take.game = tictape::doom::game::Game::new(take.game.content().clone(), options).unwrap();
    let mut letters = Vec::new();
    while take.game.tic() < take.demo.tics() {
        if let Phase::Ending(_) = take.play(1).game.phase() {
            letters.push(take.shoot(View::default()).count(222) / 30);
        }
    }
    letters.dedup();
    assert_eq!(letters, [0, 1, 2, 3, 4]);
}

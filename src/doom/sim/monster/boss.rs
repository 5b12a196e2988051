//! Deaths that change the level, and the final boss.

use super::look::{self, Field};
use crate::doom::demo::Skill;
use crate::doom::math::{Fixed, Vector};
use crate::doom::rules::special::{DoorCycle, FloorJob, Pace};
use crate::doom::rules::{Flags, Kind, MapId, Sound, StateId};
use crate::doom::sim::actor::life;
use crate::doom::sim::combat::missile;
use crate::doom::sim::motion::teleport;
use crate::doom::sim::sector::{door, floor};
use crate::doom::sim::state::Purpose;
use crate::doom::sim::{ActorId, Context, Event, Exit, Fault, Origin};

const BOSS_TAG: i16 = 666;
const ARACHNOTRON_TAG: i16 = 667;

/// What a cube becomes: the first whose limit is above the draw.
const CUBE_MONSTERS: [(i32, Kind); 10] = [
    (50, Kind::IMP),
    (90, Kind::DEMON),
    (120, Kind::SPECTRE),
    (130, Kind::PAIN_ELEMENTAL),
    (160, Kind::CACODEMON),
    (162, Kind::ARCH_VILE),
    (172, Kind::REVENANT),
    (192, Kind::ARACHNOTRON),
    (222, Kind::MANCUBUS),
    (246, Kind::KNIGHT),
];

fn is_boss(cx: &Context, kind: Kind) -> bool {
    match (cx.map.id.episode, cx.map.id.number) {
        (0, _) => {
            cx.map.id == MapId::BOSS_ARENA && [Kind::MANCUBUS, Kind::ARACHNOTRON].contains(&kind)
        }
        (episode, number) if !cx.rules.quirks.one_boss_a_map => {
            number == 8 && (episode == 1 || kind != Kind::BARON)
        }
        (1, 8) => kind == Kind::BARON,
        (2, 8) | (4, 6) => kind == Kind::CYBERDEMON,
        (3 | 4, 8) => kind == Kind::MASTERMIND,
        (_, number) => number == 8,
    }
}

fn was_the_last(cx: &Context, id: ActorId) -> bool {
    !cx.level
        .actors
        .iter()
        .any(|(other, actor)| actor.kind == cx[id].kind && actor.health > 0 && other != id)
}

pub(crate) fn fallen(cx: &mut Context, id: ActorId) {
    let kind = cx[id].kind;
    let anyone_lives = cx.options.slots().any(|slot| cx.campaign.players[slot].health > 0);
    if !is_boss(cx, kind) || !anyone_lives || !was_the_last(cx, id) {
        return;
    }
    match (cx.map.id.episode, cx.map.id.number) {
        (0, _) if kind == Kind::ARACHNOTRON => {
            _ = floor::start(cx, ARACHNOTRON_TAG, FloorJob::RaiseByTexture, None)
        }
        (0 | 1, _) | (4, 8) => _ = floor::start(cx, BOSS_TAG, FloorJob::LowerToLowest, None),
        (4, _) => _ = door::start_tagged(cx, BOSS_TAG, DoorCycle::Open, Pace::Fast),
        _ => end_level(cx),
    }
}

pub(crate) fn keen_fallen(cx: &mut Context, id: ActorId) {
    cx.edit(id).flags -= Flags::SOLID;
    if was_the_last(cx, id) {
        door::start_tagged(cx, BOSS_TAG, DoorCycle::Open, Pace::Slow);
    }
}

pub(crate) fn end_level(cx: &mut Context) {
    cx.level.exit = Some(Exit::Normal);
}

pub(crate) fn wake_brain(cx: &mut Context) {
    let targets = cx.level.actors.iter().filter(|(_, actor)| actor.kind == Kind::CUBE_TARGET);
    cx.level.cube_targets = targets.map(|(id, _)| id).collect();
    cx.play(Sound::BRAIN_WAKE, Origin::Everywhere);
}

pub(crate) fn launch_cube(cx: &mut Context, launcher: ActorId) {
    cx.campaign.cube_parity ^= true;
    if cx.options.skill <= Skill::Easy && !cx.campaign.cube_parity {
        return;
    }
    let Some(&target) = cx.level.cube_targets.front() else {
        return cx.fail(Fault::DivisionByZero("the number of the boss's targets"));
    };
    cx.level.cube_targets.rotate_left(1);
    let id = missile::launch_at(cx, launcher, Some(target), Kind::CUBE);
    // Only the north-south part of the way is timed.
    let way = cx[target].position.y - cx[launcher].position.y;
    let tics = cx.divide(way.0, cx[id].velocity.y.0, "a cube's north-south speed");
    let states =
        cx.divide(tics, cx.rules[life::state_of(cx, id)].tics, "the length of a cube's state");
    let cube = cx.edit(id);
    (cube.target, cube.reaction) = (Some(target), states);
    cx.play(Sound::CUBE_LAUNCH, Origin::Everywhere);
}

pub(crate) fn fly_cube(cx: &mut Context, id: ActorId, sound: Sound) {
    cx.sound(id, sound);
    let cube = cx.edit(id);
    cube.reaction = cube.reaction.wrapping_sub(1);
    if cube.reaction != 0 {
        return;
    }
    let target = cx.level.actors.or_blank(cx[id].target);
    let (position, z) = (target.position, target.z);
    life::spawn_fog(cx, Kind::CUBE_FLAME, position, z);
    let draw = cx.draw(Purpose::Decision);
    let kind = CUBE_MONSTERS
        .iter()
        .find(|(limit, _)| draw < *limit)
        .map_or(Kind::BARON, |choice| choice.1);
    let monster = life::spawn(cx, kind, position, z);
    cx.emit(Event::Summoned((&cx[monster]).into()));
    if look::find_player(cx, monster, Field::AllAround) {
        life::enter_state(cx, monster, cx.rules[kind].see_state);
    }
    teleport::force_into(cx, monster, cx[monster].position);
    life::remove(cx, id);
}

/// A row of explosions across the wall in front of the dying brain.
pub(crate) fn erupt(cx: &mut Context, brain: ActorId) {
    for east in (-196..320).step_by(8) {
        spawn_burst(cx, cx[brain].position + Vector::units(east, -320));
    }
    cx.play(Sound::BRAIN_DEATH, Origin::Everywhere);
}

/// Each of those explosions starts another near it.
pub(crate) fn burst(cx: &mut Context, id: ActorId) {
    let aside = Vector::new(Fixed(cx.spread(Purpose::Scatter) * 2048), Fixed::ZERO);
    spawn_burst(cx, cx[id].position + aside);
}

fn spawn_burst(cx: &mut Context, position: Vector) {
    // The 128 was meant as map units.
    let z = Fixed(128) + Fixed::units(2 * cx.draw(Purpose::Scatter));
    let id = life::spawn(cx, Kind::ROCKET, position, z);
    cx.edit(id).climb = Fixed(cx.draw(Purpose::Scatter) * 512);
    life::enter_state(cx, id, StateId::BRAIN_BURST);
    life::hasten(cx, id, 7);
}

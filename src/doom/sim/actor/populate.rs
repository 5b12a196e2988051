//! Fills a new level with its things, players and effects.

use super::life;
use crate::doom::demo::{Mode, Skill};
use crate::doom::map::Thing;
use crate::doom::rules::{Edition, Flags, Kind};
use crate::doom::sim::player::spawn;
use crate::doom::sim::state::{Purpose, Spot};
use crate::doom::sim::{Context, Fault, Oddity, sector};

const DEATHMATCH_START: i16 = 11;
const MOST_DEATHMATCH_STARTS: usize = 10;
const DOOM2_MONSTERS: [i16; 10] = [64, 65, 66, 67, 68, 69, 71, 84, 88, 89];
const ONLY_IN_NETGAMES: u16 = 16;

pub(crate) fn populate(cx: &mut Context) {
    cx.campaign.paused = false;
    cx.scratch.flood.forget();
    cx.scratch.vicinity.reset(cx.map, cx.level.actors.grid());
    cx.campaign.players.iter_mut().for_each(spawn::enter_level);
    for thing in &cx.map.things {
        if cx.rules.edition != Edition::Doom2 && DOOM2_MONSTERS.contains(&thing.editor_number) {
            cx.note(Oddity::Doom2Thing(thing.editor_number));
            break;
        }
        place(cx, thing);
        if cx.scratch.fault().is_some() {
            return;
        }
    }
    for slot in cx.options.slots() {
        if cx.options.mode != Mode::Cooperative {
            spawn::in_deathmatch(cx, slot);
        } else if cx.player(slot).body.is_none() {
            cx.fail(Fault::NoStart(slot + 1));
        }
    }
    sector::start_effects(cx);
    cx.level.settle(cx.monsters_respawn);
}

fn place(cx: &mut Context, thing: &Thing) {
    let spot = Spot::of(thing);
    match thing.editor_number {
        ..=0 => {}
        number @ 1..=4 => {
            let slot = number as usize - 1;
            cx.campaign.starts[slot] = spot;
            if cx.options.mode == Mode::Cooperative && cx.options.players[slot] {
                spawn::at(cx, slot, spot);
            }
        }
        DEATHMATCH_START => {
            let starts = &mut cx.level.deathmatch_starts;
            if cx.options.mode != Mode::Cooperative && starts.len() < MOST_DEATHMATCH_STARTS {
                starts.push(spot);
            }
        }
        number if appears(cx, thing) => match cx.rules.kind_numbered(number) {
            Some(kind) => place_actor(cx, kind, spot),
            None => cx.note(Oddity::UnknownThing(number)),
        },
        _ => {}
    }
}

fn appears(cx: &Context, thing: &Thing) -> bool {
    let skill_flag = match cx.options.skill {
        Skill::Baby | Skill::Easy => 1,
        Skill::Medium => 2,
        Skill::Hard | Skill::Nightmare => 4,
    };
    thing.flags & skill_flag != 0 && (cx.is_netgame() || thing.flags & ONLY_IN_NETGAMES == 0)
}

fn place_actor(cx: &mut Context, kind: Kind, spot: Spot) {
    let flags = cx.rules[kind].flags;
    let is_monster = flags.contains(Flags::COUNTS_AS_KILL) || kind == Kind::LOST_SOUL;
    if (cx.options.mode != Mode::Cooperative && flags.contains(Flags::NOT_IN_DEATHMATCH))
        || (cx.options.no_monsters && is_monster)
    {
        return;
    }
    let id = life::spawn_at_home(cx, kind, spot);
    let tics = cx.level.actors.countdown(id);
    if tics > 0 {
        let staggered = 1 + cx.draw(Purpose::Duration) % tics;
        cx.level.actors.set_countdown(id, staggered);
    }
    if spot.ambush {
        cx.edit(id).flags |= Flags::AMBUSH;
    }
    cx.level.totals.kills += i32::from(flags.contains(Flags::COUNTS_AS_KILL));
    cx.level.totals.items += i32::from(flags.contains(Flags::COUNTS_AS_ITEM));
}

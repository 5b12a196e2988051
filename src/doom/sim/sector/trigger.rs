//! Setting off a line by crossing, pressing or shooting it.

use super::{ceiling, door, floor, lift, light, stairs};
use crate::doom::map::{Line, LineFlags, LineId, other_switch_position};
use crate::doom::rules::special::{Job, Special, Trigger, Users};
use crate::doom::rules::{Kind, MapId, Message, SECOND, Sound};
use crate::doom::sim::motion::teleport;
use crate::doom::sim::{ActorId, Context, Event, Exit, Oddity, Origin};

const VANILLA_BUTTONS: usize = 16;

/// The missiles that Doom II added are not in this list, and do set lines off.
const BARRED: [Kind; 6] = [
    Kind::ROCKET,
    Kind::PLASMA,
    Kind::BFG_BALL,
    Kind::IMP_BALL,
    Kind::CACODEMON_BALL,
    Kind::BARON_BALL,
];

/// The line's special, if this actor may set it off.
fn special_for(cx: &Context, line: LineId, id: ActorId) -> Option<Special> {
    let unwelcome = if cx[id].player.is_some() { Users::Monsters } else { Users::Players };
    Special::numbered(cx.level.special(cx.map, line)).filter(|special| special.users != unwelcome)
}

fn spend(cx: &mut Context, line: LineId, special: Special) {
    if !special.repeats {
        cx.level.lines.update(line, |line| line.spent = true);
    }
}

/// A line that works once is spent even if nothing came of it.
pub(crate) fn cross(cx: &mut Context, line: LineId, id: ActorId, from_behind: bool) {
    if cx[id].player.is_none() && BARRED.contains(&cx[id].kind) {
        return;
    }
    let Some(special) =
        special_for(cx, line, id).filter(|special| special.trigger == Trigger::Walk)
    else {
        return;
    };
    if !(from_behind && special.job == Job::Teleport) {
        perform(cx, &cx.map[line], special.job, id);
    }
    spend(cx, line, special);
}

#[inline]
pub(crate) fn shoot(cx: &mut Context, line: LineId, id: ActorId) {
    if let Some(special) =
        special_for(cx, line, id).filter(|special| special.trigger == Trigger::Shot)
    {
        perform(cx, &cx.map[line], special.job, id);
        throw_switch(cx, line, special);
    }
}

/// Returns whether it is a line that this actor can press, even if it is locked.
pub(crate) fn press(cx: &mut Context, id: LineId, user: ActorId) -> bool {
    let (line, slot) = (&cx.map[id], cx[user].player);
    let Some(special) = special_for(cx, id, user) else { return false };
    let is_hidden = slot.is_none() && line.flags.contains(LineFlags::SECRET);
    if is_hidden || !matches!(special.trigger, Trigger::Manual | Trigger::Switch) {
        return false;
    }
    if let Some(color) = special.lock {
        let Some(slot) = slot else { return true };
        if !cx.player(slot.into()).has_key(color) {
            cx.emit(Event::Message(
                slot,
                Message::locked(color, special.trigger == Trigger::Manual),
            ));
            cx.play(Sound::GRUNT, Origin::Player(slot));
            return true;
        }
    }
    if let (Trigger::Manual, Job::Door(cycle, pace)) = (special.trigger, special.job) {
        if door::push(cx, line, (cycle, pace), slot.is_some()) {
            spend(cx, id, special);
        }
    } else if perform(cx, line, special.job, user) {
        throw_switch(cx, id, special);
    }
    true
}

/// Returns whether anything came of it.
fn perform(cx: &mut Context, line: &Line, job: Job, user: ActorId) -> bool {
    let tag = line.tag;
    match job {
        Job::Door(cycle, pace) => return door::start_tagged(cx, tag, cycle, pace),
        Job::Lift(job) => return lift::start(cx, line, job),
        Job::Floor(job) => return floor::start(cx, tag, job, Some(line.front)),
        Job::Stairs(pace) => return stairs::build(cx, tag, pace),
        Job::Donut => return stairs::start_donut(cx, tag),
        Job::Ceiling(job) => return ceiling::start(cx, tag, job),
        Job::StopLifts => lift::set_stopped(cx, tag, true),
        Job::StopCeilings => ceiling::set_stopped(cx, tag, true),
        Job::Light(job) => light::switch(cx, tag, job),
        Job::Teleport => teleport::send(cx, user, tag),
        Job::Exit => cx.level.exit = Some(Exit::Normal),
        Job::SecretExit => {
            let secret_map = MapId { episode: 0, number: 31 };
            let leads_anywhere =
                cx.map.id.episode != 0 || cx.wads.find(secret_map.lump()).is_some();
            cx.level.exit = Some(if leads_anywhere { Exit::Secret } else { Exit::Normal });
        }
    }
    true
}

fn click(cx: &mut Context, line: LineId) {
    let line = &cx.map[line];
    if other_switch_position(cx.map[line.front_side]).is_some() {
        cx.play(Sound::SWITCH, Origin::Sector(line.front));
    }
}

fn throw_switch(cx: &mut Context, line: LineId, special: Special) {
    spend(cx, line, special);
    cx.level.lines.update(line, |line| line.thrown ^= true);
    click(cx, line);
    if special.repeats {
        cx.level.lines.spring_back(line, cx.level.time() + SECOND - 1);
        if cx.level.lines.buttons.len() > VANILLA_BUTTONS {
            cx.note(Oddity::TooMany("pressed buttons"));
        }
    }
}

#[inline]
pub(crate) fn release_buttons(cx: &mut Context) {
    while let Some(&button) =
        cx.level.lines.buttons.first().filter(|button| button.due <= cx.level.time())
    {
        cx.level.lines.buttons.remove(0);
        cx.level.lines.update(button.line, |line| line.thrown = button.was_thrown);
        click(cx, button.line);
    }
}

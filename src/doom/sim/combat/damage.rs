//! Harm, pain and death.

use crate::doom::demo::Skill;
use crate::doom::math::{Angle, Fixed};
use crate::doom::rules::{Flags, Kind, Power, Weapon};
use crate::doom::sim::actor::life::{self, ON_FLOOR};
use crate::doom::sim::player::{hazard, weapon};
use crate::doom::sim::state::Purpose;
use crate::doom::sim::{ActorId, Context, Event, Life, Party};

/// The damage of a telefrag.
pub(crate) const FATAL: i32 = 10_000;
/// Damage of this much gets past invulnerability.
const IRRESISTIBLE: i32 = 1000;
const GRUDGE_STEPS: i32 = 100;

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    /// What the victim is pushed away from.
    pub weapon: Option<ActorId>,
    /// Whom the victim turns on.
    pub attacker: Option<ActorId>,
    pub damage: i32,
}

impl Hit {
    pub fn by(attacker: ActorId, damage: i32) -> Self {
        Self { weapon: Some(attacker), attacker: Some(attacker), damage }
    }

    pub fn by_the_level(damage: i32) -> Self {
        Self { weapon: None, attacker: None, damage }
    }
}

fn party(cx: &Context, id: Option<ActorId>) -> Option<Party> {
    id.map(|id| (&cx[id]).into())
}

pub(crate) fn inflict(cx: &mut Context, victim: ActorId, mut hit: Hit) {
    if !cx[victim].has(Flags::SHOOTABLE) || cx[victim].health <= 0 {
        return;
    }
    let (weapon, attacker) = (party(cx, hit.weapon), party(cx, hit.attacker));
    cx.emit(Event::Hit { victim: (&cx[victim]).into(), weapon, attacker, damage: hit.damage });
    if cx[victim].has(Flags::CHARGING) {
        cx.edit(victim).stop();
    }
    let slot = cx[victim].player;
    if slot.is_some() && cx.options.skill == Skill::Baby {
        hit.damage >>= 1;
    }
    knock_back(cx, victim, hit);
    let Some(damage) = slot.map_or(Some(hit.damage), |slot| wound_player(cx, slot, victim, hit))
    else {
        return;
    };
    let actor = cx.edit(victim);
    actor.health = actor.health.wrapping_sub(damage);
    if actor.health <= 0 {
        return kill(cx, victim, hit.attacker);
    }
    if cx.draw(Purpose::Pain) < cx.traits(victim).pain_chance && !cx[victim].has(Flags::CHARGING) {
        cx.edit(victim).flags |= Flags::PROVOKED;
        life::enter_state(cx, victim, cx.traits(victim).pain_state);
    }
    cx.edit(victim).reaction = 0;
    if let Some(attacker) = hit.attacker {
        turn_on(cx, victim, attacker);
    }
}

fn knock_back(cx: &mut Context, victim: ActorId, Hit { weapon, attacker, damage }: Hit) {
    let wielder = attacker.and_then(|attacker| cx[attacker].player);
    let sawn = wielder.is_some_and(|slot| cx.player(slot.into()).weapon == Weapon::Chainsaw);
    let Some(weapon) = weapon.filter(|_| !sawn && !cx[victim].has(Flags::PHASING)) else { return };
    let mut angle = cx[weapon].bearing_to(&cx[victim]);
    // The product wraps from 2,622 damage up.
    let mut speed =
        Fixed(cx.divide(damage.wrapping_mul(819_200), cx.traits(victim).mass, "an actor's mass"));
    let may_topple =
        damage < 40 && damage > cx[victim].health && cx[victim].z - cx[weapon].z > Fixed::units(64);
    if may_topple && cx.draw(Purpose::Decision) & 1 != 0 {
        (angle, speed) = (angle + Angle::HALF, speed * 4);
    }
    cx.edit(victim).velocity += angle.reach(speed);
}

/// Gives the damage that is left for the body after armor, or none if the player is immune.
fn wound_player(cx: &mut Context, slot: u8, body: ActorId, hit: Hit) -> Option<i32> {
    let mut damage = hit.damage;
    if cx[cx[body].sector].special == hazard::ENDS_LEVEL {
        damage = damage.min(cx[body].health - 1);
    }
    let player = cx.player(slot.into());
    if damage < IRRESISTIBLE && player.has_power(Power::Invulnerability) {
        return None;
    }
    if player.armor_class != 0 {
        let share = damage / if player.armor_class == 1 { 3 } else { 2 };
        if player.armor <= share {
            player.armor_class = 0;
        }
        let absorbed = share.min(player.armor);
        player.armor = player.armor.wrapping_sub(absorbed);
        damage = damage.wrapping_sub(absorbed);
    }
    player.health = player.health.wrapping_sub(damage).max(0);
    player.attacker = hit.attacker;
    player.damage_flash = player.damage_flash.saturating_add(damage).clamp(0, 100);
    cx.emit(Event::Wounded(slot));
    Some(damage)
}

/// Arch-viles turn on anyone at once, and no one turns on them.
fn turn_on(cx: &mut Context, victim: ActorId, attacker: ActorId) {
    let is_free = cx[victim].grudge == 0 || cx[victim].kind == Kind::ARCH_VILE;
    if !is_free || attacker == victim || cx[attacker].kind == Kind::ARCH_VILE {
        return;
    }
    cx.emit(Event::Provoked {
        victim: (&cx[victim]).into(),
        was_after: party(cx, cx[victim].target),
    });
    let actor = cx.edit(victim);
    (actor.target, actor.grudge) = (Some(attacker), GRUDGE_STEPS);
    let traits = cx.traits(victim);
    if traits.see_state.exists() && life::is_in(cx, victim, traits.spawn_state) {
        life::enter_state(cx, victim, traits.see_state);
    }
}

fn kill(cx: &mut Context, victim: ActorId, attacker: Option<ActorId>) {
    let actor = cx.edit(victim);
    actor.flags -= Flags::SHOOTABLE | Flags::FLOATS | Flags::CHARGING;
    actor.flags |= Flags::CORPSE | Flags::LEAPS;
    if actor.kind != Kind::LOST_SOUL {
        actor.flags -= Flags::WEIGHTLESS;
    }
    actor.height = actor.height >> 2;
    keep_score(cx, victim, attacker);
    if let Some(slot) = cx[victim].player.map(usize::from) {
        cx.edit(victim).flags -= Flags::SOLID;
        cx.player(slot).life = Life::Dead;
        weapon::put_away(cx, slot);
    }
    let traits = cx.traits(victim);
    let gibbed = cx[victim].health < traits.health.wrapping_neg() && traits.gib_state.exists();
    life::enter_state(cx, victim, if gibbed { traits.gib_state } else { traits.death_state });
    life::hasten(cx, victim, 3);
    let loot = match cx[victim].kind {
        Kind::ZOMBIEMAN | Kind::SS_GUARD => Kind::CLIP,
        Kind::SHOTGUN_GUY => Kind::SHOTGUN,
        Kind::CHAINGUNNER => Kind::CHAINGUN,
        _ => return,
    };
    let item = life::spawn(cx, loot, cx[victim].position, ON_FLOOR);
    cx.edit(item).flags |= Flags::DROPPED;
}

/// A lone player is credited with every monster that dies.
fn keep_score(cx: &mut Context, victim: ActorId, attacker: Option<ActorId>) {
    let killer = attacker.and_then(|attacker| cx[attacker].player);
    let credited = killer.or((!cx.is_netgame()).then_some(0));
    let counted_for = credited.filter(|_| cx[victim].has(Flags::COUNTS_AS_KILL));
    if let Some(slot) = counted_for {
        cx.player(slot.into()).kills += 1;
    }
    if let Some(dead) = cx[victim].player
        && let Some(slot) = killer.or(attacker.is_none().then_some(dead))
    {
        cx.player(slot.into()).frags[usize::from(dead)] += 1;
    }
    cx.emit(Event::Killed {
        victim: (&cx[victim]).into(),
        attacker: party(cx, attacker),
        counted_for,
    });
}

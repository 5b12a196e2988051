//! Every state action, monster, weapon and pickup.

use mapkit::{Sector, rect};
use tictape::doom::demo::{Command, Mode, Skill};
use tictape::doom::rules::Edition;

use super::data::*;
use super::pilot::*;
use super::scenario::Scenario;

const OF_WEAPONS: &str = "Light0 Light1 Light2 WeaponReady Lower Raise Punch ReFire FirePistol \
    FireShotgun FireShotgun2 CheckReload OpenShotgun2 LoadShotgun2 CloseShotgun2 FireCGun GunFlash \
    FireMissile Saw FirePlasma BFGsound FireBFG";
const OF_ACTORS: &str = "BFGSpray Explode Pain PlayerScream Fall XScream Look Chase FaceTarget \
    PosAttack Scream SPosAttack VileChase VileStart VileTarget VileAttack StartFire Fire \
    FireCrackle Tracer SkelWhoosh SkelFist SkelMissile FatRaise FatAttack1 FatAttack2 FatAttack3 \
    BossDeath CPosAttack CPosRefire TroopAttack SargAttack HeadAttack BruisAttack SkullAttack \
    Metal SpidRefire BabyMetal BspiAttack Hoof CyberAttack PainAttack PainDie KeenDie BrainPain \
    BrainScream BrainDie BrainAwake BrainSpit SpawnSound SpawnFly BrainExplode";

pub fn all() -> Vec<Scenario> {
    let of_weapons = OF_WEAPONS.split(' ').map(|a| on_weapon(a, a).unlike(on_weapon(a, "NULL")));
    let of_actors = OF_ACTORS.split(' ').map(|a| on_actor(a, a).unlike(on_actor(a, "NULL")));
    let mut all: Vec<_> = of_weapons.chain(of_actors).collect();
    assert_eq!(all.len(), 74, "Doom has 74 actions");
    all.extend(MONSTERS.map(duel));
    all.extend([1, 2, 3, 4, 5, 6, 7, 8].map(weapon));
    all.extend(PICKUPS.map(pickup));
    all.extend([Skill::Baby, Skill::Hard].map(final_boss));
    all.extend(shopping());
    all.extend([graveyard(), soul_swarm(), order_of_patches(), hurt_species()]);
    all
}

/// Puts an action on the chaingun's second shot.
fn on_weapon(name: &str, action: &str) -> Scenario {
    let mut map = hall();
    map.thing(2002, (64, 256), 0);
    map.thing(3003, (150, 256), 180);
    let (first, bullets, tics) = match name {
        "Light0" => ("Light2", 0, 80),
        "Light1" | "Light2" => ("NULL", 0, 80),
        "CheckReload" => ("FireCGun", 0, 260),
        _ => ("FireCGun", 2000, 160),
    };
    Scenario::on(format!("action-{name}"), &map)
        .patched(&format!("{TOUGH}Misc 0\nInitial Bullets = {bullets}\n\nAmmo 0\nMax ammo = 3000"))
        .patched(&format!("[CODEPTR]\nFrame 52 = {first}\nFrame 53 = {action}"))
        .played(tics, script(&[(3, WALK), (40, WAIT), (220, FIRE)]))
}

/// Puts an action on a mancubus's attack, on the map where its death would count.
fn on_actor(name: &str, action: &str) -> Scenario {
    let mut map = hall();
    map.sector(rect(800, 64, 900, 128), Sector::new(64, 64).tag(666));
    map.thing(67, (300, 290), 180);
    map.thing(87, (600, 450), 0);
    let first = match name {
        "StartFire" | "Fire" | "FireCrackle" | "VileAttack" | "Tracer" => "VileTarget",
        "BrainSpit" => "BrainAwake",
        _ => "NULL",
    };
    Scenario::new(format!("action-{name}"))
        .map("MAP07", &map.build())
        .patched(TOUGH)
        .patched("Thing 9\nClose attack frame = 376\nWidth = 1310720")
        .patched("Frame 376\nDuration = 3\n\nFrame 377\nNext frame = 364")
        .patched(&format!("[CODEPTR]\nFrame 376 = {first}\nFrame 377 = {action}"))
        .played(300, script(&[(60, WAIT), (12, Command { side: 24, ..WALK }), (300, WAIT)]))
}

/// Two of a monster fight the player, who ends it with rockets.
fn duel(monster: u16) -> Scenario {
    let mut map = hall();
    map.sector(rect(900, 0, 1024, 64), Sector::new(0, 0).tag(666));
    map.thing(2003, (64, 256), 0);
    map.thing(monster, (400, 256), 180);
    map.thing(monster, (720, 300), 180);
    let sweep = |turn| Command { turn, ..FIRE };
    let sweeps = [(16, sweep(256)), (32, sweep(-256)), (16, sweep(256))].repeat(6);
    Scenario::on(format!("monster-{monster}"), &map)
        .patched(&format!("{TOUGH}Ammo 3\nPer ammo = 25\n\nThing 34\nMissile damage = 90"))
        .played(900, script(&[&[(2, WALK), (400, WAIT)], &sweeps[..]].concat()))
}

/// Fires the weapon on a key until it is empty.
fn weapon(key: u8) -> Scenario {
    let mut map = hall();
    for thing in WEAPONS.into_iter().chain([2023]) {
        map.thing(thing, (64, 256), 0);
    }
    for (x, thing) in (0..).zip([DEMON, IMP, BARREL, ZOMBIE, 58, 3005]) {
        map.thing(thing, (200 + 110 * x, 250 + 7 * x), 180);
    }
    let steps = [(2, WALK), (40, WAIT), (1, select(key)), (230, FIRE)];
    Scenario::on(format!("weapon-{key}"), &map).patched(TOUGH).played(820, script(&steps))
}

/// A hurt player walks over several of one item, until more is of no use.
fn pickup(item: u16) -> Scenario {
    let mut map = hall();
    map.sector(rect(0, 192, 96, 320), ROOM.special(16));
    for x in (160..1000).step_by(70) {
        map.thing(item, (x, 256), 0);
    }
    // The powers must run out too.
    let tics = if [2022, 2024, 2025].contains(&item) { 2300 } else { 200 };
    Scenario::on(format!("pickup-{item}"), &map)
        .played(tics, script(&[(70, WAIT), (tics, RUN)]))
        .expecting("message")
}

/// Every item twice, under each rule that changes what it gives.
fn shopping() -> [Scenario; 7] {
    let mut map = hall();
    for (x, item) in (0..).zip(PICKUPS.repeat(2)) {
        map.thing(item, (110 + 12 * x, 256), 0);
    }
    for y in [244, 252, 260, 268] {
        map.thing(11, (40, y), 0);
    }
    let trip = |name: &str| {
        Scenario::on(format!("pickups-{name}"), &map).played(200, script(&[(1, WALK)]))
    };
    let online = |name, mode| {
        trip(name).with(|this| (this.options.solo_net, this.options.mode) = (true, mode))
    };
    let amounts = "Misc 0\nInitial Health = 30\nInitial Bullets = 3\nMax Health = 31\n\
        Max Armor = 1\nGreen Armor Class = 3\nBlue Armor Class = 4\nMax Soulsphere = 170\n\
        Soulsphere Health = 9\nMegasphere Health = 150\n\nAmmo 1\nMax ammo = 7\nPer ammo = 3";
    let in_doom1 = Scenario::new("pickups-shareware").map("E1M1", &map.build());
    [
        trip("baby").with(|this| this.options.skill = Skill::Baby),
        trip("nightmare").with(|this| this.options.skill = Skill::Nightmare),
        trip("patched").patched(amounts),
        online("coop", Mode::Cooperative),
        online("deathmatch", Mode::Deathmatch),
        online("altdeath", Mode::AltDeathmatch).with(|this| this.tics = 1350),
        in_doom1.rules(Edition::Shareware, 2).played(200, script(&[(1, WALK)])),
    ]
}

fn final_boss(skill: Skill) -> Scenario {
    let mut map = hall();
    map.thing(88, (160, 256), 180);
    map.thing(89, (900, 480), 180);
    for x in [400, 600, 800] {
        map.thing(87, (x, 100), 0);
    }
    Scenario::new(format!("final-boss-{}", skill.number()))
        .map("MAP30", &map.build())
        .with(|this| this.options.skill = skill)
        .patched(&format!("{TOUGH}Thing 26\nHit points = 30\n\nFrame 786\nDuration = 30"))
        .patched("Thing 1\nMass = 1000000")
        .played(1000, script(&[(700, WAIT), (120, FIRE), (200, WAIT)]))
        .expecting("summoned")
        .expecting("MAP30 to")
}

/// A crusher flattens some imps, and an arch-vile raises them as ghosts.
fn graveyard() -> Scenario {
    let mut map = hall();
    map.sector(rect(300, 0, 420, 512), Sector::new(0, 72).tag(1));
    tripwire(&mut map, 90, 25, 1);
    for y in (60..500).step_by(64) {
        map.thing(if y % 128 == 60 { IMP } else { ZOMBIE }, (360, y), 0).flags |= 8;
    }
    map.thing(64, (900, 256), 0);
    Scenario::on("graveyard", &map)
        .patched(&format!("{TOUGH}Thing 4\nMass = 9\nFar attack frame = 0\nHit points = 9000"))
        .played(900, script(&[(8, WALK), (130, WAIT), (2, FIRE), (900, WAIT)]))
        .expecting("raised")
}

/// Pain elementals reach the limit on lost souls, and spit some into walls.
fn soul_swarm() -> Scenario {
    let mut map = hall();
    for y in [40, 150, 260, 370, 470] {
        map.thing(71, (500, y), 180);
    }
    Scenario::on("soul-swarm", &map).patched(TOUGH).played(900, restless(3))
}

fn order_of_patches() -> Scenario {
    let lump = |this: &mut Scenario| {
        this.pwad.lump("DEHACKED", "Misc 0\r\nInitial Health = 55\r\nInitial Bullets = 077\r\n");
    };
    let plain = Scenario::on("patch-order", &hall()).patched("Misc 0\nInitial Health = 66");
    plain.clone().with(lump).unlike(plain)
}

fn hurt_species() -> Scenario {
    let mut map = hall();
    for x in [500, 600, 700, 800] {
        map.thing(IMP, (x, 256), 180);
    }
    let plain =
        Scenario::on("patch-infight", &map).patched(TOUGH).played(500, script(&[(1, WAIT)]));
    plain.clone().patched("Misc 0\nMonsters Infight = 221").unlike(plain)
}

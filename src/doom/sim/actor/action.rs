//! Runs the action of an actor's state.

use crate::doom::math::Angle;
use crate::doom::rules::{Action, Flags, Kind, Sound};
use crate::doom::sim::combat::{missile, splash};
use crate::doom::sim::monster::{attack, boss, chase, look, souls, vile, voice};
use crate::doom::sim::{ActorId, Context, Oddity, Origin};

#[inline]
pub(crate) fn run(cx: &mut Context, id: ActorId, action: Action) {
    // These two are nearly all calls, and a jump through a table is hard to predict.
    match action {
        Action::Pursue => chase::pursue(cx, id),
        Action::Watch => look::watch(cx, id),
        _ => run_rare(cx, id, action),
    }
}

#[inline(never)]
fn run_rare(cx: &mut Context, id: ActorId, action: Action) {
    use Action::*;
    match action {
        Nothing | Pursue | Watch => {}
        HeavyStep => stomp(cx, id, Sound::HEAVY_STEP),
        HoofStep => stomp(cx, id, Sound::HOOF),
        ArachnotronStep => stomp(cx, id, Sound::ARACHNOTRON_STEP),
        TurnToTarget => _ = attack::face_target(cx, id),

        CryInPain => cx.sound(id, cx.traits(id).pain_sound),
        CryInDeath => voice::cry(cx, id, cx.traits(id).death_sound, &voice::DEATHS),
        CryAsPlayer => voice::cry_as_player(cx, id),
        Splatter => cx.sound(id, Sound::SPLATTER),
        Collapse => cx.edit(id).flags -= Flags::SOLID,
        Blast => splash::explode(cx, id, cx[id].target, 128),
        SprayBfgRays => splash::spray(cx, id),
        Home => missile::home(cx, id),

        ZombieShot => attack::shoot(cx, id, Sound::PISTOL, 1),
        ShotgunVolley => attack::shoot(cx, id, Sound::SHOTGUN, 3),
        ChaingunnerShot => attack::shoot(cx, id, Sound::SHOTGUN, 1),
        ChaingunnerPersist => attack::persist(cx, id, 40),
        SpiderPersist => attack::persist(cx, id, 10),
        ImpStrike => attack::strike(cx, id, &attack::IMP),
        DemonBite => attack::strike(cx, id, &attack::DEMON),
        CacodemonStrike => attack::strike(cx, id, &attack::CACODEMON),
        BaronStrike => attack::strike(cx, id, &attack::BARON),
        RevenantPunch => attack::strike(cx, id, &attack::REVENANT),
        RevenantSwing => attack::threaten(cx, id, Sound::REVENANT_SWING),
        RevenantRocket => attack::launch_homing(cx, id),
        ArachnotronShot => attack::launch(cx, id, Kind::ARACHNOTRON_PLASMA),
        CyberdemonRocket => attack::launch(cx, id, Kind::ROCKET),
        MancubusTakeAim => attack::threaten(cx, id, Sound::MANCUBUS_AIM),
        MancubusVolleyLeft => attack::volley(cx, id, 2, [None, Some(2)]),
        MancubusVolleyRight => attack::volley(cx, id, -2, [None, Some(-4)]),
        MancubusVolleyAhead => attack::volley(cx, id, 0, [Some(-1), Some(1)]),

        SoulCharge => souls::charge(cx, id),
        SpitSoul => souls::spit(cx, id),
        BurstIntoSouls => souls::burst(cx, id, [Angle::QUARTER, Angle::HALF, -Angle::QUARTER]),

        PursueAndRaise => vile::pursue_and_raise(cx, id),
        VileChant => cx.sound(id, Sound::VILE_CHANT),
        KindleFlame => vile::kindle(cx, id),
        VileBlast => vile::blast(cx, id),
        FlameIgnite => vile::burn(cx, id, Sound::FLAME_START),
        FlameCrackle => vile::burn(cx, id, Sound::FLAME),
        FlameFollow => vile::burn(cx, id, Sound::NONE),

        BossFallen => boss::fallen(cx, id),
        KeenFallen => boss::keen_fallen(cx, id),
        BrainWake => boss::wake_brain(cx),
        BrainCry => cx.play(Sound::BRAIN_PAIN, Origin::Everywhere),
        BrainErupt => boss::erupt(cx, id),
        BrainBurst => boss::burst(cx, id),
        BrainFallen => boss::end_level(cx),
        LaunchCube => boss::launch_cube(cx, id),
        CubeHum => boss::fly_cube(cx, id, Sound::CUBE_HUM),
        CubeTravel => boss::fly_cube(cx, id, Sound::NONE),

        GunLightOff | GunLightLow | GunLightHigh | HoldWeapon | LowerWeapon | RaiseWeapon
        | SwingFist | KeepFiring | ShootPistol | ShootShotgun | ShootSuperShotgun | CheckShells
        | OpenBreech | LoadBreech | CloseBreech | ShootChaingun | ShowMuzzleFlash | ShootRocket
        | CutWithSaw | ShootPlasma | ChargeBfg | ShootBfg => cx.note(Oddity::MisplacedAction),
    }
}

fn stomp(cx: &mut Context, id: ActorId, sound: Sound) {
    cx.sound(id, sound);
    chase::pursue(cx, id);
}

//! What a state does when it is entered.

macro_rules! actions {
    ($($action:ident = $mnemonic:literal,)*) => {
        /// The routine that a state runs. Those up to `ShootBfg` belong to weapons.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Action {
            $($action,)*
        }

        impl Action {
            /// Each action under the name that a patch's `[CODEPTR]` section gives it.
            pub(crate) const MNEMONICS: &[(&str, Self)] = &[$(($mnemonic, Self::$action),)*];
        }
    };
}

actions! {
    Nothing = "NULL",
    GunLightOff = "Light0",
    GunLightLow = "Light1",
    GunLightHigh = "Light2",
    HoldWeapon = "WeaponReady",
    LowerWeapon = "Lower",
    RaiseWeapon = "Raise",
    SwingFist = "Punch",
    KeepFiring = "ReFire",
    ShootPistol = "FirePistol",
    ShootShotgun = "FireShotgun",
    ShootSuperShotgun = "FireShotgun2",
    CheckShells = "CheckReload",
    OpenBreech = "OpenShotgun2",
    LoadBreech = "LoadShotgun2",
    CloseBreech = "CloseShotgun2",
    ShootChaingun = "FireCGun",
    ShowMuzzleFlash = "GunFlash",
    ShootRocket = "FireMissile",
    CutWithSaw = "Saw",
    ShootPlasma = "FirePlasma",
    ChargeBfg = "BFGsound",
    ShootBfg = "FireBFG",
    SprayBfgRays = "BFGSpray",
    Blast = "Explode",
    CryInPain = "Pain",
    CryAsPlayer = "PlayerScream",
    Collapse = "Fall",
    Splatter = "XScream",
    Watch = "Look",
    Pursue = "Chase",
    TurnToTarget = "FaceTarget",
    ZombieShot = "PosAttack",
    CryInDeath = "Scream",
    ShotgunVolley = "SPosAttack",
    PursueAndRaise = "VileChase",
    VileChant = "VileStart",
    KindleFlame = "VileTarget",
    VileBlast = "VileAttack",
    FlameIgnite = "StartFire",
    FlameFollow = "Fire",
    FlameCrackle = "FireCrackle",
    Home = "Tracer",
    RevenantSwing = "SkelWhoosh",
    RevenantPunch = "SkelFist",
    RevenantRocket = "SkelMissile",
    MancubusTakeAim = "FatRaise",
    MancubusVolleyLeft = "FatAttack1",
    MancubusVolleyRight = "FatAttack2",
    MancubusVolleyAhead = "FatAttack3",
    BossFallen = "BossDeath",
    ChaingunnerShot = "CPosAttack",
    ChaingunnerPersist = "CPosRefire",
    ImpStrike = "TroopAttack",
    DemonBite = "SargAttack",
    CacodemonStrike = "HeadAttack",
    BaronStrike = "BruisAttack",
    SoulCharge = "SkullAttack",
    HeavyStep = "Metal",
    SpiderPersist = "SpidRefire",
    ArachnotronStep = "BabyMetal",
    ArachnotronShot = "BspiAttack",
    HoofStep = "Hoof",
    CyberdemonRocket = "CyberAttack",
    SpitSoul = "PainAttack",
    BurstIntoSouls = "PainDie",
    KeenFallen = "KeenDie",
    BrainCry = "BrainPain",
    BrainErupt = "BrainScream",
    BrainFallen = "BrainDie",
    BrainWake = "BrainAwake",
    LaunchCube = "BrainSpit",
    CubeHum = "SpawnSound",
    CubeTravel = "SpawnFly",
    BrainBurst = "BrainExplode",
}

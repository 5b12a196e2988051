//! The lump names of Doom 1.9's sprites and sounds, in DeHackEd's order.

#[rustfmt::skip]
pub(super) static SPRITES: [&str; 138] = [
    "TROO", "SHTG", "PUNG", "PISG", "PISF", "SHTF", "SHT2", "CHGG", "CHGF", "MISG", "MISF", "SAWG",
    "PLSG", "PLSF", "BFGG", "BFGF", "BLUD", "PUFF", "BAL1", "BAL2", "PLSS", "PLSE", "MISL", "BFS1",
    "BFE1", "BFE2", "TFOG", "IFOG", "PLAY", "POSS", "SPOS", "VILE", "FIRE", "FATB", "FBXP", "SKEL",
    "MANF", "FATT", "CPOS", "SARG", "HEAD", "BAL7", "BOSS", "BOS2", "SKUL", "SPID", "BSPI", "APLS",
    "APBX", "CYBR", "PAIN", "SSWV", "KEEN", "BBRN", "BOSF", "ARM1", "ARM2", "BAR1", "BEXP", "FCAN",
    "BON1", "BON2", "BKEY", "RKEY", "YKEY", "BSKU", "RSKU", "YSKU", "STIM", "MEDI", "SOUL", "PINV",
    "PSTR", "PINS", "MEGA", "SUIT", "PMAP", "PVIS", "CLIP", "AMMO", "ROCK", "BROK", "CELL", "CELP",
    "SHEL", "SBOX", "BPAK", "BFUG", "MGUN", "CSAW", "LAUN", "PLAS", "SHOT", "SGN2", "COLU", "SMT2",
    "GOR1", "POL2", "POL5", "POL4", "POL3", "POL1", "POL6", "GOR2", "GOR3", "GOR4", "GOR5", "SMIT",
    "COL1", "COL2", "COL3", "COL4", "CAND", "CBRA", "COL6", "TRE1", "TRE2", "ELEC", "CEYE", "FSKU",
    "COL5", "TBLU", "TGRN", "TRED", "SMBT", "SMGT", "SMRT", "HDB1", "HDB2", "HDB3", "HDB4", "HDB5",
    "HDB6", "POB1", "POB2", "BRS1", "TLMP", "TLP2",
];

/// Each sound's name after `DS`, and its priority: the lower wins a channel.
#[rustfmt::skip]
pub(super) static SOUNDS: [(&str, u8); 109] = [
    ("none", 0), ("pistol", 64), ("shotgn", 64), ("sgcock", 64), ("dshtgn", 64),
    ("dbopn", 64), ("dbcls", 64), ("dbload", 64), ("plasma", 64), ("bfg", 64),
    ("sawup", 64), ("sawidl", 118), ("sawful", 64), ("sawhit", 64), ("rlaunc", 64),
    ("rxplod", 70), ("firsht", 70), ("firxpl", 70), ("pstart", 100), ("pstop", 100),
    ("doropn", 100), ("dorcls", 100), ("stnmov", 119), ("swtchn", 78), ("swtchx", 78),
    ("plpain", 96), ("dmpain", 96), ("popain", 96), ("vipain", 96), ("mnpain", 96),
    ("pepain", 96), ("slop", 78), ("itemup", 78), ("wpnup", 78), ("oof", 96),
    ("telept", 32), ("posit1", 98), ("posit2", 98), ("posit3", 98), ("bgsit1", 98),
    ("bgsit2", 98), ("sgtsit", 98), ("cacsit", 98), ("brssit", 94), ("cybsit", 92),
    ("spisit", 90), ("bspsit", 90), ("kntsit", 90), ("vilsit", 90), ("mansit", 90),
    ("pesit", 90), ("sklatk", 70), ("sgtatk", 70), ("skepch", 70), ("vilatk", 70),
    ("claw", 70), ("skeswg", 70), ("pldeth", 32), ("pdiehi", 32), ("podth1", 70),
    ("podth2", 70), ("podth3", 70), ("bgdth1", 70), ("bgdth2", 70), ("sgtdth", 70),
    ("cacdth", 70), ("skldth", 70), ("brsdth", 32), ("cybdth", 32), ("spidth", 32),
    ("bspdth", 32), ("vildth", 32), ("kntdth", 32), ("pedth", 32), ("skedth", 32),
    ("posact", 120), ("bgact", 120), ("dmact", 120), ("bspact", 100), ("bspwlk", 100),
    ("vilact", 100), ("noway", 78), ("barexp", 60), ("punch", 64), ("hoof", 70),
    ("metal", 70), ("chgun", 64), ("tink", 60), ("bdopn", 100), ("bdcls", 100),
    ("itmbk", 100), ("flame", 32), ("flamst", 32), ("getpow", 60), ("bospit", 70),
    ("boscub", 70), ("bossit", 70), ("bospn", 70), ("bosdth", 70), ("manatk", 70),
    ("mandth", 70), ("sssit", 70), ("ssdth", 70), ("keenpn", 70), ("keendt", 70),
    ("skeact", 70), ("skesit", 70), ("skeatk", 70), ("radio", 60),
];

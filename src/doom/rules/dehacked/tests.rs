use proptest::prelude::*;

use super::*;
use crate::doom::math::Fixed;
use crate::doom::rules::{
    Action, Ammo, Edition, Executable, Flags, Kind, MapId, Sound, Sprite, StateId, Weapon,
};

fn patched(bytes: impl Into<Vec<u8>>) -> Result<Rules, String> {
    let patch = Patch { name: "a.deh".into(), bytes: bytes.into() };
    Rules::new(Edition::Doom2, Executable::Doom19, &[patch]).map_err(|error| error.to_string())
}

const SAMPLE: &str = "\
Patch File for DeHackEd v3.0
Things like this line mean nothing.
Doom version = 19

Thing 12 (Imp)
Hit points = 75
# A comment does not end the block.
Width = 655360
Bits = SOLID+shootable | FLOAT, NOSUCHFLAG
Death sound = 3
Scale = 0.5

Frame 442
Sprite subnumber = 32770
Duration = -1

Pointer 0 (Frame 1)
Codep Frame = 176

Pointer 9 (x 2)
Codep Frame = 1

Weapon 1 (Pistol)
Ammo type = 2
Select frame = 3

Ammo 2 (Cells)
Per ammo = 0x10

Sound 3
Value = 9

Cheat 0
Chainsaw = idx

Misc 0
Max Armor = 300 # and a remark
Monsters Infight = 221

Text 4 4
TROOIMPS

Text 6 3
pistolgun

[CODEPTR]
FRAME 5 = A_Explode
frame 6 = null

[PARS]
par 2 3 45 # 0:45
par 7 400
par 4 1 99

[STRINGS]
HUSTR_1 = One = 1

c1text = Two\\n\\
    lines

[SPRITES]
POSS = zomb

[SOUNDS]
shotgn = boom
";

#[test]
fn every_section_is_applied() {
    let rules = patched(SAMPLE).unwrap();
    let imp = &rules[Kind::IMP];
    assert_eq!((imp.health, imp.radius, imp.death_sound), (75, Fixed::units(10), Sound(3)));
    assert_eq!(imp.flags, Flags::SOLID | Flags::SHOOTABLE | Flags::FLOATS);
    let state = &rules[StateId(442)];
    assert_eq!((state.frame, state.bright, state.tics), (2, true, -1));
    // A pointer is copied from the unpatched table.
    let actions = [1, 2, 5, 6].map(|state| rules[StateId(state)].action);
    assert_eq!(actions, [Action::Pursue, Action::GunLightOff, Action::Blast, Action::Nothing]);
    let pistol = &rules[Weapon::Pistol];
    assert_eq!((pistol.ammo, pistol.lower_state), (Ammo::CELLS, StateId(3)));
    assert_eq!((rules.amounts.clip_ammo[2], rules.amounts.max_bonus_armor), (16, 300));
    assert!(rules.amounts.species_infight);
    assert_eq!([Sprite(0), Sprite(29)].map(|sprite| rules.sprite_name(sprite)), ["IMPS", "ZOMB"]);
    assert_eq!([Sound(1), Sound(2)].map(|sound| rules.sound_name(sound)), ["gun", "boom"]);
    let par = |episode, number| rules.par_seconds(MapId { episode, number });
    assert_eq!([par(2, 3), par(0, 7), par(4, 1)], [45, 400, 90]);
    assert_eq!(rules.patched_text("HUSTR_1"), Some("One = 1"));
    assert_eq!(rules.patched_text("C1TEXT"), Some("Two\nlines"));
}

#[test]
fn the_way_a_patch_was_saved_does_not_matter() {
    let utf16 = format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 8] = [
        SAMPLE.replace('\n', "\r\n").into(),
        SAMPLE.replace('\n', "\r\r\n").into(),
        SAMPLE.replace('\n', "\r").into(),
        SAMPLE.replace("\n\n", "\n \t\n").into(),
        SAMPLE.replace("Hit points = ", "  HIT POINTS\t=").replace("Thing ", "thing\t").into(),
        format!("\u{feff}{}\x1a\0\0", SAMPLE.trim_end()).into(),
        [b"# caf\x82\n", SAMPLE.as_bytes()].concat(),
        utf16,
    ];
    let clean = format!("{:?}", patched(SAMPLE).unwrap());
    for (index, form) in forms.into_iter().enumerate() {
        assert!(format!("{:?}", patched(form).unwrap()) == clean, "form {index}");
    }
}

#[test]
fn a_text_block_is_counted_in_bytes_and_hides_what_looks_like_a_heading() {
    let rules = patched(b"Text 3 25\r\nIMP\xe9\r\n\r\nThing 1\r\nHit points = 1\r\n").unwrap();
    assert_eq!(rules.patched_text("CC_IMP"), Some("é\n\nThing 1\nHit points = 1"));
    assert_eq!(rules[Kind::PLAYER].health, 100);
}

#[test]
fn only_a_blank_line_ends_a_block() {
    let rules = patched("Thing 2\nMass = 1\nThing 3\nSpeed = 2\n\nHit points = 3\n").unwrap();
    let zombie = &rules[Kind::ZOMBIEMAN];
    assert_eq!((zombie.mass, zombie.speed, zombie.health), (1, 2, 20));
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    for (text, expected) in [
        ("", "line 1: the file is empty"),
        ("Thing 0", "line 1: Doom has no thing 0"),
        ("\r\n\r\nThing 140", "line 3: thing 140 needs Boom or MBF"),
        ("Thing 1\nDeath frame = 967", "line 2: frame 967 needs Boom or MBF"),
        ("Thing 1\nPain sound = 500", "line 2: sound 500 needs DEHEXTRA"),
        ("Thing 1\nMass = heavy", "line 2: expected a whole number, found \"heavy\""),
        ("Thing 1\nBits = SOLID+FRIEND", "line 2: the flag FRIEND needs MBF"),
        ("Thing 1\nMBF21 Bits = RIP", "line 2: `MBF21 Bits` needs MBF21"),
        ("Frame 1\nNext frame = -1", "line 2: Doom has no frame -1"),
        ("Frame 1\nSprite number = 138", "line 2: sprite 138 needs Boom or MBF"),
        ("Pointer 1\n", "line 1: expected a line like `Pointer 1 (Frame 2)`"),
        ("Weapon 9", "line 1: Doom has no weapon 9"),
        ("Weapon 1\nAmmo type = 8", "line 2: Doom has no ammo type 8"),
        ("Ammo 4", "line 1: Doom has no ammo 4"),
        ("[CODEPTR]\nFrame 1 = Mushroom", "line 2: the code pointer \"Mushroom\" needs MBF,"),
        (
            "[CODEPTR]\nFrame 1 = SpawnObject",
            "line 2: the code pointer \"SpawnObject\" needs MBF21",
        ),
        ("[PARS]\npar one", "line 2: expected a line like `par 1 3 120`"),
        ("\nText 4 -4\nTROO", "line 2: expected a line like `Text 4 4`"),
        ("INCLUDE other.deh", "line 1: INCLUDE is not followed"),
        ("PWAD\x01\0\0\0\x0c", "line 1: this is not the text of a DeHackEd patch"),
    ] {
        let message = patched(text).map(drop).unwrap_err();
        assert!(message.starts_with(&format!("a.deh, {expected}")), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_patch_leaves_no_index_out_of_range(
        edits in prop::collection::vec((0..SAMPLE.len(), prop::sample::select(&b"09-\r\n\\= \xe9"[..])), 1..12),
    ) {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes.insert(at, byte));
        if let Ok(rules) = patched(bytes) {
            let states = rules.states.iter().map(|state| state.next);
            let mut states = states.chain(rules.weapons.map(|weapon| weapon.lower_state));
            prop_assert!(states.all(|state| usize::from(state.0) < rules.states.len()));
            prop_assert!(rules.kinds.iter().all(|kind| kind.death_sound.0 < 109));
        }
    }
}

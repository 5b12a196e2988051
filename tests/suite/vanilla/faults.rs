//! Maps and patches that would crash or hang vanilla end with a message and exit status 2.

use mapkit::{Records, Wad};

use super::data::*;
use crate::common::Sandbox;
use crate::hallway::{DATA, demo};

fn furnished() -> Records {
    let mut map = hall();
    tripwire(&mut map, 900, 52, 0);
    map.thing(ZOMBIE, (300, 256), 180);
    map.thing(2014, (100, 256), 0);
    map.build()
}

/// Each command that replays must refuse, and `seal` must leave the demo as it was.
#[track_caller]
fn refused(wad: &Wad, patch: &str, cause: &str) {
    let (sandbox, run) = (Sandbox::new(), demo("8 MF25\n150 fire", DATA));
    sandbox.write("run.lmp", &run).write("hall.wad", wad.bytes()).write("p.deh", patch);
    for command in ["trace", "info", "seal"] {
        let said = sandbox.run(&format!("{command} run.lmp --deh p.deh"));
        said.expect(2, "run.lmp").expect(2, cause);
    }
    assert_eq!(sandbox.read("run.lmp"), run);
}

#[test]
fn a_patch_that_would_hang_or_crash_vanilla_is_a_fault() {
    let mut wad = Wad::pwad();
    wad.map("MAP01", &furnished());
    let endless = "loops or recurses for ever; check the DeHackEd patch";
    for (patch, cause) in [
        ("Frame 150\nDuration = 0\nNext frame = 150", endless),
        (
            "Frame 6\nDuration = 0\nNext frame = 5\n\nFrame 5\nDuration = 0\n\nWeapon 1\nShooting frame = 5",
            endless,
        ),
        ("[CODEPTR]\nFrame 176 = Look", endless),
        ("[CODEPTR]\nFrame 13 = ReFire", endless),
        ("Thing 2\nMass = 0", "is zero, which crashes vanilla"),
        ("Thing 46\nInitial frame = 806", "cannot be picked up"),
        ("[CODEPTR]\nFrame 176 = BrainSpit", "the number of the boss's targets is zero"),
        ("[CODEPTR]\nFrame 13 = FireCGun", "a muzzle flash has no state"),
        ("Thing 2\nDeath frame = 1100", "p.deh, line 2: frame 1100 needs DEHEXTRA"),
    ] {
        refused(&wad, patch, cause);
    }
}

#[test]
fn a_damaged_map_is_named_with_its_flaw() {
    type Damage = fn(&mut Records);
    let cases: [(Damage, &str); 8] = [
        (|map| map.lines[0].sides[0] = 999, "refers to side"),
        (|map| map.segs[0][0] = 999, "segment 0 refers to vertex 999"),
        (|map| map.segs[0][3] = 999, "segment 0 refers to line 999"),
        (|map| map.subsectors[0][1] = 999, "subsector 0"),
        (|map| map.nodes[0][12] = 0x8000 | 999, "refers to subsector 999"),
        (|map| map.nodes[0][13] = 999, "refers to node 999"),
        (|map| map.sectors.clear(), "sector"),
        (|map| map.subsectors.clear(), "it has no nodes"),
    ];
    for (damage, cause) in cases {
        let mut map = furnished();
        damage(&mut map);
        refused(Wad::pwad().map("MAP01", &map), "#", cause);
    }
    for (name, bytes, cause) in [
        ("NODES", &b"XNOD\x01"[..], "its extended nodes are cut short"),
        ("NODES", b"XNOD\xff\xff\0\0", "built for more vertices"),
        ("NODES", b"ZNODjunk", "its ZNOD nodes"),
        ("SSECTORS", b"XGLN", "it has only GL nodes"),
    ] {
        let mut wad = Wad::pwad();
        wad.map("MAP01", &furnished());
        wad.lumps.iter_mut().find(|lump| lump.0 == name).unwrap().1 = bytes.into();
        refused(&wad, "#", cause);
    }
    refused(Wad::pwad().map("MAP01", &furnished()).lump("BEHAVIOR", *b"ACS\0"), "#", "Hexen");
}

#[test]
fn deathmatch_needs_its_starts() {
    let sandbox = Sandbox::new();
    let mut run = demo("players yes yes no no", DATA);
    run[4] = 1;
    sandbox.write("run.lmp", run).write("hall.wad", Wad::pwad().map("MAP01", &furnished()).bytes());
    sandbox.run("info run.lmp").expect(2, "deathmatch needs 4 starts and the map has 0");
}

use crate::doom::demo::{Command, Demo, Header, Options, Version};
use crate::doom::wad::Name;

/// Every later release must read this as the same bytes.
const SAMPLE: &str = "\
tictape demo 1
version 111
skill 4
episode 1
map 7
deathmatch 2
respawn no
fast 7
nomonsters yes
viewer 3
players yes no yes no

# Tics, then input: MF/MB move, SR/SL strafe, TL/TR turn (64 is a right angle)
2    MF50 SL40 TL1.500 fire use weapon3 | idle
1    MB25 SR24 TR64 pause | buttons130

unfinished 0100000000
tail 'a#b'
gap 0a
lump CMDLINE '-iwad \"it' 27 's.wad\"'
lump - 0a
";

#[test]
fn the_first_version_of_the_form_keeps_its_meaning() {
    let demo = Demo::from_text(SAMPLE.as_bytes()).unwrap();
    assert_eq!(demo.header().as_bytes(), &[111, 3, 1, 7, 2, 0, 7, 1, 2, 1, 0, 1, 0]);
    let first = [50, 0xd8, 0x80, 1, 0x17, 0, 0, 0, 0, 0];
    let last = [0xe7, 24, 0, 0xc0, 0x81, 0, 0, 0, 0, 130];
    assert_eq!(demo.input_bytes(), [first, first, last].concat());
    assert_eq!(demo.footer().launch().iwad.unwrap(), "it's.wad");
    assert_eq!(demo.to_text(), SAMPLE);
}

#[test]
fn text_as_people_save_it_reads_the_same() {
    let clean = "tictape demo 1\nskill 4\nmap 1\n3 MF50 fire\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [&[u8]; 4] = [
        b"\xef\xbb\xbfTictape  Demo 1\r\n\r\n  MAP\t1 \r\nSkill 4\r\n3\tFire mf50",
        b"# caf\xe9\rtictape demo 1 # title\rskill 4\rmap 01\r0 use\r3 MF50 fire# go\r",
        "tictape demo 1\nskill\u{a0}4\nmap 1\n1 MF50 fire\n2 MF50\u{a0}fire\n".as_bytes(),
        &utf16,
    ];
    for text in saved {
        assert_eq!(Demo::from_text(text), Ok(Demo::from_text(clean.as_bytes()).unwrap()));
    }
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    for (line, cause) in [
        ("1 MB128", "up to 127"),
        ("1 TL1.5", "only a longtics demo"),
        ("1 MF50 MB50", "cannot go with"),
        ("1 fire pause", "cannot go with"),
        ("1 jump", "not a word of a command"),
        ("1 weapon9", "from 1 to 8"),
        ("1", "a command is missing"),
        ("1 idle | idle", "one command for each player"),
        ("1,000 idle", "not a number of tics"),
        ("3024001 idle", "the limit is 24 hours"),
        ("MF50", "neither a number of tics"),
        ("skill 2", "given twice"),
        ("deathmatch 3", "takes 0 to 2"),
        ("version 202", "104 to 109"),
        ("players no no no no", "at least one"),
        ("lump A 'open", "not closed"),
        ("tail abc", "pairs of hexadecimal"),
        ("unfinished 01", "inside a command"),
    ] {
        let text = format!("tictape demo 1\r\nskill 4\r\nmap 1\r\n\r\n{line}\r\n");
        let error = Demo::from_text(text.as_bytes()).unwrap_err();
        assert!(error.line == 5 && error.problem.contains(cause), "{line}: {error}");
    }
    let problem = |text: &str| Demo::from_text(text.as_bytes()).unwrap_err().problem;
    assert!(problem("tictape demo 2").contains("newer release"));
    assert!(problem("tictape demo 1\nmap 1\n1 idle").contains("`skill` line"));
}

#[test]
fn every_value_of_every_field_comes_back() {
    let mut demo = Demo::new(Header::new(Options::default(), Version::LONGTICS));
    for turn in i16::MIN..=i16::MAX {
        demo.push(
            &[Command { forward: turn as i8, side: turn as i8, turn, buttons: turn as u8 }; 4],
        );
    }
    demo.footer_mut().set_lump(Name::new("BYTES"), &Vec::from_iter(0..=255));
    assert!(Demo::from_text(demo.to_text().as_bytes()).unwrap() == demo);
}

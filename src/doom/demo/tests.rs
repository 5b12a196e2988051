use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::doom::wad::{Name, WadBuilder};

const SOLO: [u8; 13] = [109, 3, 1, 7, 0, 0, 7, 0, 0, 1, 0, 0, 0];
const PAIR: [u8; 13] = [111, 3, 1, 7, 2, 0, 0, 0, 2, 1, 0, 9, 0];
const OURS: Name = Name::new("OURS");

fn demo(parts: &[&[u8]]) -> Demo {
    let bytes = parts.concat();
    let demo = Demo::parse(&bytes).unwrap();
    assert_eq!(demo.to_bytes(), bytes);
    demo
}

fn refusal(parts: &[&[u8]]) -> String {
    Demo::parse(&parts.concat()).unwrap_err().to_string()
}

#[test]
fn a_command_holds_the_high_byte_of_its_turn() {
    let demo = demo(&[&SOLO, &[50, 0xd8, 0xfe, 3, END_MARKER]]);
    assert!(demo.options().fast);
    let expected = Command { forward: 50, side: -40, turn: -512, buttons: 3 };
    assert_eq!(demo.inputs().map(|input| input[0]).collect::<Vec<_>>(), [expected]);
}

#[test]
fn commands_go_to_their_slots_and_an_unfinished_tic_is_not_played() {
    let demo = demo(&[&PAIR, &[1, 0, 0x34, 0x12, 0, 2, 0, 0, 0, 0, 3, 0, 0, 0, 0, END_MARKER]]);
    assert_eq!((demo.tics(), demo.header().viewer()), (1, 2));
    assert_eq!(demo.input(0).map(|command| command.forward), [1, 0, 2, 0]);
    assert_eq!(demo.input(0)[0].turn, 0x1234);
}

#[test]
fn a_demo_that_was_cut_off_is_completed_by_a_footer() {
    let mut demo = demo(&[&SOLO, &[1, 2, 3, 4, 5, 6]]);
    assert!(!demo.has_end_marker());
    demo.footer_mut().set_lump(OURS, b"x");
    assert!(demo.to_bytes().starts_with(&[&SOLO[..], &[1, 2, 3, 4, END_MARKER], b"PWAD"].concat()));
}

#[test]
fn recording_rounds_the_turn_and_never_writes_the_marker() {
    let mut demo = Demo::new(Header::new(Options::default(), Version::V1_9));
    let played = demo.push(&[Command { forward: -128, side: 0, turn: 384, buttons: 0 }; 4]);
    assert_eq!((played[0].forward, played[0].turn, played[1]), (-127, 512, Command::default()));
    assert_eq!(Demo::parse(&demo.to_bytes()).unwrap(), demo);
}

#[test]
fn other_kinds_of_demo_are_refused_by_name() {
    let running =
        |size: usize| [&[50, 0, 1, 0, 0, 0][..size].repeat(36)[..], &[END_MARKER]].concat();
    let cases: [(&[&[u8]], &str); 14] = [
        (&[&[2, 1, 1, 1, 0, 0, 0], &running(4)], "Doom 1.2"),
        (&[&[2, 1, 1, 1, 0, 0, 0], &running(6)], "Heretic"),
        (&[&[2, 1, 13, 1, 0], &[0; 14], &running(6)], "Hexen"),
        (&[&[2, 1, 1, 1, 2], &[0; 14], &running(6)], "Hexen"),
        (&[&[2, 1, 1, 1, 0], &[0; 14], &running(6)], "Heretic and Hexen"),
        (&[&[110], &SOLO[1..]], "TASDoom"),
        (&[b"\xca\x1dBoom\xe6"], "Boom"),
        (&[b"\xcb\x1dBoom\xe6"], "LxDoom"),
        (&[b"\xcb\x1dMBF\xe6"], "MBF"),
        (&[b"\xd6\x1dMBF\xe6"], "PrBoom"),
        (&[b"\xdd\x1dMBF\xe6"], "MBF21"),
        (&[b"\xff\x1dDSDA\xe6"], "dsda-doom extended"),
        (&[b"\xffPR+UM\0"], "PrBoom+ UMAPINFO"),
        (&[b"FORM\0\0\0\0ZDEM"], "ZDoom"),
    ];
    for (parts, name) in cases {
        let message = refusal(parts);
        assert!(message.starts_with(&format!("{name} demos are not")), "{name}: {message}");
    }
}

#[test]
fn text_that_starts_like_a_version_is_not_a_demo() {
    assert!(refusal(&[b"my notes on this run\n"]).starts_with("not a demo"));
    assert!(refusal(&[&[0; 64]]).starts_with("not a demo"));
}

#[test]
fn a_footer_names_the_port_and_the_data() {
    let line = r#"-iwad "C:\Doom\DOOM2.WAD" -file "my map.wad" "../-b.wad" -complevel 4 -solo-net -spechit 0x10 -set a=0 "#;
    let wad = WadBuilder::default().lump("PORTNAME", "Port 1.0").lump("CMDLINE", line).pwad();
    let demo = demo(&[&SOLO, &[END_MARKER], &wad]);
    let launch = demo.footer().launch();
    let tidy = r#"-iwad "DOOM2.WAD" -file "my map.wad" "-b.wad" -complevel 4 -solo-net -spechit 16 -set a=0"#;
    assert_eq!(launch.to_string(), tidy);
    assert_eq!(Launch::parse(tidy), launch);
    assert_eq!(demo.footer().port().unwrap(), "Port 1.0");
    assert!(demo.options().solo_net);
}

#[test]
fn a_text_footer_is_read_and_kept() {
    let text = b"\nWoof 10.5.1\n-iwad \"doom.wad\" -complevel vanilla -gameversion ultimate\n";
    let mut footer = Footer::parse(text);
    footer.set_lump(OURS, b"x");
    assert!(footer.as_bytes().starts_with(text));
    assert_eq!(footer.port().unwrap(), "Woof 10.5.1");
    assert_eq!(footer.launch().complevel, Some(3));
}

#[test]
fn replacing_a_lump_keeps_the_others_and_does_not_grow() {
    let wad = WadBuilder::default().lump("OURS", "old").lump("", "\n").lump("THEIRS", "abc").pwad();
    let mut footer = Footer::parse(&[b"before", &wad[..], b"after"].concat());
    footer.set_lump(OURS, b"one");
    let once = footer.clone();
    footer.set_lump(OURS, b"one");
    assert_eq!(footer, once);
    assert_eq!(footer.lump(Name::new("THEIRS")).unwrap(), b"abc");
    assert_eq!(footer.lump(Name::new("")).unwrap(), b"\n");
    assert!(footer.as_bytes().starts_with(b"before") && footer.as_bytes().ends_with(b"after"));
}

#[test]
fn a_footer_cut_anywhere_is_damaged() {
    let wad = WadBuilder::default().lump("OURS", "seal").pwad();
    assert!((4..wad.len()).all(|length| Footer::parse(&wad[..length]).is_damaged()));
    assert!(!Footer::parse(b"Played on the PWAD hr.wad, by me").is_damaged());
}

#[test]
fn game_time_is_rounded_to_hundredths() {
    let shown = [0, 34, 487, 35 * 3600].map(|tics| GameTime(tics).to_string());
    assert_eq!(shown, ["0:00.00", "0:00.97", "0:13.91", "60:00.00"]);
}

/// A demo with a footer, with some bytes changed and perhaps cut short.
fn damaged_file() -> impl Strategy<Value = Vec<u8>> {
    let wad = WadBuilder::default().lump("CMDLINE", "-iwad a").lump("OURS", "x\n").pwad();
    let whole = [&PAIR[..], &[1; 15], &[END_MARKER], b"text", &wad].concat();
    let edits = prop::collection::vec((0..whole.len(), prop_oneof![0..24u8, any::<u8>()]), 0..4);
    (edits, 0..whole.len() * 3).prop_map(move |(edits, length)| {
        let mut file = whole.clone();
        edits.into_iter().for_each(|(index, byte)| file[index] = byte);
        file.truncate(length);
        file
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_is_read_is_written_back_and_takes_a_lump(file in damaged_file()) {
        if let Ok(mut demo) = Demo::parse(&file) {
            prop_assert_eq!(demo.to_bytes(), file);
            prop_assert_eq!(&Demo::from_text(demo.to_text().as_bytes()).unwrap(), &demo);
            let before = (demo.input_bytes().to_vec(), demo.footer().launch());
            demo.footer_mut().set_lump(OURS, b"new");
            let again = Demo::parse(&demo.to_bytes()).unwrap();
            prop_assert_eq!(again.footer().lump(OURS), Some(&b"new"[..]));
            prop_assert_eq!((again.input_bytes().to_vec(), again.footer().launch()), before);
        }
    }
}

//! A demo's text form, and the two forms of another engine's trace.

use std::sync::LazyLock;

use tictape::doom::audit::diff::{Comparison, against_trace};
use tictape::doom::demo::Demo;
use tictape::doom::game::{Game, trace};

use crate::Outcome;
use crate::arena::SHORT_LEVELS;

const MOST_REWRITTEN_TICS: usize = 2000;
const STATE_TIC: usize = 1;

static TRACED: LazyLock<Demo> =
    LazyLock::new(|| Demo::from_text(b"tictape demo 1\nskill 4\nmap 1\n9 MF50").unwrap());

/// Each reader has its turn, since any text may be given to any of them.
pub fn run(input: &[u8]) -> Outcome {
    let outcomes = [text_form(input), compare(input, None), compare(input, Some(STATE_TIC))];
    outcomes.into_iter().reduce(Result::or).unwrap()
}

fn text_form(input: &[u8]) -> Outcome {
    let demo = Demo::from_text(input)?;
    if demo.tics() <= MOST_REWRITTEN_TICS {
        assert_eq!(Demo::parse(&demo.to_bytes()).as_ref(), Ok(&demo));
        assert_eq!(Demo::from_text(demo.to_text().as_bytes()), Ok(demo));
    }
    Ok(())
}

fn compare(input: &[u8], only: Option<usize>) -> Outcome {
    match against_trace((&TRACED, &SHORT_LEVELS), input, only)? {
        Comparison::Differs(found) => {
            let objects = found.iter().flat_map(|divergence| &divergence.objects);
            Err(objects.map(ToString::to_string).collect::<String>().into())
        }
        _ => Ok(()),
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut game = Game::new(SHORT_LEVELS.content.clone(), TRACED.options()).unwrap();
    let (mut lines, mut state) = (format!("#{}\n", trace::COLUMNS.join("\t")), String::new());
    for input in TRACED.inputs() {
        game.play(&input).unwrap();
        lines += &format!("{}\n", trace::Line::of(&game));
        if game.tic() == STATE_TIC {
            state += &records("player", trace::players(&game));
            state += &records("actor", trace::actors(&game).enumerate());
            state += &records("sector", trace::sectors(&game).enumerate());
        }
    }
    let odd = b"\x6f\x04\x01\x01\x02\x01\x01\x01\x01\x01\x01\0\0\
        \x32\xd8\x01\x02\x17\xce\x28\xff\xfe\x81\x01\0\0\0\x86\0\0\0\0\x43\x07";
    let demos = crate::demo::seeds().into_iter().chain([odd.to_vec()]);
    let texts = demos.filter_map(|bytes| Some(Demo::parse(&bytes).ok()?.to_text()));
    let utf16 = "\u{feff}tictape demo 1\r\nskill 1\r\nmap 1\r\n1 MF1".encode_utf16();
    let utf16 = utf16.flat_map(u16::to_le_bytes).collect();
    texts.chain([lines, state]).map(String::into_bytes).chain([utf16]).collect()
}

fn records<const N: usize>(kind: &str, all: impl Iterator<Item = (usize, [i32; N])>) -> String {
    let cells = |fields: [i32; N]| fields.map(|field| field.to_string()).join("\t");
    all.map(|(index, fields)| format!("{kind}\t{index}\t{}\n", cells(fields))).collect()
}

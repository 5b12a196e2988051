//! A demo with its footer and seal, or a recording in the library's own form.

use std::sync::LazyLock;

use tictape::doom::audit::{self, Checks, Seal, Verdict};
use tictape::doom::demo::Demo;
use tictape::doom::report::{Info, Run, dsda};
use tictape::doom::setup::{DataOptions, Loader};
use tictape::doom::wad::{Name, Source};
use tictape::replay::Playhead;

use crate::arena::SHORT_LEVELS;
use crate::play::Screen;
use crate::{Outcome, recording};

const SEAL: Name = Name::new("TICTAPE");
const MOST_PLAYED_TICS: usize = 300;

/// Fails before it looks for any file that a footer names.
static NO_DATA: LazyLock<Loader> = LazyLock::new(|| {
    Loader::new(DataOptions { iwad: Some("/no/such.wad".into()), ..DataOptions::default() })
});

pub fn run(input: &[u8]) -> Outcome {
    if input.starts_with(recording::MAGIC) {
        return recording::run(input);
    }
    let mut demo = Demo::parse(input)?;
    assert_eq!(demo.to_bytes(), input);
    assert_eq!(Demo::from_text(demo.to_text().as_bytes()).as_ref(), Ok(&demo));
    mend_checksum(&mut demo);
    Info::gather(&demo, &Source::file("run.lmp"), &NO_DATA);
    if demo.tics() > MOST_PLAYED_TICS {
        return Err("too long to play".into());
    }
    if Seal::of(&demo)?.is_some() {
        watch_from_the_end(&demo)?;
        let report = audit::verify(&demo, &SHORT_LEVELS, &Checks::default())?;
        if let Verdict::Desync(desync) = report.verdict {
            return Err(format!("{}: {}", desync.at, desync.cause).into());
        }
        return Ok(());
    }
    let run = Run::replay(&demo, SHORT_LEVELS.content.clone(), None).map_err(|(_, cause)| cause)?;
    dsda::levelstat(&run.levels);
    let seal = audit::seal(&mut demo, &SHORT_LEVELS)?;
    let reread = Demo::parse(&demo.to_bytes()).unwrap();
    assert!(seal.covers(&reread));
    assert_eq!(Seal::of(&reread).unwrap(), Some(seal));
    Ok(())
}

/// Lets a changed seal get as far as its decoder.
fn mend_checksum(demo: &mut Demo) {
    if let Some((guarded, _)) = demo.footer().lump(SEAL).and_then(<[u8]>::split_last_chunk::<4>) {
        let mended = [guarded, &crc32fast::hash(guarded).to_le_bytes()].concat();
        demo.footer_mut().set_lump(SEAL, &mended);
    }
}

/// A seek starts from what the seal says is carried into the level.
fn watch_from_the_end(demo: &Demo) -> Outcome {
    let mut playhead = Playhead::new(audit::tape(demo.clone(), &SHORT_LEVELS)?);
    playhead.seek(demo.tics().saturating_sub(20));
    let (mut game, mut screen) =
        (playhead.game().clone(), Screen::new(SHORT_LEVELS.content.clone()));
    demo.inputs().skip(playhead.tic()).try_for_each(|input| screen.play(&mut game, &input))
}

pub fn seeds() -> Vec<Vec<u8>> {
    let two_levels = format!("12 MF50\n{}8 MB25 fire", "3 MB25\n3 MB25 fire\n".repeat(9));
    let foreign = "lump PORTNAME 'Port 1.0'\nlump FEATURES '0x01-0123456789abcdef0123456789abcdef'\n\
        lump CMDLINE '-iwad \"a.wad\" -file b/c.wad -deh d.deh -cl 2 -solo-net -spechit 0x10 -turbo 9'";
    let demo = |lines: &str| {
        Demo::from_text(format!("tictape demo 1\nskill 4\n{lines}").as_bytes()).unwrap()
    };
    let mut seeds = recording::seeds();
    for mut demo in [
        demo(&format!("map 1\n{two_levels}")),
        demo(&format!("map 6\n{two_levels}")),
        demo("map 30\nplayers yes yes no no\n9 MF50 fire | SL40 use\n1 pause | TL3"),
    ] {
        seeds.push(demo.to_bytes());
        audit::seal(&mut demo, &SHORT_LEVELS).unwrap();
        seeds.push(demo.to_bytes());
    }
    seeds.push(demo(&format!("map 1\n{two_levels}\n{foreign}")).to_bytes());
    let plain = demo("map 1\n2 MF50").to_bytes();
    for text in ["\nPort 1.0\n-iwad a.wad -gameversion 1.9\n", "*CNDM#a#2.0#"] {
        seeds.push([&plain, text.as_bytes()].concat());
    }
    seeds
}

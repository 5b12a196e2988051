//! The font, the screens between levels, and the menus that other engines ask for.

use mapkit::Wad;

use crate::art::canvas::Canvas;
use crate::art::font::Pen;
use crate::art::palette::Ramp::*;
use crate::art::shape::{Shape, band, cog, disc, slab};
use crate::art::{noise, xy};
use crate::levels::LEVELS;
use crate::sky::{SUN_COLUMN, sky};

const SMALL: Pen = Pen::fine(Sand.at(92)).edged(true);
const HEADING: Pen = Pen::bold(1.5, Sand.at(92));
const FIGURE: Pen = Pen::bold(1.5, Fire.at(76));

/// Lumps that are only words, as `NAME=TEXT`.
const HEADINGS: &str = "WIF=FINISHED,WIENTER=ENTERING,WIOSTK=KILLS,WIOSTI=ITEMS,WISCRT2=SECRETS,\
    WITIME=TIME,WIPAR=PAR,WISUCKS=AGES,WIMSTT=TOTAL,M_PAUSE=PAUSED,M_NGAME=NEW GAME,\
    M_NEWG=NEW GAME,M_OPTION=OPTIONS,M_OPTTTL=OPTIONS,M_LOADG=LOAD,M_SAVEG=SAVE,M_QUITG=QUIT,\
    M_RDTHIS=HELP,M_EPISOD=EPISODE,M_SKILL=HOW TIGHTLY WOUND?,M_JKILL=SLACK,M_ROUGH=EASY,\
    M_HURT=STEADY,M_ULTRA=TAUT,M_NMARE=NIGHTMARE,M_ENDGAM=END GAME,M_MESSG=MESSAGES,M_MSGON=ON,\
    M_MSGOFF=OFF,M_DETAIL=DETAIL,M_GDHIGH=HIGH,M_GDLOW=LOW,M_SCRNSZ=SCREEN SIZE,\
    M_MSENS=MOUSE SPEED,M_SVOL=VOLUME,M_SFXVOL=SOUNDS,M_MUSVOL=MUSIC";
const LABELS: &str = "WIOSTS=SECRET,WIFRGS=FRAGS,WIKILRS=BY,WIVCTMS=VICTIMS,WIBP1=P1,WIBP2=P2,\
    WIBP3=P3,WIBP4=P4,STDISK=*,STCDROM=*,M_THERML=[,M_THERMM==,M_THERMR=],M_THERMO=#,M_LSLEFT=[,\
    M_LSCNTR= ,M_LSRGHT=]";
const FIGURES: &str = "WIPCNT=%,WIMINUS=-,WICOLON=:";

pub fn add(wad: &mut Wad) {
    let mut add = |name: &str, canvas: &Canvas| _ = wad.lump(name, canvas.picture());
    for character in '!'..='_' {
        let letter = SMALL.write(&character.to_string());
        // Neighbours share a column of their dark edges.
        let letter = letter.part(1, 0, letter.width - 1, letter.height).with_origin(0, 0);
        add(&format!("STCFN{:03}", u32::from(character)), &letter);
    }
    for (pen, list) in [(HEADING, HEADINGS), (SMALL, LABELS), (FIGURE, FIGURES)] {
        for (name, text) in list.split(',').filter_map(|entry| entry.split_once('=')) {
            add(name, &pen.write(text));
        }
    }
    for digit in 0..10 {
        add(&format!("WINUM{digit}"), &FIGURE.write(&digit.to_string()));
    }
    for number in 0..32 {
        let (title, _) = LEVELS[number.min(LEVELS.len() - 1)];
        add(&format!("CWILV{number:02}"), &FIGURE.write(title));
    }
    for (name, phase) in [("M_SKULL1", 0.0), ("M_SKULL2", 0.5)] {
        let pointer = cog(7, 8, phase).without(disc(0, 0, 3)).upright_at(xy(10, 11));
        add(name, &Canvas::clear(20, 19).emboss(pointer, Brass.at(78)));
    }
    for edge in ["T", "B", "L", "R", "TL", "TR", "BL", "BR"] {
        add(&format!("BRDR_{edge}"), &Canvas::filled(8, 8, Slate.at(12)));
    }
    let title = Pen::bold(3.0, Fire.at(82)).write("THE LONG DUSK");
    add("M_DOOM", &title.clone().with_origin(title.width / 2 - 66, -20));
    let backdrop = seascape().map(|_, old| old.map(|color| color.lighter(-color.tone * 0.4)));
    for name in ["INTERPIC", "TITLEPIC", "CREDIT", "HELP", "BOSSBACK"] {
        add(name, &backdrop);
    }

    // Engines that idle at the title screen play these: some seconds of each level's first view.
    for level in 1..=3 {
        let header = [109, 2, 1, level, 0, 0, 0, 1, 0, 1, 0, 0, 0];
        wad.lump(&format!("DEMO{level}"), [&header[..], &[0; 4 * 175], &[0x80]].concat());
    }
    wad.lump("ENDOOM", [b' ', 7].repeat(80 * 25));
}

fn seascape() -> Canvas {
    let view = sky().part(SUN_COLUMN - 60, 0, 320, 128).with_origin(0, 0);
    Canvas::filled(320, 200, Dusk.at(4))
        .stamp(&view, 0, 48)
        .paint(band(174, 201), |point| {
            Dusk.at(47).lighter(0.05 * noise(point, xy(16, 1), 320.0) - (point.y - 174.0) / 90.0)
        })
        .fill(slab(0, 0, 320, 200).outline(4), Brass.at(55))
}

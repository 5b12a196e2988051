//! The story, the pictures that end Doom's episodes, and Doom II's parade of monsters.

use crate::doom::game::{Ending, Game};
use crate::doom::render::art::UNSHADED;
use crate::doom::render::automap::final_doom_letter;
use crate::doom::render::painter::{Painter, SCREEN_WIDTH};
use crate::doom::rules::{Edition, Kind, Rules, SECOND, StateId};
use crate::doom::wad::Name;

const TICS_BEFORE_TEXT: usize = 10;
const TICS_PER_LETTER: usize = 3;
const TICS_AFTER_TEXT: usize = 250;

/// More lines than this are off the screen.
const MOST_LINES: usize = 18;

/// The flat behind the text of each of Doom's episodes.
const EPISODE_FLATS: [&str; 4] = ["FLOOR4_8", "SFLR6_1", "MFLR8_4", "MFLR8_3"];

/// Doom II's texts in order: the map before each, its flat, and our words where the data has none.
const CHAPTERS: [(u8, &str, &str); 6] = [
    (6, "SLIME16", "Six levels are behind you."),
    (11, "RROCK14", "Eleven levels are behind you."),
    (20, "RROCK07", "Twenty levels are behind you."),
    (30, "RROCK17", "The last level is behind you."),
    (15, "RROCK13", "You have found a secret level."),
    (31, "RROCK19", "You have found a second secret level."),
];

/// The parade, with each one's name in a patch's `[STRINGS]` section.
const CAST: [(Kind, &str); 17] = [
    (Kind::ZOMBIEMAN, "CC_ZOMBIE"),
    (Kind::SHOTGUN_GUY, "CC_SHOTGUN"),
    (Kind::CHAINGUNNER, "CC_HEAVY"),
    (Kind::IMP, "CC_IMP"),
    (Kind::DEMON, "CC_DEMON"),
    (Kind::LOST_SOUL, "CC_LOST"),
    (Kind::CACODEMON, "CC_CACO"),
    (Kind::KNIGHT, "CC_HELL"),
    (Kind::BARON, "CC_BARON"),
    (Kind::ARACHNOTRON, "CC_ARACH"),
    (Kind::PAIN_ELEMENTAL, "CC_PAIN"),
    (Kind::REVENANT, "CC_REVEN"),
    (Kind::MANCUBUS, "CC_MANCU"),
    (Kind::ARCH_VILE, "CC_ARCH"),
    (Kind::MASTERMIND, "CC_SPIDER"),
    (Kind::CYBERDEMON, "CC_CYBER"),
    (Kind::PLAYER, "CC_HERO"),
];

pub fn draw(painter: &mut Painter, game: &Game, ending: &Ending) {
    let (tics, episode) = (ending.tics as usize, game.map_id().episode);
    if ending.cast {
        return draw_cast(painter, game.rules(), tics);
    }
    let (flat, text) = story(game);
    let text_tics = text.chars().count() * TICS_PER_LETTER + TICS_AFTER_TEXT;
    match (episode, tics.checked_sub(text_tics)) {
        (0, _) | (_, None) => draw_text(painter, flat, text, tics),
        (1, _) if game.rules().edition == Edition::Ultimate => painter.backdrop("CREDIT"),
        (1, _) => painter.backdrop("HELP2"),
        (2, _) => painter.backdrop("VICTORY2"),
        (3, Some(tics)) => draw_panorama(painter, tics),
        _ => painter.backdrop("ENDPIC"),
    }
}

/// The flat and the words that follow the game's map.
fn story(game: &Game) -> (Name, &str) {
    let (map, rules) = (game.map_id(), game.rules());
    let (flat_key, text_key, flat, text) = if map.episode == 0 {
        let chapter = CHAPTERS.iter().position(|chapter| chapter.0 == map.number).unwrap_or(0);
        let (letter, (_, flat, text)) = (final_doom_letter(game).unwrap_or("C"), CHAPTERS[chapter]);
        (format!("BGFLAT{:02}", map.number), format!("{letter}{}TEXT", chapter + 1), flat, text)
    } else {
        let (episode, text) = (map.episode, "The episode is behind you.");
        let flat = EPISODE_FLATS[usize::from(episode - 1) % EPISODE_FLATS.len()];
        (format!("BGFLATE{episode}"), format!("E{episode}TEXT"), flat, text)
    };
    let patched = |key: &str, otherwise| rules.patched_text(key).unwrap_or(otherwise);
    (Name::new(patched(&flat_key, flat)), patched(&text_key, text))
}

fn draw_text(painter: &mut Painter, flat: Name, text: &str, tics: usize) {
    painter.tile(flat, 0..painter.frame.height());
    let letters = tics.saturating_sub(TICS_BEFORE_TEXT) / TICS_PER_LETTER;
    let typed = text.char_indices().nth(letters).map_or(text, |(end, _)| &text[..end]);
    for (line, row) in typed.lines().take(MOST_LINES).zip(0..) {
        painter.text(line, 10, 10 + 11 * row);
    }
}

/// The third episode's two pictures slide by, and its last words are stamped on.
fn draw_panorama(painter: &mut Painter, tics: usize) {
    let slid = (tics.saturating_sub(230) / 2).min(SCREEN_WIDTH as usize) as i32;
    painter.clear();
    painter.lump("PFUB2", slid - SCREEN_WIDTH, 0);
    painter.lump("PFUB1", slid, 0);
    let (width, black) = (painter.frame.width(), painter.art.colors.black);
    for x in 0..painter.layout.left.round() as usize {
        painter.frame.column(x).fill(black);
        painter.frame.column(width - 1 - x).fill(black);
    }
    if tics >= 1130 {
        painter.lump(&format!("END{}", (tics.saturating_sub(1180) / 5).min(6)), 108, 68);
    }
}

/// Each walks, attacks and dies in turn. The game keeps no count of presses here, so time leads.
fn draw_cast(painter: &mut Painter, rules: &Rules, tics: usize) {
    const ACT_TICS: usize = 2 * SECOND as usize;
    painter.backdrop("BOSSBACK");
    let (kind, mnemonic) = CAST[tics / (3 * ACT_TICS) % CAST.len()];
    let traits = &rules[kind];
    let attack = [traits.missile_state, traits.melee_state].into_iter().find(|id| id.exists());
    let acts = [traits.see_state, attack.unwrap_or(traits.see_state), traits.death_state];
    let state = state_after(rules, acts[tics / ACT_TICS % 3], tics % ACT_TICS);
    if let Some((picture, mirrored)) = painter.art.sprite(&rules[state], 0) {
        let place = painter.place(&picture, [160.0, 170.0], mirrored);
        painter.paste(&picture, &place, painter.frame.height(), &UNSHADED);
    }
    painter.centred_text(rules.patched_text(mnemonic).unwrap_or(traits.name), 180);
}

/// Follows states by their times alone, and stops at the last.
fn state_after(rules: &Rules, mut id: StateId, mut tics: usize) -> StateId {
    while let Ok(length) = usize::try_from(rules[id].tics)
        && let Some(left) = tics.checked_sub(length.max(1))
        && rules[id].next.exists()
    {
        (id, tics) = (rules[id].next, left);
    }
    id
}

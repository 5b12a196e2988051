//! Generates *The Long Dusk*, the game that is built into tictape.
//!
//! Everything is made here from shapes and numbers: pictures are painted or rendered from simple
//! solids, and sounds are synthesised. Recordings depend on the maps and rules, so those of a
//! released game never change.

mod art;
mod flats;
mod interface;
mod levels;
mod sky;
mod sounds;
mod sprites;
mod status_bar;
mod walls;

use mapkit::Wad;

/// The copy that tictape embeds.
pub const EMBEDDED_FILE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../src/doom/setup/builtin.wad");

/// The whole IWAD.
pub fn generate() -> Vec<u8> {
    let mut wad = Wad::iwad();
    wad.lump("PLAYPAL", art::palette::palettes()).lump("COLORMAP", art::palette::light_tables());
    wad.lump("DEHACKED", include_str!("text.deh"));
    levels::add(&mut wad);
    sounds::add(&mut wad);
    interface::add(&mut wad);
    status_bar::add(&mut wad);
    walls::add(&mut wad);
    sprites::add(&mut wad);
    flats::add(&mut wad);
    wad.bytes()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_embedded_game_is_what_the_generator_makes() {
        let generated = super::generate();
        assert!(generated.len() < 2_000_000, "{} bytes", generated.len());
        assert!(
            generated == std::fs::read(super::EMBEDDED_FILE).unwrap(),
            "run `cargo run -p builtin-game --example generate`"
        );
    }
}

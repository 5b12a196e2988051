//! The configuration file.

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::keys::{Action, Bindings, Button, Control, Trigger};

const DEFAULTS: &str = include_str!("defaults.toml");

const MOST_BYTES: u64 = 1 << 20;

/// The narrowest and the widest window.
pub const WIDTHS: RangeInclusive<u32> = 320..=16_384;
/// The lowest and the tallest window.
pub const HEIGHTS: RangeInclusive<u32> = 200..=16_384;

/// Why the configuration cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause} (`tictape play --config none --print-config` shows a good file)", path.display())]
pub struct ConfigError {
    path: PathBuf,
    cause: String,
}

/// The player's settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Config {
    pub width: u32,
    pub height: u32,
    pub full_screen: bool,
    pub volume: u32,
    pub mouse_speed: f64,
    pub always_run: bool,
    pub controls: Bindings<Control, Button>,
    pub keys: Bindings<Action, Trigger>,
}

/// What a file changes.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Changes {
    width: Option<u32>,
    height: Option<u32>,
    full_screen: Option<bool>,
    volume: Option<u32>,
    mouse_speed: Option<f64>,
    always_run: Option<bool>,
    controls: Option<Bindings<Control, Button>>,
    keys: Option<Bindings<Action, Trigger>>,
}

impl Default for Config {
    fn default() -> Self {
        toml::from_str(DEFAULTS).expect("the defaults are well formed")
    }
}

impl Config {
    /// Where the file is sought.
    pub fn usual_path() -> Option<PathBuf> {
        Some(
            etcetera::choose_base_strategy().ok()?.config_dir().join("tictape").join("player.toml"),
        )
    }

    /// The file in the usual place, or the defaults if there is none.
    pub fn usual() -> Result<Self, ConfigError> {
        Self::usual_path()
            .filter(|path| path.exists())
            .map_or(Ok(Self::default()), |path| Self::read(&path))
    }

    /// The defaults, with the changes that a file makes.
    pub fn read(path: &Path) -> Result<Self, ConfigError> {
        let mut bytes = Vec::new();
        let read =
            fs::File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        let parsed = match read {
            Ok(length) if length as u64 > MOST_BYTES => Err("it is over 1 MB long".into()),
            Ok(_) => Self::parse(&encoding_rs::UTF_8.decode(&bytes).0),
            Err(cause) => Err(format!("cannot read it: {cause}")),
        };
        parsed.map_err(|cause| ConfigError { path: path.to_owned(), cause })
    }

    fn parse(text: &str) -> Result<Self, String> {
        // What is copied from a web page has no-break spaces.
        let text = text.replace('\u{a0}', " ");
        let changes: Changes = toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            format!("line {}: {}", before.matches('\n').count() + 1, error.message())
        })?;
        let Self {
            width,
            height,
            full_screen,
            volume,
            mouse_speed,
            always_run,
            mut controls,
            mut keys,
        } = Self::default();
        changes.controls.map(|chosen| controls.rebind(chosen)).transpose()?;
        changes.keys.map(|chosen| keys.rebind(chosen)).transpose()?;
        Ok(Self {
            width: within("width", changes.width.unwrap_or(width), WIDTHS)?,
            height: within("height", changes.height.unwrap_or(height), HEIGHTS)?,
            full_screen: changes.full_screen.unwrap_or(full_screen),
            volume: within("volume", changes.volume.unwrap_or(volume), 0..=100)?,
            mouse_speed: within(
                "mouse_speed",
                changes.mouse_speed.unwrap_or(mouse_speed),
                0.0..=100.0,
            )?,
            always_run: changes.always_run.unwrap_or(always_run),
            controls,
            keys,
        })
    }

    /// The settings as a file that gives them.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("settings are tables of plain values")
    }
}

/// The value, or what is wrong with it.
pub fn within<T: PartialOrd + fmt::Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(format!("{name} is {value}, and must be from {} to {}", range.start(), range.end()))
}

#[cfg(test)]
mod tests {
    use sdl2::keyboard::Scancode;

    use super::super::keys::Modifier;
    use super::*;

    #[test]
    fn printed_settings_read_back_the_same() {
        let config =
            Config::parse("volume =\u{a0}5\nmouse_speed = 2\nkeys.quit = 'ctrl + w'").unwrap();
        assert_eq!((config.volume, config.mouse_speed, config.width), (5, 2.0, 1024));
        let chord = Trigger::Press(Some(Modifier::Ctrl), Button::Key(Scancode::W));
        assert_eq!(config.keys.job(chord), Some(Action::Quit));
        assert_eq!(Config::parse(&config.to_toml()), Ok(config));
        assert_eq!(Config::parse(DEFAULTS), Ok(Config::default()));
    }

    #[test]
    fn a_chosen_key_stops_doing_what_it_did() {
        let controls = Config::parse("[controls]\nforward = 'e'").unwrap().controls;
        assert_eq!(controls.job(Button::Key(Scancode::E)), Some(Control::Forward));
        assert_eq!(controls.job(Button::Key(Scancode::W)), None);
        assert_eq!(controls.label(Control::Use), "Space");
    }

    #[test]
    fn mistakes_are_named() {
        for (text, said) in [
            ("\nvolumee = 3", "line 2: unknown field `volumee`"),
            ("volume = 101", "volume is 101, and must be from 0 to 100"),
            ("mouse_speed = nan", "mouse_speed is NaN"),
            ("width = 0", "width is 0"),
            ("[keys]\njump = 'J'", "line 2: unknown variant `jump`"),
            ("[keys]\npause = ['P', 'Spase']", "line 2: no key is called \"Spase\""),
            ("keys.pause = 'AudioRewind'", "no key is called"),
            ("keys.pause = ''", "no key is called"),
            ("[controls]\nweapon_1 = 1", "a key's name in quotes"),
            ("[keys]\npause = 'P'\nquit = 'p'", "the key P is given two jobs"),
        ] {
            let error = Config::parse(text).unwrap_err();
            assert!(error.contains(said), "{error}");
        }
    }
}

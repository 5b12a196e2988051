//! What keys can do, and which does what.

use std::collections::BTreeMap;
use std::fmt;

use sdl2::keyboard::Scancode;
use serde::{Deserialize, Serialize};

/// Something that steers the player or the free camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Forward,
    Back,
    StrafeLeft,
    StrafeRight,
    TurnLeft,
    TurnRight,
    Strafe,
    Run,
    Fire,
    Use,
    NextWeapon,
    PreviousWeapon,
    #[serde(rename = "weapon_1")]
    Weapon1,
    #[serde(rename = "weapon_2")]
    Weapon2,
    #[serde(rename = "weapon_3")]
    Weapon3,
    #[serde(rename = "weapon_4")]
    Weapon4,
    #[serde(rename = "weapon_5")]
    Weapon5,
    #[serde(rename = "weapon_6")]
    Weapon6,
    #[serde(rename = "weapon_7")]
    Weapon7,
    Rise,
    Sink,
}

impl Control {
    pub const WEAPONS: [Self; 7] = {
        use Control::*;
        [Weapon1, Weapon2, Weapon3, Weapon4, Weapon5, Weapon6, Weapon7]
    };

    pub fn steers_camera(self) -> bool {
        self <= Self::Run || self >= Self::Rise
    }
}

/// A command to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Pause,
    Slower,
    Faster,
    NormalSpeed,
    Reverse,
    StepBack,
    StepForward,
    JumpBack,
    JumpForward,
    LeapBack,
    LeapForward,
    PreviousLevel,
    NextLevel,
    Start,
    End,
    Loop,
    TakeOver,
    NextPlayer,
    FreeCamera,
    Automap,
    ZoomOut,
    ZoomIn,
    Statistics,
    Inputs,
    Meter,
    Quieter,
    Louder,
    Mute,
    FullScreen,
    Help,
    Escape,
    Quit,
}

impl Action {
    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        (Self::StepBack..=Self::NextLevel).contains(&self)
            || matches!(self, Self::ZoomOut | Self::ZoomIn | Self::Quieter | Self::Louder)
    }
}

/// Anything that can be pressed. The wheel's two are let go at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Key(Scancode),
    /// From 1: left, middle, right, back, forward.
    Mouse(u8),
    WheelUp,
    WheelDown,
}

impl Button {
    pub const LEFT_CLICK: Self = Self::Mouse(1);

    /// The mouse's names, and common names of keys that SDL calls something else.
    const NAMES: [(&str, Self); 14] = [
        ("Mouse Left", Self::LEFT_CLICK),
        ("Mouse Middle", Self::Mouse(2)),
        ("Mouse Right", Self::Mouse(3)),
        ("Mouse Back", Self::Mouse(4)),
        ("Mouse Forward", Self::Mouse(5)),
        ("Wheel Up", Self::WheelUp),
        ("Wheel Down", Self::WheelDown),
        ("Enter", Self::Key(Scancode::Return)),
        ("Esc", Self::Key(Scancode::Escape)),
        ("Page Up", Self::Key(Scancode::PageUp)),
        ("Page Down", Self::Key(Scancode::PageDown)),
        ("Shift", Self::Key(Scancode::LShift)),
        ("Ctrl", Self::Key(Scancode::LCtrl)),
        ("Alt", Self::Key(Scancode::LAlt)),
    ];
}

/// `Scancode::from_name` panics on the keys that SDL has and the crate lacks, such as AudioRewind.
pub fn key_named(name: &str) -> Option<Scancode> {
    let mut keys = (0..Scancode::Num as i32).filter_map(Scancode::from_i32);
    keys.find(|key| !name.is_empty() && key.name().eq_ignore_ascii_case(name))
}

impl Named for Button {
    fn parse(name: &str) -> Result<Self, String> {
        let ours = Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        (ours.map(|(_, button)| *button).or_else(|| key_named(name).map(Self::Key))).ok_or_else(
            || format!("no key is called {name:?}; write W, F5, Space, Left Ctrl or Mouse Left"),
        )
    }
}

impl fmt::Display for Button {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Key(key) => key.name(),
            _ => Self::NAMES.iter().find(|(_, button)| button == self).map_or("", |known| known.0),
        })
    }
}

/// A key that changes what another does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Shift,
    Ctrl,
    Alt,
}

/// What sets an action off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Press(Option<Modifier>, Button),
    /// Punctuation, however the keyboard's layout has it typed.
    Typed(char),
}

impl Named for Trigger {
    fn parse(name: &str) -> Result<Self, String> {
        if let [byte] = name.as_bytes()
            && byte.is_ascii_punctuation()
        {
            return Ok(Self::Typed(char::from(*byte)));
        }
        let modified = name.split_once('+').and_then(|(first, rest)| {
            let is_named = |it: &Modifier| format!("{it:?}").eq_ignore_ascii_case(first.trim());
            let modifier =
                [Modifier::Shift, Modifier::Ctrl, Modifier::Alt].into_iter().find(is_named);
            Some((modifier?, rest.trim()))
        });
        let (modifier, button) = modified.unzip();
        Ok(Self::Press(modifier, Button::parse(button.unwrap_or(name))?))
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Press(None, button) => write!(out, "{button}"),
            Self::Press(Some(modifier), button) => write!(out, "{modifier:?}+{button}"),
            Self::Typed(character) => write!(out, "{character}"),
        }
    }
}

/// A key as the configuration file names it.
pub trait Named: Sized + Copy + PartialEq + fmt::Display {
    fn parse(name: &str) -> Result<Self, String>;
}

/// One key or a list of them.
#[derive(Clone, Debug, PartialEq)]
struct Keys<K>(Vec<K>);

impl<'de, K: Named> Deserialize<'de> for Keys<K> {
    fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a key's name in quotes, or a list of them")]
        enum Names {
            One(String),
            Many(Vec<String>),
        }
        let names = match Names::deserialize(source)? {
            Names::One(name) => vec![name],
            Names::Many(names) => names,
        };
        let keys = names.iter().map(|name| K::parse(name.trim()));
        keys.collect::<Result<_, _>>().map(Self).map_err(serde::de::Error::custom)
    }
}

impl<K: Named> Serialize for Keys<K> {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().map(K::to_string))
    }
}

/// The keys `K` of each job `J`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
#[serde(bound(serialize = "J: Serialize, K: Named"))]
#[serde(bound(deserialize = "J: Deserialize<'de> + Ord, K: Named"))]
pub struct Bindings<J, K>(BTreeMap<J, Keys<K>>);

impl<J: Copy + Ord, K: Named> Bindings<J, K> {
    pub fn job(&self, key: K) -> Option<J> {
        self.0.iter().find(|(_, keys)| keys.0.contains(&key)).map(|(job, _)| *job)
    }

    /// The name of a job's first key.
    pub fn label(&self, job: J) -> String {
        self.0.get(&job).and_then(|keys| keys.0.first()).map_or("(no key)".into(), K::to_string)
    }

    /// Takes `chosen` in place of what it names. Its keys stop doing what they did.
    pub fn rebind(&mut self, chosen: Self) -> Result<(), String> {
        for (job, keys) in &chosen.0 {
            if let Some(key) = keys.0.iter().find(|key| chosen.job(**key) != Some(*job)) {
                return Err(format!("the key {key} is given two jobs; take it from one of them"));
            }
        }
        for keys in self.0.values_mut() {
            keys.0.retain(|key| chosen.job(*key).is_none());
        }
        self.0.extend(chosen.0);
        Ok(())
    }
}

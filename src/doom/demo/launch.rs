//! The command line that a port writes into a footer.

use std::fmt;

/// The files and rules that a demo was recorded with. File names have no folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    /// `-iwad`: the game.
    pub iwad: Option<String>,
    /// `-file`: PWADs in load order.
    pub files: Vec<String>,
    /// `-deh`: DeHackEd patches in load order.
    pub patches: Vec<String>,
    /// `-complevel`, or the level that `-gameversion` amounts to.
    pub complevel: Option<u8>,
    /// `-solo-net`.
    pub solo_net: bool,
    /// `-spechit`: the address that an overrun of the list of crossed lines starts from.
    pub spechit: Option<u32>,
    /// Every other option, with its values.
    pub other: Vec<String>,
}

impl Launch {
    /// Reads a command line. What is not understood goes to [`Launch::other`].
    pub fn parse(line: &str) -> Self {
        let mut launch = Self::default();
        for (option, values) in options(line) {
            let first = values.first().copied().unwrap_or_default();
            let names = values.iter().filter_map(|value| bare_name(value));
            match (option.to_ascii_lowercase().as_str(), complevel(first), address(first)) {
                ("-iwad", ..) => launch.iwad = bare_name(first),
                ("-file" | "-merge", ..) => launch.files.extend(names),
                ("-deh" | "-bex", ..) => launch.patches.extend(names),
                ("-solo-net", ..) => launch.solo_net = true,
                ("-complevel" | "-cl" | "-gameversion", level @ Some(_), _) => {
                    launch.complevel = level
                }
                ("-spechit", _, address @ Some(_)) => launch.spechit = address,
                _ => launch.other.push([&[option], &values[..]].concat().join(" ")),
            }
        }
        launch
    }
}

impl fmt::Display for Launch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let lists =
            [("-iwad", self.iwad.as_slice()), ("-file", &self.files), ("-deh", &self.patches)];
        let mut words = Vec::new();
        for (option, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
            words.push(option.to_owned());
            words.extend(names.iter().map(|name| format!("\"{}\"", name.replace('"', "'"))));
        }
        words.extend(self.complevel.map(|level| format!("-complevel {level}")));
        words.extend(self.solo_net.then(|| "-solo-net".to_owned()));
        words.extend(self.spechit.map(|address| format!("-spechit {address}")));
        words.extend(self.other.iter().cloned());
        formatter.write_str(&words.join(" "))
    }
}

/// Each option with the values that follow it. A value in quotes is never an option.
fn options(line: &str) -> Vec<(&str, Vec<&str>)> {
    let mut options: Vec<(&str, Vec<&str>)> = Vec::new();
    for (index, part) in line.split('"').enumerate() {
        let quoted = index % 2 == 1;
        for word in
            part.split(|c: char| !quoted && c.is_whitespace()).filter(|word| !word.is_empty())
        {
            let is_option =
                word.strip_prefix('-').is_some_and(|name| name.starts_with(char::is_alphabetic));
            if is_option && !quoted {
                options.push((word, Vec::new()));
            } else if let Some((_, values)) = options.last_mut() {
                values.push(word);
            }
        }
    }
    options
}

/// Drops folders and drives, so that a name can never lead out of the folder that it is sought in.
fn bare_name(path: &str) -> Option<String> {
    let name = path.rsplit(['/', '\\', ':']).next()?;
    (!matches!(name, "" | "." | "..")).then(|| name.to_owned())
}

fn complevel(value: &str) -> Option<u8> {
    match value {
        "1.2" => Some(0),
        "1.666" => Some(1),
        "1.7" | "1.8" | "1.9" => Some(2),
        "ultimate" => Some(3),
        "final" => Some(4),
        number => number.parse().ok(),
    }
}

fn address(value: &str) -> Option<u32> {
    match value.strip_prefix("0x") {
        Some(hex) => u32::from_str_radix(hex, 16).ok(),
        // Ports print it as a signed number, or as an unsigned one.
        None => value.parse::<i64>().ok().map(|number| number as u32),
    }
}

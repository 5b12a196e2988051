//! The fuzzers' targets, as plain functions, and their seeds. `tools/fuzz/run` fuzzes them.
//!
//! A target may refuse its input. A panic, a hang or a large allocation is a finding.

mod arena;
mod demo;
mod patch;
mod play;
mod recording;
mod text;
mod wad;

use std::path::PathBuf;
use std::{env, fs};

/// An error if the input was refused on the way.
pub type Outcome = Result<(), Box<dyn std::error::Error>>;

/// One family of parsers.
#[derive(Clone, Copy)]
pub struct Target {
    name: &'static str,
    /// Takes an input as far as it goes.
    pub run: fn(&[u8]) -> Outcome,
    seeds: fn() -> Vec<Vec<u8>>,
}

const TARGETS: [Target; 4] = [
    Target { name: "demo", run: demo::run, seeds: demo::seeds },
    Target { name: "text", run: text::run, seeds: text::seeds },
    Target { name: "patch", run: patch::run, seeds: patch::seeds },
    Target { name: "wad", run: wad::run, seeds: wad::seeds },
];

impl Target {
    /// The target that `FUZZ_TARGET` names. Its seeds are written into the folder `FUZZ_CORPUS`.
    pub fn from_environment() -> Self {
        let name = env::var("FUZZ_TARGET").unwrap_or_default();
        let target = TARGETS.into_iter().find(|target| target.name == name);
        let target = target.expect("FUZZ_TARGET should be demo, text, patch or wad");
        if let Some(corpus) = env::var_os("FUZZ_CORPUS").map(PathBuf::from) {
            for (number, seed) in (target.seeds)().iter().enumerate() {
                fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
            }
        }
        target
    }
}

/// Endless bytes that look random and never change.
fn noise(seed: u8) -> impl Iterator<Item = u8> {
    (0u32..).map(move |count| {
        let mixed = crc32fast::hash(&(count << 8 | u32::from(seed)).to_le_bytes());
        (mixed.wrapping_mul(0x9e37_79b9) >> 24) as u8
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_gets_to_the_end_of_its_target() {
        for Target { name, run, seeds } in TARGETS {
            for (number, seed) in seeds().iter().enumerate() {
                run(seed).unwrap_or_else(|error| panic!("{name}, seed {number}: {error}"));
            }
        }
    }

    #[test]
    fn seeds_with_bytes_changed_or_added_cause_no_panic() {
        for Target { run, seeds, .. } in TARGETS {
            let mut bytes = noise(0);
            for mut input in seeds().into_iter().cycle().take(100) {
                let [high, low, new, added] = [(); 4].map(|()| bytes.next().unwrap());
                let place = usize::from(u16::from_be_bytes([high, low])) % input.len();
                input[place] = new;
                input.extend(bytes.by_ref().take(added.into()));
                run(&input).ok();
            }
        }
    }
}

//! The options that start a new game.

use super::Error;
use crate::doom::demo::{Options, Skill};
use crate::doom::setup::Start;

/// How a new game starts.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "A new game")]
pub struct NewGame {
    /// The first map: MAP07, E1M3, 7 or 1 3
    #[arg(long, value_name = "MAP", num_args = 1..=2)]
    warp: Vec<String>,

    /// The difficulty, from 1 to 5 [default: 3]
    #[arg(long, value_name = "N", value_parser = skill)]
    skill: Option<Skill>,

    /// Monsters are as fast as on Nightmare
    #[arg(long)]
    fast: bool,

    /// Monsters come back to life
    #[arg(long)]
    respawn: bool,

    /// No monsters
    #[arg(long)]
    nomonsters: bool,

    /// Play alone by the rules of a cooperative game
    #[arg(long)]
    solo_net: bool,

    /// Record finer turns, which some ports cannot play
    #[arg(long)]
    pub longtics: bool,
}

impl NewGame {
    /// The first map, which guides the choice of IWAD, and the game's options.
    pub fn resolve(&self) -> Result<(Start, Options), Error> {
        let warp = self.warp.join(" ");
        let start = if self.warp.is_empty() { Some(Start::Anywhere) } else { Start::parse(&warp) };
        let start = start
            .ok_or_else(|| format!("--warp {warp}: not a map; write MAP07, E1M3, 7 or 1 3"))?;
        let (episode, map) = start.numbers();
        let usual = Options::default();
        let options = Options {
            skill: self.skill.unwrap_or(usual.skill),
            episode,
            map,
            fast: self.fast,
            respawn: self.respawn,
            no_monsters: self.nomonsters,
            solo_net: self.solo_net,
            ..usual
        };
        Ok((start, options))
    }
}

fn skill(text: &str) -> Result<Skill, &'static str> {
    text.parse().ok().and_then(Skill::from_number).ok_or("a skill is a number from 1 to 5")
}

//! Monsters' cries. Choosing among them draws from the gameplay stream.

use crate::doom::rules::{Edition, Kind, Sound};
use crate::doom::sim::state::Purpose;
use crate::doom::sim::{ActorId, Context, Origin};

/// Runs of sounds that stand in for each other: the first, and how many.
type Choices = [(Sound, u8); 2];

pub(crate) const SIGHTINGS: Choices = [(Sound::ZOMBIE_SEE, 3), (Sound::IMP_SEE, 2)];
pub(crate) const DEATHS: Choices = [(Sound::ZOMBIE_DEATH, 3), (Sound::IMP_DEATH, 2)];

pub(crate) fn cry(cx: &mut Context, id: ActorId, mut sound: Sound, choices: &Choices) {
    if let Some(&(first, count)) =
        choices.iter().find(|(first, count)| sound.0.wrapping_sub(first.0) < *count)
    {
        sound = Sound(first.0 + cx.draw(Purpose::Voice) as u8 % count);
    }
    if [Kind::CYBERDEMON, Kind::MASTERMIND].contains(&cx[id].kind) {
        cx.play(sound, Origin::Everywhere);
    } else {
        cx.sound(id, sound);
    }
}

pub(crate) fn cry_as_player(cx: &mut Context, id: ActorId) {
    let mangled = cx.rules.edition == Edition::Doom2 && cx[id].health < -50;
    cx.sound(id, if mangled { Sound::PLAYER_GIBBED } else { Sound::PLAYER_DEATH });
}

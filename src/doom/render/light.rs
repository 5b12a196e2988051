//! Which shade a surface has, and which palette a frame has.

use super::column::nearest;
use crate::doom::rules::Power;
use crate::doom::sim::Player;

const DARKEST: i32 = 31;
const NEGATIVE: usize = 32;

/// A wall or sprite this far off is one shade brighter than one at the horizon, and one half as
/// far two.
const GLOW_DISTANCE: f64 = 1280.0;
const GREATEST_GLOW: i64 = 23;

/// What the viewer adds to every light.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lighting {
    /// The one shade of everything, under a power.
    pub fixed: Option<usize>,
    gun_light: i32,
}

impl Lighting {
    pub fn of(player: &Player) -> Self {
        let fixed = if player.has_power(Power::Invulnerability) {
            shows(player, Power::Invulnerability).then_some(NEGATIVE)
        } else {
            shows(player, Power::LightVisor).then_some(1)
        };
        Self { fixed, gun_light: player.gun_light.into() }
    }

    /// How dark a sector's light is at the horizon. `contrast` is in sixteenths of full light.
    pub fn gloom(self, light: i16, contrast: i32) -> i32 {
        4 * (15 - (i32::from(light >> 4) + self.gun_light + contrast).clamp(0, 15))
    }

    /// The shade of something that is `glow` shades brighter than its gloom.
    #[inline]
    pub fn shade(self, gloom: i32, glow: i32) -> usize {
        self.fixed.unwrap_or((gloom - glow).clamp(0, DARKEST) as usize)
    }

    /// The shade of a wall or sprite. `nearness` is one over its depth.
    #[inline]
    pub fn shade_upright(self, gloom: i32, nearness: f64) -> usize {
        self.shade(gloom, nearest(nearness * GLOW_DISTANCE - 0.5).clamp(0, GREATEST_GLOW) as i32)
    }
}

/// Whether a power's look is on. It blinks as the power runs out.
pub(super) fn shows(player: &Player, power: Power) -> bool {
    let tics_left = player.powers[power as usize];
    tics_left > 128 || tics_left & 8 != 0
}

/// The palette that tints a player's screen: red for pain, gold for pickups, green for the suit.
pub(super) fn palette_of(player: &Player) -> usize {
    let rage = match player.powers[Power::Berserk as usize] {
        0 => 0,
        tics => 12 - (tics >> 6),
    };
    let steps = |flash: i32, most: usize| (flash as usize).div_ceil(8).min(most);
    match (player.damage_flash.max(rage), player.pickup_flash) {
        (pain @ 1.., _) => 1 + steps(pain, 7),
        (_, pickup @ 1..) => 9 + steps(pickup, 3),
        _ if shows(player, Power::RadiationSuit) => 13,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_power(power: Power, tics: i32) -> Player {
        let mut player = Player::default();
        player.powers[power as usize] = tics;
        player
    }

    #[test]
    fn pain_outranks_pickups_and_both_the_suit() {
        let mut player = with_power(Power::RadiationSuit, 1000);
        assert_eq!(palette_of(&player), 13);
        player.pickup_flash = 6;
        assert_eq!(palette_of(&player), 10);
        player.damage_flash = 100;
        assert_eq!(palette_of(&player), 8);
    }

    #[test]
    fn berserk_fades() {
        assert_eq!([1, 500, 800].map(|t| palette_of(&with_power(Power::Berserk, t))), [3, 2, 0]);
    }

    #[test]
    fn powers_blink_as_they_run_out() {
        let fixed = |power, tics| Lighting::of(&with_power(power, tics)).fixed;
        assert_eq!(fixed(Power::LightVisor, 256), Some(1));
        assert_eq!([24, 16].map(|tics| fixed(Power::Invulnerability, tics)), [Some(32), None]);
    }
}

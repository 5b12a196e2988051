//! Par times. They decide how long an intermission counts, and so can decide sync.

use super::MapId;

const EPISODES: [[i32; 9]; 3] = [
    [30, 75, 120, 90, 165, 180, 180, 30, 165],
    [90, 90, 90, 120, 90, 360, 240, 30, 170],
    [90, 45, 90, 150, 90, 90, 165, 30, 135],
];

const DOOM2: [i32; 32] = [
    30, 90, 120, 120, 90, 150, 120, 120, 270, 90, 210, 150, 150, 150, 210, 150, 420, 150, 210, 150,
    240, 150, 180, 150, 150, 300, 330, 420, 300, 180, 120, 30,
];

impl super::Rules {
    /// A map's par time.
    pub fn par_seconds(&self, map: MapId) -> i32 {
        if let Some(&patched) = self.pars.get(&map) {
            return patched;
        }
        let index = usize::from(map.number).wrapping_sub(1);
        match map.episode {
            // Past each table vanilla reads what follows it in memory: here the start of a message.
            0 if map.number == 33 => i32::from_le_bytes(*b"Gamm"),
            0 => DOOM2.get(index).copied().unwrap_or(0),
            4 => self.par_seconds(MapId { episode: 0, number: map.number + 1 }),
            episode => EPISODES
                .get(usize::from(episode) - 1)
                .and_then(|pars| pars.get(index).copied())
                .unwrap_or(0),
        }
    }
}

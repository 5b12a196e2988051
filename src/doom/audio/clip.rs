//! One sound effect, from its lump.

/// The lump's format number for sampled sound.
const SAMPLED: u16 = 3;

/// The samples at each end that are there to be skipped.
const PADDING: usize = 16;

#[derive(Debug)]
pub(super) struct Clip {
    pub samples_per_second: u16,
    /// Unsigned, with silence at 128.
    samples: Vec<u8>,
}

impl Clip {
    /// A lump that is shorter than it says is played as far as it goes.
    pub fn decode(lump: &[u8]) -> Option<Self> {
        let (&[a, b, c, d, count @ ..], samples) = lump.split_first_chunk::<8>()?;
        let samples_per_second = u16::from_le_bytes([c, d]);
        let count = samples.len().min(u32::from_le_bytes(count) as usize);
        let samples = samples.get(PADDING..count.checked_sub(PADDING)?)?.to_vec();
        (u16::from_le_bytes([a, b]) == SAMPLED && samples_per_second > 0)
            .then_some(Self { samples_per_second, samples })
    }

    /// The level from -1 to 1 at a 32.32 place among the samples, if that is before the end.
    #[inline]
    pub fn level(&self, place: u64) -> Option<f32> {
        let index = (place >> 32) as usize;
        let &[now, next] = self.samples.get(index..)?.first_chunk()?;
        let fraction = (place as u32 >> 8) as f32 / (1 << 24) as f32;
        Some((f32::from(now) + (f32::from(next) - f32::from(now)) * fraction) / 128.0 - 1.0)
    }
}

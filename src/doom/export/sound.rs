//! The sound of a range of tics, as a WAV file.

use std::io;
use std::ops::Range;
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::{Done, ExportError, Progress, Reel};
use crate::doom::audio::Mixer;
use crate::doom::demo::TICS_PER_SECOND;

/// It gives each tic a whole number of samples.
const SAMPLE_RATE: u32 = 44_100;
const SAMPLES_PER_TIC: usize = 2 * (SAMPLE_RATE / TICS_PER_SECOND) as usize;

/// Six hours. A WAV file cannot hold seven.
pub const LONGEST_SOUND_TICS: usize = 6 * 60 * 60 * TICS_PER_SECOND as usize;

impl Reel {
    /// Writes the sound of a range to a file, replacing it, in 16-bit stereo at 44,100 Hz.
    pub fn wav(
        &mut self,
        tics: Range<usize>,
        path: &Path,
        progress: Progress,
    ) -> Result<(), ExportError> {
        self.check_range(&tics)?;
        let spec = WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let mut writer = WavWriter::create(path, spec).map_err(to_io)?;
        let mut mixer = Mixer::new(self.game().content().clone(), SAMPLE_RATE);
        let (mut samples, listener) = ([0; SAMPLES_PER_TIC], self.viewpoint);
        let mut mix = |game: &_, samples: &mut [i16]| {
            mixer.hear(game, listener);
            mixer.mix(samples);
        };
        self.play_up_to(self.run_up(tics.start), |game| mix(game, &mut samples))?;
        for done in 1..=tics.len() {
            let mut block = writer.get_i16_writer(SAMPLES_PER_TIC as u32);
            samples.iter().for_each(|&sample| block.write_sample(sample));
            block.flush().map_err(to_io)?;
            mix(self.step()?, &mut samples);
            if !progress(Done::Sound(done, tics.len())) {
                return Err(ExportError::Interrupted);
            }
        }
        Ok(writer.finalize().map_err(to_io)?)
    }

    pub(super) fn check_range(&self, tics: &Range<usize>) -> Result<(), ExportError> {
        self.check(tics.start.max(tics.end))?;
        match tics.len() {
            0 => Err(ExportError::Empty(tics.clone())),
            1..=LONGEST_SOUND_TICS => Ok(()),
            _ => Err(ExportError::TooLong),
        }
    }
}

fn to_io(error: hound::Error) -> io::Error {
    match error {
        hound::Error::IoError(cause) => cause,
        other => io::Error::other(other),
    }
}

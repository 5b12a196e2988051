//! Video, through the ffmpeg program: frames on its standard input, and sound from a file.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::NamedTempFile;
use zerocopy::IntoBytes;

use super::{Done, ExportError, Look, Progress, Reel};

/// `0xFFRRGGBB` in memory, by ffmpeg's name.
const PIXEL_FORMAT: &str = if cfg!(target_endian = "little") { "bgr0" } else { "0rgb" };

/// Left alone, ffmpeg converts by the matrix of standard television and does not say so, while
/// players take large pictures to be in that of HD.
const TO_HD_COLORS: &str = "-vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

/// A frame has no more than 256 colours, so a palette for each is exact. One for the whole would
/// also have ffmpeg hold every frame in memory.
const TO_GIF: &str = "-filter_complex split[frames][copy];\
    [copy]palettegen=stats_mode=single:reserve_transparent=0[palette];\
    [frames][palette]paletteuse=new=1:dither=none -f gif";

/// How much of ffmpeg's complaint is passed on.
const COMPLAINT_BYTES: u64 = 600;

/// A format of video.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// H.264 and AAC.
    Mp4,
    /// VP9 and Opus.
    WebM,
    /// Silent, and looping.
    Gif,
}

impl Container {
    fn options(self) -> [&'static str; 2] {
        match self {
            // Named by its codec, the encoder is x264 or else whichever this ffmpeg has.
            Self::Mp4 => [
                TO_HD_COLORS,
                "-c:v h264 -preset veryfast -crf 20 -c:a aac -b:a 160k -movflags +faststart -f mp4",
            ],
            // A bit rate of 0 is what makes VP9's quality constant.
            Self::WebM => [
                TO_HD_COLORS,
                "-c:v libvpx-vp9 -crf 32 -b:v 0 -deadline realtime -cpu-used 7 -row-mt 1 \
                 -c:a libopus -b:a 128k -f webm",
            ],
            Self::Gif => [TO_GIF, ""],
        }
    }
}

/// A video to make.
#[derive(Clone, Copy, Debug)]
pub struct Video {
    /// Its format.
    pub container: Container,
    /// What its frames show.
    pub look: Look,
    /// Frames a second. Those that fall between tics are interpolated.
    pub fps: u16,
}

impl Video {
    fn check(&self) -> Result<(), ExportError> {
        let is_odd = (self.look.size.width | self.look.size.height) % 2 == 1;
        Err(ExportError::Unsuited(match (self.container, self.fps) {
            (_, 0 | 241..) => "choose a rate of 1 to 240 frames a second",
            (Container::Gif, 51..) => {
                "viewers slow down a GIF of over 50 frames a second; choose fewer"
            }
            (Container::Mp4, _) if is_odd => {
                "H.264 cannot have an odd width or height; choose even ones"
            }
            _ => return Ok(()),
        }))
    }

    fn command(&self, sound: Option<&Path>, output: &Path) -> Command {
        let size = format!("{}x{}", self.look.size.width, self.look.size.height);
        let mut command = ffmpeg();
        // Without `-xerror`, some failed writes still end in success.
        command.args(["-loglevel", "error", "-xerror", "-y", "-f", "rawvideo"]);
        command.args(["-pixel_format", PIXEL_FORMAT, "-video_size", &size]);
        command.args(["-framerate", &self.fps.to_string(), "-i", "pipe:0"]);
        if let Some(sound) = sound {
            command.args(["-f", "wav", "-i"]).arg(file_url(sound));
        }
        command.args(self.container.options().into_iter().flat_map(str::split_whitespace));
        command.args(["-threads", &rayon::current_num_threads().to_string()]).arg(file_url(output));
        command
    }
}

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.stdin(Stdio::piped()).stdout(Stdio::null());
    command
}

/// With the prefix, no name is taken for an option or a protocol.
fn file_url(path: &Path) -> OsString {
    OsString::from_iter(["file:".as_ref(), path.as_os_str()])
}

impl Reel {
    /// Writes a video of a range to a file, replacing it. The sound goes through a temporary file
    /// beside it.
    pub fn video(
        &mut self,
        tics: Range<usize>,
        video: &Video,
        path: &Path,
        progress: Progress,
    ) -> Result<(), ExportError> {
        video.check()?;
        self.check_range(&tics)?;
        // Find out now, and not after mixing hours of sound.
        ffmpeg().arg("-version").output().map_err(ExportError::NoFfmpeg)?;
        let folder = path.parent().unwrap_or(Path::new("."));
        let temporary = || NamedTempFile::with_prefix_in(".tictape-", folder);
        let sound = (video.container != Container::Gif).then(temporary).transpose()?;
        let sound = sound.map(NamedTempFile::into_temp_path);
        if let Some(sound) = &sound {
            self.wav(tics.clone(), sound, progress)?;
        }

        // In a file, so that ffmpeg never waits for us to read while we wait for it to.
        let mut log = tempfile::tempfile_in(folder)?;
        let mut command = video.command(sound.as_deref(), path);
        let mut child = command.stderr(log.try_clone()?).spawn().map_err(ExportError::NoFfmpeg)?;
        let mut input = child.stdin.take().expect("its input is piped");
        let filmed = self.film(tics, (video.look, video.fps.into()), |pixels, done, frames| {
            if !progress(Done::Frames(done, frames)) {
                return Err(ExportError::Interrupted);
            }
            Ok(input.write_all(pixels.as_bytes())?)
        });
        drop(input);
        if !matches!(filmed, Ok(()) | Err(ExportError::Write(_))) {
            // At the end of its frames it would still encode all the sound.
            child.kill()?;
        }
        let status = child.wait()?;
        match filmed {
            Ok(()) if status.success() => Ok(()),
            Ok(()) | Err(ExportError::Write(_)) => {
                Err(ExportError::Ffmpeg(format!("{} ({status})", complaint(&mut log)?)))
            }
            Err(other) => Err(other),
        }
    }
}

/// The start of what ffmpeg said, on one line. The cause comes first.
fn complaint(log: &mut std::fs::File) -> io::Result<String> {
    let mut bytes = Vec::new();
    log.rewind()?;
    log.take(COMPLAINT_BYTES).read_to_end(&mut bytes)?;
    let said =
        String::from_utf8_lossy(&bytes).lines().map(str::trim).collect::<Vec<_>>().join("; ");
    Ok(if said.is_empty() { "it gave no reason".to_owned() } else { said })
}

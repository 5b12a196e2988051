//! `export`: video, a picture, sound or the route.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::data::{DataArguments, note_guessed_iwad};
use super::position::Position;
use super::terminal::{self, Output};
use super::{Error, Force, Outcome, Status};
use crate::doom::demo::GameTime;
use crate::doom::export::{Container, Done, ExportError, Look, Reel, Size, Video};
use crate::doom::render::Viewpoint;
use crate::doom::setup::{Loaded, Loader, NewFile};

const USUAL_SIZE: Size = Size::new(1280, 720).unwrap();
const GIF_SIZE: Size = Size::new(640, 360).unwrap();

/// Write a demo as video, a picture, sound or a chart of its route
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictape export run.lmp -o run.mp4 --size 1920x1080
  tictape export run.lmp -o fight.gif --from 1:30 --to 1:36
  tictape export run.lmp -o shot.png --at 1:30.5
  tictape export run.lmp -o route.svg --at MAP07

A position is a time (1:30.5), a tic number or a map. Video needs the ffmpeg program.")]
pub struct Export {
    /// The demo
    demo: PathBuf,

    /// The file to write: .mp4, .webm, .gif, .png, .wav or .svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The moment of a .png, or any moment in the level of an .svg [default: the start]
    #[arg(long, value_name = "POSITION", conflicts_with_all = ["from", "to"])]
    at: Option<Position>,

    /// Start here
    #[arg(long, value_name = "POSITION")]
    from: Option<Position>,

    /// Stop here
    #[arg(long, value_name = "POSITION")]
    to: Option<Position>,

    /// The size in pixels; wider sees more [default: 1280x720, and 640x360 for .gif]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,

    /// Frames a second, interpolated between tics [default: 60, and 25 for .gif]
    #[arg(long, value_name = "N")]
    fps: Option<u16>,

    /// See and hear as this player [default: the one who recorded]
    #[arg(long, value_name = "1-4", value_parser = clap::value_parser!(u8).range(1..=4))]
    player: Option<u8>,

    /// Leave out the status bar and messages
    #[arg(long)]
    no_hud: bool,

    /// Show the map and the route so far, in place of the scene
    #[arg(long)]
    automap: bool,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    data: DataArguments,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Video(Container),
    Png,
    Wav,
    Svg,
}

/// Whether a file of this name is one that `export` writes.
pub(super) fn writes(path: &Path) -> bool {
    Format::of(path).is_some()
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "mp4" => Self::Video(Container::Mp4),
            "webm" => Self::Video(Container::WebM),
            "gif" => Self::Video(Container::Gif),
            "png" => Self::Png,
            "wav" => Self::Wav,
            "svg" => Self::Svg,
            _ => return None,
        })
    }
}

impl Export {
    pub fn run(self, out: &mut Output) -> Outcome {
        let (name, output) = (self.demo.display(), self.output.display());
        let format = Format::of(&self.output).ok_or_else(|| {
            format!("{output}: end its name in .mp4, .webm, .gif, .png, .wav or .svg")
        })?;
        if let Some(option) = self.idle_option(format) {
            return Err(format!("{output}: {option} does not apply to this kind of file").into());
        }
        let (mut reel, length) = self.open()?;
        let mut tic_of = |position, otherwise| -> Result<usize, Error> {
            Ok(match position {
                None => otherwise,
                Some(Position::Tic(tic)) => tic,
                Some(Position::Map(map)) => {
                    let start = reel.start_of(map).map_err(|cause| self.explain(cause))?;
                    let advice = "`tictape info` lists its levels";
                    start.ok_or_else(|| format!("{name}: it never reaches {map}; {advice}"))?
                }
            })
        };
        let tics = tic_of(self.from, 0)?..tic_of(self.to, length)?;
        let at = tic_of(self.at, tics.start)?;

        let mut file = NewFile::create(&self.output, self.force.existing())?;
        self.write(&mut reel, format, (at, tics), &mut file)?;
        file.finish()?;
        writeln!(out, "wrote {}", terminal::safe(output))?;
        let Some(tic) = reel.desync() else { return Ok(Status::Yes) };
        terminal::note(format_args!(
            "{name}: it is out of sync by tic {tic} ({}), so from there this is not the run that \
             was recorded; `tictape verify` says why",
            GameTime(tic as u64)
        ));
        Ok(Status::No)
    }

    /// An option that was given, and would do nothing.
    fn idle_option(&self, format: Format) -> Option<&'static str> {
        let is_video = matches!(format, Format::Video(_));
        let has_frames = is_video || format == Format::Png;
        let options = [
            ("--at (use --from and --to)", self.at.is_some(), !is_video && format != Format::Wav),
            ("--from (use --at)", self.from.is_some(), format != Format::Png),
            ("--to (use --at)", self.to.is_some(), format != Format::Png),
            ("--size", self.size.is_some(), has_frames),
            ("--fps", self.fps.is_some(), is_video),
            ("--player", self.player.is_some(), format != Format::Svg),
            ("--no-hud", self.no_hud, has_frames),
            ("--automap", self.automap, has_frames),
        ];
        options.into_iter().find(|&(_, is_given, applies)| is_given && !applies).map(|row| row.0)
    }

    /// The reel, and its length in tics.
    fn open(&self) -> Result<(Reel, usize), Error> {
        let Loaded { source, demo, data } = Loader::new(self.data.options()).open(&self.demo)?;
        note_guessed_iwad(&source, &data);
        let (length, players) = (demo.tics(), demo.options().players);
        let mut reel = Reel::new(demo, &data).map_err(|cause| self.explain(cause))?;
        if let Some(number) = self.player.map(usize::from) {
            if !players[number - 1] {
                return Err(format!("{source}: it has no player {number}").into());
            }
            reel.set_viewpoint(Viewpoint::Player(number - 1));
        }
        Ok((reel, length))
    }

    fn write(
        &self,
        reel: &mut Reel,
        format: Format,
        (at, tics): (usize, std::ops::Range<usize>),
        file: &mut NewFile,
    ) -> Result<(), Error> {
        let is_gif = format == Format::Video(Container::Gif);
        let (size, fps) = if is_gif { (GIF_SIZE, 25) } else { (USUAL_SIZE, 60) };
        let look =
            Look { size: self.size.unwrap_or(size), hud: !self.no_hud, automap: self.automap };
        // Stopping in good order removes the unfinished files.
        let interrupted = terminal::interruption()?;
        let bar = terminal::progress_bar(0, "tics");
        let mut progress = |done| {
            let (Done::Sound(count, total) | Done::Frames(count, total)) = done;
            if count == 1 {
                bar.reset();
                bar.set_length(total as u64);
                bar.set_prefix(if let Done::Sound(..) = done { "tics of sound" } else { "frames" });
            }
            bar.set_position(count as u64);
            !interrupted.load(Ordering::Relaxed)
        };
        let mut bytes = Vec::new();
        let written = match format {
            Format::Png => reel.png(at, look, &mut bytes),
            Format::Svg => reel.chart(at, tics).map(|chart| bytes = chart.into_bytes()),
            Format::Wav => reel.wav(tics, file.temporary_path(), &mut progress),
            Format::Video(container) => {
                let video = Video { container, look, fps: self.fps.unwrap_or(fps) };
                reel.video(tics, &video, file.temporary_path(), &mut progress)
            }
        };
        // Ctrl-C reaches ffmpeg too, whose failure is then no news.
        let was_stopped = interrupted.load(Ordering::Relaxed);
        let written = if was_stopped { Err(ExportError::Interrupted) } else { written };
        written.map_err(|cause| self.explain(cause))?;
        Ok(file.write_all(&bytes)?)
    }

    /// Names the file that an error is about.
    fn explain(&self, cause: ExportError) -> String {
        use ExportError::{Demo, Empty, PastTheEnd, TooLong};
        let is_about_demo = matches!(cause, Demo(_) | PastTheEnd(..) | Empty(_) | TooLong);
        format!("{}: {cause}", if is_about_demo { &self.demo } else { &self.output }.display())
    }
}

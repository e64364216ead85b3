//! Encodes an MP4 or WebM film with ffmpeg.
//!
//! ffmpeg runs in a scratch folder and sees only the fixed file names below. The user's file name never reaches it, so
//! that name cannot be taken for an option, a protocol or a numbered sequence. The frames go through a pipe. Any sound
//! is collected in a file, and a second run of ffmpeg joins it to the finished picture.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::time::Duration;

use image::RgbaImage;

use super::ffmpeg::{Ffmpeg, failure};
use super::format::{FilmFormat, FilmSpec};
use super::progress::{FilmError, FilmProgress};
use crate::shared::files::partial::ScratchFolder;
use crate::shared::platform;
use crate::shared::text::{Message, msg};

const PICTURE_FILE: &str = "picture";
const SOUND_FILE: &str = "sound";
const JOINED_FILE: &str = "joined";
const LOG_FILE: &str = "log";
/// The most bytes of the log that are read for an error message.
const LOG_BYTES: u64 = 4096;
/// How long to sleep before looking again whether ffmpeg is ready or the film is cancelled.
const POLL_TIME: Duration = Duration::from_millis(4);

pub struct Encoding {
    ffmpeg: Ffmpeg,
    format: FilmFormat,
    frames: SyncSender<RgbaImage>,
    sound: Option<Sound>,
    // Fields are dropped in order, and Windows cannot remove the folder while ffmpeg runs in it.
    process: Process,
    folder: ScratchFolder,
}

struct Sound {
    samples: BufWriter<File>,
    /// The options that read the samples, and encode them.
    options: String,
}

impl Encoding {
    pub fn start(
        ffmpeg: Ffmpeg,
        format: FilmFormat,
        spec: FilmSpec,
        folder: ScratchFolder,
    ) -> Result<Self, Message> {
        let sound = match spec.sound {
            Some(sound) => Some(Sound {
                samples: BufWriter::new(File::create(folder.path().join(SOUND_FILE))?),
                options: format!(
                    "-f f32le -ar {} -ac {} -i {SOUND_FILE} {}",
                    sound.sample_rate,
                    sound.channels,
                    ffmpeg.sound_options(format)?
                ),
            }),
            None => None,
        };
        let options =
            [frame_options(spec), ffmpeg.picture_options(format)?, output_options(format, PICTURE_FILE)];
        let mut process = Process::start(&ffmpeg, &options.join(" "), folder.path())?;
        // A thread feeds the pipe, so that the next frame is drawn meanwhile, and a stalled ffmpeg can be cancelled.
        let (frames, received) = mpsc::sync_channel::<RgbaImage>(1);
        let mut pipe = process.0.stdin.take().ok_or_else(|| io::Error::from(io::ErrorKind::BrokenPipe))?;
        let feed = move || received.iter().try_for_each(|frame| pipe.write_all(&frame));
        std::thread::Builder::new().name("ffmpeg".into()).spawn(feed)?;
        Ok(Self { ffmpeg, format, frames, sound, process, folder })
    }

    pub fn add_frame(&mut self, mut frame: RgbaImage, progress: &FilmProgress) -> Result<(), FilmError> {
        loop {
            match self.frames.try_send(frame) {
                Ok(()) => return Ok(()),
                Err(TrySendError::Full(unsent)) => frame = unsent,
                Err(TrySendError::Disconnected(_)) => {
                    self.process.wait(self.folder.path(), progress)?;
                    return Err(msg!("video-ffmpeg-stopped").into());
                }
            }
            progress.check()?;
            std::thread::sleep(POLL_TIME);
        }
    }

    pub fn add_sound(&mut self, samples: &[f32]) -> io::Result<()> {
        let Some(sound) = &mut self.sound else { return Ok(()) };
        samples.iter().try_for_each(|sample| sound.samples.write_all(&sample.to_le_bytes()))
    }

    /// Waits for ffmpeg, and copies the film to `out`.
    pub fn finish(mut self, out: &mut impl Write, progress: &FilmProgress) -> Result<(), FilmError> {
        let folder = self.folder.path();
        drop(self.frames);
        self.process.wait(folder, progress)?;
        let mut result = PICTURE_FILE;
        if let Some(mut sound) = self.sound {
            sound.samples.flush()?;
            let output = output_options(self.format, JOINED_FILE);
            let options = format!("-nostdin -i {PICTURE_FILE} {} -c:v copy {output}", sound.options);
            Process::start(&self.ffmpeg, &options, folder)?.wait(folder, progress)?;
            result = JOINED_FILE;
        }
        io::copy(&mut File::open(folder.join(result))?, out)?;
        Ok(())
    }
}

/// Returns the options that read frames from the pipe, and convert them to what every player shows: even sides and
/// 4:2:0 in the colours of BT.709. Without the tags, a player guesses the colours from the size.
fn frame_options(spec: FilmSpec) -> String {
    let FilmSpec { size: [width, height], rate, .. } = spec;
    let [right, bottom] = spec.size.map(|side| side % 2);
    let padding = match right + bottom {
        0 => String::new(),
        _ => format!("pad=iw+{right}:ih+{bottom},fillborders=right={right}:bottom={bottom}:mode=smear,"),
    };
    format!(
        "-f rawvideo -pixel_format rgb0 -video_size {width}x{height} -framerate {}/{} -i pipe:0 \
         -vf {padding}scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p,\
         setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709 \
         -color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709",
        rate.frames, rate.seconds
    )
}

fn output_options(format: FilmFormat, file: &str) -> String {
    // With its index at the start, an MP4 plays before all of it has been downloaded.
    let index = if format == FilmFormat::Mp4 { "-movflags +faststart" } else { "" };
    format!("{index} -f {} {file}", format.extension())
}

/// A run of ffmpeg, which is ended when this is dropped.
struct Process(Child);

impl Process {
    /// `options` are separated by spaces. They hold no text of the user's.
    fn start(ffmpeg: &Ffmpeg, options: &str, folder: &Path) -> Result<Self, Message> {
        let mut command = ffmpeg.command();
        command.args(options.split_whitespace()).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create(folder.join(LOG_FILE))?);
        command.spawn().map(Self).map_err(|error| msg!("video-ffmpeg-failed", cause = Message::from(error)))
    }

    /// Waits for the end of the run. If it failed, the error has ffmpeg's own words.
    fn wait(&mut self, folder: &Path, progress: &FilmProgress) -> Result<(), FilmError> {
        let status = loop {
            progress.check()?;
            match self.0.try_wait()? {
                Some(status) => break status,
                None => std::thread::sleep(POLL_TIME),
            }
        };
        let mut log = Vec::new();
        File::open(folder.join(LOG_FILE))?.take(LOG_BYTES).read_to_end(&mut log)?;
        // Some versions report a full disk while they write the film's index, and still end with success.
        let is_cut_short = String::from_utf8_lossy(&log).contains("Error writing trailer");
        if status.success() && !is_cut_short { Ok(()) } else { Err(failure(&log, status).into()) }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The program may be a script that starts the real ffmpeg.
        if matches!(self.0.try_wait(), Ok(None)) {
            platform::kill_with_descendants(&mut self.0).ok();
            self.0.wait().ok();
        }
    }
}

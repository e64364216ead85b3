//! Finds the user's ffmpeg, and chooses among the encoders that it was built with.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::format::FilmFormat;
use crate::shared::platform;
use crate::shared::text::{Message, msg};

/// The environment variable that names the program, for one that is not on the `PATH`.
const PROGRAM_VARIABLE: &str = "LIFEFIELD_FFMPEG";

/// An encoder's name and options.
type Encoder = (&'static str, &'static str);

// Each list is in the order of preference. Some systems leave x264 out of their ffmpeg. The H.264 encoders that stand
// in for it have no setting for constant quality, so they get a bit rate that is enough for 4K.
const MP4_PICTURE: &[Encoder] = &[
    ("libx264", "-preset fast -crf 17"),
    ("libopenh264", "-b:v 24M"),
    ("h264_videotoolbox", "-b:v 24M -allow_sw 1"),
    ("mpeg4", "-q:v 2"),
];
const WEBM_PICTURE: &[Encoder] =
    &[("libvpx-vp9", "-crf 24 -b:v 0 -cpu-used 5 -row-mt 1"), ("libvpx", "-crf 8 -b:v 24M -cpu-used 4")];
const MP4_SOUND: &[Encoder] = &[("aac", "-b:a 192k")];
const WEBM_SOUND: &[Encoder] = &[("libopus", "-b:a 128k -ar 48000"), ("libvorbis", "-q:a 5")];

#[derive(Clone, Debug)]
pub struct Ffmpeg {
    program: PathBuf,
    encoders: Vec<String>,
}

impl Ffmpeg {
    /// Finds the program and asks for its encoders. That takes longer than a frame, so it is not for the event thread.
    /// The error says what to install.
    pub fn find() -> Result<Self, Message> {
        if let Some(named) = std::env::var_os(PROGRAM_VARIABLE).filter(|name| !name.is_empty()) {
            let named = PathBuf::from(named);
            // The program runs in another folder, so a relative path would no longer lead to it.
            let program = if named.components().count() > 1 { std::path::absolute(named)? } else { named };
            return Self::ask(&program)?
                .ok_or_else(|| msg!("video-ffmpeg-not-there", path = program.as_path()));
        }
        for program in platform::FFMPEG_PROGRAMS {
            if let Some(found) = Self::ask(Path::new(program))? {
                return Ok(found);
            }
        }
        Err(msg!("video-no-ffmpeg", command = platform::INSTALL_FFMPEG))
    }

    /// Returns `None` if there is no such program.
    pub(super) fn ask(program: &Path) -> Result<Option<Self>, Message> {
        let mut ffmpeg = Self { program: program.to_owned(), encoders: Vec::new() };
        let output = match ffmpeg.command().arg("-encoders").stdin(Stdio::null()).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            output => output.map_err(|error| msg!("video-ffmpeg-failed", cause = Message::from(error)))?,
        };
        if !output.status.success() {
            return Err(failure(&output.stderr, output.status));
        }
        // Each line has an encoder's flags, name and description.
        let listing = String::from_utf8_lossy(&output.stdout);
        ffmpeg.encoders =
            listing.lines().filter_map(|line| line.split_whitespace().nth(1)).map(Into::into).collect();
        Ok(Some(ffmpeg))
    }

    /// Returns a command that prints only errors.
    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(["-hide_banner", "-loglevel", "error"]);
        platform::keep_in_background(&mut command);
        command
    }

    /// Returns the options that choose and set up the encoder of the picture.
    pub(super) fn picture_options(&self, format: FilmFormat) -> Result<String, Message> {
        let choices = if format == FilmFormat::WebM { WEBM_PICTURE } else { MP4_PICTURE };
        self.first_of(choices, format).map(|(name, options)| format!("-c:v {name} {options}"))
    }

    pub(super) fn sound_options(&self, format: FilmFormat) -> Result<String, Message> {
        let choices = if format == FilmFormat::WebM { WEBM_SOUND } else { MP4_SOUND };
        self.first_of(choices, format).map(|(name, options)| format!("-c:a {name} {options}"))
    }

    fn first_of(&self, choices: &[Encoder], format: FilmFormat) -> Result<Encoder, Message> {
        let found = choices.iter().find(|(name, _)| self.encoders.iter().any(|known| known == name));
        found.copied().ok_or_else(|| msg!("video-no-encoder", format = format.name(), encoder = choices[0].0))
    }
}

/// Returns a message with the first lines that ffmpeg printed, which name the cause, or else with its exit status.
pub(super) fn failure(printed: &[u8], status: std::process::ExitStatus) -> Message {
    let printed = String::from_utf8_lossy(printed);
    let lines: Vec<_> = printed.lines().map(str::trim).filter(|line| !line.is_empty()).take(3).collect();
    let cause =
        if lines.is_empty() { status.to_string() } else { lines.join("; ").chars().take(400).collect() };
    msg!("video-ffmpeg-failed", cause = cause)
}

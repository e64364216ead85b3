//! Recording the view as a GIF. Another thread reduces the frames to 256 colours and writes them. Frames are
//! dropped when that thread falls behind, and the remaining ones keep their real timing.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use image::RgbaImage;

use crate::life::pattern::GifWriter;
use crate::shared::ui::context::Context;
use crate::shared::ui::screenshot;

pub const LONGEST_SIDE_PX: f64 = 800.0;
/// The least time between two frames.
const SHORTEST_FRAME: Duration = Duration::from_millis(40);
/// No frame is shown for longer than this, so that a pause in the simulation is cut short.
const LONGEST_FRAME: Duration = Duration::from_secs(2);
/// The most frames that wait to be written.
const QUEUED_FRAMES: usize = 4;

/// A recording in progress. Dropping it completes the file.
pub struct Recording {
    frames: SyncSender<(RgbaImage, Instant)>,
    last_frame: Option<Instant>,
}

impl Recording {
    pub fn start(cx: &mut Context) -> Self {
        let (frames, received) = mpsc::sync_channel(QUEUED_FRAMES);
        screenshot::write_in_background(cx, screenshot::picture_path(cx, "gif"), move |out| {
            write_gif(&received, out)
        });
        Self { frames, last_frame: None }
    }

    pub fn wants_frame(&self) -> bool {
        self.last_frame.is_none_or(|last| last.elapsed() >= SHORTEST_FRAME)
    }

    /// Queues a frame, or drops it if the queue is full. Returns false once writing has failed.
    pub fn add(&mut self, picture: RgbaImage) -> bool {
        let now = *self.last_frame.insert(Instant::now());
        !matches!(self.frames.try_send((picture, now)), Err(mpsc::TrySendError::Disconnected(_)))
    }
}

fn write_gif(frames: &Receiver<(RgbaImage, Instant)>, out: &mut dyn Write) -> io::Result<()> {
    let mut frames = frames.iter().peekable();
    let (width, height) = frames.peek().map_or((1, 1), |(first, _)| first.dimensions());
    let mut writer = GifWriter::new(out, width as u16, height as u16, &[])?;
    while let Some((mut picture, time)) = frames.next() {
        // The window may have been resized, but every frame must have the size of the first.
        if picture.dimensions() != (width, height) {
            picture = image::imageops::thumbnail(&picture, width, height);
        }
        let shown_for = frames.peek().map_or(SHORTEST_FRAME, |(_, next)| *next - time);
        let delay_centiseconds = (shown_for.min(LONGEST_FRAME).as_secs_f64() * 100.0).round() as u16;
        writer.add_rgba_frame(&mut picture, delay_centiseconds)?;
    }
    writer.finish().map(drop)
}

//! The thread that fights a legion battle and composes its frames, so that the window never waits for a tick.
//!
//! One cue is under way at a time. Two panoramas take turns: one is drawn while the other is composed.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};

use super::keyframes::Keyframes;
use crate::battle::legion::{LegionRecord, LegionRun};
use crate::scene::Picture;
use crate::scene::legion::{Camera, Panorama, Shot, Sights, Standings, Viewpoint};
use crate::text::Message;

/// How long to simulate before showing how far the battle has got, when playing and when seeking.
const PLAYING_BUDGET: Duration = Duration::from_millis(25);
const SEEKING_BUDGET: Duration = Duration::from_millis(150);
/// The first frame is worth a short wait, since without it there is no picture.
const FIRST_WAIT: Duration = Duration::from_millis(100);

/// The frame that the window wants.
#[derive(Clone, Copy, PartialEq)]
pub struct Cue {
    /// In ticks.
    pub time: f32,
    pub seeking: bool,
    pub pixels: UVec2,
    /// `None` for the whole armies.
    pub camera: Option<Camera>,
    pub ambient: f32,
}

pub struct Frame {
    pub cue: Cue,
    pub camera: Camera,
    pub panorama: Panorama,
    pub standings: Standings,
    pub sights: Sights,
    pub field: Vec2,
    /// Present at the last tick.
    pub record: Option<LegionRecord>,
}

pub struct FrameThread {
    cues: Sender<(Cue, Panorama)>,
    frames: Receiver<Result<Frame, Message>>,
    frame: Option<Frame>,
    /// Absent while the thread has it.
    spare: Option<Panorama>,
    failure: Option<Message>,
}

impl FrameThread {
    /// `begin` runs on the thread, which ends when this is dropped.
    pub fn open(begin: impl FnOnce() -> Result<LegionRun, Message> + Send + 'static) -> FrameThread {
        let ((cues, orders), (results, frames)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let performance = begin().and_then(|run| {
                let mut composer = FrameComposer { keyframes: Keyframes::new(run.legion()), run, fray: None };
                orders.into_iter().try_for_each(|(cue, panorama)| {
                    _ = results.send(Ok(composer.compose(cue, panorama)?));
                    Ok(())
                })
            });
            if let Err(failure) = performance {
                _ = results.send(Err(failure));
            }
        });
        FrameThread { cues, frames, frame: None, spare: Some(Panorama::default()), failure: None }
    }

    /// The newest frame.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_ref()
    }

    /// Why there will be no more frames.
    pub fn failure(&self) -> Option<&Message> {
        self.failure.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.spare.is_none() && self.failure.is_none()
    }

    /// A frame that has just been finished.
    pub fn receive(&mut self) -> Option<&Frame> {
        let wait = if self.frame.is_none() && self.is_busy() { FIRST_WAIT } else { Duration::ZERO };
        let frame =
            self.frames.recv_timeout(wait).ok()?.map_err(|failure| self.failure = Some(failure)).ok()?;
        self.spare = Some(self.frame.replace(frame).map(|shown| shown.panorama).unwrap_or_default());
        self.frame()
    }

    /// Does nothing while a frame is under way, or if the newest is the one wanted.
    pub fn request(&mut self, cue: Cue) {
        let is_shown = self.frame().is_some_and(|frame| frame.cue == cue) && !cue.seeking;
        if let Some(panorama) = self.spare.take_if(|_| !is_shown) {
            _ = self.cues.send((cue, panorama));
        }
    }
}

struct FrameComposer {
    run: LegionRun,
    keyframes: Keyframes,
    /// The fighting that the camera would follow.
    fray: Option<Vec2>,
}

impl FrameComposer {
    fn compose(&mut self, cue: Cue, mut panorama: Panorama) -> Result<Frame, Message> {
        let (run, wanted) = (&mut self.run, cue.time.ceil() as u32);
        if wanted < run.legion().tick() {
            run.rewind(self.keyframes.last_until(wanted));
        }
        let deadline = Instant::now() + if cue.seeking { SEEKING_BUDGET } else { PLAYING_BUDGET };
        while run.legion().tick() < wanted && !run.is_over() && Instant::now() < deadline {
            run.step()?;
            self.keyframes.offer(run.legion());
        }
        let legion = run.legion();
        let sights = Sights::of(legion, self.fray);
        self.fray = sights.fray;
        let camera =
            cue.camera.unwrap_or_else(|| Shot::Armies.camera(&sights, Picture::new(cue.pixels).size));
        let lag = (legion.tick() as f32 - cue.time).clamp(0.0, 1.0);
        panorama.compose(legion, &Viewpoint { pixels: cue.pixels, camera, lag, ambient: cue.ambient });
        let record = run.is_over().then(|| run.record());
        Ok(Frame {
            cue,
            camera,
            panorama,
            standings: Standings::of(run),
            sights,
            field: legion.size().as_vec2(),
            record,
        })
    }
}

//! The thread that simulates a legion battle, so that the window never waits for a tick. The window asks for
//! one frame at a time.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use glam::Vec2;

use super::keyframes::Keyframes;
use crate::battle::game::legion::{LegionRecord, LegionRun};
use crate::battle::scene::legion::{PointsOfInterest, Standings, StillFrame};
use crate::shared::text::Message;

/// How long the thread simulates during playback before it sends what it has reached.
const PLAYING_BUDGET: Duration = Duration::from_millis(25);
/// The same limit during a seek.
const SEEKING_BUDGET: Duration = Duration::from_millis(150);
/// How long the window waits for the first frame, since it has nothing to draw without one.
const FIRST_WAIT: Duration = Duration::from_millis(100);

/// The window's request for a tick.
#[derive(Clone, Copy, PartialEq)]
pub struct Cue {
    pub tick: u32,
    pub seeking: bool,
    /// The fighting that the camera should stay with.
    pub fray: Option<Vec2>,
}

pub struct Frame {
    pub cue: Cue,
    pub tableau: Arc<StillFrame>,
    pub standings: Standings,
    pub sights: PointsOfInterest,
    /// The battle's record, which is present only at the last tick.
    pub record: Option<LegionRecord>,
}

pub struct BattleThread {
    cues: Sender<Cue>,
    frames: Receiver<Result<Frame, Message>>,
    frame: Option<Frame>,
    is_busy: bool,
    failure: Option<Message>,
}

impl BattleThread {
    /// Starts the thread, which runs `begin` first and ends when the `BattleThread` is dropped.
    pub fn open(begin: impl FnOnce() -> Result<LegionRun, Message> + Send + 'static) -> BattleThread {
        let (cues, orders) = mpsc::channel();
        let (results, frames) = mpsc::channel();
        std::thread::spawn(move || {
            let performance = begin().and_then(|mut run| {
                let mut keyframes = Keyframes::new(run.legion());
                orders.into_iter().try_for_each(|cue| {
                    _ = results.send(Ok(go_to(cue, &mut run, &mut keyframes)?));
                    Ok(())
                })
            });
            if let Err(failure) = performance {
                _ = results.send(Err(failure));
            }
        });
        BattleThread { cues, frames, frame: None, is_busy: false, failure: None }
    }

    /// The newest frame.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_ref()
    }

    /// Returns the error that ended the thread, if there was one.
    pub fn failure(&self) -> Option<&Message> {
        self.failure.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy && self.failure.is_none()
    }

    /// Returns a frame that the thread has finished since the last call.
    pub fn receive(&mut self) -> Option<&Frame> {
        let wait = if self.frame.is_none() && self.is_busy() { FIRST_WAIT } else { Duration::ZERO };
        match self.frames.recv_timeout(wait).ok()? {
            Ok(frame) => {
                self.is_busy = false;
                Some(self.frame.insert(frame))
            }
            Err(failure) => {
                self.failure = Some(failure);
                None
            }
        }
    }

    /// Asks for a frame, unless one is being computed or the newest is already the wanted one.
    pub fn request(&mut self, cue: Cue) {
        let is_shown = self.frame().is_some_and(|frame| {
            frame.tableau.tick == cue.tick || frame.record.is_some() && frame.tableau.tick < cue.tick
        });
        if !self.is_busy && (cue.seeking || !is_shown) {
            self.is_busy = true;
            _ = self.cues.send(cue);
        }
    }
}

/// Simulates towards the requested tick, and returns the frame reached within the time budget.
fn go_to(cue: Cue, run: &mut LegionRun, keyframes: &mut Keyframes) -> Result<Frame, Message> {
    if cue.tick < run.legion().tick() {
        run.rewind(keyframes.last_until(cue.tick));
    }
    let deadline = Instant::now() + if cue.seeking { SEEKING_BUDGET } else { PLAYING_BUDGET };
    while run.legion().tick() < cue.tick && !run.is_over() && Instant::now() < deadline {
        run.step()?;
        keyframes.offer(run.legion());
    }
    Ok(Frame {
        cue,
        tableau: StillFrame::of(run.legion()).into(),
        standings: Standings::of(run),
        sights: PointsOfInterest::of(run.legion(), cue.fray),
        record: run.is_over().then(|| run.record()),
    })
}

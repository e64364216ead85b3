//! The thread that simulates a legion battle, so that the window never waits for a tick. The window sends one
//! [`FrameRequest`] at a time, and the thread answers each with a [`BattleFrame`].

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use glam::Vec2;

use super::keyframes::Keyframes;
use crate::battle::game::legion::{LegionRecord, LegionRun};
use crate::battle::scene::legion::{PointsOfInterest, Standings, StillFrame};
use crate::shared::text::{Message, msg};

/// How long the thread simulates during playback before it sends what it has reached.
const PLAYING_BUDGET: Duration = Duration::from_millis(25);
/// How long the thread simulates during a seek before it sends what it has reached.
const SEEKING_BUDGET: Duration = Duration::from_millis(150);
/// How long the window waits for the first frame, since it has nothing to draw without one.
const FIRST_WAIT: Duration = Duration::from_millis(100);

/// The window's request for a tick.
#[derive(Clone, Copy, PartialEq)]
pub struct FrameRequest {
    pub tick: u32,
    /// Whether the user is seeking, which gives the thread a longer time budget.
    pub seeking: bool,
    /// The point of the battlefield that the camera is following. The frame's new focus is chosen near it, so
    /// that the camera does not jump to another fight.
    pub focus: Option<Vec2>,
}

/// Everything that the window needs to show one tick.
pub struct BattleFrame {
    /// The request that this frame answers. Its tick is not reached if the time budget or the battle ends
    /// first.
    pub request: FrameRequest,
    pub still_frame: Arc<StillFrame>,
    pub standings: Standings,
    pub points_of_interest: PointsOfInterest,
    /// The battle's record, which is present only at the last tick.
    pub record: Option<LegionRecord>,
}

/// The window's handle on the thread.
pub struct BattleThread {
    requests: Sender<FrameRequest>,
    frames: Receiver<Result<BattleFrame, Message>>,
    frame: Option<BattleFrame>,
    /// Whether a request has been sent and no frame has come back for it. It stays set after a failure.
    has_pending_request: bool,
    failure: Option<Message>,
}

impl BattleThread {
    /// Starts the thread, which calls `create_run` to set up the battle and ends when the `BattleThread` is
    /// dropped.
    pub fn spawn(create_run: impl FnOnce() -> Result<LegionRun, Message> + Send + 'static) -> BattleThread {
        let (requests, incoming) = mpsc::channel();
        let (results, frames) = mpsc::channel();
        std::thread::spawn(move || {
            let outcome = create_run().and_then(|mut run| {
                let mut keyframes = Keyframes::new(run.legion());
                incoming.into_iter().try_for_each(|request| {
                    let frame = simulate_towards(request, &mut run, &mut keyframes)?;
                    _ = results.send(Ok(frame));
                    Ok(())
                })
            });
            if let Err(failure) = outcome {
                _ = results.send(Err(failure));
            }
        });
        BattleThread { requests, frames, frame: None, has_pending_request: false, failure: None }
    }

    /// The newest frame.
    pub fn frame(&self) -> Option<&BattleFrame> {
        self.frame.as_ref()
    }

    /// Returns the error that ended the thread, if there was one.
    pub fn failure(&self) -> Option<&Message> {
        self.failure.as_ref()
    }

    /// Whether the thread is working on a frame.
    pub fn is_busy(&self) -> bool {
        self.has_pending_request && self.failure.is_none()
    }

    /// Returns a frame that the thread has finished since the last call.
    pub fn receive(&mut self) -> Option<&BattleFrame> {
        let wait = if self.frame.is_none() && self.is_busy() { FIRST_WAIT } else { Duration::ZERO };
        let answer = self.frames.recv_timeout(wait).ok()?;
        self.accept(answer)
    }

    /// Waits until the thread has answered any pending request. It fails if the thread has.
    pub fn wait(&mut self) -> Result<(), Message> {
        if self.is_busy() {
            let answer = self.frames.recv().unwrap_or_else(|_| Err(msg!("battle-film-stopped")));
            self.accept(answer);
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn accept(&mut self, answer: Result<BattleFrame, Message>) -> Option<&BattleFrame> {
        match answer {
            Ok(frame) => {
                self.has_pending_request = false;
                Some(self.frame.insert(frame))
            }
            Err(failure) => {
                self.failure = Some(failure);
                None
            }
        }
    }

    /// Asks for a frame, unless one is being computed. Outside a seek, it also does not ask if the newest frame is
    /// already the wanted one, or the battle ends before the wanted tick.
    pub fn request(&mut self, request: FrameRequest) {
        let is_already_shown = self.frame().is_some_and(|frame| {
            frame.still_frame.tick == request.tick
                || frame.record.is_some() && frame.still_frame.tick < request.tick
        });
        if !self.has_pending_request && (request.seeking || !is_already_shown) {
            self.has_pending_request = true;
            _ = self.requests.send(request);
        }
    }
}

/// Simulates towards the requested tick, and returns the frame reached within the time budget.
fn simulate_towards(
    request: FrameRequest,
    run: &mut LegionRun,
    keyframes: &mut Keyframes,
) -> Result<BattleFrame, Message> {
    if request.tick < run.legion().tick() {
        run.rewind(keyframes.latest_at_or_before(request.tick));
    }
    let deadline = Instant::now() + if request.seeking { SEEKING_BUDGET } else { PLAYING_BUDGET };
    while run.legion().tick() < request.tick && !run.is_over() && Instant::now() < deadline {
        run.step()?;
        keyframes.snapshot_if_due(run.legion());
    }
    Ok(BattleFrame {
        request,
        still_frame: StillFrame::of(run.legion()).into(),
        standings: Standings::of(run),
        points_of_interest: PointsOfInterest::of(run.legion(), request.focus),
        record: run.is_over().then(|| run.record()),
    })
}

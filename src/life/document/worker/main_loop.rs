//! The worker's loop: take requests, advance for a few milliseconds, publish, and sleep when there is
//! nothing to do.
//!
//! The *worker* is the thread that owns the world. The world is running while it has a `clock`. A *seek* is a
//! move to another generation, which may take many slices of work. A *long step* advances a running world by many
//! generations, and is shown only when it is complete.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::clock::RunClock;
use super::outbox::Staleness;
use super::protocol::{Command, Control, Request};
use super::state::{BATCH, WorkerState};
use crate::life::document::timeline::{Occasion, Timeline};
use crate::life::engine::{COMPILER_POLL, Engine};
use crate::shared::gpu::Gpu;
use crate::shared::text::{Message, Severity, msg};

impl WorkerState {
    pub fn run(mut self, inbox: &Receiver<Request>) {
        loop {
            let timeout =
                self.next_work().map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            let first = match inbox.recv_timeout(timeout) {
                Err(RecvTimeoutError::Disconnected) => return self.flush().unwrap_or_default(),
                received => received.ok(),
            };
            self.outbox.clear_pending_flag();
            self.document.view = self.outbox.saved_view();
            for request in first.into_iter().chain(inbox.try_iter()) {
                match request {
                    Request::PrepareToEnd(reply) => {
                        self.document.view = self.outbox.saved_view();
                        // Nobody may be left to hear the outcome.
                        reply.send(self.flush()).unwrap_or_default();
                    }
                    Request::End => return,
                    Request::Control(control) => {
                        let outcome = self.guarded(|state| state.apply_control(control));
                        self.report(outcome);
                    }
                    Request::Command(command, input_time) => self.queue.push(command, input_time),
                }
            }
            let outcome = self.guarded(Self::unpark_if_needed);
            self.report(outcome);
            if !self.is_device_lost() && !self.is_parked() {
                let outcome = self.guarded(Self::work);
                self.report(outcome);
            }
            let outcome = self.guarded(Self::share_memory);
            self.report(outcome);
            if let Some((fault, window_device)) = self.document.fault_unknown_to_window() {
                self.outbox.notify(Severity::Warning, fault.into());
                let outcome = self.guarded(|state| state.recover(window_device));
                self.report(outcome);
            }
        }
    }

    /// Whether a seek or a search for settling is in progress. Both run as fast as possible.
    fn is_seeking_or_settling(&self) -> bool {
        self.document.timeline.active_seek.is_some() || self.settling.is_some()
    }

    /// Returns when there is next something to do, or `None` to sleep until a request arrives.
    fn next_work(&self) -> Option<Instant> {
        let recounts =
            || self.clock.is_none() && self.recount.has_work(&self.document.timeline, &self.outbox);
        if self.is_device_lost() || self.is_parked() && self.queue.is_empty() {
            None
        } else if self.stands_still() && self.queue.is_empty() {
            [self.outbox.next_update(), self.document.next_autosave()].into_iter().flatten().min()
        } else if self.is_seeking_or_settling() || !self.queue.is_empty() || recounts() {
            Some(Instant::now())
        } else {
            let generation = self.clock.as_ref().map(RunClock::next_due);
            let compiler =
                self.document.timeline.engine.awaits_kernels().then(|| Instant::now() + COMPILER_POLL);
            [generation, compiler, self.outbox.next_update(), self.document.next_autosave()]
                .into_iter()
                .flatten()
                .min()
        }
    }

    fn apply_control(&mut self, control: Control) -> Result<(), Message> {
        match control {
            Control::Ready => return Ok(()),
            Control::Look(request) => self.outbox.look(request),
            Control::Speed(speed) => {
                self.speed = speed;
                self.clock = self.clock.take().map(|clock| clock.at_speed(speed));
            }
            Control::StepSize(size) => {
                self.step_size = size;
                if let Some(clock) = &mut self.clock {
                    clock.forget_whole_steps();
                }
            }
            Control::Preview(request) => {
                self.previewer.set_request(request);
                return Ok(());
            }
            Control::Pause => {
                self.clock = None;
                self.stop_settling();
            }
            Control::PauseAt(generation) => self.pause_at = generation,
            Control::Pin(algorithm) => match self.document.timeline.pin_algorithm(algorithm) {
                // The refusal is not returned as an error, because that would end a seek in progress.
                Err(fault) if !self.is_device_lost() => self.outbox.notify(Severity::Error, fault.into()),
                outcome => outcome?,
            },
            Control::Cancel => {
                self.stop_settling();
                // A running world is paused only if it is in a long step.
                self.clock.take_if(|clock| clock.step.is_some());
                self.queue.cancel();
                self.outbox.end_progress();
                // While the device is lost, only the seek records where the world should be, so it is kept.
                if !self.is_device_lost() {
                    self.document.timeline.cancel_seek()?;
                }
            }
            Control::Recover(gpu) => self.recover(gpu)?,
            Control::Rest => self.rest(),
            Control::Wake => self.wake(),
            Control::Keep => self.document.keep(),
            Control::Inspect(_) if self.is_device_lost() || self.is_parked() => return Ok(()),
            Control::Inspect(inspection) => {
                if inspection.answer(self.document.engine())? {
                    self.outbox.wake();
                }
                return Ok(());
            }
            Control::SetBookmarks { branch, .. } if branch != self.document.timeline.branch => {}
            Control::SetBookmarks { bookmarks, .. } => self.document.set_bookmarks(bookmarks),
        }
        self.outbox.mark(Staleness::Urgent);
        Ok(())
    }

    fn recover(&mut self, gpu: Gpu) -> Result<(), Message> {
        self.outbox.discard_update();
        self.outbox.mark(Staleness::Urgent);
        self.wants_cells = !self.is_resting;
        let Some(fault) = self.document.timeline.device_fault() else {
            return self.document.timeline.backends.offer_device(&gpu);
        };
        let generation = self.document.timeline.goal().generation;
        let epoch = self.document.timeline.epoch;
        let recovery = self.document.recover(&fault, || Some(gpu));
        let may_run_on = recovery.as_ref().is_ok_and(|recovery| !recovery.is_rescue);
        if !may_run_on {
            self.clock = None;
            self.settling = None;
        }
        self.after_change(epoch);
        let recovery = recovery?;
        let notice = msg!(
            "life-recovered",
            checkpoint = &recovery.from_generation,
            generation = &generation,
            backend = recovery.backend
        );
        // One notice is enough, however many tabs there are.
        if !self.is_resting {
            self.outbox.notify(Severity::Warning, notice);
        }
        Ok(())
    }

    /// Executes waiting commands, computes one batch of generations, and then does background work.
    fn work(&mut self) -> Result<(), Message> {
        let started = Instant::now();
        while let Some((command, input_time)) = self.next_command() {
            if !matches!(command, Command::Script(_)) {
                self.outbox.answer(input_time);
            }
            // In a huge world, any command may take long enough for its progress to be shown.
            let writes = false;
            let cancellable = false;
            self.outbox.begin_progress(msg!("life-working"), writes, cancellable);
            let epoch = self.document.timeline.epoch;
            self.execute(command)?;
            self.after_change(epoch);
            // A long queue must not keep the screen from being updated.
            if started.elapsed() > BATCH * 4 {
                break;
            }
        }
        if self.stands_still() {
            self.publish_if_due()?;
            self.document.autosave_if_due(Instant::now(), &mut |_| self.outbox.check_interrupt());
            return Ok(());
        }
        self.poll_compiler()?;
        if self.settling.is_some() {
            self.settle()?;
        } else if self.document.timeline.active_seek.is_some() {
            self.continue_seek()?;
        } else {
            // The effect of the user's commands is shown before any more generations are computed.
            self.publish_if_due()?;
            if let Err(cause) = self.advance() {
                // After a device fault the world resumes running once it is recovered. Other errors pause it.
                if !self.is_device_lost() {
                    self.clock = None;
                }
                return Err(cause);
            }
            self.show_long_step_progress();
        }
        self.publish_if_due()?;
        if self.queue.is_empty() {
            if !self.is_seeking_or_settling() && self.long_step().is_none() {
                self.previewer.update(
                    &mut self.document.timeline,
                    &self.placing_steps,
                    self.clock.is_some(),
                )?;
            }
            let is_busy = self.clock.is_some() || self.is_seeking_or_settling();
            self.recount.work(&self.document.timeline, &self.outbox, is_busy);
            self.document.autosave_if_due(Instant::now(), &mut |_| self.outbox.check_interrupt());
        }
        // A search for settling takes its own checkpoints.
        if self.settling.is_some() { Ok(()) } else { self.checkpoint_if_due() }
    }

    /// Moves the world to the graphics card once the kernels, the programs that step it there, have compiled, even
    /// while the world is paused, and updates the status.
    fn poll_compiler(&mut self) -> Result<(), Message> {
        let Timeline { engine, backends, .. } = &mut self.document.timeline;
        if engine.awaits_kernels() {
            let before = engine.backend_in_use().kind();
            backends.retry_with_fallback(engine, Engine::poll_compiler)?;
            if !engine.awaits_kernels() || engine.backend_in_use().kind() != before {
                self.outbox.mark(Staleness::Urgent);
            }
        }
        Ok(())
    }

    /// During a seek, only another seek may be executed. All other commands wait.
    fn next_command(&mut self) -> Option<(Command, Option<Instant>)> {
        if self.document.timeline.active_seek.is_some() { self.queue.pop_seek() } else { self.queue.pop() }
    }

    fn checkpoint_if_due(&mut self) -> Result<(), Message> {
        let timeline = &mut self.document.timeline;
        let is_convenient = match &timeline.active_seek {
            Some(seek) => seek.is_on_last_stretch(timeline.engine.generation()),
            None => self.clock.is_none() && self.queue.is_empty() && self.outbox.is_fresh(),
        };
        let occasion = if is_convenient { Occasion::Convenient } else { Occasion::Running };
        timeline.checkpoint_if_due(occasion, &mut |_| self.outbox.check_interrupt())
    }

    fn publish_if_due(&mut self) -> Result<(), Message> {
        let is_held_back = self.long_step().is_some() && !self.outbox.is_urgent();
        if !is_held_back && self.outbox.next_update().is_some_and(|due| due <= Instant::now()) {
            let status = self.status();
            let at_rest = self.clock.is_none() && !self.is_seeking_or_settling();
            self.outbox.publish(&mut self.document.timeline, status, at_rest)?;
        }
        Ok(())
    }
}

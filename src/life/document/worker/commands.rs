//! What each [`Command`] does to the world, and whether the world keeps running afterwards.
//!
//! *Game Over* is the state of a world that died out as its generations advanced, rather than by an edit. A `step` is
//! the number of an undo step. A *seek* is a move to another generation, which may take many slices of work.

use std::sync::Arc;
use std::time::Instant;

use super::clock::RunClock;
use super::editing::{RECORD_INVERSE, edit_as_one};
use super::protocol::{Command, OpenRequest, Task};
use super::settling::Settling;
use super::state::WorkerState;
use crate::life::document::dying_out::has_nothing_to_run;
use crate::life::document::edit::Edit;
use crate::life::document::progress::OnProgress;
use crate::life::document::state::Document;
use crate::life::engine::PasteMode;
use crate::life::paint::{Mark, Paint};
use crate::life::world::{Cells, Count};
use crate::shared::text::{Message, Severity, msg};

/// The first argument of [`WorkerState::change`]: what a running world does after the change.
const THEN_PAUSE: bool = false;
const KEEP_RUNNING: bool = true;

impl WorkerState {
    pub fn execute(&mut self, command: Command) -> Result<(), Message> {
        let running = self.clock.is_some();
        let is_game_over = self.is_game_over();
        let generation = self.document.engine().generation().clone();
        // Any command other than a task stops a search for settling. If they have stopped one, the three commands in
        // the first arm below do nothing else.
        let was_settling = !matches!(command, Command::Task { .. }) && self.stop_settling();
        match command {
            Command::ToggleRun | Command::PauseOrStep | Command::Settle if was_settling => {}
            Command::Settle => self.begin_settling()?,
            Command::ToggleRun | Command::PauseOrStep if running => self.pause_after_whole_step()?,
            Command::ToggleRun if is_game_over => self.rewind_and_repeat(command)?,
            Command::ToggleRun => self.start()?,
            Command::PauseOrStep => self.seek(&generation + 1)?,
            Command::Step => self.seek(&generation + &self.step_size)?,
            Command::StepBack => self.seek(generation.saturating_sub(&self.step_size))?,
            Command::GenerationBack => self.seek(generation.saturating_sub(&1.into()))?,
            Command::Seek(generation) => self.seek(generation)?,
            Command::BackToStart => self.back_to_start()?,
            Command::BackToLastEdit => match self.document.timeline.history.last_edit().cloned() {
                Some(generation) => self.seek(generation)?,
                None => self.back_to_start()?,
            },
            Command::Renumber { step, generation } => {
                self.change(THEN_PAUSE, |document, progress| document.renumber(step, generation, progress))?;
            }
            Command::Undo if self.document.undoes_about() => self.document.undo_about(),
            Command::Redo if self.document.redoes_about() => self.document.redo_about(),
            Command::EditAbout { step, edit } => self.document.edit_about(step, edit)?,
            Command::Undo => self.change(THEN_PAUSE, Document::undo)?,
            Command::Redo => self.change(THEN_PAUSE, Document::redo)?,
            // After Game Over, a new rule applies to another attempt from the start.
            Command::Edit { ref edits, .. } if is_game_over && self.asks_for_another_attempt(edits) => {
                self.rewind_and_repeat(command)?;
            }
            Command::Edit { step, edits } => self.edit(step, edits, !running)?,
            Command::Place { picked_in: Some(state_id), .. }
                if state_id != self.document.timeline.state_id() =>
            {
                self.outbox.notify(Severity::Info, msg!("build-object-put-back"));
            }
            Command::Place { step, placement, .. } => {
                self.placing_steps.add(step);
                // Even in a running world the inverse is needed, to lift the pattern off again.
                self.edit(step, placement.edits(), RECORD_INVERSE)?;
            }
            Command::Paint { step, paint, marks } => self.paint(step, &paint, &marks)?,
            Command::Restart { step, soup } => {
                let keeps_running = soup.is_some();
                self.change(keeps_running, |document, progress| document.restart(step, soup, progress))?;
            }
            Command::Reseed { step, seeding } => {
                self.change(KEEP_RUNNING, |document, progress| document.reseed(step, &seeding, progress))?;
                self.clock.get_or_insert_with(|| RunClock::start(self.speed, Instant::now()));
            }
            Command::Script(job) => {
                self.clock = None;
                job(&mut self.document);
            }
            Command::Show => {}
            Command::Task { step, task } => {
                let revision = self.document.timeline.revision;
                self.perform(step, task)?;
                if self.document.timeline.revision != revision {
                    self.settling = None;
                }
            }
        }
        Ok(())
    }

    fn paint(&mut self, step: u64, paint: &Paint, marks: &[Mark]) -> Result<(), Message> {
        let patches = paint.patches(marks, self.document.engine().world().topology);
        let rects: Vec<_> = patches.iter().filter_map(Cells::bounds).collect();
        if rects.is_empty() {
            return Ok(());
        }
        let mode = if paint.state > 0 { PasteMode::Or } else { PasteMode::Erase };
        let paste = |cells: Cells| Edit::Paste { cells: Arc::new(cells.into()), col: 0, row: 0, mode };
        let old_revision = self.document.timeline.revision;
        let epoch = self.document.timeline.epoch;
        self.execute(Command::Edit { step, edits: patches.into_iter().map(paste).collect() })?;
        if self.document.timeline.epoch == epoch {
            self.outbox.view_sampler.note_paint(old_revision, self.document.timeline.revision, rects);
        }
        Ok(())
    }

    /// Applies `edits`. `at_rest` says that the world is paused.
    fn edit(&mut self, step: u64, edits: Vec<Edit>, at_rest: bool) -> Result<(), Message> {
        // An edit after Game Over starts a new game, unless that would lose marks, labels, the file or the like.
        let timeline = &self.document.timeline;
        if self.is_game_over()
            && timeline.engine.is_extinct()
            && !self.document.branch().has_more_than_cells(timeline)
        {
            self.change(KEEP_RUNNING, |document, progress| document.restart(step, None, progress))?;
        }
        edit_as_one(&mut self.document, &self.outbox, step, edits, at_rest)
    }

    /// Pauses the world. If it is in the middle of a step of the user's size, a seek completes that step.
    fn pause_after_whole_step(&mut self) -> Result<(), Message> {
        let generation = self.document.timeline.engine.generation();
        match self.clock.take().and_then(|clock| clock.end_of_whole_step(generation, &self.step_size)) {
            Some(end) => self.seek(end),
            None => Ok(()),
        }
    }

    /// Makes a change that may replace the world. The progress shown is that of the old world's autosave,
    /// which cannot be cancelled.
    fn change(
        &mut self,
        keeps_running: bool,
        change: impl FnOnce(&mut Document, &mut OnProgress) -> Result<(), Message>,
    ) -> Result<(), Message> {
        if !keeps_running {
            self.clock = None;
        }
        change(&mut self.document, &mut |fraction| {
            self.outbox.report_progress(fraction).unwrap_or_default();
            Ok(())
        })
    }

    /// Whether `edits` only change the rule. A change of family is meant for the marks that are left, if there are any.
    fn asks_for_another_attempt(&self, edits: &[Edit]) -> bool {
        let engine = &self.document.timeline.engine;
        let [Edit::Rule(rule)] = edits else { return false };
        engine.is_extinct() || rule.family() == engine.world().rule.family()
    }

    /// Goes back to the start after Game Over, and executes `command` again there.
    fn rewind_and_repeat(&mut self, command: Command) -> Result<(), Message> {
        self.died_in = None;
        self.queue.retry(command);
        self.back_to_start()
    }

    fn start(&mut self) -> Result<(), Message> {
        if has_nothing_to_run(self.document.engine()) {
            self.tell_that_nothing_lives();
            return Ok(());
        }
        self.document.branch_mut().note_use();
        self.clock = Some(RunClock::start(self.speed, Instant::now()));
        Ok(())
    }

    fn begin_settling(&mut self) -> Result<(), Message> {
        self.clock = None;
        if self.document.engine().has_died_out() {
            self.tell_that_nothing_lives();
            return Ok(());
        }
        self.document.branch_mut().note_use();
        self.settling = Some(Settling::begin(&mut self.document)?);
        Ok(())
    }

    fn tell_that_nothing_lives(&self) {
        let is_empty = self.document.timeline.engine.is_extinct();
        self.outbox
            .notify(Severity::Info, if is_empty { msg!("life-empty") } else { msg!("life-only-marks") });
    }

    fn seek(&mut self, generation: Count) -> Result<(), Message> {
        self.clock = None;
        let engine = self.document.engine();
        // The engine refuses to advance an empty world, but would advance one that has only marks.
        if generation > *engine.generation() && !engine.is_extinct() && has_nothing_to_run(engine) {
            return Ok(());
        }
        self.document.seek(generation)
    }

    /// Seeks to the first generation. If no checkpoint leads there, the world is opened again from its
    /// source.
    fn back_to_start(&mut self) -> Result<(), Message> {
        match (self.document.timeline.history.earliest(), self.document.branch().source.clone()) {
            (None, Some(source)) => {
                let bookmarks = self.document.bookmarks();
                let topology = self.document.engine().world().topology;
                let branch = self.document.timeline.branch;
                // This clears the history, so the number of the undo step is not used.
                self.perform(0, Task::Open(OpenRequest { start: source.start, ..Default::default() }))?;
                self.document.continue_work_of(branch);
                if self.document.engine().world().topology == topology {
                    self.document.set_bookmarks(bookmarks);
                }
                Ok(())
            }
            _ => self.seek(Count::ZERO),
        }
    }
}

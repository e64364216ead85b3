//! Carrying out a [`Task`], such as saving, reshaping or copying. A task shows its progress, can usually be
//! cancelled, and leaves the world unchanged unless it succeeds.
//!
//! A `step` is the number of the undo step that takes a task's changes back.

use super::editing::{RECORD_INVERSE, read_selection};
use super::inspection::state_of;
use super::other_contents::OtherContents;
use super::protocol::{CensusCells, Event, OpenRequest, Task};
use super::selection_task::CopiedMargins;
use super::state::WorkerState;
use crate::life::document::edit::Edit;
use crate::life::document::file_saving::{FileOutcome, FileSave};
use crate::life::document::reshape::reshaped;
use crate::life::document::snapshot_cells;
use crate::life::document::start::{StartOptions, WorldOrigin, read_pattern};
use crate::life::engine::Fill;
use crate::life::pattern::{self, Pattern};
use crate::life::store;
use crate::life::world::{CellPos, Rect, Topology};
use crate::shared::memory;
use crate::shared::text::{Message, Severity, msg};

/// The largest selection that can be copied to the clipboard, in bytes of cells.
const MAX_CLIPBOARD_BYTES: u64 = 16 << 20;
/// The bytes of memory needed for each byte of cells that is copied. The text is about six times as large as
/// the cells, and is held twice on its way to the clipboard.
const TEXT_PER_CELL_BYTE: u64 = 12;

impl WorkerState {
    pub fn perform(&mut self, step: u64, task: Task) -> Result<(), Message> {
        let label = match task {
            Task::Open(_) | Task::Scene(_) | Task::Parse(_) | Task::ParseFile(_) => msg!("life-loading"),
            _ if task.writes() => msg!("life-saving"),
            _ => msg!("life-working"),
        };
        let cancellable = !matches!(task, Task::FindBounds | Task::Parse(_));
        self.outbox.begin_progress(label, task.writes(), cancellable);
        self.writing = task.retry_copy();
        self.is_opening |= matches!(task, Task::Open(_) | Task::Scene(_));
        self.document.view = self.outbox.saved_view();
        let outcome = self.carry_out(step, task);
        if outcome.is_ok() {
            self.writing = None;
        }
        let cancelled = self.outbox.is_cancelled();
        self.outbox.end_progress();
        if outcome.is_err() && cancelled {
            self.outbox.notify(Severity::Info, msg!("life-cancelled"));
            return Ok(());
        }
        outcome
    }

    fn carry_out(&mut self, step: u64, task: Task) -> Result<(), Message> {
        if let Some(contents) = other_contents(&task) {
            self.outbox.send(Event::OtherContents(contents));
            return Ok(());
        }
        let sharing = self.document.timeline.backends.sharing.clone();
        match task {
            Task::Open(request) => self.open(step, request, None)?,
            Task::Scene(request) => self.open_scene(step, request)?,
            Task::Save { name } => {
                let saves = self.document.saves.clone();
                let progress = &mut |fraction| self.outbox.report_progress(fraction);
                let saved =
                    self.document.write(progress, |header, source| saves.save(&name, header, source))?;
                for notice in saved.notice.into_iter().chain(self.document.notice_of_lost_start()) {
                    self.outbox.notify(Severity::Warning, notice);
                }
                self.outbox.notify(Severity::Info, msg!("life-saved", name = name.as_str()));
                self.document.set_save_name(name);
            }
            Task::SaveFile(request) => self.save_file(request)?,
            Task::Duplicate => self.duplicate()?,
            Task::Export { path } => {
                let progress = &mut |fraction| self.outbox.report_progress(fraction);
                let losses =
                    self.document.write(progress, |header, source| store::export(&path, header, source))?;
                self.outbox.notify(Severity::Info, msg!("window-written", path = path.as_path()));
                for loss in losses {
                    self.outbox.notify(Severity::Warning, loss);
                }
            }
            Task::Reshape { topology, may_cut } => self.reshape(step, topology, may_cut)?,
            Task::Copy { rect, cut } => self.copy(step, rect, cut)?,
            Task::CopyAll => {
                let rect = self.document.engine().bounds_across_seams()?.ok_or_else(|| msg!("life-empty"))?;
                let cut = false;
                self.copy(step, rect, cut)?;
            }
            Task::ReplaceState { cell, to, rect } => self.replace_state(step, cell, to, rect)?,
            Task::Parse(text) => {
                let rule = &self.document.engine().world().rule;
                let parse = || Pattern::read_for_world(text.as_bytes(), "clipboard", rule);
                let pattern = sharing.retry_with_more_memory(parse)?;
                self.outbox.send(Event::Parsed(Box::new(pattern)));
            }
            Task::ParseFile(path) => {
                let read =
                    || read_pattern(path.clone(), &mut |fraction| self.outbox.report_progress(fraction));
                let pattern = sharing.retry_with_more_memory(read)?;
                self.outbox.send(Event::Parsed(Box::new(pattern)));
            }
            Task::Selection(task) => self.work_on_selection(step, task)?,
            Task::TakeSnapshotCells { rect, reply } => {
                let progress = &mut |fraction| self.outbox.report_progress(fraction);
                let take = || snapshot_cells::take(self.document.engine(), rect, progress);
                let cells = sharing.retry_with_more_memory(take)?;
                let revision = self.document.timeline.revision;
                reply
                    .send(CensusCells { cells, revision, soup: self.document.soup_origin() })
                    .unwrap_or_default();
            }
            Task::CopyWorld(reply) => {
                reply.send(self.document.copy_for_another_thread()?).unwrap_or_default()
            }
            Task::FindBounds => {
                self.outbox.send(Event::Bounds(self.document.timeline.engine.bounds_across_seams()?))
            }
        }
        Ok(())
    }

    fn save_file(&mut self, request: FileSave) -> Result<(), Message> {
        let closes_tab = request.closes_tab;
        match self.document.save_to_file(request, &mut |fraction| self.outbox.report_progress(fraction))? {
            FileOutcome::Written(path) => {
                self.outbox.notify(Severity::Info, msg!("window-written", path = path.as_path()));
                self.outbox.send(Event::FileWritten { path, closes_tab });
            }
            FileOutcome::Question(question) => {
                // The question is about this generation.
                self.clock = None;
                self.stop_settling();
                self.outbox.send(Event::SaveQuestion(Box::new(question)));
            }
        }
        Ok(())
    }

    fn copy(&mut self, step: u64, rect: Rect, cut: bool) -> Result<(), Message> {
        let limit = MAX_CLIPBOARD_BYTES.min(memory::room_with_reserve() / TEXT_PER_CELL_BYTE);
        let cells = read_selection(&mut self.document, &self.outbox, rect, limit)?;
        let rule = self.document.engine().world().rule.clone();
        let mut text = pattern::clipboard_text(&cells, &rule)?;
        // Labels come along in RLE, so that they show in a post.
        if text.starts_with('x') && !self.document.branch().about.current().script.annotations.is_empty() {
            let mut script = self.document.branch().about.current().script.clone();
            let engine = self.document.engine();
            script.schedule = engine.schedule().clone();
            let live = cells.flattened()?.bounds().unwrap_or(cells.rect());
            text += &script.comments_for_copy(
                rect,
                live,
                engine.generation(),
                cells.population() == engine.occupied(),
            );
        }
        self.outbox.send(Event::Copied(text));
        self.copied_margins = CopiedMargins::of(&cells);
        if cut {
            self.document.edit(step, Edit::Fill { rect, fill: Fill::Dead }, RECORD_INVERSE)?;
        }
        let live = cells.population_under(&rule);
        let marks = cells.population().saturating_sub(&live);
        let mut notice =
            if cut { msg!("life-cut-out", count = &live) } else { msg!("life-copied", count = &live) };
        if !marks.is_zero() {
            notice = msg!("life-with-marks", notice = notice, count = &marks);
        }
        self.outbox.notify(Severity::Info, notice);
        Ok(())
    }

    fn replace_state(&mut self, step: u64, cell: CellPos, to: u8, rect: Option<Rect>) -> Result<(), Message> {
        let engine = self.document.engine();
        let from = state_of(engine, cell)?;
        // A click that misses its cell must not flood the whole world.
        let rect = if rect.is_none() && from != 0 { engine.bounds()? } else { rect };
        let notice = match rect {
            _ if from == to => msg!("states-replace-same", state = to),
            None => msg!("states-replace-space"),
            Some(rect) => {
                self.document.edit(
                    step,
                    Edit::Fill { rect, fill: Fill::Replace { from, to } },
                    RECORD_INVERSE,
                )?;
                msg!("states-replaced", from = from, to = to)
            }
        };
        self.outbox.notify(Severity::Info, notice);
        Ok(())
    }

    fn reshape(&mut self, step: u64, topology: Topology, may_cut: bool) -> Result<(), Message> {
        let timeline = &mut self.document.timeline;
        let outbox = &self.outbox;
        let progress = &mut |fraction| outbox.report_progress(fraction);
        let mut engine = reshaped(&mut timeline.engine, topology, &timeline.backends, progress)?;
        let lost = timeline.engine.occupied().saturating_sub(&engine.occupied());
        if lost > 0 && !may_cut {
            outbox.send(Event::WouldCut { topology, lost });
            return Ok(());
        }
        let world = engine.world().clone();
        let bounds = engine.bounds_across_seams()?;
        outbox.relabel_progress(msg!("life-checkpointing"));
        self.document.reshape(step, engine, progress)?;
        outbox.send(Event::Opened { world: world.clone(), view: None, bounds });
        Ok(())
    }
}

/// Returns what `task` is to read, if that is no single world.
fn other_contents(task: &Task) -> Option<OtherContents> {
    match task {
        Task::ParseFile(path)
        | Task::Open(OpenRequest {
            start: StartOptions { origin: WorldOrigin::File(path), .. },
            chosen: true,
            ..
        }) => OtherContents::of_file(path),
        Task::Parse(text) if text.contains("@RULE") => {
            pattern::rules_alone(text.as_bytes()).map(OtherContents::Rules)
        }
        _ => None,
    }
}

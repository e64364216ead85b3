//! Work that may take long: opening, saving, resizing and copying. It shows progress, can be cancelled,
//! and leaves the world as it was unless it succeeds.

use std::path::PathBuf;
use std::sync::Arc;

use super::outbox::Outbox;
use super::resize::resized;
use super::time_machine::{Beginning, TimeMachine};
use super::{Edit, Event, Turn};
use crate::app::notices::Severity;
use crate::engine::{Fill, PasteMode};
use crate::life::{Cells, Edges, Rect, Size};
use crate::pattern::{self, Heading, Pattern, STRIP_ROWS, Source};
use crate::start::{Origin, Start, Started};
use crate::store::{self, Header, Opened, Saves, View};
use crate::text::{Message, bytes, msg};

/// The most cell memory that goes to the clipboard, where it takes about six times as much.
const LARGEST_CLIPPING: u64 = 16 << 20;

pub enum Task {
    Open(Opening),
    Save {
        name: String,
        view: View,
    },
    Export {
        path: PathBuf,
        view: View,
    },
    /// Unless `may_cut`, it stops short of losing cells.
    Resize {
        size: Size,
        edges: Edges,
        may_cut: bool,
    },
    Copy {
        rect: Rect,
        cut: bool,
    },
    /// Reads the clipboard's text.
    Parse(String),
    Turn {
        rect: Rect,
        turn: Turn,
        to: Rect,
    },
    FindBounds,
}

impl Task {
    pub fn writes(&self) -> bool {
        matches!(self, Self::Save { .. } | Self::Export { .. })
    }
}

#[derive(Default)]
pub struct Opening {
    pub start: Start,
    /// Takes the place of the start's origin.
    pub pattern: Option<Box<Pattern>>,
    pub runs: bool,
    /// Whether the user asked for it in the window. Otherwise the history starts afresh.
    pub chosen: bool,
}

/// What tasks work with.
pub struct Desk {
    pub machine: TimeMachine,
    pub saves: Saves,
    pub outbox: Outbox,
    /// Where the world came from, to open again if there was no room for a checkpoint.
    pub origin: Option<Start>,
    pub save_name: Option<String>,
    /// Whether the world is the user's work, and so worth an autosave.
    pub touched: bool,
}

impl Desk {
    pub fn perform(&mut self, step: u64, task: Task) -> Result<(), Message> {
        let label = match task {
            Task::Open(_) | Task::Parse(_) => msg!("life-loading"),
            _ if task.writes() => msg!("life-saving"),
            _ => msg!("life-working"),
        };
        self.outbox.begin_progress(label, task.writes(), !matches!(task, Task::FindBounds | Task::Parse(_)));
        let outcome = self.carry_out(step, task);
        let cancelled = self.outbox.is_cancelled();
        self.outbox.end_progress();
        if outcome.is_err() && cancelled {
            self.outbox.notify(Severity::Info, msg!("life-cancelled"));
            return Ok(());
        }
        outcome
    }

    fn carry_out(&mut self, step: u64, task: Task) -> Result<(), Message> {
        match task {
            Task::Open(opening) => self.open(step, opening)?,
            Task::Save { name, view } => {
                let saves = self.saves.clone();
                let saved = self.write(view, |header, source| saves.save(&name, header, source))?;
                saved.notice.into_iter().for_each(|notice| self.outbox.notify(Severity::Warning, notice));
                self.outbox.notify(Severity::Info, msg!("life-saved", name = name.as_str()));
                self.save_name = Some(name);
            }
            Task::Export { path, view } => {
                self.write(view, |header, source| store::export(&path, header, source))?;
                self.outbox.notify(Severity::Info, msg!("window-written", path = path.as_path()));
            }
            Task::Resize { size, edges, may_cut } => self.resize(step, size, edges, may_cut)?,
            Task::Copy { rect, cut } => {
                let cells = self.read(rect, LARGEST_CLIPPING)?;
                self.outbox.send(Event::Copied(pattern::rle_text(&cells, self.machine.engine.world().rule)));
                self.outbox.notify(Severity::Info, msg!("life-copied", count = cells.population()));
                if cut {
                    self.edit(step, Edit::Fill { rect, fill: Fill::Dead })?;
                }
            }
            Task::Parse(text) => {
                let pattern = Pattern::read(text.as_bytes(), "clipboard", None)?;
                self.outbox.send(Event::Parsed(Box::new(pattern)));
            }
            Task::Turn { rect, turn, to } => {
                let cells = Arc::new(turn.cells(&self.read(rect, self.machine.largest_copy())?));
                self.edit(step, Edit::Fill { rect, fill: Fill::Dead })?;
                self.edit(step, Edit::Paste { cells, col: to.col, row: to.row, mode: PasteMode::Or })?;
            }
            Task::FindBounds => self.outbox.send(Event::Bounds(self.machine.engine.bounds()?)),
        }
        Ok(())
    }

    fn edit(&mut self, step: u64, edit: Edit) -> Result<(), Message> {
        self.touched = true;
        self.machine.edit(step, edit, true)
    }

    fn open(&mut self, step: u64, opening: Opening) -> Result<(), Message> {
        let backend = self.machine.engine.backend();
        let Opening { start, pattern, chosen, .. } = opening;
        let progress = &mut |share| self.outbox.report_progress(share);
        let origin = pattern.is_none().then(|| start.clone());
        let Started { mut engine, about, view, notices } = match pattern {
            Some(pattern) => start.place(Opened::Pattern(*pattern), backend, progress)?,
            None => start.open(backend, &self.saves, progress)?,
        };
        progress(1.0)?;
        let (world, bounds) = (engine.world(), engine.bounds()?);
        let soup = start.soup.filter(|_| start.origin == Origin::Nothing);
        self.go_on_with(Beginning { engine, about: Arc::new(about), soup }, chosen.then_some(step))?;
        (self.origin, self.touched) = (origin, chosen);
        self.save_name = match start.origin {
            Origin::Save(name) if name != store::AUTOSAVE => Some(name),
            _ => None,
        };
        self.outbox.send(Event::Opened { world, view, bounds });
        notices.into_iter().for_each(|notice| self.outbox.notify(Severity::Warning, notice));
        Ok(())
    }

    fn resize(&mut self, step: u64, size: Size, edges: Edges, may_cut: bool) -> Result<(), Message> {
        let mut engine =
            resized(&mut self.machine.engine, size, edges, &|share| self.outbox.report_progress(share))?;
        let lost = self.machine.engine.population() - engine.population();
        if lost > 0 && !may_cut {
            self.outbox.send(Event::WouldCut { size, edges, lost });
            return Ok(());
        }
        let (world, bounds) = (engine.world(), engine.bounds()?);
        self.go_on_with(
            Beginning { engine, about: Arc::clone(&self.machine.about), soup: None },
            Some(step),
        )?;
        (self.origin, self.touched) = (None, true);
        self.outbox.send(Event::Opened { world, view: None, bounds });
        Ok(())
    }

    /// As an undo step, or else with a new history.
    fn go_on_with(&mut self, next: Beginning, step: Option<u64>) -> Result<(), Message> {
        self.outbox.relabel_progress(msg!("life-checkpointing"));
        let progress = &mut |share| self.outbox.report_progress(share);
        match step {
            Some(step) => self.machine.adopt(step, next, progress),
            None => self.machine.start_afresh(next, progress),
        }
    }

    fn write<T>(
        &mut self,
        view: View,
        write: impl FnOnce(&Header, &mut Source) -> Result<T, Message>,
    ) -> Result<T, Message> {
        let TimeMachine { engine, about, .. } = &mut self.machine;
        let world = engine.world();
        let heading = Heading { world, generation: engine.generation(), about: (**about).clone() };
        write(&Header { heading, view: Some(view) }, &mut |strip| {
            self.outbox.report_progress(strip.row as f32 / world.size.height as f32)?;
            engine.read(strip)
        })
    }

    /// Fails as soon as the cells take more than `limit` bytes.
    fn read(&mut self, rect: Rect, limit: u64) -> Result<Cells, Message> {
        let mut cells = Cells::new(rect.size);
        for strip in rect.strips(STRIP_ROWS) {
            self.outbox.report_progress((strip.row - rect.row) as f32 / rect.size.height as f32)?;
            cells.overlay(&self.machine.engine.read(strip)?, 0, strip.row - rect.row);
            if cells.memory() > limit {
                return Err(msg!("life-selection-too-large", limit = bytes(limit)));
            }
        }
        Ok(cells)
    }
}

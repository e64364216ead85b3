//! Carrying out the engine's [`Schedule`]. Its changes are made on arriving in their generation, so they are part of
//! the world's evolution: every copy, replay and seek makes them alike.

use std::borrow::Cow;
use std::sync::Arc;

use super::edit_modes::PasteMode;
use super::fault::Fault;
use super::state::{Engine, PendingChange};
use crate::life::world::{
    BlockPos, CellPos, Cells, Count, MAX_COORDINATE, PasteLogic, Rect, Rule, Schedule, StateMap, TimedPaste,
};

impl Engine {
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The changes of the current generation count as made.
    pub fn set_schedule(&mut self, schedule: Schedule) {
        self.forget_measurements();
        self.schedule = schedule;
    }

    /// Returns the schedule with the states of its pastes converted for `rule`.
    pub(super) fn schedule_under(&self, rule: &Rule) -> Schedule {
        let mut schedule = self.schedule.clone();
        if *rule != self.world.rule {
            schedule.changes = Arc::new(schedule.changes.mapped(&rule.conversion_from(&self.world.rule)));
        }
        schedule
    }

    /// Whether a paste is yet to come, so that nothing can be concluded from the cells alone.
    pub fn awaits_paste(&self) -> bool {
        self.pending_change.is_some() || self.schedule.has_paste_after(&self.generation)
    }

    /// Returns the next generation in which the schedule may change cells.
    pub(super) fn next_scheduled_change(&self) -> Option<Count> {
        if self.kills_gliders() && !self.steppers.active().is_extinct() {
            return Some(&self.generation + 1);
        }
        self.schedule.next_paste_after(&self.generation)
    }

    /// Makes the pastes that are due in the current generation, for a world that has just been given its first cells.
    pub fn make_first_pastes(&mut self) -> Result<(), Fault> {
        // No gliders are removed before the first step.
        self.pending_change.get_or_insert(PendingChange::UnderLiveCells(0));
        self.finish_scheduled_changes()
    }

    /// Makes the remaining changes of this generation. After a fault, another call goes on from the one that failed.
    pub(super) fn finish_scheduled_changes(&mut self) -> Result<(), Fault> {
        if self.pending_change.is_none() {
            return Ok(());
        }
        let Schedule { anchor, changes } = self.schedule.clone();
        let time = anchor.time_of(&self.generation);
        let due = changes.due_at(time);
        let corner_of = |paste: &TimedPaste| {
            let corner = paste.corner_at(time);
            anchor.moved(corner.col, corner.row).origin
        };
        while let Some(change) = self.pending_change {
            self.pending_change = match change {
                PendingChange::GliderRemoval => {
                    self.kill_escaping_gliders()?;
                    Some(PendingChange::UnderLiveCells(0))
                }
                PendingChange::UnderLiveCells(index) | PendingChange::UnderDeadCells(index)
                    if index >= due.len() =>
                {
                    None
                }
                PendingChange::UnderLiveCells(index) => {
                    let under_live_cells = true;
                    self.paste_part(due[index], corner_of(due[index]), under_live_cells)?;
                    Some(PendingChange::UnderDeadCells(index))
                }
                PendingChange::UnderDeadCells(index) => {
                    let under_live_cells = false;
                    self.paste_part(due[index], corner_of(due[index]), under_live_cells)?;
                    Some(PendingChange::UnderLiveCells(index + 1))
                }
            };
        }
        Ok(())
    }

    /// Applies `paste` under its live cells, or else under its dead ones. As in LifeViewer, it is cut off at the edges of
    /// the world even where those are joined.
    fn paste_part(
        &mut self,
        paste: &TimedPaste,
        corner: CellPos,
        under_live_cells: bool,
    ) -> Result<(), Fault> {
        let is_copy = paste.logic == PasteLogic::COPY;
        let mode = match [false, true].map(|is_old_alive| paste.logic.result(under_live_cells, is_old_alive))
        {
            [false, true] => return Ok(()),
            [true, true] => PasteMode::Or,
            [false, false] => PasteMode::Erase,
            [true, false] => PasteMode::Xor,
        };
        let is_within_reach =
            corner.col.unsigned_abs().max(corner.row.unsigned_abs()) <= MAX_COORDINATE as u64;
        let rect = Rect::new(corner, paste.cells.size());
        let inside = is_within_reach.then(|| rect.intersection(self.world.topology.extent()));
        let Some(inside) = inside.flatten() else { return Ok(()) };
        // Only a copy brings marks along under History and Super.
        let cells = if self.world.rule.family().keeps_history() && !is_copy {
            Cow::Owned(paste.cells.mapped(&StateMap::from_fn(|state| state % 2)))
        } else {
            Cow::Borrowed(&*paste.cells)
        };
        let cells = cells.cropped(inside.moved(-corner.col, -corner.row));
        let cells = if under_live_cells { cells } else { dead_cells_of(&cells) };
        if cells.is_empty() { Ok(()) } else { self.paste(&cells, inside.col, inside.row, mode) }
    }
}

fn dead_cells_of(cells: &Cells) -> Cells {
    let mut dead = Cells::over(cells.rect());
    let (rows, cols) = cells.rect().block_ranges();
    for at in rows.flat_map(|row| cols.clone().map(move |col| BlockPos { row, col })) {
        let inside = at.mask(cells.rect());
        let live = cells.block(at);
        dead.add_block(at, &std::array::from_fn(|row| inside[row] & !live[row]));
    }
    dead
}

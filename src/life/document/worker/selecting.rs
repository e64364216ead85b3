//! Carrying out a [`SelectionTask`]. Each change is made of ordinary edits, so that undo, the timeline and saves need
//! to know nothing about it.
//!
//! A `step` is the number of an undo step.

use std::sync::Arc;
use std::time::Duration;

use super::editing::{RECORD_INVERSE, edit_as_one, read_selection};
use super::protocol::Event;
use super::selection_task::{PickedObject, Selection, SelectionTask};
use super::state::WorkerState;
use crate::life::document::edit::{Edit, Turn};
use crate::life::document::lane::{TimeDirection, moved_along_lane};
use crate::life::document::placement::Placement;
use crate::life::document::regions::{flood_fill, object_to_pick_up};
use crate::life::document::selection;
use crate::life::document::tiling::{Tile, tiled};
use crate::life::engine::{Fill, PasteMode};
use crate::life::world::{CellPos, Content, Rect};
use crate::shared::text::{Message, Severity, msg};

impl WorkerState {
    pub fn work_on_selection(&mut self, step: u64, task: SelectionTask) -> Result<(), Message> {
        match task {
            SelectionTask::SelectAll => {
                let engine = self.document.engine();
                let whole_world = engine.world().topology.size().map(|size| size.rect());
                let rect = engine.bounds_across_seams()?.or(whole_world);
                self.select_or_tell(rect, msg!("life-empty"));
            }
            SelectionTask::Shrink(rect) => {
                let live = self.read(rect)?.bounds().map(|live| live.moved(rect.col, rect.row));
                self.select_or_tell(live, msg!("build-selection-empty"));
            }
            SelectionTask::SelectPlaced => {
                let placed = self.placing_steps.just_placed(&self.document.timeline);
                // A selection that is clipped at a dead edge would stand for all the cells in it.
                let topology = self.document.engine().world().topology;
                let is_whole = |rect: &Rect| topology.has_seams() || topology.extent().holds(*rect);
                self.select_placed(placed.map(|placed| placed.rect()).filter(is_whole));
            }
            SelectionTask::Lift(selection) => {
                let cells = self.lift(selection)?.cells;
                self.outbox.send(Event::Lifted(Arc::unwrap_or_clone(cells)));
            }
            SelectionTask::Move { from, turn, to } => self.move_cells(step, from, turn, to)?,
            SelectionTask::Advance(selection) => self.advance_inside(step, selection)?,
            SelectionTask::MoveAlongLane(selection, direction) => {
                self.move_along_lane(step, selection, direction)?
            }
            SelectionTask::AdvanceOutside(selection) => self.advance_outside(step, selection)?,
            SelectionTask::ClearOutside(rect) => self.clear_outside(step, rect)?,
            SelectionTask::Tile { rect, tile } => self.tile(step, rect, tile)?,
            SelectionTask::FloodFill { cell, to, selection } => {
                let progress = &mut |fraction| self.outbox.report_progress(fraction);
                match flood_fill(self.document.engine(), cell, to, selection, progress) {
                    Ok(edit) => self.document.edit(step, edit, RECORD_INVERSE)?,
                    Err(cause) => self.decline(cause)?,
                }
            }
            SelectionTask::PickUp { spot, reach, patience } => self.pick_up(spot, reach, patience)?,
        }
        Ok(())
    }

    /// Reports why a click or a key has done nothing. Such a miss is no error that needs to be dismissed.
    fn decline(&self, cause: Message) -> Result<(), Message> {
        if self.is_device_lost() {
            return Err(cause);
        }
        self.outbox.notify(Severity::Info, cause);
        Ok(())
    }

    fn select_or_tell(&self, rect: Option<Rect>, if_none: Message) {
        if rect.is_none() {
            self.outbox.notify(Severity::Info, if_none);
        }
        self.outbox.send(Event::Selected(rect.map(Selection::from)));
    }

    /// Selects a pattern that has been put down in `rect`. The selection may cross joined edges, but is clipped at dead
    /// ones. If it does not fit the world, the old one stays.
    fn select_placed(&self, rect: Option<Rect>) {
        let topology = self.document.timeline.engine.world().topology;
        let extent = topology.extent();
        let clipped =
            if topology.has_seams() { rect } else { rect.and_then(|rect| rect.intersection(extent)) };
        let fitting = clipped.filter(|rect| extent.size.holds(rect.size));
        self.outbox.send(Event::Selected(fitting.map(|rect| Selection { rect, is_just_placed: true })));
    }

    fn read(&mut self, rect: Rect) -> Result<Content, Message> {
        let limit = self.document.timeline.largest_copy();
        read_selection(&mut self.document, &self.outbox, rect, limit)
    }

    /// Returns the placement that would take the selected cells out of the world and put them back where they are.
    fn lift(&mut self, Selection { rect, is_just_placed }: Selection) -> Result<Placement, Message> {
        let placed = self.placing_steps.just_placed(&self.document.timeline);
        if let Some(placed) = placed.filter(|placed| is_just_placed && placed.rect() == rect) {
            return Ok(placed);
        }
        Ok(Placement {
            removal: Some(Arc::new(Edit::Fill { rect, fill: Fill::Dead })),
            rule: None,
            cells: Arc::new(self.read(rect)?),
            corner: rect.top_left(),
            mode: PasteMode::Or,
        })
    }

    fn put_down(&mut self, step: u64, placement: &Placement) -> Result<(), Message> {
        self.placing_steps.add(step);
        edit_as_one(&mut self.document, &self.outbox, step, placement.edits(), RECORD_INVERSE)
    }

    fn move_cells(
        &mut self,
        step: u64,
        from: Selection,
        turn: Option<Turn>,
        to: Rect,
    ) -> Result<(), Message> {
        let mut placement = self.lift(from)?;
        if let Some(turn) = turn {
            placement.cells = Arc::new(turn.content(&placement.cells)?);
        }
        placement.corner = to.top_left();
        self.put_down(step, &placement)
    }

    fn advance_inside(&mut self, step: u64, selection: Selection) -> Result<(), Message> {
        let lifted = self.lift(selection)?;
        let engine = self.document.engine();
        let rule = engine.world().rule.in_generation(engine.generation().is_odd());
        let (cells, grown) = selection::advanced(&lifted.cells, lifted.corner, &rule)?;
        let corner = lifted.corner.moved(grown.col, grown.row);
        let placement = Placement { cells: Arc::new(cells), corner, ..lifted };
        self.put_down(step, &placement)?;
        self.select_placed(Some(placement.rect()));
        Ok(())
    }

    fn move_along_lane(
        &mut self,
        step: u64,
        selection: Selection,
        direction: TimeDirection,
    ) -> Result<(), Message> {
        let lifted = self.lift(selection)?;
        let engine = self.document.engine();
        let is_odd = engine.generation().is_odd();
        match moved_along_lane(&lifted.cells, lifted.corner, &engine.world().rule, is_odd, direction) {
            Ok(moved) => {
                let cells = Arc::new(moved.cells.into());
                self.put_down(step, &Placement { cells, corner: moved.rect.top_left(), ..lifted })?;
                self.select_placed(Some(moved.rect));
            }
            Err(cause) => {
                self.decline(cause)?;
                self.select_placed(None);
            }
        }
        Ok(())
    }

    fn advance_outside(&mut self, step: u64, selection: Selection) -> Result<(), Message> {
        if self.document.engine().world().rule.alternates() {
            return self.decline(msg!("build-advance-outside-alternates"));
        }
        let mut edits = self.lift(selection)?.edits();
        edits.insert(edits.len() - 1, Edit::Advance);
        self.placing_steps.add(step);
        edit_as_one(&mut self.document, &self.outbox, step, edits, RECORD_INVERSE)
    }

    fn clear_outside(&mut self, step: u64, rect: Rect) -> Result<(), Message> {
        let engine = self.document.engine();
        let mut outside = Vec::from_iter(engine.bounds()?);
        // A selection that lies across a seam has several pieces in the world.
        for piece in engine.world().topology.pieces_once(rect) {
            outside = outside.into_iter().flat_map(|part| part.without(piece.rect)).collect();
        }
        let edits = outside.into_iter().map(|rect| Edit::Fill { rect, fill: Fill::Dead }).collect();
        edit_as_one(&mut self.document, &self.outbox, step, edits, RECORD_INVERSE)
    }

    fn tile(&mut self, step: u64, rect: Rect, from_clipboard: Option<Tile>) -> Result<(), Message> {
        let (tile, corner) = match from_clipboard {
            Some(mut tile) => {
                if let Some(margins) = &self.copied_margins {
                    margins.restore(&mut tile);
                }
                (tile, rect.top_left())
            }
            None => {
                let cells = self.read(rect)?;
                let Some(live) = cells.bounds() else { return self.decline(msg!("build-selection-empty")) };
                (Tile { cells, rect: live }, rect.top_left().moved(live.col, live.row))
            }
        };
        let progress = &mut |fraction| self.outbox.report_progress(fraction);
        let cells = Arc::new(tiled(&tile, corner, rect, progress)?);
        let paste = Edit::Paste { cells, col: rect.col, row: rect.row, mode: PasteMode::Copy };
        self.document.edit(step, paste, RECORD_INVERSE)
    }

    fn pick_up(&mut self, spot: CellPos, reach: i64, patience: Duration) -> Result<(), Message> {
        let progress = &mut |fraction| self.outbox.report_progress(fraction);
        match object_to_pick_up(self.document.engine(), spot, reach, patience, progress) {
            Ok((cells, rect)) => {
                self.clock = None;
                self.settling = None;
                let state_id = self.document.timeline.state_id();
                self.outbox.send(Event::PickedUp(PickedObject { cells, corner: rect.top_left(), state_id }));
                Ok(())
            }
            Err(cause) => self.decline(cause),
        }
    }
}

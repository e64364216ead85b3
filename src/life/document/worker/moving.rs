//! Reading, moving, turning and advancing a selection.
//!
//! A `step` is the number of an undo step. The *revision* is a number that increases with every change other
//! than the passing of generations.

use std::sync::Arc;

use super::outbox::Outbox;
use super::protocol::Event;
use crate::life::document::edit::{Edit, Turn};
use crate::life::document::selection;
use crate::life::document::state::Document;
use crate::life::document::stored_cells::CopyError;
use crate::life::engine::{Fill, PasteMode};
use crate::life::world::{Content, Count, Rect};
use crate::shared::text::{Message, Severity, bytes, msg};

/// Moves selections. It remembers the last one that it put down, so that moving that selection again does
/// not take along the cells that it was put on.
#[derive(Default)]
pub struct SelectionMover {
    last: Option<PlacedSelection>,
}

struct PlacedSelection {
    rect: Rect,
    cells: Arc<Content>,
    /// What `rect` held before `cells` were put there.
    beneath: Arc<Content>,
    /// The revision and the generation just afterwards. Once either changes, this record is out of date.
    state_id: (u64, Count),
}

impl SelectionMover {
    /// Moves the cells of `rect` to `to`, as the undo step `step`.
    pub fn move_cells(
        &mut self,
        document: &mut Document,
        outbox: &Outbox,
        step: u64,
        rect: Rect,
        turn: Option<Turn>,
        to: Rect,
    ) -> Result<(), Message> {
        let (cells, removal) = self.lift(document, outbox, rect)?;
        let cells = match turn {
            Some(turn) => Arc::new(turn.content(&cells)?),
            None => cells,
        };
        self.put_down(document, outbox, step, removal, cells, to)
    }

    /// Advances the cells of `rect` by one generation in isolation, and sends the screen the new selection.
    pub fn advance_cells(
        &mut self,
        document: &mut Document,
        outbox: &Outbox,
        step: u64,
        rect: Rect,
    ) -> Result<(), Message> {
        let (cells, removal) = self.lift(document, outbox, rect)?;
        let world = document.engine().world().clone();
        let rule = world.rule.in_generation(document.engine().generation().is_odd());
        let (cells, grown) = selection::advanced(&cells, rect.top_left(), &rule)?;
        let to = grown.moved(rect.col, rect.row);
        self.put_down(document, outbox, step, removal, Arc::new(cells), to)?;
        // The new selection may cross joined edges, but is clipped at dead ones. If it does not fit the
        // world, the old one stays.
        let selected =
            if world.topology.has_seams() { Some(to) } else { to.intersection(world.topology.extent()) };
        let fitting = selected.filter(|rect| world.topology.extent().size.holds(rect.size));
        outbox.send(Event::Bounds(fitting.or(Some(rect))));
        Ok(())
    }

    /// Returns the selected cells, and the edit that would remove them from the world.
    pub fn lift(
        &self,
        document: &mut Document,
        outbox: &Outbox,
        rect: Rect,
    ) -> Result<(Arc<Content>, Edit), Message> {
        if let Some(last) = &self.last
            && last.rect == rect
            && last.state_id == document.timeline.state_id()
        {
            let uncover = Edit::Paste {
                cells: Arc::clone(&last.beneath),
                col: rect.col,
                row: rect.row,
                mode: PasteMode::Copy,
            };
            return Ok((Arc::clone(&last.cells), uncover));
        }
        let limit = document.timeline.largest_copy();
        let cells = read_selection(document, outbox, rect, limit)?;
        Ok((Arc::new(cells), Edit::Fill { rect, fill: Fill::Dead }))
    }

    /// Applies `removal` and pastes `cells` at `to`. If the paste fails, the removal is undone.
    fn put_down(
        &mut self,
        document: &mut Document,
        outbox: &Outbox,
        step: u64,
        removal: Edit,
        cells: Arc<Content>,
        to: Rect,
    ) -> Result<(), Message> {
        self.last = None;
        // The edits record their inverses, so that undo needs no checkpoint.
        let at_rest = true;
        document.edit(step, removal, at_rest)?;
        let paste = Edit::Paste { cells: Arc::clone(&cells), col: to.col, row: to.row, mode: PasteMode::Or };
        // If the cells beneath cannot be read, the only harm is that the next move takes them along.
        let limit = document.timeline.largest_copy();
        let beneath = read_selection(document, outbox, to, limit).ok();
        if let Err(cause) = document.edit(step, paste, at_rest) {
            return undo_partial_step(document, outbox, cause);
        }
        self.last = beneath.map(|beneath| PlacedSelection {
            rect: to,
            cells,
            beneath: Arc::new(beneath),
            state_id: document.timeline.state_id(),
        });
        Ok(())
    }
}

/// Reads the cells of `rect`, showing progress. Fails as soon as they take more than `limit` bytes.
pub fn read_selection(
    document: &mut Document,
    outbox: &Outbox,
    rect: Rect,
    limit: u64,
) -> Result<Content, Message> {
    let progress = &mut |fraction| outbox.report_progress(fraction);
    selection::read(document.engine(), rect, limit, progress).map_err(|failure| match failure {
        CopyError::TooLarge(_) => msg!("life-selection-too-large", limit = bytes(limit)),
        failure => failure.into(),
    })
}

/// Reports `cause`, and undoes the edits of the undo step that it interrupted. If the device is lost,
/// nothing can be undone, and `cause` is returned instead.
pub fn undo_partial_step(document: &mut Document, outbox: &Outbox, cause: Message) -> Result<(), Message> {
    if document.timeline.device_fault().is_some() {
        return Err(cause);
    }
    outbox.notify(Severity::Error, cause);
    document.timeline.undo()
}

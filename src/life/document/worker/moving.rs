//! Moving, turning and advancing a selection.

use std::sync::Arc;

use super::protocol::Event;
use super::state::WorkerState;
use crate::life::document::edit::{Edit, Turn};
use crate::life::document::selection;
use crate::life::engine::{Fill, PasteMode};
use crate::life::world::{Content, Count, Rect};
use crate::shared::text::Message;

/// A selection that was just put down. Moved on, it takes along nothing that it lay on.
pub struct Carried {
    cells: Arc<Content>,
    beneath: Arc<Content>,
    /// It holds while the selection, the revision and the generation are these.
    seal: (Rect, u64, Count),
}

impl WorkerState {
    pub fn move_cells(&mut self, step: u64, rect: Rect, turn: Option<Turn>, to: Rect) -> Result<(), Message> {
        let (cells, lifting) = self.lift(rect)?;
        let cells = match turn {
            Some(turn) => Arc::new(turn.content(&cells)?),
            None => cells,
        };
        self.put_down(step, lifting, cells, to)
    }

    pub fn advance_cells(&mut self, step: u64, rect: Rect) -> Result<(), Message> {
        let (cells, lifting) = self.lift(rect)?;
        let world = self.document.engine().world();
        let rule = world.rule.in_generation(self.document.engine().generation().is_odd());
        let (cells, grown) = selection::advanced(&cells, rule)?;
        let to = grown.moved(rect.col, rect.row);
        self.put_down(step, lifting, Arc::new(cells), to)?;
        let selected =
            if world.topology.has_seams() { Some(to) } else { to.intersection(world.topology.extent()) };
        let fitting = selected.filter(|rect| world.topology.extent().size.holds(rect.size));
        self.outbox.send(Event::Bounds(fitting.or(Some(rect))));
        Ok(())
    }

    /// The selected cells, and the edit that takes them away.
    pub fn lift(&mut self, rect: Rect) -> Result<(Arc<Content>, Edit), Message> {
        let seal = self.seal(rect);
        if let Some(Carried { cells, beneath, .. }) =
            self.carried.as_ref().filter(|carried| carried.seal == seal)
        {
            let uncover = Edit::Paste {
                cells: Arc::clone(beneath),
                col: rect.col,
                row: rect.row,
                mode: PasteMode::Copy,
            };
            return Ok((Arc::clone(cells), uncover));
        }
        let cells = self.read(rect, self.document.timeline.largest_copy())?;
        Ok((Arc::new(cells), Edit::Fill { rect, fill: Fill::Dead }))
    }

    /// If any of it fails, the lifting is undone too.
    fn put_down(&mut self, step: u64, lifting: Edit, cells: Arc<Content>, to: Rect) -> Result<(), Message> {
        self.carried = None;
        self.document.edit(step, lifting, true)?;
        let paste = Edit::Paste { cells: Arc::clone(&cells), col: to.col, row: to.row, mode: PasteMode::Or };
        // Without it, the next move merely takes what lies beneath along.
        let beneath = self.read(to, self.document.timeline.largest_copy()).ok();
        if let Err(cause) = self.document.edit(step, paste, true) {
            return self.take_back(cause);
        }
        self.carried =
            beneath.map(|beneath| Carried { cells, beneath: Arc::new(beneath), seal: self.seal(to) });
        Ok(())
    }

    fn seal(&self, rect: Rect) -> (Rect, u64, Count) {
        (rect, self.document.timeline.revision, self.document.timeline.engine.generation().clone())
    }
}

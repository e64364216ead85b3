//! One thing in the world that was pointed at or flown to, and what has become of it.

use std::cell::RefCell;
use std::sync::Arc;

use crate::life::analysis::{Object, Sighting, Verdict};
use crate::life::document::{Found, Status, Trajectory};
use crate::life::screen::actions::CensusRow;
use crate::life::screen::cell_picture::CellPicture;
use crate::life::world::{Cells, Count, Rect};

/// One of the places of a row of the census.
#[derive(Clone, Copy, PartialEq)]
pub struct Visit {
    pub group: CensusRow,
    pub place: usize,
}

pub struct Find {
    pub verdict: Verdict,
    /// From (0, 0). A census keeps none of what is no object.
    pub cells: Option<Cells>,
    /// It makes its texture while a card, which otherwise only reads, paints it.
    pub picture: Option<RefCell<CellPicture>>,
    pub trajectory: Trajectory,
    /// If it comes from the census.
    pub visit: Option<Visit>,
    pub is_gone: bool,
    /// Where and when it was last known to be whole.
    pub last_seen: (Rect, Count),
    /// The generation of the last picture.
    shown_at: Count,
}

impl Find {
    pub fn new(verdict: Verdict, cells: Option<Cells>, trajectory: Trajectory) -> Self {
        Self {
            verdict,
            picture: cells.as_ref().map(|cells| RefCell::new(CellPicture::of_cells(cells))),
            cells,
            visit: None,
            is_gone: false,
            last_seen: (trajectory.place.rect, trajectory.generation.clone()),
            shown_at: trajectory.generation.clone(),
            trajectory,
        }
    }

    pub fn sighted(Sighting { place, cells, verdict }: Sighting, generation: Count) -> Self {
        let period = if let Verdict::Object(object) = &verdict { object.period } else { 1 };
        Self::new(verdict, Some(cells), Trajectory { place, period, generation })
    }

    pub fn object(&self) -> Option<&Arc<Object>> {
        if let Verdict::Object(object) = &self.verdict { Some(object) } else { None }
    }

    /// Where it is now, or else was last.
    pub fn rect(&self, status: &Status) -> Rect {
        let expected = self.trajectory.rect_at(&status.generation, status.world.topology);
        expected.filter(|_| !self.is_gone).unwrap_or(self.last_seen.0)
    }

    /// Takes the answer to a search for it.
    pub fn note(&mut self, found: Option<Found>) {
        self.is_gone = found.is_none();
        if let Some(Found { rect, generation, .. }) = found {
            self.last_seen = (rect, generation);
        }
    }

    /// Call each frame. Returns the cells that it has moved since the last one, if that was by running.
    pub fn stride(&mut self, status: &Status) -> f64 {
        let before = std::mem::replace(&mut self.shown_at, status.generation.clone());
        let elapsed = if status.running { status.generation.since(&before) } else { 0 };
        let [cols, rows] = self.trajectory.place.shift;
        elapsed as f64 * cols.abs().max(rows.abs()) as f64 / f64::from(self.trajectory.period)
    }
}

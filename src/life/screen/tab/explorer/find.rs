//! A *find* is something in the world that the user pointed at or went to from the census: a known object, or
//! a group of cells that is still active or could not be identified.
//!
//! The worker, which is the thread that holds the world, checks from time to time that a known object is
//! still there.

use std::cell::RefCell;
use std::sync::Arc;

use super::job::Job;
use crate::life::analysis::{Classification, Identification, Mechanism, Object, ObjectKind, Oscillation};
use crate::life::document::{FoundObject, Status, Trajectory};
use crate::life::screen::actions::CensusRow;
use crate::life::screen::cell_picture::CellPicture;
use crate::life::screen::period_picture::PeriodPicture;
use crate::life::world::{Cells, Count, Rect, Rule};
use crate::shared::waker::Waker;

/// One of the places at which a census saw the objects of one row of its list.
#[derive(Clone, Copy, PartialEq)]
pub struct CensusPlace {
    pub row: CensusRow,
    /// The index among the row's places.
    pub index: usize,
}

pub struct Find {
    pub classification: Classification,
    /// The cells, moved to (0, 0). A census does not keep those of active or unidentified groups.
    pub cells: Option<Cells>,
    /// The picture creates its texture when it is first painted. The panel that paints it has only a shared
    /// reference to the find, so the picture is in a `RefCell`.
    pub picture: Option<RefCell<CellPicture>>,
    /// The heat and the periods of the cells, once they have been measured.
    pub oscillation: Option<Oscillation>,
    /// The texture of the map of periods, which is also made when it is first painted.
    pub period_picture: RefCell<PeriodPicture>,
    measuring: Option<Job<Option<Oscillation>>>,
    pub trajectory: Trajectory,
    /// The find's place in the current census, if it came from there.
    pub census_place: Option<CensusPlace>,
    /// Whether the object was missing when the worker last looked for it.
    pub is_gone: bool,
    /// Where the object was last seen intact.
    pub last_rect: Rect,
    /// When the object was last seen intact.
    pub last_generation: Count,
    /// The generation that the previous frame showed.
    shown_generation: Count,
}

impl Find {
    pub(super) fn new(
        classification: Classification,
        cells: Option<Cells>,
        trajectory: Trajectory,
        rule: &Rule,
    ) -> Self {
        Self {
            classification,
            picture: cells.as_ref().map(|cells| RefCell::new(CellPicture::of_cells(cells, rule))),
            cells,
            oscillation: None,
            period_picture: RefCell::default(),
            measuring: None,
            census_place: None,
            is_gone: false,
            last_rect: trajectory.place.rect,
            last_generation: trajectory.generation.clone(),
            shown_generation: trajectory.generation.clone(),
            trajectory,
        }
    }

    pub fn of_object(object: Arc<Object>, trajectory: Trajectory, rule: &Rule) -> Self {
        let cells = object.cells();
        Self::new(Classification::Object(object), Some(cells), trajectory, rule)
    }

    /// Makes a find of what the Identify tool saw in `generation`.
    pub(super) fn from_identification(
        Identification { place, cells, classification }: Identification,
        generation: Count,
        rule: &Rule,
    ) -> Self {
        let period = classification.motion().map_or(1, |motion| motion.period);
        Self::new(classification, Some(cells), Trajectory { place, period, generation }, rule)
    }

    /// Starts to measure an oscillator or a ship.
    pub(super) fn measure(&mut self, rule: Rule, waker: &Waker) {
        let repeats = self.classification.motion().filter(|motion| motion.kind() != ObjectKind::StillLife);
        let has_output = self.mechanism().is_some_and(|mechanism| !mechanism.output.is_empty());
        if let Some((motion, cells)) = repeats.filter(|_| !has_output).zip(self.cells.clone()) {
            self.measuring = Some(Job::start(waker, move |should_continue| {
                Oscillation::of(&rule, &cells, motion.period, should_continue)
            }));
        }
    }

    pub(super) fn take_measurement(&mut self) {
        if let Some(measured) = self.measuring.as_ref().and_then(Job::finished) {
            self.oscillation = measured;
            self.measuring = None;
        }
    }

    pub fn mechanism(&self) -> Option<&Mechanism> {
        if let Classification::Mechanism(mechanism) = &self.classification { Some(mechanism) } else { None }
    }

    pub fn object(&self) -> Option<&Arc<Object>> {
        if let Classification::Object(object) = &self.classification { Some(object) } else { None }
    }

    /// Returns where the find is now, or else where it was last seen.
    pub fn rect(&self, status: &Status) -> Rect {
        if self.is_gone {
            return self.last_rect;
        }
        self.trajectory.rect_at(&status.generation, status.world.topology).unwrap_or(self.last_rect)
    }

    /// Records the outcome of the worker's search for the object.
    pub(super) fn set_found(&mut self, found: Option<FoundObject>) {
        self.is_gone = found.is_none();
        if let Some(FoundObject { rect, generation, .. }) = found {
            self.last_rect = rect;
            self.last_generation = generation;
        }
    }

    /// Returns how many cells the object has moved since the previous call, or 0 if the world is paused. Call
    /// it once a frame.
    pub(super) fn take_distance_moved(&mut self, status: &Status) -> f64 {
        let before = std::mem::replace(&mut self.shown_generation, status.generation.clone());
        let elapsed = if status.running { status.generation.since(&before) } else { 0 };
        // The shift is the displacement in one period.
        let [cols, rows] = self.trajectory.place.shift;
        elapsed as f64 * cols.abs().max(rows.abs()) as f64 / f64::from(self.trajectory.period)
    }
}

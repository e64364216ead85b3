//! A tab's census, and going from one of its objects to the next.
//!
//! A census tells where objects were. If the world has changed since, the worker first *locates* an object
//! that is still there, and only then does the camera fly to it. Active and unidentified groups are not located.
//!
//! A *row* of the census is one kind of object, or all the active or all the unidentified groups of cells. A
//! *place* is where one member of a row was. The *worker* is the thread that holds and runs the world.

use std::sync::Arc;

use super::census::{CensusFilter, CensusJob, CensusResult};
use super::find::{CensusPlace, Find};
use crate::life::analysis::{Classification, ObjectKind};
use crate::life::document::{Control, FoundObject, Inspection, Trajectory};
use crate::life::screen::actions::CensusRow;
use crate::life::screen::tab::document_client::DocumentClient;
use crate::life::screen::tab::requests::PendingReply;
use crate::life::world::Rect;
use crate::shared::text::Language;
use crate::shared::ui::context::Context;

/// How many generations must have passed before a census of a mostly active world is repeated.
const GENERATIONS_BEFORE_RECOUNT: u64 = 50;

#[derive(Default)]
pub struct CensusBrowser {
    job: Option<CensusJob>,
    result: Option<CensusResult>,
    /// The place that was last gone to.
    visited: Option<CensusPlace>,
    /// The place from which the worker is looking for a surviving object, and its reply.
    locating: Option<(CensusPlace, PendingReply<Option<FoundObject>>)>,
}

impl CensusBrowser {
    /// Returns the census that is being taken.
    pub fn job(&self) -> Option<&CensusJob> {
        self.job.as_ref()
    }

    /// Returns the last census that has finished.
    pub fn result(&self) -> Option<&CensusResult> {
        self.result.as_ref()
    }

    /// Returns the last census if it is of `area`, where `None` stands for the whole world.
    pub fn result_for(&self, area: Option<Rect>) -> Option<&CensusResult> {
        self.result().filter(|result| result.area == area)
    }

    pub fn visited_row(&self) -> Option<CensusRow> {
        self.visited.map(|place| place.row)
    }

    /// Starts a census of `area`, or else of the whole world.
    pub fn start(&mut self, area: Option<Rect>, document: &mut DocumentClient, cx: &Context) {
        let (job, task) = CensusJob::start(area, &cx.waker, cx.notices.notifier.clone());
        self.job = Some(job);
        document.task(task);
    }

    /// Returns whether a census was being taken.
    pub fn cancel_job(&mut self) -> bool {
        self.job.take().is_some()
    }

    /// Returns whether there is a new result.
    pub(super) fn take_finished_job(&mut self) -> bool {
        let Some(outcome) = self.job.as_ref().and_then(CensusJob::take_outcome) else { return false };
        self.job = None;
        let Some(result) = outcome else { return false };
        *self = Self { result: Some(result), ..Self::default() };
        true
    }

    pub(super) fn filter_rows(&mut self, filter: &CensusFilter, language: Language) {
        if let Some(result) = &mut self.result {
            result.filter_rows(filter, language);
        }
    }

    /// Repeats the census of a soup that was still mostly active, once the world has run on and stopped.
    pub(super) fn recount_if_settled(
        &mut self,
        area: Option<Rect>,
        document: &mut DocumentClient,
        cx: &Context,
    ) {
        let Some(result) = &mut self.result else { return };
        let status = document.status();
        let has_run_on = status.generation.since(&result.census.generation) >= GENERATIONS_BEFORE_RECOUNT;
        let is_idle = !status.running && document.progress().is_none() && self.job.is_none();
        if result.is_mostly_active && !result.has_started_recount && has_run_on && is_idle {
            result.has_started_recount = true;
            self.start(area, document, cx);
        }
    }

    /// Returns the first place of `row`, or the next one if the last visit was to that row.
    pub(super) fn next_in_row(&self, row: CensusRow) -> Option<CensusPlace> {
        let next = match self.visited {
            Some(last) if last.row == row => last.index + 1,
            _ => 0,
        };
        let place_count = self.result()?.places(row).len();
        // The first place follows the last. A row without places gives `None`.
        let index = next.checked_rem(place_count)?;
        Some(CensusPlace { row, index })
    }

    /// Returns the place after the last visit. The last place of a kind is followed by the next kind, but the
    /// rows of active and unidentified groups start again.
    pub(super) fn next_place(&self) -> Option<CensusPlace> {
        let result = self.result()?;
        match self.visited {
            Some(CensusPlace { row: row @ (CensusRow::Active | CensusRow::Unidentified), .. }) => {
                self.next_in_row(row)
            }
            Some(CensusPlace { row, index }) if index + 1 < result.places(row).len() => self.next_in_row(row),
            _ => self.next_kind(),
        }
    }

    /// Returns a place of the kind that is listed after that of the last visit, or else of the first kind.
    pub(super) fn next_kind(&self) -> Option<CensusPlace> {
        let rows = &self.result()?.rows;
        let last = self.visited_row();
        let mut later = rows.iter().skip_while(|index| Some(CensusRow::ObjectKind(**index)) != last).skip(1);
        let index = later.next().or(rows.first())?;
        self.next_in_row(CensusRow::ObjectKind(*index))
    }

    /// Returns the object at `place` if it need not be located. Otherwise the worker looks for the first
    /// surviving object of the row from `place` on, and [`Self::take_located`] returns it later.
    pub(super) fn visit(&mut self, place: CensusPlace, document: &DocumentClient) -> Option<Find> {
        let result = self.result.as_ref()?;
        self.visited = Some(place);
        self.locating = None;
        let is_unchanged = result.is_current(document.status()) && !document.status().running;
        let object = match place.row {
            CensusRow::ObjectKind(index) if !is_unchanged => Arc::clone(&result.census.entries[index].object),
            _ => {
                let Trajectory { place: counted, generation, .. } = result.trajectory(place.row, place.index);
                return Some(make_find(
                    result,
                    place,
                    Some(FoundObject { index: 0, rect: counted.rect, generation }),
                ));
            }
        };
        // Among debris, a ship would crash before the camera arrives.
        if object.kind() == ObjectKind::Ship {
            document.control(Control::Pause);
        }
        let indices = place.index..result.places(place.row).len();
        let trajectories = indices.map(|index| result.trajectory(place.row, index)).collect();
        let mut pending = PendingReply::default();
        document.control(Control::Inspect(Inspection::Find { object, trajectories, reply: pending.start() }));
        self.locating = Some((place, pending));
        None
    }

    /// Returns the object that [`Self::visit`] had the worker locate, once the reply has come.
    pub(super) fn take_located(&mut self) -> Option<Find> {
        let result = self.result.as_ref()?;
        let (from, pending) = self.locating.as_mut()?;
        let found = pending.take_reply()?;
        let index = match &found {
            Some(found) => from.index + found.index,
            // No object is left from that place on. The row's last place is shown, so that the next place is
            // of the next kind.
            None => result.places(from.row).len() - 1,
        };
        let place = CensusPlace { row: from.row, index };
        self.locating = None;
        self.visited = Some(place);
        Some(make_find(result, place, found))
    }

    pub(super) fn stop_locating(&mut self) {
        self.locating = None;
    }
}

/// Returns the object at `place`. If it was not `found`, it counts as gone and lies where the census saw it.
fn make_find(result: &CensusResult, place: CensusPlace, found: Option<FoundObject>) -> Find {
    let (classification, cells) = match place.row {
        CensusRow::ObjectKind(index) => {
            let object = &result.census.entries[index].object;
            (Classification::Object(Arc::clone(object)), Some(object.cells()))
        }
        CensusRow::Active => (Classification::Active, None),
        CensusRow::Unidentified => (Classification::Unidentified, None),
    };
    let mut find = Find::new(
        classification,
        cells,
        result.trajectory(place.row, place.index),
        &result.census.world.rule,
    );
    find.census_place = Some(place);
    find.set_found(found);
    find
}

//! Taking a census in the background, and sorting and filtering the kinds of object that it found.
//!
//! A *kind* is one entry of the census, such as the block or the glider. Its *class*, an [`ObjectKind`], is
//! still life, oscillator or spaceship. The *worker* is the thread that holds and runs the world. A *place* is
//! where the census saw one object.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};

use super::job::Job;
use crate::life::analysis::{Census, CensusEntry, ObjectKind, Place};
use crate::life::document::snapshot_cells::out_of_memory_message;
use crate::life::document::{CensusCells, SoupOrigin, Status, Task, Trajectory};
use crate::life::pattern::rle_text;
use crate::life::screen::actions::CensusRow;
use crate::life::screen::object_names;
use crate::life::screen::tab::document_client::CellsVersion;
use crate::life::world::Rect;
use crate::shared::text::{Language, Severity};
use crate::shared::ui::context::Context;
use crate::shared::ui::notices::Notifier;
use crate::shared::ui::screenshot::write_in_background;
use crate::shared::waker::Waker;

/// A census that is being taken. Dropping it cancels it.
pub struct CensusJob {
    /// The fraction that is done, from 0 to 1, as the bits of an `f32`.
    fraction_done: Arc<AtomicU32>,
    /// The outcome is `None` if the worker gave no cells or the memory ran out. The user has then been told
    /// why.
    outcome: Job<Option<CensusResult>>,
}

impl CensusJob {
    /// Returns the job, and a task that copies the cells for it. Counting begins once the worker has done the
    /// task.
    pub fn start(area: Option<Rect>, waker: &Waker, notifier: Notifier) -> (Self, Task) {
        let fraction_done = Arc::new(AtomicU32::default());
        let (reply, snapshots) = mpsc::channel();
        let task = Task::TakeSnapshotCells { rect: area, reply };
        let shared = Arc::clone(&fraction_done);
        let outcome = Job::start(waker, move |should_continue| {
            let report_progress = |fraction_done: f32| {
                shared.store(fraction_done.to_bits(), Ordering::Relaxed);
                should_continue()
            };
            let CensusCells { cells, revision, soup } = snapshots.recv().ok()?;
            let report_shortage = |shortage| notifier.post(Severity::Error, out_of_memory_message(shortage));
            let counted = cells.census(&report_progress);
            let census_unless_cancelled = counted.map_err(report_shortage).ok()?;
            let census = census_unless_cancelled?;
            Some(CensusResult::new(census, area, revision, soup))
        });
        (Self { fraction_done, outcome }, task)
    }

    pub fn fraction_done(&self) -> f32 {
        f32::from_bits(self.fraction_done.load(Ordering::Relaxed))
    }

    /// Returns `None` while the job runs, `Some(None)` if it has failed, and otherwise its result.
    pub fn take_outcome(&self) -> Option<Option<CensusResult>> {
        self.outcome.finished()
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum CensusOrder {
    #[default]
    RarestFirst,
    CommonestFirst,
}

/// Which kinds of object are listed and visited, and in which order.
#[derive(Default)]
pub struct CensusFilter {
    pub order: CensusOrder,
    pub query: String,
}

/// A finished census.
pub struct CensusResult {
    pub census: Arc<Census>,
    /// The soup that the counted world began as.
    pub soup: Option<SoupOrigin>,
    /// The selection that was counted, or `None` for the whole world.
    pub area: Option<Rect>,
    /// The number of objects of all kinds.
    pub objects: u64,
    /// Whether more cells are in unsettled groups than in objects.
    pub is_mostly_active: bool,
    /// Whether a new census has been started because the world was still mostly active during this one.
    pub(super) has_started_recount: bool,
    /// The indices of all the census's entries, from the rarest kind to the commonest.
    pub rarest_first: Vec<usize>,
    /// The indices of the entries that pass the filter, in the filter's order.
    pub rows: Vec<usize>,
    /// The order, the query and the language that `rows` was made for.
    filtered_by: Option<(CensusOrder, String, Language)>,
    /// The [`Status::revision`] of the world that was counted.
    revision: u64,
}

impl CensusResult {
    fn new(mut census: Census, area: Option<Rect>, revision: u64, soup: Option<SoupOrigin>) -> Self {
        // A rare kind gets a marker on the canvas at its first place. Places come in reading order, which would
        // put every marker near the top of the world. So each list is rotated by an arbitrary amount that
        // differs from kind to kind: the square of its index.
        for (index, CensusEntry { places, .. }) in census.entries.iter_mut().enumerate() {
            let first = index * index % places.len();
            places.rotate_left(first);
        }
        let entries = &census.entries;
        let populations: Vec<_> = entries.iter().map(|entry| entry.object.cells().population()).collect();
        let settled_cells: u64 =
            entries.iter().zip(&populations).map(|(entry, cells)| entry.count * cells).sum();
        let mut rarest_first: Vec<_> = (0..entries.len()).collect();
        // Among kinds that were found equally often, those with a long period and many cells are usually the
        // rarer.
        rarest_first.sort_by_key(|index| {
            let CensusEntry { object, count, .. } = &entries[*index];
            (*count, Reverse((object.period, populations[*index])))
        });
        Self {
            objects: census.object_count(),
            is_mostly_active: census.active.cells > settled_cells,
            has_started_recount: false,
            census: Arc::new(census),
            soup,
            area,
            rarest_first,
            rows: Vec::new(),
            filtered_by: None,
            revision,
        }
    }

    /// Returns the command that takes a census of the same world in the same generation, if there is one.
    pub fn command(&self) -> Option<String> {
        self.soup.as_ref()?.census_command(&self.census.generation)
    }

    /// Writes the census to a file in the background, as a table.
    pub fn export_table(&self, path: PathBuf, cx: &mut Context) {
        let census = Arc::clone(&self.census);
        // No command counts only a selection.
        let command = self.command().filter(|_| self.area.is_none()).unwrap_or_default();
        write_in_background(cx, path, move |out| census.write_csv(&command, out));
    }

    /// Does the same as RLE, with one object of each kind.
    pub fn export_pattern(&self, path: PathBuf, cx: &mut Context) {
        let census = Arc::clone(&self.census);
        write_in_background(cx, path, move |out| {
            out.write_all(rle_text(&census.one_of_each(), &census.world.rule).as_bytes())
        });
    }

    /// Returns whether the world still has the cells that were counted.
    pub fn is_current(&self, status: &Status) -> bool {
        CellsVersion { revision: self.revision, generation: self.census.generation.clone() }
            == CellsVersion::of(status)
    }

    /// Lists the kinds that have the filter's query in their name, their apgcode or their class, such as
    /// "oscillator".
    pub(super) fn filter_rows(&mut self, filter: &CensusFilter, language: Language) {
        let wanted = (filter.order, filter.query.trim().to_lowercase(), language);
        if self.filtered_by.as_ref() == Some(&wanted) {
            return;
        }
        let (_, query, _) = &wanted;
        let matches = |text: &str| text.to_lowercase().contains(query);
        let mut matching_classes = vec![ObjectKind::StillLife, ObjectKind::Oscillator, ObjectKind::Ship];
        matching_classes.retain(|class| matches(&object_names::kind(*class).text(language)));
        self.rows = match filter.order {
            CensusOrder::RarestFirst => self.rarest_first.clone(),
            CensusOrder::CommonestFirst => (0..self.census.entries.len()).collect(),
        };
        self.rows.retain(|index| {
            let object = &self.census.entries[*index].object;
            matching_classes.contains(&object.kind())
                || matches(&object.apgcode)
                || object.name.is_some_and(matches)
        });
        self.filtered_by = Some(wanted);
    }

    /// Returns where the objects of a row were. There may be fewer places than [`Self::count`] gives.
    pub fn places(&self, row: CensusRow) -> &[Place] {
        match row {
            CensusRow::ObjectKind(index) => &self.census.entries[index].places,
            CensusRow::Active => &self.census.active.places,
            CensusRow::Unidentified => &self.census.unidentified.places,
        }
    }

    pub fn count(&self, row: CensusRow) -> u64 {
        match row {
            CensusRow::ObjectKind(index) => self.census.entries[index].count,
            CensusRow::Active => self.census.active.groups,
            CensusRow::Unidentified => self.census.unidentified.groups,
        }
    }

    /// Returns the trajectory of the object at one of the row's [`Self::places`].
    pub fn trajectory(&self, row: CensusRow, place_index: usize) -> Trajectory {
        let period =
            if let CensusRow::ObjectKind(index) = row { self.census.entries[index].object.period } else { 1 };
        Trajectory {
            place: self.places(row)[place_index],
            period,
            generation: self.census.generation.clone(),
        }
    }
}

//! Counts the objects of a world. The world is cut into square *chunks*, which several threads classify.
//!
//! A *group* is a set of live cells that are linked by being within two cells of each other. A *leftover* is
//! a group that belongs to no object. A *kind* of object is one apgcode.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rustc_hash::FxHashMap;

use super::border::{BorderObjects, BorderStatus, Candidate};
use super::classify::{ClassifiedGroups, Leftover, SearchBudget};
use super::object::{Object, Place};
use super::recognizer::Recognizer;
use super::shape::is_small;
use super::shape_cycle::common_period;
use super::snapshot_cells::SnapshotCells;
use crate::life::world::{Count, Rect, Topology, World};
use crate::shared::memory::{self, Shortage};

/// The side of a chunk in cells. The margin that is read around it adds a quarter to the work.
const CHUNK_SIDE: i64 = 2048;
/// The memory that a thread needs for a chunk full of isolated cells, the worst case. Ash needs a tenth of
/// it.
const BYTES_PER_THREAD: u64 = 128 << 20;
/// The side of a chunk when less than [`BYTES_PER_THREAD`] is free. The margin then doubles the work.
const SMALL_CHUNK_SIDE: i64 = 512;
/// Roughly the memory that one kind of object takes while it is counted, and again in a report.
const BYTES_PER_KIND: u64 = 400;
/// How many rows of cells a census may step without result in its search for long periods: about two seconds
/// of work.
const ROW_BUDGET: u64 = 60_000_000;
/// The smallest part of [`ROW_BUDGET`] that a full-sized chunk gets: about 50 ms of work.
const MIN_ROWS_PER_CHUNK: u64 = 1_600_000;
/// How many places are recorded for each kind of object.
const MAX_PLACES: usize = 100;
/// Limits the memory of a census. Each thread counts up to an equal share of this many kinds, and objects of further
/// kinds count as unidentified.
const MAX_KINDS: usize = 1 << 20;

/// The objects of a world in one generation, and the cells that belong to none.
#[derive(Debug, PartialEq)]
pub struct Census {
    pub world: World,
    pub generation: Count,
    /// One entry for each kind of object, the commonest first. Ties go to the shortest apgcode.
    pub entries: Vec<CensusEntry>,
    /// The groups that are still changing.
    pub active: Remainder,
    /// The groups that may have settled, but are too large for an object or depend on an edge or a wall.
    pub unidentified: Remainder,
}

impl Census {
    /// Returns the number of objects of all kinds.
    pub fn object_count(&self) -> u64 {
        self.entries.iter().map(|entry| entry.count).sum()
    }

    /// Returns the least common multiple of the objects' periods, if every cell belongs to an object and the result
    /// fits a `u64`.
    pub fn object_period(&self) -> Option<u64> {
        if self.active.cells + self.unidentified.cells > 0 {
            return None;
        }
        common_period(self.entries.iter().map(|entry| entry.object.period.into()))
    }
}

#[derive(Debug, PartialEq)]
pub struct CensusEntry {
    pub object: Arc<Object>,
    pub count: u64,
    /// Where the first hundred of these objects lie. It is never empty.
    pub places: Vec<Place>,
}

/// Groups of cells that belong to no object.
#[derive(Debug, Default, PartialEq)]
pub struct Remainder {
    pub groups: u64,
    pub cells: u64,
    /// Where the first hundred of the groups lie.
    pub places: Vec<Place>,
}

/// The occurrences of one kind of object, or of one kind of [`Leftover`].
#[derive(Default)]
struct Occurrences {
    count: u64,
    /// The live cells in all of them. They are counted only for leftovers.
    cells: u64,
    /// Each place comes with the index of its chunk, so that their order does not depend on the threads.
    places: Vec<(usize, Place)>,
}

impl Occurrences {
    fn add(&mut self, chunk: usize, place: Place) {
        self.count += 1;
        if self.places.len() < MAX_PLACES {
            self.places.push((chunk, place));
        }
    }

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.cells += other.cells;
        self.places.extend(other.places);
        self.places.sort_by_key(|(chunk, _)| *chunk);
        self.places.truncate(MAX_PLACES);
    }

    fn into_remainder(self) -> Remainder {
        let places = self.places.into_iter().map(|(_, place)| place).collect();
        Remainder { groups: self.count, cells: self.cells, places }
    }
}

/// What one thread has found.
#[derive(Default)]
struct PartialCensus {
    objects: FxHashMap<Arc<Object>, Occurrences>,
    /// Indexed by [`Leftover`].
    leftovers: [Occurrences; 2],
    on_borders: BorderObjects,
}

impl SnapshotCells {
    /// Takes a census. `should_continue` receives the fraction done, from 0 to 1, and cancels the census by
    /// returning false. The result is then `None`.
    pub fn census(&self, should_continue: &(dyn Fn(f32) -> bool + Sync)) -> Result<Option<Census>, Shortage> {
        let affordable_threads = (memory::room_with_reserve() / BYTES_PER_THREAD) as usize;
        let side = if affordable_threads > 0 { CHUNK_SIDE } else { SMALL_CHUNK_SIDE };
        let chunks = self.chunks(side);
        let next_chunk = AtomicUsize::new(0);
        let is_cancelled = AtomicBool::new(false);
        let threads = self.threads.min(affordable_threads).min(chunks.len()).max(1);
        // A small chunk gets less, in proportion to its area.
        let min_rows = MIN_ROWS_PER_CHUNK / (CHUNK_SIDE / side).pow(2) as u64;
        let rows_per_chunk = (ROW_BUDGET / chunks.len().max(1) as u64).max(min_rows);
        let rule = self.rule();
        let work = || -> Result<PartialCensus, Shortage> {
            let mut partial = PartialCensus::default();
            let mut recognizer = Recognizer::new(&rule);
            loop {
                let kind_bytes = partial.objects.len() as u64 * BYTES_PER_KIND;
                memory::check_with_reserve(self.cells.memory() + kind_bytes, kind_bytes)?;
                let chunk_index = next_chunk.fetch_add(1, Ordering::Relaxed);
                let Some(chunk) = chunks.get(chunk_index) else { return Ok(partial) };
                let report_and_poll = || {
                    let latest = next_chunk.load(Ordering::Relaxed).min(chunks.len()) - 1;
                    if !should_continue(latest as f32 / chunks.len() as f32) {
                        is_cancelled.store(true, Ordering::Relaxed);
                    }
                    !is_cancelled.load(Ordering::Relaxed)
                };
                if !report_and_poll() {
                    return Ok(partial);
                }
                let budget = SearchBudget { rows: rows_per_chunk, should_continue: &report_and_poll };
                let classified = self.classify(self.grid_around(*chunk), *chunk, &mut recognizer, budget);
                partial.add_objects(
                    &classified,
                    chunk_index,
                    *chunk,
                    self.world.topology,
                    MAX_KINDS / threads,
                );
                partial.add_leftovers(&classified, chunk_index, *chunk);
            }
        };
        // The census starts its own threads. If it took up the shared pool, the engines would have to wait.
        let partial = std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
            let own = work();
            let mut joined = others
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            joined.try_fold(own?, |sum, other| Ok::<_, Shortage>(sum.merged(other?)))
        })?;
        Ok((!is_cancelled.into_inner()).then(|| partial.into_census(self)))
    }

    /// Returns rectangles of at most `side` cells a side that do not overlap, and together hold every live
    /// cell of [`Self::areas`].
    fn chunks(&self, side: i64) -> Vec<Rect> {
        let mut chunks = BTreeMap::new();
        for (index, area) in self.areas.iter().enumerate() {
            for (at, _) in self.cells.blocks_under(*area) {
                let block = at.rect();
                let Some(part) = block.intersection(*area) else { continue };
                let key = (index, block.row.div_euclid(side), block.col.div_euclid(side));
                chunks.entry(key).and_modify(|chunk: &mut Rect| *chunk = chunk.union(part)).or_insert(part);
            }
        }
        chunks.into_values().collect()
    }
}

impl PartialCensus {
    fn add_objects(
        &mut self,
        classified: &ClassifiedGroups,
        chunk_index: usize,
        chunk: Rect,
        topology: Topology,
        max_kinds: usize,
    ) {
        for (part, origin) in classified.objects() {
            let place = part.place(origin);
            if !chunk.holds(place.rect) {
                self.on_borders.add(part, origin, chunk, chunk_index, topology);
            } else if let Some(occurrences) = self.objects.get_mut(&part.object) {
                occurrences.add(chunk_index, place);
            } else if self.objects.len() < max_kinds {
                self.objects.entry(part.object.clone()).or_default().add(chunk_index, place);
            } else {
                let occurrences = &mut self.leftovers[Leftover::Unidentified as usize];
                occurrences.add(chunk_index, place);
                occurrences.cells += part.shape.positions().count() as u64;
            }
        }
    }

    fn add_leftovers(&mut self, classified: &ClassifiedGroups, chunk_index: usize, chunk: Rect) {
        for (group, leftover) in classified.leftovers() {
            let mut words = classified.groups.words(group, chunk).filter(|(_, word)| *word != 0).peekable();
            let Some((start, word)) = words.peek().copied() else { continue };
            let occurrences = &mut self.leftovers[leftover as usize];
            occurrences.cells += words.map(|(_, word)| u64::from(word.count_ones())).sum::<u64>();
            // A group counts in the chunk that has its first cell. A group that wraps all around the world has no
            // first cell, so chunk 0 counts all its groups that are too large for an object.
            let rect = classified.groups.rect(group);
            if chunk.contains(classified.groups.first(group)) || (chunk_index == 0 && !is_small(rect)) {
                let cell = start.moved(word.trailing_zeros().into(), 0);
                occurrences.add(chunk_index, Place { rect, cell, shift: [0; 2] });
            }
        }
    }

    fn merged(mut self, other: Self) -> Self {
        for (object, occurrences) in other.objects {
            self.objects.entry(object).or_default().merge(occurrences);
        }
        for (own, occurrences) in self.leftovers.iter_mut().zip(other.leftovers) {
            own.merge(occurrences);
        }
        self.on_borders.merge(other.on_borders);
        self
    }

    fn add_border_objects(&mut self, areas: &[Rect]) {
        let on_borders = std::mem::take(&mut self.on_borders);
        for (Candidate { object, chunk, place, cell_count }, status) in on_borders.resolve(areas) {
            let places = vec![(chunk, place)];
            match status {
                BorderStatus::Object => {
                    self.objects.entry(object).or_default().merge(Occurrences { count: 1, cells: 0, places })
                }
                BorderStatus::Outside => {}
                BorderStatus::Unidentified => {
                    self.leftovers[Leftover::Unidentified as usize].merge(Occurrences {
                        count: 1,
                        cells: cell_count,
                        places,
                    });
                }
            }
        }
    }

    fn into_census(mut self, snapshot: &SnapshotCells) -> Census {
        self.add_border_objects(&snapshot.areas);
        let entry = |(object, occurrences): (_, Occurrences)| {
            let Remainder { groups: count, places, .. } = occurrences.into_remainder();
            CensusEntry { object, count, places }
        };
        let mut entries: Vec<_> = self.objects.into_iter().map(entry).collect();
        entries.sort_unstable_by(|one, other| {
            let code = &one.object.apgcode;
            let other_code = &other.object.apgcode;
            other
                .count
                .cmp(&one.count)
                .then(code.len().cmp(&other_code.len()))
                .then_with(|| code.cmp(other_code))
        });
        let [active, unidentified] = self.leftovers.map(Occurrences::into_remainder);
        Census {
            world: snapshot.world.clone(),
            generation: snapshot.generation.clone(),
            entries,
            active,
            unidentified,
        }
    }
}

//! Counts the objects of a world. The world is cut into square *chunks*, which several threads classify.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rustc_hash::FxHashMap;

use super::border::{BorderObjects, Claim, Verdict};
use super::cycle::common_period;
use super::object::{Object, Place};
use super::recognizer::Recognizer;
use super::shape::is_small;
use super::snapshot_cells::SnapshotCells;
use super::survey::{Effort, Leftover, Survey};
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
const EFFORT: u64 = 60_000_000;
/// The least share of [`EFFORT`] that a full-sized chunk gets: about 50 ms of work.
const LEAST_EFFORT_A_CHUNK: u64 = 1_600_000;
/// How many places are recorded for each kind of object.
const MOST_PLACES: usize = 100;
/// This many kinds take a quarter of a gigabyte. Objects of further kinds count as unidentified.
const MOST_KINDS: usize = 1 << 20;

/// The objects of a world in one generation, and the cells that belong to none.
#[derive(Debug, PartialEq)]
pub struct Census {
    pub world: World,
    pub generation: Count,
    /// One entry for each kind of object, the commonest first. Ties go to the shortest apgcode.
    pub entries: Vec<Entry>,
    /// The groups that are still changing.
    pub active: Remainder,
    /// The groups that may have settled, but are too large for an object or depend on an edge of the world.
    pub unidentified: Remainder,
}

impl Census {
    /// Returns the least common multiple of the objects' periods, if every cell belongs to an object.
    pub fn object_period(&self) -> Option<u64> {
        if self.active.cells + self.unidentified.cells > 0 {
            return None;
        }
        common_period(self.entries.iter().map(|entry| entry.object.period.into()))
    }
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub object: Arc<Object>,
    pub count: u64,
    /// Where the first [`MOST_PLACES`] of these objects lie. It is never empty.
    pub places: Vec<Place>,
}

/// Groups of cells that belong to no object.
#[derive(Debug, Default, PartialEq)]
pub struct Remainder {
    pub groups: u64,
    pub cells: u64,
    /// Where the first [`MOST_PLACES`] of the groups lie.
    pub places: Vec<Place>,
}

/// The occurrences of one kind of object, or of one kind of [`Leftover`].
#[derive(Default)]
struct Finds {
    count: u64,
    /// The live cells in all of them. They are counted only for leftovers.
    cells: u64,
    /// Each place comes with the index of its chunk, so that their order does not depend on the threads.
    places: Vec<(usize, Place)>,
}

impl Finds {
    fn add(&mut self, chunk: usize, place: Place) {
        self.count += 1;
        if self.places.len() < MOST_PLACES {
            self.places.push((chunk, place));
        }
    }

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.cells += other.cells;
        self.places.extend(other.places);
        self.places.sort_by_key(|(chunk, _)| *chunk);
        self.places.truncate(MOST_PLACES);
    }

    fn into_remainder(self) -> Remainder {
        let places = self.places.into_iter().map(|(_, place)| place).collect();
        Remainder { groups: self.count, cells: self.cells, places }
    }
}

/// What one thread has found.
#[derive(Default)]
struct Tally {
    objects: FxHashMap<Arc<Object>, Finds>,
    /// Indexed by [`Leftover`].
    leftovers: [Finds; 2],
    on_borders: BorderObjects,
}

impl SnapshotCells {
    /// Takes a census. `should_continue` receives the share done, from 0 to 1, and cancels the census by
    /// returning false. The result is then `None`.
    pub fn census(&self, goes_on: &(dyn Fn(f32) -> bool + Sync)) -> Result<Option<Census>, Shortage> {
        let affordable_threads = (memory::room_with_reserve() / BYTES_PER_THREAD) as usize;
        let side = if affordable_threads > 0 { CHUNK_SIDE } else { SMALL_CHUNK_SIDE };
        let chunks = self.chunks(side);
        let next_chunk = AtomicUsize::new(0);
        let is_cancelled = AtomicBool::new(false);
        let threads = self.threads.min(affordable_threads).min(chunks.len()).max(1);
        let least_effort = LEAST_EFFORT_A_CHUNK / (CHUNK_SIDE / side).pow(2) as u64;
        let rows = (EFFORT / chunks.len().max(1) as u64).max(least_effort);
        let work = || -> Result<Tally, Shortage> {
            let mut tally = Tally::default();
            let mut recognizer = Recognizer::new(self.rule());
            loop {
                let kind_bytes = tally.objects.len() as u64 * BYTES_PER_KIND;
                memory::check_with_reserve(self.cells.memory() + kind_bytes, kind_bytes)?;
                let number = next_chunk.fetch_add(1, Ordering::Relaxed);
                let Some(chunk) = chunks.get(number) else { return Ok(tally) };
                let goes_on = || {
                    let latest = next_chunk.load(Ordering::Relaxed).min(chunks.len()) - 1;
                    if !goes_on(latest as f32 / chunks.len() as f32) {
                        is_cancelled.store(true, Ordering::Relaxed);
                    }
                    !is_cancelled.load(Ordering::Relaxed)
                };
                if !goes_on() {
                    return Ok(tally);
                }
                let effort = Effort { rows, goes_on: &goes_on };
                let survey = Survey::of(
                    self.grid_around(*chunk),
                    *chunk,
                    self.world.topology,
                    &mut recognizer,
                    effort,
                );
                tally.add_objects(&survey, number, *chunk, self.world.topology, MOST_KINDS / threads);
                tally.add_leftovers(&survey, number, *chunk);
            }
        };
        // The census starts its own threads. If it took up the shared pool, the engines would have to wait.
        let tally = std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
            let own = work();
            let mut joined = others
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            joined.try_fold(own?, |sum, other| Ok::<_, Shortage>(sum.merged(other?)))
        })?;
        Ok((!is_cancelled.into_inner()).then(|| tally.into_census(self)))
    }

    /// Returns rectangles that do not overlap and together hold every live cell of the areas.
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

impl Tally {
    fn add_objects(
        &mut self,
        survey: &Survey,
        number: usize,
        chunk: Rect,
        topology: Topology,
        most_kinds: usize,
    ) {
        for (part, origin) in survey.objects() {
            let place = part.place(origin);
            if !chunk.holds(place.rect) {
                self.on_borders.add(part, origin, chunk, number, topology);
            } else if let Some(finds) = self.objects.get_mut(&part.object) {
                finds.add(number, place);
            } else if self.objects.len() < most_kinds {
                self.objects.entry(part.object.clone()).or_default().add(number, place);
            } else {
                let finds = &mut self.leftovers[Leftover::Unidentified as usize];
                finds.add(number, place);
                finds.cells += part.shape.spots().count() as u64;
            }
        }
    }

    fn add_leftovers(&mut self, survey: &Survey, number: usize, chunk: Rect) {
        for (group, leftover) in survey.leftovers() {
            let mut words = survey.groups.words(group, chunk).filter(|(_, word)| *word != 0).peekable();
            let Some((start, word)) = words.peek().copied() else { continue };
            let finds = &mut self.leftovers[leftover as usize];
            finds.cells += words.map(|(_, word)| u64::from(word.count_ones())).sum::<u64>();
            // A group counts in the chunk that has its first cell. A group that wraps all around the world
            // has no first cell, so chunk 0 counts it.
            let rect = survey.groups.rect(group);
            if chunk.contains(survey.groups.first(group)) || (number == 0 && !is_small(rect)) {
                finds.add(
                    number,
                    Place { rect, cell: start.moved(word.trailing_zeros().into(), 0), shift: [0; 2] },
                );
            }
        }
    }

    fn merged(mut self, other: Self) -> Self {
        for (object, finds) in other.objects {
            self.objects.entry(object).or_default().merge(finds);
        }
        for (own, finds) in self.leftovers.iter_mut().zip(other.leftovers) {
            own.merge(finds);
        }
        self.on_borders.merge(other.on_borders);
        self
    }

    fn add_border_objects(&mut self, areas: &[Rect]) {
        let on_borders = std::mem::take(&mut self.on_borders);
        for (Claim { object, chunk, place, cells }, status) in on_borders.resolve(areas) {
            let places = vec![(chunk, place)];
            match status {
                Verdict::Object => {
                    self.objects.entry(object).or_default().merge(Finds { count: 1, cells: 0, places })
                }
                Verdict::Outside => {}
                Verdict::Unidentified => {
                    self.leftovers[Leftover::Unidentified as usize].merge(Finds { count: 1, cells, places });
                }
            }
        }
    }

    fn into_census(mut self, snapshot_cells: &SnapshotCells) -> Census {
        self.add_border_objects(&snapshot_cells.areas);
        let entry = |(object, finds): (_, Finds)| {
            let Remainder { groups: count, places, .. } = finds.into_remainder();
            Entry { object, count, places }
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
        let [active, unidentified] = self.leftovers.map(Finds::into_remainder);
        Census {
            world: snapshot_cells.world,
            generation: snapshot_cells.generation.clone(),
            entries,
            active,
            unidentified,
        }
    }
}

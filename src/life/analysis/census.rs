//! Counting the objects of a world, a chunk at a time on several threads.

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

/// Its margin adds a quarter to the work.
const CHUNK_SIDE: i64 = 2048;
/// What a thread needs for such a chunk if that is full of lone cells. Ash takes a tenth of it.
const BYTES_PER_THREAD: u64 = 128 << 20;
/// For when there is not room even for one such thread. Its margin doubles the work.
const SMALL_CHUNK_SIDE: i64 = 512;
/// About what a kind of object takes while it is counted, and again in a report.
const BYTES_PER_KIND: u64 = 400;
/// The rows that may be stepped in vain in search of long periods: two seconds in all, or 50 ms for each chunk.
const EFFORT: u64 = 60_000_000;
const LEAST_EFFORT_A_CHUNK: u64 = 1_600_000;
/// For each kind of object.
const MOST_PLACES: usize = 100;
/// A quarter of a gigabyte. Objects of further kinds count as not identified.
const MOST_KINDS: usize = 1 << 20;

#[derive(Debug, PartialEq)]
pub struct Census {
    pub world: World,
    pub generation: Count,
    /// The commonest first; of equally common ones, the simplest.
    pub entries: Vec<Entry>,
    /// What is still changing.
    pub active: Remainder,
    /// What may have settled, but is too large, or is what it is only thanks to an edge of the world.
    pub unidentified: Remainder,
}

impl Census {
    /// The common period of the objects, if there is nothing else.
    pub fn object_period(&self) -> Option<u64> {
        let is_complete = self.active.cells + self.unidentified.cells == 0;
        common_period(self.entries.iter().map(|entry| entry.object.period.into())).filter(|_| is_complete)
    }
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub object: Arc<Object>,
    pub count: u64,
    /// At least one, and of the first hundred at most.
    pub places: Vec<Place>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Remainder {
    pub groups: u64,
    pub cells: u64,
    /// Of the first hundred at most.
    pub places: Vec<Place>,
}

/// Things of one kind. Places come with the number of their chunk, so that threads do not affect their order.
#[derive(Default)]
struct Finds {
    count: u64,
    cells: u64,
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
    /// By [`Leftover`].
    leftovers: [Finds; 2],
    on_borders: BorderObjects,
}

impl SnapshotCells {
    /// `goes_on` is told the share done, from 0 to 1, and cancels by returning false. That gives `None`.
    pub fn census(&self, goes_on: &(dyn Fn(f32) -> bool + Sync)) -> Result<Option<Census>, Shortage> {
        let affordable_threads = (memory::room_with_reserve() / BYTES_PER_THREAD) as usize;
        let side = if affordable_threads > 0 { CHUNK_SIDE } else { SMALL_CHUNK_SIDE };
        let (chunks, next, is_cancelled) = (self.chunks(side), AtomicUsize::new(0), AtomicBool::new(false));
        let threads = self.threads.min(affordable_threads).min(chunks.len()).max(1);
        let least_effort = LEAST_EFFORT_A_CHUNK / (CHUNK_SIDE / side).pow(2) as u64;
        let rows = (EFFORT / chunks.len().max(1) as u64).max(least_effort);
        let work = || -> Result<Tally, Shortage> {
            let (mut tally, mut recognizer) = (Tally::default(), Recognizer::new(self.rule()));
            loop {
                let kind_bytes = tally.objects.len() as u64 * BYTES_PER_KIND;
                memory::check_with_reserve(self.cells.memory() + kind_bytes, kind_bytes)?;
                let number = next.fetch_add(1, Ordering::Relaxed);
                let Some(chunk) = chunks.get(number) else { return Ok(tally) };
                let goes_on = || {
                    let latest = next.load(Ordering::Relaxed).min(chunks.len()) - 1;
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
        // Threads of its own, since the engines would wait for a pool that a census had taken up.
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

    /// Rectangles that do not overlap, and hold every live cell of the areas.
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
            // A group that runs all round the world begins nowhere, so the first chunk has it.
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
        other
            .objects
            .into_iter()
            .for_each(|(object, finds)| self.objects.entry(object).or_default().merge(finds));
        self.leftovers.iter_mut().zip(other.leftovers).for_each(|(own, finds)| own.merge(finds));
        self.on_borders.merge(other.on_borders);
        self
    }

    fn add_border_objects(&mut self, areas: &[Rect]) {
        for (Claim { object, chunk, place, cells }, verdict) in
            std::mem::take(&mut self.on_borders).verdicts(areas)
        {
            let places = vec![(chunk, place)];
            match verdict {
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
            let [code, other_code] =
                [one, other].map(|entry| (entry.object.apgcode.len(), &entry.object.apgcode));
            other.count.cmp(&one.count).then(code.cmp(&other_code))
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

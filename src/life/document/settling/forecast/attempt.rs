//! Tries to make a forecast on a separate thread, so that the caller can cancel it at any moment.
//!
//! A *forecast* proves that the world consists of objects that never interact again. A *group* is a set of
//! live cells that are linked by being within two cells of each other. The *scratch world* is an empty world
//! in which a few cells are stepped alone.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::assembly::{ALL_TIME, Assembly, Obstacle};
use super::axis::{Axis, axes_of};
use super::collisions::{CollisionFinder, TimeDirection};
use super::prediction::{Forecast, generations_between};
use super::scratch::{Interruption, ScratchWorld, WORK_PER_STEP};
use super::shape_cache::ShapeCache;
use super::sparse_shape;
use crate::life::analysis::common_period;
use crate::life::engine::{Engine, Fault};
use crate::life::world::{Cells, Count, World};
use crate::shared::memory;

/// The longest period of a single object that is looked for. It is also limited to about twice the
/// generations searched so far.
const LONGEST_PERIOD: u64 = 1 << 20;
/// An attempt may step small shapes this many times for each generation searched so far, within the two
/// bounds below. That keeps its cost in proportion to the search.
const STEPS_PER_GENERATION: u64 = 16;
const MIN_STEPS: u64 = 1 << 12;
const MAX_STEPS: u64 = 1 << 20;
/// The steps that are added to the budget for each group of cells.
const STEPS_PER_GROUP: u64 = 16;
/// A world with more live cells gets no forecast. A forecast takes about 20 bytes for each cell of ash.
const MAX_CELLS: u64 = 1 << 27;
/// Roughly the memory for each cell of a group while the group is run.
const BYTES_PER_CELL: u64 = 160;
/// Roughly the memory for each object while collisions are looked for.
const BYTES_PER_OBJECT: u64 = 160;

pub enum ForecastOutcome {
    Settled(Box<Forecast>),
    /// Objects will collide, or a ship will hit a dead edge, in or shortly before this generation.
    Collision(Count),
    /// The attempt proved nothing. A later attempt has a larger budget, unless this one `tried_hardest`.
    Undecided {
        tried_hardest: bool,
    },
}

/// A handle on the thread that works on a forecast. Dropping it cancels the work.
pub struct ForecastAttempt {
    outcome: Receiver<std::thread::Result<Result<ForecastOutcome, Fault>>>,
    is_cancelled: Arc<AtomicBool>,
}

/// The input of an attempt.
struct ForecastJob {
    cells: Cells,
    generation: Count,
    /// The earliest generation in which the world may have settled.
    first: Count,
    /// How many generations have been searched so far.
    age: u64,
    /// See [`Assembly::expects_loops`].
    expects_loops: bool,
}

impl ForecastAttempt {
    /// Whether the world is endless, and small and young enough for a forecast. `first` is the earliest
    /// generation in which it may have settled.
    pub fn is_possible(engine: &Engine, first: &Count) -> bool {
        let is_within_time = engine.generation().saturating_sub(first) < Count::from_u128(ALL_TIME as u128);
        let World { topology, rule } = engine.world();
        // Across the seam of a ring of odd length, triangles do not alternate, so an object may depend on where it is.
        let is_uniform =
            |axis: &Axis| !matches!(axis, Axis::Ring(length) if !rule.is_unchanged_by_move(*length, 0));
        topology.size().is_none()
            && axes_of(*topology).iter().all(is_uniform)
            && engine.population() <= MAX_CELLS
            && engine.can_list_without_marks()
            && is_within_time
    }

    /// Starts an attempt on the world's current generation. [`ForecastJob`] describes the other arguments.
    pub fn begin(engine: &mut Engine, first: Count, age: u64, expects_loops: bool) -> Result<Self, Fault> {
        let mut cells = Cells::over(engine.world().topology.extent());
        engine.strips_without_marks(|strip| {
            memory::check_with_reserve(cells.memory(), strip.memory())?;
            cells.overlay(strip, 0, 0);
            Ok::<_, Fault>(())
        })?;
        // Splitting the cells into groups takes another copy of them, in a hash map that may be half empty.
        memory::check_with_reserve(0, 2 * cells.memory())?;
        let job = ForecastJob { cells, generation: engine.generation().clone(), first, age, expects_loops };
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let scratch =
            ScratchWorld::new(engine.world(), &job.cells, job.generation.clone(), is_cancelled.clone())?;
        let (sender, outcome) = mpsc::channel();
        std::thread::spawn(move || {
            // Running inside the scratch world's thread pool spares each step the wait for a thread to wake.
            let processor = scratch.engine.backend().processor.clone();
            let work = std::panic::AssertUnwindSafe(|| processor.in_parallel(|| job.run(scratch)));
            // Sending fails only if the attempt was cancelled.
            let _ = sender.send(std::panic::catch_unwind(work));
        });
        Ok(Self { outcome, is_cancelled })
    }

    /// Waits up to `time` for the outcome. Returns `None` if the thread is still working.
    pub fn outcome(&self, time: Duration) -> Option<Result<ForecastOutcome, Fault>> {
        let outcome = self.outcome.recv_timeout(time).ok()?;
        Some(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl Drop for ForecastAttempt {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl ForecastJob {
    fn run(self, scratch: ScratchWorld) -> Result<ForecastOutcome, Fault> {
        let steps = self.age.saturating_mul(STEPS_PER_GENERATION).clamp(MIN_STEPS, MAX_STEPS);
        // The 64 lets even the first attempt find the common oscillators.
        let longest_period = self.age.saturating_mul(2).saturating_add(64).min(LONGEST_PERIOD);
        let generation = self.generation.clone();
        match self.forecast(scratch, steps, longest_period) {
            Ok(forecast) => Ok(ForecastOutcome::Settled(Box::new(forecast))),
            Err(Obstacle::Collision(time)) => {
                Ok(ForecastOutcome::Collision(&generation + &Count::from_u128(time as u128)))
            }
            Err(Obstacle::Stopped(Interruption::Fault(fault))) => Err(fault),
            Err(Obstacle::Undecided | Obstacle::Stopped(Interruption::OutOfWork)) => {
                Ok(ForecastOutcome::Undecided { tried_hardest: longest_period == LONGEST_PERIOD })
            }
        }
    }

    fn forecast(
        self,
        mut scratch: ScratchWorld,
        steps: u64,
        longest_period: u64,
    ) -> Result<Forecast, Obstacle> {
        let Self { cells, generation, first, expects_loops, .. } = self;
        scratch.work_left = steps * WORK_PER_STEP;
        let mut cache = ShapeCache::new(scratch);
        let mut fragments = Vec::new();
        let max_cells = memory::room_with_reserve() / BYTES_PER_CELL;
        for group in sparse_shape::groups(&cells, max_cells as usize) {
            if group.len() as u64 > max_cells {
                return Err(Interruption::from(memory::shortage(0)).into());
            }
            cache.scratch.work_left += STEPS_PER_GROUP * WORK_PER_STEP;
            cache.scratch.spend(group.len() as u64)?;
            fragments.push(cache.add(group));
        }
        drop(cells);
        memory::check_with_reserve(0, fragments.len() as u64 * BYTES_PER_OBJECT)
            .map_err(Interruption::from)?;

        let mut assembly = Assembly { cache, fragments, longest_period, expects_loops };
        assembly.run()?;
        let Assembly { mut cache, fragments: objects, .. } = assembly;
        let periods = objects.iter().map(|object| cache.orbit(object.shape_id).period());
        let object_period = common_period(periods).ok_or(Obstacle::Undecided)?;

        // Run backwards, the forecast is valid only until its objects would collide.
        let mut finder = CollisionFinder::new(&objects, &mut cache);
        let mut reaches_back = generations_between(&first, &generation);
        for ship in finder.ships() {
            if let Some(collision) = finder.collision_on_path(ship, TimeDirection::Past, reaches_back)? {
                // `collision.time` is negative, and the forecast holds from the generation after it.
                reaches_back = -1 - collision.time;
            }
        }
        let earliest = generation.saturating_sub(&Count::from_u128(reaches_back as u128));
        Ok(Forecast::new(generation, earliest, object_period, objects, cache))
    }
}

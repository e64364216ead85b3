//! The preview of a paste: what will become of it and of its surroundings some generations on.
//!
//! Nothing travels faster than the rule's reach in a generation. So the future of an area depends only on the cells
//! within that distance of it, its *surroundings*. They are copied into an empty world of the same shape, which is run
//! twice: without the paste, which gives the *baseline*, and with it. The result is exact within the area.

mod surroundings;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

pub use surroundings::Surroundings;

use super::backends::Backends;
use super::placement::Placement;
use crate::life::engine::{Algorithm, BackendChoice, Engine, Fault, PasteMode};
use crate::life::world::{Cells, Count, Rect};
use crate::shared::text::Message;

/// Paths are traced through every generation up to this many, and otherwise through this many evenly spaced ones.
const MOST_SAMPLES: u64 = 240;
/// A paste with more blocks of 64 x 64 cells has no preview.
const MOST_PASTED_BLOCKS: u64 = 1 << 12;
/// A run is given up once its cells take this many bytes.
const MOST_CELL_BYTES: u64 = 128 << 20;
/// How long a run computes before it asks whether it is still wanted.
const SLICE: Duration = Duration::from_millis(4);

/// The future of an area. Each set of cells is in state 1, and starts at the area's top left. The marks of History and
/// Super are left out.
pub struct Preview {
    pub area: Rect,
    /// The cells of the last generation that would be missing or in another state without the paste.
    pub caused: Cells,
    /// The cells that the last generation would have without the paste, and lacks with it.
    pub prevented: Cells,
    /// The cells of the last generation that would be there anyway, and are not there now.
    pub unaffected: Cells,
    /// The places of the cells that the paste causes in any generation on the way.
    pub caused_paths: Cells,
    /// The places in which a cell appears or changes its state in any generation on the way.
    pub paths: Cells,
}

/// There is no preview, because it would take too much time or memory, or is no longer wanted.
#[derive(Debug)]
pub struct GivenUp;

impl From<Fault> for GivenUp {
    fn from(_: Fault) -> Self {
        Self
    }
}

impl From<Message> for GivenUp {
    fn from(_: Message) -> Self {
        Self
    }
}

/// A run without the paste. It is kept, since it stays the same while the paste is moved about.
struct Baseline {
    surroundings: Arc<Surroundings>,
    placement: Placement,
    /// The cells of the area in each sampled generation.
    samples: Vec<Cells>,
}

/// Computes previews on one core. It keeps its engine, because preparing one for a rule may take long.
pub struct Forecaster {
    backends: Backends,
    engine: Option<Engine>,
    baseline: Option<Baseline>,
}

impl Forecaster {
    pub fn new() -> Result<Self, Message> {
        let backends = Backends::new(BackendChoice::Cpu, Some(1), None, None)?;
        Ok(Self { backends: backends.with_algorithm(Some(Algorithm::Tiles)), engine: None, baseline: None })
    }

    /// Returns the preview of `placement`, unless `is_wanted` returns false on the way.
    pub fn preview(
        &mut self,
        surroundings: &Arc<Surroundings>,
        placement: &Placement,
        is_wanted: &(dyn Fn() -> bool + Sync),
    ) -> Result<Preview, GivenUp> {
        if placement.cells.block_count() > MOST_PASTED_BLOCKS {
            return Err(GivenUp);
        }
        // Inside the engine's own thread, its many short steps need not each wait for that thread to wake.
        self.backends.preferred().processor.in_parallel(|| {
            let kept = self.baseline.take().filter(|baseline| {
                Arc::ptr_eq(&baseline.surroundings, surroundings)
                    && baseline.placement.prepares_like(placement)
            });
            let baseline = match kept {
                Some(baseline) => baseline,
                None => self.run_baseline(surroundings, placement, is_wanted)?,
            };
            let preview = self.run_with_paste(&baseline, placement, is_wanted);
            self.baseline = Some(baseline);
            preview
        })
    }

    fn run_baseline(
        &mut self,
        surroundings: &Arc<Surroundings>,
        placement: &Placement,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Baseline, GivenUp> {
        let engine = load(&mut self.engine, &self.backends, surroundings, placement)?;
        let samples = sampled_generations(surroundings)
            .map(|goal| sample_at(&goal, engine, surroundings.area, is_wanted));
        let samples = samples.collect::<Result<_, _>>()?;
        Ok(Baseline { surroundings: Arc::clone(surroundings), placement: placement.clone(), samples })
    }

    fn run_with_paste(
        &mut self,
        baseline: &Baseline,
        placement: &Placement,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Preview, GivenUp> {
        let area = baseline.surroundings.area;
        let engine = load(&mut self.engine, &self.backends, &baseline.surroundings, placement)?;
        placement.paste().apply(engine, &self.backends)?;
        let first = engine.read_without_marks(area)?;
        let mut paths = Cells::new(area.size);
        let mut caused_paths = Cells::new(area.size);
        let mut last = first.clone();
        for (goal, without_paste) in sampled_generations(&baseline.surroundings).zip(&baseline.samples) {
            last = sample_at(&goal, engine, area, is_wanted)?;
            paths.add_differing(&last, &first);
            caused_paths.add_differing(&last, without_paste);
        }
        let without_paste = baseline.samples.last().ok_or(GivenUp)?;
        let caused = last.differing_from(without_paste);
        let prevented = without_paste.differing_from(&last).without(&last);
        let unaffected = last.differing_from(&first).without(&caused);
        Ok(Preview { area, caused, prevented, unaffected, caused_paths, paths })
    }
}

/// Returns an engine that holds the surroundings as they are just before the paste. `kept` is used if it suits.
fn load<'a>(
    kept: &'a mut Option<Engine>,
    backends: &Backends,
    surroundings: &Surroundings,
    placement: &Placement,
) -> Result<&'a mut Engine, GivenUp> {
    let old_rule = &surroundings.world.rule;
    let world = surroundings.world.with_rule(placement.rule.as_ref().unwrap_or(old_rule).clone());
    let engine = match kept.take().filter(|engine| *engine.world() == world) {
        Some(engine) => kept.insert(engine),
        None => kept.insert(backends.engine(&world)?),
    };
    engine.clear();
    engine.set_generation(surroundings.generation.clone());
    engine.set_schedule(surroundings.schedule.clone());
    let conversion = world.rule.conversion_from(old_rule);
    for (corner, cells) in &surroundings.parts {
        engine.paste_content(
            &*cells.mapped(&conversion).map_err(Fault::from)?,
            corner.col,
            corner.row,
            PasteMode::Or,
        )?;
    }
    if let Some(removal) = &placement.removal {
        removal.apply(engine, backends)?;
    }
    Ok(engine)
}

/// Returns the generations in which the area is read, of which the last is that of the preview.
fn sampled_generations(surroundings: &Surroundings) -> impl Iterator<Item = Count> {
    let ahead = surroundings.generations_ahead;
    let samples = ahead.min(MOST_SAMPLES);
    (1..=samples).map(move |index| &surroundings.generation + ahead * index / samples)
}

/// Runs to the generation `goal`, and returns the cells of `area`.
fn sample_at(
    goal: &Count,
    engine: &mut Engine,
    area: Rect,
    is_wanted: &dyn Fn() -> bool,
) -> Result<Cells, GivenUp> {
    while engine.generation() < goal && !engine.is_extinct() {
        if !is_wanted() || engine.cell_memory() > MOST_CELL_BYTES {
            return Err(GivenUp);
        }
        engine.advance_towards(goal, SLICE)?;
    }
    Ok(engine.read_without_marks(area)?)
}

//! Filling the gaps in the population graph of a small pattern.
//!
//! A fast run skips generations, whose populations are then unknown. Rather than slow the run down, a copy of
//! the world follows it on one core in spare time, and counts every generation.
//!
//! The *revision* is a number that increases with every change other than the passing of generations. A copy
//! is valid for one revision.

use std::time::{Duration, Instant};

use super::outbox::Outbox;
use super::population_log::PopulationSample;
use crate::life::document::timeline::Timeline;
use crate::life::engine::{Algorithm, Backend, Engine};
use crate::life::world::Count;

/// Patterns with more live cells are not recounted.
const MAX_POPULATION: u64 = 20_000;
/// Nor are those with more cells in any state. Under History, every ship adds to them for as long as it flies.
const MAX_OCCUPIED: u64 = 1 << 20;
/// A world that is stored as *tiles*, which are plain bitmaps, is too expensive to copy if they take more memory than
/// this, however few cells live in them.
const MAX_TILE_BYTES: u64 = 16 << 20;
/// The most generations that are recounted from one copy.
const MAX_GENERATIONS: u64 = 1 << 15;
/// How long the copy runs at a time.
const SLICE: Duration = Duration::from_millis(2);
/// The pause after each slice, while the world itself is running or seeking.
const REST: Duration = Duration::from_millis(14);

#[derive(Default)]
pub struct Recount {
    /// The back end for copies. It is created on first use, because it starts a thread.
    backend: Option<Backend>,
    /// The last [`Timeline::revision`] for which a copy was considered, even if that copy has finished.
    revision: Option<u64>,
    copy: Option<Engine>,
    /// The generation at which the copy stops.
    end: Count,
    resume_at: Option<Instant>,
}

impl Recount {
    /// Makes a copy of the world, if it is small and either the revision is new or the world has gone back behind the
    /// last copy. Call this before the world skips generations. If copying fails, the graph just keeps its gaps.
    pub fn follow(&mut self, timeline: &mut Timeline) {
        let engine = &mut timeline.engine;
        let is_ahead = self.copy.as_ref().is_some_and(|copy| copy.generation() > engine.generation());
        let previous_revision = self.revision.replace(timeline.revision);
        if previous_revision == Some(timeline.revision) && !is_ahead {
            return;
        }
        self.copy = None;
        self.end = engine.generation() + MAX_GENERATIONS;
        let is_cheap = || match engine.tree() {
            // Only marks can occupy more blocks than there are live cells.
            Some(tree) => tree.block_count() <= MAX_POPULATION,
            None => engine.cell_memory() <= MAX_TILE_BYTES,
        };
        if has_few_cells(engine) && is_cheap() {
            self.backend = self.backend.take().or_else(tiles_on_one_core);
            self.copy = self.backend.as_ref().and_then(|backend| engine.copy_to(backend).ok());
        }
    }

    /// Keeps the copy valid across a change of revision that was only a seek, and passed no edit.
    pub fn carry_over(&mut self, from: u64, to: u64) {
        if self.revision == Some(from) {
            self.revision = Some(to);
        }
    }

    pub fn has_work(&self, timeline: &Timeline, outbox: &Outbox) -> bool {
        self.revision == Some(timeline.revision)
            && self
                .copy
                .as_ref()
                .is_some_and(|copy| outbox.population_log().can_fill_in_after(copy.generation()))
    }

    /// Recounts for one slice of time, if one is due. `is_busy` says that the world is running or seeking.
    pub fn work(&mut self, timeline: &Timeline, outbox: &Outbox, is_busy: bool) {
        let is_resting = is_busy && self.resume_at.is_some_and(|end| Instant::now() < end);
        if is_resting || !self.has_work(timeline, outbox) {
            return;
        }
        let Some(copy) = &mut self.copy else { return };
        let Some(last) = outbox.population_log().samples().last().cloned() else { return };
        let mut generation = copy.generation().clone();
        let mut samples = Vec::new();
        let outcome = copy.advance_one_by_one((&last.generation).min(&self.end), SLICE, |population| {
            generation += 1;
            samples.push(PopulationSample { generation: generation.clone(), population });
        });
        outbox.population_log().fill_in(samples);
        let is_over = generation >= self.end || copy.is_extinct() || !has_few_cells(copy);
        if is_over || outcome.is_err() {
            self.copy = None;
        }
        self.resume_at = Some(Instant::now() + REST);
        if !is_busy && !self.has_work(timeline, outbox) {
            outbox.wake();
        }
    }
}

fn has_few_cells(engine: &Engine) -> bool {
    engine.population() <= MAX_POPULATION && engine.occupied() <= MAX_OCCUPIED
}

fn tiles_on_one_core() -> Option<Backend> {
    let backend = Backend::one_core().ok()?;
    Some(Backend { algorithm: Some(Algorithm::Tiles), ..backend })
}

//! Filling the gaps in the population graph of a small pattern. The world is never held to single
//! generations for that: a copy on one core follows it, in time that can be spared.

use std::time::{Duration, Instant};

use super::outbox::Outbox;
use super::population_log::Tally;
use crate::life::document::timeline::Timeline;
use crate::life::engine::{Algorithm, Backend, BackendChoice, Engine};
use crate::life::world::Count;

const MAX_POPULATION: u64 = 20_000;
/// Tiles that take more are dear to copy, however few cells live in them.
const MAX_TILE_BYTES: u64 = 16 << 20;
/// After each edit.
const MAX_GENERATIONS: u64 = 1 << 15;
const SLICE: Duration = Duration::from_millis(2);
/// After each slice, while the world is busy.
const REST: Duration = Duration::from_millis(14);

#[derive(Default)]
pub struct Recount {
    /// Made when first needed, since it starts a thread.
    backend: Option<Backend>,
    /// The [`Timeline::revision`] that has had its copy, whether or not that is still at work.
    revision: Option<u64>,
    copy: Option<Engine>,
    end: Count,
    rests_until: Option<Instant>,
}

impl Recount {
    /// Call before the world skips generations. A copy that fails only leaves the graph as it is.
    pub fn follow(&mut self, timeline: &mut Timeline) {
        let engine = &mut timeline.engine;
        let is_ahead = self.copy.as_ref().is_some_and(|copy| copy.generation() > engine.generation());
        if self.revision.replace(timeline.revision) == Some(timeline.revision) && !is_ahead {
            return;
        }
        self.copy = None;
        self.end = engine.generation() + MAX_GENERATIONS;
        let is_cheap = engine.tree().is_some() || engine.cell_memory() <= MAX_TILE_BYTES;
        if is_cheap && engine.population() <= MAX_POPULATION {
            self.backend = self.backend.take().or_else(one_core);
            self.copy = self.backend.as_ref().and_then(|backend| engine.copy_to(backend).ok());
        }
    }

    /// The revision has changed by going back in time, but past no edit.
    pub fn carry_over(&mut self, from: u64, to: u64) {
        if self.revision == Some(from) {
            self.revision = Some(to);
        }
    }

    pub fn has_work(&self, timeline: &Timeline, outbox: &Outbox) -> bool {
        self.revision == Some(timeline.revision)
            && self.copy.as_ref().is_some_and(|copy| outbox.population_log().is_open_after(copy.generation()))
    }

    /// One slice, if it is due.
    pub fn work(&mut self, timeline: &Timeline, outbox: &Outbox, is_busy: bool) {
        let is_resting = is_busy && self.rests_until.is_some_and(|end| Instant::now() < end);
        if is_resting || !self.has_work(timeline, outbox) {
            return;
        }
        let Some(copy) = &mut self.copy else { return };
        let Some(last) = outbox.population_log().tallies().last().cloned() else { return };
        let mut generation = copy.generation().clone();
        let mut tallies = Vec::new();
        let outcome = copy.advance_singly((&last.generation).min(&self.end), SLICE, |population| {
            generation += 1;
            tallies.push(Tally { generation: generation.clone(), population });
        });
        outbox.population_log().fill_in(tallies);
        let is_over = generation >= self.end || copy.is_extinct() || copy.population() > MAX_POPULATION;
        if is_over || outcome.is_err() {
            self.copy = None;
        }
        self.rests_until = Some(Instant::now() + REST);
        if !is_busy && !self.has_work(timeline, outbox) {
            outbox.wake();
        }
    }
}

fn one_core() -> Option<Backend> {
    let backend = Backend::choose(BackendChoice::Cpu, Some(1), None, None).ok()?;
    Some(Backend { algorithm: Some(Algorithm::Tiles), ..backend })
}

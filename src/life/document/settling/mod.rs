//! Running a world until it settles, and finding the exact generation in which it did.
//!
//! A [`Search`] only says which generation it wants to see next. The time machine takes the world there, from
//! a checkpoint if need be, so a search is sliced, cancelled and recovered like any other journey.
//!
//! | Stage | Finds |
//! |---|---|
//! | [`Watch`] | Some generation in which the world has settled: its cells repeat, or it has a [`forecast`] |
//! | [`Bisection`] | The first such generation |
//! | [`PopulationScan`] | In an endless world whose cells repeat, the period of the population |

mod bisection;
mod forecast;
mod laps;
mod population_scan;
#[cfg(test)]
mod tests;
mod watch;

use std::time::Duration;

use bisection::{Bisection, Evidence};
pub use laps::period_without_laps;
use population_scan::PopulationScan;
use watch::{Finding, Watch};

use super::progress::OnProgress;
use super::state::Document;
use super::timeline::Occasion;
use crate::life::engine::Engine;
use crate::life::world::Count;
use crate::shared::text::{Message, msg};

/// What a stage asks for.
enum Step<T> {
    /// To be called again at this generation, which may be the present one.
    Visit(Count),
    Done(T),
}

/// How a world goes on once it has settled.
#[derive(Clone, Debug, PartialEq)]
pub struct Cycle {
    pub first_generation: Count,
    /// Of the cells or, in an endless world, of the population.
    pub period: u64,
    /// After so many generations every object is in the same phase again. For a ship that goes around the world,
    /// it may count whole laps, which [`period_without_laps`] takes out.
    pub object_period: u64,
}

pub struct Search {
    /// The first generation that the present follows from without an edit.
    first: Count,
    limit: Count,
    stage: Stage,
}

enum Stage {
    Watching(Box<Watch>),
    Bisecting(Box<Bisection>),
    Scanning(PopulationScan),
    /// At the cycle's first generation, or else at the limit.
    Arriving(Option<Cycle>),
    Over(Option<Cycle>),
}

impl Search {
    /// For a search with no limit of its own. Even light from the origin is still within the coordinates then.
    pub const MOST_GENERATIONS: u64 = 1 << 60;

    /// Whether the world is still running forwards.
    pub fn is_watching(&self) -> bool {
        matches!(self.stage, Stage::Watching(_))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over(_))
    }

    /// Once it is over, unless the world is not known to have settled by the limit.
    pub fn cycle(&self) -> Option<&Cycle> {
        if let Stage::Over(cycle) = &self.stage { cycle.as_ref() } else { None }
    }

    /// From 0 to 1, once the world is known to settle.
    pub fn share_done(&self) -> Option<f32> {
        match &self.stage {
            Stage::Watching(_) => None,
            Stage::Bisecting(bisection) => Some(bisection.share_done()),
            Stage::Scanning(_) | Stage::Arriving(_) | Stage::Over(_) => Some(1.0),
        }
    }

    /// The generation to look at next, unless the search is over. After a fault, the call can be repeated.
    fn next(&mut self, engine: &mut Engine, time: Duration) -> Result<Option<Count>, Message> {
        let is_endless = engine.world().topology.size().is_none();
        loop {
            self.stage = match &mut self.stage {
                Stage::Watching(watch) => match watch.next(engine, &self.first, &self.limit, time)? {
                    Step::Visit(generation) => return Ok(Some(generation)),
                    Step::Done(Finding::Nothing) => Stage::Arriving(None),
                    Step::Done(Finding::Extinction) => {
                        let first_generation = engine.generation().clone();
                        self.arriving(Cycle { first_generation, period: 1, object_period: 1 })
                    }
                    Step::Done(Finding::Settled(evidence)) => {
                        Stage::Bisecting(Box::new(Bisection::new(self.first.clone(), evidence)))
                    }
                },
                Stage::Bisecting(bisection) => match bisection.next(engine)? {
                    Step::Visit(generation) => return Ok(Some(generation)),
                    Step::Done(first_generation) => match bisection.evidence() {
                        Evidence::Forecast(forecast) => {
                            let (period, object_period) =
                                (forecast.population_period(), forecast.object_period);
                            self.arriving(Cycle { first_generation, period, object_period })
                        }
                        &Evidence::Repeat { period, .. } => {
                            let cycle = Cycle { first_generation, period, object_period: period };
                            if is_endless && period <= PopulationScan::LONGEST_PERIOD {
                                Stage::Scanning(PopulationScan::new(cycle))
                            } else {
                                self.arriving(cycle)
                            }
                        }
                    },
                },
                Stage::Scanning(scan) => match scan.next(engine) {
                    Step::Visit(generation) => return Ok(Some(generation)),
                    Step::Done(cycle) => self.arriving(cycle),
                },
                Stage::Arriving(cycle) => {
                    let end = cycle.as_ref().map_or(&self.limit, |cycle| &cycle.first_generation);
                    if engine.generation() != end {
                        return Ok(Some(end.clone()));
                    }
                    Stage::Over(cycle.take())
                }
                Stage::Over(_) => return Ok(None),
            };
        }
    }

    /// A cycle beyond the limit may have been noticed by luck. It is left out, so that every run gives the same.
    fn arriving(&self, cycle: Cycle) -> Stage {
        let fits =
            cycle.first_generation <= self.limit && cycle.period <= self.limit.since(&self.first).max(1);
        Stage::Arriving(fits.then_some(cycle))
    }
}

impl Document {
    /// The document must keep a timeline. Edits that lay ahead on it are left to redo.
    pub fn begin_search(&mut self, limit: Count) -> Result<Search, Message> {
        let machine = &mut self.timeline;
        machine.leave_future_edits();
        let (history, now) = (&machine.history, machine.now());
        let earliest = history.earliest().filter(|_| history.checkpoint_before(&now).is_some());
        let earliest = earliest.ok_or_else(|| msg!("settle-needs-history"))?;
        let last_edit = history.entries[..now.applied].last().filter(|entry| entry.edit.is_some());
        let first = last_edit.map_or(earliest, |entry| earliest.max(&entry.generation)).clone();
        Ok(Search { first, limit, stage: Stage::Watching(Box::new(Watch::new(now.generation))) })
    }

    /// Works for up to about `budget`, and no further than the next generation that the search looks at.
    /// `give_way` puts off checkpoints.
    pub(super) fn search_on(
        &mut self,
        search: &mut Search,
        budget: Duration,
        give_way: &mut OnProgress,
    ) -> Result<(), Message> {
        let machine = &mut self.timeline;
        if machine.active_seek.is_none() {
            let Some(goal) = search.next(&mut machine.engine, budget)? else {
                machine.history.end_timeline_at(machine.engine.generation());
                return Ok(());
            };
            if let Stage::Bisecting(bisection) = &search.stage {
                // The history thins out what is far from the timeline's end, where the checkpoints are needed now.
                machine.history.end_timeline_at(&bisection.last_needed().max(machine.now().generation));
                if goal > *machine.engine.generation() {
                    machine.checkpoint_if_due(Occasion::Convenient, give_way)?;
                }
            }
            machine.seek(goal)?;
        }
        machine.continue_seek(budget)?;
        machine.checkpoint_if_due(Occasion::Running, give_way)
    }
}

//! Runs a world until it settles, and finds the exact generation in which it did. A world has *settled*
//! once its cells repeat, or it consists of objects that never interact again. The marks of History and Super do not
//! count, but the world itself always runs with them.
//!
//! A [`SettlingSearch`] only says which generation it wants to see next. The timeline seeks to that
//! generation, from a checkpoint if necessary. So a search runs in time slices, can be cancelled and recovers
//! from faults like any other seek.
//!
//! | Stage | Finds |
//! |---|---|
//! | [`ForwardRun`] | Some generation in which the world has settled: its cells repeat, or it has a [`forecast`] |
//! | [`Bisection`] | The first such generation |
//! | [`PopulationScan`] | In an endless world whose cells repeat, the period of the population |

mod bisection;
mod forecast;
mod forward_run;
mod object_period;
mod population_scan;
mod stage;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bisection::{Bisection, Evidence};
pub use forecast::wide_object_near;
use forward_run::{ForwardResult, ForwardRun};
pub use object_period::{may_count_laps, shorter_object_period};
use population_scan::PopulationScan;
pub use stage::SettledCycle;
use stage::StageStep;

use super::progress::OnProgress;
use super::state::Document;
use super::timeline::Occasion;
use crate::life::engine::Engine;
use crate::life::world::Count;
use crate::shared::text::{Message, msg};

/// A search in progress for the generation in which a world settles.
pub struct SettlingSearch {
    /// The earliest generation from which the current one follows without an edit or a paste.
    first: Count,
    /// The latest generation in which the world may settle for the search to succeed.
    limit: Count,
    stage: SearchStage,
}

enum SearchStage {
    RunningForward(Box<ForwardRun>),
    Bisecting(Box<Bisection>),
    Scanning(PopulationScan),
    /// The world is being moved to the cycle's first generation, or to the limit if there is no cycle.
    Arriving(Option<SettledCycle>),
    Over(Option<SettledCycle>),
}

impl SettlingSearch {
    /// The limit of a search for which the user gave none. Even a signal that leaves the origin at one cell a
    /// generation, the fastest that HashLife runs, is still within the coordinates then.
    pub const MAX_GENERATIONS: u64 = 1 << 60;

    /// Whether the search is in its first stage, in which the world only runs forwards.
    pub fn is_running_forward(&self) -> bool {
        matches!(self.stage, SearchStage::RunningForward(_))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, SearchStage::Over(_))
    }

    /// Returns the result once the search is over, or `None` if the world is not known to have settled by the
    /// limit.
    pub fn cycle(&self) -> Option<&SettledCycle> {
        if let SearchStage::Over(cycle) = &self.stage { cycle.as_ref() } else { None }
    }

    /// Returns the progress from 0 to 1, once the world is known to settle.
    pub fn fraction_done(&self) -> Option<f32> {
        match &self.stage {
            SearchStage::RunningForward(_) => None,
            SearchStage::Bisecting(bisection) => Some(bisection.fraction_done()),
            SearchStage::Scanning(_) | SearchStage::Arriving(_) | SearchStage::Over(_) => Some(1.0),
        }
    }

    /// Returns the generation to visit next, or `None` if the search is over. `time` is how long it may wait
    /// for a forecast. After a fault, the call can be repeated.
    fn next(&mut self, engine: &mut Engine, time: Duration) -> Result<Option<Count>, Message> {
        let is_endless = engine.world().topology.size().is_none();
        loop {
            self.stage = match &mut self.stage {
                SearchStage::RunningForward(run) => match run.next(engine, &self.first, &self.limit, time)? {
                    StageStep::Visit(generation) => return Ok(Some(generation)),
                    StageStep::Done(ForwardResult::Nothing) => SearchStage::Arriving(None),
                    StageStep::Done(ForwardResult::Extinction) => {
                        let first_generation = engine.generation().clone();
                        self.arrival_stage(SettledCycle { first_generation, period: 1, object_period: 1 })
                    }
                    StageStep::Done(ForwardResult::Settled(evidence)) => {
                        SearchStage::Bisecting(Box::new(Bisection::new(self.first.clone(), evidence)))
                    }
                },
                SearchStage::Bisecting(bisection) => match bisection.next(engine)? {
                    StageStep::Visit(generation) => return Ok(Some(generation)),
                    StageStep::Done(first_generation) => match bisection.evidence() {
                        Evidence::Forecast(forecast) => {
                            let period = forecast.population_period();
                            let object_period = forecast.object_period;
                            self.arrival_stage(SettledCycle { first_generation, period, object_period })
                        }
                        &Evidence::Repeat { period, .. } => {
                            let cycle = SettledCycle { first_generation, period, object_period: period };
                            if is_endless && period <= PopulationScan::LONGEST_PERIOD {
                                SearchStage::Scanning(PopulationScan::new(cycle))
                            } else {
                                self.arrival_stage(cycle)
                            }
                        }
                    },
                },
                SearchStage::Scanning(scan) => match scan.next(engine) {
                    StageStep::Visit(generation) => return Ok(Some(generation)),
                    StageStep::Done(cycle) => self.arrival_stage(cycle),
                },
                SearchStage::Arriving(cycle) => {
                    let end = cycle.as_ref().map_or(&self.limit, |cycle| &cycle.first_generation);
                    if engine.generation() != end {
                        return Ok(Some(end.clone()));
                    }
                    SearchStage::Over(cycle.take())
                }
                SearchStage::Over(_) => return Ok(None),
            };
        }
    }

    /// Returns the stage that moves the world to the result. A cycle that begins after the limit, or whose period is
    /// longer than the generations up to the limit, is noticed only by luck, so it is discarded to make every run
    /// give the same answer.
    fn arrival_stage(&self, cycle: SettledCycle) -> SearchStage {
        let fits =
            cycle.first_generation <= self.limit && cycle.period <= self.limit.since(&self.first).max(1);
        SearchStage::Arriving(fits.then_some(cycle))
    }
}

impl Document {
    /// Starts a search that gives up at generation `limit`. Fails if no checkpoint leads to the current generation,
    /// since the search must be able to go back.
    ///
    /// Edits that lie ahead on the timeline are not replayed during the search, but can still be redone.
    pub fn begin_search(&mut self, limit: Count) -> Result<SettlingSearch, Message> {
        let timeline = &mut self.timeline;
        timeline.leave_future_edits();
        let history = &timeline.history;
        let now = timeline.now();
        let earliest = history.earliest().filter(|_| history.checkpoint_before(&now).is_some());
        let earliest = earliest.ok_or_else(|| msg!("settle-needs-history"))?;
        let last_edit = history.entries[..now.applied].last().filter(|entry| entry.edit.is_some());
        let first = last_edit.map_or(earliest, |entry| earliest.max(&entry.generation)).clone();
        let schedule = timeline.engine.schedule();
        if schedule.pastes_for_ever() && limit.since(&now.generation) >= SettlingSearch::MAX_GENERATIONS {
            return Err(msg!("commands-never-settle"));
        }
        let first = first.max(schedule.last_paste().unwrap_or_default());
        let start = now.generation.max(first.clone());
        Ok(SettlingSearch {
            first,
            limit,
            stage: SearchStage::RunningForward(Box::new(ForwardRun::new(start))),
        })
    }

    /// Continues `search` for up to about `budget`, and at most to the next generation that it visits.
    /// `check_interrupt` can postpone a checkpoint by cancelling it.
    pub(super) fn search_on(
        &mut self,
        search: &mut SettlingSearch,
        budget: Duration,
        check_interrupt: &mut OnProgress,
    ) -> Result<(), Message> {
        let timeline = &mut self.timeline;
        if timeline.active_seek.is_none() {
            let Some(goal) = search.next(&mut timeline.engine, budget)? else {
                timeline.history.end_timeline_at(timeline.engine.generation());
                return Ok(());
            };
            if let SearchStage::Bisecting(bisection) = &search.stage {
                // The history keeps fewer checkpoints far from the timeline's end. Moving the end keeps them
                // dense where the bisection needs them.
                timeline.history.end_timeline_at(&bisection.last_needed().max(timeline.now().generation));
                if goal > *timeline.engine.generation() {
                    timeline.checkpoint_if_due(Occasion::Convenient, check_interrupt)?;
                }
            }
            timeline.seek(goal)?;
        }
        timeline.continue_seek(budget)?;
        timeline.checkpoint_if_due(Occasion::Running, check_interrupt)
    }
}

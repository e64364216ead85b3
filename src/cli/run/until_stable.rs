//! `--until-stable`: finding the generation at which the run ends.

use std::time::Instant;

use super::batch::{SHORT_BATCH, cancel_on_signal, progress_detail};
use super::output::Outputs;
use crate::cli::interrupt;
use crate::cli::progress::ProgressBar;
use crate::cli::{Failure, warn};
use crate::life::document::{Document, RunError, SettledCycle};
use crate::life::engine::Engine;
use crate::life::world::Count;
use crate::shared::text::Message;

pub enum Outcome {
    Settled(SettledCycle),
    ReachedLimit,
    /// The search ended early. There is a cause unless a signal or a failed output ended it.
    Stopped(Option<Message>),
}

impl Outcome {
    pub fn cycle(&self) -> Option<&SettledCycle> {
        if let Self::Settled(cycle) = self { Some(cycle) } else { None }
    }

    /// Returns the first generation with no live cell, if the search has left the world there.
    pub fn generation_of_death(&self, engine: &Engine) -> Option<Count> {
        (self.cycle().is_some() && engine.has_died_out()).then(|| engine.generation().clone())
    }

    pub fn is_stopped(&self) -> bool {
        matches!(self, Self::Stopped(_))
    }

    pub fn cause_of_stop(&self) -> Option<Message> {
        if let Self::Stopped(cause) = self { cause.clone() } else { None }
    }
}

/// Leaves the world at the first generation of its cycle, at `limit`, or where it was stopped.
pub fn search(document: &mut Document, limit: &Count, outputs: &mut Outputs) -> Result<Outcome, Failure> {
    let mut search = document.begin_search(limit.clone())?;
    let mut running = ProgressBar::open_ended("Running until it settles");
    let mut narrowing = None;
    let mut cause = None;
    while !search.is_over() && cause.is_none() && !interrupt::requested() && !outputs.has_failed() {
        let outcome = document.search_for(&mut search, SHORT_BATCH, &mut cancel_on_signal);
        document.take_warnings().iter().for_each(warn);
        outputs.add_populations(document);
        match outcome {
            Ok(()) => {}
            Err(RunError::Stopped(message)) => cause = Some(message),
            Err(RunError::WorldLost(message)) => return Err(message.into()),
        }
        let detail = || progress_detail(document.engine());
        // Progress is known only once a cycle has been found, while the search narrows down where it began.
        match search.fraction_done() {
            None => running.show(0.0, detail),
            Some(fraction) => {
                running.clear();
                narrowing
                    .get_or_insert_with(|| ProgressBar::new("Finding the generation"))
                    .show(fraction.into(), detail);
            }
        }
    }
    document.with_intact_world(Instant::now(), |_| Ok(()))?;
    Ok(match search.cycle() {
        Some(cycle) => Outcome::Settled(cycle.clone()),
        None if search.is_over() => Outcome::ReachedLimit,
        None => Outcome::Stopped(cause),
    })
}

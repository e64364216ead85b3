//! `--until-stable`: finding the generation at which the run ends.

use std::time::Instant;

use super::output::Outputs;
use super::{BATCH_OF_TREE, give_way, interrupt, progress_detail};
use crate::cli::progress::ProgressBar;
use crate::cli::{Failure, warn};
use crate::life::document::{Cycle, Document, Halt};
use crate::life::world::Count;
use crate::shared::text::Message;

pub enum Outcome {
    Settled(Cycle),
    ReachedLimit,
    /// With the cause, unless that is a signal or an output.
    Stopped(Option<Message>),
}

impl Outcome {
    pub fn cycle(&self) -> Option<&Cycle> {
        if let Self::Settled(cycle) = self { Some(cycle) } else { None }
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
    let (mut running, mut narrowing) = (ProgressBar::open_ended("Running until it settles"), None);
    let mut cause = None;
    while !search.is_over() && cause.is_none() && !interrupt::requested() && !outputs.has_failed() {
        let outcome = document.search_for(&mut search, BATCH_OF_TREE, &mut give_way);
        document.take_warnings().iter().for_each(warn);
        outputs.add_populations(document);
        match outcome {
            Ok(()) => {}
            Err(Halt::Stopped(message)) => cause = Some(message),
            Err(Halt::WorldLost(message)) => return Err(message.into()),
        }
        let detail = || progress_detail(document.engine());
        match search.share_done() {
            None => running.show(0.0, detail),
            Some(share) => {
                running.clear();
                narrowing
                    .get_or_insert_with(|| ProgressBar::new("Finding the generation"))
                    .show(share.into(), detail);
            }
        }
    }
    document.settled(Instant::now(), |_| Ok(()))?;
    Ok(match search.cycle() {
        Some(cycle) => Outcome::Settled(cycle.clone()),
        None if search.is_over() => Outcome::ReachedLimit,
        None => Outcome::Stopped(cause),
    })
}

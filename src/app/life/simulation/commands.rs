//! What each [`Command`] does to the world, and to whether it runs.

use std::time::Instant;

use super::clock::Clock;
use super::period::PeriodWatch;
use super::tasks::{Desk, Opening, Task};
use super::time_machine::TimeMachine;
use super::worker::Worker;
use super::{Command, Edit};
use crate::app::notices::Severity;
use crate::text::{Message, msg};

impl Worker {
    pub fn obey(&mut self, command: Command) -> Result<(), Message> {
        let (running, over) = (self.clock.is_some(), self.is_over());
        let generation = self.desk.machine.engine.generation();
        match command {
            Command::ToggleRun | Command::PauseOrStep if running => self.clock = None,
            Command::ToggleRun if over => self.begin_anew_with(command)?,
            Command::ToggleRun => self.start(),
            Command::PauseOrStep | Command::Step => self.seek(generation.saturating_add(1))?,
            Command::StepBack => self.seek(generation.saturating_sub(1))?,
            Command::Seek(generation) => self.seek(generation)?,
            Command::BackToStart => self.back_to_start()?,
            Command::Undo => self.change(false).undo()?,
            Command::Redo => self.change(false).redo()?,
            // After Game Over, a new rule is for the next attempt.
            Command::Edit { ref edits, .. } if over && matches!(edits[..], [Edit::Rule(_)]) => {
                self.begin_anew_with(command)?;
            }
            Command::Edit { step, edits } => {
                let machine = self.change(true);
                // What is painted after Game Over is a new game.
                if over {
                    machine.restart(step, None)?;
                }
                edits.into_iter().try_for_each(|edit| machine.edit(step, edit, !running))?;
            }
            Command::Restart { step, soup } => {
                self.desk.origin = None;
                self.change(soup.is_some()).restart(step, soup)?;
            }
            Command::Task { step, task } => self.perform(step, task)?,
        }
        Ok(())
    }

    /// The machine, for a change to its cells or its rule.
    fn change(&mut self, keeps_running: bool) -> &mut TimeMachine {
        (self.periods, self.died, self.desk.touched) = (PeriodWatch::default(), false, true);
        self.clock.take_if(|_| !keeps_running);
        &mut self.desk.machine
    }

    pub fn after_change(&mut self, era_before: u64) {
        let Desk { machine, outbox, .. } = &self.desk;
        let new_chapter = machine.era != era_before && machine.journey.is_none();
        outbox.count(&machine.engine, new_chapter);
        if machine.era != era_before {
            (self.periods, self.died) = (PeriodWatch::default(), false);
        }
        if let Some(journey) = machine.journey {
            outbox.begin_progress(msg!("life-travelling", generation = journey.to.generation), false, true);
        } else {
            outbox.end_progress();
        }
    }

    fn perform(&mut self, step: u64, task: Task) -> Result<(), Message> {
        let (era, applied) = (self.desk.machine.era, self.desk.machine.history.applied);
        let starts = if let Task::Open(opening) = &task { Some(opening.runs) } else { None };
        let outcome = self.desk.perform(step, task);
        if self.desk.machine.history.applied != applied {
            (self.periods, self.died) = (PeriodWatch::default(), false);
        }
        if let Some(runs) = starts.filter(|_| self.desk.machine.era != era) {
            let runs = runs && !self.desk.machine.engine.is_extinct();
            self.clock = runs.then(|| Clock::start(self.speed, Instant::now()));
        }
        outcome
    }

    fn begin_anew_with(&mut self, command: Command) -> Result<(), Message> {
        self.died = false;
        self.waiting.push_front((command, None));
        self.back_to_start()
    }

    fn start(&mut self) {
        if self.desk.machine.engine.is_extinct() {
            return self.desk.outbox.notify(Severity::Info, msg!("life-empty"));
        }
        self.desk.touched |= self.desk.origin.is_some();
        self.clock = Some(Clock::start(self.speed, Instant::now()));
    }

    fn seek(&mut self, generation: u64) -> Result<(), Message> {
        self.clock = None;
        self.desk.touched |= self.desk.origin.is_some();
        let earliest = self.desk.machine.history.earliest();
        self.desk.machine.seek(generation.max(earliest.unwrap_or(0)))
    }

    fn back_to_start(&mut self) -> Result<(), Message> {
        match (self.desk.machine.history.earliest(), self.desk.origin.clone()) {
            (None, Some(start)) => self.perform(0, Task::Open(Opening { start, ..Default::default() })),
            _ => self.seek(0),
        }
    }
}

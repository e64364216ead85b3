//! The commands that the worker has received but not yet executed.
//!
//! The *worker* is the thread that owns the world. A *seek* is a move to another generation.

use std::collections::VecDeque;
use std::time::Instant;

use super::protocol::Command;

/// Single steps are dropped while this many commands wait, as when a key is held down in a slow world.
const MAX_WAITING_STEPS: usize = 16;

#[derive(Default)]
pub struct CommandQueue {
    /// Each command comes with the time of the input that caused it, if any.
    waiting: VecDeque<(Command, Option<Instant>)>,
    /// The number of [`Command::Paint`] received so far.
    paints_received: u64,
}

impl CommandQueue {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn push(&mut self, command: Command, input_time: Option<Instant>) {
        match command {
            Command::Step | Command::StepBack | Command::GenerationBack | Command::PauseOrStep
                if self.waiting.len() >= MAX_WAITING_STEPS =>
            {
                return;
            }
            // While the user drags the timeline, only the latest goal matters. A seek with another command
            // behind it stays, because that command is meant for its generation.
            Command::Seek(_) => {
                self.waiting.pop_back_if(|(earlier, _)| matches!(earlier, Command::Seek(_)));
            }
            Command::Paint { .. } => self.paints_received += 1,
            _ => {}
        }
        self.waiting.push_back((command, input_time));
    }

    /// Puts a command back, to be executed again before all others.
    pub fn retry(&mut self, command: Command) {
        self.waiting.push_front((command, None));
    }

    pub fn pop(&mut self) -> Option<(Command, Option<Instant>)> {
        self.waiting.pop_front()
    }

    /// Takes the next command only if it is a seek.
    pub fn pop_seek(&mut self) -> Option<(Command, Option<Instant>)> {
        self.waiting.pop_front_if(|(command, _)| matches!(command, Command::Seek(_)))
    }

    /// Drops every command except saves, exports and the jobs of a script, which may hold its only copy of the cells.
    pub fn cancel(&mut self) {
        self.waiting.retain(|(command, _)| match command {
            Command::Task { task, .. } => task.writes(),
            Command::Script(_) | Command::Show => true,
            _ => false,
        });
    }

    /// Returns how many [`Command::Paint`] have left the queue, whether they were executed or dropped.
    pub fn paints_done(&self) -> u64 {
        let waiting = self.waiting.iter().filter(|(command, _)| matches!(command, Command::Paint { .. }));
        self.paints_received - waiting.count() as u64
    }
}

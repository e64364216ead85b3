//! Waiting for a new selection from the *worker*, the thread that holds the world. Actions that depend on that
//! selection are held back meanwhile, so that keys do the same however fast they are pressed.

use crate::life::document::{SelectionTask, Task};
use crate::life::screen::actions::{Action, PanelAction, TimeAction};
use crate::life::screen::tab::document_client::DocumentClient;

#[derive(Default)]
pub struct AwaitedSelections {
    /// How many answers the worker has yet to send.
    count: u32,
    deferred: Vec<Action>,
}

impl AwaitedSelections {
    /// Starts a task that answers with a selection.
    pub fn ask(&mut self, task: SelectionTask, document: &mut DocumentClient) {
        self.count += 1;
        document.task(Task::Selection(task));
    }

    pub fn is_waiting(&self) -> bool {
        self.count > 0
    }

    /// Counts an answer. Returns the actions that were held back, if it was the last one awaited.
    pub fn count_answer(&mut self) -> Vec<Action> {
        self.count = self.count.saturating_sub(1);
        if self.is_waiting() { Vec::new() } else { std::mem::take(&mut self.deferred) }
    }

    /// Holds `action` back if it must wait. Returns whether it did.
    pub fn defer(&mut self, action: Action) -> bool {
        // Once one action waits, later edits and moves in time wait too, so that they stay in order.
        let must_wait = match action {
            _ if !self.is_waiting() => false,
            Action::Edit(edit) => edit.concerns_selection() || !self.deferred.is_empty(),
            Action::Time(TimeAction::Cancel) => false,
            Action::Time(_) | Action::Tab(_) | Action::Panel(PanelAction::ToggleLibrary) => {
                !self.deferred.is_empty()
            }
            _ => false,
        };
        if must_wait {
            self.deferred.push(action);
        }
        must_wait
    }
}

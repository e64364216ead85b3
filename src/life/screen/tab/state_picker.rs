//! The state of the cell under the pointer, and the two tools that act on it.
//!
//! The worker, which is the thread that holds the world, reads the cell and replies in a later frame.

use super::document_client::{CellsVersion, DocumentClient};
use super::editor::Editor;
use super::requests::{PendingReply, RepeatedRequest};
use crate::life::document::{Control, Inspection, Task};
use crate::life::screen::tools::Tool;
use crate::life::world::CellPos;

#[derive(Default)]
pub struct StatePicker {
    pointed: Option<u8>,
    pointed_request: RepeatedRequest<(CellPos, CellsVersion), u8>,
    pick_request: PendingReply<u8>,
}

impl StatePicker {
    pub fn pointed(&self) -> Option<u8> {
        self.pointed
    }

    /// Uses the editor's tool on `cell` and puts it away, if it is one that picks or replaces a state.
    pub(super) fn click(&mut self, cell: CellPos, editor: &mut Editor, document: &mut DocumentClient) {
        match editor.tool() {
            Tool::PickState => document
                .control(Control::Inspect(Inspection::State { cell, reply: self.pick_request.start() })),
            Tool::ReplaceState => {
                document.task(Task::ReplaceState { cell, to: editor.brush().state, rect: editor.selection() })
            }
            _ => return,
        }
        editor.put_click_tool_away();
    }

    /// Takes the worker's replies, and asks again about `cell`, which is under the pointer.
    pub(super) fn update(
        &mut self,
        egui: &egui::Context,
        cell: Option<CellPos>,
        editor: &mut Editor,
        document: &DocumentClient,
    ) {
        let status = document.status();
        if let Some(state) = self.pick_request.take_reply() {
            editor.choose_state(state);
        }
        // In a running world the name would only flicker, and each reading would make the GPU wait.
        let is_wanted = status.world.rule.states() > 2 && (!status.running || editor.tool().is_for_states());
        let Some(cell) = cell.filter(|_| is_wanted) else {
            self.pointed = None;
            self.pointed_request = RepeatedRequest::default();
            return;
        };
        self.pointed = self.pointed_request.take_reply().or(self.pointed);
        if let Some(reply) = self.pointed_request.start_if_due((cell, CellsVersion::of(status)), egui) {
            document.control(Control::Inspect(Inspection::State { cell, reply }));
        }
    }
}

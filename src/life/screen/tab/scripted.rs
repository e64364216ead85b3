//! Handing a tab over to a Python script.

use super::Tab;
use crate::life::document::Control;
use crate::shared::ui::context::Context;

impl Tab {
    /// While a script runs, the pointer only pans and zooms, and the worker's events wait if they would lead to
    /// changes.
    pub fn set_scripted(&mut self, is_scripted: bool) {
        self.editor.set_only_pans(is_scripted);
        self.document.hold_events(is_scripted);
    }

    /// Ends all that changes the world or moves the camera of its own accord.
    pub fn yield_to_script(&mut self, cx: &Context) {
        self.labels.finish_typing(&mut self.document, cx);
        self.editor.cancel_gesture();
        self.editor.drop_paste();
        self.editor.stop_waiting();
        self.preview.withdraw(&self.document);
        self.explorer.unmark(&mut self.view.navigator, &mut self.editor);
        self.stop_birth();
        self.stop_scene();
        self.opened_with_commands = None;
        if let Some(player) = &mut self.command_player {
            player.stop_following(&mut self.document);
        }
        self.view.navigator.set_directed(false);
        self.document.control(Control::Pause);
    }
}

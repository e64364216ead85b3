//! What happens to a tab when it opens a world, goes out of sight, or is shown again.

use super::birth_player::BirthPlayer;
use super::editor::Editor;
use super::{Tab, TabRequest};
use crate::life::store::session::TabPlace;
use crate::shared::ui::context::Context;

/// The tool, the brush and the paste, on their way from one tab to the next.
pub struct ToolsInHand(Editor);

impl Tab {
    /// Opens a world in this tab, in the place of the one that it has.
    pub fn load(&mut self, request: TabRequest, cx: &Context) {
        self.stop_birth();
        match request {
            TabRequest::Birth(soup) => {
                self.load(soup.start_options().into(), cx);
                self.birth_player = Some(BirthPlayer::start(*soup, cx));
            }
            TabRequest::World(mut request) => {
                request.start.language = cx.language;
                self.document.load(*request);
            }
            TabRequest::Scene(scene) => {
                let replaces_scene = false;
                self.open_scene(scene, replaces_scene, cx);
            }
        }
    }

    /// Whether the tab holds nothing of the user's, so that another world may take it.
    pub fn is_replaceable(&self) -> bool {
        !self.document.is_opening() && self.status().identity.is_replaceable
    }

    /// Stops all work that serves only the screen. A running world stands still until [`Self::wake`].
    pub fn rest(&mut self, cx: &Context) {
        self.labels.finish_typing(&mut self.document, cx);
        self.editor.cancel_gesture();
        self.preview.withdraw(&self.document);
        self.rule_files.set_resting(true);
        self.document.set_resting(true);
        self.view.forget_request();
    }

    pub fn wake(&mut self, cx: &Context) {
        self.rule_files.set_resting(false);
        self.document.set_resting(false);
        self.unanswered_switch = cx.times.unanswered_input;
    }

    pub fn give_up_tools(&mut self) -> ToolsInHand {
        let mut carrier = Editor::new();
        carrier.take_tools_from(&mut self.editor);
        ToolsInHand(carrier)
    }

    pub fn take_up_tools(&mut self, ToolsInHand(mut carrier): ToolsInHand, cx: &Context) {
        self.editor.take_tools_from(&mut carrier);
        self.editor.drop_paste_unless_it_fits(self.document.status().world.topology, cx);
    }

    pub fn place(&self) -> TabPlace {
        TabPlace::new(self.navigator().view_to_save(), self.editor.selection())
    }

    /// Call this once the world that `place` belongs to is open.
    pub fn return_to(&mut self, place: &TabPlace) {
        if let Some(view) = place.view() {
            self.view.navigator.restore(view);
            self.view.navigator.arrive();
        }
        if let Some(rect) = place.selection() {
            self.editor.select_if_it_fits(rect, self.document.status().world.topology);
        }
    }
}

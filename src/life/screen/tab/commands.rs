//! A tab's part in LifeViewer's commands: starting and ending their player, and the actions for them and for labels.

use super::Tab;
use super::command_player::CommandPlayer;
use crate::life::screen::actions::LabelAction;
use crate::shared::ui::context::Context;

impl Tab {
    pub fn command_player(&self) -> Option<&CommandPlayer> {
        self.command_player.as_ref()
    }

    /// Advances the gallery's scene or the pattern's commands by a frame. Returns whether a scene began in this frame.
    pub fn play_scripts(&mut self, egui: &egui::Context, cx: &Context) -> bool {
        // The old world's player must give the speed back before another takes it.
        if let Some(mut player) = self.command_player.take_if(|player| !player.is_for(self.document.status()))
        {
            player.stop_following(&mut self.document);
        }
        let scene_begins = self.play_scene(egui, cx);
        let branch = self.status().branch;
        if let Some(opened) = self.opened_with_commands.take_if(|opened| opened.branch == branch) {
            let player = self.command_player.insert(CommandPlayer::new(self.document.status(), &self.view));
            player.follow(&mut self.document, &mut self.view);
            player.start(opened.runs, &mut self.document, cx);
        }
        let is_editing =
            self.editor.is_in_gesture() || self.editor.paste().is_some() || self.labels.is_busy();
        if let Some(player) = &mut self.command_player {
            player.advance(egui, is_editing, &mut self.document, &mut self.view, cx);
        }
        scene_begins
    }

    pub fn apply_label(&mut self, action: LabelAction, cx: &Context) {
        let Self { command_player, document, view, labels, .. } = self;
        let new_player = || CommandPlayer::new(document.status(), view);
        match action {
            LabelAction::ToggleShown => labels.are_shown ^= true,
            LabelAction::SetColour(colour) => labels.set_colour(colour, document, cx),
            LabelAction::Delete => labels.delete_selected(document, cx),
            LabelAction::NextPointOfInterest => {
                let player = command_player.get_or_insert_with(new_player);
                player.visit_next_point(document.status(), &mut view.navigator, cx);
            }
            LabelAction::ToggleCommands => {
                let player = command_player.get_or_insert_with(new_player);
                if player.is_in_charge() {
                    player.stop_following(document);
                    view.navigator.set_directed(false);
                } else {
                    player.follow(document, view);
                }
            }
        }
    }
}

//! The bar above the world with a script's name and its line of status. It stays after the script has ended, if there
//! is anything to read.

use egui::{Align, Layout, RichText, Sense, Ui, Vec2};

use crate::life::screen::actions::{Action, ScriptAction};
use crate::life::screen::formatting::shortened;
use crate::life::scripting::Ending;
use crate::shared::text::msg;
use crate::shared::ui::bindings::Chord;
use crate::shared::ui::widgets::{self, Button, translate};
use crate::shared::ui::{icons, probe};

/// This and the other lengths are in points.
const HEIGHT: f32 = 40.0;
const BUTTON_HEIGHT: f32 = 28.0;
/// In a narrower window the buttons have no names, and the script's name is short.
const WIDTH_FOR_NAMES: f32 = 760.0;

pub struct Bar<'a> {
    pub script_name: String,
    pub status: &'a str,
    pub has_output: bool,
    /// This is `None` while the script runs.
    pub ending: Option<&'a Ending>,
    pub has_failed: bool,
}

impl Bar<'_> {
    /// Returns the action of the button that was clicked.
    pub fn show(self, ui: &mut Ui) -> Option<ScriptAction> {
        let is_wide = ui.available_width() >= WIDTH_FOR_NAMES;
        let palette = widgets::palette(ui);
        let fill =
            palette.panel.lerp_to_gamma(palette.accent, if self.ending.is_none() { 0.08 } else { 0.0 });
        let panel = egui::Panel::top("script").exact_size(HEIGHT).resizable(false);
        let shown = panel.frame(widgets::bar(ui).fill(fill)).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let clicked = self.show_buttons(ui, is_wide);
                ui.add_space(8.0);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.show_texts(ui, is_wide));
                clicked
            })
        });
        probe::note(ui, "script-bar", shown.response.rect);
        shown.inner.inner
    }

    /// The buttons are added from the right.
    fn show_buttons(&self, ui: &mut Ui, is_wide: bool) -> Option<ScriptAction> {
        let mut buttons = Vec::new();
        if self.ending.is_none() {
            let stop = Button::icon(icons::STOP, msg!("scripts-stop")).keys(&[Chord::ESCAPE]);
            buttons.push((stop.labelled(true).primary(), ScriptAction::Stop));
        } else {
            let keys = Action::from(ScriptAction::RunLast).binding().chords;
            let again = Button::icon(icons::RESTART, msg!("scripts-again")).keys(keys);
            buttons.push((Button::icon(icons::CLOSE, msg!("window-dismiss")), ScriptAction::DismissBar));
            buttons.push((again.labelled(is_wide), ScriptAction::RunLast));
        }
        if self.has_output || self.has_failed {
            let label = if self.has_failed { msg!("scripts-details") } else { msg!("scripts-output") };
            buttons.push((Button::icon(icons::FILE, label).labelled(is_wide), ScriptAction::ShowOutput));
        }
        let mut clicked = None;
        for (button, action) in buttons {
            if button.min_size(BUTTON_HEIGHT, BUTTON_HEIGHT).clicked(ui) {
                clicked = Some(action);
            }
        }
        clicked
    }

    fn show_texts(&self, ui: &mut Ui, is_wide: bool) {
        let palette = widgets::palette(ui);
        let (colour, remark) = match self.ending {
            None => (palette.accent, self.status.is_empty().then(|| msg!("scripts-running"))),
            Some(_) if self.has_failed => (palette.danger, Some(msg!("scripts-failed"))),
            Some(Ending::Stopped) => (palette.weak, Some(msg!("scripts-stopped"))),
            Some(_) => (palette.weak, self.status.is_empty().then(|| msg!("scripts-finished"))),
        };
        ui.spacing_mut().item_spacing.x = 10.0;
        ui.add_space(6.0);
        let (icon, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
        icons::SCRIPT.paint(ui, icon.center(), 18.0, colour);
        let most_letters = if is_wide { 32 } else { 16 };
        ui.label(RichText::new(shortened(self.script_name.clone(), most_letters)).color(colour));
        widgets::divider(ui);
        if let Some(remark) = remark {
            ui.label(RichText::new(translate(ui, &remark)).color(palette.weak));
        }
        ui.add(egui::Label::new(RichText::new(self.status).color(palette.text)).truncate().selectable(true));
    }
}

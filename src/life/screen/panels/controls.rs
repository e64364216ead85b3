//! Buttons and menu items that stand for actions.

use egui::Ui;

use crate::life::screen::actions::Action;
use crate::shared::ui::icons::Icon;
use crate::shared::ui::widgets::{self, Button};

/// Lays out controls, and collects the actions of those that are clicked.
#[derive(Default)]
pub struct ActionControls {
    pub actions: Vec<Action>,
}

impl ActionControls {
    pub fn push(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    /// Shows a button whose name and keys come from the action's key binding.
    pub fn button(&mut self, ui: &mut Ui, icon: Icon, action: impl Into<Action>) {
        self.styled(ui, icon, action, |button| button);
    }

    /// Shows the same as [`Self::button`], changed by `style`.
    pub fn styled(
        &mut self,
        ui: &mut Ui,
        icon: Icon,
        action: impl Into<Action>,
        style: impl FnOnce(Button) -> Button,
    ) {
        let action = action.into();
        self.custom(ui, style(Button::bound(icon, action.binding())), action);
    }

    /// Shows any button. The action needs no key binding.
    pub fn custom(&mut self, ui: &mut Ui, button: Button, action: impl Into<Action>) {
        if button.clicked(ui) {
            self.push(action);
        }
    }

    /// Shows a menu item whose name and keys come from the action's key binding.
    pub fn item(&mut self, ui: &mut Ui, icon: Icon, action: impl Into<Action>) {
        let action = action.into();
        if widgets::menu_item(ui, icon, action.binding()) {
            self.push(action);
        }
    }
}

/// Which panels are open, for the controls that toggle them.
#[derive(Clone, Copy)]
pub struct OpenPanels {
    pub library: bool,
    pub census: bool,
    pub rules: bool,
    /// Whether a soup search is running, which it does with its panel closed too.
    pub has_running_search: bool,
    pub states: bool,
    pub performance: bool,
}

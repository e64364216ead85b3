//! The rule panel's buttons for random rules and new soups, with the soups' symmetry and density.

use egui::{Align, Layout, Ui};

use crate::life::rule_search::SearchMode;
use crate::life::screen::actions::{Action, RuleAction};
use crate::life::screen::tab::{SYMMETRIES, Tab};
use crate::shared::text::msg;
use crate::shared::ui::icons::{self, Icon};
use crate::shared::ui::widgets::{self, Button};

pub fn show(ui: &mut Ui, can_mutate: bool, tab: &mut Tab) {
    let is_idle = !tab.rule_changer.is_searching();
    let current_symmetry = tab.rule_changer.symmetry();
    let mut button = |ui: &mut Ui, icon: Icon, action: Action, width: f32| {
        let is_possible = can_mutate || action != RuleAction::Search(SearchMode::Mutation).into();
        let button =
            Button::bound(icon, action.binding()).labelled(true).raised().enabled(is_idle && is_possible);
        if button.min_size(width, 32.0).clicked(ui) {
            tab.queue([action]);
        }
    };
    let half_width = (ui.available_width() - 4.0) / 2.0;
    widgets::row(ui, |ui| {
        button(ui, icons::DICE, RuleAction::Search(SearchMode::AnyRule).into(), half_width);
        button(ui, icons::MUTATE, RuleAction::Search(SearchMode::Mutation).into(), half_width);
    });
    let mut symmetry = None;
    widgets::row(ui, |ui| {
        button(ui, icons::SOUP, RuleAction::Reseed.into(), half_width);
        let keys = Action::from(RuleAction::NextSymmetry).binding().chords;
        let icons = [icons::SOUP, icons::FLIP_ACROSS, icons::PINWHEEL, icons::SNOWFLAKE];
        let labels =
            [msg!("rules-plain"), msg!("rules-mirror"), msg!("rules-turns"), msg!("rules-kaleidoscope")];
        for ((choice, icon), label) in SYMMETRIES.into_iter().zip(icons).zip(labels) {
            let button = Button::icon(icon, label).keys(keys).selected(choice == current_symmetry);
            if button.min_size(half_width / 4.0 - 3.0, 32.0).clicked(ui) {
                symmetry = Some(choice);
            }
        }
    });
    if let Some(symmetry) = symmetry {
        tab.rule_changer.set_symmetry(symmetry);
        tab.queue([RuleAction::Reseed.into()]);
    }
    ui.horizontal(|ui| {
        let percent = (tab.editor.density() * 100.0).round() as u32;
        ui.allocate_ui_with_layout(
            egui::vec2(half_width, 20.0),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_min_width(half_width);
                widgets::weak(ui, &msg!("rules-density", percent = percent));
            },
        );
        let slider = widgets::slider(ui, tab.editor.density_mut(), half_width, &msg!("rules-density-slider"));
        if slider.drag_stopped() || slider.clicked() {
            tab.queue([RuleAction::Reseed.into()]);
        }
    });
}

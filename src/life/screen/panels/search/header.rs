//! The top of the search panel: its buttons, the choice of symmetry, and the totals.

use egui::{Align, Color32, Layout, RichText, Ui};

use crate::life::finds::{Listing, SearchState, Subject};
use crate::life::screen::actions::{Action, DialogKind, PanelAction, SearchAction};
use crate::life::screen::formatting;
use crate::life::screen::panels::controls::ActionControls;
use crate::life::soup_search::{SearchRule, SearchSymmetry};
use crate::life::world::Rule;
use crate::shared::text::{Message, msg};
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

const SYMMETRY_WIDTH: f32 = 108.0;

pub fn show_heading(ui: &mut Ui, has_soups: bool, controls: &mut ActionControls) {
    widgets::row(ui, |ui| {
        ui.label(RichText::new(widgets::translate(ui, &msg!("finds-search"))).size(17.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            controls.custom(ui, Button::icon(icons::CLOSE, msg!("window-close")), PanelAction::ToggleSearch);
            controls.styled(ui, icons::EXPORT, DialogKind::ExportHaul, |button| button.enabled(has_soups));
        });
    });
}

pub fn show_buttons(
    ui: &mut Ui,
    symmetry: SearchSymmetry,
    is_running: bool,
    has_soups: bool,
    controls: &mut ActionControls,
) {
    let run = match (is_running, has_soups) {
        (true, _) => Button::icon(icons::PAUSE, msg!("finds-pause")).raised(),
        (false, true) => Button::icon(icons::PLAY, msg!("finds-continue")).primary(),
        (false, false) => Button::icon(icons::PLAY, msg!("finds-start")).primary(),
    };
    let keys = Action::from(SearchAction::ToggleRun).binding().chords;
    let width = ui.available_width() - SYMMETRY_WIDTH - ui.spacing().item_spacing.x;
    widgets::row(ui, |ui| {
        controls.custom(ui, run.labelled(true).keys(keys).min_size(width, 32.0), SearchAction::ToggleRun);
        let label = msg!("finds-symmetry-name", name = symmetry.to_string());
        let button = Button::icon(icons::SNOWFLAKE, label).labelled(true).raised();
        let response = button.min_size(SYMMETRY_WIDTH, 32.0).show(ui);
        let response = response.on_hover_text(widgets::translate(ui, &msg!("finds-symmetry")));
        widgets::menu(&response, 300.0, |ui| show_symmetries(ui, symmetry, controls));
    });
}

fn show_symmetries(ui: &mut Ui, current: SearchSymmetry, controls: &mut ActionControls) {
    let groups = [
        (msg!("finds-symmetry-none"), &["C1", "8x", "4x", "2x", "1x"][..]),
        (msg!("finds-symmetry-turns"), &["C2", "C4"]),
        (msg!("finds-symmetry-mirror"), &["D2"]),
        (msg!("finds-symmetry-mirrors"), &["D4"]),
        (msg!("finds-symmetry-all"), &["D8"]),
    ];
    for (title, prefixes) in groups {
        widgets::section(ui, &title);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for symmetry in SearchSymmetry::all() {
                let name = symmetry.to_string();
                if prefixes.iter().any(|prefix| name.starts_with(prefix)) {
                    let button =
                        Button::text(formatting::verbatim(name)).flat().selected(symmetry == current);
                    if button.clicked(ui) {
                        controls.push(SearchAction::SetSymmetry(symmetry));
                        ui.close();
                    }
                }
            }
        });
    }
}

/// Shows two lines, whatever they say, so that the list below keeps still. `unlisted` kinds have been found since the
/// list's order was held. Returns whether the user asked to see them.
pub fn show_totals(
    ui: &mut Ui,
    subject: Subject,
    listing: Option<&Listing>,
    state: &SearchState,
    unlisted: usize,
) -> bool {
    let palette = widgets::palette(ui);
    let (soups, kinds) = listing.map_or((0, 0), |listing| (listing.soups, listing.kinds.len()));
    let totals = msg!("finds-totals", soups = soups, kinds = kinds);
    let name = name_of(subject.rule);
    let detail = match state {
        SearchState::Running { soups_per_second: Some(rate) } => {
            msg!("finds-rate", rule = name, rate = formatting::rate(*rate, widgets::language(ui)))
        }
        SearchState::Running { soups_per_second: None } => msg!("finds-searching", rule = name),
        SearchState::Paused | SearchState::Ended(_) => name,
    };
    let mut is_clicked = false;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add(egui::Label::new(widgets::translate(ui, &totals)).truncate());
        let line = egui::vec2(ui.available_width(), 18.0);
        ui.allocate_ui_with_layout(line, Layout::right_to_left(Align::Center), |ui| {
            ui.set_min_size(line);
            if unlisted > 0 {
                let text = widgets::translate(ui, &msg!("finds-unlisted", count = unlisted));
                is_clicked = ui.link(RichText::new(text).small()).clicked();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let text = RichText::new(widgets::translate(ui, &detail)).small().color(palette.weak);
                ui.add(egui::Label::new(text).truncate());
            });
        });
    });
    is_clicked
}

fn name_of(rule: SearchRule) -> Message {
    let rule = Rule::from(rule.table());
    formatting::rule_name(&rule).unwrap_or_else(|| formatting::verbatim(formatting::rule(&rule)))
}

/// Offers to change to the world's `rule`.
pub fn show_other_rule(ui: &mut Ui, rule: SearchRule, controls: &mut ActionControls) {
    let name = formatting::shortened(widgets::translate(ui, &name_of(rule)), 18);
    let button = Button::text(msg!("finds-use-world-rule", rule = name));
    controls.custom(ui, button.min_size(ui.available_width(), 32.0), SearchAction::UseWorldRule);
}

/// Shows a few sentences in a box.
pub fn show_note(ui: &mut Ui, note: &Message, colour: Color32) {
    let frame = egui::Frame::new().fill(widgets::palette(ui).raised).corner_radius(10).inner_margin(10);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(egui::Label::new(RichText::new(widgets::translate(ui, note)).size(13.0).color(colour)).wrap());
    });
    probe::note(ui, note.key(), shown.response.rect);
}

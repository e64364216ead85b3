//! The page that takes the editor's place under a rule file: what the rule is, and where it comes from.

use egui::{RichText, Ui};

use super::file_text;
use crate::life::rule_files::Place;
use crate::life::screen::tab::{ChosenRule, RuleOrigin, Tab};
use crate::life::world::{Rule, RuleFile};
use crate::shared::text::{msg, printable};
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets::{self, Button, palette, translate};
use crate::shared::ui::{icons, probe};

/// Shows the page for `rule`, whose file is `file`. Returns the version on disk if the user asked for it.
pub fn show(ui: &mut Ui, rule: &Rule, file: &RuleFile, tab: &mut Tab, cx: &Context) -> Option<ChosenRule> {
    widgets::label(ui, &file_text::facts(file));
    if file.fills_empty_space() {
        widgets::weak(ui, &msg!("rule-panel-fills-space"));
    }
    let origin = tab.rule_files.origin_of(rule).cloned();
    let chosen = origin.as_ref().and_then(|origin| show_origin(ui, origin));

    let is_editable = |origin: &RuleOrigin| {
        !origin.differs && origin.found.as_ref().is_some_and(|found| found.place == Place::Installed)
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        let button = |icon, label| Button::icon(icon, label).labelled(true).raised();
        if origin.as_ref().is_some_and(|origin| !is_editable(origin)) {
            let response = button(icons::PLUS, msg!("rule-panel-install")).show(ui);
            if widgets::tooltip(response, &msg!("rule-panel-install-help"), &[]).clicked() {
                tab.rule_files.install_rule(rule.clone(), cx);
            }
        }
        if button(icons::COPY, msg!("rule-panel-copy")).clicked(ui) {
            ui.ctx().copy_text(file.text().to_owned());
            cx.notices.info(msg!("rule-panel-copied"));
        }
    });

    let description = file_text::description(file);
    if !description.is_empty() {
        widgets::section(ui, &msg!("rule-panel-description"));
        ui.add(egui::Label::new(RichText::new(description).size(13.0)).wrap().selectable(true));
    }
    chosen
}

fn show_origin(ui: &mut Ui, origin: &RuleOrigin) -> Option<ChosenRule> {
    let RuleOrigin { found, differs, fault } = origin;
    widgets::section(ui, &msg!("rule-panel-source"));
    let place = found.as_ref().filter(|_| !differs).map_or(Place::Carried, |found| found.place);
    let place_name = file_text::place_name(place);
    let label = widgets::label(ui, &place_name);
    probe::note(ui, &format!("source:{}", place_name.key()), label.rect);
    if *differs {
        let text = RichText::new(translate(ui, &msg!("rule-panel-differs"))).color(palette(ui).warning);
        ui.add(egui::Label::new(text).wrap());
    }
    if let Some(path) = found.as_ref().and_then(|found| found.path.as_ref()) {
        let text = RichText::new(printable(&path.to_string_lossy())).size(12.0).color(palette(ui).weak);
        ui.add(egui::Label::new(text).wrap().selectable(true));
        if !differs && fault.is_none() && place != Place::Golly {
            ui.label(
                RichText::new(translate(ui, &msg!("rule-panel-watched"))).size(12.0).color(palette(ui).weak),
            );
        }
    }
    if let Some(fault) = fault {
        widgets::problem(ui, fault);
    }
    let other = found.as_ref().filter(|_| *differs)?;
    let button = Button::icon(icons::RESTART, msg!("rule-panel-use-other")).labelled(true).raised();
    button.clicked(ui).then(|| ChosenRule { rule: other.rule.clone(), path: other.path.clone() })
}

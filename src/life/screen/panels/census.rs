//! The census page: what was counted and when, the cells that belong to no object, and the controls above the
//! list of objects.

use std::time::Duration;

use egui::{Align, Layout, RichText, Ui};

use super::census_list::CensusList;
use super::controls::ActionControls;
use super::progress;
use crate::life::screen::actions::{Action, CensusRow, DialogKind, ExploreAction, TimeAction};
use crate::life::screen::tab::{CensusFilter, CensusJob, CensusOrder, CensusResult, Tab};
use crate::life::screen::tools::Tool;
use crate::life::screen::{formatting, object_names};
use crate::shared::text::{Message, msg};
use crate::shared::ui::widgets::{self, Button, ListSearch};
use crate::shared::ui::{icons, probe};

pub fn show(
    ui: &mut Ui,
    tab: &Tab,
    filter: &mut CensusFilter,
    list: &mut CensusList,
    controls: &mut ActionControls,
) {
    widgets::row(ui, |ui| match tab.explorer.census.job() {
        Some(job) => show_job_progress(ui, job, controls),
        None => show_buttons(ui, tab, controls),
    });
    let result = tab.explorer.census.result();
    match result {
        Some(result) => show_summary(ui, result, controls),
        None => drop(widgets::weak(ui, &msg!("explore-census-help"))),
    }
    if result.is_some_and(|result| result.is_mostly_active) {
        show_advice(ui, controls);
    }
    // The search is there from the start, so that it can take the keyboard while the objects are being counted.
    widgets::row(ui, |ui| show_filter_controls(ui, filter, &mut list.search));
    if result.is_some_and(|result| !result.census.entries.is_empty()) {
        list.show(ui, &tab.explorer.census, controls);
    }
}

fn show_job_progress(ui: &mut Ui, job: &CensusJob, controls: &mut ActionControls) {
    ui.ctx().request_repaint_after(Duration::from_millis(200));
    widgets::label(ui, &msg!("explore-counting"));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        controls.custom(ui, Button::text(msg!("window-cancel")), ExploreAction::CancelCount);
        // The bar always shows a sliver, so that it is seen to have started.
        progress::show_bar(ui, ui.available_width(), [0.0, job.fraction_done().clamp(0.02, 1.0)]);
    });
}

fn show_buttons(ui: &mut Ui, tab: &Tab, controls: &mut ActionControls) {
    let area = tab.editor.area_to_count();
    let counted = tab.explorer.census.result_for(area);
    let button = Button::text(match (counted, area) {
        (Some(_), _) => msg!("explore-count-again"),
        (None, Some(_)) => msg!("explore-count-selection"),
        (None, None) => msg!("explore-count-world"),
    });
    let is_current = counted.is_some_and(|result| result.is_current(tab.status()));
    controls.custom(ui, if is_current { button } else { button.primary() }, ExploreAction::Count);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        controls.styled(ui, icons::PIN, ExploreAction::ToggleMarkers, |button| {
            button.selected(tab.explorer.shows_markers())
        });
        controls.styled(ui, icons::TAG, ExploreAction::Identify, |button| {
            button.selected(tab.editor.tool() == Tool::Identify)
        });
        if tab.explorer.census.result().is_some() {
            let export = Button::icon(icons::EXPORT, msg!("census-export")).show(ui);
            widgets::menu(&export, 330.0, |ui| {
                controls.item(ui, icons::SORT, DialogKind::ExportCensus);
                controls.item(ui, icons::GLIDER, DialogKind::ExportObjects);
            });
        }
    });
}

fn show_summary(ui: &mut Ui, result: &CensusResult, controls: &mut ActionControls) {
    let census = &result.census;
    let palette = widgets::palette(ui);
    let generation = formatting::very_short_count(&census.generation, widgets::language(ui));
    let scope = match result.area {
        Some(rect) => {
            msg!("explore-of-selection", size = formatting::size(rect.size), generation = generation)
        }
        None => msg!("explore-of-world", generation = generation),
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::label(ui, &msg!("explore-totals", objects = result.objects, kinds = census.entries.len()));
        ui.label(RichText::new(widgets::translate(ui, &scope)).small().color(palette.weak));
        if let Some(soup) = &result.soup
            && show_link(ui, &msg!("soup-of-census", soup = object_names::soup(soup)))
        {
            controls.push(ExploreAction::CopyCensusCommand);
        }
        for (row, label) in [
            (CensusRow::Active, msg!("explore-active-cells", cells = census.active.cells)),
            (CensusRow::Unidentified, msg!("explore-unidentified-cells", cells = census.unidentified.cells)),
        ] {
            if result.count(row) > 0 && show_link(ui, &label) {
                controls.push(ExploreAction::Visit(row));
            }
        }
    });
}

/// Returns whether the link was clicked.
fn show_link(ui: &mut Ui, label: &Message) -> bool {
    let response = ui.link(RichText::new(widgets::translate(ui, label)).small());
    probe::note(ui, label.key(), response.rect);
    response.clicked()
}

/// Advises running the world until it settles, for a world that is still mostly active.
fn show_advice(ui: &mut Ui, controls: &mut ActionControls) {
    let palette = widgets::palette(ui);
    egui::Frame::new().fill(palette.raised).corner_radius(10).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(widgets::translate(ui, &msg!("explore-mostly-active"))).size(13.0));
        let keys = Action::from(TimeAction::Settle).binding().chords;
        controls.custom(ui, Button::text(msg!("life-settle")).keys(keys).primary(), TimeAction::Settle);
    });
}

fn show_filter_controls(ui: &mut Ui, filter: &mut CensusFilter, search: &mut ListSearch) {
    let (label, other) = match filter.order {
        CensusOrder::RarestFirst => (msg!("explore-rarest-first"), CensusOrder::CommonestFirst),
        CensusOrder::CommonestFirst => (msg!("explore-commonest-first"), CensusOrder::RarestFirst),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if Button::icon(icons::SORT, label).labelled(true).clicked(ui) {
            filter.order = other;
        }
        if search.show(ui, &msg!("explore-search")) {
            filter.query.clone_from(&search.query);
        }
    });
}

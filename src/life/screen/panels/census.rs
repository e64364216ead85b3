//! The census: what was counted and when, what is left over, and the controls over its list.

use std::time::Duration;

use egui::{Align, Layout, RichText, Ui};

use super::{ActionControls, long_work};
use crate::life::screen::actions::{Action, CensusRow, ExploreAction, TimeAction, Tool};
use crate::life::screen::explore::{CensusJob, CensusOrder, CensusResult, Explorer};
use crate::life::screen::{LifeScreen, formatting};
use crate::shared::text::{Message, msg};
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

pub fn show(ui: &mut Ui, screen: &mut LifeScreen, controls: &mut ActionControls) {
    widgets::row(ui, |ui| match &screen.explorer.counting {
        Some(counting) => progress(ui, counting, controls),
        None => buttons(ui, screen, controls),
    });
    let Some(findings) = &screen.explorer.findings else {
        widgets::weak(ui, &msg!("explore-census-help"));
        return;
    };
    summary(ui, findings, controls);
    if findings.is_mostly_active {
        advice(ui, controls);
    }
    if !findings.census.entries.is_empty() {
        widgets::row(ui, |ui| arrangement(ui, &mut screen.explorer));
        screen.panels.explore.census.show(ui, &screen.explorer, controls);
    }
}

fn progress(ui: &mut Ui, counting: &CensusJob, controls: &mut ActionControls) {
    ui.ctx().request_repaint_after(Duration::from_millis(200));
    widgets::label(ui, &msg!("explore-counting"));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        controls.custom(ui, Button::text(msg!("window-cancel")), ExploreAction::CancelCount);
        long_work::bar(ui, ui.available_width(), [0.0, counting.share().clamp(0.02, 1.0)]);
    });
}

fn buttons(ui: &mut Ui, screen: &LifeScreen, controls: &mut ActionControls) {
    let (explorer, part) = (&screen.explorer, screen.part_to_count());
    let counted = explorer.findings.as_ref().filter(|findings| findings.rect == part);
    let button = Button::text(match (counted, part) {
        (Some(_), _) => msg!("explore-count-again"),
        (None, Some(_)) => msg!("explore-count-selection"),
        (None, None) => msg!("explore-count-world"),
    });
    let is_current = counted.is_some_and(|findings| findings.is_current(&screen.status));
    controls.custom(ui, if is_current { button } else { button.primary() }, ExploreAction::Count);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        controls.styled(ui, icons::PIN, ExploreAction::ToggleMarkers, |button| {
            button.selected(explorer.shows_markers)
        });
        controls.styled(ui, icons::TAG, ExploreAction::Identify, |button| {
            button.selected(screen.editor.tool == Tool::Identify)
        });
    });
}

fn summary(ui: &mut Ui, findings: &CensusResult, controls: &mut ActionControls) {
    let (census, palette) = (&findings.census, widgets::palette(ui));
    let generation = formatting::very_short_count(&census.generation, widgets::language(ui));
    let scope = match findings.rect {
        Some(rect) => {
            msg!("explore-of-selection", size = formatting::size(rect.size), generation = generation)
        }
        None => msg!("explore-of-world", generation = generation),
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::label(ui, &msg!("explore-totals", objects = findings.objects, kinds = census.entries.len()));
        ui.label(RichText::new(widgets::word(ui, &scope)).small().color(palette.weak));
        for (group, label) in [
            (CensusRow::Active, msg!("explore-active-cells", cells = census.active.cells)),
            (CensusRow::Unidentified, msg!("explore-unidentified-cells", cells = census.unidentified.cells)),
        ] {
            if findings.count(group) > 0 && link(ui, &label) {
                controls.push(ExploreAction::Visit(group));
            }
        }
    });
}

fn link(ui: &mut Ui, label: &Message) -> bool {
    let response = ui.link(RichText::new(widgets::word(ui, label)).small());
    probe::note(ui, label.key(), response.rect);
    response.clicked()
}

/// For a world that has not had the time to make objects.
fn advice(ui: &mut Ui, controls: &mut ActionControls) {
    let palette = widgets::palette(ui);
    egui::Frame::new().fill(palette.raised).corner_radius(10).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(widgets::word(ui, &msg!("explore-mostly-active"))).size(13.0));
        let keys = Action::from(TimeAction::Settle).binding().chords;
        controls.custom(ui, Button::text(msg!("life-settle")).keys(keys).primary(), TimeAction::Settle);
    });
}

fn arrangement(ui: &mut Ui, explorer: &mut Explorer) {
    let (label, other) = match explorer.order {
        CensusOrder::RarestFirst => (msg!("explore-rarest-first"), CensusOrder::CommonestFirst),
        CensusOrder::CommonestFirst => (msg!("explore-commonest-first"), CensusOrder::RarestFirst),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if Button::icon(icons::SORT, label).labelled(true).clicked(ui) {
            explorer.order = other;
        }
        if widgets::text_field(ui, &mut explorer.query, ui.available_width(), &msg!("explore-search"), false)
            .changed()
        {
            ui.ctx().request_repaint();
        }
    });
}

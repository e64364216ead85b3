//! The Life screen's part of the header: files, undo, the rule, the gallery, the view's options and the
//! pattern's name.

use egui::{Align, Layout, Ui};

use super::controls::{ActionControls, OpenPanels};
use super::legend;
use crate::life::screen::actions::{
    Action, DialogKind, EditAction, ExploreAction, FilmAction, LabelAction, PanelAction, TabAction,
    TimeAction, ViewAction, WorldAction,
};
use crate::life::screen::tab::Tab;
use crate::life::world::Topology;
use crate::shared::text::msg;
use crate::shared::ui::context::Context;
use crate::shared::ui::icons;
use crate::shared::ui::widgets::{self, Button};

/// From this width in points, the file buttons show their names.
const WIDTH_FOR_FILE_NAMES: f32 = 860.0;
/// If this width is left after the file and undo buttons, the rule and gallery buttons show their names too.
const ROOM_FOR_NAMES: f32 = 280.0;

/// Shows the toolbar, and returns the actions of the controls that were clicked.
pub fn toolbar(ui: &mut Ui, tab: &Tab, open: OpenPanels, cx: &Context) -> Vec<Action> {
    let status = tab.status();
    let mut controls = ActionControls::default();
    let is_wide = ui.available_width() >= WIDTH_FOR_FILE_NAMES;
    for (icon, action) in [
        (icons::NEW, Action::from(DialogKind::New)),
        (icons::OPEN, DialogKind::Open.into()),
        (icons::SAVE, TabAction::Save.into()),
        (icons::LOAD, DialogKind::Load.into()),
    ] {
        controls.styled(ui, icon, action, |button| button.labelled(is_wide));
    }
    let more = Button::icon(icons::MORE, msg!("life-more")).show(ui);
    widgets::menu(&more, 330.0, |ui| show_more_menu(ui, status.world.topology, &mut controls));
    widgets::divider(ui);
    controls.styled(ui, icons::UNDO, EditAction::Undo, |button| button.enabled(status.can_undo));
    controls.styled(ui, icons::REDO, EditAction::Redo, |button| button.enabled(status.can_redo));
    widgets::divider(ui);
    let has_room = ui.available_width() >= ROOM_FOR_NAMES;
    controls.styled(ui, icons::RULE, PanelAction::ToggleRules, |button| {
        button.labelled(has_room).selected(open.rules)
    });
    controls.styled(ui, icons::GALLERY, DialogKind::Gallery, |button| button.labelled(has_room));

    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let view = Button::icon(icons::EYE, msg!("life-view-options")).show(ui);
        widgets::menu(&view, 290.0, |ui| show_view_menu(ui, tab, open, cx, &mut controls));
        if has_room {
            controls.button(ui, icons::PROMPT, DialogKind::Commands);
        }
        // Those who have never run a script find the scripts in the other menu.
        if has_room && !cx.settings.recent_scripts.is_empty() {
            controls.button(ui, icons::SCRIPT, DialogKind::Scripts);
        }
        if open.has_running_search {
            let button = Button::icon(icons::TELESCOPE, msg!("finds-running")).selected(true);
            controls.custom(ui, button, PanelAction::ToggleSearch);
        }
        if !status.about.is_empty() {
            controls.button(ui, icons::INFO, DialogKind::About);
            let caption =
                [&status.about.name, &status.about.author].into_iter().flatten().cloned().collect::<Vec<_>>();
            ui.add(egui::Label::new(egui::RichText::new(caption.join("  ·  ")).weak()).truncate());
        }
    });
    controls.actions
}

fn show_more_menu(ui: &mut Ui, topology: Topology, controls: &mut ActionControls) {
    // These two have no button on the first screen, so they must be in sight even if the menu has to scroll.
    controls.item(ui, icons::SCRIPT, DialogKind::Scripts);
    controls.item(ui, icons::FILM, DialogKind::Film);
    ui.separator();
    controls.item(ui, icons::PLUS, TabAction::New);
    controls.item(ui, icons::COPY, TabAction::Duplicate);
    controls.item(ui, icons::UNDO, TabAction::ReopenClosed);
    controls.item(ui, icons::CLOCK, DialogKind::RecentFiles);
    controls.item(ui, icons::PASTE, WorldAction::OpenClipboard);
    controls.item(ui, icons::LOAD, TabAction::Resume);
    ui.separator();
    controls.item(ui, icons::INFO, DialogKind::About);
    controls.item(ui, icons::RESIZE, DialogKind::Size);
    match topology {
        Topology::PLANE => controls.item(ui, icons::TORUS, WorldAction::MoveToTorus),
        _ => controls.item(ui, icons::PLANE, WorldAction::MoveToPlane),
    }
    controls.item(ui, icons::SELECT, EditAction::SelectAll);
    controls.item(ui, icons::SETTLE, TimeAction::Settle);
    ui.separator();
    controls.item(ui, icons::FILE, DialogKind::SaveAs);
    controls.item(ui, icons::SAVE, DialogKind::Save);
    controls.item(ui, icons::EXPORT, DialogKind::Export);
    controls.item(ui, icons::GRAPH, DialogKind::ExportPopulations);
    controls.item(ui, icons::CAMERA, ViewAction::Picture);
    controls.item(ui, icons::LOOP, FilmAction::Loop);
    ui.separator();
    controls.item(ui, icons::PROMPT, DialogKind::Commands);
}

fn show_view_menu(ui: &mut Ui, tab: &Tab, open: OpenPanels, cx: &Context, controls: &mut ActionControls) {
    legend::show_cells(ui, &tab.status().world.rule);
    let mut switch = |action: Action, mut is_on: bool| {
        if widgets::switch(ui, &mut is_on, &msg!(action.binding().label)) {
            controls.push(action);
        }
    };
    if tab.status().world.rule.icons().is_some() {
        switch(ViewAction::ToggleIcons.into(), cx.settings.icons);
    }
    if !tab.status().world.rule.has_file_colours() {
        switch(ViewAction::ToggleAges.into(), cx.settings.age_colours);
    }
    switch(ViewAction::ToggleActivity.into(), tab.view.shows_activity());
    switch(ViewAction::ToggleMinimap.into(), cx.settings.minimap);
    switch(ViewAction::ToggleRepeats.into(), cx.settings.repeats);
    switch(ViewAction::ToggleGraph.into(), cx.settings.graph);
    switch(PanelAction::TogglePerformance.into(), open.performance);
    if tab.status().world.rule.fills_empty_space() {
        switch(ViewAction::ToggleStrobeGuard.into(), cx.settings.strobe_guard);
    }
    let script = &tab.status().about.script;
    if !script.annotations.is_empty() {
        switch(LabelAction::ToggleShown.into(), tab.labels.are_shown);
    }
    if script.presentation.has_directions() {
        switch(
            LabelAction::ToggleCommands.into(),
            tab.command_player().is_some_and(|player| player.is_in_charge()),
        );
    }
    if widgets::switch(ui, &mut tab.explorer.shows_markers(), &msg!("explore-markers")) {
        controls.push(ExploreAction::ToggleMarkers);
    }
    ui.separator();
    controls.item(ui, icons::PIN, DialogKind::Place);
    if script.presentation.has_points_of_interest() {
        controls.item(ui, icons::NEXT, LabelAction::NextPointOfInterest);
    }
    controls.item(ui, icons::BOOKMARK, PanelAction::NameBookmark);
    controls.item(ui, icons::TAG, ExploreAction::Identify);
    controls.item(ui, icons::TELESCOPE, PanelAction::ToggleSearch);
}

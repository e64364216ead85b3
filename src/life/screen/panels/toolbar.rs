//! The screen's part of the header: files, undo, the rule, the view's options and the pattern's name.

use egui::{Align, Layout, Ui};

use super::{ActionControls, legend};
use crate::life::screen::LifeScreen;
use crate::life::screen::actions::{
    Action, DialogKind, EditAction, ExploreAction, RuleAction, TimeAction, ViewAction, WorldAction,
};
use crate::life::world::Topology;
use crate::shared::text::msg;
use crate::shared::ui::context::Context;
use crate::shared::ui::icons;
use crate::shared::ui::widgets::{self, Button};

/// From this width in points, the file buttons show their names.
const ROOMY: f32 = 860.0;
/// And with this much left over, the rule's button and the gallery's do.
const ROOM_FOR_NAMES: f32 = 280.0;

pub fn toolbar(ui: &mut Ui, screen: &LifeScreen, cx: &Context) -> Vec<Action> {
    let (status, mut controls) = (&screen.status, ActionControls::default());
    let roomy = ui.available_width() >= ROOMY;
    for (icon, question) in [
        (icons::NEW, DialogKind::New),
        (icons::OPEN, DialogKind::Open),
        (icons::SAVE, DialogKind::Save),
        (icons::LOAD, DialogKind::Load),
    ] {
        controls.styled(ui, icon, question, |button| button.labelled(roomy));
    }
    let more = Button::icon(icons::MORE, msg!("life-more")).show(ui);
    widgets::menu(&more, 330.0, |ui| more_menu(ui, status.world.topology, &mut controls));
    widgets::divider(ui);
    controls.styled(ui, icons::UNDO, EditAction::Undo, |button| button.enabled(status.can_undo));
    controls.styled(ui, icons::REDO, EditAction::Redo, |button| button.enabled(status.can_redo));
    widgets::divider(ui);
    let has_room = ui.available_width() >= ROOM_FOR_NAMES;
    controls.styled(ui, icons::RULE, RuleAction::TogglePanel, |button| {
        button.labelled(has_room).selected(screen.hunt.panel.is_some())
    });
    controls.styled(ui, icons::GALLERY, DialogKind::Gallery, |button| button.labelled(has_room));

    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let view = Button::icon(icons::EYE, msg!("life-view-options")).show(ui);
        widgets::menu(&view, 290.0, |ui| view_menu(ui, screen, cx, &mut controls));
        if screen.recording.is_some() {
            controls.styled(ui, icons::STOP, ViewAction::ToggleRecording, Button::danger);
        }
        if *status.about != Default::default() {
            controls.button(ui, icons::INFO, DialogKind::About);
            let caption =
                [&status.about.name, &status.about.author].into_iter().flatten().cloned().collect::<Vec<_>>();
            ui.add(egui::Label::new(egui::RichText::new(caption.join("  ·  ")).weak()).truncate());
        }
    });
    controls.0
}

fn more_menu(ui: &mut Ui, topology: Topology, controls: &mut ActionControls) {
    controls.item(ui, icons::PASTE, WorldAction::OpenClipboard);
    controls.item(ui, icons::LOAD, WorldAction::Resume);
    controls.item(ui, icons::RESIZE, DialogKind::Size);
    match topology {
        Topology::PLANE => controls.item(ui, icons::TORUS, WorldAction::MoveToTorus),
        _ => controls.item(ui, icons::PLANE, WorldAction::MoveToPlane),
    }
    controls.item(ui, icons::SELECT, EditAction::SelectAll);
    controls.item(ui, icons::SETTLE, TimeAction::Settle);
    ui.separator();
    controls.item(ui, icons::EXPORT, DialogKind::Export);
    controls.item(ui, icons::GRAPH, DialogKind::ExportPopulations);
    controls.item(ui, icons::CAMERA, ViewAction::Picture);
    controls.item(ui, icons::RECORD, ViewAction::ToggleRecording);
}

fn view_menu(ui: &mut Ui, screen: &LifeScreen, cx: &Context, controls: &mut ActionControls) {
    legend::cells(ui, screen.status.world.rule.states());
    let switches = [
        (ViewAction::ToggleAges, cx.settings.age_colours),
        (ViewAction::ToggleActivity, screen.world_view.shows_activity),
        (ViewAction::ToggleMinimap, cx.settings.minimap),
        (ViewAction::ToggleRepeats, cx.settings.repeats),
        (ViewAction::ToggleGraph, cx.settings.graph),
        (ViewAction::TogglePerformance, screen.panels.shows_performance),
    ];
    let may_flash = screen.status.world.rule.fills_empty_space();
    let strobe_guard = may_flash.then_some((ViewAction::ToggleStrobeGuard, cx.settings.strobe_guard));
    for (action, mut on) in switches.into_iter().chain(strobe_guard) {
        if widgets::switch(ui, &mut on, &msg!(Action::from(action).binding().label)) {
            controls.push(action);
        }
    }
    if widgets::switch(ui, &mut { screen.explorer.shows_markers }, &msg!("explore-markers")) {
        controls.push(ExploreAction::ToggleMarkers);
    }
    ui.separator();
    controls.item(ui, icons::PIN, DialogKind::Place);
    controls.item(ui, icons::BOOKMARK, ExploreAction::Bookmark);
    controls.item(ui, icons::TAG, ExploreAction::Identify);
}

//! The card above the playback controls. It shows the first of these that applies: the progress of a slow
//! task, the pattern being pasted, the instructions of a tool that works by a click, the tools for labels, the object
//! that the user has marked, the Identify tool's instructions, the selection, Game Over, or a caption. The progress of a
//! slow *step*, which is one advance of a running world, comes after the paste, the marked object and the selection.

use std::time::Duration;

use egui::{Align2, Rect, RichText, Ui};

use super::controls::ActionControls;
use super::{labels, marked, preview_card, progress, text};
use crate::life::document::{LongWork, TimeDirection, Turn};
use crate::life::engine::PasteMode;
use crate::life::render::captions;
use crate::life::screen::actions::{Action, BrushAction, DialogKind, EditAction, TimeAction};
use crate::life::screen::tab::{FloatingPattern, Tab};
use crate::life::screen::tools::Tool;
use crate::life::screen::{formatting, state_names};
use crate::life::world::{Count, Size};
use crate::shared::settings::Settings;
use crate::shared::text::{Message, msg};
use crate::shared::ui::bindings::Chord;
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

/// The height of a card with one row of buttons, in points.
pub const USUAL_HEIGHT: f32 = 44.0;
/// In less room than this many points, one button goes through the paste modes in turn.
const WIDTH_FOR_ALL_MODES: f32 = 540.0;

pub fn show(
    ui: &Ui,
    area: Rect,
    work: Option<LongWork>,
    tab: &Tab,
    settings: &Settings,
    controls: &mut ActionControls,
) {
    let show_card = |name, contents: &mut dyn FnMut(&mut Ui)| {
        widgets::floating(ui, name, area, Align2::CENTER_BOTTOM, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.horizontal(|ui| {
                ui.set_min_height(32.0);
                contents(ui);
                probe::note(ui, name, ui.min_rect());
            });
        });
    };
    let above_card = area.with_max_y(area.bottom() - USUAL_HEIGHT - 6.0);
    if tab.document.progress().is_some() {
        ui.ctx().request_repaint_after(Duration::from_millis(100));
    }
    let is_editing =
        tab.editor.paste().is_some() || tab.editor.selection().is_some() || tab.shown_find().is_some();
    // Editing is allowed during a slow step of a running world, so the editing cards then take precedence.
    if let Some(work) = work.filter(|work| !(work.is_step && is_editing)) {
        show_card("progress", &mut |ui| progress::show(ui, area.width(), &work, controls));
    } else if let Some(paste) = tab.editor.paste() {
        show_card("paste", &mut |ui| {
            show_paste_controls(ui, area.width(), paste, tab.editor.paste_mode(), controls)
        });
        preview_card::show(ui, above_card, tab, settings, controls);
    } else if tab.editor.tool().has_instructions() {
        show_card("state-tool", &mut |ui| show_instructions(ui, area.width(), tab, controls));
    } else if tab.editor.tool().is_for_labels() && tab.editor.selection().is_none() {
        show_card("labels", &mut |ui| labels::show(ui, area.width(), tab, controls));
    } else if let Some(find) = tab.shown_find() {
        show_card("find", &mut |ui| marked::show(ui, area.width(), find, tab, controls));
    } else if tab.editor.tool() == Tool::Identify {
        show_card("identify", &mut |ui| marked::show_instructions(ui, area.width(), tab, controls));
    } else if let Some(rect) = tab.editor.selection() {
        show_card("selection", &mut |ui| show_selection_controls(ui, area.width(), rect.size, tab, controls));
        if tab.editor.just_placed().is_some() && tab.status().is_at_last_edit() {
            preview_card::show(ui, above_card, tab, settings, controls);
        }
    } else if tab.status().game_over {
        show_card("game-over", &mut |ui| show_game_over(ui, &tab.status().generation, controls));
    } else if let Some(player) = tab.playing_scene().filter(|player| player.shows_caption()) {
        let opacity = captions::opacity_after(player.seconds_of_caption());
        let title = player.scene().title();
        captions::paint_scene(ui, &title, &player.caption(), area, Align2::CENTER_BOTTOM, None, opacity);
    } else if let Some((message, seconds)) = tab.command_player().and_then(|player| player.caption()) {
        captions::paint_message(ui, message, seconds, area);
    }
}

fn rich_text(ui: &Ui, message: &Message) -> RichText {
    RichText::new(widgets::translate(ui, message))
}

/// Shows the buttons that the paste and the selection share: rotate, flip, advance and drop.
fn show_shared_buttons(ui: &mut Ui, controls: &mut ActionControls) {
    widgets::divider(ui);
    for (icon, turn) in [
        (icons::ROTATE_LEFT, Turn::Left),
        (icons::ROTATE_RIGHT, Turn::Right),
        (icons::FLIP_ACROSS, Turn::FlipLeftRight),
        (icons::FLIP_DOWN, Turn::FlipTopBottom),
    ] {
        controls.button(ui, icon, EditAction::Turn(turn));
    }
    controls.button(ui, icons::STEP, EditAction::Advance);
    widgets::divider(ui);
    controls.custom(ui, drop_button(), EditAction::Drop);
}

fn drop_button() -> Button {
    Button::icon(icons::CLOSE, msg!("life-drop")).keys(&[Chord::Plain(egui::Key::Escape)])
}

fn show_paste_controls(
    ui: &mut Ui,
    max_width: f32,
    paste: &FloatingPattern,
    mode: PasteMode,
    controls: &mut ActionControls,
) {
    let keys = Action::from(EditAction::NextPasteMode).binding().chords;
    for (choice, label) in [
        (PasteMode::Or, msg!("life-paste-or")),
        (PasteMode::Copy, msg!("life-paste-copy")),
        (PasteMode::Xor, msg!("life-paste-xor")),
        (PasteMode::And, msg!("build-paste-and")),
    ] {
        let button = Button::text(label).keys(keys).flat().selected(choice == mode);
        if max_width >= WIDTH_FOR_ALL_MODES {
            controls.custom(ui, button, EditAction::SetPasteMode(choice));
        } else if choice == mode {
            controls.custom(ui, button, EditAction::NextPasteMode);
        }
    }
    if let Some(own) = paste.own_rule() {
        widgets::divider(ui);
        let button = Button::text(msg!("life-paste-rule", rule = formatting::rule(&own.rule)))
            .flat()
            .selected(own.is_adopted);
        controls.custom(ui, button, EditAction::TogglePasteRule);
    }
    widgets::divider(ui);
    controls.button(ui, icons::STAMP, BrushAction::StampWithPaste);
    show_shared_buttons(ui, controls);
}

fn show_instructions(ui: &mut Ui, max_width: f32, tab: &Tab, controls: &mut ActionControls) {
    let tool = tab.editor.tool();
    let state = state_names::number_and_name(tab.editor.brush().rule(), tab.editor.brush().state);
    let instructions = match (tool, tab.editor.selection()) {
        (Tool::PickUp, _) => msg!("build-pick-up-how"),
        (Tool::FloodFill, _) if tab.status().world.rule.states() == 2 => msg!("build-flood-how"),
        (Tool::FloodFill, _) => msg!("build-flood-state-how", state = state),
        (Tool::PickState, _) => msg!("states-pick-how"),
        (_, Some(_)) => msg!("states-replace-selected-how", state = state),
        (_, None) => msg!("states-replace-how", state = state),
    };
    text::show_fitted(ui, &instructions, widgets::palette(ui).text, max_width - 70.0);
    // Choosing one of these tools again puts it away.
    controls.custom(ui, drop_button(), EditAction::Use(tool));
}

fn show_selection_controls(
    ui: &mut Ui,
    max_width: f32,
    size: Size,
    tab: &Tab,
    controls: &mut ActionControls,
) {
    let has_states = tab.status().world.rule.states() > 2;
    let buttons_width = if has_states { 502.0 } else { 468.0 };
    text::show_fitted(ui, &formatting::size(size), widgets::palette(ui).weak, max_width - buttons_width);
    controls.button(ui, icons::CUT, EditAction::Cut);
    controls.button(ui, icons::COPY, EditAction::Copy);
    controls.button(ui, icons::ERASER, EditAction::Clear);
    controls.button(ui, icons::INVERT, EditAction::Invert);
    controls.button(ui, icons::DICE, DialogKind::RandomFill);
    if has_states {
        controls.button(ui, icons::BUCKET, EditAction::FillWithState);
    }
    let more = Button::icon(icons::MORE, msg!("build-selection-more")).show(ui);
    widgets::menu(&more, 330.0, |ui| show_selection_menu(ui, controls));
    show_shared_buttons(ui, controls);
}

fn show_selection_menu(ui: &mut Ui, controls: &mut ActionControls) {
    controls.item(ui, icons::SHRINK, EditAction::Shrink);
    controls.item(ui, icons::CROP, EditAction::ClearOutside);
    controls.item(ui, icons::TILES, EditAction::Tile);
    controls.item(ui, icons::PASTE, EditAction::TileWithClipboard);
    controls.item(ui, icons::BUCKET, EditAction::Use(Tool::FloodFill));
    ui.separator();
    controls.item(ui, icons::STEP, EditAction::AdvanceOutside);
    controls.item(ui, icons::LANE_BACKWARDS, EditAction::MoveAlongLane(TimeDirection::Backwards));
    controls.item(ui, icons::LANE_FORWARDS, EditAction::MoveAlongLane(TimeDirection::Forwards));
}

fn show_game_over(ui: &mut Ui, generation: &Count, controls: &mut ActionControls) {
    let generation = formatting::short_count(generation, widgets::language(ui));
    ui.set_min_height(56.0);
    ui.add_space(12.0);
    ui.vertical(|ui| {
        ui.add_space(5.0);
        ui.label(rich_text(ui, &msg!("life-game-over")).size(22.0).color(widgets::palette(ui).warning));
        ui.label(rich_text(ui, &msg!("life-died-at", generation = generation)).weak());
    });
    ui.add_space(20.0);
    let keys = Action::from(TimeAction::ToggleRun).binding().chords;
    controls.custom(ui, Button::text(msg!("life-start-again")).keys(keys).primary(), TimeAction::ToggleRun);
    ui.add_space(8.0);
}

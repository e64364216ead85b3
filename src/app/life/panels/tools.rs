//! The column of tools.

use egui::Ui;

use super::Controls;
use crate::app::icons;
use crate::app::life::LifeScreen;
use crate::app::life::actions::{EditAction, ExploreAction, Question, Tab, Tool, WorldAction};
use crate::app::life::stroke::BRUSHES;
use crate::app::widgets::{self, Button};
use crate::text::msg;

pub fn show(ui: &mut Ui, screen: &LifeScreen, controls: &mut Controls) {
    let editor = &screen.editor;
    ui.set_width(32.0);
    for (icon, tool) in [(icons::PENCIL, Tool::Draw), (icons::SELECT, Tool::Select), (icons::MOVE, Tool::Pan)]
    {
        controls.styled(ui, icon, EditAction::Use(tool), |button| button.selected(editor.tool == tool));
    }
    let brush = Button::icon(icons::BRUSH_SIZE, msg!("life-brush")).show(ui);
    widgets::menu(&brush, 220.0, |ui| {
        widgets::label(ui, &msg!("life-brush-cells", count = editor.brush));
        let last = (BRUSHES.len() - 1) as f64;
        let mut share = BRUSHES.partition_point(|size| *size < editor.brush) as f64 / last;
        if widgets::slider(ui, &mut share, 220.0, &msg!("life-brush-slider")).changed() {
            controls.push(EditAction::SetBrush(BRUSHES[(share * last).round() as usize]));
        }
    });
    widgets::divider(ui);
    controls.styled(ui, icons::LIBRARY, EditAction::ToggleLibrary, |button| {
        button.selected(screen.panels.library.is_some())
    });
    controls.styled(ui, icons::SEARCH, ExploreAction::ToggleCensus, |button| {
        button.selected(screen.explorer.tab == Some(Tab::Census))
    });
    controls.button(ui, icons::PASTE, EditAction::Paste);
    controls.button(ui, icons::DICE, Question::RandomFill);
    controls.button(ui, icons::TRASH, WorldAction::Reset);
}

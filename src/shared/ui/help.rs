//! The F1 dialog, which lists the current screen's keys and mouse gestures from the tables of bindings.

use egui::{Align, Layout, RichText, Ui, vec2};

use super::bindings::{Binding, EVERYWHERE};
use super::keymap::{self, Keymap};
use super::widgets;
use crate::shared::text::{Message, msg};

pub struct HelpSection {
    pub title: Message,
    /// The name of each action, with the keys or gestures that trigger it.
    pub rows: Vec<(Message, Vec<Message>)>,
}

impl HelpSection {
    /// Lists the actions of `table` that have keys.
    pub fn of<A>(title: Message, table: &[Binding<A>], keymap: &Keymap) -> Self {
        let keys =
            |binding: &Binding<A>| keymap.resolve(binding.chords).iter().map(|chord| chord.name()).collect();
        let with_keys = table.iter().filter(|binding| !keymap.resolve(binding.chords).is_empty());
        Self { title, rows: with_keys.map(|binding| (msg!(binding.label), keys(binding))).collect() }
    }

    fn show(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        ui.label(RichText::new(widgets::translate(ui, &self.title)).color(widgets::palette(ui).accent));
        ui.add_space(2.0);
        for (what, keys) in &self.rows {
            let row = vec2(ui.available_width() - 20.0, 21.0);
            ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                keys.iter().rev().for_each(|key| widgets::keycap(ui, key));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(
                        egui::Label::new(RichText::new(widgets::translate(ui, what)).size(13.0)).truncate(),
                    );
                });
            });
        }
        ui.add_space(12.0);
    }
}

/// Shows the dialog, and returns whether it stays open.
pub fn show(ui: &Ui, mut sections: Vec<HelpSection>) -> bool {
    sections.push(HelpSection::of(msg!("help-everywhere"), EVERYWHERE, &keymap::in_force(ui.ctx())));
    sections.retain(|section| !section.rows.is_empty());
    let shown = widgets::dialog(ui, &msg!("window-help"), 1080.0, |ui| {
        let count = (ui.available_width() / 350.0).max(1.0) as usize;
        ui.columns(count, |columns| {
            for (column, indices) in columns.iter_mut().zip(balanced(&sections, count)) {
                for index in indices {
                    column.vertical(|ui| sections[index].show(ui));
                }
            }
        });
    });
    shown.is_some()
}

/// Distributes the sections' indices over `count` columns of similar height, each in the sections' own order.
fn balanced(sections: &[HelpSection], count: usize) -> Vec<Vec<usize>> {
    // Heights are in rows, of which a section's title and spacing take about two.
    let height = |index: &usize| sections[*index].rows.len() + 2;
    let mut by_height: Vec<_> = (0..sections.len()).collect();
    by_height.sort_by_key(height);
    let mut columns = vec![Vec::new(); count];
    // Each section, the tallest first, goes into the column that is shortest so far.
    for index in by_height.into_iter().rev() {
        columns.sort_by_key(|column| column.iter().map(height).sum::<usize>());
        columns[0].push(index);
        columns[0].sort_unstable();
    }
    columns.sort_by_key(|column| column.first().copied().unwrap_or(usize::MAX));
    columns
}

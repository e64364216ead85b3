//! One action's row in the key editor: its title, its chords, and the buttons that change them.

use egui::{Align, FontId, Layout, Rect, RichText, Sense, Stroke, StrokeKind, Ui, UiBuilder, vec2};

use crate::shared::text::{Message, msg};
use crate::shared::ui::chord::Chord;
use crate::shared::ui::keymap::Keymap;
use crate::shared::ui::widgets::{self, Button, translate};
use crate::shared::ui::{icons, probe};

// All lengths are in points.
const HEIGHT: f32 = 32.0;
const BUTTON_SIDE: f32 = 26.0;
/// The width of the cross at the end of a keycap.
const CROSS_WIDTH: f32 = 18.0;
/// An action with this many chords has no button for adding another.
pub const MOST_CHORDS: usize = 4;

pub struct KeyRow {
    /// The action's name in the settings.
    pub name: String,
    pub title: Message,
    pub section: Message,
}

#[derive(Clone, Copy)]
pub enum RowClick {
    Add,
    Replace(Chord),
    Remove(Chord),
    Reset,
}

/// A chord that is being recorded for a row.
#[derive(Clone, Copy)]
pub struct Slot {
    /// The chord whose place it takes, or `None` if it is added.
    pub replaces: Option<Chord>,
    /// The chord that was pressed, while the user is asked whether to take it from another action.
    pub contested: Option<Chord>,
}

impl KeyRow {
    /// Returns the row's place, and what was clicked in it.
    pub fn show(&self, ui: &mut Ui, keymap: &Keymap, slot: Option<Slot>) -> (Rect, Option<RowClick>) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
        if !ui.is_rect_visible(rect) {
            return (rect, None);
        }
        let palette = widgets::palette(ui);
        let is_pointed = ui.rect_contains_pointer(rect);
        if slot.is_some() || is_pointed {
            ui.painter().rect_filled(rect, 9, if slot.is_some() { palette.tint() } else { palette.raised });
        }
        let inner = UiBuilder::new().id_salt(&self.name).max_rect(rect.shrink2(vec2(8.0, 0.0)));
        let ui = &mut ui.new_child(inner.layout(Layout::right_to_left(Align::Center)));
        ui.spacing_mut().item_spacing.x = 4.0;
        let chords = keymap.chords_of(&self.name);
        let is_changed = chords != keymap.base_chords(&self.name);
        let mut click = None;
        for (is_shown, icon, label, meaning) in [
            (is_changed, icons::RESTART, msg!("keys-reset"), RowClick::Reset),
            (chords.len() < MOST_CHORDS, icons::PLUS, msg!("keys-add"), RowClick::Add),
        ] {
            if !is_shown {
                ui.allocate_space(vec2(BUTTON_SIDE, BUTTON_SIDE));
                continue;
            }
            let button = Button::icon(icon, label.clone()).min_size(BUTTON_SIDE, BUTTON_SIDE).show(ui);
            probe::note(ui, &format!("{}:{}", label.key(), self.name), button.rect);
            click = click.or(button.clicked().then_some(meaning));
        }
        if let Some(slot) = slot.filter(|slot| slot.replaces.is_none()) {
            show_slot(ui, slot);
        }
        for &chord in chords.iter().rev() {
            if let Some(slot) = slot.filter(|slot| slot.replaces == Some(chord)) {
                show_slot(ui, slot);
            } else {
                click = click.or(show_chord(ui, chord));
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let colour = if is_changed { palette.accent } else { palette.text };
            ui.add(egui::Label::new(RichText::new(translate(ui, &self.title)).color(colour)).truncate());
        });
        (rect, click)
    }
}

fn show_slot(ui: &mut Ui, slot: Slot) {
    let palette = widgets::palette(ui);
    let (label, colour) = match slot.contested {
        Some(chord) => (chord.name(), palette.warning),
        None => (msg!("keys-press"), palette.accent),
    };
    let text = ui.painter().layout_no_wrap(translate(ui, &label), FontId::proportional(12.0), colour);
    let (rect, _) = ui.allocate_exact_size(vec2(text.size().x + 16.0, 22.0), Sense::hover());
    ui.painter().rect_stroke(rect, 5, Stroke::new(1.0, colour), StrokeKind::Inside);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, colour);
    probe::note(ui, label.key(), rect);
}

/// Shows a keycap. A click on its name records another chord, and a click on its cross removes it.
fn show_chord(ui: &mut Ui, chord: Chord) -> Option<RowClick> {
    let palette = widgets::palette(ui);
    let text =
        ui.painter().layout_no_wrap(translate(ui, &chord.name()), FontId::proportional(12.0), palette.text);
    let (rect, _) =
        ui.allocate_exact_size(vec2(text.size().x.max(8.0) + 10.0 + CROSS_WIDTH, 22.0), Sense::hover());
    let (name_rect, cross_rect) = rect.split_left_right_at_x(rect.right() - CROSS_WIDTH);
    let name = ui.interact(name_rect, ui.make_persistent_id(("replace", chord)), Sense::click());
    let cross = ui.interact(cross_rect, ui.make_persistent_id(("remove", chord)), Sense::click());
    let outline = if name.hovered() || name.has_focus() { palette.accent } else { palette.line };
    ui.painter().rect(rect, 5, palette.raised, Stroke::new(1.0, outline), StrokeKind::Inside);
    ui.painter().galley(name_rect.center() + vec2(3.0, 0.0) - text.size() / 2.0, text, palette.text);
    let ink =
        if cross.hovered() || cross.has_focus() { palette.danger } else { palette.weak.gamma_multiply(0.7) };
    icons::CLOSE.paint(ui, cross_rect.center() - vec2(1.0, 0.0), 11.0, ink);
    probe::note(ui, &format!("keys-replace:{chord}"), name_rect);
    let is_replaced = widgets::tooltip(name, &msg!("keys-replace"), &[]).clicked();
    let is_removed = widgets::tooltip(cross, &msg!("keys-remove"), &[]).clicked();
    is_replaced.then_some(RowClick::Replace(chord)).or(is_removed.then_some(RowClick::Remove(chord)))
}

//! Buttons: an icon, a text or both, with a tooltip that names the keys.

use egui::{Color32, FontId, Response, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::{palette, translate};
use crate::shared::text::{Message, msg};
use crate::shared::ui::bindings::Binding;
use crate::shared::ui::icons::Icon;
use crate::shared::ui::keymap::{self, Chords};
use crate::shared::ui::probe;

const HEIGHT: f32 = 32.0;
const ICON_SIDE: f32 = 18.0;
const PADDING: f32 = 12.0;

#[derive(Clone, Copy, PartialEq)]
enum Emphasis {
    Flat,
    Raised,
    Primary,
    Danger,
}

#[must_use = "call `show`"]
pub struct Button {
    label: Message,
    icon: Option<Icon>,
    chords: Chords,
    shows_label: bool,
    emphasis: Emphasis,
    selected: bool,
    enabled: bool,
    min_size: Vec2,
}

impl Button {
    pub fn text(label: Message) -> Self {
        Self {
            label,
            icon: None,
            chords: Chords::from(&[]),
            shows_label: true,
            emphasis: Emphasis::Raised,
            selected: false,
            enabled: true,
            min_size: Vec2::splat(HEIGHT),
        }
    }

    /// Creates a button that shows only an icon, and has the label as its tooltip.
    pub fn icon(icon: Icon, label: Message) -> Self {
        Self { icon: Some(icon), shows_label: false, ..Self::text(label).flat() }
    }

    /// Creates an icon button with the label and the keys of a binding.
    pub fn bound<A>(icon: Icon, binding: &Binding<A>) -> Self {
        Self::icon(icon, msg!(binding.label)).keys(binding.chords)
    }

    pub fn keys(self, chords: impl Into<Chords>) -> Self {
        Self { chords: chords.into(), ..self }
    }

    /// Sets whether the label is shown beside the icon.
    pub fn labelled(self, shows_label: bool) -> Self {
        Self { shows_label, ..self }
    }

    /// Removes the background, except while the button is hovered or selected.
    pub fn flat(self) -> Self {
        Self { emphasis: Emphasis::Flat, ..self }
    }

    pub fn raised(self) -> Self {
        Self { emphasis: Emphasis::Raised, ..self }
    }

    pub fn primary(self) -> Self {
        Self { emphasis: Emphasis::Primary, ..self }
    }

    pub fn danger(self) -> Self {
        Self { emphasis: Emphasis::Danger, ..self }
    }

    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn min_size(self, width: f32, height: f32) -> Self {
        Self { min_size: vec2(width, height), ..self }
    }

    pub fn clicked(self, ui: &mut Ui) -> bool {
        self.show(ui).clicked()
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let text = translate(ui, &self.label);
        let galley = self
            .shows_label
            .then(|| ui.painter().layout_no_wrap(text, FontId::proportional(14.0), Color32::PLACEHOLDER));
        let icon_width = self.icon.map_or(0.0, |_| ICON_SIDE + if self.shows_label { 6.0 } else { 0.0 });
        let content = icon_width + galley.as_ref().map_or(0.0, |galley| galley.size().x);
        let padded = content + if self.shows_label { 2.0 * PADDING } else { 0.0 };
        let sense = if self.enabled { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(self.min_size.max(vec2(padded.ceil(), 0.0)), sense);
        let (fill, ink) = self.colours(ui, &response);
        let outline = if response.has_focus() { Stroke::new(1.5, palette(ui).text) } else { Stroke::NONE };
        ui.painter().rect(rect, 8, fill, outline, StrokeKind::Inside);
        let left = rect.center().x - content / 2.0;
        if let Some(icon) = self.icon {
            icon.paint(ui, pos2(left + ICON_SIDE / 2.0, rect.center().y), ICON_SIDE, ink);
        }
        if let Some(galley) = galley {
            ui.painter().galley(
                pos2(left + icon_width, rect.center().y - galley.size().y / 2.0),
                galley,
                ink,
            );
        }
        if self.enabled {
            probe::note(ui, self.label.key(), rect);
        }
        if self.shows_label && keymap::in_force(ui.ctx()).resolve(self.chords).is_empty() {
            return response;
        }
        tooltip(response, &self.label, self.chords)
    }

    /// Returns the background and the foreground colour.
    fn colours(&self, ui: &Ui, response: &Response) -> (Color32, Color32) {
        let palette = palette(ui);
        let hovered = self.enabled && response.hovered();
        let (fill, ink) = match self.emphasis {
            _ if self.selected => (palette.tint(), palette.accent),
            Emphasis::Primary if self.enabled => (palette.accent, palette.panel),
            Emphasis::Danger if self.enabled => (palette.danger, palette.panel),
            Emphasis::Flat if !hovered => {
                (Color32::TRANSPARENT, palette.text.lerp_to_gamma(palette.weak, 0.4))
            }
            _ => (palette.raised, palette.text),
        };
        match (self.enabled, hovered) {
            (false, _) => (fill, ink.gamma_multiply(0.32)),
            (true, false) => (fill, ink),
            (true, true) if response.is_pointer_button_down_on() => (fill.lerp_to_gamma(ink, 0.18), ink),
            (true, true) => (fill.lerp_to_gamma(palette.text, 0.08), ink),
        }
    }
}

/// Adds a tooltip that names a control and its keys.
pub fn tooltip(response: Response, label: &Message, chords: impl Into<Chords>) -> Response {
    response.on_hover_ui(|ui| {
        ui.horizontal(|ui| {
            ui.add(egui::Label::new(translate(ui, label)).extend());
            let keymap = keymap::in_force(ui.ctx());
            keymap.resolve(chords.into()).iter().for_each(|chord| keycap(ui, &chord.name()));
        });
    })
}

/// Draws the name of a key as a keycap.
pub fn keycap(ui: &mut Ui, name: &Message) {
    let palette = palette(ui);
    let galley = ui.painter().layout_no_wrap(translate(ui, name), FontId::proportional(12.0), palette.text);
    let (rect, _) = ui.allocate_exact_size(vec2((galley.size().x + 12.0).max(20.0), 20.0), Sense::hover());
    ui.painter().rect(rect, 5, palette.raised, Stroke::new(1.0, palette.line), StrokeKind::Inside);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, palette.text);
}

/// Draws a row of a [`super::menu`]. Returns whether it was clicked, which also closes the menu.
pub fn menu_item<A>(ui: &mut Ui, icon: Icon, binding: &Binding<A>) -> bool {
    let palette = palette(ui);
    let layout = |text, size, colour| ui.painter().layout_no_wrap(text, FontId::proportional(size), colour);
    let label = layout(translate(ui, &msg!(binding.label)), 14.0, palette.text);
    let first_chord = keymap::in_force(ui.ctx()).resolve(binding.chords).first().copied();
    let keys = first_chord.map(|chord| translate(ui, &chord.name())).unwrap_or_default();
    let keys = layout(keys, 12.0, palette.weak);
    let needed = 60.0 + label.size().x + keys.size().x;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(needed), 28.0), Sense::click());
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 6, palette.raised);
    }
    icon.paint(ui, rect.left_center() + vec2(16.0, 0.0), 16.0, palette.weak);
    ui.painter().galley(rect.left_center() + vec2(34.0, -label.size().y / 2.0), label, palette.text);
    ui.painter().galley(
        rect.right_center() - vec2(8.0 + keys.size().x, keys.size().y / 2.0),
        keys,
        palette.weak,
    );
    probe::note(ui, binding.label, rect);
    if response.clicked() {
        ui.close();
    }
    response.clicked()
}

//! The buttons that edit a rule's conditions: one for each count of neighbours, and one for each letter of
//! Hensel notation, with a picture of where those neighbours lie.
//!
//! Throughout, `survival` chooses the conditions for survival rather than those for birth. A *class*
//! is a count with one of its letters, such as `2a`.

use egui::{Align2, FontId, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::life::world::{CENTRE, Class, Neighbourhood, RuleTable};
use crate::shared::text::Message;
use crate::shared::ui::probe;
use crate::shared::ui::widgets::palette;

/// The size of a letter's button, in points.
const LETTER_SIZE: Vec2 = vec2(22.0, 34.0);
/// The distance between the cells in a letter's picture, in points.
const DOT_PITCH: f32 = 5.5;
/// The bit of the top left cell in a 3 x 3 arrangement. The lower bits follow in reading order.
const TOP_LEFT: u16 = 0o400;
/// The index of the middle cell of a 3 x 3 arrangement, in reading order.
const CENTRE_INDEX: i32 = 4;

/// Shows a button for each count. Returns the rule that a click has made. A click on a count with only some
/// of its letters turns them all on.
pub fn show_counts(ui: &mut Ui, rule: RuleTable, survival: bool, label: &Message) -> Option<RuleTable> {
    let neighbourhood = rule.neighbourhood();
    // There are up to nine buttons, with eight gaps of 4 points.
    let width = (ui.available_width() - 32.0) / 9.0;
    let mut changed = None;
    ui.horizontal(|ui| {
        for count in 0..=neighbourhood.size() {
            let classes = neighbourhood.classes_with(count);
            let classes_on = classes.clone().filter(|class| rule.lives(survival, class)).count();
            let fraction_on = classes_on as f32 / classes.count() as f32;
            let response =
                toggle_button(ui, vec2(width, 30.0), fraction_on == 1.0, &format!("{}-{count}", label.key()));
            let rect = response.rect;
            let palette = palette(ui);
            if fraction_on > 0.0 && fraction_on < 1.0 {
                let rail = rect.shrink2(vec2(6.0, 3.0)).with_min_y(rect.bottom() - 5.0);
                ui.painter().rect_filled(rail, 1, palette.line);
                ui.painter().rect_filled(
                    rail.with_max_x(rail.left() + rail.width() * fraction_on),
                    1,
                    palette.accent,
                );
            }
            let foreground = if fraction_on > 0.0 { palette.accent } else { palette.text };
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                count,
                FontId::proportional(14.0),
                foreground,
            );
            if response.clicked() {
                changed = Some(rule.with_outcome(survival, |class| class.count == count, fraction_on < 1.0));
            }
        }
    });
    changed
}

/// Shows a row of buttons for each count that has letters. Returns the rule that a click has made.
pub fn show_table(ui: &mut Ui, rule: RuleTable, survival: bool) -> Option<RuleTable> {
    let neighbourhood = rule.neighbourhood();
    let mut changed = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(1.5, 2.0);
        for count in (0..=neighbourhood.size()).filter(|count| neighbourhood.classes_with(*count).count() > 1)
        {
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(14.0, LETTER_SIZE.y), Sense::hover());
                ui.painter().text(
                    rect.left_center(),
                    Align2::LEFT_CENTER,
                    count,
                    FontId::proportional(14.0),
                    palette(ui).weak,
                );
                for class in neighbourhood.classes_with(count) {
                    let is_on = rule.lives(survival, class);
                    let letter = class.letter.unwrap_or_default();
                    let response = toggle_button(ui, LETTER_SIZE, is_on, &format!("letter-{count}{letter}"));
                    paint_letter(ui, response.rect, neighbourhood, class, survival, is_on);
                    if response.clicked() {
                        changed = Some(rule.with_outcome(survival, |other| other == class, !is_on));
                    }
                }
            });
        }
    });
    changed
}

/// Shows the background of a button that is on or off.
pub fn toggle_button(ui: &mut Ui, size: Vec2, is_on: bool, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let palette = palette(ui);
    let fill = if is_on { palette.tint() } else { palette.raised };
    let fill = if response.hovered() { fill.lerp_to_gamma(palette.text, 0.1) } else { fill };
    let outline = if response.has_focus() { Stroke::new(1.5, palette.text) } else { Stroke::NONE };
    ui.painter().rect(rect, 5, fill, outline, StrokeKind::Inside);
    probe::note(ui, name, rect);
    response
}

/// Paints the letter of `class` under an example of its neighbours.
fn paint_letter(
    ui: &Ui,
    rect: Rect,
    neighbourhood: Neighbourhood,
    class: &Class,
    survival: bool,
    is_on: bool,
) {
    let palette = palette(ui);
    let middle = rect.center_top() + vec2(0.0, LETTER_SIZE.x / 2.0);
    let foreground = if is_on { palette.accent } else { palette.weak };
    let slant = if neighbourhood == Neighbourhood::Hexagonal { 0.5 } else { 0.0 };
    // A dot is painted for the middle cell and for each cell that belongs to the neighbourhood.
    for index in (0..9).filter(|index| (neighbourhood.cells() | CENTRE) << index & TOP_LEFT != 0) {
        let (col, row) = ((index % 3 - 1) as f32, (index / 3 - 1) as f32);
        let dot_centre = middle + vec2(col - slant * row, row) * DOT_PITCH;
        let (radius, colour) = match index {
            CENTRE_INDEX if survival => (1.6, palette.text.gamma_multiply(0.7)),
            _ if class.example << index & TOP_LEFT != 0 => (2.4, foreground),
            _ => (0.9, palette.weak.gamma_multiply(0.45)),
        };
        ui.painter().circle_filled(dot_centre, radius, colour);
    }
    let letter = class.letter.unwrap_or_default();
    ui.painter().text(
        rect.center_bottom() - vec2(0.0, 7.5),
        Align2::CENTER_CENTER,
        letter,
        FontId::proportional(11.0),
        foreground,
    );
}

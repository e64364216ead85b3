//! The controls that choose which kinds the search panel lists, and in which order.

use egui::{Align, FontId, Key, Layout, Sense, Ui, vec2};

use crate::life::finds::{Filter, Group};
use crate::shared::text::msg;
use crate::shared::ui::widgets::{self, Button, ListSearch};
use crate::shared::ui::{icons, probe};

const GROUP_HEIGHT: f32 = 28.0;

/// Returns whether Enter was pressed in the `field`.
pub fn show(ui: &mut Ui, filter: &mut Filter, field: &mut ListSearch) -> bool {
    let has_enter = |ui: &Ui| ui.input(|input| input.key_pressed(Key::Enter));
    let had_enter = has_enter(ui);
    widgets::row(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let order = match filter.is_commonest_first {
                true => msg!("explore-commonest-first"),
                false => msg!("explore-rarest-first"),
            };
            filter.is_commonest_first ^= Button::icon(icons::SORT, order).labelled(true).clicked(ui);
            if field.show(ui, &msg!("finds-field")) {
                filter.query.clone_from(&field.query);
            }
        });
    });
    // The field takes the key away if it is meant for it.
    let is_entered = had_enter && !has_enter(ui);
    show_groups(ui, &mut filter.group);
    is_entered
}

/// Shows a small button for each group. Together they fill the width, which five of the usual size would exceed.
fn show_groups(ui: &mut Ui, chosen: &mut Group) {
    let palette = widgets::palette(ui);
    let groups = [
        (Group::All, msg!("finds-all")),
        (Group::Ships, msg!("finds-ships")),
        (Group::Oscillators, msg!("finds-oscillators")),
        (Group::StillLifes, msg!("finds-still-lifes")),
        (Group::Other, msg!("finds-other")),
    ];
    let texts = groups.each_ref().map(|(group, label)| {
        let colour =
            if group == chosen { palette.accent } else { palette.text.lerp_to_gamma(palette.weak, 0.4) };
        ui.painter().layout_no_wrap(widgets::translate(ui, label), FontId::proportional(13.0), colour)
    });
    let spare = ui.available_width() - texts.iter().map(|text| text.size().x).sum::<f32>();
    let padding = (spare / groups.len() as f32).floor();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for ((group, label), text) in groups.into_iter().zip(texts) {
            let (rect, response) =
                ui.allocate_exact_size(vec2(text.size().x + padding, GROUP_HEIGHT), Sense::click());
            if group == *chosen || response.hovered() || response.has_focus() {
                ui.painter().rect_filled(
                    rect,
                    8,
                    if group == *chosen { palette.tint() } else { palette.raised },
                );
            }
            ui.painter().galley(rect.center() - text.size() / 2.0, text, palette.text);
            probe::note(ui, label.key(), rect);
            if response.clicked() {
                *chosen = group;
            }
        }
    });
}

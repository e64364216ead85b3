//! The card for aiming a pattern: how far its preview looks ahead, what the preview's marks mean, and moving the
//! pattern along its lane.

use egui::{Align2, Color32, FontId, Rect, Sense, TextureHandle, Ui, vec2};

use super::controls::ActionControls;
use crate::life::document::TimeDirection::{Backwards, Forwards};
use crate::life::screen::actions::{EditAction, ViewAction};
use crate::life::screen::formatting;
use crate::life::screen::tab::{PREVIEW_GENERATIONS, PreviewMark, PreviewState, Tab, preview_generations};
use crate::shared::settings::Settings;
use crate::shared::text::{Message, msg};
use crate::shared::ui::{icons, probe, widgets};

/// The legend needs a card of this many points.
const WIDTH_FOR_LEGEND: f32 = 680.0;
/// The side of a mark in the legend, in points.
const MARK_SIDE: f32 = 14.0;

pub fn show(ui: &Ui, area: Rect, tab: &Tab, settings: &Settings, controls: &mut ActionControls) {
    widgets::floating(ui, "preview", area, Align2::CENTER_BOTTOM, |ui| {
        ui.horizontal(|ui| {
            controls.styled(ui, icons::EYE, ViewAction::TogglePreview, |button| {
                button.selected(settings.preview)
            });
            if settings.preview {
                show_generations(ui, preview_generations(settings), controls);
                show_legend(ui, area.width() >= WIDTH_FOR_LEGEND, tab.preview.state());
            }
            widgets::divider(ui);
            controls.button(ui, icons::LANE_BACKWARDS, EditAction::MoveAlongLane(Backwards));
            if let Some(moved) = tab.editor.paste().map(|paste| paste.lane_generations()) {
                let text = if moved == 0 { "0".into() } else { format!("{moved:+}").replace('-', "−") };
                let colour = if moved == 0 { widgets::palette(ui).weak } else { widgets::palette(ui).accent };
                show_steady_text(ui, &formatting::verbatim(text), &formatting::verbatim("+88"), colour);
            }
            controls.button(ui, icons::LANE_FORWARDS, EditAction::MoveAlongLane(Forwards));
        });
    });
}

fn show_generations(ui: &mut Ui, generations: u64, controls: &mut ActionControls) {
    let [fewest, .., most] = PREVIEW_GENERATIONS;
    let label = |count: u64| msg!("build-preview-ahead", count = count);
    controls.styled(ui, icons::MINUS, ViewAction::ChangePreview(Backwards), |button| {
        button.enabled(generations > fewest)
    });
    show_steady_text(ui, &label(generations), &label(most), widgets::palette(ui).text);
    controls.styled(ui, icons::PLUS, ViewAction::ChangePreview(Forwards), |button| {
        button.enabled(generations < most)
    });
}

fn show_legend(ui: &mut Ui, has_room: bool, state: &PreviewState) {
    let palette = widgets::palette(ui);
    let counts = match state {
        PreviewState::TooLarge => {
            let text = msg!("build-preview-too-large");
            return show_steady_text(ui, &text, &text, palette.warning);
        }
        _ if !has_room => return,
        PreviewState::Shown(shown) => [shown.caused, shown.prevented],
        PreviewState::None => [0, 0],
    };
    widgets::divider(ui);
    let entries =
        [(PreviewMark::Caused, "build-preview-caused"), (PreviewMark::Prevented, "build-preview-prevented")];
    for ((mark, key), count) in entries.into_iter().zip(counts) {
        ui.add_space(4.0);
        show_mark(ui, mark, key);
        let colour = if count == 0 { palette.weak } else { palette.text };
        show_steady_text(ui, &msg!(key, count = count), &msg!(key, count = 888u64), colour);
    }
}

fn show_mark(ui: &mut Ui, mark: PreviewMark, name: &str) {
    let palette = widgets::palette(ui);
    let side_px = (MARK_SIDE * ui.pixels_per_point()).round() as usize;
    let id = egui::Id::unique((name, side_px, palette.world));
    let texture = ui.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let texture = ui.ctx().load_texture("preview mark", mark.image(side_px, palette), Default::default());
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    ui.add(egui::Image::new((texture.id(), vec2(MARK_SIDE, MARK_SIDE))));
}

/// Shows `text` in at least the room that `widest` needs, so that the buttons beside it keep still as it changes.
fn show_steady_text(ui: &mut Ui, text: &Message, widest: &Message, colour: Color32) {
    let lay_out =
        |text| ui.painter().layout_no_wrap(widgets::translate(ui, text), FontId::proportional(13.0), colour);
    let galley = lay_out(text);
    let width = galley.size().x.max(lay_out(widest).size().x) + 4.0;
    let (rect, _) = ui.allocate_exact_size(vec2(width.ceil(), 32.0), Sense::hover());
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
    probe::note(ui, text.key(), rect);
}

//! The performance readout: how fast cells are updated, how long frames and input take, and the memory of the
//! history.

use egui::{Align, Layout, RichText, Ui, vec2};

use crate::life::document::Status;
use crate::life::engine::Algorithm;
use crate::shared::text::{Language, Message, bytes, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::timing::Durations;
use crate::shared::ui::widgets;

const WIDTH: f32 = 290.0;

pub fn show(ui: &mut Ui, status: &Status, cx: &Context) {
    let language = cx.language;
    let delay = |durations: &Durations| match durations.median_and_p95_ms() {
        Some([typical, slow]) => msg!(
            "life-milliseconds",
            typical = language.decimal(typical, 1),
            slow = language.decimal(slow, 1)
        ),
        None => msg!("life-not-measured"),
    };
    let is_tiled = status.algorithm == Algorithm::Tiles;
    let tile_rows = [
        (
            msg!("life-cell-updates"),
            if status.running {
                format_rate(status.rates.cell_updates, language)
            } else {
                msg!("life-paused")
            },
        ),
        // Awake tiles are those that are stepped, because they may still change.
        (
            msg!("life-awake"),
            msg!("life-percent", number = language.decimal(status.awake_fraction * 100.0, 1)),
        ),
    ];
    let rows = tile_rows.into_iter().filter(|_| is_tiled).chain([
        (msg!("life-frame-time"), delay(&cx.times.frame)),
        (msg!("life-input-delay"), delay(&cx.times.input)),
        (msg!("life-edit-delay"), delay(&cx.times.command)),
        (msg!("life-history"), bytes(status.history_bytes)),
    ]);
    let title =
        if is_tiled { status.backend.name() } else { widgets::translate(ui, &msg!("life-hashlife-on-cpu")) };
    egui::Frame::new().inner_margin(7).show(ui, |ui| {
        ui.set_width(WIDTH);
        ui.add(egui::Label::new(RichText::new(title).size(13.0)).truncate());
        ui.add_space(3.0);
        for (name, value) in rows {
            ui.allocate_ui_with_layout(vec2(WIDTH, 17.0), Layout::right_to_left(Align::Center), |ui| {
                ui.label(RichText::new(widgets::translate(ui, &value)).small());
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.label(RichText::new(widgets::translate(ui, &name)).small().weak())
                });
            });
        }
    });
}

/// Formats a rate with an SI prefix.
fn format_rate(per_second: f64, language: Language) -> Message {
    let thousands = (per_second.max(1.0).log10() as usize / 3).min(4);
    let number = language.decimal(per_second / 1000f64.powi(thousands as i32), 1);
    msg!("life-per-second", rate = format!("{number} {}", ["", "k", "M", "G", "T"][thousands]))
}

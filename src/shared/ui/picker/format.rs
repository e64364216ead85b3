//! Asks for the file format before the desktop's dialog opens, since not every desktop reports the chosen filter.

use std::path::Path;

use egui::Ui;

use super::request::FileRequest;
use crate::shared::text::{Message, msg};
use crate::shared::ui::widgets::{self, Button};

/// Shows the formats, and gives the suggested name the chosen extension. Returns `Some(true)` once the dialog is
/// confirmed, `Some(false)` while it stays open, and `None` once it is dismissed.
pub(super) fn ask(ui: &Ui, request: &mut FileRequest) -> Option<bool> {
    widgets::dialog(ui, &request.title.clone(), 460.0, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let name = request.new_name.clone().unwrap_or_default();
        let current = request.extension_of(&request.completed(Path::new(&name).into()));
        let mut chosen = None;
        for extension in &request.extensions {
            let (title, help) = describe(extension);
            if widgets::choice(ui, &title, &help, current == Some(extension)) {
                chosen = Some(request.with_extension(&name, extension));
            }
        }
        request.new_name = chosen.or(request.new_name.take());
        widgets::dialog_buttons(ui, Button::text(msg!("picker-continue")).primary(), true)
    })
}

fn describe(extension: &str) -> (Message, Message) {
    match extension {
        "rle" => (msg!("export-rle"), msg!("export-rle-help")),
        "rle.gz" => (msg!("export-rle-gz"), msg!("export-gz-help")),
        "mc" => (msg!("export-mc"), msg!("export-mc-help")),
        "mc.gz" => (msg!("export-mc-gz"), msg!("export-gz-help")),
        "cells" => (msg!("export-cells"), msg!("export-cells-help")),
        "lif" => (msg!("export-lif"), msg!("export-lif-help")),
        "txt" => (msg!("export-txt"), msg!("export-txt-help")),
        "png" => (msg!("export-png"), msg!("export-png-help")),
        _ => (msg!("export-snapshot"), msg!("export-snapshot-help")),
    }
}

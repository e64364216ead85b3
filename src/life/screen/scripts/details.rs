//! The dialog with what a script has printed, and with the error that has ended it.

use egui::{Align, Layout, RichText, Ui};

use super::output::end_to_show;
use crate::life::screen::formatting::shortened;
use crate::life::scripting::Ending;
use crate::shared::text::msg;
use crate::shared::ui::widgets::{self, Button, palette, translate};
use crate::shared::ui::{keymap, probe};

/// This and the other lengths are in points.
const WIDTH: f32 = 720.0;
const NARROW_WIDTH: f32 = 480.0;
/// The height of the dialog without its texts, and with a margin around it.
const FIXED_HEIGHT: f32 = 330.0;
/// The most letters of a script's name that fit in the title.
const LONGEST_NAME: usize = 28;

/// Whether the user has to be told why the script has ended.
pub fn is_failure(ending: &Ending) -> bool {
    !matches!(ending, Ending::Finished | Ending::Stopped | Ending::Exited(0))
}

/// Returns whether the dialog stays open. `ending` is `None` while the script runs.
pub fn show(ui: &Ui, script_name: &str, output: &str, ending: Option<&Ending>) -> bool {
    let name = shortened(script_name.to_owned(), LONGEST_NAME);
    let title = match ending {
        Some(ending) if is_failure(ending) => msg!("scripts-failed-title", script = name),
        _ => msg!("scripts-output-title", script = name),
    };
    let (cause, traceback) = match ending {
        Some(Ending::Traceback(text)) => (String::new(), text.as_str()),
        Some(Ending::Failed(cause)) => (translate(ui, cause), ""),
        Some(Ending::Exited(status)) if *status != 0 => {
            (translate(ui, &msg!("scripts-exited", status = status.to_string())), "")
        }
        _ => (String::new(), ""),
    };
    let texts = [("script-traceback", traceback), ("scripts-output", output)];
    let count = texts.iter().filter(|(_, text)| !text.is_empty()).count();
    let height = ((ui.ctx().content_rect().height() - FIXED_HEIGHT) / count.max(1) as f32).clamp(48.0, 420.0);
    let shown = widgets::dialog(ui, &title, if count == 0 { NARROW_WIDTH } else { WIDTH }, |ui| {
        if !cause.is_empty() {
            let response = ui.add(egui::Label::new(&cause).wrap().selectable(true));
            probe::note(ui, "script-failure", response.rect);
        }
        for (name, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
            if name == "scripts-output" && ending.is_some_and(is_failure) {
                widgets::section(ui, &msg!("scripts-output"));
            }
            show_box(ui, name, text, height);
        }
        if !traceback.is_empty() {
            widgets::weak(ui, &msg!("scripts-undo-hint", key = keymap::in_force(ui.ctx()).hint("life-undo")));
        }
        let buttons = [("scripts-close", Answer::Close), ("scripts-copy", Answer::Copy)];
        widgets::answers(ui, buttons.map(|(label, answer)| (Button::text(msg!(label)), answer)).into())
    });
    if shown == Some(Some(Answer::Copy)) {
        let parts = [output, traceback, &cause].into_iter().filter(|part| !part.is_empty());
        ui.ctx().copy_text(parts.map(str::trim_end).collect::<Vec<_>>().join("\n"));
    }
    !matches!(shown, None | Some(Some(Answer::Close)))
}

#[derive(PartialEq)]
enum Answer {
    Close,
    Copy,
}

/// Shows the end of `text` in a box that scrolls, and is up to `height` high.
fn show_box(ui: &mut Ui, name: &str, text: &str, height: f32) {
    let frame = egui::Frame::new().fill(palette(ui).world).corner_radius(10).inner_margin(12);
    let shown = frame.show(ui, |ui| {
        let area = egui::ScrollArea::vertical().id_salt(name).max_height(height).min_scrolled_height(height);
        area.auto_shrink([false, true]).stick_to_bottom(true).show(ui, |ui| {
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                let text = RichText::new(end_to_show(text)).monospace().color(palette(ui).text);
                ui.add(egui::Label::new(text).wrap().selectable(true));
            });
        });
    });
    probe::note(ui, &format!("box:{name}"), shown.response.rect);
}

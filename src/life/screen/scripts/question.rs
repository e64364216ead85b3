//! The dialogs in which a script asks the user.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use egui::{RichText, Ui};

use super::output::start_to_show;
use crate::life::screen::formatting::{shortened, verbatim};
use crate::life::scripting::Question;
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::picker::{Picked, Picker};
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

/// In points.
const WIDTH: f32 = 480.0;
/// The most letters of a script's own text that fit in a title or on a button.
const LONGEST_TITLE: usize = 36;

pub struct OpenQuestion {
    title: Message,
    form: Form,
    reply: Sender<Option<String>>,
}

enum Form {
    Note { text: String, is_warning: bool, can_cancel: bool },
    Text { prompt: String, typed: String },
    Choice { prompt: String, details: String, labels: Vec<String> },
    Path(Picker),
}

impl OpenQuestion {
    /// The script's name is the title of a question that has none of its own.
    pub fn new(question: Question, script_name: &str, reply: Sender<Option<String>>) -> Self {
        let title_of = |own: &str| {
            verbatim(shortened(
                if own.trim().is_empty() { script_name } else { own }.to_owned(),
                LONGEST_TITLE,
            ))
        };
        let path_form = |picker: Picker, folder: Option<PathBuf>| match folder {
            Some(folder) => Form::Path(picker.starting_in(folder)),
            None => Form::Path(picker),
        };
        let title = title_of(if let Question::Text { title, .. } = &question { title } else { "" });
        let form = match question {
            Question::Note { text, is_warning, can_cancel } => Form::Note { text, is_warning, can_cancel },
            Question::Text { prompt, initial, .. } => Form::Text { prompt, typed: initial },
            Question::Choice { prompt, details, labels } => Form::Choice { prompt, details, labels },
            Question::OpenFile { title, extensions, folder } => {
                let extensions: Vec<_> = extensions.iter().map(String::as_str).collect();
                path_form(Picker::open(title_of(&title), &extensions), folder)
            }
            Question::SaveFile { title, extensions, folder, name } => {
                // A picker would take several extensions for the program's own formats, and ask which is wanted.
                let only =
                    if let [extension] = &extensions[..] { vec![extension.as_str()] } else { Vec::new() };
                path_form(Picker::save(title_of(&title), &name, &only), folder)
            }
            Question::Folder { title, folder } => path_form(Picker::folder(title_of(&title)), folder),
        };
        Self { title, form, reply }
    }

    /// Returns whether the question stays open. Otherwise the script has got its answer.
    pub fn show(&mut self, ui: &Ui, cx: &Context) -> bool {
        // This is `None` if the dialog was dismissed, and `Some(None)` if it stays open.
        let shown = match &mut self.form {
            Form::Note { text, is_warning, can_cancel } => {
                let shown = widgets::dialog(ui, &self.title, WIDTH, |ui| {
                    show_note(ui, text, *is_warning);
                    let confirm = Button::text(msg!("scripts-ok")).primary();
                    if *can_cancel {
                        widgets::dialog_buttons(ui, confirm, true).then(String::new)
                    } else {
                        widgets::answers(ui, vec![(confirm, String::new())])
                    }
                });
                shown.or((!*can_cancel).then(|| Some(String::new())))
            }
            Form::Text { prompt, typed } => widgets::dialog(ui, &self.title, WIDTH, |ui| {
                show_text(ui, RichText::new(start_to_show(prompt)));
                widgets::long_text_field(ui, typed, &msg!("scripts-answer"));
                let confirm = Button::text(msg!("scripts-ok")).primary();
                widgets::dialog_buttons(ui, confirm, true).then(|| typed.clone())
            }),
            Form::Choice { prompt, details, labels } => widgets::dialog(ui, &self.title, WIDTH, |ui| {
                show_text(ui, RichText::new(start_to_show(prompt)));
                show_text(ui, RichText::new(start_to_show(details)).color(widgets::palette(ui).weak));
                let answer = |label: &String| {
                    (Button::text(verbatim(shortened(label.clone(), LONGEST_TITLE))), label.clone())
                };
                widgets::answers(ui, labels.iter().map(answer).collect())
            }),
            Form::Path(picker) => match picker.show(ui, cx) {
                Picked::Open => Some(None),
                Picked::Closed => None,
                Picked::Chosen(path) => Some(Some(path.to_string_lossy().into_owned())),
            },
        };
        let stays_open = shown == Some(None);
        if !stays_open {
            self.reply.send(shown.flatten()).unwrap_or_default();
            cx.waker.wake();
        }
        stays_open
    }
}

fn show_note(ui: &mut Ui, text: &str, is_warning: bool) {
    ui.horizontal_top(|ui| {
        if is_warning {
            let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(20.0), egui::Sense::hover());
            icons::WARNING.paint(ui, rect.center(), 20.0, widgets::palette(ui).warning);
        }
        ui.vertical(|ui| show_text(ui, RichText::new(start_to_show(text))));
    });
}

/// Scripts give their results in such texts, so they can be selected and copied.
fn show_text(ui: &mut Ui, text: RichText) {
    if !text.is_empty() {
        let response = ui.add(egui::Label::new(text).wrap().selectable(true));
        probe::note(ui, "script-question", response.rect);
    }
}

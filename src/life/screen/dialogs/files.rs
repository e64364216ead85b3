//! The dialogs about a tab's file: the questions before saving and before closing, and the list of recent files.

use std::path::PathBuf;

use egui::{Key, Modifiers, Sense, Ui, vec2};

use super::answer::DialogAnswer;
use crate::life::document::{Concern, FileSave, SaveQuestion, Status, WorldOrigin, name_of_file};
use crate::life::screen::formatting;
use crate::shared::text::{Message, msg, printable};
use crate::shared::ui::widgets::{self, Button, clipped_text, palette, translate};
use crate::shared::ui::{icons, probe};

/// The width of these dialogs, in points.
pub const WIDTH: f32 = 520.0;
/// The most letters of a file's name that fit in a title.
const LONGEST_NAME: usize = 32;

pub fn title_of(question: &SaveQuestion) -> Message {
    let name = question.path.file_name().unwrap_or_default().to_string_lossy();
    msg!("file-question", file = formatting::shortened(name.into(), LONGEST_NAME))
}

/// Lists the concerns. The first answer, which Enter gives, loses nothing.
pub fn show_save_question(ui: &mut Ui, question: &SaveQuestion, status: &Status) -> Option<DialogAnswer> {
    let SaveQuestion { request, concerns, way_back, .. } = question;
    let language = widgets::language(ui);
    let count = |count| formatting::short_count(count, language);
    for concern in concerns {
        let text = match concern {
            Concern::ChangedOnDisk => msg!("file-changed-on-disk"),
            Concern::OtherGeneration(held) => {
                msg!("file-other-generation", held = count(held), now = count(&status.generation))
            }
            Concern::Overwrites(text) | Concern::Loses(text) | Concern::Impossible(text) => text.clone(),
        };
        let response = widgets::label(ui, &text);
        probe::note(ui, text.key(), response.rect);
    }
    let mut answers = Vec::new();
    if let Some(generation) = way_back {
        let answer =
            DialogAnswer::SaveFile { request: request.clone(), at_generation: Some(generation.clone()) };
        answers.push((Button::text(msg!("file-go-back", generation = count(generation))), answer));
    }
    answers.push((
        Button::text(msg!("file-save-as-button")),
        DialogAnswer::SaveAs { closes_tab: request.closes_tab },
    ));
    if !concerns.iter().any(|concern| matches!(concern, Concern::Impossible(_))) {
        let request = FileSave { accepted: [&request.accepted[..], concerns].concat(), ..request.clone() };
        let answer = DialogAnswer::SaveFile { request, at_generation: None };
        answers.push((Button::text(msg!("file-save-anyway")).danger(), answer));
    }
    widgets::answers(ui, answers)
}

pub fn show_close_question(ui: &mut Ui, name: &str) -> Option<DialogAnswer> {
    widgets::label(ui, &msg!("file-close-question", file = name));
    widgets::weak(ui, &msg!("file-close-help"));
    let request = FileSave { closes_tab: true, ..FileSave::default() };
    let save =
        (Button::text(msg!("file-save-and-close")), DialogAnswer::SaveFile { request, at_generation: None });
    widgets::answers(ui, vec![save, (Button::text(msg!("file-close-unsaved")), DialogAnswer::CloseTab)])
}

/// Lists `files`. The arrow keys move `chosen`, the index of the one that Enter opens.
pub fn show_recent(ui: &mut Ui, files: &[PathBuf], chosen: &mut usize) -> Option<DialogAnswer> {
    if files.is_empty() {
        widgets::weak(ui, &msg!("file-none-recent"));
        return None;
    }
    let is_pressed =
        |key| !ui.is_sizing_pass() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let step = isize::from(is_pressed(Key::ArrowDown)) - isize::from(is_pressed(Key::ArrowUp));
    *chosen = chosen.saturating_add_signed(step).min(files.len() - 1);
    let mut opened = is_pressed(Key::Enter).then_some(*chosen);
    ui.spacing_mut().item_spacing.y = 2.0;
    for (index, path) in files.iter().enumerate() {
        let palette = palette(ui);
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::CLICK);
        if index == *chosen || response.hovered() {
            ui.painter().rect_filled(rect, 8, if index == *chosen { palette.tint() } else { palette.raised });
        }
        if index == *chosen && step != 0 {
            response.scroll_to_me(None);
        }
        icons::FILE.paint(ui, rect.left_center() + vec2(20.0, 0.0), 18.0, palette.weak);
        let name = name_of_file(path).map(|name| translate(ui, &name)).unwrap_or_default();
        let folder = printable(&path.parent().unwrap_or(path).to_string_lossy());
        probe::note(ui, &format!("recent:{name}"), rect);
        for (text, size, colour, top) in [(name, 14.0, palette.text, 5.0), (folder, 12.0, palette.weak, 24.0)]
        {
            let galley = clipped_text(ui, text, size, colour, rect.width() - 50.0, 1);
            ui.painter().galley(rect.min + vec2(40.0, top), galley, colour);
        }
        if response.clicked() {
            opened = Some(index);
        }
    }
    opened.map(|index| DialogAnswer::Open(WorldOrigin::File(files[index].clone())))
}

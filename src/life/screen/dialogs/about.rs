//! The dialog for reading and editing a pattern's name, author and comments. LifeViewer's commands are only summed up.

use egui::{Key, Margin, Modifiers, TextEdit, Ui};

use crate::life::document::AboutEdit;
use crate::life::pattern::About;
use crate::life::pattern::viewer::Script;
use crate::shared::text::msg;
use crate::shared::ui::probe;
use crate::shared::ui::widgets::{self, Button};

/// Only the lines within this many bytes are in the field, which would otherwise be slow. The rest stay as they are.
const MOST_EDITED_BYTES: usize = 1 << 18;
/// The height that the rest of the dialog needs, in points.
const HEIGHT_AROUND_COMMENTS: f32 = 340.0;

pub struct AboutForm {
    name: String,
    author: String,
    comments: String,
    further_comments: Vec<String>,
}

impl AboutForm {
    pub fn new(about: &About) -> Self {
        let mut bytes = 0;
        let fits = |line: &&String| {
            bytes += line.len() + 1;
            bytes <= MOST_EDITED_BYTES
        };
        let (edited, further) = about.comments.split_at(about.comments.iter().take_while(fits).count());
        Self {
            name: about.name.clone().unwrap_or_default(),
            author: about.author.clone().unwrap_or_default(),
            comments: edited.join("\n"),
            further_comments: further.to_vec(),
        }
    }

    /// Returns the edit once the user confirms it.
    pub fn show(&mut self, ui: &mut Ui, script: &Script) -> Option<AboutEdit> {
        // In the field for comments, a plain Enter starts a new line.
        let is_entered = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
        ui.columns(2, |columns| {
            let fields = [(&mut self.name, msg!("about-name")), (&mut self.author, msg!("about-author"))];
            for (index, (text, title)) in fields.into_iter().enumerate() {
                let takes_focus = index == 0;
                widgets::section(&mut columns[index], &title);
                widgets::text_field(&mut columns[index], text, f32::INFINITY, &title, takes_focus);
            }
        });
        widgets::section(ui, &msg!("about-comments"));
        let height = (ui.ctx().content_rect().height() - HEIGHT_AROUND_COMMENTS).clamp(80.0, 420.0);
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            let field =
                TextEdit::multiline(&mut self.comments).char_limit(2 * MOST_EDITED_BYTES).desired_rows(6);
            let response = ui.add(field.desired_width(f32::INFINITY).margin(Margin::symmetric(10, 8)));
            probe::note(ui, "about-comments", response.rect.intersect(ui.clip_rect()));
        });
        self.show_summary(ui, script);
        let is_possible = self.comments.lines().all(|line| line.chars().nth(About::LONGEST_LINE).is_none());
        if !is_possible {
            widgets::problem(ui, &msg!("about-line-too-long", limit = About::LONGEST_LINE as u64));
        }
        let is_confirmed =
            widgets::dialog_buttons(ui, Button::text(msg!("about-apply")).primary(), is_possible);
        (is_confirmed || (is_entered && is_possible)).then(|| self.edit())
    }

    fn show_summary(&self, ui: &mut Ui, script: &Script) {
        let changes = &script.schedule.changes;
        let facts = [
            (
                !self.further_comments.is_empty(),
                msg!("about-further-lines", count = self.further_comments.len() as u64),
            ),
            (!script.annotations.is_empty(), msg!("about-labels", count = script.annotations.len() as u64)),
            (script.presentation.has_directions(), msg!("about-directions")),
            (!changes.pastes().is_empty(), msg!("about-pastes")),
            (changes.kills_gliders, msg!("about-kills-gliders")),
        ];
        let texts: Vec<_> = facts
            .iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, fact)| widgets::translate(ui, fact))
            .collect();
        if !texts.is_empty() {
            ui.label(egui::RichText::new(texts.join("  ·  ")).size(12.5).color(widgets::palette(ui).weak));
        }
    }

    fn edit(&self) -> AboutEdit {
        let line = |text: &str| Some(About::sanitized(text.trim())).filter(|text| !text.is_empty());
        let mut comments: Vec<_> = self.comments.lines().map(About::sanitized).collect();
        comments.extend(self.further_comments.iter().cloned());
        while comments.pop_if(|comment| comment.trim().is_empty()).is_some() {}
        AboutEdit::Text { name: line(&self.name), author: line(&self.author), comments }
    }
}

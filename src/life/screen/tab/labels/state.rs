//! The [`LabelEditor`]: what is selected, dragged or being typed, and sending the finished edits to the document.

use std::sync::Arc;

use egui::Pos2;
use glam::DVec2;

use super::shown::{Grip, Listed, Shown};
use crate::life::document::AboutEdit;
use crate::life::pattern::viewer::{Annotation, Figure, QuotedText, Style};
use crate::life::screen::tab::document_client::DocumentClient;
use crate::shared::text::msg;
use crate::shared::ui::context::Context;

pub struct LabelEditor {
    pub are_shown: bool,
    /// The colour of new annotations.
    pub(super) colour: [u8; 3],
    /// The annotations that were drawn in the last frame, from the back to the front.
    pub(super) shown: Vec<Shown>,
    pub(super) selected: Option<Listed>,
    pub(super) drag: Option<Drag>,
    pub(super) typing: Option<Typing>,
}

pub(super) struct Drag {
    /// What is held, or `None` if the drag began on nothing and draws a new arrow or line.
    pub held: Option<(Listed, Grip)>,
    pub pressed_at: Pos2,
    /// The point under the pointer then.
    pub from: DVec2,
    /// The result so far. It is `None` as long as the press may still be a click.
    pub draft: Option<Annotation>,
}

pub(super) struct Typing {
    /// This is `None` for a new label.
    pub old: Option<Listed>,
    pub label: Annotation,
    pub text: String,
    pub has_had_focus: bool,
}

impl LabelEditor {
    pub fn new() -> Self {
        Self {
            are_shown: true,
            colour: Style::PLAIN_COLOUR,
            shown: Vec::new(),
            selected: None,
            drag: None,
            typing: None,
        }
    }

    pub fn colour(&self) -> [u8; 3] {
        self.selected.as_ref().map_or(self.colour, |selected| selected.annotation.style.colour)
    }

    pub fn selected(&self) -> Option<&Arc<Annotation>> {
        Some(&self.selected.as_ref()?.annotation)
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.drag.is_some() || self.is_typing()
    }

    /// Returns the annotation as it is being dragged.
    pub fn draft(&self) -> Option<&Annotation> {
        self.drag.as_ref()?.draft.as_ref()
    }

    /// Returns the annotation that is not to be drawn, because a draft or a text field stands in its place.
    pub fn replaced(&self) -> Option<&Arc<Annotation>> {
        let dragged = self
            .drag
            .as_ref()
            .filter(|drag| drag.draft.is_some())
            .and_then(|drag| Some(&drag.held.as_ref()?.0));
        Some(&dragged.or_else(|| self.typing.as_ref()?.old.as_ref())?.annotation)
    }

    pub fn shown_count(&self) -> usize {
        self.shown.len()
    }

    pub fn set_shown(&mut self, shown: Vec<Shown>) {
        self.shown = shown;
    }

    /// Ends a drag without its result, or else drops the selection. Returns whether there was either.
    pub fn cancel(&mut self) -> bool {
        self.drag.take().is_some() || self.selected.take().is_some()
    }

    /// Forgets everything that refers to the annotations of a world that has been replaced.
    pub fn enter_world(&mut self) {
        *self = Self { are_shown: self.are_shown, colour: self.colour, ..Self::new() };
    }

    pub fn set_colour(&mut self, colour: [u8; 3], document: &mut DocumentClient, cx: &Context) {
        self.colour = colour;
        if let Some(old) = self.selected.clone() {
            let mut new = Annotation::clone(&old.annotation);
            new.style.colour = colour;
            self.replace(Some(old), Some(new), document, cx);
        }
    }

    pub fn delete_selected(&mut self, document: &mut DocumentClient, cx: &Context) {
        if let Some(old) = self.selected.take() {
            self.replace(Some(old), None, document, cx);
        }
    }

    /// Keeps the text that has been typed. A label without any is deleted.
    pub fn finish_typing(&mut self, document: &mut DocumentClient, cx: &Context) {
        let Some(Typing { old, label, text, .. }) = self.typing.take() else { return };
        if text.trim().is_empty() {
            self.replace(old, None, document, cx);
        } else if label.text() != Some(&text) {
            let figure = Figure::Label(QuotedText::new(&text));
            self.replace(old, Some(Annotation { figure, ..label }), document, cx);
        }
    }

    /// Adds, changes or deletes an annotation as one undo step, and selects the result.
    pub(super) fn replace(
        &mut self,
        old: Option<Listed>,
        new: Option<Annotation>,
        document: &mut DocumentClient,
        cx: &Context,
    ) {
        if new
            .iter()
            .flat_map(|new| &new.points)
            .any(|point| point.abs().max_element() > Annotation::FARTHEST)
        {
            return cx.notices.warn(msg!("labels-too-far"));
        }
        let index = old.as_ref().map_or(document.status().about.script.annotations.len(), |old| old.index);
        let old = old.map(|old| old.annotation);
        let new = new.map(Arc::new);
        if old != new {
            self.selected = new.clone().map(|annotation| Listed { index, annotation });
            document.edit_about(AboutEdit::Annotation { index, old, new }, cx);
        }
    }
}

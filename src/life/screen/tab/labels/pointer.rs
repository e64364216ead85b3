//! The pointer's input under the two tools for annotations.
//!
//! A drag on an annotation moves it, or one of its points. A drag on nothing draws an arrow or, with the Line tool, a
//! line, and that tool also extends a line from its ends. A click writes a label or selects, and a right click deletes.

use egui::{CursorIcon, Event, PointerButton, Pos2};

use super::shown::{Grip, Listed};
use super::state::{Drag, LabelEditor, Typing};
use crate::life::pattern::viewer::{Annotation, Figure, QuotedText};
use crate::life::render::Projection;
use crate::life::screen::tab::document_client::DocumentClient;
use crate::life::screen::tools::Tool;
use crate::shared::ui::context::Context;

/// If the pointer moves no farther than this many points while pressed, that is a click and not a drag.
const LONGEST_CLICK: f32 = 5.0;

impl LabelEditor {
    /// `is_exposed` tells whether a point is on the canvas, and under no panel or dialog.
    pub fn read_input(
        &mut self,
        egui: &egui::Context,
        tool: Tool,
        projection: Projection,
        is_exposed: &dyn Fn(Pos2) -> bool,
        document: &mut DocumentClient,
        cx: &Context,
    ) {
        for event in egui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if is_exposed(pos)
                        && matches!(button, PointerButton::Primary | PointerButton::Secondary) =>
                {
                    self.finish_typing(document, cx);
                    self.are_shown = true;
                    let held = self.grip_at(pos);
                    self.selected = held.as_ref().map(|(listed, _)| listed.clone());
                    // Ctrl stands in for the right button, as it does for the brush.
                    if button == PointerButton::Secondary || modifiers.ctrl {
                        self.delete_selected(document, cx);
                    } else {
                        self.drag =
                            Some(Drag { held, pressed_at: pos, from: projection.point_at(pos), draft: None });
                    }
                }
                Event::PointerMoved(pos) => self.drag_to(pos, tool, projection),
                Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } => {
                    self.release(tool, projection, document, cx);
                }
                Event::WindowFocused(false) => self.drag = None,
                _ => {}
            }
        }
    }

    pub fn cursor(&self, pointer: Pos2, tool: Tool) -> CursorIcon {
        match self.grip_at(pointer) {
            _ if self.draft().is_some() => CursorIcon::Grabbing,
            Some(_) => CursorIcon::Move,
            None if tool == Tool::Label => CursorIcon::Text,
            None => CursorIcon::Crosshair,
        }
    }

    fn grip_at(&self, pointer: Pos2) -> Option<(Listed, Grip)> {
        self.shown
            .iter()
            .rev()
            .find_map(|shown| shown.grip_at(pointer).map(|grip| (shown.listed.clone(), grip)))
    }

    fn drag_to(&mut self, pointer: Pos2, tool: Tool, projection: Projection) {
        let Some(drag) = &mut self.drag else { return };
        if drag.draft.is_none() && pointer.distance(drag.pressed_at) <= LONGEST_CLICK {
            return;
        }
        let to = projection.point_at(pointer);
        let Some((Listed { annotation, .. }, grip)) = &drag.held else {
            let figure = if tool == Tool::Line { Figure::Line } else { Figure::Arrow };
            drag.draft =
                Some(Annotation::new(figure, vec![drag.from, to], projection.viewpoint.zoom, self.colour));
            return;
        };
        let moved = annotation.moved(to - drag.from);
        let Grip::Point(index) = *grip else {
            drag.draft = Some(moved);
            return;
        };
        let points = &mut drag.draft.insert(Annotation::clone(annotation)).points;
        let extends =
            tool == Tool::Line && annotation.figure == Figure::Line && points.len() < Annotation::MOST_POINTS;
        if extends && index == points.len() - 1 {
            points.push(moved.points[index]);
        } else if extends && index == 0 {
            points.insert(0, moved.points[index]);
        } else {
            points[index] = moved.points[index];
        }
    }

    fn release(&mut self, tool: Tool, projection: Projection, document: &mut DocumentClient, cx: &Context) {
        let Some(Drag { held, from, draft, .. }) = self.drag.take() else { return };
        let old = held.map(|(listed, _)| listed);
        if let Some(draft) = draft {
            // A line without a length would be invisible.
            if draft.text().is_some() || draft.points.iter().any(|point| *point != draft.points[0]) {
                self.replace(old, Some(draft), document, cx);
            }
            return;
        }
        let label = match &old {
            Some(old) => Annotation::clone(&old.annotation),
            None if tool == Tool::Label => Annotation::new(
                Figure::Label(QuotedText::new("")),
                vec![from],
                projection.viewpoint.zoom,
                self.colour,
            ),
            None => return,
        };
        self.typing =
            label.text().map(String::from).map(|text| Typing { old, label, text, has_had_focus: false });
    }
}

//! Laying out a tab's labels, arrows and lines, with the one that is selected or being drawn.

use std::sync::Arc;

use egui::{Rect, Shape, Ui};

use crate::life::render::annotations::{AnnotationLayout, Candidate};
use crate::life::screen::tab::{Listed, Shown, Tab};

/// Returns the shapes of the annotations in `canvas`, and tells the tab's editor where they are.
pub fn lay_out(ui: &Ui, canvas: Rect, tab: &mut Tab) -> Vec<Shape> {
    let mut layout = AnnotationLayout::new(ui, canvas, tab.projection());
    let labels = &tab.labels;
    let annotations = if labels.are_shown { &tab.status().about.script.annotations[..] } else { &[] };
    let mut shown = Vec::new();
    for Candidate { index, annotation, appearance, .. } in layout.choose(annotations) {
        if labels.replaced() == Some(annotation) {
            continue;
        }
        let outline = layout.add(annotation, appearance);
        if labels.selected() == Some(annotation) {
            layout.mark_selected(annotation, &outline);
        }
        shown.push(Shown { listed: Listed { index, annotation: Arc::clone(annotation) }, outline });
    }
    if let Some(draft) = labels.draft()
        && let Some(appearance) = draft.appearance(&tab.projection().viewpoint)
    {
        let outline = layout.add(draft, appearance);
        layout.mark_selected(draft, &outline);
    }
    tab.labels.set_shown(shown);
    layout.shapes
}

//! What the user has asked the window to film.

use super::tab::Tab;
use crate::life::film::{FilmOutput, Look, Run, SeenObject, Subject};
use crate::life::gallery::Scene;
use crate::life::world::Count;
use crate::shared::ui::context::Context;
use crate::shared::ui::screenshot::picture_path;

pub struct FilmRequest {
    pub kind: FilmKind,
    pub output: FilmOutput,
}

pub enum FilmKind {
    Run(Run),
    /// One period, with `step` generations between the frames.
    Loop {
        subject: Subject,
        step: Count,
    },
    Scene(&'static Scene),
}

impl FilmRequest {
    /// Asks for a GIF, in the folder of pictures, of one period of the marked object, or else of the selection or the
    /// pattern.
    pub fn quick_loop(tab: &Tab, cx: &Context) -> Self {
        let subject =
            marked_object(tab).or(tab.editor.selection().map(Subject::Area)).unwrap_or(Subject::Pattern);
        let output =
            FilmOutput { path: picture_path(cx, "gif"), size: None, rate: None, look: look_of(tab, cx) };
        Self { kind: FilmKind::Loop { subject, step: 1.into() }, output }
    }
}

pub fn marked_object(tab: &Tab) -> Option<Subject> {
    let find = tab.explorer.marked().filter(|find| !find.is_gone)?;
    Some(Subject::Object(SeenObject {
        trajectory: find.trajectory.clone(),
        cells: find.cells.clone()?,
        has_period: find.classification.motion().is_some(),
    }))
}

/// Returns how the tab shows its world.
pub fn look_of(tab: &Tab, cx: &Context) -> Look {
    Look {
        shows_labels: tab.labels.are_shown,
        shows_activity: tab.view.shows_activity(),
        ..Look::of(&cx.settings, cx.language)
    }
}

//! Finding things in a world: the census, the marked object, and markers. Their panels are in `panels`.
//!
//! A census tells where objects were. The world may have run on or been edited since, so the worker is
//! asked whether one is still on its [`crate::life::document::Trajectory`] before the camera flies there, and again
//! while it is marked.

mod apply;
mod census;
mod find;
mod identify;
mod marks;
pub mod object_names;
mod requests;
mod tour;

pub use census::{CensusJob, CensusOrder, CensusResult};
pub use find::Find;
use find::Visit;
use identify::Identifier;
use requests::{PendingReply, RepeatedRequest};
use serde_json::{Value, json};

use super::LifeScreen;
use super::actions::{ExplorePage, Tool};
use crate::life::document::{Control, Found, Inspection, Status};
use crate::life::world::{Count, Topology};
use crate::shared::ui::context::Context;

/// A revision and a generation, which together name the cells of a world.
type Stamp = (u64, Count);

fn stamp(status: &Status) -> Stamp {
    (status.revision, status.generation.clone())
}

pub struct Explorer {
    /// What the panel shows, while it is open.
    pub tab: Option<ExplorePage>,
    pub shows_markers: bool,
    pub order: CensusOrder,
    /// Only the kinds that match it are listed and visited.
    pub query: String,
    pub counting: Option<CensusJob>,
    pub findings: Option<CensusResult>,
    pub marked: Option<Find>,
    /// The last place of the census that was gone to.
    pub visit: Option<Visit>,
    /// The search for the next one, from the place where it began.
    search: Option<(Visit, PendingReply<Option<Found>>)>,
    /// Of whether the marked object is still there.
    check: RepeatedRequest<Stamp, Option<Found>>,
    identifier: Identifier,
    /// Where the last frame had markers, in points.
    marker_areas: Vec<egui::Rect>,
    /// The chapter and the shape of the world that all this is about.
    world: Option<(u64, Topology)>,
}

impl Explorer {
    pub fn new() -> Self {
        Self {
            tab: None,
            shows_markers: true,
            order: CensusOrder::RarestFirst,
            query: String::new(),
            counting: None,
            findings: None,
            marked: None,
            visit: None,
            search: None,
            check: RepeatedRequest::default(),
            identifier: Identifier::default(),
            marker_areas: Vec::new(),
            world: None,
        }
    }

    pub fn is_on_marker(&self, point: egui::Pos2) -> bool {
        self.marker_areas.iter().any(|area| area.contains(point))
    }

    pub fn has_marked_ship(&self) -> bool {
        self.marked.as_ref().is_some_and(|find| find.trajectory.moves() && !find.is_gone)
    }

    /// Stops counting, or else closes the panel. Returns whether there was either to do.
    pub fn back_out(&mut self) -> bool {
        self.counting.take().is_some() || self.tab.take().is_some()
    }

    /// Call before anything is laid out, so that a frame's clicks are on the census that it shows.
    pub fn take_census(&mut self, cx: &Context) {
        if let Some(outcome) = self.counting.as_ref().and_then(CensusJob::finished) {
            self.counting = None;
            if outcome.is_some() {
                (self.findings, self.visit, self.search) = (outcome, None, None);
                self.marked.iter_mut().for_each(|find| find.visit = None);
            }
        }
        if let Some(findings) = &mut self.findings {
            findings.arrange(self.order, &self.query, cx.language);
        }
    }

    /// For [`crate::shared::ui::probe`].
    pub fn report(&self, screen: &LifeScreen) -> Value {
        let census = self.findings.as_ref().map(|CensusResult { census, rows, .. }| {
            let row =
                |index: &usize| json!([census.entries[*index].object.apgcode, census.entries[*index].count]);
            let rows: Vec<_> = rows.iter().take(20).map(row).collect();
            json!({ "generation": census.generation, "rows": rows, "active": census.active.cells })
        });
        let marked = self.marked.as_ref().map(|find| {
            let middle = find.rect(&screen.status).middle_cell();
            let apgcode = find.object().map(|object| &object.apgcode);
            json!({ "apgcode": apgcode, "at": [middle.col, middle.row], "gone": find.is_gone })
        });
        json!({
            "counting": self.counting.is_some(),
            "census": census,
            "marked": marked,
            "tracking": screen.navigator.tracks,
            "markers": self.marker_areas.len(),
            "bookmarks": screen.status.bookmarks.iter().map(|bookmark| &bookmark.name).collect::<Vec<_>>(),
        })
    }
}

impl LifeScreen {
    /// Takes in this frame's answers, and asks what has to be asked again.
    pub(super) fn update_explorer(&mut self, egui: &egui::Context, cx: &Context) {
        let world = Some((self.status.branch, self.status.world.topology));
        if std::mem::replace(&mut self.explorer.world, world) != world {
            self.unmark();
            (self.explorer.counting, self.explorer.findings, self.explorer.visit) = (None, None, None);
            cx.waker.wake();
        }
        self.count_again_if_cooled(cx);
        self.conclude_search();
        self.update_identifier(egui, cx);
        self.watch_marked(egui);
    }

    fn watch_marked(&mut self, egui: &egui::Context) {
        let Explorer { marked: Some(find), check, .. } = &mut self.explorer else { return };
        let Some(object) = find.object().cloned() else { return };
        if let Some(found) = check.answer() {
            find.note(found);
        }
        if let Some(reply) = check.ask_if_due(stamp(&self.status), egui) {
            let trajectories = vec![find.trajectory.clone()];
            self.worker.control(Control::Inspect(Inspection::Find { object, trajectories, reply }));
        }
        let stride = find.stride(&self.status);
        if !find.is_gone {
            self.navigator.track(find.rect(&self.status), stride);
        }
    }

    /// `stamp` names the cells in which it is known to be as `find` says.
    fn mark(&mut self, find: Find, stamp: Stamp) {
        self.navigator.tracks = false;
        self.explorer.check = RepeatedRequest::knowing(stamp);
        self.explorer.marked = Some(find);
    }

    /// Also puts the tool for identifying away. Returns whether there was anything to let go of.
    pub(super) fn unmark(&mut self) -> bool {
        let was_identifying = self.editor.tool == Tool::Identify;
        self.stop_identifying();
        (self.navigator.tracks, self.explorer.search) = (false, None);
        self.explorer.marked.take().is_some() || was_identifying
    }

    /// The marked object, unless the user has turned to a selection.
    pub(super) fn shown_find(&self) -> Option<&Find> {
        self.explorer.marked.as_ref().filter(|_| !self.is_selecting())
    }

    pub(super) fn is_selecting(&self) -> bool {
        self.editor.selection.is_some() && self.editor.tool != Tool::Identify
    }

    /// Lets go of the paste, the marked object or the selection, whichever has its card on show.
    pub(super) fn drop_foremost(&mut self) -> bool {
        if self.editor.paste.is_some() || self.is_selecting() {
            self.editor.drop_held()
        } else {
            self.unmark()
        }
    }
}

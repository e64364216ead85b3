//! Finding objects in a tab's world, by a census or by pointing at them. One object at a time is *marked*: it
//! gets an outline and a card, and the camera can track it.
//!
//! The world may run on or be edited after an object was found. So the worker is asked again and again
//! whether the marked object is still on its [`crate::life::document::Trajectory`].
//!
//! The *worker* is the thread that holds and runs the world. *Markers* are clickable outlines on bookmarks
//! and on rare objects, and are unrelated to the marked object.

mod census;
mod census_browser;
mod find;
mod identify;
mod job;

pub use census::{CensusFilter, CensusJob, CensusOrder, CensusResult};
pub use census_browser::CensusBrowser;
use find::CensusPlace;
pub use find::Find;
use identify::Identifier;

use super::document_client::{CellsVersion, DocumentClient};
use super::editor::Editor;
use super::requests::RepeatedRequest;
use super::view::Navigator;
use crate::life::analysis::{Classification, check_pointing};
use crate::life::document::{Command, Control, FoundObject, Inspection, SoupOrigin, Status};
use crate::life::pattern::rle_text;
use crate::life::screen::actions::{CensusRow, ExploreAction};
use crate::life::screen::tools::Tool;
use crate::life::world::{StateMap, Topology};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;

/// On a canvas narrower than this, in points, the card of details would cover the object in the middle.
const ROOM_FOR_DETAILS: f64 = 700.0;

pub struct Explorer {
    pub census: CensusBrowser,
    identifier: Identifier,
    marked: Option<Find>,
    /// Asks the worker whether the marked object is still there.
    marked_check: RepeatedRequest<CellsVersion, Option<FoundObject>>,
    /// Whether bookmarks and the census's rarest objects get markers on the canvas.
    shows_markers: bool,
    /// Whether the marked object gets a card with its heat, its output or its soup. Until the user says, it
    /// depends on the room.
    shows_details: Option<bool>,
    /// The clickable areas of the last frame's markers, in points.
    marker_areas: Vec<egui::Rect>,
    /// The world that the census and the marked object belong to, identified by its topology and by
    /// `Status::branch`, a number that is new for each world that is opened or restarted.
    world: Option<(u64, Topology)>,
}

impl Explorer {
    pub(super) fn new() -> Self {
        Self {
            census: CensusBrowser::default(),
            identifier: Identifier::default(),
            marked: None,
            marked_check: RepeatedRequest::default(),
            shows_markers: true,
            shows_details: None,
            marker_areas: Vec::new(),
            world: None,
        }
    }

    pub fn marked(&self) -> Option<&Find> {
        self.marked.as_ref()
    }

    /// Returns the object under the pointer while the Identify tool is in use.
    pub fn hovered(&self) -> Option<&Find> {
        self.identifier.hovered()
    }

    pub(super) fn has_marked_ship(&self) -> bool {
        self.marked.as_ref().is_some_and(|find| find.trajectory.moves() && !find.is_gone)
    }

    pub fn shows_markers(&self) -> bool {
        self.shows_markers
    }

    pub fn shows_details(&self, navigator: &Navigator) -> bool {
        self.shows_details.unwrap_or(navigator.camera().viewport.size.x >= ROOM_FOR_DETAILS)
    }

    /// Whether the search for a gun or a puffer is still running, for what was picked last.
    pub fn is_looking_closer(&self) -> bool {
        self.identifier.is_looking_closer()
    }

    /// Returns the soup that the marked object came from, if a census of one found it.
    pub fn soup_of_marked(&self) -> Option<&SoupOrigin> {
        self.marked()?.census_place?;
        self.census.result()?.soup.as_ref()
    }

    pub fn marker_areas(&self) -> &[egui::Rect] {
        &self.marker_areas
    }

    pub fn set_marker_areas(&mut self, areas: Vec<egui::Rect>) {
        self.marker_areas = areas;
    }

    /// Takes the result of a census that has finished, and filters and sorts its rows. Call it before the
    /// census is laid out, so that a frame's clicks refer to the census that the frame shows.
    pub fn update_census(&mut self, filter: &CensusFilter, cx: &Context) {
        if self.census.take_finished_job()
            && let Some(find) = &mut self.marked
        {
            find.census_place = None;
        }
        self.census.filter_rows(filter, cx.language);
    }

    /// Takes the worker's replies, and repeats the requests whose replies are out of date.
    pub(super) fn update(
        &mut self,
        egui: &egui::Context,
        is_census_shown: bool,
        document: &mut DocumentClient,
        navigator: &mut Navigator,
        editor: &mut Editor,
        cx: &Context,
    ) {
        let world = Some((document.status().branch, document.status().world.topology));
        if self.world != world {
            self.world = world;
            self.unmark(navigator, editor);
            self.census = CensusBrowser::default();
            cx.waker.wake();
        }
        if is_census_shown {
            self.census.recount_if_settled(editor.area_to_count(), document, cx);
        }
        if let Some(find) = self.census.take_located() {
            self.fly_to(find, document, navigator, editor, cx);
        }
        if let Some((find, version)) = self.identifier.take_picked(document.status(), navigator, cx) {
            self.mark(find, version, document.status(), navigator, cx);
        }
        self.marked.iter_mut().for_each(Find::take_measurement);
        self.identifier.update_hovered(egui, document, navigator, editor);
        self.watch_marked(egui, document, navigator);
    }

    /// Checks that the marked object is still there, and keeps a tracking camera on it.
    fn watch_marked(&mut self, egui: &egui::Context, document: &DocumentClient, navigator: &mut Navigator) {
        let Some(find) = self.marked.as_mut().filter(|find| find.classification.motion().is_some()) else {
            return;
        };
        let status = document.status();
        if let Some(found) = self.marked_check.take_reply() {
            find.set_found(found);
        }
        if let Some(reply) = self.marked_check.start_if_due(CellsVersion::of(status), egui) {
            let trajectory = find.trajectory.clone();
            document.control(Control::Inspect(match find.classification.clone() {
                Classification::Object(object) => {
                    Inspection::Find { object, trajectories: vec![trajectory], reply }
                }
                Classification::Wide(object) => Inspection::FindWide { object, trajectory, reply },
                Classification::Mechanism(mechanism) => {
                    Inspection::FindMechanism { mechanism, trajectory, reply }
                }
                Classification::Active | Classification::Unidentified => return,
            }));
        }
        let cells_per_frame = find.take_distance_moved(status);
        if !find.is_gone {
            navigator.track(find.rect(status), cells_per_frame);
        }
    }

    /// Asks the worker what is under the pointer. The object is marked when the reply comes.
    pub(super) fn mark_under_pointer(
        &mut self,
        document: &DocumentClient,
        navigator: &Navigator,
        editor: &Editor,
    ) {
        self.identifier.pick(None, document, navigator, editor);
    }

    /// `version` identifies the cells for which `find` is known to be right.
    fn mark(
        &mut self,
        mut find: Find,
        version: CellsVersion,
        status: &Status,
        navigator: &mut Navigator,
        cx: &Context,
    ) {
        find.measure(status.world.rule.clone(), &cx.waker);
        navigator.stop_tracking();
        self.marked_check = RepeatedRequest::answered_for(version);
        self.marked = Some(find);
    }

    /// Drops the marked object and puts the Identify tool away. Returns whether there was either.
    pub(super) fn unmark(&mut self, navigator: &mut Navigator, editor: &mut Editor) -> bool {
        let was_identifying = editor.tool() == Tool::Identify;
        self.identifier.stop(editor);
        navigator.stop_tracking();
        self.census.stop_locating();
        self.marked.take().is_some() || was_identifying
    }

    /// Flies to an object whose place is known, and marks it.
    pub(super) fn fly_to(
        &mut self,
        find: Find,
        document: &DocumentClient,
        navigator: &mut Navigator,
        editor: &mut Editor,
        cx: &Context,
    ) {
        self.identifier.stop_looking_closer();
        let moves = find.trajectory.moves();
        navigator.fly_to(find.last_rect);
        self.mark(find, CellsVersion::of(document.status()), document.status(), navigator, cx);
        navigator.set_tracking(moves);
        // With the Identify tool, a click on the object does not draw on it.
        self.identifier.start(editor);
    }

    pub(super) fn apply(
        &mut self,
        action: ExploreAction,
        document: &mut DocumentClient,
        navigator: &mut Navigator,
        editor: &mut Editor,
        cx: &Context,
    ) {
        let mut destination = None;
        match action {
            ExploreAction::Count => self.census.start(editor.area_to_count(), document, cx),
            ExploreAction::CancelCount => {
                self.census.cancel_job();
            }
            ExploreAction::Visit(row) => destination = self.census.next_in_row(row),
            ExploreAction::VisitFirst(index) => {
                destination = Some(CensusPlace { row: CensusRow::ObjectKind(index), index: 0 })
            }
            ExploreAction::NextFind => destination = self.census.next_place(),
            ExploreAction::NextKind => destination = self.census.next_kind(),
            ExploreAction::Identify => self.identify(document, navigator, editor, cx),
            ExploreAction::ToggleMarkers => {
                self.shows_markers ^= true;
                if self.census.result().is_none() && document.status().bookmarks.is_empty() {
                    cx.notices.info(msg!("explore-nothing-to-mark", key = cx.keymap.hint("explore-census")));
                }
            }
            ExploreAction::ToggleDetails => self.shows_details = Some(!self.shows_details(navigator)),
            ExploreAction::CopySoupCommand => {
                let soup = document.status().soup.clone();
                copy_command(soup.as_ref(), None, document, cx);
            }
            ExploreAction::CopyCensusCommand => {
                if let Some(result) = self.census.result() {
                    copy_command(result.soup.as_ref(), result.command(), document, cx);
                }
            }
            ExploreAction::Unmark => {
                self.unmark(navigator, editor);
            }
            ExploreAction::CopyCells => {
                if let Some(cells) = self.marked().and_then(|find| find.cells.as_ref()) {
                    // The rule may have lost states since the cells were found.
                    let rule = &document.status().world.rule;
                    let cells = cells.mapped(&StateMap::limiting_to(rule.states()));
                    document.copy_text(rle_text(&cells, rule));
                    cx.notices.info(msg!("life-copied", count = cells.population()));
                }
            }
            ExploreAction::CopyApgcode => {
                if let Some(object) = self.marked().and_then(Find::object) {
                    document.copy_text(object.apgcode.clone());
                    cx.notices.info(msg!("explore-apgcode-copied"));
                }
            }
            ExploreAction::BackToSighting => {
                if let Some(find) = self.marked() {
                    let was_tracking = navigator.is_tracking();
                    document.command(Command::Seek(find.last_generation.clone()), cx);
                    navigator.fly_to(find.last_rect);
                    navigator.set_tracking(was_tracking);
                }
            }
            ExploreAction::GoToBookmark(index) => {
                if let Some(bookmark) = document.status().bookmarks.get(index) {
                    navigator.fly_to_view(bookmark.view);
                }
            }
        }
        if let Some(place) = destination
            && let Some(find) = self.census.visit(place, document)
        {
            self.fly_to(find, document, navigator, editor, cx);
        }
    }

    /// Switches to the Identify tool and marks what is under the pointer, or selected. If the tool is already in
    /// use and the pointer is off the canvas, as it is on the tool's button, the tool is put away instead.
    fn identify(
        &mut self,
        document: &DocumentClient,
        navigator: &Navigator,
        editor: &mut Editor,
        cx: &Context,
    ) {
        if let Err(cause) = check_pointing(&document.status().world.rule) {
            cx.notices.info(cause);
        } else if editor.tool() == Tool::Identify && editor.pointer().is_none() {
            self.identifier.stop(editor);
        } else {
            self.identifier.start(editor);
            self.identifier.pick(editor.area_to_count(), document, navigator, editor);
        }
    }
}

/// Copies the command that takes a census of `soup` again, or without one the command that opens it.
fn copy_command(
    soup: Option<&SoupOrigin>,
    census: Option<String>,
    document: &mut DocumentClient,
    cx: &Context,
) {
    let Some(soup) = soup else { return cx.notices.info(msg!("soup-none")) };
    let command = census.unwrap_or_else(|| soup.command());
    cx.notices.info(match soup.is_edited {
        true => msg!("soup-command-copied-unedited", command = command.as_str()),
        false => msg!("soup-command-copied", command = command.as_str()),
    });
    document.copy_text(command);
}

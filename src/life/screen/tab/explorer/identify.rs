//! The Identify tool, which names the object under the pointer and picks it on a click.
//!
//! The worker, which is the thread that holds the world, does the identifying and replies in a later frame. What
//! is picked then gets a *closer look* on another thread, which may find that it is a part of a gun or a puffer.

use std::time::Duration;

use super::find::Find;
use super::job::Job;
use crate::life::analysis::{Identification, SnapshotCells};
use crate::life::document::{Control, Inspection, Sighting, Status};
use crate::life::screen::tab::document_client::{CellsVersion, DocumentClient};
use crate::life::screen::tab::editor::Editor;
use crate::life::screen::tab::requests::{PendingReply, RepeatedRequest};
use crate::life::screen::tab::view::Navigator;
use crate::life::screen::tools::Tool;
use crate::life::world::{CellPos, Count, Rect};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;

/// The pointer may miss an object by this many points.
const TOLERANCE: f64 = 16.0;
/// The tolerance in cells is kept between 1 and this number, whatever the zoom.
const LONGEST_REACH: i64 = 32;
/// Below this many points per cell, hovering names nothing, and a click also flies closer.
const SMALLEST_ZOOM: f64 = 2.0;
/// How long the worker looks for the period of a bug. The world stands still meanwhile.
const HOVER_PATIENCE: Duration = Duration::from_millis(50);
const CLICK_PATIENCE: Duration = Duration::from_secs(3);

/// What the worker saw near the pointer, and in which generation.
type IdentifyReply = Option<(Identification, Count)>;

#[derive(Default)]
pub struct Identifier {
    hovered: Option<Find>,
    hover_request: RepeatedRequest<(CellPos, CellsVersion), IdentifyReply>,
    pick_request: PendingReply<(Sighting, Count)>,
    closer_look: Option<CloserLook>,
    /// The tool to go back to.
    tool_before: Option<Tool>,
}

struct CloserLook {
    job: Job<Option<Identification>>,
    /// Identifies the cells that are being looked at.
    version: CellsVersion,
}

impl Identifier {
    pub fn is_looking_closer(&self) -> bool {
        self.closer_look.is_some()
    }

    pub fn stop_looking_closer(&mut self) {
        self.closer_look = None;
    }

    pub fn hovered(&self) -> Option<&Find> {
        self.hovered.as_ref()
    }

    /// Switches to the Identify tool.
    pub fn start(&mut self, editor: &mut Editor) {
        if editor.tool() != Tool::Identify {
            self.tool_before = Some(editor.tool());
            editor.set_tool(Tool::Identify);
            editor.drop_paste();
        }
    }

    /// Goes back to the previous tool, and forgets all requests.
    pub fn stop(&mut self, editor: &mut Editor) {
        if editor.tool() == Tool::Identify {
            editor.set_tool(self.tool_before.unwrap_or(Tool::Draw));
        }
        *self = Self::default();
    }

    /// Asks the worker what is under the pointer, or else in `selection`. [`Self::take_picked`] returns it later.
    pub fn pick(
        &mut self,
        selection: Option<Rect>,
        document: &DocumentClient,
        navigator: &Navigator,
        editor: &Editor,
    ) {
        let spot = pointed_area(navigator, editor);
        if spot.is_none() && selection.is_none() {
            return;
        }
        self.closer_look = None;
        let reply = self.pick_request.start();
        document.control(Control::Inspect(Inspection::Pick {
            spot,
            selection,
            patience: CLICK_PATIENCE,
            reply,
        }));
    }

    /// Returns the picked object and the version of the world in which it was seen, once the reply has come, and again
    /// if the closer look finds more. Below [`SMALLEST_ZOOM`], the camera also flies to it.
    pub fn take_picked(
        &mut self,
        status: &Status,
        navigator: &mut Navigator,
        cx: &Context,
    ) -> Option<(Find, CellsVersion)> {
        let (identification, version) = self.take_sighting(status, cx).or_else(|| self.take_closer_look())?;
        let find = Find::from_identification(identification, version.generation.clone(), &status.world.rule);
        if navigator.camera().zoom < SMALLEST_ZOOM {
            navigator.fly_to(find.rect(status));
        }
        Some((find, version))
    }

    /// Takes the worker's reply, and starts the closer look.
    fn take_sighting(&mut self, status: &Status, cx: &Context) -> Option<(Identification, CellsVersion)> {
        let (sighting, generation) = self.pick_request.take_reply()?;
        let version = CellsVersion { revision: status.revision, generation };
        let (seen, job) = match sighting {
            Sighting::Nothing => {
                cx.notices.info(msg!("explore-nothing-here"));
                return None;
            }
            Sighting::Pointed(seen, around) => {
                let part = seen.clone();
                let look = |around: SnapshotCells| {
                    Job::start(&cx.waker, move |should_continue| around.look_closer(&part, should_continue))
                };
                (Some(seen), around.map(look))
            }
            Sighting::Selected(cells) => (
                None,
                Some(Job::start(&cx.waker, move |should_continue| cells.most_notable(should_continue))),
            ),
        };
        self.closer_look = job.map(|job| CloserLook { job, version: version.clone() });
        Some((seen?, version))
    }

    fn take_closer_look(&mut self) -> Option<(Identification, CellsVersion)> {
        let found = self.closer_look.as_ref()?.job.finished()?;
        let CloserLook { version, .. } = self.closer_look.take()?;
        Some((found?, version))
    }

    pub fn update_hovered(
        &mut self,
        egui: &egui::Context,
        document: &DocumentClient,
        navigator: &Navigator,
        editor: &Editor,
    ) {
        let is_hovering = editor.tool() == Tool::Identify
            && editor.paste().is_none()
            && navigator.camera().zoom >= SMALLEST_ZOOM
            && !navigator.is_flying();
        let Some((spot, reach)) = pointed_area(navigator, editor).filter(|_| is_hovering) else {
            self.hovered = None;
            self.hover_request = RepeatedRequest::default();
            return;
        };
        if let Some(reply) = self.hover_request.take_reply() {
            let rule = &document.status().world.rule;
            self.hovered = reply.map(|(identification, generation)| {
                Find::from_identification(identification, generation, rule)
            });
        }
        if let Some(reply) =
            self.hover_request.start_if_due((spot, CellsVersion::of(document.status())), egui)
        {
            document.control(Control::Inspect(Inspection::Identify {
                spot,
                reach,
                patience: HOVER_PATIENCE,
                reply,
            }));
        }
    }
}

/// Returns the cell under the pointer, and how many cells from it an object may lie.
fn pointed_area(navigator: &Navigator, editor: &Editor) -> Option<(CellPos, i64)> {
    let cell = navigator.world_cell_at(editor.pointer()?)?;
    let reach = (TOLERANCE / navigator.camera().zoom).ceil() as i64;
    Some((cell, reach.clamp(1, LONGEST_REACH)))
}

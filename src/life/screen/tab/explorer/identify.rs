//! The Identify tool, which names the object under the pointer and picks it on a click.
//!
//! The worker, which is the thread that holds the world, does the identifying and replies in a later frame.

use std::time::Duration;

use super::find::Find;
use crate::life::analysis::Identification;
use crate::life::document::{Control, Inspection, Status};
use crate::life::screen::tab::document_client::{CellsVersion, DocumentClient};
use crate::life::screen::tab::editor::Editor;
use crate::life::screen::tab::requests::{PendingReply, RepeatedRequest};
use crate::life::screen::tab::view::Navigator;
use crate::life::screen::tools::Tool;
use crate::life::world::{CellPos, Count};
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
    pick_request: PendingReply<IdentifyReply>,
    /// The tool to go back to.
    tool_before: Option<Tool>,
}

impl Identifier {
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

    /// Asks the worker what is under the pointer. [`Self::take_picked`] returns it later.
    pub fn pick(&mut self, document: &DocumentClient, navigator: &Navigator, editor: &Editor) {
        let Some((spot, reach)) = pointed_area(navigator, editor) else { return };
        let reply = self.pick_request.start();
        document.control(Control::Inspect(Inspection::Identify {
            spot,
            reach,
            patience: CLICK_PATIENCE,
            reply,
        }));
    }

    /// Returns the picked object and the version of the world in which it was seen, once the reply has come.
    /// Below [`SMALLEST_ZOOM`], the camera also flies to it.
    pub fn take_picked(
        &mut self,
        status: &Status,
        navigator: &mut Navigator,
        cx: &Context,
    ) -> Option<(Find, CellsVersion)> {
        let Some((identification, generation)) = self.pick_request.take_reply()? else {
            cx.notices.info(msg!("explore-nothing-here"));
            return None;
        };
        let version = CellsVersion { revision: status.revision, generation: generation.clone() };
        let find = Find::from_identification(identification, generation, &status.world.rule);
        if navigator.camera().zoom < SMALLEST_ZOOM {
            navigator.fly_to(find.rect(status));
        }
        Some((find, version))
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

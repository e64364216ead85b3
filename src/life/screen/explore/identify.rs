//! "What is this?": naming what is under the pointer, and marking it on a click.

use super::find::Find;
use super::requests::{PendingReply, RepeatedRequest};
use super::{Stamp, stamp};
use crate::life::analysis::Sighting;
use crate::life::document::{Control, Inspection};
use crate::life::screen::LifeScreen;
use crate::life::screen::actions::Tool;
use crate::life::world::{Count, Spot};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;

/// The pointer may miss an object by this many points, within the limits of [`REACH`].
const TOLERANCE: f64 = 16.0;
/// In cells.
const REACH: [i64; 2] = [1, 32];
/// From farther than this many points a cell, nothing is named in passing, and a click flies closer.
const SMALLEST_ZOOM: f64 = 2.0;

type Answer = Option<(Sighting, Count)>;

#[derive(Default)]
pub struct Identifier {
    /// What the pointer rests on.
    pub pointed: Option<Find>,
    hover: RepeatedRequest<(Spot, Stamp), Answer>,
    pick: PendingReply<Answer>,
    /// To go back to.
    tool_before: Option<Tool>,
}

impl LifeScreen {
    pub(super) fn start_identifying(&mut self) {
        if self.editor.tool != Tool::Identify {
            self.explorer.identifier.tool_before = Some(self.editor.tool);
            (self.editor.tool, self.editor.paste) = (Tool::Identify, None);
        }
    }

    pub(super) fn stop_identifying(&mut self) {
        let Identifier { tool_before, .. } = std::mem::take(&mut self.explorer.identifier);
        if self.editor.tool == Tool::Identify {
            self.editor.tool = tool_before.unwrap_or(Tool::Draw);
        }
    }

    /// The world's own cell under the pointer, and how many cells from it an object may be.
    fn aim(&self) -> Option<(Spot, i64)> {
        let copies = self.navigator.copies();
        let spot = copies.cell_at(copies.camera.cell_at(self.editor.pointer?))?;
        Some((spot, ((TOLERANCE / copies.camera.zoom).ceil() as i64).clamp(REACH[0], REACH[1])))
    }

    pub(in crate::life::screen) fn pick_under_pointer(&mut self) {
        let Some((spot, reach)) = self.aim() else { return };
        let reply = self.explorer.identifier.pick.ask();
        self.worker.control(Control::Inspect(Inspection::Identify { spot, reach, reply }));
    }

    pub(super) fn update_identifier(&mut self, egui: &egui::Context, cx: &Context) {
        let is_close = self.navigator.camera.zoom >= SMALLEST_ZOOM;
        match self.explorer.identifier.pick.answer() {
            Some(Some((sighting, generation))) => {
                let seen = (self.status.revision, generation.clone());
                let find = Find::sighted(sighting, generation);
                if !is_close {
                    self.navigator.fly_to(find.rect(&self.status));
                }
                self.mark(find, seen);
            }
            Some(None) => cx.notices.info(msg!("explore-nothing-here")),
            None => {}
        }
        let is_pointing = self.editor.tool == Tool::Identify && self.editor.paste.is_none() && is_close;
        let aim = self.aim().filter(|_| is_pointing && !self.navigator.is_flying());
        let identifier = &mut self.explorer.identifier;
        let Some((spot, reach)) = aim else {
            (identifier.pointed, identifier.hover) = (None, RepeatedRequest::default());
            return;
        };
        if let Some(answer) = identifier.hover.answer() {
            identifier.pointed = answer.map(|(sighting, generation)| Find::sighted(sighting, generation));
        }
        if let Some(reply) = identifier.hover.ask_if_due((spot, stamp(&self.status)), egui) {
            self.worker.control(Control::Inspect(Inspection::Identify { spot, reach, reply }));
        }
    }
}

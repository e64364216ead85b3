//! What an editor takes from another tab's, from an earlier start, or from a script. The *paste* is a pattern that
//! follows the pointer until it is placed.

use super::{Editor, FloatingPattern, selection};
use crate::life::screen::formatting;
use crate::life::world::{Rect, Topology};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;

impl Editor {
    /// Takes all that belongs to the user's hand rather than to a world.
    pub fn take_tools_from(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.brush, &mut other.brush);
        self.tool = other.tool;
        self.paste = other.paste.take();
        // An object that has been picked up stays in its own world, and comes along as a copy.
        self.paste.iter_mut().for_each(FloatingPattern::forget_where_picked);
        self.paste_mode = other.paste_mode;
        self.density = other.density;
        self.pointer = other.pointer.take();
    }

    pub fn drop_paste_unless_it_fits(&mut self, topology: Topology, cx: &Context) {
        if let Some(paste) = self.paste.take_if(|paste| !topology.extent().size.holds(paste.size())) {
            cx.notices.warn(msg!("tabs-paste-too-large", size = formatting::size(paste.size())));
        }
    }

    pub fn only_pans(&self) -> bool {
        self.only_pans
    }

    pub fn set_only_pans(&mut self, only_pans: bool) {
        self.only_pans = only_pans;
    }

    /// `selection` must lie inside the world.
    pub fn set_selection(&mut self, selection: Option<Rect>) {
        self.selection = selection;
        self.placed = None;
        self.is_selection_temporary = false;
    }

    /// Sets the brush's state, and returns true, unless the rule lacks it.
    pub fn try_brush_state(&mut self, state: u8) -> bool {
        let rule = self.brush.rule();
        let has_state = rule.has_state(state);
        // With two states there is no palette, in which a brush that only erases could be set right again.
        if has_state && rule.states() > 2 {
            self.brush.state = state;
        }
        has_state
    }

    pub fn select_if_it_fits(&mut self, rect: Rect, topology: Topology) {
        if topology.extent().size.holds(rect.size) && selection::fits(rect, topology) {
            self.select(rect);
        }
    }
}

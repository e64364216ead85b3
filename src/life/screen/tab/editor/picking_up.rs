//! Making an object of the world the *paste*, the pattern that follows the pointer until it is placed.

use super::selection::fits;
use super::{Editor, FloatingPattern};
use crate::life::document::{PickedObject, Status};
use crate::life::engine::PasteMode;
use crate::life::screen::tools::Tool;
use crate::life::world::Rect;
use crate::shared::text::msg;
use crate::shared::ui::context::Context;

impl Editor {
    /// Takes the object that the user has clicked, unless the tool has been put away by now.
    pub fn receive_picked(&mut self, object: PickedObject, status: &Status, cx: &Context) {
        let Some(pointer) = self.picked_at.take().filter(|_| self.tool == Tool::PickUp) else { return };
        if !fits(Rect::new(object.corner, object.cells.size()), status.world.topology) {
            return cx.notices.info(msg!("build-object-meets-itself"));
        }
        self.selection = None;
        // In the mode "and", moving an object to an empty place would only delete it.
        if self.paste_mode == PasteMode::And {
            self.paste_mode = PasteMode::Or;
        }
        self.paste = Some(FloatingPattern::picked_up(object, pointer, &status.world.rule));
    }

    /// Lets go of a picked-up object if the world has changed, since it may then no longer lie where it was.
    pub fn put_back_if_outdated(&mut self, status: &Status, cx: &Context) {
        let is_outdated =
            |paste: &mut FloatingPattern| paste.picked_from().is_some_and(|from| from.is_outdated_by(status));
        if self.paste.take_if(is_outdated).is_some() {
            cx.notices.info(msg!("build-object-put-back"));
        }
    }
}

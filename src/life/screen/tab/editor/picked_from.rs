//! The place from which an object has been picked up.
//!
//! The object stays in the world until it is placed, and is only veiled meanwhile. So putting it back changes nothing,
//! and an autosave never lacks it.

use std::sync::Arc;

use egui::Ui;

use super::floating_picture::FloatingPicture;
use crate::life::document::{Edit, PickedObject, Status};
use crate::life::engine::PasteMode;
use crate::life::world::{CellPos, Content, Count, Rect, Rule, StateMap};

#[derive(Clone)]
pub struct PickedFrom {
    pub rect: Rect,
    /// The edit that takes the object out of the world.
    pub(super) removal: Arc<Edit>,
    /// See [`PickedObject::state_id`].
    pub(super) state_id: (u64, Count),
    /// The object's cells, all in state 1.
    shape: Arc<Content>,
    /// A white picture of the shape, which is tinted to veil the object.
    pub picture: Option<FloatingPicture>,
}

impl PickedFrom {
    pub(super) fn of(object: &PickedObject) -> Self {
        let shape = Arc::new(Content::from(object.cells.mapped(&StateMap::from_fn(|state| state.min(1)))));
        let CellPos { col, row } = object.corner;
        Self {
            rect: Rect::new(object.corner, shape.size()),
            removal: Arc::new(Edit::Paste { cells: Arc::clone(&shape), col, row, mode: PasteMode::Erase }),
            state_id: object.state_id.clone(),
            shape,
            picture: None,
        }
    }

    /// Tells whether the world has changed since. A status from before the object was picked up does not count.
    pub(super) fn is_outdated_by(&self, status: &Status) -> bool {
        let (revision, generation) = &self.state_id;
        (status.revision, &status.generation) > (*revision, generation)
    }

    /// `zoom` is in points per cell.
    pub(super) fn update_picture(&mut self, ui: &Ui, zoom: f64) {
        if !self.picture.as_ref().is_some_and(|picture| picture.suits(ui, zoom)) {
            self.picture = Some(FloatingPicture::new(ui, &self.shape, &Rule::CONWAY, zoom));
        }
    }
}

//! The dialog that moves the current pattern into a world of another shape.

use egui::Ui;

use super::forms;
use super::shape::ShapeForm;
use crate::life::screen::sizes::size_with_margin;
use crate::life::world::{Rect, Rule, Topology, World};
use crate::shared::text::msg;

pub struct ReshapeForm {
    shape: ShapeForm,
    rule: Rule,
}

impl ReshapeForm {
    pub fn new(World { topology, rule }: World, bounds: Option<Rect>) -> Self {
        Self { shape: ShapeForm::new(topology, size_with_margin(bounds)), rule }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Topology> {
        let needs_size = false;
        self.shape.show(ui, needs_size);
        let topology = self.shape.topology_for(&self.rule);
        forms::confirm_value(ui, topology, &msg!("life-reshape-help"), msg!("life-apply"))
    }
}

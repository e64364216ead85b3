//! The dialogs that create a new world, and that move the current pattern into a world of another shape.

use egui::Ui;

use super::forms;
use super::shape::ShapeForm;
use crate::life::document::StartOptions;
use crate::life::pattern::Overrides;
use crate::life::screen::seeds::fresh_soup;
use crate::life::screen::sizes::size_with_margin;
use crate::life::world::{Rect, Rule, RuleText, Topology, World};
use crate::shared::text::{Message, bytes, msg};
use crate::shared::ui::widgets;

/// For a world with more cells than this, the dialog does not estimate the memory that it would take when
/// full.
const LARGEST_FILLABLE: u128 = 1 << 40;

pub struct WorldForm {
    shape: ShapeForm,
    rule: Rule,
    has_soup: bool,
}

impl WorldForm {
    /// Proposes a world like the current one, except that it proposes a torus in place of the plane.
    pub fn for_new(World { topology, rule }: World) -> Self {
        let size = size_with_margin(None);
        let topology = if topology == Topology::PLANE { Topology::torus(size) } else { topology };
        Self { shape: ShapeForm::new(topology, size), rule, has_soup: false }
    }

    pub fn for_reshaping(World { topology, rule }: World, bounds: Option<Rect>) -> Self {
        Self { shape: ShapeForm::new(topology, size_with_margin(bounds)), rule, has_soup: false }
    }

    pub fn show_new(&mut self, ui: &mut Ui, density: &mut f64) -> Option<StartOptions> {
        self.shape.show(ui, self.has_soup);
        ui.separator();
        widgets::row(ui, |ui| {
            widgets::choices(
                ui,
                &mut self.has_soup,
                &[(false, msg!("life-contents-empty")), (true, msg!("life-contents-soup"))],
            );
            if self.has_soup {
                widgets::divider(ui);
                forms::show_density(ui, density);
            }
        });
        // Along an endless side, the size is that of the soup.
        let size = self.has_soup.then(|| self.shape.size()).transpose();
        let parsed = self.topology().and_then(|topology| Ok((topology, size?)));
        let (topology, size) = forms::confirm_value(ui, parsed, &self.help(), msg!("life-create"))?;
        let rule = Some(RuleText { rule: self.rule.clone(), topology: None });
        let overrides = Overrides { size, rule, ..Default::default() };
        let soup = self.has_soup.then(|| fresh_soup(*density));
        Some(StartOptions { topology: Some(topology), overrides, soup, ..Default::default() })
    }

    pub fn show_reshaping(&mut self, ui: &mut Ui) -> Option<Topology> {
        let needs_size = false;
        self.shape.show(ui, needs_size);
        forms::confirm_value(ui, self.topology(), &msg!("life-reshape-help"), msg!("life-apply"))
    }

    fn topology(&self) -> Result<Topology, Message> {
        let topology = self.shape.topology()?;
        World { topology, rule: self.rule.clone() }.check().map(|()| topology)
    }

    /// Returns the line under the form: a bounded world's memory, the size of the soup in an endless world, or
    /// else a general remark on memory.
    fn help(&self) -> Message {
        let bounded = self.shape.topology().ok().and_then(Topology::size);
        match (bounded, self.shape.size()) {
            // The estimate is for two generations at one bit per cell, which is four cells per byte, in each
            // of the planes that a soup needs.
            (Some(size), _) if size.area() <= LARGEST_FILLABLE => {
                let planes = if self.rule.file().is_some() { self.rule.plane_count() as u64 } else { 1 };
                let cells = size.area() as u64;
                msg!("life-world-cost", cells = cells, memory = bytes(cells * planes / 4))
            }
            (None, Ok(size)) if self.has_soup => {
                msg!("life-soup-of", width = size.width, height = size.height)
            }
            _ => msg!("life-cost-by-life"),
        }
    }
}

//! The dialog that creates a world: its shape, its rule, and whether it is empty or has a soup.

use egui::Ui;

use super::answer::DialogAnswer;
use super::forms;
use super::rule_field::RuleField;
use super::shape::ShapeForm;
use crate::life::document::StartOptions;
use crate::life::pattern::Overrides;
use crate::life::rule_search::needed_density;
use crate::life::screen::seeds::{USUAL_DENSITY, fresh_seed};
use crate::life::screen::sizes::size_with_margin;
use crate::life::screen::tab::Tab;
use crate::life::store::SavedView;
use crate::life::world::{Density, Rule, RuleText, Soup, Topology, World};
use crate::shared::text::{Message, bytes, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::icons;
use crate::shared::ui::widgets::{self, Button};

/// For a world with more cells than this, the dialog does not estimate the memory that it would take when
/// full.
const LARGEST_FILLABLE: u128 = 1 << 40;
/// An empty world with a longer side than this opens on its middle, since its cells would be too small to draw.
const LONGEST_SHOWN_WHOLE: i64 = 100;
/// The zoom at which such a world opens, in points per cell.
const DRAWING_ZOOM: f64 = 12.0;
/// A proposed seed is below this, so that it is easy to note down.
const SEED_LIMIT: u64 = 1_000_000_000;
const LABEL_WIDTH: f32 = 76.0;
const FIELD_WIDTH: f32 = 224.0;

pub struct NewWorldForm {
    shape: ShapeForm,
    rule: RuleField,
    has_soup: bool,
    density: f64,
    seed: String,
    /// Whether the user has confirmed while the rule was still being looked up.
    is_confirmed: bool,
}

impl NewWorldForm {
    /// Proposes a world like the current one, except that it proposes a torus in place of the plane. Nobody chose the
    /// world of a gallery scene, so that is not taken as a model.
    pub fn new(tab: &Tab) -> Self {
        let mut world = tab.status().world.clone();
        let mut density = tab.editor.density();
        if tab.status().scene_step.is_some() {
            world = World { topology: Topology::PLANE, rule: Rule::default() };
            density = USUAL_DENSITY;
        }
        let size = size_with_margin(None);
        let topology = if world.topology == Topology::PLANE { Topology::torus(size) } else { world.topology };
        Self {
            shape: ShapeForm::new(topology, size),
            rule: RuleField::new(world.rule),
            has_soup: false,
            density,
            seed: proposed_seed(),
            is_confirmed: false,
        }
    }

    /// Returns the world to open once the user has confirmed.
    pub fn show(&mut self, ui: &mut Ui, tab: &Tab, cx: &Context) -> Option<DialogAnswer> {
        self.shape.show(ui, self.has_soup);
        ui.separator();
        widgets::row(ui, |ui| {
            show_label(ui, &msg!("life-rule"));
            if let Some(density) = self.rule.show(ui, FIELD_WIDTH, tab, cx).and_then(needed_density) {
                self.density = density;
            }
        });
        self.show_contents(ui);

        let help = self.help(self.rule.last_found());
        let options = self.rule.rule().map(|rule| self.options(rule?));
        let state = match &options {
            // A name that is half typed is no mistake yet.
            Some(Err(_)) if self.rule.is_half_typed() => Err(help.clone()),
            Some(Err(problem)) => Err(problem.clone()),
            _ => Ok(()),
        };
        self.is_confirmed |= forms::confirm_value(ui, state, &help, msg!("life-create")).is_some();
        // While the rule is being looked up, a confirmation waits.
        let options = options?;
        let is_confirmed = std::mem::take(&mut self.is_confirmed);
        options.ok().filter(|_| is_confirmed).map(|start| DialogAnswer::New { start, density: self.density })
    }

    fn show_contents(&mut self, ui: &mut Ui) {
        widgets::row(ui, |ui| {
            show_label(ui, &msg!("new-world-cells"));
            let contents = [(false, msg!("life-contents-empty")), (true, msg!("life-contents-soup"))];
            widgets::choices(ui, &mut self.has_soup, &contents);
            if self.has_soup {
                widgets::divider(ui);
                ui.spacing_mut().item_spacing.x = 6.0;
                forms::show_density(ui, &mut self.density);
            }
        });
        if self.has_soup {
            widgets::row(ui, |ui| {
                show_label(ui, &msg!("new-world-seed"));
                widgets::text_field(ui, &mut self.seed, FIELD_WIDTH, &msg!("new-world-seed"), false);
                if Button::icon(icons::DICE, msg!("new-world-other-seed")).clicked(ui) {
                    self.seed = proposed_seed();
                }
            });
        }
    }

    fn options(&self, rule: Rule) -> Result<StartOptions, Message> {
        let topology = self.shape.topology_for(&rule)?;
        // Along an endless side, the size is that of the soup.
        let size = self.has_soup.then(|| self.shape.size()).transpose()?;
        let soup = self.has_soup.then(|| self.soup()).transpose()?;
        let overrides =
            Overrides { size, rule: Some(RuleText { rule, topology: None }), ..Default::default() };
        let view = view_for_drawing(topology).filter(|_| soup.is_none());
        Ok(StartOptions { topology: Some(topology), overrides, soup, view, ..Default::default() })
    }

    fn soup(&self) -> Result<Soup, Message> {
        let seed =
            self.seed.trim().parse().map_err(|_| msg!("new-world-seed-unreadable", most = u64::MAX))?;
        Ok(Soup { density: Density::new(self.density), seed })
    }

    /// Returns the line under the form: a bounded world's memory, the size of the soup in an endless world, or
    /// else a general remark on memory.
    fn help(&self, rule: &Rule) -> Message {
        let bounded = self.shape.topology().ok().and_then(Topology::size);
        match (bounded, self.shape.size()) {
            // The estimate is for two generations at one bit per cell, which is four cells per byte, in each
            // of the planes that a soup needs.
            (Some(size), _) if size.area() <= LARGEST_FILLABLE => {
                let planes = if rule.file().is_some() { rule.plane_count() as u64 } else { 1 };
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

fn proposed_seed() -> String {
    (fresh_seed() % SEED_LIMIT).to_string()
}

fn show_label(ui: &mut Ui, label: &Message) {
    let width = widgets::label(ui, label).rect.width();
    ui.add_space((LABEL_WIDTH - width).max(0.0));
}

/// Returns the view of an empty world, or `None` if the usual one is close enough.
fn view_for_drawing(topology: Topology) -> Option<SavedView> {
    let longest_side = topology.width().max(topology.height())?;
    let centre = topology.extent().middle_cell();
    (longest_side > LONGEST_SHOWN_WHOLE).then_some(SavedView {
        centre,
        fraction: [0.0; 2],
        points_per_cell: DRAWING_ZOOM,
    })
}

//! Choosing a size and edges, for a new world or for resizing this one.

use egui::Ui;

use super::{forms, fresh_soup};
use crate::app::widgets::{self, Button};
use crate::document::Start;
use crate::life::{Edges, Rule, RuleText, Size, World};
use crate::pattern::Overrides;
use crate::text::{Message, bytes, msg};

const PRESETS: [(u32, Edges); 6] = [
    (40, Edges::Torus),
    (100, Edges::Dead),
    (1024, Edges::Torus),
    (4096, Edges::Torus),
    (16_384, Edges::Torus),
    (65_536, Edges::Torus),
];

pub struct WorldForm {
    width: String,
    height: String,
    edges: Edges,
    rule: Rule,
    filled: bool,
}

impl WorldForm {
    pub fn new(World { size, edges, rule }: World) -> Self {
        Self { width: size.width.to_string(), height: size.height.to_string(), edges, rule, filled: false }
    }

    pub fn show_new(&mut self, ui: &mut Ui, density: &mut f64) -> Option<Start> {
        self.show_shape(ui);
        widgets::section(ui, &msg!("life-contents"));
        widgets::segmented(
            ui,
            &mut self.filled,
            &[(false, msg!("life-contents-empty")), (true, msg!("life-contents-soup"))],
        );
        if self.filled {
            forms::density(ui, density);
        }
        let size = self.conclude(ui, msg!("life-create"))?;
        let rule = Some(RuleText { rule: self.rule, world: None });
        let overrides = Overrides { size: Some(size), edges: Some(self.edges), rule, at: None };
        Some(Start { overrides, soup: self.filled.then(|| fresh_soup(*density)), ..Default::default() })
    }

    pub fn show_resize(&mut self, ui: &mut Ui) -> Option<(Size, Edges)> {
        self.show_shape(ui);
        Some((self.conclude(ui, msg!("life-resize-confirm"))?, self.edges))
    }

    fn size(&self) -> Result<Size, Message> {
        let side = |text| forms::read_number(text).ok_or_else(|| msg!("life-side-unreadable"));
        Size::new(side(&self.width)?, side(&self.height)?)
    }

    fn show_shape(&mut self, ui: &mut Ui) {
        let width = ((ui.available_width() - 16.0) / 3.0).floor();
        for row in PRESETS.chunks(3) {
            ui.horizontal(|ui| {
                for &(side, edges) in row {
                    let chosen = self.size() == Ok(Size { width: side, height: side }) && self.edges == edges;
                    let button = Button::text(msg!("life-size", width = side, height = side))
                        .caption(edges_name(edges));
                    let response = button.selected(chosen).min_size(width, 52.0).show(ui);
                    crate::app::probe::note(ui, &format!("preset-{side}"), response.rect);
                    if response.clicked() {
                        (self.width, self.height, self.edges) = (side.to_string(), side.to_string(), edges);
                    }
                }
            });
        }
        widgets::section(ui, &msg!("life-own-size"));
        widgets::row(ui, |ui| {
            widgets::text_field(ui, &mut self.width, 84.0, &msg!("life-width"), true);
            ui.label("×");
            widgets::text_field(ui, &mut self.height, 84.0, &msg!("life-height"), false);
            ui.add_space(8.0);
            widgets::segmented(
                ui,
                &mut self.edges,
                &[Edges::Torus, Edges::Dead].map(|edges| (edges, edges_name(edges))),
            );
        });
    }

    fn conclude(&self, ui: &mut Ui, confirm: Message) -> Option<Size> {
        let area = self.size().map_or(0, Size::area);
        // Two copies of the world, at a bit a cell.
        let help = msg!("life-world-cost", cells = area, memory = bytes(area / 4));
        forms::conclude(ui, self.size(), &help, confirm)
    }
}

fn edges_name(edges: Edges) -> Message {
    match edges {
        Edges::Torus => msg!("life-torus"),
        Edges::Dead => msg!("life-dead-edges"),
    }
}

//! The form that chooses a world's shape: its kind of edges, its size, and which pair of edges is twisted,
//! shifted or missing.

use egui::{Align, Align2, Color32, FontId, Layout, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::forms;
use crate::life::render::{Camera, Viewport};
use crate::life::screen::geometry::to_vector;
use crate::life::screen::{formatting, seam_arrows};
use crate::life::world::{CellGrid, Edges, Join, Rule, Seam, Size, Topology, World};
use crate::shared::text::{Message, msg};
use crate::shared::ui::probe;
use crate::shared::ui::widgets::{self, Button};

/// The kinds of world, the most usual first.
const KINDS: [Edges; 6] =
    [Edges::Torus, Edges::Plane, Edges::Dead, Edges::Klein, Edges::Cross, Edges::Sphere];
/// The sides of the square worlds that have a button, in cells.
const PRESETS: [i64; 6] = [40, 100, 1024, 4096, 16_384, 65_536];
/// The width of the widest preset's button, in points. A narrow window shows only the presets that fit.
const WIDEST_PRESET: f32 = 68.0;
const KIND_BUTTON_HEIGHT: f32 = 76.0;
/// The side of the example world on a kind's button, both in points and in cells.
const PICTURE_SIDE: u8 = 30;

/// How one pair of opposite edges, a [`Seam`], differs from the usual for its kind of world.
#[derive(Clone, Copy, PartialEq)]
enum Variant {
    Plain,
    /// The edges are joined with an offset.
    Shifted,
    /// The edges are missing, so the world is infinite in that direction.
    Endless,
}

pub struct ShapeForm {
    edges: Edges,
    width: String,
    height: String,
    variant: Variant,
    /// The pair of edges that is twisted, shifted or missing.
    seam: Seam,
    shift: String,
}

impl ShapeForm {
    /// Fills the form from `topology`. The fields of its endless sides are filled from `proposal`.
    pub fn new(topology: Topology, proposal: Size) -> Self {
        let Join { seam, shift } = topology.join();
        let (variant, seam) = match (topology.width(), topology.height()) {
            (None, Some(_)) => (Variant::Endless, Seam::LeftRight),
            (Some(_), None) => (Variant::Endless, Seam::TopBottom),
            _ => (if shift == 0 { Variant::Plain } else { Variant::Shifted }, seam),
        };
        Self {
            edges: topology.edges(),
            width: topology.width().unwrap_or(proposal.width).to_string(),
            height: topology.height().unwrap_or(proposal.height).to_string(),
            variant,
            seam,
            shift: if shift == 0 { 1 } else { shift }.to_string(),
        }
    }

    /// Returns the size in the width and height fields. A sphere uses only the width.
    pub fn size(&self) -> Result<Size, Message> {
        let side = |text| {
            forms::read_number(text)
                .map(|side| side.saturating_u64())
                .ok_or_else(|| msg!("life-side-unreadable"))
        };
        Size::new(
            side(&self.width)?,
            side(if self.edges == Edges::Sphere { &self.width } else { &self.height })?,
        )
    }

    pub fn topology(&self) -> Result<Topology, Message> {
        if self.edges == Edges::Plane {
            return Ok(Topology::PLANE);
        }
        let shift = match (self.variant, self.edges) {
            // The form has no field for a Klein bottle's shift.
            (Variant::Shifted, Edges::Klein) => 1,
            (Variant::Shifted, _) => {
                forms::read_signed(&self.shift).ok_or_else(|| msg!("life-shift-unreadable"))?
            }
            _ => 0,
        };
        self.topology_with(self.size()?, shift)
    }

    /// Fails if `rule` cannot run in the world.
    pub fn topology_for(&self, rule: &Rule) -> Result<Topology, Message> {
        let topology = self.topology()?;
        World { topology, rule: rule.clone() }.check().map(|()| topology)
    }

    fn topology_with(&self, size: Size, shift: i64) -> Result<Topology, Message> {
        let side = |cells: i64, seam| {
            (self.variant != Variant::Endless || self.seam != seam).then_some(cells as u64)
        };
        let width = side(size.width, Seam::LeftRight);
        let height = side(size.height, Seam::TopBottom);
        Topology::from_parts(self.edges, width, height, Join { seam: self.seam, shift })
    }

    /// Shows the form. With `needs_size`, it asks for a size even for the plane.
    pub fn show(&mut self, ui: &mut Ui, needs_size: bool) {
        self.show_kinds(ui);
        if self.edges != Edges::Plane || needs_size {
            self.show_size(ui);
        }
        self.show_variants(ui);
    }

    fn show_kinds(&mut self, ui: &mut Ui) {
        let width = ((ui.available_width() + 4.0) / KINDS.len() as f32 - 4.0).floor();
        let square = Size { width: PICTURE_SIDE.into(), height: PICTURE_SIDE.into() };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for edges in KINDS {
                let is_chosen = edges == self.edges;
                let shift = if self.variant == Variant::Shifted { i64::from(PICTURE_SIDE / 4) } else { 0 };
                let example =
                    if is_chosen { self.topology_with(square, shift) } else { Topology::new(edges, square) };
                if kind_button(ui, example.expect("every kind can be square"), width, is_chosen) && !is_chosen
                {
                    self.edges = edges;
                    self.variant = Variant::Plain;
                }
            }
        });
        let line = egui::RichText::new(widgets::translate(ui, &explanation(self.edges))).size(13.0);
        ui.label(line.color(widgets::palette(ui).weak));
    }

    fn show_size(&mut self, ui: &mut Ui) {
        let missing = (self.variant == Variant::Endless).then_some(self.seam);
        widgets::row(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let fields = [
                (Seam::LeftRight, &mut self.width, msg!("life-width")),
                (Seam::TopBottom, &mut self.height, msg!("life-height")),
            ];
            // A sphere is square, so it has only a width.
            let field_count = if self.edges == Edges::Sphere { 1 } else { 2 };
            for (seam, text, hint) in fields.into_iter().take(field_count) {
                if seam == Seam::TopBottom {
                    ui.label("×");
                }
                if missing == Some(seam) {
                    Button::text(msg!("life-variant-endless")).enabled(false).min_size(100.0, 32.0).show(ui);
                } else {
                    let takes_focus = seam == Seam::LeftRight;
                    widgets::text_field(ui, text, 100.0, &hint, takes_focus);
                }
            }
            ui.add_space(6.0);
            ui.spacing_mut().item_spacing.x = 0.0;
            for side in PRESETS {
                if ui.available_width() < WIDEST_PRESET {
                    break;
                }
                let is_chosen = self.size() == Ok(Size { width: side, height: side });
                let response = Button::text(formatting::verbatim(side)).flat().selected(is_chosen).show(ui);
                probe::note(ui, &format!("preset-{side}"), response.rect);
                if response.clicked() {
                    self.width = side.to_string();
                    self.height = side.to_string();
                }
            }
        });
    }

    fn show_variants(&mut self, ui: &mut Ui) {
        let plain = (Variant::Plain, msg!("life-variant-plain"));
        let shifted = (Variant::Shifted, msg!("life-variant-shifted"));
        let endless = (Variant::Endless, msg!("life-variant-endless"));
        let variants = match self.edges {
            Edges::Torus => vec![plain, shifted, endless],
            Edges::Dead => vec![plain, endless],
            Edges::Klein => vec![plain, shifted],
            Edges::Plane | Edges::Cross | Edges::Sphere => return,
        };
        ui.horizontal_wrapped(|ui| {
            widgets::choices(ui, &mut self.variant, &variants);
            if self.variant != Variant::Plain || self.edges == Edges::Klein {
                widgets::divider(ui);
                let seams =
                    [(Seam::LeftRight, msg!("life-left-right")), (Seam::TopBottom, msg!("life-top-bottom"))];
                widgets::choices(ui, &mut self.seam, &seams);
            }
            if self.variant == Variant::Shifted && self.edges == Edges::Torus {
                ui.allocate_ui_with_layout(vec2(110.0, 32.0), Layout::left_to_right(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 6.0;
                    ui.add_space(6.0);
                    widgets::weak(ui, &msg!("life-shift-by"));
                    widgets::text_field(ui, &mut self.shift, 64.0, &msg!("life-shift"), false);
                });
            }
        });
    }
}

/// Returns the explanation of what happens at the edges.
fn explanation(edges: Edges) -> Message {
    match edges {
        Edges::Torus => msg!("life-torus-help"),
        Edges::Plane => msg!("life-plane-help"),
        Edges::Dead => msg!("life-dead-edges-help"),
        Edges::Klein => msg!("life-klein-help"),
        Edges::Cross => msg!("life-cross-help"),
        Edges::Sphere => msg!("life-sphere-help"),
    }
}

/// Shows a button with a picture of `example` above the name of its kind. Returns whether it was clicked.
fn kind_button(ui: &mut Ui, example: Topology, width: f32, is_chosen: bool) -> bool {
    let palette = widgets::palette(ui);
    let name = formatting::kind(example.edges());
    let (rect, response) = ui.allocate_exact_size(vec2(width, KIND_BUTTON_HEIGHT), Sense::click());
    let (fill, text_colour) = match (is_chosen, response.hovered()) {
        (true, _) => (palette.tint(), palette.accent),
        (false, true) => (palette.hovered(), palette.text),
        (false, false) => (palette.raised, palette.text),
    };
    let outline = if response.has_focus() { Stroke::new(1.5, palette.text) } else { Stroke::NONE };
    ui.painter().rect(rect, 10, fill, outline, StrokeKind::Inside);
    let world_rect = Rect::from_center_size(
        (rect.center_top() + vec2(0.0, 27.0)).round(),
        egui::Vec2::splat(PICTURE_SIDE.into()),
    );
    paint_example(ui, example, world_rect);
    let font = FontId::proportional(if width < 80.0 { 11.0 } else { 12.0 });
    let mut job = egui::text::LayoutJob::simple(widgets::translate(ui, &name), font, text_colour, width);
    job.halign = Align::Center;
    let galley = ui.painter().layout_job(job);
    let name_rect = Align2::CENTER_CENTER.anchor_size(rect.center_bottom() - vec2(0.0, 16.0), galley.size());
    ui.painter().galley(name_rect.center_top(), galley, Color32::PLACEHOLDER);
    probe::note(ui, name.key(), rect);
    response.clicked()
}

/// Paints a grid that stops at the world's edges, and runs on along its endless sides.
fn paint_example(ui: &Ui, example: Topology, world_rect: Rect) {
    let palette = widgets::palette(ui);
    let painter = ui.painter();
    let overhang = |side: Option<i64>| if side.is_some() { 0.0 } else { 4.0 };
    let grid = world_rect.expand2(vec2(overhang(example.width()), overhang(example.height())));
    let faint = Stroke::new(1.0, palette.weak.gamma_multiply(0.35));
    let edge = if example.has_dead_edges() {
        Stroke::new(2.5, palette.text)
    } else {
        Stroke::new(1.0, palette.weak)
    };
    for (line, fraction) in [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0].into_iter().enumerate() {
        // Lines 0 and 3 are the world's edges.
        let stroke = |side: Option<i64>| if side.is_some() && line % 3 == 0 { edge } else { faint };
        let at = world_rect.lerp_inside(egui::Vec2::splat(fraction));
        painter.vline(at.x, grid.y_range(), stroke(example.width()));
        painter.hline(grid.x_range(), at.y, stroke(example.height()));
    }
    let viewport =
        Viewport { corner: to_vector(world_rect.min), size: to_vector(world_rect.size().to_pos2()) };
    let camera = Camera { viewport, centre: example.extent().middle(), zoom: 1.0, grid: CellGrid::Squares };
    seam_arrows::paint(painter, example, example.extent(), camera, 3.5, Color32::TRANSPARENT, palette);
}

#[test]
fn the_form_returns_every_topology_unchanged() {
    // Each is a topology in Golly's notation. The empty one is the plane.
    let suffixes = [
        "",
        "T30,20",
        "T30-4,20",
        "T30,20+5",
        "T0,7",
        "T7,0",
        "P9,0",
        "P9,8",
        "K30*+1,20",
        "K30,20*",
        "C5,6",
        "S8",
    ];
    for suffix in suffixes {
        let topology = Topology::from_suffix(suffix).unwrap().unwrap_or(Topology::PLANE);
        assert_eq!(ShapeForm::new(topology, Size::ONE_CELL).topology(), Ok(topology), "{suffix}");
    }
}

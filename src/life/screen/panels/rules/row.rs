//! A row of the lists of rules. It has a *clip*, a short looping animation of a small world under its rule.

use std::time::Duration;

use egui::{
    ColorImage, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};

use crate::life::render::theme_colours::state_colour;
use crate::life::rule_search::Clip;
use crate::life::world::Rule;
use crate::shared::text::msg;
use crate::shared::ui::widgets::{self, Button, clipped_text, palette};
use crate::shared::ui::{icons, probe};

/// The size of a clip in points, two for each cell.
const CLIP_SIZE: Vec2 = vec2(2.0 * Clip::SIZE.width as f32, 2.0 * Clip::SIZE.height as f32);
const PADDING: f32 = 5.0;
pub const HEIGHT: f32 = CLIP_SIZE.y + 2.0 * PADDING;
const FRAMES_PER_SECOND: f64 = 10.0;

pub struct RuleRow<'a> {
    pub name: &'a str,
    /// A short line above the description.
    pub facts: Option<String>,
    pub description: String,
    /// Whether the description says why the rule cannot be used.
    pub is_broken: bool,
    pub tooltip: String,
    /// The name by which tests find the row.
    pub probe_name: &'a str,
    pub is_current: bool,
    pub player: Option<&'a mut ClipPlayer>,
}

pub struct ClipPlayer {
    clip: Clip,
    rule: Rule,
    /// The texture, and the index of the frame that it holds.
    shown: Option<(TextureHandle, usize)>,
}

impl RuleRow<'_> {
    /// If the user chose the rule, returns whether a new soup is wanted too.
    pub fn show(self, ui: &mut Ui) -> Option<bool> {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if !ui.is_rect_visible(rect) {
            return None;
        }
        let palette = palette(ui);
        let is_pointed = ui.rect_contains_pointer(rect) || response.has_focus();
        if self.is_current || is_pointed {
            let fill = if self.is_current { palette.tint() } else { palette.raised };
            ui.painter().rect_filled(rect.shrink2(vec2(0.0, 1.0)), 10, fill);
        }
        let clip_rect = Rect::from_min_size((rect.min + Vec2::splat(PADDING)).round(), CLIP_SIZE);
        ui.painter().rect(clip_rect, 2, palette.world, Stroke::new(1.0, palette.line), StrokeKind::Outside);
        if let Some(player) = self.player {
            player.paint(ui, clip_rect);
            probe::note(ui, &format!("preview:{}", self.name), clip_rect);
        } else if self.is_broken {
            icons::WARNING.paint(ui, clip_rect.center(), 24.0, palette.weak);
        }

        let mut corner = clip_rect.right_top() + vec2(10.0, 0.0);
        let width = rect.right() - clip_rect.right() - 18.0;
        let mut paint_text = |text: String, size, colour, width, rows| {
            let galley = clipped_text(ui, text, size, colour, width, rows);
            let height = galley.size().y;
            ui.painter().galley(corner, galley, colour);
            corner.y += height + 4.0;
        };
        let name_colour = if self.is_current { palette.accent } else { palette.text };
        let button_width = if is_pointed { 28.0 } else { 0.0 };
        paint_text(self.name.to_owned(), 14.0, name_colour, width - button_width, 1);
        let description_rows = if self.facts.is_some() { 2 } else { 3 };
        if let Some(facts) = self.facts {
            paint_text(facts, 12.0, palette.accent, width, 1);
        }
        let colour =
            if self.is_broken { palette.warning.lerp_to_gamma(palette.weak, 0.4) } else { palette.weak };
        paint_text(self.description, 12.0, colour, width, description_rows);

        probe::note(ui, self.probe_name, rect.intersect(ui.clip_rect()));
        if is_pointed && !self.is_broken {
            let button_rect =
                Rect::from_min_size(pos2(rect.right() - 38.0, rect.top() + 2.0), Vec2::splat(26.0));
            let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(button_rect));
            if Button::icon(icons::SOUP, msg!("rules-with-soup")).min_size(26.0, 26.0).clicked(&mut ui) {
                return Some(true);
            }
        }
        response.on_hover_ui(|ui| widgets::long_text(ui, self.tooltip)).clicked().then_some(false)
    }
}

impl ClipPlayer {
    pub fn new(clip: Clip, rule: Rule) -> Self {
        Self { clip, rule, shown: None }
    }

    fn paint(&mut self, ui: &Ui, clip_rect: Rect) {
        ui.ctx().request_repaint_after(Duration::from_secs_f64(FRAMES_PER_SECOND.recip()));
        let rule = &self.rule;
        let frame_index =
            (ui.input(|input| input.time) * FRAMES_PER_SECOND) as usize % self.clip.frames.len();
        let image = || {
            let palette = palette(ui);
            let size = [self.clip.size.width as usize, self.clip.size.height as usize];
            ColorImage::new(
                size,
                self.clip.frames[frame_index]
                    .iter()
                    .map(|state| state_colour(palette, rule, *state))
                    .collect(),
            )
        };
        let options = TextureOptions::NEAREST_REPEAT;
        let (texture, shown) = self
            .shown
            .get_or_insert_with(|| (ui.ctx().load_texture("preset", image(), options), frame_index));
        if std::mem::replace(shown, frame_index) != frame_index {
            texture.set(image(), options);
        }
        // Each row of hexagons lies half a cell left of the one above.
        let slant = if rule.is_hexagonal() { CLIP_SIZE.y / CLIP_SIZE.x / 2.0 } else { 0.0 };
        let mut mesh = egui::Mesh::with_texture(texture.id());
        mesh.add_rect_with_uv(
            clip_rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            egui::Color32::WHITE,
        );
        for vertex in &mut mesh.vertices {
            vertex.uv.x += slant * vertex.uv.y;
        }
        ui.painter().add(mesh);
    }
}

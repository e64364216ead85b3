//! The list of preset rules. Each has a *clip*, a short looping animation of a small world under that rule.

use std::time::Duration;

use egui::{
    ColorImage, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};

use crate::life::rule_search::{Clip, Preset, presets};
use crate::life::screen::state_colours::state_colour;
use crate::life::world::Rule;
use crate::shared::text::{Message, msg};
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets::{Button, clipped_text, palette, translate};
use crate::shared::ui::{icons, probe};

/// The size of a clip in points, two for each cell.
const CLIP_SIZE: Vec2 = vec2(2.0 * Clip::SIZE.width as f32, 2.0 * Clip::SIZE.height as f32);
const PADDING: f32 = 5.0;
const FRAMES_PER_SECOND: f64 = 10.0;

#[derive(Clone)]
pub enum RuleChoice {
    Rule(Rule),
    /// The preset's rule, with a new soup at the preset's density.
    WithSoup(&'static Preset),
}

/// The clips are made one after another while the list is shown, and kept until the window closes.
#[derive(Default)]
pub struct PresetList {
    /// The players of the finished clips, in the order of the presets. A clip that failed has `None`.
    players: Vec<Option<ClipPlayer>>,
    next: Option<Background<Result<Clip, Message>>>,
}

struct ClipPlayer {
    clip: Clip,
    /// The texture, and the index of the frame that it holds.
    shown: Option<(TextureHandle, usize)>,
}

impl PresetList {
    pub fn show(&mut self, ui: &mut Ui, rule: &Rule, cx: &Context) -> Option<RuleChoice> {
        if let Some(clip) = self.next.as_ref().and_then(Background::finished) {
            self.players.push(clip.ok().map(|clip| ClipPlayer { clip, shown: None }));
            self.next = None;
        }
        if let Some(preset) = presets().get(self.players.len()) {
            self.next.get_or_insert_with(|| Background::start(&cx.waker, || preset.clip()));
        }
        ui.ctx().request_repaint_after(Duration::from_secs_f64(FRAMES_PER_SECOND.recip()));
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut players = self.players.iter_mut();
        let mut choice = None;
        for preset in presets() {
            let player = players.next().and_then(Option::as_mut);
            choice = show_row(ui, preset, player, rule).or(choice);
        }
        choice
    }
}

fn show_row(
    ui: &mut Ui,
    preset: &'static Preset,
    player: Option<&mut ClipPlayer>,
    current: &Rule,
) -> Option<RuleChoice> {
    let rule = preset.rule_in_place_of(current);
    let is_current = rule == *current;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), CLIP_SIZE.y + 2.0 * PADDING), Sense::click());
    if !ui.is_rect_visible(rect) {
        return None;
    }
    let palette = palette(ui);
    let is_pointed = ui.rect_contains_pointer(rect) || response.has_focus();
    if is_current || is_pointed {
        ui.painter().rect_filled(rect, 10, if is_current { palette.tint() } else { palette.raised });
    }
    let clip_rect = Rect::from_min_size((rect.min + Vec2::splat(PADDING)).round(), CLIP_SIZE);
    ui.painter().rect(clip_rect, 2, palette.world, Stroke::new(1.0, palette.line), StrokeKind::Outside);
    if let Some(player) = player {
        player.paint(ui, clip_rect, &preset.rule);
    }
    let corner = clip_rect.right_top() + vec2(10.0, 0.0);
    let width = rect.right() - clip_rect.right() - 18.0;
    let name_colour = if is_current { palette.accent } else { palette.text };
    ui.painter().galley(
        corner,
        clipped_text(ui, preset.name.clone(), 14.0, name_colour, width - 28.0, 1),
        name_colour,
    );
    let description = clipped_text(ui, translate(ui, &preset.line()), 12.0, palette.weak, width, 3);
    ui.painter().galley(corner + vec2(0.0, 23.0), description, palette.weak);
    probe::note(ui, preset.line().key(), rect.intersect(ui.clip_rect()));
    if is_pointed {
        let button_rect = Rect::from_min_size(pos2(rect.right() - 38.0, rect.top() + 2.0), Vec2::splat(26.0));
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(button_rect));
        if Button::icon(icons::SOUP, msg!("rules-with-soup")).min_size(26.0, 26.0).clicked(&mut ui) {
            return Some(RuleChoice::WithSoup(preset));
        }
    }
    response.on_hover_text(rule.to_string()).clicked().then_some(RuleChoice::Rule(rule))
}

impl ClipPlayer {
    fn paint(&mut self, ui: &Ui, clip_rect: Rect, rule: &Rule) {
        // The clip is a list of frames, each with the state of every cell.
        let frame_index = (ui.input(|input| input.time) * FRAMES_PER_SECOND) as usize % self.clip.0.len();
        let image = || {
            let palette = palette(ui);
            let size = [Clip::SIZE.width as usize, Clip::SIZE.height as usize];
            ColorImage::new(
                size,
                self.clip.0[frame_index].iter().map(|state| state_colour(palette, rule, *state)).collect(),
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

//! A *swatch* shows a state as its cells look: in its colour, or as its icon.

use egui::{
    Color32, ColorImage, Id, Rect, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, pos2,
};

use crate::life::render::theme_colours::state_colour;
use crate::life::world::{Icons, Rule};
use crate::shared::ui::widgets;

/// The share of a swatch's side that lies between its edge and its icon.
const ICON_MARGIN: f32 = 0.1;

/// The icons of a rule at one size, which egui's memory keeps from frame to frame.
#[derive(Clone)]
struct IconTexture {
    rule: Rule,
    is_dark: bool,
    texture: TextureHandle,
}

/// Paints the swatch of `state` in the square `rect`.
pub fn paint(ui: &Ui, rect: Rect, rule: &Rule, state: u8, shows_icons: bool) {
    let palette = widgets::palette(ui);
    let colour = state_colour(palette, rule, state);
    let icons = rule.icons().filter(|_| shows_icons && state > 0);
    let fill = if icons.is_some() { palette.world } else { colour };
    let outline = Stroke::new(1.0, palette.weak.gamma_multiply(0.3));
    ui.painter().rect(rect, rect.width() / 5.0, fill, outline, StrokeKind::Inside);
    let Some(icons) = icons else { return };

    // The icon covers whole pixels of the screen, which keeps it sharp.
    let scale = ui.pixels_per_point();
    let side_px = (rect.width() * (1.0 - 2.0 * ICON_MARGIN) * scale).round().max(1.0);
    let corner = (rect.center() * scale - Vec2::splat(side_px / 2.0)).round();
    let [col, row] = icons.place_in_atlas(state);
    let place = Rect::from_min_size(pos2(col as f32, row as f32), Vec2::ONE) / icons.atlas_columns() as f32;
    ui.painter().image(
        icon_texture(ui, rule, icons, side_px as usize).id(),
        Rect::from_min_size(corner, Vec2::splat(side_px)) / scale,
        place,
        if icons.are_masks() { colour } else { Color32::WHITE },
    );
}

fn icon_texture(ui: &Ui, rule: &Rule, icons: &Icons, side_px: usize) -> TextureHandle {
    let id = Id::unique(("state-icons", side_px));
    let is_dark = widgets::palette(ui).dark;
    let kept = ui.data(|data| data.get_temp::<IconTexture>(id));
    if let Some(kept) = kept.filter(|kept| kept.rule == *rule && kept.is_dark == is_dark) {
        return kept.texture;
    }
    let pixels = icons.atlas(side_px, side_px, is_dark);
    let image =
        ColorImage::from_rgba_premultiplied([icons.atlas_columns() * side_px; 2], pixels.as_flattened());
    let texture = ui.ctx().load_texture("state-icons", image, TextureOptions::NEAREST);
    let kept = IconTexture { rule: rule.clone(), is_dark, texture: texture.clone() };
    ui.data_mut(|data| data.insert_temp(id, kept));
    texture
}

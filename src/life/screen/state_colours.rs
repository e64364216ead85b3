//! The colours of cell states in panels and previews.

use egui::Color32;

use crate::life::world::{Rule, StateColour};
use crate::shared::ui::theme::Palette;

/// Returns the colour that the theme gives to `state` under `rule`. The gradient must match `state_colour` in
/// `life_colour.wgsl`, which colours the world itself.
pub fn state_colour(palette: &Palette, rule: &Rule, state: u8) -> Color32 {
    let [young, grown, old] = palette.cells;
    match rule.colour_of(state) {
        StateColour::Background => palette.world,
        StateColour::Live => grown,
        StateColour::Fading(share) => {
            let faint = palette.trail.lerp_to_gamma(old, 0.15);
            let faded = palette.trail.lerp_to_gamma(palette.world, 0.3);
            let stops = [young, grown, old, faint, faded];
            let place = 4.0 * share;
            stops[place as usize].lerp_to_gamma(stops[place as usize + 1], place.fract())
        }
    }
}

//! The colours of cell states in panels and previews.

use egui::Color32;

use crate::life::world::{Rule, StateColour};
use crate::shared::ui::theme::{Palette, rgb};

/// Returns the colour that the theme gives to `state` under `rule`. The gradient must match `state_colour` in
/// `life_colour.wgsl`, which colours the world itself.
pub fn state_colour(palette: &Palette, rule: &Rule, state: u8) -> Color32 {
    let [young, grown, old] = palette.cells;
    match rule.colour_of(state) {
        StateColour::Background => palette.world,
        StateColour::Live => grown,
        StateColour::Unmarked => palette.unmarked,
        StateColour::Envelope => palette.envelope,
        StateColour::Own { on_dark, on_light } => rgb(if palette.dark { on_dark } else { on_light }),
        StateColour::Fading(fraction) => {
            let faint = palette.trail.lerp_to_gamma(old, 0.15);
            let faded = palette.trail.lerp_to_gamma(palette.world, 0.3);
            let stops = [young, grown, old, faint, faded];
            // The fraction is below 1, so the position lies in one of the four intervals between the stops.
            let position = 4.0 * fraction;
            stops[position as usize].lerp_to_gamma(stops[position as usize + 1], position.fract())
        }
    }
}

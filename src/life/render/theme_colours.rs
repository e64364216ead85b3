//! The colours of cells and their states in a theme, for the world itself and for panels and previews.

use ecolor::Color32;
use glam::Vec4;

use crate::life::render::cells::{Colours, PALETTE_SIZE};
use crate::life::world::{PictureKind, Rule, StateColour};
use crate::shared::themes::{Palette, rgb};

pub fn to_rgba(colour: Color32) -> Vec4 {
    colour.to_normalized_gamma_f32().into()
}

pub fn colours(palette: &Palette) -> Colours {
    Colours {
        empty: to_rgba(palette.world),
        grid: to_rgba(palette.line),
        cells: palette.cells.map(to_rgba),
        trail: to_rgba(palette.trail),
    }
}

/// Returns the colour that the theme gives to `state` under `rule`.
pub fn state_colour(palette: &Palette, rule: &Rule, state: u8) -> Color32 {
    in_theme(palette, rule.colour_of(state))
}

/// Returns the red, green and blue of each state of `rule`.
pub fn state_colours(palette: &Palette, rule: &Rule) -> Vec<[u8; 3]> {
    let colours = (0..rule.states()).map(|state| state_colour(palette, rule, state as u8));
    colours.map(|colour| [colour.r(), colour.g(), colour.b()]).collect()
}

/// Returns the colours from which the renderer draws a world under `rule`. See `Colouring::palette`.
pub fn world_palette(palette: &Palette, rule: &Rule) -> Vec<[u8; 3]> {
    let colours: Vec<_> = match PictureKind::of(rule, 0) {
        PictureKind::Density if !rule.has_file_colours() => Vec::new(),
        PictureKind::MeanAge { .. } => {
            (0..PALETTE_SIZE).map(|index| StateColour::Fading(index as f32 / PALETTE_SIZE as f32)).collect()
        }
        _ => (0..rule.states()).map(|state| rule.colour_of(state as u8)).collect(),
    };
    let channels = |colour: Color32| [colour.r(), colour.g(), colour.b()];
    colours.into_iter().map(|colour| channels(in_theme(palette, colour))).collect()
}

fn in_theme(palette: &Palette, colour: StateColour) -> Color32 {
    let [young, grown, old] = palette.cells;
    match colour {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::world::reference::{rule, still_rule};
    use crate::shared::themes::Theme;

    /// Returns the distance between two colours in sRGB, whose channels go up to 255.
    fn distance(one: Color32, other: Color32) -> f32 {
        let [one, other] = [one, other].map(|colour| glam::Vec4::from(colour.to_array().map(f32::from)));
        one.distance(other)
    }

    #[test]
    fn every_state_can_be_told_from_every_other_in_every_theme() {
        for theme in Theme::ALL {
            for rule in ["LifeHistory", "LifeSuper", "LifeInvestigator"].map(rule) {
                let colour = |state: u16| state_colour(theme.palette(), &rule, state as u8);
                for one in 0..rule.states() {
                    for other in 0..one {
                        assert!(
                            distance(colour(one), colour(other)) > 32.0,
                            "{theme:?} {rule}: {one} and {other}"
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn no_colour_of_a_rule_file_vanishes_in_any_theme() {
        let channels =
            |index: u32| [index % 6, index / 6 % 6, index / 36].map(|step| (51 * step).to_string());
        let lines: String =
            (0..216).map(|index| format!("{} {}\n", index + 1, channels(index).join(" "))).collect();
        for ground in ["0 0 0", "48 48 48", "255 255 255"] {
            let rule = still_rule(217, "vonNeumann", &format!("@COLORS\n0 {ground}\n{lines}"));
            for palette in Theme::ALL.map(Theme::palette) {
                for state in 1..=216 {
                    let colour = state_colour(palette, &rule, state);
                    assert!(distance(colour, palette.world) > 28.0, "{colour:?} on {:?}", palette.world);
                }
            }
        }
    }

    #[test]
    fn history_is_green_blue_and_red_in_every_theme_and_its_envelope_recedes() {
        for palette in Theme::ALL.map(Theme::palette) {
            let [alive, envelope, marked] =
                [1, 2, 4].map(|state| state_colour(palette, &rule("LifeHistory"), state));
            let strongest = |colour: Color32| (0..3).max_by_key(|channel| colour[*channel]);
            assert_eq!([alive, envelope, marked].map(strongest), [1, 2, 0].map(Some));
            assert!(distance(alive, palette.world) > 2.0 * distance(envelope, palette.world));
        }
    }
}

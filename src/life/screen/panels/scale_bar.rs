//! The scale bar, a ruler in a corner of the canvas.

use egui::{Align2, FontId, Rect, Stroke, Ui, pos2, vec2};

use crate::life::screen::formatting;
use crate::shared::text::{Message, msg};
use crate::shared::ui::{probe, widgets};

/// The greatest length of the ruler, in points. Rounding may shorten it to two fifths of this.
const LONGEST: f32 = 100.0;
const PADDING: f32 = 8.0;
const HEIGHT: f32 = 30.0;
pub const WIDTH: f32 = LONGEST + 2.0 * PADDING;

/// Paints the ruler straight onto the canvas, so that it never takes the pointer from the brush. `zoom` is in
/// points per cell.
pub fn show(ui: &Ui, area: Rect, corner: Align2, zoom: f64) {
    let palette = widgets::palette(ui);
    let painter = ui.painter();
    let (digit, exponent) = round_length(f64::from(LONGEST) / zoom);
    let length = (f64::from(digit) * 10f64.powi(exponent as i32) * zoom) as f32;
    let galley = painter.layout_no_wrap(
        widgets::translate(ui, &label(digit, exponent)),
        FontId::proportional(12.0),
        palette.weak,
    );
    let background =
        corner.align_size_within_rect(vec2(length.max(galley.size().x) + 2.0 * PADDING, HEIGHT), area);
    painter.rect_filled(background, 8, palette.world.gamma_multiply(0.94));
    let left = (background.left() + PADDING).round() + 0.5;
    let base = (background.bottom() - 6.0).round() + 0.5;
    let right = left + length.round();
    let ruler = vec![pos2(left, base - 4.0), pos2(left, base), pos2(right, base), pos2(right, base - 4.0)];
    painter.line(ruler, Stroke::new(1.0, palette.weak));
    painter.galley(pos2(left, background.top() + 3.0), galley, palette.weak);
    probe::note(ui, "scale-bar", background);
}

/// Returns the digit and the exponent of the greatest length up to `max_cells` cells that is 1, 2 or 5 times a
/// power of ten.
fn round_length(max_cells: f64) -> (u32, u32) {
    let exponent = max_cells.log10().floor().max(0.0) as u32;
    let fits = |digit: &u32| f64::from(*digit) * 10f64.powi(exponent as i32) <= max_cells;
    ([5, 2].into_iter().find(fits).unwrap_or(1), exponent)
}

fn label(digit: u32, exponent: u32) -> Message {
    match (digit, exponent) {
        (_, 0..=6) => msg!("life-scale", count = digit * 10u32.pow(exponent)),
        (1, _) => msg!("life-scale", count = formatting::power_of_ten(exponent as usize)),
        _ => msg!("life-scale", count = format!("{digit} × {}", formatting::power_of_ten(exponent as usize))),
    }
}

#[test]
fn the_ruler_has_a_round_length() {
    let text = |max_cells| {
        let (digit, exponent) = round_length(max_cells);
        label(digit, exponent).to_string()
    };
    assert_eq!(
        [1.04, 49.0, 5000.0, 1.9e9, 3e18].map(text),
        ["1 cell", "20 cells", "5,000 cells", "10⁹ cells", "2 × 10¹⁸ cells"]
    );
}

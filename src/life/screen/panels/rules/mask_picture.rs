//! The picture of a neighbourhood. It is made pixel by pixel, so its cost does not depend on the range.

use std::sync::Arc;

use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2};

use crate::life::world::{Grid, Mask, Shape};
use crate::shared::ui::widgets::palette;

/// The distance between rows of hexagons or triangles, whose width is 1.
const ROW_PITCH: f32 = 0.866;
/// A named shape of a greater range is drawn at this one. It looks the same, but keeps its thin lines.
const GREATEST_DRAWN_RANGE: u32 = 40;
/// The texture has two texels for each pixel, in both directions, which smooths the edges.
const TEXELS_PER_PIXEL: f32 = 2.0;
/// Cells that are at least so many texels wide have gaps between them.
const LEAST_WIDTH_WITH_GAPS: f32 = 9.0;

/// A texture, which is kept until what it shows changes.
#[derive(Default)]
pub struct MaskPicture(Option<(Subject, TextureHandle)>);

#[derive(PartialEq)]
struct Subject {
    mask: Arc<Mask>,
    /// The side of the picture in texels.
    side: usize,
    /// The colours of positive weights, of negative ones, and of the cell itself.
    inks: [Color32; 3],
}

impl MaskPicture {
    /// Paints the largest square picture that fits in `rect`, with the neighbours in `ink`.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, mask: &Arc<Mask>, ink: Color32) {
        let rect = Rect::from_center_size(rect.center(), Vec2::splat(rect.size().min_elem()));
        let side = (rect.width() * ui.pixels_per_point() * TEXELS_PER_PIXEL) as usize;
        let subject = Subject { mask: mask.clone(), side, inks: [ink, palette(ui).danger, palette(ui).text] };
        self.0.take_if(|(shown, _)| *shown != subject);
        let (_, texture) = self.0.get_or_insert_with(|| {
            let texture = ui.ctx().load_texture("mask", subject.image(), TextureOptions::LINEAR);
            (subject, texture)
        });
        ui.painter().image(
            texture.id(),
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
}

impl Subject {
    fn image(&self) -> ColorImage {
        let Self { ref mask, side, inks: [positive, negative, middle] } = *self;
        let is_named = Shape::NAMED.contains(&mask.shape());
        let is_reduced = is_named && mask.range() as u32 > GREATEST_DRAWN_RANGE;
        let reduced = is_reduced.then(|| Mask::named(mask.shape(), GREATEST_DRAWN_RANGE).ok()).flatten();
        let mask = reduced.as_ref().unwrap_or(mask);
        // The square of a custom mask is slanted on hexagons, and so half as wide again.
        let widths_per_range = if mask.grid() == Grid::Hexagons && !is_named { 3 } else { 2 };
        let cell_width = side as f32 / (widths_per_range * mask.range() + 1) as f32;
        let gap = if cell_width < LEAST_WIDTH_WITH_GAPS { 0.0 } else { (cell_width / 10.0).max(1.5) };
        let cell_under = |texel: usize| {
            let point =
                vec2((texel % side) as f32, (texel / side) as f32) - Vec2::splat((side - 1) as f32 / 2.0);
            let corner = |x: f32, y: f32| cell_at(mask.grid(), (point + vec2(x, y) * gap) / cell_width);
            let cell = corner(0.0, 0.5);
            (cell == corner(-0.5, -0.5) && cell == corner(0.5, -0.5)).then_some(cell)
        };
        let cells: Vec<_> = (0..side * side).map(cell_under).collect();
        let heaviest =
            cells.iter().flatten().map(|[col, row]| mask.weight(*col, *row).abs()).fold(1, i32::max);
        let colour = |cell: Option<[i32; 2]>| match cell {
            None => Color32::TRANSPARENT,
            Some([0, 0]) => middle,
            Some([col, row]) => match mask.weight(col, row) {
                0 => Color32::TRANSPARENT,
                weight => {
                    let ink = if weight > 0 { positive } else { negative };
                    ink.gamma_multiply(0.1 + 0.75 * weight.abs() as f32 / heaviest as f32)
                }
            },
        };
        ColorImage::new([side, side], cells.into_iter().map(colour).collect())
    }
}

/// Returns the column and the row of the cell at `point`, which is in cell widths from the middle of cell (0, 0).
fn cell_at(grid: Grid, point: Vec2) -> [i32; 2] {
    let rows_down = point.y / ROW_PITCH;
    let cell = match grid {
        Grid::Squares => point.round(),
        Grid::Hexagons => {
            // Each row lies half a cell left of the one above. The point belongs to the nearest middle.
            let [above, below] =
                [rows_down.floor(), rows_down.ceil()].map(|row| vec2((point.x + row / 2.0).round(), row));
            let distance = |cell: Vec2| (vec2(cell.x - cell.y / 2.0, cell.y * ROW_PITCH) - point).length_sq();
            if distance(above) < distance(below) { above } else { below }
        }
        Grid::Triangles => {
            // The columns are half a width apart. The triangles whose column and row have an even sum point down.
            let row = rows_down.round();
            let cols_across = 2.0 * point.x;
            let even = 2.0 * ((cols_across + row) / 2.0).round() - row;
            let offset = cols_across - even;
            vec2(if offset.abs() <= 0.5 - (rows_down - row) { even } else { even + offset.signum() }, row)
        }
    };
    [cell.x as i32, cell.y as i32]
}

#[test]
fn a_picture_has_the_area_of_its_shape_at_any_range() {
    let covered = |shape| {
        let mask = Arc::new(Mask::named(shape, shape.greatest_range()).unwrap());
        let image = Subject { mask, side: 200, inks: [Color32::WHITE; 3] }.image();
        image.pixels().iter().filter(|pixel| pixel.a() > 0).count() as f32 / 40_000.0
    };
    // A regular hexagon covers 0.65 of the square around it.
    for (shape, fraction) in [
        (Shape::Moore, 1.0),
        (Shape::Circular, 0.785),
        (Shape::Hexagonal, 0.65),
        (Shape::Triangular, 0.65),
        (Shape::Cross, 0.02),
    ] {
        assert!((covered(shape) - fraction).abs() < 0.01, "{shape:?} covers {}", covered(shape));
    }
}

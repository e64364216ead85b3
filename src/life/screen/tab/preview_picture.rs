//! Drawing the preview of a paste as an image.
//!
//! Paths are a faint wash. Over them, each cell of the future is a *mark*, whose shape tells it from a real cell and
//! from the other marks in any theme. From afar, the marks are plain dots.

use egui::{Color32, ColorImage, TextureOptions, Vec2, vec2};

use crate::life::document::Preview;
use crate::life::world::{CellPos, Cells, Rect};
use crate::shared::ui::theme::Palette;

/// Marks need this many pixels a side to have a shape.
const FEWEST_PIXELS_FOR_SHAPES: usize = 4;
/// A larger image would take too long to upload, so it gets fewer pixels for each cell.
const MOST_PIXELS: f64 = 1.1e6;

#[derive(Clone, Copy, PartialEq)]
pub enum PreviewMark {
    /// A cell that will be there because of the paste is a filled frame in the paste's colour.
    Caused,
    /// One that would have been there without the paste is a cross.
    Prevented,
    /// One that will be there anyway is a faint frame.
    Unaffected,
}

impl PreviewMark {
    /// Returns the mark as an image of `side` pixels a side.
    pub fn image(self, side: usize, palette: &Palette) -> ColorImage {
        let colour = match self {
            Self::Caused => palette.warning.gamma_multiply(0.8),
            Self::Prevented => palette.danger,
            Self::Unaffected => palette.weak.gamma_multiply(0.7),
        };
        let pixel = |index: usize| {
            let from_corner = vec2((index % side) as f32, (index / side) as f32) + Vec2::splat(0.5);
            let from_middle = (from_corner / side as f32 - Vec2::splat(0.5)).abs();
            if side < FEWEST_PIXELS_FOR_SHAPES {
                colour
            } else {
                colour.gamma_multiply(self.coverage(from_middle, side as f32))
            }
        };
        ColorImage::new([side; 2], (0..side * side).map(pixel).collect())
    }

    /// Returns how much of a pixel the mark covers, from 0 to 1. Distances are in cells, and a cell has `side` pixels.
    fn coverage(self, from_middle: Vec2, side: f32) -> f32 {
        let inside = |distance_outside: f32| (0.5 - distance_outside * side).clamp(0.0, 1.0);
        // This is the distance from the outline of a square with rounded corners, which is negative inside it.
        let from_frame = (from_middle - Vec2::splat(0.22)).max(Vec2::ZERO).length() - 0.13;
        let frame = inside(from_frame.abs() - 0.055);
        match self {
            Self::Caused => frame.max(0.35 * inside(from_frame)),
            Self::Unaffected => frame,
            Self::Prevented => {
                inside((from_middle.x - from_middle.y).abs() - 0.1).min(inside(from_middle.max_elem() - 0.36))
            }
        }
    }
}

/// Returns the pixels for each cell that suit a `zoom` in pixels per cell. There are few choices, so that zooming seldom
/// needs a new picture.
pub fn pixels_per_cell_for(zoom: f64) -> usize {
    match zoom {
        ..5.0 => 1,
        ..=8.0 => 8,
        ..=16.0 => 16,
        _ => 24,
    }
}

pub struct PreviewPicture {
    pub area: Rect,
    /// The part of the area that the image covers, outside which there is nothing to show.
    pub pictured: Rect,
    pub image: ColorImage,
    pub options: TextureOptions,
    pub caused: u64,
    pub prevented: u64,
}

impl PreviewPicture {
    /// Pictures the part `visible` of the preview's area.
    pub fn of(preview: &Preview, visible: Rect, most_pixels_per_cell: usize, palette: &Palette) -> Self {
        let Preview { area, caused, prevented, unaffected, caused_paths, paths } = preview;
        // Every other cell of the future lies on a path.
        let bounds =
            [paths, caused_paths, prevented].into_iter().filter_map(Cells::bounds).reduce(Rect::union);
        let bounds = bounds.and_then(|bounds| bounds.intersection(visible.moved(-area.col, -area.row)));
        let bounds = bounds.unwrap_or(CellPos::ORIGIN.rect());
        let affordable = (MOST_PIXELS / bounds.size.area() as f64).sqrt() as usize;
        let side = Some(most_pixels_per_cell.min(affordable))
            .filter(|side| *side >= FEWEST_PIXELS_FOR_SHAPES)
            .unwrap_or(1);
        let size = [bounds.size.width, bounds.size.height].map(|cells| cells as usize * side);
        let mut image = ColorImage::filled(size, Color32::TRANSPARENT);
        let wash = |colour: Color32, opacity| ColorImage::filled([side; 2], colour.gamma_multiply(opacity));
        for (cells, mark) in [
            (&paths.without(caused_paths), wash(palette.weak, 0.11)),
            (caused_paths, wash(palette.warning, 0.13)),
            (unaffected, PreviewMark::Unaffected.image(side, palette)),
            (prevented, PreviewMark::Prevented.image(side, palette)),
            (caused, PreviewMark::Caused.image(side, palette)),
        ] {
            for cell in cells.positions().filter(|cell| bounds.contains(*cell)) {
                let corner =
                    [cell.col - bounds.col, cell.row - bounds.row].map(|cells| cells as usize * side);
                lay_over(&mut image, &mark, corner);
            }
        }
        let options = match side {
            1 => TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST },
            _ => TextureOptions::LINEAR,
        };
        let pictured = bounds.moved(area.col, area.row);
        Self {
            area: *area,
            pictured,
            image,
            options,
            caused: caused.population(),
            prevented: prevented.population(),
        }
    }
}

/// Lays `mark` over `image`, with its top left at the pixel in the column `left` and the row `top`.
fn lay_over(image: &mut ColorImage, mark: &ColorImage, [left, top]: [usize; 2]) {
    let width = image.width();
    let pixels = image.pixels_mut();
    for (row, line) in (top..).zip(mark.pixels().chunks(mark.width())) {
        for (pixel, over) in pixels[row * width + left..].iter_mut().zip(line) {
            *pixel = if *pixel == Color32::TRANSPARENT { *over } else { pixel.blend(*over) };
        }
    }
}

#[test]
fn only_the_visible_part_is_pictured_but_all_is_counted() {
    use crate::life::world::Size;
    use crate::life::world::reference::drawn;
    let area = Rect { col: 100, row: -7, size: Size { width: 6, height: 1 } };
    let preview = Preview {
        area,
        caused: drawn("O.O..O"),
        prevented: drawn("....O."),
        unaffected: drawn("......"),
        caused_paths: drawn("O.O..O"),
        paths: drawn("OOO..O"),
    };
    let visible = Rect { col: 101, size: Size { width: 4, height: 1 }, ..area };
    let picture = PreviewPicture::of(&preview, visible, 1, crate::shared::ui::theme::Theme::Paper.palette());
    assert_eq!((picture.pictured, picture.caused, picture.prevented), (visible, 3, 1));
    let [path, caused, empty, prevented] = [0, 1, 2, 3].map(|index| picture.image.pixels()[index].a());
    assert!(empty == 0 && (1..60).contains(&path) && caused.min(prevented) > 200);
}

//! Laying out the labels, arrows and lines that are in view, as shapes to paint.
//!
//! Deciding whether one is in view takes a few multiplications. Only those that are get laid out, and only so many of
//! them as a frame has time for, from the middle of the view outwards.

use std::sync::Arc;

use egui::epaint::TextShape;
use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Pos2, Rect, Rgba, Shape, Stroke, Ui, emath::Rot2, vec2};
use glam::DVec2;

use super::geometry::{to_point, to_vector};
use super::projection::Projection;
use crate::life::pattern::viewer::{Alignment, Annotation, Appearance, Figure, Style};
use crate::shared::ui::theme::Palette;
use crate::shared::ui::widgets;

/// The most letters and points of lines that are laid out in a frame. Each annotation counts this much more.
const MOST_PARTS: usize = 20_000;
const PARTS_PER_ANNOTATION: usize = 16;
/// Smaller text cannot be read, and larger text is not enlarged further. These are in points.
const SMALLEST_FONT: f64 = 5.0;
const LARGEST_FONT: f64 = 128.0;
/// The barbs of an arrow's head make this angle with its shaft, in radians.
const BARB_ANGLE: f64 = 0.47;
/// A line with a point farther than this from the view, in points, is cut to the view before it is drawn.
const FARTHEST_UNCUT: f64 = 2e4;
/// The least contrast of a colour with the empty world, as the ratio of their luminances.
const LEAST_CONTRAST: f32 = 4.0;

/// An annotation that is in view.
pub struct Candidate<'a> {
    pub index: usize,
    pub annotation: &'a Arc<Annotation>,
    pub appearance: Appearance,
    /// The squared distance from the middle of the view, on the screen.
    distance: f64,
}

pub struct AnnotationLayout<'a> {
    ui: &'a Ui,
    canvas: Rect,
    projection: Projection,
    palette: &'a Palette,
    pub shapes: Vec<Shape>,
}

/// Returns `colour` as it is drawn: lighter or darker, if it would hardly show on the theme's empty world.
pub fn legible_colour(colour: [u8; 3], palette: &Palette) -> Color32 {
    let luminance = |colour: Color32| {
        let linear = Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    let ground = luminance(palette.world);
    let [red, green, blue] = colour;
    let extreme = if palette.dark { Color32::WHITE } else { Color32::BLACK };
    let mut mixes =
        (0..8).map(|step| Color32::from_rgb(red, green, blue).lerp_to_gamma(extreme, step as f32 / 10.0));
    let is_legible =
        |mix: &Color32| (luminance(*mix) / ground).max(ground / luminance(*mix)) >= LEAST_CONTRAST;
    mixes.find(is_legible).filter(|_| colour != Style::PLAIN_COLOUR).unwrap_or(palette.text)
}

impl<'ui> AnnotationLayout<'ui> {
    pub fn new(ui: &'ui Ui, canvas: Rect, projection: Projection) -> Self {
        Self { ui, canvas, projection, palette: widgets::palette(ui), shapes: Vec::new() }
    }

    /// Returns the annotations to draw, in order, with the labels in front.
    pub fn choose<'a>(&self, annotations: &'a [Arc<Annotation>]) -> Vec<Candidate<'a>> {
        let candidate = |(index, annotation): (usize, &'a Arc<Annotation>)| {
            let appearance = annotation.appearance(&self.projection.viewpoint)?;
            let first = self.projection.to_screen(annotation.points[0] + appearance.offset);
            // No letter is wider than the font is high, and none takes less than a byte.
            let reach = match annotation.text() {
                Some(_) if appearance.size < SMALLEST_FONT => return None,
                Some(text) => appearance.size.min(LARGEST_FONT) * (text.len() + 1) as f64,
                None => {
                    let offsets = annotation
                        .points
                        .iter()
                        .map(|point| (*point - annotation.points[0]).length_squared());
                    1.5 * offsets.fold(0.0, f64::max).sqrt() * self.projection.viewpoint.zoom
                        + appearance.size
                }
            };
            let from_middle = (first - to_vector(self.canvas.center())).abs();
            let is_near = from_middle.cmple(to_vector(self.canvas.size().to_pos2()) / 2.0 + reach).all();
            is_near.then(|| Candidate {
                index,
                annotation,
                appearance,
                distance: from_middle.length_squared(),
            })
        };
        let mut candidates: Vec<_> = annotations.iter().enumerate().filter_map(candidate).collect();
        let most = MOST_PARTS / PARTS_PER_ANNOTATION;
        if candidates.len() > most {
            candidates.select_nth_unstable_by(most, |one, other| one.distance.total_cmp(&other.distance));
            candidates.truncate(most);
        }
        candidates.sort_unstable_by(|one, other| one.distance.total_cmp(&other.distance));
        let mut parts = 0;
        candidates.retain(|Candidate { annotation, .. }| {
            parts += PARTS_PER_ANNOTATION + annotation.text().map_or(annotation.points.len(), str::len);
            parts <= MOST_PARTS
        });
        candidates.sort_unstable_by_key(|candidate| (candidate.annotation.text().is_some(), candidate.index));
        candidates
    }

    /// Adds the shapes of an annotation, and returns its outline: the points of a line, or the corners of a label.
    pub fn add(&mut self, annotation: &Annotation, appearance: Appearance) -> Vec<Pos2> {
        let style = &annotation.style;
        let first = self.projection.to_screen(annotation.points[0] + appearance.offset);
        let colour = legible_colour(style.colour, self.palette);
        if let Some(text) = annotation.text() {
            return self.add_label(text, to_point(first), style, appearance, colour);
        }
        let colour = colour.gamma_multiply(appearance.opacity as f32);
        let turn = DVec2::from_angle(style.angle.to_radians());
        let on_screen = |point: &DVec2| {
            first + turn.rotate(self.projection.offset_on_screen(*point - annotation.points[0]))
        };
        let points: Vec<_> = annotation.points.iter().map(on_screen).collect();
        let outline: Vec<_> = points.iter().copied().map(to_point).collect();
        let stroke = Stroke::new(appearance.size.clamp(1.0, 32.0) as f32, colour);
        match annotation.figure {
            Figure::Area if self.is_near(&points) && is_convex(&points) => {
                self.shapes.push(Shape::convex_polygon(outline.clone(), colour, Stroke::NONE));
            }
            Figure::Area => self.add_line(&[&points[..], &points[..1]].concat(), stroke),
            _ => self.add_line(&points, stroke),
        }
        if annotation.figure == Figure::Arrow && style.head > 0.0 {
            let barb =
                |angle| points[1] + DVec2::from_angle(angle).rotate(points[0] - points[1]) * style.head;
            self.add_line(&[barb(BARB_ANGLE), points[1], barb(-BARB_ANGLE)], stroke);
        }
        outline
    }

    /// Adds a label, with the middle of its first line at `place`, on a plate that dims the cells behind it.
    fn add_label(
        &mut self,
        text: &str,
        place: Pos2,
        style: &Style,
        appearance: Appearance,
        colour: Color32,
    ) -> Vec<Pos2> {
        // Each size of the font has to be rasterised, so there are only twelve to a doubling.
        let size = ((appearance.size.min(LARGEST_FONT).log2() * 12.0).round() / 12.0).exp2() as f32;
        let text = text.replace(|character: char| character.is_control() && character != '\n', " ");
        let mut job =
            LayoutJob::simple(text, FontId::proportional(size), Color32::PLACEHOLDER, f32::INFINITY);
        job.halign = match style.alignment {
            Alignment::Left => Align::LEFT,
            Alignment::Centre => Align::Center,
            Alignment::Right => Align::RIGHT,
        };
        let galley = self.ui.painter().layout_job(job);
        let line_height = galley.size().y / galley.rows.len().max(1) as f32;
        // In LifeViewer the lines are aligned with each other, and their block is centred in any case.
        let corner = vec2(-galley.rect.center().x, -line_height / 2.0);
        let plate = galley.rect.translate(corner).expand2(vec2(0.3, 0.1) * size);
        let angle = style.angle.to_radians() as f32;
        let turn = Rot2::from_angle(angle);
        let corners = [plate.left_top(), plate.right_top(), plate.right_bottom(), plate.left_bottom()];
        let outline = corners.map(|corner| place + turn * corner.to_vec2()).to_vec();
        let opacity = appearance.opacity as f32;
        let fill = self.palette.world.gamma_multiply(0.6 * opacity);
        self.shapes.push(if angle == 0.0 {
            Shape::rect_filled(plate.translate(place.to_vec2()), size / 4.0, fill)
        } else {
            Shape::convex_polygon(outline.clone(), fill, Stroke::NONE)
        });
        self.shapes.push(
            TextShape::new(place + turn * corner, galley, colour)
                .with_angle(angle)
                .with_opacity_factor(opacity)
                .into(),
        );
        outline
    }

    fn is_near(&self, points: &[DVec2]) -> bool {
        points.iter().all(|point| point.abs().max_element() <= FARTHEST_UNCUT)
    }

    fn add_line(&mut self, points: &[DVec2], stroke: Stroke) {
        if self.is_near(points) {
            return self.shapes.push(Shape::line(points.iter().copied().map(to_point).collect(), stroke));
        }
        // Distant points would exceed the rasteriser's precision.
        let parts = points.windows(2).filter_map(|ends| near_part(ends[0], ends[1]));
        self.shapes.extend(parts.map(|ends| Shape::line_segment(ends.map(to_point), stroke)));
    }

    pub fn mark_selected(&mut self, annotation: &Annotation, outline: &[Pos2]) {
        let stroke = Stroke::new(1.5, self.palette.accent);
        if annotation.text().is_some() {
            return self.shapes.push(Shape::closed_line(outline.to_vec(), stroke));
        }
        for point in outline.iter().filter(|point| self.canvas.contains(**point)) {
            self.shapes.extend([
                Shape::circle_filled(*point, 3.5, self.palette.world),
                Shape::circle_stroke(*point, 3.5, stroke),
            ]);
        }
    }
}

/// Returns the part of a segment that lies within [`FARTHEST_UNCUT`] of the screen's corner on both axes.
fn near_part(from: DVec2, to: DVec2) -> Option<[DVec2; 2]> {
    // These are the fractions of the way at which the segment crosses the two limits of each axis.
    let [one, other] = [-FARTHEST_UNCUT, FARTHEST_UNCUT].map(|limit| (limit - from) / (to - from));
    let enters = one.min(other).max_element().max(0.0);
    let leaves = one.max(other).min_element().min(1.0);
    (enters < leaves).then(|| [from.lerp(to, enters), from.lerp(to, leaves)])
}

fn is_convex(points: &[DVec2]) -> bool {
    let point = |index: usize| points[index % points.len()];
    let mut turns = (0..points.len())
        .map(|index| (point(index + 1) - point(index)).perp_dot(point(index + 2) - point(index + 1)));
    turns.clone().all(|turn| turn >= 0.0) || turns.all(|turn| turn <= 0.0)
}

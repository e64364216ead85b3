//! The graph of the population over the generations. It marks the stretches where only some generations were
//! counted.

use egui::{Align, Align2, FontId, Layout, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::controls::ActionControls;
use crate::life::document::{GraphPoint, PopulationSample};
use crate::life::screen::actions::{DialogKind, TimeAction, ViewAction};
use crate::life::screen::formatting;
use crate::life::screen::tab::Tab;
use crate::life::world::Count;
use crate::shared::text::msg;
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

const SIZE: egui::Vec2 = vec2(250.0, 104.0);
/// The radius of a sample's dot, in points.
const DOT_RADIUS: f32 = 1.1;
/// The least distance between two dots, in points.
const DOT_SPACING: f32 = 4.0;

pub fn show(ui: &mut Ui, tab: &Tab, controls: &mut ActionControls) {
    ui.set_width(SIZE.x);
    ui.allocate_ui_with_layout(vec2(SIZE.x, 26.0), Layout::right_to_left(Align::Center), |ui| {
        let close = Button::icon(icons::CLOSE, msg!("window-close")).min_size(26.0, 26.0);
        controls.custom(ui, close, ViewAction::ToggleGraph);
        controls
            .styled(ui, icons::EXPORT, DialogKind::ExportPopulations, |button| button.min_size(26.0, 26.0));
        controls.styled(ui, icons::SETTLE, TimeAction::Settle, |button| button.min_size(26.0, 26.0));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add_space(7.0);
            widgets::label(ui, &msg!("life-population"));
        });
    });
    let (rect, response) = ui.allocate_exact_size(SIZE, Sense::hover());
    probe::note(ui, "graph", rect);
    let plot = Rect::from_min_max(rect.min + vec2(7.0, 16.0), rect.max - vec2(7.0, 18.0));
    let points = tab.document.population_graph(plot.width() as usize);
    let samples = || points.iter().map(|point| &point.tally);
    let Some(first) = samples().next() else { return };
    let last = samples().next_back().unwrap_or(first);
    let highest = samples().map(|sample| &sample.population).max().unwrap_or(&last.population);
    let span = last.generation.saturating_sub(&first.generation).to_f64().max(1.0);
    let position_of = |sample: &PopulationSample| {
        let along = sample.generation.saturating_sub(&first.generation).to_f64() / span;
        plot.lerp_inside(vec2(
            along as f32,
            1.0 - (sample.population.to_f64() / highest.to_f64().max(1.0)) as f32,
        ))
    };
    paint_curve(ui, plot, &points, position_of);

    let palette = widgets::palette(ui);
    let language = widgets::language(ui);
    let label = |at, anchor, text: String| {
        ui.painter().text(at, anchor, text, FontId::proportional(11.0), palette.weak)
    };
    let short = |count: &Count| formatting::short_count(count, language);
    label(plot.left_bottom() + vec2(0.0, 3.0), Align2::LEFT_TOP, short(&first.generation));
    label(plot.right_bottom() + vec2(0.0, 3.0), Align2::RIGHT_TOP, short(&last.generation));
    let has_gaps = points.iter().any(|point| point.follows_gap);
    let peak_label = if has_gaps { msg!("graph-highest-sample") } else { msg!("graph-peak") };
    let peak_label = peak_label.with("population", short(highest));
    let peak_rect =
        label(plot.left_top() - vec2(0.0, 2.0), Align2::LEFT_BOTTOM, widgets::translate(ui, &peak_label));
    probe::note(ui, peak_label.key(), peak_rect);
    if has_gaps {
        paint_dot_legend(ui, plot.with_min_x(peak_rect.right()));
    }

    let pointed = response
        .hover_pos()
        .and_then(|pointer| points.iter().find(|point| position_of(&point.tally).x >= pointer.x));
    ui.painter().circle_filled(position_of(pointed.map_or(last, |point| &point.tally)), 3.0, palette.text);
    if let Some(GraphPoint { tally: PopulationSample { generation, population }, follows_gap }) = pointed {
        let [generation, population] = [generation, population].map(|count| language.grouped(count));
        let text = widgets::translate(
            ui,
            &msg!("life-graph-point", generation = generation, population = population),
        );
        response.on_hover_ui_at_pointer(|ui| {
            widgets::long_text(ui, text);
            if *follows_gap {
                widgets::weak(ui, &msg!("graph-gap"));
            }
        });
    }
}

/// Paints a line over a fading area where every generation is known, and dots elsewhere.
fn paint_curve(ui: &Ui, plot: Rect, points: &[GraphPoint], position_of: impl Fn(&PopulationSample) -> Pos2) {
    let palette = widgets::palette(ui);
    let painter = ui.painter();
    for y in [plot.top(), plot.bottom()] {
        painter.hline(plot.x_range(), y, Stroke::new(1.0, palette.line));
    }
    let mut area = egui::Mesh::default();
    let mut lines = Vec::new();
    let mut last_dot = Pos2::ZERO;
    for pair in points.windows(2) {
        let ends = [position_of(&pair[0].tally), position_of(&pair[1].tally)];
        if pair[1].follows_gap {
            lines.push(Shape::line_segment(ends, (1.0, palette.accent.gamma_multiply(0.2))));
            if ends[1].distance(last_dot) >= DOT_SPACING {
                lines.push(Shape::circle_filled(ends[1], DOT_RADIUS, palette.accent));
                last_dot = ends[1];
            }
            continue;
        }
        lines.push(Shape::line_segment(ends, (1.3, palette.accent)));
        // The area under the segment is a quadrilateral of two triangles.
        let first = area.vertices.len() as u32;
        for end in ends {
            area.colored_vertex(
                end,
                palette.accent.gamma_multiply(0.3 * (plot.bottom() - end.y) / plot.height()),
            );
            area.colored_vertex(pos2(end.x, plot.bottom()), egui::Color32::TRANSPARENT);
        }
        area.add_triangle(first, first + 1, first + 2);
        area.add_triangle(first + 1, first + 2, first + 3);
    }
    painter.add(area);
    painter.extend(lines);
}

/// Paints the legend of the dots above the right end of `room`, if it fits.
fn paint_dot_legend(ui: &Ui, room: Rect) {
    let palette = widgets::palette(ui);
    let painter = ui.painter();
    let text = widgets::translate(ui, &msg!("graph-sampled"));
    let galley = painter.layout_no_wrap(text, FontId::proportional(11.0), palette.weak);
    let rect = Align2::RIGHT_BOTTOM.anchor_size(room.right_top() - vec2(0.0, 2.0), galley.size());
    if rect.left() - 5.0 * DOT_SPACING >= room.left() {
        for dot in [1.0, 2.0, 3.0] {
            painter.circle_filled(
                rect.left_center() - vec2(dot * DOT_SPACING + 1.0, 0.0),
                DOT_RADIUS,
                palette.accent,
            );
        }
        painter.galley(rect.min, galley, palette.weak);
    }
}

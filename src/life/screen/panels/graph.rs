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
    let tallies = || points.iter().map(|point| &point.tally);
    let Some(first) = tallies().next() else { return };
    let last = tallies().next_back().unwrap_or(first);
    let highest = tallies().map(|tally| &tally.population).max().unwrap_or(&last.population);
    let span = last.generation.saturating_sub(&first.generation).to_f64().max(1.0);
    let place = |tally: &PopulationSample| {
        let along = tally.generation.saturating_sub(&first.generation).to_f64() / span;
        plot.lerp_inside(vec2(
            along as f32,
            1.0 - (tally.population.to_f64() / highest.to_f64().max(1.0)) as f32,
        ))
    };
    curve(ui, plot, &points, place);

    let palette = widgets::palette(ui);
    let language = widgets::language(ui);
    let label = |at, anchor, text: String| {
        ui.painter().text(at, anchor, text, FontId::proportional(11.0), palette.weak)
    };
    let short = |count: &Count| formatting::short_count(count, language);
    label(plot.left_bottom() + vec2(0.0, 3.0), Align2::LEFT_TOP, short(&first.generation));
    label(plot.right_bottom() + vec2(0.0, 3.0), Align2::RIGHT_TOP, short(&last.generation));
    let is_sampled = points.iter().any(|point| point.follows_gap);
    let top = if is_sampled { msg!("graph-highest-sample") } else { msg!("graph-peak") };
    let top = top.with("population", short(highest));
    let top_rect = label(plot.left_top() - vec2(0.0, 2.0), Align2::LEFT_BOTTOM, widgets::translate(ui, &top));
    probe::note(ui, top.key(), top_rect);
    if is_sampled {
        key_to_samples(ui, plot.with_min_x(top_rect.right()));
    }

    let pointed = response
        .hover_pos()
        .and_then(|pointer| points.iter().find(|point| place(&point.tally).x >= pointer.x));
    ui.painter().circle_filled(place(pointed.map_or(last, |point| &point.tally)), 3.0, palette.text);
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
fn curve(ui: &Ui, plot: Rect, points: &[GraphPoint], place: impl Fn(&PopulationSample) -> Pos2) {
    let palette = widgets::palette(ui);
    let painter = ui.painter();
    for y in [plot.top(), plot.bottom()] {
        painter.hline(plot.x_range(), y, Stroke::new(1.0, palette.line));
    }
    let mut area = egui::Mesh::default();
    let mut lines = Vec::new();
    let mut last_dot = Pos2::ZERO;
    for pair in points.windows(2) {
        let ends = [place(&pair[0].tally), place(&pair[1].tally)];
        if pair[1].follows_gap {
            lines.push(Shape::line_segment(ends, (1.0, palette.accent.gamma_multiply(0.2))));
            if ends[1].distance(last_dot) >= DOT_SPACING {
                lines.push(Shape::circle_filled(ends[1], DOT_RADIUS, palette.accent));
                last_dot = ends[1];
            }
            continue;
        }
        lines.push(Shape::line_segment(ends, (1.3, palette.accent)));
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

/// Paints the key to the dots above the right end of `room`, if it fits.
fn key_to_samples(ui: &Ui, room: Rect) {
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

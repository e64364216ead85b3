//! The population over the generations.

use egui::{Align, Align2, FontId, Layout, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::Controls;
use crate::app::life::LifeScreen;
use crate::app::life::actions::{Question, ViewAction};
use crate::app::life::wording;
use crate::app::widgets::{self, Button};
use crate::app::{icons, probe};
use crate::document::Tally;
use crate::life::Count;
use crate::text::msg;

const SIZE: egui::Vec2 = vec2(250.0, 104.0);

pub fn show(ui: &mut Ui, screen: &LifeScreen, controls: &mut Controls) {
    ui.set_width(SIZE.x);
    ui.allocate_ui_with_layout(vec2(SIZE.x, 26.0), Layout::right_to_left(Align::Center), |ui| {
        let close = Button::icon(icons::CLOSE, msg!("window-close")).min_size(26.0, 26.0);
        controls.custom(ui, close, ViewAction::ToggleGraph);
        controls.styled(ui, icons::EXPORT, Question::ExportPopulations, |button| button.min_size(26.0, 26.0));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add_space(7.0);
            widgets::label(ui, &msg!("life-population"));
        });
    });
    let (rect, response) = ui.allocate_exact_size(SIZE, Sense::hover());
    probe::note(ui, "graph", rect);
    let plot = Rect::from_min_max(rect.min + vec2(7.0, 16.0), rect.max - vec2(7.0, 18.0));
    let counts = thinned(screen.worker.population_log().tallies(), plot.width() as usize);
    let (Some(first), Some(last)) = (counts.first(), counts.last()) else { return };
    let peak = counts.iter().map(|count| count.population.clone()).fold(1.into(), Count::max);
    let span = last.generation.saturating_sub(&first.generation).to_f64().max(1.0);
    let place = |count: &Tally| {
        let along = count.generation.saturating_sub(&first.generation).to_f64() / span;
        plot.lerp_inside(vec2(along as f32, 1.0 - (count.population.to_f64() / peak.to_f64()) as f32))
    };
    curve(ui, plot, counts.iter().map(place).collect());

    let (palette, language) = (widgets::palette(ui), widgets::language(ui));
    let label = |at, anchor, number: &Count| {
        ui.painter().text(
            at,
            anchor,
            wording::short_count(number, language),
            FontId::proportional(11.0),
            palette.weak,
        );
    };
    label(plot.left_top() - vec2(0.0, 2.0), Align2::LEFT_BOTTOM, &peak);
    label(plot.left_bottom() + vec2(0.0, 3.0), Align2::LEFT_TOP, &first.generation);
    label(plot.right_bottom() + vec2(0.0, 3.0), Align2::RIGHT_TOP, &last.generation);
    let pointed =
        response.hover_pos().and_then(|pointer| counts.iter().find(|count| place(count).x >= pointer.x));
    ui.painter().circle_filled(place(pointed.unwrap_or(last)), 3.0, palette.text);
    if let Some(Tally { generation, population }) = pointed {
        let [generation, population] = [generation, population].map(|count| language.grouped(count));
        let text =
            widgets::word(ui, &msg!("life-graph-point", generation = generation, population = population));
        response.on_hover_ui_at_pointer(|ui| widgets::long_text(ui, text));
    }
}

/// About one count for each of `columns`, evenly spaced in generations, with both ends.
fn thinned(counts: &[Tally], columns: usize) -> Vec<Tally> {
    let (Some(first), Some(last)) = (counts.first(), counts.last()) else { return Vec::new() };
    let span = last.generation.saturating_sub(&first.generation);
    let index_at = |column| {
        let generation = &first.generation + &span.share(column as f64 / columns as f64);
        counts.partition_point(|count| count.generation < generation)
    };
    let mut kept: Vec<_> = (0..=columns).map(index_at).collect();
    kept.dedup();
    kept.into_iter().map(|index| counts[index].clone()).collect()
}

/// A line over an area that fades towards the axis.
fn curve(ui: &Ui, plot: Rect, points: Vec<Pos2>) {
    let palette = widgets::palette(ui);
    let mut area = egui::Mesh::default();
    for (index, point) in (0..).zip(&points) {
        area.colored_vertex(
            *point,
            palette.accent.gamma_multiply(0.3 * (plot.bottom() - point.y) / plot.height()),
        );
        area.colored_vertex(pos2(point.x, plot.bottom()), egui::Color32::TRANSPARENT);
        if index > 0 {
            area.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            area.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    for y in [plot.top(), plot.bottom()] {
        ui.painter().hline(plot.x_range(), y, Stroke::new(1.0, palette.line));
    }
    ui.painter().add(area);
    ui.painter().line(points, Stroke::new(1.3, palette.accent));
}

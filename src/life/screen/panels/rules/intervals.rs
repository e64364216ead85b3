//! The sliders for the counts of birth or of survival under Larger than Life. Each interval has one, with two knobs.

use std::ops::RangeInclusive;

use egui::{Align, DragValue, Key, Layout, Rect, Sense, Ui, pos2, vec2};

use crate::life::world::CountSet;
use crate::shared::text::{Message, msg};
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

/// Further intervals can be edited only in the rule's text.
const MOST_SLIDERS: usize = 8;
/// A press within so many points of a knob takes hold of it without moving it.
const GRIP: f32 = 9.0;

/// Returns the counts if they were changed. They can be moved within `limits`.
pub fn show(
    ui: &mut Ui,
    label: &Message,
    counts: &CountSet,
    limits: RangeInclusive<i64>,
) -> Option<CountSet> {
    let old = counts.intervals();
    let mut intervals = old.to_vec();
    let mut removed = None;
    widgets::row(ui, |ui| {
        widgets::label(ui, label);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let spare = spare_interval(counts, &limits).filter(|_| old.len() < MOST_SLIDERS);
            if Button::icon(icons::PLUS, msg!("range-editor-add")).enabled(spare.is_some()).clicked(ui) {
                intervals.extend(spare);
            }
        });
    });
    for (index, interval) in old.iter().enumerate().take(MOST_SLIDERS) {
        // An interval stops short of its neighbours, or they would merge under the pointer.
        let least = index.checked_sub(1).map_or(*limits.start(), |before| old[before].end() + 2);
        let most = old.get(index + 1).map_or(*limits.end(), |after| after.start() - 2);
        let mut ends = [*interval.start(), *interval.end()];
        let rooms = [least.min(ends[0])..=ends[1], ends[0]..=most];
        let name = format!("{}-{index}", label.key());
        ui.horizontal(|ui| {
            let digits = limits.end().to_string().len() as f32;
            let number_size = vec2(14.0 + 8.0 * digits, 24.0);
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().interact_size = number_size;
            let number = |ui: &mut Ui, count: &mut i64, room: &RangeInclusive<i64>| {
                ui.add_sized(
                    number_size,
                    DragValue::new(count).range(room.clone()).update_while_editing(false),
                );
            };
            number(ui, &mut ends[0], &rooms[0]);
            let width = ui.available_width() - number_size.x - 24.0 - 2.0 * ui.spacing().item_spacing.x;
            show_slider(ui, width, &name, &mut ends, &rooms, *limits.end());
            number(ui, &mut ends[1], &rooms[1]);
            if Button::icon(icons::CLOSE, msg!("range-editor-remove")).min_size(24.0, 24.0).clicked(ui) {
                removed = Some(index);
            }
        });
        intervals[index] = ends[0]..=ends[1];
    }
    if old.len() > MOST_SLIDERS {
        widgets::weak(ui, &msg!("range-editor-more-intervals", count = old.len() - MOST_SLIDERS));
    }
    if let Some(index) = removed {
        intervals.remove(index);
    }
    (intervals != old).then(|| CountSet::new(intervals))
}

/// Returns a short interval in the middle of the widest gap, if that has room for one that touches no other.
fn spare_interval(counts: &CountSet, limits: &RangeInclusive<i64>) -> Option<RangeInclusive<i64>> {
    let gaps = counts.complement(limits);
    let gap = gaps.intervals().iter().max_by_key(|gap| gap.end() - gap.start())?;
    let width = gap.end() - gap.start();
    let middle = gap.start() + width / 2;
    (width >= 2).then(|| middle - width / 16..=middle + width / 16)
}

/// Shows a rail from 0 to `most`, with a knob for each of the `ends`. Each keeps within its one of the `rooms`.
fn show_slider(
    ui: &mut Ui,
    width: f32,
    name: &str,
    ends: &mut [i64; 2],
    rooms: &[RangeInclusive<i64>; 2],
    most: i64,
) {
    let palette = widgets::palette(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(width, 24.0), Sense::hover());
    let rail = widgets::slider_rail(rect);
    let counts_per_point = most.max(1) as f64 / f64::from(rail.width());
    let knob_at = |count: i64| pos2(rail.left() + (count as f64 / counts_per_point) as f32, rail.center().y);
    // Each knob answers for its side of the rail, so both can be reached even where they coincide.
    let split = knob_at(ends[0]).x.midpoint(knob_at(ends[1]).x);
    let mut radii = [5.5; 2];
    for (index, area) in [rect.with_max_x(split), rect.with_min_x(split)].into_iter().enumerate() {
        let count = &mut ends[index];
        let response = ui.interact(area, ui.make_persistent_id((name, index)), Sense::drag());
        if let Some(pointer) = response.interact_pointer_pos() {
            // The hold is the place of the press, and the count that this place stands for.
            if response.drag_started() {
                let press = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer).x;
                let is_on_knob = (press - knob_at(*count).x).abs() <= GRIP;
                let hold = if is_on_knob { (press, *count) } else { (rail.left(), 0) };
                ui.data_mut(|data| data.insert_temp(response.id, hold));
            }
            let (place, held) = ui.data(|data| data.get_temp(response.id)).unwrap_or((rail.left(), 0_i64));
            *count = held + (f64::from(pointer.x - place) * counts_per_point).round() as i64;
        } else if response.has_focus() {
            let filter = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
            let presses = |key| ui.input(|input| input.num_presses(key)) as i64;
            *count += presses(Key::ArrowRight) - presses(Key::ArrowLeft);
        }
        *count = (*count).clamp(*rooms[index].start(), *rooms[index].end());
        if response.hovered() || response.dragged() || response.has_focus() {
            radii[index] = 7.0;
        }
        let knob = Rect::from_center_size(knob_at(*count), vec2(4.0, 4.0));
        probe::note(ui, &format!("{name}-{}", ["first", "last"][index]), knob);
    }
    let knobs = ends.map(knob_at);
    ui.painter().rect_filled(rail, 2, palette.line);
    ui.painter().rect_filled(
        rail.with_min_x(knobs[0].x).with_max_x(knobs[1].x),
        2,
        palette.accent.gamma_multiply(0.75),
    );
    for (knob, radius) in knobs.into_iter().zip(radii) {
        ui.painter().circle_filled(knob, radius, palette.accent);
    }
}

#[test]
fn a_new_interval_touches_no_other() {
    assert_eq!(spare_interval(&CountSet::new([34..=45]), &(1..=120)), Some(79..=87));
    assert_eq!(spare_interval(&CountSet::new([0..=3, 7..=8]), &(0..=8)), Some(5..=5));
    assert_eq!(spare_interval(&CountSet::new([0..=3, 6..=8]), &(0..=8)), None);
}

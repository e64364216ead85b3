//! The playback controls: running, stepping, the timeline and the speed.

use egui::Ui;

use super::controls::ActionControls;
use super::speed;
use crate::life::document::Speed;
use crate::life::screen::actions::{Action, DialogKind, TimeAction};
use crate::life::screen::formatting;
use crate::life::screen::tab::Tab;
use crate::shared::text::msg;
use crate::shared::ui::icons;
use crate::shared::ui::widgets::{self, Button};

/// The width of everything but the two sliders and the speed's label, in points.
const FIXED_WIDTH: f32 = 238.0;
/// The buttons that appear only at times take their room from the timeline, down to this many points.
const NARROWEST_TIMELINE: f32 = 36.0;
/// The width of a button with an icon, including the space after it.
const BUTTON_WIDTH: f32 = 34.0;

pub fn show(ui: &mut Ui, max_width: f32, tab: &Tab, controls: &mut ActionControls) {
    let status = tab.status();
    let top_speed = tab.document.top_speed();
    // The two sliders share their width. With HashLife's extra speeds, the speed slider needs more of it.
    let (widest_sliders, speed_fraction) =
        if top_speed > Speed::FULL { (390.0, 0.45) } else { (330.0, 0.35) };
    let sliders_width =
        (max_width - FIXED_WIDTH - speed::label_width(top_speed)).clamp(60.0, widest_sliders).round();
    let speed_width = (sliders_width * speed_fraction).round();
    // The timeline is the range of generations that can be gone back and forth in.
    let [first, last] = match &status.timeline {
        Some([first, last]) => [first, last],
        None => [&status.generation; 2],
    };
    ui.horizontal(|ui| {
        controls.button(ui, icons::RESTART, TimeAction::BackToStart);
        controls.styled(ui, icons::STEP_BACK, TimeAction::StepBack, |button| {
            button.enabled(status.generation > *first)
        });
        let icon = if status.running { icons::PAUSE } else { icons::PLAY };
        controls.styled(ui, icon, TimeAction::ToggleRun, |button| button.primary().min_size(46.0, 32.0));
        controls.button(ui, icons::STEP, TimeAction::Step);
        let before_extras = ui.cursor().left();
        if status.step_size > 1 {
            let size = formatting::very_short_count(&status.step_size, widgets::language(ui));
            let button = Button::text(msg!("build-step-shown", size = size)).flat().selected(true);
            controls.custom(
                ui,
                button.keys(Action::from(DialogKind::StepSize).binding().chords),
                DialogKind::StepSize,
            );
        }
        let mut timeline_width = sliders_width - speed_width - (ui.cursor().left() - before_extras);
        widgets::divider(ui);
        if status.last_edit.is_some() && timeline_width >= NARROWEST_TIMELINE + BUTTON_WIDTH {
            controls.button(ui, icons::LAST_EDIT, TimeAction::BackToLastEdit);
            timeline_width -= BUTTON_WIDTH;
        }
        let timeline_width = timeline_width.max(NARROWEST_TIMELINE.min(sliders_width - speed_width));

        let span = last.saturating_sub(first).to_f64();
        let mut fraction =
            if span > 0.0 { status.generation.saturating_sub(first).to_f64() / span } else { 0.0 };
        let timeline = widgets::slider(ui, &mut fraction, timeline_width, &msg!("life-timeline"));
        let timeline = timeline.on_hover_ui(|ui| {
            let [first, last] = [first, last].map(|count| widgets::language(ui).grouped(count));
            widgets::long_text(
                ui,
                widgets::translate(ui, &msg!("life-timeline-span", first = first, last = last)),
            );
        });
        let goal = (fraction * span).round();
        // A slider that is held still requests its generation only once, however long that takes to reach.
        let previous_goal = ui.data_mut(|data| data.remove_temp::<f64>(timeline.id));
        if timeline.changed() || timeline.is_pointer_button_down_on() {
            ui.data_mut(|data| data.insert_temp(timeline.id, goal));
            if previous_goal != Some(goal) && span > 0.0 {
                controls.push(TimeAction::Seek(goal / span));
            }
        }
        let menu = Button::icon(icons::CLOCK, msg!("build-time-menu")).show(ui);
        widgets::menu(&menu, 330.0, |ui| show_time_menu(ui, controls));
        widgets::divider(ui);

        speed::show(ui, speed_width, tab, controls);
    });
}

fn show_time_menu(ui: &mut Ui, controls: &mut ActionControls) {
    controls.item(ui, icons::CLOCK, DialogKind::Generation);
    controls.item(ui, icons::LAST_EDIT, TimeAction::BackToLastEdit);
    controls.item(ui, icons::STEP_BACK, TimeAction::GenerationBack);
    controls.item(ui, icons::STEP_SIZE, DialogKind::StepSize);
    ui.separator();
    controls.item(ui, icons::ZERO, TimeAction::MakeGenerationZero);
    controls.item(ui, icons::HASH, DialogKind::SetGeneration);
}

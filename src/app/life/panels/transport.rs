//! Running, stepping, the timeline and the speed.

use egui::{Align2, FontId, Sense, Ui, vec2};

use super::Controls;
use crate::app::icons;
use crate::app::life::LifeScreen;
use crate::app::life::actions::{Question, TimeAction};
use crate::app::widgets;
use crate::document::Speed;
use crate::text::msg;

/// The width of all but the two sliders, in points.
const FIXED_WIDTH: f32 = 300.0;

pub fn show(ui: &mut Ui, room: f32, screen: &LifeScreen, controls: &mut Controls) {
    let status = &screen.status;
    let sliders = (room - FIXED_WIDTH).clamp(60.0, 330.0).round();
    let [first, last] = status.timeline.as_ref().map_or([&status.generation; 2], <[_; 2]>::each_ref);
    ui.horizontal(|ui| {
        controls.button(ui, icons::RESTART, TimeAction::BackToStart);
        controls.styled(ui, icons::STEP_BACK, TimeAction::StepBack, |button| {
            button.enabled(status.generation > *first)
        });
        let icon = if status.running { icons::PAUSE } else { icons::PLAY };
        controls.styled(ui, icon, TimeAction::ToggleRun, |button| button.primary().min_size(46.0, 32.0));
        controls.button(ui, icons::STEP, TimeAction::Step);
        widgets::divider(ui);

        let span = last.saturating_sub(first).to_f64();
        let mut share =
            if span > 0.0 { status.generation.saturating_sub(first).to_f64() / span } else { 0.0 };
        let timeline = widgets::slider(ui, &mut share, (sliders * 0.65).round(), &msg!("life-timeline"));
        let goal = (share * span).round();
        // A held knob asks for its generation once, however long that takes to reach.
        let asked = ui.data_mut(|data| data.remove_temp::<f64>(timeline.id));
        if timeline.changed() || timeline.is_pointer_button_down_on() {
            ui.data_mut(|data| data.insert_temp(timeline.id, goal));
            if asked != Some(goal) && span > 0.0 {
                controls.push(TimeAction::Seek(goal / span));
            }
        }
        controls.button(ui, icons::CLOCK, Question::Generation);
        widgets::divider(ui);

        let mut share = screen.speed.share();
        if widgets::slider(ui, &mut share, (sliders * 0.35).round(), &msg!("life-speed")).changed() {
            controls.push(TimeAction::SetSpeed(Speed::from_share(share)));
        }
        let speed = match screen.speed.rate() {
            Some(rate) => {
                msg!("life-per-second", rate = widgets::language(ui).decimal(rate, usize::from(rate < 1.0)))
            }
            None => msg!("life-full-speed"),
        };
        let (rect, _) = ui.allocate_exact_size(vec2(62.0, 32.0), Sense::hover());
        let (text, colour) = (widgets::word(ui, &speed), widgets::palette(ui).text);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, FontId::proportional(13.0), colour);
    });
}

//! The speed slider and its label.
//!
//! *Full speed* is as fast as single generations can be computed. Only HashLife has speeds beyond it, which
//! jump by powers of two.

use egui::{Align2, FontId, Sense, Stroke, Ui, pos2, vec2};

use super::controls::ActionControls;
use crate::life::document::{Speed, SpeedKind};
use crate::life::engine::Algorithm;
use crate::life::screen::actions::TimeAction;
use crate::life::screen::formatting;
use crate::life::screen::tab::Tab;
use crate::life::world::Count;
use crate::shared::text::{Language, Message, msg};
use crate::shared::ui::{keymap, probe, widgets};

/// Returns the label's width in points. Without the speeds beyond full speed, its texts are shorter.
pub fn label_width(top_speed: Speed) -> f32 {
    if top_speed > Speed::FULL { 86.0 } else { 76.0 }
}

pub fn show(ui: &mut Ui, slider_width: f32, tab: &Tab, controls: &mut ActionControls) {
    let top_speed = tab.document.top_speed();
    let palette = widgets::palette(ui);
    let mut fraction = tab.document.speed().slider_position() / top_speed.slider_position();
    // This reserves a place under the slider's knob for the mark at full speed.
    let full_speed_mark = ui.painter().add(egui::Shape::Noop);
    let keymap = keymap::in_force(ui.ctx());
    let label = msg!("life-speed", faster = keymap.hint("life-faster"), slower = keymap.hint("life-slower"));
    let slider = widgets::slider(ui, &mut fraction, slider_width, &label);
    if slider.changed() {
        controls
            .push(TimeAction::SetSpeed(Speed::at_slider_position(fraction * top_speed.slider_position())));
    }
    if top_speed > Speed::FULL {
        let rail = widgets::slider_rail(slider.rect);
        let x = (rail.left() + rail.width() * Speed::FULL.slider_position() as f32).round() + 0.5;
        let ends = [rail.top() - 4.0, rail.bottom() + 4.0].map(|y| pos2(x, y));
        ui.painter().set(full_speed_mark, egui::Shape::line_segment(ends, Stroke::new(1.0, palette.weak)));
    }

    let SpeedLabel { value, caption, help } = SpeedLabel::of(tab, widgets::language(ui));
    let (rect, response) = ui.allocate_exact_size(vec2(label_width(top_speed), 32.0), Sense::hover());
    let paint_line = |text: &Message, down, size, colour| {
        let middle = rect.center() + vec2(0.0, down);
        let font = FontId::proportional(size);
        ui.painter().text(middle, Align2::CENTER_CENTER, widgets::translate(ui, text), font, colour);
    };
    match &caption {
        Some(caption) => {
            paint_line(&value, -7.0, 13.0, palette.accent);
            paint_line(caption, 8.0, 11.0, palette.weak);
            probe::note(ui, caption.key(), rect);
        }
        None => paint_line(&value, 0.0, 13.0, palette.text),
    }
    response.on_hover_text(widgets::translate(ui, &help));
}

struct SpeedLabel {
    value: Message,
    /// A second line under the value, for the speeds that only HashLife has.
    caption: Option<Message>,
    help: Message,
}

impl SpeedLabel {
    fn of(tab: &Tab, language: Language) -> Self {
        let status = tab.status();
        let power = |exponent: String| formatting::verbatim(format!("2^{exponent}"));
        let label = match tab.document.speed().pace() {
            SpeedKind::Rate(rate) => {
                let decimals = usize::from(rate < 1.0);
                let rate = language.decimal(rate, decimals);
                let key = if status.step_size > 1 { "build-steps-per-second" } else { "life-rate-help" };
                let help = msg!(key, rate = rate.as_str());
                return Self { value: msg!("life-per-second", rate = rate), caption: None, help };
            }
            SpeedKind::Full => {
                return Self {
                    value: msg!("life-full-speed"),
                    caption: None,
                    help: msg!("life-full-speed-help"),
                };
            }
            SpeedKind::Steps { exponent } => Self {
                value: power(exponent.to_string()),
                caption: Some(msg!("life-per-step")),
                help: msg!("life-steps-help", count = &Count::power_of_two(exponent)),
            },
            SpeedKind::Accelerating => Self {
                value: power(status.step_exponent.map_or("n".into(), |exponent| exponent.to_string())),
                caption: Some(msg!("life-accelerating")),
                help: msg!("life-accelerating-help"),
            },
        };
        // These speeds need HashLife, so the label says so while the world runs on tiles.
        if status.running && status.algorithm == Algorithm::Tiles && status.step_exponent.is_none() {
            Self { caption: Some(msg!("life-with-hashlife")), help: msg!("life-with-hashlife-help"), ..label }
        } else {
            label
        }
    }
}

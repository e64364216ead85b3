//! Turns scroll events into camera motion. By default, a wheel zooms, and a trackpad or sideways scrolling pans. A
//! pinch, or scrolling with Ctrl or Cmd, always zooms.
//!
//! macOS and Wayland report a trackpad's motion in points. Windows and X11 report it as a wheel, so there a
//! trackpad is recognised by steps that are finer than a wheel's.

use egui::{Event, Id, MouseWheelSource, MouseWheelUnit, Vec2};

use crate::shared::settings::Scrolling;

const POINTS_PER_NOTCH: f32 = 50.0;
/// High-resolution wheels divide a notch into up to this many steps.
const STEPS_PER_NOTCH: f32 = 8.0;
/// A trackpad counts as in use for this long after a fine step, since some of its steps match a wheel's by chance.
const TRACKPAD_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// Moves the content by this offset, in points.
    Pan(Vec2),
    /// Zooms in by this many wheel notches.
    Zoom(f32),
    /// Zooms by this factor.
    Pinch(f32),
}

#[derive(Clone, Copy, Default)]
struct ScrollReader {
    preference: Scrolling,
    /// Until this time on egui's clock, in seconds, scrolling is taken to come from a trackpad.
    trackpad_until: f64,
}

/// Sets the user's preference, which later calls to [`motion`] follow.
pub fn prefer(egui: &egui::Context, preference: Scrolling) {
    egui.data_mut(|data| data.get_temp_mut_or_default::<ScrollReader>(Id::NULL).preference = preference);
}

/// Returns the motion that `event` asks for, or `None` if it is neither scrolling nor a pinch.
pub fn motion(egui: &egui::Context, event: &Event) -> Option<Motion> {
    let now = egui.input(|input| input.time);
    egui.data_mut(|data| data.get_temp_mut_or_default::<ScrollReader>(Id::NULL).motion(event, now))
}

impl ScrollReader {
    fn motion(&mut self, event: &Event, now: f64) -> Option<Motion> {
        let (unit, delta, modifiers, source) = match *event {
            Event::Zoom(factor) if factor > 0.0 => return Some(Motion::Pinch(factor)),
            Event::MouseWheel { unit, delta, modifiers, source, .. } if delta != Vec2::ZERO => {
                (unit, delta, modifiers, source)
            }
            _ => return None,
        };
        let is_in_points = unit == MouseWheelUnit::Point;
        let notches = if is_in_points { delta / POINTS_PER_NOTCH } else { delta };
        let steps = notches * STEPS_PER_NOTCH;
        if !is_in_points && source == MouseWheelSource::Unknown && (steps - steps.round()).length() > 0.01 {
            self.trackpad_until = now + TRACKPAD_SECONDS;
        }
        let pans = match self.preference {
            Scrolling::ByDevice => is_in_points || now < self.trackpad_until || notches.y == 0.0,
            Scrolling::Zooms => false,
            Scrolling::Pans => true,
        };
        if pans && !modifiers.ctrl && !modifiers.command {
            Some(Motion::Pan(notches * POINTS_PER_NOTCH))
        } else {
            (notches.y != 0.0).then_some(Motion::Zoom(notches.y))
        }
    }
}

#[cfg(test)]
mod tests {
    use MouseWheelUnit::{Line, Point};
    use egui::{Modifiers, TouchPhase, vec2};

    use super::*;

    fn scroll(unit: MouseWheelUnit, x: f32, y: f32, source: MouseWheelSource, modifiers: Modifiers) -> Event {
        Event::MouseWheel { unit, delta: vec2(x, y), phase: TouchPhase::Move, source, modifiers }
    }

    fn lines(y: f32) -> Event {
        scroll(Line, 0.0, y, MouseWheelSource::Unknown, Modifiers::NONE)
    }

    #[test]
    fn on_a_mac_fingers_pan_and_an_accelerated_wheel_zooms() {
        let motion = |event| ScrollReader::default().motion(&event, 0.0);
        let fingers = |modifiers| scroll(Point, 25.0, -50.0, MouseWheelSource::Trackpad, modifiers);
        assert_eq!(motion(fingers(Modifiers::NONE)), Some(Motion::Pan(vec2(25.0, -50.0))));
        assert_eq!(motion(fingers(Modifiers::CTRL)), Some(Motion::Zoom(-1.0)));
        assert_eq!(motion(fingers(Modifiers::COMMAND)), Some(Motion::Zoom(-1.0)));
        assert_eq!(
            motion(scroll(Line, 0.0, 0.1, MouseWheelSource::Wheel, Modifiers::NONE)),
            Some(Motion::Zoom(0.1))
        );
        assert_eq!(motion(Event::Zoom(1.5)), Some(Motion::Pinch(1.5)));
    }

    #[test]
    fn fine_steps_mean_a_trackpad_until_it_rests() {
        let mut reader = ScrollReader::default();
        let steps = [(0.0, 1.0), (0.1, 0.125), (1.0, 7.0 / 120.0), (1.1, 1.0), (2.0, -1.0)];
        let pans = steps.map(|(now, y)| matches!(reader.motion(&lines(y), now), Some(Motion::Pan(_))));
        assert_eq!(pans, [false, false, true, true, false]);
    }

    #[test]
    fn the_preference_wins_over_the_device() {
        let motion = |preference, y| ScrollReader { preference, trackpad_until: 0.0 }.motion(&lines(y), 0.0);
        assert_eq!(motion(Scrolling::Zooms, 0.01), Some(Motion::Zoom(0.01)));
        assert_eq!(motion(Scrolling::Pans, 1.0), Some(Motion::Pan(vec2(0.0, 50.0))));
    }
}

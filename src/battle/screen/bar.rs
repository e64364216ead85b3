//! The bottom of the screen: the keys that apply, the volume, and the timeline.

use glam::{Vec2, vec2};

use super::actions::{Action, KeyCommand, SOUND};
use super::overlay::{Overlay, TextStyle, egui_colour};
use super::sound_control::SoundControl;
use crate::battle::game::Side;
use crate::battle::scene::palette;
use crate::battle::sprites::{Art, Colour, Quad};
use crate::shared::text::msg;
use crate::shared::ui::icons::{self, Icon};

const HEIGHT: f32 = 56.0;
const TIMELINE_HEIGHT: f32 = 32.0;
const GROUND: Colour = palette::LACQUER.faded(0.88);
const LABEL_HEIGHT: f32 = 23.0;
/// The width of the sound controls at the right end of the bar, in stage units.
const SOUND_WIDTH: f32 = 330.0;

const SPEAKER: Icon =
    icons::line("M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4.2 4.2 0 0 1 0 6M18 6.5a7.8 7.8 0 0 1 0 11");
const NOTE: Icon = icons::line("M6 17a3 3 0 1 0 0-.01zM12 17V4.5q1 3.5 5.5 4");
const NO_NOTE: Icon = icons::line("M6 17a3 3 0 1 0 0-.01zM12 17V4.5q1 3.5 5.5 4M4 5l16 15");
const SILENT: Icon = icons::line("M4 9.5h3.5L12 5.5v13l-4.5-4H4zM16 9.5l5 5M21 9.5l-5 5");

/// Draws each key with its label. Outside the demo they can also be clicked.
pub fn keys(overlay: &mut Overlay, commands: &[KeyCommand]) {
    let size = overlay.picture.size;
    let width_of = |command: &KeyCommand| {
        overlay.keycap_width(command.chords[0]) + overlay.width_of(&msg!(command.label), LABEL_HEIGHT) + 38.0
    };
    let widths: Vec<_> = commands.iter().map(width_of).collect();
    let total: f32 = widths.iter().sum();
    let scale = ((size.x - SOUND_WIDTH - 24.0) / total).min(1.0);
    let start = ((size.x - total * scale) / 2.0).min(size.x - SOUND_WIDTH - total * scale);
    let mut left = vec2(start, size.y - HEIGHT / 2.0);
    if overlay.is_interactive {
        overlay.picture.add(Quad::rectangle(vec2(0.0, size.y - HEIGHT), vec2(size.x, HEIGHT), GROUND));
    } else {
        overlay.pill(
            vec2(size.x / 2.0, left.y),
            vec2(total + 8.0, 44.0),
            22.0,
            GROUND.faded(0.6 * overlay.hints),
            Colour::CLEAR,
        );
    }
    for (command, width) in commands.iter().zip(widths) {
        let width = width * scale;
        let chord = command.chords[0];
        let mut colour = palette::CREAM.faded(overlay.hints);
        if overlay.is_interactive {
            let response =
                overlay.control(command.label, left + Vec2::X * width / 2.0, vec2(width, HEIGHT - 12.0));
            if response.clicked() {
                overlay.actions.push(command.action);
            }
            if response.hovered() {
                colour = palette::GOLD;
            }
        }
        overlay.keycap(chord, left + Vec2::X * 14.0 * scale, scale, overlay.hints);
        let at = left + Vec2::X * (overlay.keycap_width(chord) + 24.0) * scale;
        overlay.text(&msg!(command.label), at, TextStyle::new(LABEL_HEIGHT * scale, colour).aligned(-1.0));
        left.x += width;
    }
}

pub fn sound(overlay: &mut Overlay, sound_control: &SoundControl) {
    let volume = sound_control.volume;
    let muted = sound_control.muted;
    let left = overlay.picture.size - vec2(SOUND_WIDTH - 106.0, HEIGHT / 2.0);
    for (command, icon, left) in [
        (&SOUND[3], if sound_control.has_music { NOTE } else { NO_NOTE }, left - Vec2::X * 90.0),
        (&SOUND[0], if muted { SILENT } else { SPEAKER }, left),
    ] {
        let response = overlay.control(command.label, left + Vec2::X * 38.0, vec2(80.0, HEIGHT - 12.0));
        if response.clicked() {
            overlay.actions.push(command.action);
        }
        overlay.keycap(command.chords[0], left, 1.0, 1.0);
        let colour = if response.hovered() { palette::GOLD } else { palette::CREAM };
        let centre = overlay.in_window(left + Vec2::X * 60.0);
        let side = 32.0 * overlay.points_per_unit();
        icon.paint(overlay.ui, centre, side, egui_colour(colour));
    }
    let colour = if muted { palette::CREAM.mix(palette::LACQUER, 0.55) } else { palette::GOLD };
    if let Some(wanted) = slider(overlay, "arena-volume", left + Vec2::X * 92.0, 104.0, volume, colour) {
        overlay.actions.push(Action::ChangeVolume(wanted - volume));
    }
}

/// Draws the timeline. `time` and `duration` are in seconds. Each death so far gets a mark in its side's
/// colour, and `deaths` gives their times as shares of the duration.
pub fn timeline(
    overlay: &mut Overlay,
    time: f32,
    duration: f32,
    speed: f32,
    deaths: impl Iterator<Item = (f32, Side)>,
) {
    let size = overlay.picture.size;
    let top = size.y - HEIGHT - TIMELINE_HEIGHT;
    overlay.picture.add(Quad::rectangle(vec2(0.0, top), vec2(size.x, TIMELINE_HEIGHT), GROUND));
    let (left, length) = rail(size);
    let style = TextStyle::new(21.0, palette::CREAM);
    let elapsed = msg!("arena-time", time = minutes(time), duration = minutes(duration));
    overlay.text(&elapsed, vec2(24.0, left.y), style.aligned(-1.0));
    let speed = if speed < 1.0 { format!("1/{}", speed.recip()) } else { speed.to_string() };
    overlay.text(&msg!("arena-speed", speed = speed), vec2(size.x - 24.0, left.y), style.aligned(1.0));
    for (share, side) in deaths.filter(|&(share, _)| share * duration <= time) {
        let at = left + vec2(share * length, -9.0);
        overlay.picture.add(Quad::shape(Art::Confetti, at, vec2(22.0, 15.0), palette::of_side(side)));
    }
    let wanted = slider(overlay, "arena-timeline", left, length, time / duration, palette::GOLD);
    overlay.actions.extend(wanted.map(Action::Seek));
}

/// The left end of the timeline, and its length.
fn rail(stage: Vec2) -> (Vec2, f32) {
    (vec2(160.0, stage.y - HEIGHT - TIMELINE_HEIGHT + 19.0), stage.x - 256.0)
}

/// Marks the target of a seek, given as a share of the timeline.
pub fn goal(overlay: &Overlay, share: f32) {
    let (left, length) = rail(overlay.picture.size);
    overlay.pill(left + Vec2::X * length * share, Vec2::splat(23.0), 12.0, Colour::CLEAR, palette::GOLD);
}

/// Draws a slider, and returns the share of its length at which it is being pressed.
fn slider(overlay: &Overlay, name: &str, left: Vec2, length: f32, share: f32, colour: Colour) -> Option<f32> {
    let along = |share: f32| left + Vec2::X * length * share;
    overlay.pill(along(0.5), vec2(length, 5.0), 3.0, palette::CREAM.faded(0.22), Colour::CLEAR);
    overlay.pill(along(share / 2.0), vec2(length * share, 5.0), 3.0, colour, Colour::CLEAR);
    overlay.pill(along(share), Vec2::splat(17.0), 9.0, palette::CREAM, colour);
    overlay.slide(name, along(0.5), vec2(length, 28.0))
}

/// Formats seconds like `1:05`.
pub fn minutes(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}

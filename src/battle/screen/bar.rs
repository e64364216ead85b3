//! Draws the bar at the bottom of the battle screen: the keys that apply, the sound controls, and the
//! playback timeline. Lengths are in [stage units](crate::battle::scene::Picture).

use glam::{Vec2, vec2};

use super::actions::{Action, KeyBinding, MUSIC, MUTE};
use super::overlay::{Overlay, TextStyle, egui_colour};
use super::sound_control::SoundControl;
use crate::battle::game::Side;
use crate::battle::scene::palette;
use crate::battle::sprites::{Art, Colour, Quad};
use crate::shared::text::msg;
use crate::shared::ui::icons::{self, Icon};

const HEIGHT: f32 = 56.0;
const TIMELINE_HEIGHT: f32 = 32.0;
const BACKGROUND: Colour = palette::LACQUER.faded(0.88);
const LABEL_HEIGHT: f32 = 23.0;
/// The width of the sound controls at the right end of the bar, in stage units.
const SOUND_WIDTH: f32 = 330.0;

// The icons are given as SVG path data.
const SPEAKER: Icon =
    icons::line("M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4.2 4.2 0 0 1 0 6M18 6.5a7.8 7.8 0 0 1 0 11");
const NOTE: Icon = icons::line("M6 17a3 3 0 1 0 0-.01zM12 17V4.5q1 3.5 5.5 4");
const NO_NOTE: Icon = icons::line("M6 17a3 3 0 1 0 0-.01zM12 17V4.5q1 3.5 5.5 4M4 5l16 15");
const SILENT: Icon = icons::line("M4 9.5h3.5L12 5.5v13l-4.5-4H4zM16 9.5l5 5M21 9.5l-5 5");

/// Draws each key with its label. Outside the unattended demo they can also be clicked.
pub fn draw_keys(overlay: &mut Overlay, commands: &[KeyBinding]) {
    let size = overlay.picture.size;
    let width_of = |command: &KeyBinding| {
        overlay.keycap_width(command.chords.defaults[0])
            + overlay.text_width(&msg!(command.label), LABEL_HEIGHT)
            + 38.0
    };
    let widths: Vec<_> = commands.iter().map(width_of).collect();
    let total_width: f32 = widths.iter().sum();
    // The row shrinks if it does not fit. It is centred unless it would then overlap the sound controls.
    let scale = ((size.x - SOUND_WIDTH - 24.0) / total_width).min(1.0);
    let start = ((size.x - total_width * scale) / 2.0).min(size.x - SOUND_WIDTH - total_width * scale);
    let mut left = vec2(start, size.y - HEIGHT / 2.0);
    if overlay.is_interactive {
        overlay.picture.add(Quad::rectangle(vec2(0.0, size.y - HEIGHT), vec2(size.x, HEIGHT), BACKGROUND));
    } else {
        overlay.draw_pill(
            vec2(size.x / 2.0, left.y),
            vec2(total_width + 8.0, 44.0),
            22.0,
            BACKGROUND.faded(0.6 * overlay.hint_opacity),
            Colour::CLEAR,
        );
    }
    for (command, width) in commands.iter().zip(widths) {
        let width = width * scale;
        let chord = command.chords.defaults[0];
        let mut colour = palette::CREAM.faded(overlay.hint_opacity);
        if overlay.is_interactive {
            let response =
                overlay.click_area(command.label, left + Vec2::X * width / 2.0, vec2(width, HEIGHT - 12.0));
            if response.clicked() {
                overlay.actions.push(command.action);
            }
            if response.hovered() {
                colour = palette::GOLD;
            }
        }
        overlay.draw_keycap(chord, left + Vec2::X * 14.0 * scale, scale, overlay.hint_opacity);
        let at = left + Vec2::X * (overlay.keycap_width(chord) + 24.0) * scale;
        overlay.draw_text(
            &msg!(command.label),
            at,
            TextStyle::new(LABEL_HEIGHT * scale, colour).left_aligned(),
        );
        left.x += width;
    }
}

/// Draws the music button, the mute button and the volume slider.
pub fn draw_sound_controls(overlay: &mut Overlay, sound_control: &SoundControl) {
    let volume = sound_control.volume;
    let muted = sound_control.muted;
    let left = overlay.picture.size - vec2(SOUND_WIDTH - 106.0, HEIGHT / 2.0);
    for (command, icon, left) in [
        (MUSIC, if sound_control.has_music { NOTE } else { NO_NOTE }, left - Vec2::X * 90.0),
        (MUTE, if muted { SILENT } else { SPEAKER }, left),
    ] {
        let response = overlay.click_area(command.label, left + Vec2::X * 38.0, vec2(80.0, HEIGHT - 12.0));
        if response.clicked() {
            overlay.actions.push(command.action);
        }
        overlay.draw_plain_keycap(command.chords.defaults[0], left);
        let colour = if response.hovered() { palette::GOLD } else { palette::CREAM };
        let centre = overlay.to_window(left + Vec2::X * 60.0);
        let side = 32.0 * overlay.points_per_unit();
        icon.paint(overlay.ui, centre, side, egui_colour(colour));
    }
    let colour = if muted { palette::CREAM.mix(palette::LACQUER, 0.55) } else { palette::GOLD };
    if let Some(dragged_to) =
        draw_slider(overlay, "arena-volume", left + Vec2::X * 92.0, 104.0, volume, colour)
    {
        overlay.actions.push(Action::ChangeVolume(dragged_to - volume));
    }
}

/// Draws the timeline. `time` and `duration` are in seconds. Each death so far gets a mark in its side's
/// colour, and `deaths` gives their times as fractions of the duration.
pub fn draw_timeline(
    overlay: &mut Overlay,
    time: f32,
    duration: f32,
    speed: f32,
    deaths: impl Iterator<Item = (f32, Side)>,
) {
    let size = overlay.picture.size;
    let top = size.y - HEIGHT - TIMELINE_HEIGHT;
    overlay.picture.add(Quad::rectangle(vec2(0.0, top), vec2(size.x, TIMELINE_HEIGHT), BACKGROUND));
    let (left, length) = timeline_track(size);
    let style = TextStyle::new(21.0, palette::CREAM);
    let elapsed = msg!("arena-time", time = format_time(time), duration = format_time(duration));
    overlay.draw_text(&elapsed, vec2(24.0, left.y), style.left_aligned());
    let speed = if speed < 1.0 { format!("1/{}", speed.recip()) } else { speed.to_string() };
    overlay.draw_text(
        &msg!("arena-speed", speed = speed),
        vec2(size.x - 24.0, left.y),
        style.right_aligned(),
    );
    for (fraction, side) in deaths.filter(|&(fraction, _)| fraction * duration <= time) {
        let at = left + vec2(fraction * length, -9.0);
        overlay.picture.add(Quad::shape(Art::Confetti, at, vec2(22.0, 15.0), palette::of_side(side)));
    }
    let dragged_to = draw_slider(overlay, "arena-timeline", left, length, time / duration, palette::GOLD);
    overlay.actions.extend(dragged_to.map(Action::Seek));
}

/// Returns the left end of the timeline and its length, given the size of the stage.
fn timeline_track(stage: Vec2) -> (Vec2, f32) {
    (vec2(160.0, stage.y - HEIGHT - TIMELINE_HEIGHT + 19.0), stage.x - 256.0)
}

/// Marks the target of a seek, given as a fraction of the timeline.
pub fn draw_seek_target(overlay: &Overlay, fraction: f32) {
    let (left, length) = timeline_track(overlay.picture.size);
    overlay.draw_pill(
        left + Vec2::X * length * fraction,
        Vec2::splat(23.0),
        12.0,
        Colour::CLEAR,
        palette::GOLD,
    );
}

/// Draws a slider with its knob at `fraction` of its length. While it is pressed, returns the pointer's position
/// as a fraction of the length.
fn draw_slider(
    overlay: &Overlay,
    name: &str,
    left: Vec2,
    length: f32,
    fraction: f32,
    colour: Colour,
) -> Option<f32> {
    let along = |fraction: f32| left + Vec2::X * length * fraction;
    overlay.draw_pill(along(0.5), vec2(length, 5.0), 3.0, palette::CREAM.faded(0.22), Colour::CLEAR);
    overlay.draw_pill(along(fraction / 2.0), vec2(length * fraction, 5.0), 3.0, colour, Colour::CLEAR);
    overlay.draw_pill(along(fraction), Vec2::splat(17.0), 9.0, palette::CREAM, colour);
    overlay.slider_area(name, along(0.5), vec2(length, 28.0))
}

/// Formats seconds like `1:05`.
pub fn format_time(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}

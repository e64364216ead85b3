//! Draws the pages before any battle: the loading bar, the menu of modes, and the turn-based mode's title.
//!
//! Lengths are in [stage units](crate::battle::scene::Picture). `ambient` is the clock of decorative motion,
//! in seconds.

use glam::{Vec2, vec2};

use super::actions::{ENTER, MODES};
use super::banners;
use super::overlay::{Overlay, TextStyle};
use crate::battle::game::{Character, Facing, Mode, Side};
use crate::battle::scene::{Actor, Board, Hour, Scenery, landscape, palette, weather};
use crate::battle::sprites::{Art, Colour, Pose, Quad};
use crate::shared::text::msg;

/// The size of a mode's card in the menu.
const CARD: Vec2 = vec2(460.0, 480.0);

/// Draws the loading page, which is shown until the art has been rasterised.
pub fn draw_loading(overlay: &mut Overlay, progress: f32) {
    let centre = overlay.picture.size / 2.0;
    overlay.draw_text(
        &msg!("arena-title"),
        centre - Vec2::Y * 90.0,
        TextStyle::new(72.0, palette::GOLD).bold(),
    );
    draw_progress_bar(overlay, centre + Vec2::Y * 10.0, progress);
    let status = msg!("arena-loading", percent = (progress * 100.0) as u32);
    overlay.draw_text(&status, centre + Vec2::Y * 64.0, TextStyle::new(26.0, palette::CREAM));
}

/// Draws a progress bar with a segment in the colour of each of the seven brothers. `progress` is from 0 to
/// 1.
fn draw_progress_bar(overlay: &Overlay, centre: Vec2, progress: f32) {
    const SEGMENT_WIDTH: f32 = 96.0;
    overlay.draw_pill(centre, vec2(7.0 * SEGMENT_WIDTH + 14.0, 30.0), 15.0, palette::INK, palette::GOLD);
    for (index, brother) in Character::ALL.into_iter().take(7).enumerate() {
        let length = (progress * 7.0 - index as f32).min(1.0) * (SEGMENT_WIDTH - 4.0);
        let at = centre + Vec2::X * ((index as f32 - 3.5) * SEGMENT_WIDTH + 2.0 + length / 2.0);
        if length > 0.0 {
            overlay.draw_pill(at, vec2(length, 14.0), 7.0, palette::of_character(brother), Colour::CLEAR);
        }
    }
}

/// Draws the landscape and the game's name, and returns the middle of the lawn.
fn draw_backdrop(overlay: &mut Overlay, scenery: Scenery, ambient: f32) -> Vec2 {
    let size = overlay.picture.size;
    // The board, of 8 rows and 15 columns, only gives the landscape its perspective.
    let board = Board::new(size, 8, 15);
    landscape::draw_skyline(overlay.picture, board.horizon(), scenery, ambient);
    landscape::draw_ground(overlay.picture, &board, scenery, ambient);
    weather::draw(overlay.picture, scenery, ambient);
    let centre = vec2(size.x / 2.0, board.horizon() + 6.0);
    overlay.draw_plaque(centre, vec2(900.0, 132.0), Colour::hex(0x8E1C24));
    banners::draw_ornate_title(overlay, &msg!("arena-title"), centre, 64.0, 520.0);
    vec2(centre.x, board.horizon() + 390.0)
}

/// Draws a clickable card for each mode, with sample figures, its key, its name and a description.
pub fn draw_menu(overlay: &mut Overlay, ambient: f32) {
    let middle = draw_backdrop(overlay, Scenery::valley(Hour::Morning), ambient);
    for (index, (mode, command)) in Mode::ALL.into_iter().zip(MODES).enumerate() {
        let mut centre = middle + vec2((index as f32 - 1.0) * (CARD.x + 40.0), -22.0);
        let response = overlay.click_area(command.label, centre, CARD);
        if response.clicked() {
            overlay.actions.push(command.action);
        }
        // The card rises under the pointer. `lift` is animated between 0 and 1.
        let lift = overlay.ui.ctx().animate_bool(response.id, response.hovered());
        centre.y -= 12.0 * lift;
        let background = [
            Colour::hex(0x123B44),
            palette::panel_of_side(Side::Brothers),
            palette::panel_of_side(Side::Monsters),
        ][index];
        overlay.draw_plaque(centre, CARD, background);
        let flower = Quad::new(Art::WindowFlower, centre - Vec2::Y * 62.0).scaled(0.4).turned(ambient * 0.05);
        overlay.picture.add(flower.tinted(background.mix(palette::GOLD, 0.25 + 0.4 * lift)));
        for mut actor in card_figures(mode, centre + Vec2::Y * 70.0, ambient) {
            if response.hovered() {
                actor.pose = Pose::Attack;
            }
            actor.draw_shadow(overlay.picture);
            actor.draw(overlay.picture);
        }
        // The key and the mode's name are centred together on one line.
        let key_width = overlay.keycap_width(command.chords.defaults[0]) + 16.0;
        let left = centre + vec2(-(key_width + overlay.text_width(&mode.name(), 42.0)) / 2.0, 134.0);
        overlay.draw_plain_keycap(command.chords.defaults[0], left);
        overlay.draw_text(
            &mode.name(),
            left + Vec2::X * key_width,
            TextStyle::new(42.0, palette::GOLD).left_aligned().bold(),
        );
        let about = match mode {
            Mode::Realtime => msg!("arena-about-realtime"),
            Mode::Turns => msg!("arena-about-turns"),
            Mode::Legion => msg!("arena-about-legion"),
        };
        overlay.draw_text(
            &about,
            centre + Vec2::Y * 182.0,
            TextStyle::new(23.0, palette::CREAM).with_max_width(CARD.x - 70.0),
        );
    }
}

/// Returns the figures on a mode's card, back to front. They stand around the point `foot`.
fn card_figures(mode: Mode, foot: Vec2, ambient: f32) -> Vec<Actor> {
    use Character::*;
    let figure = |character: Character, x: f32, y: f32, scale| {
        let facing = if character.side() == Side::Brothers { Facing::Right } else { Facing::Left };
        Actor::standing(character, foot + vec2(x, y), scale, facing, ambient + x)
    };
    match mode {
        Mode::Realtime => vec![
            figure(Orange, -140.0, -60.0, 0.62),
            figure(Minion, 146.0, -60.0, 0.62),
            figure(Red, -84.0, 6.0, 0.8),
            figure(Scorpion, 98.0, 6.0, 0.72),
        ],
        Mode::Turns => vec![figure(Green, -108.0, 6.0, 0.86), figure(Snake, 108.0, 6.0, 0.86)],
        Mode::Legion => {
            // Each side has five rows of four. The monsters mirror the brothers.
            let opposing_pair = |index: usize| {
                let (row, col) = ((index / 4) as f32, (index % 4) as f32);
                let (x, y) = (34.0 + col * 41.0 + (row - 2.0).abs() * 11.0, (row - 4.0) * 46.0 + 6.0);
                [figure(Character::ALL[index * 3 % 7], -x, y, 0.33), figure(Minion, x, y, 0.33)]
            };
            (0..20).flat_map(opposing_pair).collect()
        }
    }
}

/// Draws the turn game's title page: all the characters above a full loading bar.
pub fn draw_turn_game_title(overlay: &mut Overlay, ambient: f32) {
    let middle = draw_backdrop(overlay, Scenery::valley(Hour::Dusk), ambient);
    // Each character's position relative to `middle`, in the order of `Character::ALL`.
    const OFFSETS: [Vec2; 11] = [
        vec2(-150.0, 60.0),
        vec2(-228.0, -100.0),
        vec2(-318.0, 60.0),
        vec2(-396.0, -100.0),
        vec2(-486.0, 60.0),
        vec2(-564.0, -100.0),
        vec2(-654.0, 60.0),
        vec2(-716.0, -100.0),
        vec2(210.0, 60.0),
        vec2(450.0, 60.0),
        vec2(660.0, 60.0),
    ];
    let minions = [330.0, 560.0, 720.0].map(|x| (Character::Minion, vec2(x, -100.0)));
    let mut figures: Vec<_> = Character::ALL.into_iter().zip(OFFSETS).chain(minions).collect();
    figures.sort_by_key(|(_, offset)| offset.y as i32);
    // On a narrow stage they move closer together, so that the outermost are whole.
    let spread = vec2(((middle.x - 130.0) / 720.0).min(1.0), 1.0);
    for (character, offset) in figures {
        let facing = if offset.x < 0.0 { Facing::Right } else { Facing::Left };
        // The front row is slightly larger.
        let scale = 0.86 + offset.y / 1200.0;
        let actor = Actor::standing(character, middle + offset * spread, scale, facing, ambient + offset.x);
        actor.draw_shadow(overlay.picture);
        actor.draw(overlay.picture);
    }
    draw_progress_bar(overlay, middle + Vec2::Y * 140.0, 1.0);
    overlay.draw_primary_button(middle + Vec2::Y * 226.0, vec2(380.0, 72.0), ENTER);
}

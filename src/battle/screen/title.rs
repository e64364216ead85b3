//! The pages before any battle: the loading bar, the menu of modes, and the turn game's title.

use glam::{Vec2, vec2};

use super::actions::{ENTER, MODES};
use super::banners;
use super::overlay::{Overlay, TextStyle};
use crate::battle::game::{Character, Facing, Mode, Side};
use crate::battle::scene::{Actor, Board, Hour, Scenery, landscape, palette};
use crate::battle::sprites::{Art, Colour, Pose, Quad};
use crate::shared::text::msg;

const CARD: Vec2 = vec2(460.0, 480.0);

/// Draws the loading page, which is shown until the art has been rasterised.
pub fn loading(overlay: &mut Overlay, progress: f32) {
    let centre = overlay.picture.size / 2.0;
    overlay.text(&msg!("arena-title"), centre - Vec2::Y * 90.0, TextStyle::new(72.0, palette::GOLD).bold());
    progress_bar(overlay, centre + Vec2::Y * 10.0, progress);
    let words = msg!("arena-loading", percent = (progress * 100.0) as u32);
    overlay.text(&words, centre + Vec2::Y * 64.0, TextStyle::new(26.0, palette::CREAM));
}

/// Draws a progress bar with a segment in each brother's colour.
fn progress_bar(overlay: &Overlay, centre: Vec2, progress: f32) {
    const PART: f32 = 96.0;
    overlay.pill(centre, vec2(7.0 * PART + 14.0, 30.0), 15.0, palette::INK, palette::GOLD);
    for (place, brother) in Character::ALL.into_iter().take(7).enumerate() {
        let length = (progress * 7.0 - place as f32).min(1.0) * (PART - 4.0);
        let at = centre + Vec2::X * ((place as f32 - 3.5) * PART + 2.0 + length / 2.0);
        if length > 0.0 {
            overlay.pill(at, vec2(length, 14.0), 7.0, palette::of_character(brother), Colour::CLEAR);
        }
    }
}

/// Draws the landscape and the game's name, and returns the middle of the lawn.
fn backdrop(overlay: &mut Overlay, scenery: Scenery, ambient: f32) -> Vec2 {
    let size = overlay.picture.size;
    let board = Board::new(size, 8, 15);
    landscape::skyline(overlay.picture, board.horizon(), scenery, ambient);
    landscape::ground(overlay.picture, &board, scenery, ambient);
    landscape::draw_foreground(overlay.picture, scenery, ambient);
    let centre = vec2(size.x / 2.0, board.horizon() + 6.0);
    overlay.plaque(centre, vec2(900.0, 132.0), Colour::hex(0x8E1C24));
    banners::headline(overlay, &msg!("arena-title"), centre, 64.0, 520.0);
    vec2(centre.x, board.horizon() + 390.0)
}

pub fn menu(overlay: &mut Overlay, ambient: f32) {
    let middle = backdrop(overlay, Scenery::valley(Hour::Morning), ambient);
    for (place, (mode, command)) in Mode::ALL.into_iter().zip(MODES).enumerate() {
        let mut centre = middle + vec2((place as f32 - 1.0) * (CARD.x + 40.0), -22.0);
        let response = overlay.control(command.label, centre, CARD);
        if response.clicked() {
            overlay.actions.push(command.action);
        }
        let lift = overlay.ui.ctx().animate_bool(response.id, response.hovered());
        centre.y -= 12.0 * lift;
        let ground = [
            Colour::hex(0x123B44),
            palette::behind_side(Side::Brothers),
            palette::behind_side(Side::Monsters),
        ][place];
        overlay.plaque(centre, CARD, ground);
        let flower = Quad::new(Art::WindowFlower, centre - Vec2::Y * 62.0).scaled(0.4).turned(ambient * 0.05);
        overlay.picture.add(flower.tinted(ground.mix(palette::GOLD, 0.25 + 0.4 * lift)));
        for mut actor in card_figures(mode, centre + Vec2::Y * 70.0, ambient) {
            if response.hovered() {
                actor.pose = Pose::Attack;
            }
            actor.draw_shadow(overlay.picture);
            actor.draw(overlay.picture);
        }
        let key = overlay.keycap_width(command.chords[0]) + 16.0;
        let left = centre + vec2(-(key + overlay.width_of(&mode.name(), 42.0)) / 2.0, 134.0);
        overlay.keycap(command.chords[0], left, 1.0, 1.0);
        overlay.text(
            &mode.name(),
            left + Vec2::X * key,
            TextStyle::new(42.0, palette::GOLD).aligned(-1.0).bold(),
        );
        let about = match mode {
            Mode::Realtime => msg!("arena-about-realtime"),
            Mode::Turns => msg!("arena-about-turns"),
            Mode::Legion => msg!("arena-about-legion"),
        };
        overlay.text(
            &about,
            centre + Vec2::Y * 182.0,
            TextStyle::new(23.0, palette::CREAM).within(CARD.x - 70.0),
        );
    }
}

/// Returns the figures on a mode's card, back to front.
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
            let place = |index: usize| {
                let (row, col) = ((index / 4) as f32, (index % 4) as f32);
                let (x, y) = (34.0 + col * 41.0 + (row - 2.0).abs() * 11.0, (row - 4.0) * 46.0 + 6.0);
                [figure(Character::ALL[index * 3 % 7], -x, y, 0.33), figure(Minion, x, y, 0.33)]
            };
            (0..20).flat_map(place).collect()
        }
    }
}

/// Draws the turn game's title page: all the characters above a full loading bar.
pub fn turn_game(overlay: &mut Overlay, ambient: f32) {
    let middle = backdrop(overlay, Scenery::valley(Hour::Dusk), ambient);
    const PLACES: [Vec2; 11] = [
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
    let mut figures: Vec<_> = Character::ALL.into_iter().zip(PLACES).chain(minions).collect();
    figures.sort_by_key(|(_, place)| place.y as i32);
    for (character, place) in figures {
        let facing = if place.x < 0.0 { Facing::Right } else { Facing::Left };
        let actor =
            Actor::standing(character, middle + place, 0.86 + place.y / 1200.0, facing, ambient + place.x);
        actor.draw_shadow(overlay.picture);
        actor.draw(overlay.picture);
    }
    progress_bar(overlay, middle + Vec2::Y * 140.0, 1.0);
    overlay.button(middle + Vec2::Y * 226.0, vec2(380.0, 72.0), ENTER, true);
}

//! The plaques over a battle: its heading, the demo's announcement, news, status signs and the result.

use glam::{Vec2, vec2};

use super::overlay::{Overlay, TextStyle};
use crate::battle::game::{Character, Setup, Side};
use crate::battle::scene::{Scenery, palette};
use crate::battle::sprites::{Art, Pose, Quad};
use crate::shared::text::{Message, msg};
use crate::shared::ui::probe;

/// Draws the heading between the rosters. `detail` fades together with the key hints.
pub fn heading(overlay: &mut Overlay, heading: Message, detail: Message) {
    let centre = vec2(overlay.picture.size.x / 2.0, 52.0);
    overlay.plaque(centre, vec2(280.0, 84.0), palette::LACQUER);
    overlay.text(
        &heading,
        centre - Vec2::Y * 11.0 * overlay.hints,
        TextStyle::new(29.0, palette::GOLD).bold().within(220.0),
    );
    overlay.text(
        &detail,
        centre + Vec2::Y * 19.0,
        TextStyle::new(18.0, palette::CREAM.faded(overlay.hints)).within(220.0),
    );
}

/// Draws large gold text between two flourishes.
pub fn headline(overlay: &mut Overlay, words: &Message, centre: Vec2, height: f32, room: f32) {
    let reach = overlay.width_of(words, height).min(room) / 2.0 + height * 1.45;
    for side in [-1.0, 1.0] {
        let flourish = Quad::new(Art::Flourish, centre + Vec2::X * side * reach).stretched(vec2(-side, 1.0));
        overlay.picture.add(flourish.scaled(height / 120.0).tinted(palette::GOLD));
    }
    overlay.text(words, centre, TextStyle::new(height, palette::GOLD).bold().within(room));
}

/// Announces the demo's next battle, in the sky above the field.
pub fn announcement(overlay: &mut Overlay, setup: &Setup, score: Option<Message>) {
    let centre = vec2(overlay.picture.size.x / 2.0, 164.0);
    let [brothers, monsters] = setup.formations.map(|formation| formation.name());
    overlay.plaque(centre, vec2(1060.0, 108.0), palette::behind_side(Side::Brothers));
    let pairing = msg!("arena-pairing", brothers = brothers, monsters = monsters);
    headline(overlay, &pairing, centre - Vec2::Y * 14.0, 46.0, 720.0);
    let place = msg!(
        "arena-beside",
        first = setup.mode.name(),
        second = Scenery::of_seed(Some(setup.seed)).land.name()
    );
    let detail = score.map_or(place.clone(), |score| msg!("arena-beside", first = place, second = score));
    overlay.text(&detail, centre + Vec2::Y * 27.0, TextStyle::new(23.0, palette::CREAM).within(900.0));
}

/// Shows news about a side, beside the portrait of the character that it concerns.
pub fn news(overlay: &mut Overlay, words: &Message, side: Side, subject: Character) {
    let centre = vec2(overlay.picture.size.x / 2.0, 152.0);
    let width = overlay.width_of(words, 32.0).min(900.0);
    overlay.plaque(centre, vec2(width + 170.0, 62.0), palette::behind_side(side));
    let portrait = Quad::figure(subject.index(), Pose::Portrait, centre - Vec2::X * (width / 2.0 + 44.0));
    overlay.picture.add(portrait.scaled(0.52));
    overlay.text(words, centre + Vec2::X * 30.0, TextStyle::new(32.0, palette::CREAM).bold().within(width));
}

/// Shows a status message of the program, such as the volume or the progress of a seek.
pub fn sign(overlay: &mut Overlay, words: &Message) {
    let centre = overlay.picture.size * vec2(0.5, 0.8);
    let size = vec2(overlay.width_of(words, 30.0) + 64.0, 60.0);
    overlay.pill(centre, size, 30.0, palette::LACQUER.faded(0.9), palette::GOLD);
    overlay.text(words, centre, TextStyle::new(30.0, palette::CREAM));
    probe::note(overlay.ui, words.key(), egui::Rect::from_pos(overlay.in_window(centre)));
}

/// Shows the result on a plaque whose top edge is at `top`. A record that stops early has no winner.
pub fn result(
    overlay: &mut Overlay,
    top: f32,
    winner: Option<Side>,
    standing: &[Character],
    lines: [Option<Message>; 3],
) {
    let size = vec2(720.0, 164.0 + 29.0 * lines.iter().flatten().count() as f32);
    let middle = overlay.picture.size.x / 2.0;
    let line = |y: f32| vec2(middle, top + y);
    overlay.plaque(line(size.y / 2.0), size, winner.map_or(palette::LACQUER, palette::behind_side));
    let (title, verdict) = match winner {
        Some(Side::Brothers) => (msg!("arena-completed"), msg!("arena-brothers-win")),
        Some(Side::Monsters) => (msg!("arena-completed"), msg!("arena-monsters-win")),
        None => (msg!("arena-unfinished"), msg!("arena-no-winner")),
    };
    headline(overlay, &title, line(48.0), 52.0, 340.0);
    // The verdict and the survivors' portraits share a line.
    let words = overlay.width_of(&verdict, 30.0).min(300.0);
    let pitch = ((620.0 - words) / standing.len().max(1) as f32).min(60.0);
    let left = line(110.0) - Vec2::X * (words + 16.0 + pitch * standing.len() as f32) / 2.0;
    overlay.text(&verdict, left, TextStyle::new(30.0, palette::CREAM).aligned(-1.0).bold().within(words));
    for (place, character) in standing.iter().enumerate() {
        let at = left + Vec2::X * (words + 16.0 + (place as f32 + 0.5) * pitch);
        overlay.picture.add(Quad::figure(character.index(), Pose::Portrait, at).scaled(pitch / 168.0));
    }
    for (index, words) in lines.iter().flatten().enumerate() {
        let colour = if index == 0 { palette::CREAM } else { palette::GOLD };
        overlay.text(words, line(160.0 + 29.0 * index as f32), TextStyle::new(22.0, colour).within(620.0));
    }
}

//! The plaques that hang in the sky: a battle's heading, its announcement and its result.

use glam::{Vec2, vec2};

use super::overlay::{Overlay, Type};
use crate::battle::{Character, Mode, Setup, Side};
use crate::render::sprites::{Art, Pose, Quad};
use crate::scene::palette;
use crate::text::{Message, msg};

/// Between the rosters.
pub fn heading(overlay: &mut Overlay, heading: Message, detail: Message) {
    let centre = vec2(overlay.picture.size.x / 2.0, 52.0);
    overlay.plaque(centre, vec2(280.0, 84.0), palette::LACQUER);
    overlay.text(&heading, centre - Vec2::Y * 11.0, Type::new(29.0, palette::GOLD).bold().within(220.0));
    overlay.text(&detail, centre + Vec2::Y * 19.0, Type::new(18.0, palette::CREAM).within(220.0));
}

/// Large gold words between two flourishes.
pub fn headline(overlay: &mut Overlay, words: &Message, centre: Vec2, height: f32, room: f32) {
    let reach = overlay.width_of(words, height).min(room) / 2.0 + height * 1.45;
    for side in [-1.0, 1.0] {
        let flourish = Quad::new(Art::Flourish, centre + Vec2::X * side * reach).stretched(vec2(-side, 1.0));
        overlay.picture.add(flourish.scaled(height / 120.0).tinted(palette::GOLD));
    }
    overlay.text(words, centre, Type::new(height, palette::GOLD).bold().within(room));
}

/// What the demo is about to show.
pub fn announcement(overlay: &mut Overlay, setup: &Setup) {
    let centre = vec2(overlay.picture.size.x / 2.0, 206.0);
    let [brothers, monsters] = match setup.mode {
        Mode::Realtime => Side::ALL.map(Side::name),
        _ => setup.formations.map(|formation| formation.name()),
    };
    overlay.plaque(centre, vec2(900.0, 150.0), palette::behind_side(Side::Brothers));
    headline(overlay, &msg!("arena-title"), centre - Vec2::Y * 22.0, 54.0, 520.0);
    let pairing = msg!("arena-pairing", brothers = brothers, monsters = monsters);
    overlay.text(&pairing, centre + Vec2::Y * 36.0, Type::new(30.0, palette::CREAM));
}

/// A record that stops early has no winner.
pub fn result(
    overlay: &mut Overlay,
    winner: Option<Side>,
    standing: &[Character],
    summary: Message,
    footnote: Option<Message>,
) {
    let size = vec2(720.0, if footnote.is_some() { 214.0 } else { 192.0 });
    let middle = overlay.picture.size.x / 2.0;
    let line = |y: f32| vec2(middle, 100.0 + y);
    overlay.plaque(line(size.y / 2.0), size, winner.map_or(palette::LACQUER, palette::behind_side));
    let (title, verdict) = match winner {
        Some(Side::Brothers) => (msg!("arena-completed"), msg!("arena-brothers-win")),
        Some(Side::Monsters) => (msg!("arena-completed"), msg!("arena-monsters-win")),
        None => (msg!("arena-unfinished"), msg!("arena-no-winner")),
    };
    headline(overlay, &title, line(48.0), 52.0, 340.0);
    // The verdict and the portraits of those who still stand share a line.
    let words = overlay.width_of(&verdict, 30.0).min(300.0);
    let pitch = ((620.0 - words) / standing.len().max(1) as f32).min(60.0);
    let left = line(110.0) - Vec2::X * (words + 16.0 + pitch * standing.len() as f32) / 2.0;
    overlay.text(&verdict, left, Type::new(30.0, palette::CREAM).aligned(-1.0).bold().within(words));
    for (place, character) in standing.iter().enumerate() {
        let at = left + Vec2::X * (words + 16.0 + (place as f32 + 0.5) * pitch);
        overlay.picture.add(Quad::figure(character.index(), Pose::Portrait, at).scaled(pitch / 168.0));
    }
    overlay.text(&summary, line(160.0), Type::new(22.0, palette::CREAM).within(620.0));
    if let Some(footnote) = footnote {
        overlay.text(&footnote, line(187.0), Type::new(18.0, palette::GOLD).within(620.0));
    }
}

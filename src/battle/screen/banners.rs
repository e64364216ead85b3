//! Draws the panels over a battle: the top label, the demo's announcement, news, status messages and the
//! result. Lengths are in [stage units](crate::battle::scene::Picture).

use glam::{Vec2, vec2};

use super::overlay::{Overlay, TextStyle};
use crate::battle::game::{Character, Setup, Side};
use crate::battle::scene::{Scenery, palette};
use crate::battle::sprites::{Art, Pose, Quad};
use crate::shared::text::{Message, msg};
use crate::shared::ui::probe;

/// Draws the small panel at the top centre, with `label` above `detail`. When the key hints fade, `detail`
/// fades too and `label` moves to the middle.
pub fn draw_top_label(overlay: &mut Overlay, label: Message, detail: Message) {
    let centre = vec2(overlay.picture.size.x / 2.0, 52.0);
    overlay.draw_plaque(centre, vec2(280.0, 84.0), palette::LACQUER);
    overlay.draw_text(
        &label,
        centre - Vec2::Y * 11.0 * overlay.hint_opacity,
        TextStyle::new(29.0, palette::GOLD).bold().with_max_width(220.0),
    );
    overlay.draw_text(
        &detail,
        centre + Vec2::Y * 19.0,
        TextStyle::new(18.0, palette::CREAM.faded(overlay.hint_opacity)).with_max_width(220.0),
    );
}

/// Draws large gold text between two flourishes. Text wider than `max_width` is drawn smaller.
pub fn draw_ornate_title(
    overlay: &mut Overlay,
    message: &Message,
    centre: Vec2,
    height: f32,
    max_width: f32,
) {
    let flourish_offset = overlay.text_width(message, height).min(max_width) / 2.0 + height * 1.45;
    for side in [-1.0, 1.0] {
        let flourish =
            Quad::new(Art::Flourish, centre + Vec2::X * side * flourish_offset).stretched(vec2(-side, 1.0));
        overlay.picture.add(flourish.scaled(height / 120.0).tinted(palette::GOLD));
    }
    overlay.draw_text(
        message,
        centre,
        TextStyle::new(height, palette::GOLD).bold().with_max_width(max_width),
    );
}

/// Announces the demo's next battle, in the sky above the field.
pub fn draw_announcement(overlay: &mut Overlay, setup: &Setup, score: Option<Message>) {
    let [brothers, monsters] = setup.formations.map(|formation| formation.name());
    let pairing = msg!("arena-pairing", brothers = brothers, monsters = monsters);
    let mode_and_land = msg!(
        "arena-beside",
        first = setup.mode.name(),
        second = Scenery::of_seed(Some(setup.seed)).land.name()
    );
    let detail = score
        .map_or(mode_and_land.clone(), |score| msg!("arena-beside", first = mode_and_land, second = score));
    draw_title_plaque(overlay, &pairing, &detail);
}

/// Draws a wide plaque in the sky, with `title` above `detail`.
pub fn draw_title_plaque(overlay: &mut Overlay, title: &Message, detail: &Message) {
    let centre = vec2(overlay.picture.size.x / 2.0, 164.0);
    overlay.draw_plaque(centre, vec2(1060.0, 108.0), palette::panel_of_side(Side::Brothers));
    draw_ornate_title(overlay, title, centre - Vec2::Y * 14.0, 46.0, 720.0);
    overlay.draw_text(
        detail,
        centre + Vec2::Y * 27.0,
        TextStyle::new(23.0, palette::CREAM).with_max_width(900.0),
    );
}

/// Shows news about a side, beside the portrait of the character that it concerns.
pub fn draw_news(overlay: &mut Overlay, message: &Message, side: Side, subject: Character) {
    let centre = vec2(overlay.picture.size.x / 2.0, 152.0);
    let width = overlay.text_width(message, 32.0).min(900.0);
    overlay.draw_plaque(centre, vec2(width + 170.0, 62.0), palette::panel_of_side(side));
    let portrait = Quad::figure(subject.index(), Pose::Portrait, centre - Vec2::X * (width / 2.0 + 44.0));
    overlay.picture.add(portrait.scaled(0.52));
    overlay.draw_text(
        message,
        centre + Vec2::X * 30.0,
        TextStyle::new(32.0, palette::CREAM).bold().with_max_width(width),
    );
}

/// Shows a status message of the program, such as the volume or the progress of a seek.
pub fn draw_status(overlay: &mut Overlay, message: &Message) {
    let centre = overlay.picture.size * vec2(0.5, 0.8);
    let size = vec2(overlay.text_width(message, 30.0) + 64.0, 60.0);
    overlay.draw_pill(centre, size, 30.0, palette::LACQUER.faded(0.9), palette::GOLD);
    overlay.draw_text(message, centre, TextStyle::new(30.0, palette::CREAM));
    // Tests that drive the window look for the message by its key.
    probe::note(overlay.ui, message.key(), egui::Rect::from_pos(overlay.to_window(centre)));
}

/// Draws the result on a panel whose top edge is at `top`: a title, the winner with the portraits of
/// `survivors`, and up to three `lines` of detail. A record that stops early has no winner.
pub fn draw_result(
    overlay: &mut Overlay,
    top: f32,
    winner: Option<Side>,
    survivors: &[Character],
    lines: [Option<Message>; 3],
) {
    let size = vec2(720.0, 164.0 + 29.0 * lines.iter().flatten().count() as f32);
    let middle = overlay.picture.size.x / 2.0;
    let below_top = |y: f32| vec2(middle, top + y);
    overlay.draw_plaque(
        below_top(size.y / 2.0),
        size,
        winner.map_or(palette::LACQUER, palette::panel_of_side),
    );
    let (title, verdict) = match winner {
        Some(Side::Brothers) => (msg!("arena-completed"), msg!("arena-brothers-win")),
        Some(Side::Monsters) => (msg!("arena-completed"), msg!("arena-monsters-win")),
        None => (msg!("arena-unfinished"), msg!("arena-no-winner")),
    };
    draw_ornate_title(overlay, &title, below_top(48.0), 52.0, 340.0);
    // The verdict and the survivors' portraits share a line.
    let verdict_width = overlay.text_width(&verdict, 30.0).min(300.0);
    let portrait_spacing = ((620.0 - verdict_width) / survivors.len().max(1) as f32).min(60.0);
    let left =
        below_top(110.0) - Vec2::X * (verdict_width + 16.0 + portrait_spacing * survivors.len() as f32) / 2.0;
    overlay.draw_text(
        &verdict,
        left,
        TextStyle::new(30.0, palette::CREAM).left_aligned().bold().with_max_width(verdict_width),
    );
    for (index, character) in survivors.iter().enumerate() {
        let at = left + Vec2::X * (verdict_width + 16.0 + (index as f32 + 0.5) * portrait_spacing);
        overlay
            .picture
            .add(Quad::figure(character.index(), Pose::Portrait, at).scaled(portrait_spacing / 168.0));
    }
    for (index, message) in lines.iter().flatten().enumerate() {
        let colour = if index == 0 { palette::CREAM } else { palette::GOLD };
        overlay.draw_text(
            message,
            below_top(160.0 + 29.0 * index as f32),
            TextStyle::new(22.0, colour).with_max_width(620.0),
        );
    }
}
